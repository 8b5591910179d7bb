import { generateId, StorageError } from "../../app/storage/campaign-store.js";
import { translate } from "../../shared/i18n.js";
import { SerialQueue } from "../../shared/serial-queue.js";
import { getAbandonedKey, getDecisionsKey, getDismissedKey, getHandoutKey } from "../storage.js";
import { advanceLineage } from "./lineage.js";
import { decodeShard, EMPTY_SHARD, encodeShard, getShardName } from "./shards.js";
import {
  getLineage,
  getShardKeyPrefix,
  listCampaignKeys,
  readHeader,
  writeHeader,
} from "./table-items.js";

/** @import { CampaignStore } from "../../app/storage/campaign-store.js" */
/** @import { Documents, Writes } from "../../protocol/rpc.js" */
/** @import { EditorApi, RpcProxy } from "../rpc-interfaces.js" */
/** @import { StoredHeader } from "./table-items.js" */

/** @typedef {{ id: string, revision: string, shards: Map<string, Documents> }} DecodedTable */

/** Chromium's message for a full disk contains `FILE_ERROR_NO_SPACE`. */
const FULL_STORAGE_PATTERN = /quota|no.space/i;
/**
 * Every action writes this document. A sheet sync does not, and must not count as a change: each
 * GM's browser repeats it, which would make their tables diverge.
 */
export const INDEX_KEY = "index";

/**
 * @param {unknown} cause
 * @returns {never}
 */
function throwStorageError(cause) {
  if (cause instanceof StorageError) throw cause;
  const isFull = FULL_STORAGE_PATTERN.test(String(cause));
  throw new StorageError(isFull ? new DOMException("", "QuotaExceededError") : cause);
}

/**
 * Return the documents of each of `shardKeys`, by that key.
 * @param {string} campaignId
 * @param {string[]} shardKeys
 */
async function readShards(campaignId, shardKeys) {
  const storedShards = await chrome.storage.local.get(shardKeys);
  const prefixLength = getShardKeyPrefix(campaignId).length;
  const readShard = async (/** @type {string} */ key) =>
    /** @type {const} */ ([key, await decodeShard(key.slice(prefixLength), storedShards[key])]);
  return new Map(await Promise.all(shardKeys.map(readShard)));
}

/**
 * Return the new documents of each shard that `writes` change, by storage key.
 * @param {DecodedTable} table
 * @param {Writes} writes
 */
function applyWrites({ id, shards }, writes) {
  /** @type {DecodedTable["shards"]} */
  const changedShards = new Map();
  for (const [documentKey, text] of Object.entries(writes)) {
    const shardKey = getShardKeyPrefix(id) + getShardName(documentKey);
    const documents = changedShards.get(shardKey) ?? { ...shards.get(shardKey) };
    if (text === null) delete documents[documentKey];
    else documents[documentKey] = text;
    changedShards.set(shardKey, documents);
  }
  return changedShards;
}

/**
 * @param {DecodedTable["shards"]} shards
 * @returns {Promise<Record<string, string>>}
 */
async function encodeShards(shards) {
  const entries = Array.from(shards, async ([key, documents]) => [
    key,
    await encodeShard(documents),
  ]);
  return Object.fromEntries(await Promise.all(entries));
}

/**
 * Stores campaigns in the extension's storage.
 * @implements {CampaignStore}
 */
export class ExtensionStore {
  /**
   * The last save, if storage rejected it and the GM plays on in memory. It has every write since
   * the stored header, and is what the game's copy is made from.
   * @type {{ header: StoredHeader, shards: Record<string, string> } | null}
   */
  unsavedState = null;
  /** @type {DecodedTable | null} The last one loaded or saved, so that a save decodes no shard. */
  #decodedTable = null;
  /** The editor holds the lock for one task at a time. */
  #writeQueue = new SerialQueue();
  #editor;
  #isMemoryOnly;

  /**
   * @param {Pick<RpcProxy<EditorApi>, "acquireStorageLock" | "releaseStorageLock">} editor
   * @param {() => boolean} isMemoryOnly Whether the GM has chosen to play on although saves fail.
   */
  constructor(editor, isMemoryOnly) {
    this.#editor = editor;
    this.#isMemoryOnly = isMemoryOnly;
  }

  /**
   * Run `task` while no other task of any tab writes a table. Reject with a `StorageError`.
   * @template Result
   * @param {() => Promise<Result>} task
   */
  runExclusively(task) {
    const runWithLock = async () => {
      if (!(await this.#editor.acquireStorageLock())) {
        throw Object.assign(new StorageError(null), { message: translate("roll20.tables.locked") });
      }
      try {
        return await task();
      } finally {
        this.#editor.releaseStorageLock();
      }
    };
    return this.#writeQueue.enqueue(runWithLock).catch(throwStorageError);
  }

  /**
   * @param {string} id
   * @param {StoredHeader} header
   * @returns {Promise<DecodedTable>} Its revision is a later one if another tab saves meanwhile.
   */
  async #readTable(id, { revision, shelves }) {
    const shards = await readShards(id, shelves);
    const latestHeader = await readHeader(id);
    if (latestHeader.revision !== revision) return this.#readTable(id, latestHeader);
    this.#decodedTable = { id, revision, shards };
    return this.#decodedTable;
  }

  /** @type {CampaignStore["load"]} */
  async load(id, knownRevision) {
    const header = await readHeader(id).catch(throwStorageError);
    if (header.revision === knownRevision) return { name: header.name, revision: knownRevision };
    const { revision, shards } = await this.#readTable(id, header).catch(throwStorageError);
    const documents = Object.fromEntries([...shards.values()].flatMap(Object.entries));
    return { name: header.name, revision, documents };
  }

  /** @type {CampaignStore["save"]} */
  async save({ id, name }, expectedRevision, writes) {
    if (this.#decodedTable?.id !== id || this.#decodedTable.revision !== expectedRevision) {
      await this.load(id, null);
    }
    const table = this.#decodedTable;
    if (table?.id !== id || table.revision !== expectedRevision) return null;
    const changedShards = applyWrites(table, writes);
    const shardsPromise = encodeShards(changedShards);
    return this.runExclusively(async () => {
      const [storedHeader, updatedShards] = await Promise.all([readHeader(id), shardsPromise]);
      if (storedHeader.revision !== expectedRevision) return null;
      const lineage = getLineage(this.unsavedState?.header ?? storedHeader);
      const shardKeys = new Set([...storedHeader.shelves, ...Object.keys(updatedShards)]);
      /** @type {StoredHeader} */
      const header = {
        name,
        revision: generateId(),
        shelves: [...shardKeys].filter((key) => updatedShards[key] !== EMPTY_SHARD),
        lineage: INDEX_KEY in writes ? advanceLineage(lineage) : lineage,
        leaderId: INDEX_KEY in writes ? null : storedHeader.leaderId,
      };
      if (this.#isMemoryOnly()) this.unsavedState = { header, shards: updatedShards };
      await writeHeader(id, header, updatedShards);
      this.unsavedState = null;
      for (const [key, documents] of changedShards) table.shards.set(key, documents);
      table.revision = header.revision;
      return header.revision;
    });
  }

  /**
   * A removal is not subject to the quota, so this succeeds while storage is full.
   * @param {string} campaignId
   */
  deleteCampaign(campaignId) {
    const keyGetters = [getDecisionsKey, getDismissedKey, getHandoutKey, getAbandonedKey];
    return this.runExclusively(async () =>
      chrome.storage.local.remove([
        ...(await listCampaignKeys(campaignId)),
        ...keyGetters.map((getKey) => getKey(campaignId)),
      ]),
    );
  }
}
