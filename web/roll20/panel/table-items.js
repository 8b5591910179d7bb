/**
 * How a table is laid out in the extension's storage: a header, and the shards that it lists. An
 * iframe's IndexedDB is partitioned by the embedding site, so a browser may block it, or clear it
 * together with Roll20's cookies.
 */

import { generateId, UNSAVED_REVISION } from "../../app/storage/campaign-store.js";
import { readStorage, tryWriteStorage } from "../storage.js";
import { isValidLineage } from "./lineage.js";
import { EMPTY_SHARD } from "./shards.js";

/** @import { Campaign } from "../../app/storage/campaign-store.js" */
/** @import { Lineage } from "../../protocol/rpc.js" */
/** @import { GameSnapshot } from "../rpc-interfaces.js" */

/**
 * @typedef {object} StoredHeader
 * @property {string} [name] Absent from a header that was rebuilt.
 * @property {string} revision
 * @property {string[]} shelves The storage keys of the campaign's non-empty shards.
 * @property {unknown} [lineage] Absent from a header that was rebuilt or is of version 1.0.0.
 * @property {string | null} [leaderId] See `BackupLoad.leader_id`.
 */

const HEADER_KEY_PREFIX = "table/";
const REBUILT_REVISION = "rebuilt";

/** @type {{ stamp: string, header: StoredHeader } | undefined} The last one read or written. */
let headerCache;

/** @param {string} campaignId */
const getHeaderKey = (campaignId) => HEADER_KEY_PREFIX + campaignId;

/**
 * A header grows with its table. This key holds a short id that is unique to each write of it.
 * @param {string} campaignId
 */
const getStampKey = (campaignId) => `stamp/${campaignId}`;

/** @param {string} campaignId */
export const getShardKeyPrefix = (campaignId) => `${getHeaderKey(campaignId)}/`;

/**
 * @param {any} value
 * @returns {value is StoredHeader}
 */
const isValidHeader = (value) =>
  typeof value?.name === "string" &&
  typeof value.revision === "string" &&
  Array.isArray(value.shelves) &&
  value.shelves.every((/** @type {unknown} */ key) => typeof key === "string");

/**
 * Return the keys of a campaign's shards, the empty ones included, without relying on its header.
 * @param {string} campaignId
 * @param {Record<string, unknown>} storedItems The whole storage.
 */
function findShardKeys(campaignId, storedItems) {
  const keys = Object.keys(storedItems).filter((key) =>
    key.startsWith(getShardKeyPrefix(campaignId)),
  );
  // An id that is derived from a game's name can be a prefix of another such id.
  const otherHeaderKeys = keys.filter((key) => isValidHeader(storedItems[key]));
  return keys.filter(
    (key) => !otherHeaderKeys.some((headerKey) => `${key}/`.startsWith(`${headerKey}/`)),
  );
}

/**
 * Return the stored header. If it is damaged or absent, rebuild it from the stored shards.
 * @param {string} campaignId
 * @returns {Promise<StoredHeader>}
 */
export async function readHeader(campaignId) {
  const [stampKey, headerKey] = [getStampKey(campaignId), getHeaderKey(campaignId)];
  const cache = headerCache;
  if (cache && cache.stamp === (await readStorage(stampKey))) return cache.header;
  const { [stampKey]: stamp, [headerKey]: header } = await chrome.storage.local.get([
    stampKey,
    headerKey,
  ]);
  if (isValidHeader(header)) {
    if (typeof stamp === "string") headerCache = { stamp, header };
    return header;
  }
  const storedItems = await chrome.storage.local.get(null);
  const shardKeys = findShardKeys(campaignId, storedItems).filter(
    (key) => storedItems[key] !== EMPTY_SHARD,
  );
  return { revision: shardKeys.length ? REBUILT_REVISION : UNSAVED_REVISION, shelves: shardKeys };
}

/**
 * A table of unknown lineage gets a new one, so that no copy passes for its ancestor.
 * @param {StoredHeader} header
 * @returns {Lineage}
 */
export function getLineage({ lineage, shelves }) {
  if (isValidLineage(lineage)) return lineage;
  return shelves.length ? [[generateId(), 1]] : [];
}

/**
 * Atomically store `header` and `otherItems`. Hold the storage lock.
 * @param {string} campaignId
 * @param {StoredHeader} header
 * @param {Record<string, unknown>} [otherItems]
 */
export async function writeHeader(campaignId, header, otherItems) {
  const stamp = generateId();
  await chrome.storage.local.set({
    ...otherItems,
    [getHeaderKey(campaignId)]: header,
    [getStampKey(campaignId)]: stamp,
  });
  headerCache = { stamp, header };
}

/**
 * Return the header of a campaign that consists of `shards`, and their storage items.
 * @param {Campaign} campaign
 * @param {Record<string, string>} shards By name.
 * @param {Pick<StoredHeader, "lineage" | "leaderId">} fields
 */
export function createCampaignItems({ id, name }, shards, fields) {
  const shardItems = Object.fromEntries(
    Object.entries(shards).map(([shardName, shard]) => [getShardKeyPrefix(id) + shardName, shard]),
  );
  /** @type {StoredHeader} */
  const header = { name, revision: generateId(), shelves: Object.keys(shardItems), ...fields };
  return { header, items: { ...shardItems, [getHeaderKey(id)]: header } };
}

/**
 * Return the keys of a campaign's header and of all its shards.
 * @param {string} campaignId
 */
export async function listCampaignKeys(campaignId) {
  const shardKeys = findShardKeys(campaignId, await chrome.storage.local.get(null));
  return [getHeaderKey(campaignId), getStampKey(campaignId), ...shardKeys];
}

/** @returns {Promise<Campaign[]>} The campaigns of every game. */
export async function listCampaigns() {
  return Object.entries(await chrome.storage.local.get(null)).flatMap(([key, header]) =>
    key.startsWith(HEADER_KEY_PREFIX) && isValidHeader(header)
      ? { id: key.slice(HEADER_KEY_PREFIX.length), name: String(header.name) }
      : [],
  );
}

/**
 * Return the campaign of `game`. Its id is stored under its name, so that the name finds the same
 * campaign if Roll20 stops supplying the id.
 * @param {GameSnapshot} game
 * @returns {Promise<Campaign>}
 */
export async function resolveCampaign({ id, name }) {
  const nameKey = `named/${name}`;
  if (id) tryWriteStorage(nameKey, id);
  return { id: id ?? (await readStorage(nameKey)) ?? nameKey, name };
}
