/** Builds the snapshot of the world that each request sends to Python. Nothing is cached. */

import { findActor, getCharacterId, getSystemName, isDccWorld } from "../common/actors.js";
import { getSecondsPerDay } from "../common/calendar.js";
import { getDccSystem } from "../common/dcc-system.js";
import { parseStoredJson } from "../common/json.js";
import { getOwnFlag } from "../common/state-flag.js";
import {
  collectFlags,
  readPartyActors,
  readToken,
  readTokens,
  readWorldActors,
} from "./actor-lists.js";
import { hasDeadStatus } from "./dead-status.js";
import { getHistoryId, listRecordKeys, readRecord } from "./journal-store.js";
import { readSheetData } from "./sheet-data.js";

/** @import { ActorData, WorldSnapshot } from "../../protocol/rpc.js" */

const CHARACTER_KEY_PREFIX = "character/";
const CARD_KEY_PREFIX = "card/";
const UNDO_KEY_PREFIX = "entry/";
const KEY_LIST_KEY = "*";
/** Most requests read these records, so sending them at once saves a round trip. */
const PRELOADED_KEYS = ["index", "settings/dcc", "settings/risus", "sessions"];

/** @param {unknown} value */
const toIntegerOrNull = (value) => (Number.isInteger(value) ? Number(value) : null);

/**
 * @param {Actor} actor
 * @returns {ActorData["hit_points"]}
 */
function readHitPoints(actor) {
  const { value, max } = (isDccWorld() && getDccSystem(actor).attributes?.hp) || {};
  return [toIntegerOrNull(value), toIntegerOrNull(max)];
}

export class WorldReader {
  /** @type {WorldSnapshot} */
  snapshot;
  #scene;
  #defeatedIds;
  #shouldPreloadCards;

  /**
   * @param {string | undefined} sceneId The sender's scene. The default is the active scene.
   * @param {{ shouldPreloadCards: boolean }} options Load each character with the card of its last
   *   check, and each undo record with its cards. A commit refreshes those.
   */
  constructor(sceneId, { shouldPreloadCards }) {
    this.#shouldPreloadCards = shouldPreloadCards;
    const scene = game.scenes.get(sceneId ?? "") ?? game.scenes.active;
    this.snapshot = {
      system: getSystemName(),
      clock: Math.floor(game.time.worldTime),
      day: getSecondsPerDay(),
      is_open_play: game.settings.get("unnerved", "open"),
      is_in_combat: game.combats.some(({ started }) => started),
      world_actors: readWorldActors(),
      party_actors: readPartyActors(),
      tokens: readTokens(scene),
      flagged_ids: [...collectFlags().keys()],
      history_id: getHistoryId(),
      records: {},
      // No prototype, because an id is user input and may be "__proto__".
      actors: Object.create(null),
    };
    this.#scene = scene;
    this.#defeatedIds = new Set(
      game.combats.contents
        .flatMap(({ combatants }) => combatants.filter(({ defeated }) => defeated))
        .map(({ actor }) => actor?.uuid),
    );
    this.loadRecords(PRELOADED_KEYS);
    if (!this.snapshot.records.index) this.loadRecords([KEY_LIST_KEY]);
  }

  /**
   * Add records to `snapshot`. A character's record is read from its actor.
   * @param {string[]} keys
   */
  loadRecords(keys) {
    for (const key of keys) {
      if (key.startsWith(CHARACTER_KEY_PREFIX)) {
        const characterId = key.slice(CHARACTER_KEY_PREFIX.length);
        const actor = findActor(characterId);
        this.snapshot.actors[characterId] = actor && this.#readActor(actor);
        if (actor && this.#shouldPreloadCards) {
          this.#loadCard(parseStoredJson(getOwnFlag(actor))?.record?.last_check);
        }
      } else if (key === KEY_LIST_KEY) {
        this.snapshot.record_keys = listRecordKeys();
      } else {
        this.snapshot.records[key] = readRecord(key);
        if (key.startsWith(UNDO_KEY_PREFIX) && this.#shouldPreloadCards) this.#loadActionCards(key);
      }
    }
  }

  /** @param {string} undoKey */
  #loadActionCards(undoKey) {
    const { made, pressed } = parseStoredJson(this.snapshot.records[undoKey]) ?? {};
    for (const cardId of [made, pressed].flat()) this.#loadCard(cardId);
  }

  /** @param {unknown} cardId */
  #loadCard(cardId) {
    if (!Number.isInteger(cardId)) return;
    const key = CARD_KEY_PREFIX + cardId;
    this.snapshot.records[key] ??= readRecord(key);
  }

  /**
   * Return the ids in `snapshot` of the characters that `user` owns.
   * @param {User} user
   */
  listOwnedIds(user) {
    const { world_actors, tokens, flagged_ids } = this.snapshot;
    const tokenIds = tokens.flatMap(({ id, is_linked }) => (is_linked ? [] : id));
    const ids = new Set([...world_actors.player_owned_ids, ...tokenIds, ...flagged_ids]);
    return [...ids].filter((id) => findActor(id)?.testUserPermission(user, "OWNER"));
  }

  /**
   * @param {Actor} actor
   * @returns {ActorData}
   */
  #readActor(actor) {
    const { token } = actor;
    return {
      name: token?.name ?? actor.name,
      type: actor.type,
      has_player_owner: actor.hasPlayerOwner,
      is_dead: hasDeadStatus(actor) || this.#defeatedIds.has(getCharacterId(actor)),
      hit_points: readHitPoints(actor),
      token: token && readToken(token, this.#scene),
      base_flag: token?.baseActor ? getOwnFlag(token.baseActor) : null,
      data: readSheetData(actor),
      flag: getOwnFlag(actor),
    };
  }
}
