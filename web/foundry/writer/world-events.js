/** Turns Foundry's hooks for the clock, combat, actors and tokens into requests to Python. */

import {
  findActor,
  getCharacterId,
  getPartyMembers,
  getTokenActorId,
  isCharacter,
  isDccWorld,
} from "../common/actors.js";
import { parseFlag } from "../common/state-flag.js";
import { collectFlags, listUnlinkedTokens } from "./actor-lists.js";
import { findStoreEntry } from "./store-entry.js";
import { movedTokenIds, watchTokenMoves } from "./token-moves.js";

/** @import { Operation, WriterRequest } from "../common/socket-messages.js" */
/**
 * @typedef {<Name extends Operation>(
 *   operation: Name,
 *   parameters: WriterRequest<Name>["parameters"],
 * ) => Promise<void>} WorldEventDispatcher
 */

/** One attack can update hit points, a status and the tracker, and must count as one event. */
const EVENT_DEBOUNCE_MS = 50;
/** The fields of a token that can change which character it is, or a character's name. */
const TOKEN_FIELDS = ["name", "hidden", "actorLink", "actorId"];

/**
 * Dispatch `sync_clock` if the world time has reached any character's next event time.
 * @param {WorldEventDispatcher} dispatch
 */
function syncClock(dispatch) {
  const hasDueEvent = [...collectFlags().values()].some((flag) => {
    const nextEventTime = parseFlag(flag).wake ?? Number.POSITIVE_INFINITY;
    return nextEventTime <= game.time.worldTime;
  });
  if (hasDueEvent) dispatch("sync_clock", {});
}

/** Whether Python may be tracking a combat, and so must be told when none is left. */
let mayHaveTrackedCombat = false;

/**
 * A combatant whose token has just moved may still cite the old one.
 * @param {Combatant} combatant
 */
function listCombatantIds({ actor, sceneId, tokenId, actorId }) {
  const movedId = movedTokenIds.get(`Scene.${sceneId}.Token.${tokenId}.Actor.${actorId}`);
  if (movedId || !actor) return movedId ?? [];
  return (isCharacter(actor) ? [actor] : getPartyMembers(actor)).map(getCharacterId);
}

/**
 * A combat at round 0 is sent too, because the GM may have stepped the tracker back to it.
 * @param {WorldEventDispatcher} dispatch
 */
function syncCombats(dispatch) {
  if (!isDccWorld() || !(mayHaveTrackedCombat || game.combats.some(({ started }) => started))) {
    return;
  }
  const combats = game.combats.map(({ id, round, combatants }) => ({
    id,
    round,
    actor_ids: combatants.contents.flatMap(listCombatantIds).filter(findActor),
  }));
  mayHaveTrackedCombat = combats.length > 0;
  dispatch("sync_combats", {
    combats,
    moved_ids: Object.fromEntries(movedTokenIds),
    include_triggers: game.settings.get("unnerved", "prompts"),
  });
}

/**
 * Dispatch the events that may have occurred while no writer was connected.
 * @param {WorldEventDispatcher} dispatch
 */
export function dispatchMissedEvents(dispatch) {
  syncClock(dispatch);
  mayHaveTrackedCombat = Boolean(findStoreEntry());
  syncCombats(dispatch);
}

/** Return whether the world has a card or a flag, which could be stale. */
const hasStoredData = () => Boolean(findStoreEntry()) || collectFlags().size > 0;

/**
 * Refresh every flag, and the cards that depend on them. As any commit does, this also stores the
 * migration of an older format and the repair of damaged data.
 * @param {WorldEventDispatcher} dispatch
 * @param {boolean} [hasChangedSettings] See `RefreshViewsRequest`.
 */
export function refreshWorld(dispatch, hasChangedSettings = false) {
  if (!hasStoredData()) return;
  const ids = [...collectFlags().keys()];
  dispatch("refresh_views", { ids, has_changed_settings: hasChangedSettings });
}

/** @param {WorldEventDispatcher} dispatch */
export function registerWorldEventHooks(dispatch) {
  /** @type {Set<string>} The ids of the characters changed or deleted since the last flush. */
  const dirtyIds = new Set();
  /** @type {Set<string | null>} The document ids of changed world actors, whose tokens inherit. */
  const dirtyBaseActorIds = new Set();
  const scheduleFlush = foundry.utils.debounce(() => {
    const tokenIds = listUnlinkedTokens(dirtyBaseActorIds).map(getTokenActorId);
    const ids = [...new Set([...dirtyIds, ...tokenIds])];
    dirtyIds.clear();
    dirtyBaseActorIds.clear();
    // An imported or healed character may have an event that is already due.
    if (ids.length && hasStoredData()) {
      dispatch("refresh_views", { ids }).then(() => syncClock(dispatch));
    }
    syncCombats(dispatch);
  }, EVENT_DEBOUNCE_MS);

  /**
   * @param {unknown} document Ignored unless it is an actor of this world.
   * @param {object} options The options of the operation. The module's own writes are ignored.
   */
  function markActorDirty(document, options) {
    if ("unnerved" in options || !(document instanceof Actor) || document.pack) return;
    if (!document.isToken) dirtyBaseActorIds.add(document.id);
    dirtyIds.add(getCharacterId(document));
    scheduleFlush();
  }

  /**
   * A token also determines the name and the visibility of its base actor.
   * @param {TokenDocument} token
   * @param {object} options
   */
  function markTokenDirty(token, options) {
    if ("unnerved" in options || !token.baseActor) return;
    dirtyIds.add(getCharacterId(token.baseActor));
    if (!token.actorLink) dirtyIds.add(getTokenActorId(token));
    scheduleFlush();
  }

  /**
   * Whether a token's name has a tag depends on the other tokens.
   * @param {TokenDocument} token
   * @param {object} options
   */
  function markNamesakesDirty(token, options) {
    dirtyBaseActorIds.add(token.actorId);
    markTokenDirty(token, options);
  }

  Hooks.on("updateWorldTime", () => syncClock(dispatch));
  Hooks.on("createActor", markActorDirty);
  Hooks.on("updateActor", (actor, _changes, options) => markActorDirty(actor, options));
  Hooks.on("deleteActor", markActorDirty);
  Hooks.on("createToken", markNamesakesDirty);
  Hooks.on("updateToken", (token, changes, options) => {
    if (TOKEN_FIELDS.some((field) => field in changes)) markNamesakesDirty(token, options);
    else if ("delta" in changes) markTokenDirty(token, options);
  });
  Hooks.on("deleteToken", markNamesakesDirty);
  for (const hookName of /** @type {const} */ (["createScene", "deleteScene"])) {
    Hooks.on(hookName, (/** @type {Scene} */ { tokens }, /** @type {object} */ options) => {
      for (const token of tokens) markTokenDirty(token, options);
    });
  }
  watchTokenMoves((id, flag) =>
    dispatch("refresh_views", { ids: [id], moved_flags: { [id]: flag } }),
  );
  /** @type {(document: { parent: unknown }, options: object) => void} */
  const markParentDirty = ({ parent }, options) => markActorDirty(parent, options);
  /** @type {(document: { parent: unknown }, changes: object, options: object) => void} */
  const handleEmbeddedUpdate = (document, _changes, options) => markParentDirty(document, options);
  for (const documentName of /** @type {const} */ (["ActiveEffect", "Item"])) {
    Hooks.on(`create${documentName}`, markParentDirty);
    Hooks.on(`update${documentName}`, handleEmbeddedUpdate);
    Hooks.on(`delete${documentName}`, markParentDirty);
  }
  Hooks.on("createCombatant", scheduleFlush);
  Hooks.on("updateCombatant", ({ actor }, changes, options) => {
    if ("defeated" in changes) markActorDirty(actor, options);
    if ("sceneId" in changes || "tokenId" in changes) scheduleFlush();
  });
  Hooks.on("deleteCombatant", ({ actor, defeated }, options) => {
    if (defeated) markActorDirty(actor, options);
    scheduleFlush();
  });
  Hooks.on("deleteCombat", scheduleFlush);
  Hooks.on("updateCombat", (_combat, changes) => {
    if ("round" in changes) scheduleFlush();
  });
  Hooks.on("unnerved.settings", () => refreshWorld(dispatch, true));
}
