import { getAbandonedKey, readStringList, tryWriteStorage } from "../storage.js";
import { decodeShard, getShardName } from "./shards.js";

/** @import { TableSession } from "../../app/session/table-session.js" */
/** @import { Documents } from "../../protocol/rpc.js" */

const TOKENS_KEY = "tokens";
const EMPTY_RECORD = "{}";

/**
 * Keeps the token record of each table that the GM gives up, until the next token sync. It lists
 * the markers that the table set, which the table in use must take over.
 */
export class AbandonedTokens {
  #storageKey;
  /** @type {Promise<string[]>} This tab's copy of the list, in case it could not be stored. */
  #records = Promise.resolve([]);

  /** @param {TableSession} session */
  constructor(session) {
    this.#storageKey = getAbandonedKey(session.campaign.id);
    let { repository } = session;
    session.addChangeListener(() => {
      // Importing a campaign file gives the session a new repository.
      if (session.repository !== repository) this.addTable(repository.documents);
      repository = session.repository;
    });
  }

  /** Reads storage on each call, because another tab may have replaced the table. */
  async listRecords() {
    const ownRecords = await this.#records;
    const storedRecords = await readStringList(this.#storageKey).catch(() => []);
    return [...new Set([...storedRecords, ...ownRecords])];
  }

  /** @param {Documents} documents */
  addTable(documents) {
    const record = documents[TOKENS_KEY] ?? EMPTY_RECORD;
    return this.#updateRecords((records) => [...new Set([...records, record])]);
  }

  /** @param {Record<string, string>} shards Those of a copy in a handout, by name. */
  async addCopy(shards) {
    const shardName = getShardName(TOKENS_KEY);
    await this.addTable(await decodeShard(shardName, shards[shardName]));
  }

  /** @param {string[]} syncedRecords From `listRecords`. */
  removeRecords(syncedRecords) {
    return this.#updateRecords((records) =>
      records.filter((item) => !syncedRecords.includes(item)),
    );
  }

  /** @param {(records: string[]) => string[]} update */
  #updateRecords(update) {
    this.#records = this.listRecords()
      .then(update)
      .then(async (records) => {
        await tryWriteStorage(this.#storageKey, records);
        return records;
      });
    return this.#records;
  }
}
