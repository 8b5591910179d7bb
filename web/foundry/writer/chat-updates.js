/** Creates chat messages for new cards and cues, and updates the messages of changed cards. */

import { formatMessage } from "../../shared/i18n.js";
import { findActor, listPlayerOwners } from "../common/actors.js";
import { createMessageData, createPublicCardMessageData } from "../common/chat-message.js";
import { getDiceSoNice } from "../common/dice-so-nice.js";
import { getGmUsers } from "../common/socket.js";
import { getHistoryId } from "./journal-store.js";
import { readWatchList } from "./late-writes.js";
import { waitForAll } from "./promises.js";
import { findStoreEntry } from "./store-entry.js";
import { requireTerm } from "./terms.js";

/** @import { CardViews } from "../../protocol/rpc.js" */
/** @import { Cue } from "../../protocol/views.js" */
/** @import { PendingWrite, WatchList } from "../common/documents.js" */

/** @param {ChatMessage} message */
const getRevision = ({ flags }) => flags.unnerved?.revision ?? 0;

/** @param {CardViews} views */
const getCardKey = ({ gm: gmView }) => `${getHistoryId()} ${gmView.id}`;

/**
 * Return the messages for each of `keys`, ignoring those by a player. If a late write has left
 * duplicates, every client sorts the same one first.
 * @param {string[]} keys Values of the flag `key`.
 */
function findMessagesByKey(keys) {
  const keySet = new Set(keys);
  const getKey = (/** @type {ChatMessage} */ { flags }) => flags.unnerved?.key ?? "";
  const messages = (keys.length ? game.messages.contents : [])
    .filter((message) => keySet.has(getKey(message)) && message.author?.isGM !== false)
    .sort((a, b) => getRevision(b) - getRevision(a) || (a.id < b.id ? -1 : 1));
  return Map.groupBy(messages, getKey);
}

/**
 * Return the watched cards whose message a late write has set to another revision.
 * @param {WatchList} watchList
 */
export function listOutdatedCards({ cards }) {
  const messagesByKey = findMessagesByKey(Object.values(cards).map(getCardKey));
  return Object.values(cards)
    .filter((views) => {
      const message = messagesByKey.get(getCardKey(views))?.[0];
      return message && getRevision(message) !== views.gm.revision;
    })
    .map((views) => ({ ...views, is_refreshed: true }));
}

/** @param {WatchList} watchList */
export async function deleteDuplicateMessages({ cards, cueKeys }) {
  const messagesByKey = findMessagesByKey([...Object.values(cards).map(getCardKey), ...cueKeys]);
  const ids = [...messagesByKey.values()].flatMap(([, ...others]) => others.map(({ id }) => id));
  if (ids.length) await ChatMessage.deleteDocuments(ids);
}

/**
 * @param {CardViews} views
 * @param {boolean} hasRolledDice
 */
function createCardMessageData(views, hasRolledDice) {
  const { gm: gmView, open: playerView } = views;
  const flags = {
    key: getCardKey(views),
    ledger: findStoreEntry()?.id,
    revision: gmView.revision,
    refreshed: Boolean(views.is_refreshed),
    gm: JSON.stringify(gmView),
    open: playerView && JSON.stringify(playerView),
  };
  const messageData = playerView
    ? createPublicCardMessageData(flags, playerView)
    : createMessageData(flags, null, getGmUsers());
  const hasSound = hasRolledDice && playerView?.rows.some(({ roll }) => roll) && !getDiceSoNice();
  return hasSound ? { ...messageData, sound: CONFIG.sounds.dice } : messageData;
}

/**
 * @param {Cue} cue
 * @param {string} writeId
 */
function createCueMessageData({ who: characterId, name, text }, writeId) {
  const owners = listPlayerOwners(findActor(characterId));
  const line = {
    key: owners.length ? "foundry.cue.line" : "foundry.cue.nobody",
    values: { name, text },
  };
  const flags = { key: `${writeId} ${characterId}`, cue: JSON.stringify(line) };
  // The author is the writer, so any other GM, who may be the sender, must be a recipient.
  return createMessageData(flags, formatMessage(line), [...owners, ...getGmUsers()]);
}

/**
 * Write the messages of a command. This is idempotent: it skips those that are up to date.
 * @param {PendingWrite} pendingWrite
 */
export async function writeChatMessages({ cards, cues, stamp: writeId, rolled: hasRolledDice }) {
  // A cue's whisper already records the command in chat, so its card is not posted.
  const cardsToWrite = cards.filter(
    (views) => views.gm.id !== null && (views.is_refreshed || !cues.length),
  );
  const expectedMessages = [
    ...cues.map((cue) => createCueMessageData(cue, writeId)),
    ...cardsToWrite.map((views) => createCardMessageData(views, hasRolledDice)),
  ];
  const messagesByKey = findMessagesByKey(expectedMessages.map(({ flags }) => flags.unnerved.key));
  const idsToDelete = [];
  const updates = [];
  const messagesToCreate = [];
  for (const messageData of expectedMessages) {
    const { content, flags, whisper } = messageData;
    const { key, revision, refreshed: isRefreshed } = flags.unnerved;
    const message = messagesByKey.get(key)?.[0];
    if (!message) {
      if (!isRefreshed) messagesToCreate.push(messageData);
      continue;
    }
    const storedFlags = message.flags.unnerved;
    if (storedFlags?.revision === revision) continue;
    const isPublic = !whisper.length;
    if (isPublic && message.whisper.length && !isRefreshed && !storedFlags?.open) {
      // Replace the message, so that players see the card at the log's end.
      idsToDelete.push(message.id);
      messagesToCreate.push(messageData);
      continue;
    }
    // Keep the whisper of a public card that a GM has made private in Foundry.
    const keepsAudience = isPublic && Boolean(storedFlags?.open);
    updates.push({ _id: message.id, content, flags, ...(keepsAudience ? {} : { whisper }) });
  }
  requireTerm();
  if (idsToDelete.length) await ChatMessage.deleteDocuments(idsToDelete);
  requireTerm();
  await waitForAll([
    // A diff would omit a value that a late write changes while the update is under way.
    updates.length && ChatMessage.updateDocuments(updates, { diff: !readWatchList() }),
    messagesToCreate.length && ChatMessage.createDocuments(messagesToCreate),
  ]);
}
