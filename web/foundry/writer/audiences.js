/** Delivers to each user the part of a change that Python selected for them. */

import { getGmUsers, sendSocketMessage } from "../common/socket.js";

/** @import { ChangeSummary, ViewReference, WorldCommitResponse } from "../../protocol/rpc.js" */
/** @import { ChangeEvent, CommandResult } from "../common/socket-messages.js" */

/**
 * @param {WorldCommitResponse} changes
 * @param {ViewReference[]} references
 */
function resolveViews({ cards }, references) {
  return references.flatMap(([index, viewName]) => cards[index]?.[viewName] ?? []);
}

/**
 * @param {WorldCommitResponse} changes
 * @param {ChangeSummary} summary
 * @returns {ChangeEvent}
 */
function createChangeEvent(changes, { views, actors }) {
  return { id: changes.id, cards: resolveViews(changes, views), actors };
}

/**
 * @param {WorldCommitResponse} changes
 * @returns {CommandResult}
 */
export function createSenderResult(changes) {
  const cards = resolveViews(changes, changes.audiences.sender);
  return { id: changes.id, cards, cardLines: changes.card_lines };
}

/**
 * Trigger the `unnerved.changed` hook on this client and on the others.
 * @param {WorldCommitResponse} changes
 */
export function broadcastChanges(changes) {
  const { gms, players } = changes.audiences;
  const gmEvent = createChangeEvent(changes, gms);
  sendSocketMessage("changed", gmEvent, getGmUsers());
  Hooks.callAll("unnerved.changed", gmEvent);
  if (!players) return;
  sendSocketMessage("changed", createChangeEvent(changes, players), game.users.players);
}
