/** The default `CampaignStore`. The names and keys in `Schema` are part of the stored format. */

import { openDB, unwrap } from "idb";
import { generateId, StorageError, UNSAVED_REVISION } from "./campaign-store.js";

/** @import { IDBPDatabase, IDBPTransaction } from "idb" */
/** @import { Campaign, CampaignStore } from "./campaign-store.js" */

/** @typedef {Campaign & { revision: string, saved: number }} StoredCampaign */

/**
 * @typedef {{
 *   campaigns: { key: string, value: StoredCampaign },
 *   documents: { key: [campaignId: string, documentKey: string], value: string },
 * }} Schema
 */

/**
 * @template {IDBTransactionMode} Mode
 * @typedef {IDBPTransaction<Schema, ("campaigns" | "documents")[], Mode>} Transaction
 */

const DATABASE_NAME = "unnerved";
const DATABASE_VERSION = 1;
/** A save yields to the event loop after this many writes, within its single transaction. */
const WRITE_BATCH_SIZE = 500;

/** @type {Promise<IDBPDatabase<Schema>> | undefined} */
let connection;

function closeConnection() {
  connection?.then((database) => database.close());
  connection = undefined;
}

function getConnection() {
  connection ??= openDB(DATABASE_NAME, DATABASE_VERSION, {
    upgrade(database) {
      database.createObjectStore("campaigns", { keyPath: "id" });
      database.createObjectStore("documents");
    },
    blocking: closeConnection,
    terminated: closeConnection,
  });
  return connection;
}

/**
 * Run `callback` in one transaction, which is aborted if `callback` fails.
 * @template {IDBTransactionMode} Mode
 * @template Result
 * @param {Mode} mode
 * @param {(transaction: Transaction<Mode>) => Promise<Result>} callback
 * @returns {Promise<Result>} Resolves after the commit, or rejects with a `StorageError`.
 */
async function runTransaction(mode, callback) {
  /** @type {Transaction<Mode> | undefined} */
  let transaction;
  try {
    transaction = (await getConnection()).transaction(["campaigns", "documents"], mode);
    const [result] = await Promise.all([callback(transaction), transaction.done]);
    return result;
  } catch (error) {
    if (!transaction) connection = undefined; // the next call reconnects
    try {
      transaction?.abort();
    } catch {
      // The transaction has already been aborted.
    }
    throw new StorageError(transaction?.error ?? error);
  }
}

/**
 * Return the key range of all documents of a campaign. An array sorts after every string.
 * @param {string} campaignId
 */
function getDocumentRange(campaignId) {
  return IDBKeyRange.bound([campaignId], [campaignId, []]);
}

/**
 * Return a stored value as text. Python sets it aside if it is not a valid record.
 * @param {unknown} value Only a damaged document is not a string.
 */
function convertToText(value) {
  if (typeof value === "string") return value;
  try {
    return JSON.stringify(value) ?? String(value);
  } catch {
    return String(value); // a BigInt or a cycle
  }
}

/** @type {CampaignStore["load"]} */
function loadCampaign(id, knownRevision) {
  return runTransaction("readonly", async (transaction) => {
    const storedCampaign = await transaction.objectStore("campaigns").get(id);
    const { name, revision = UNSAVED_REVISION } = storedCampaign ?? {};
    if (revision === knownRevision) return { name, revision };
    const documentStore = transaction.objectStore("documents");
    const keys = await documentStore.getAllKeys(getDocumentRange(id));
    const values = await documentStore.getAll(getDocumentRange(id));
    const entries = keys.map(([, documentKey], index) => [
      documentKey,
      convertToText(values[index]),
    ]);
    return { name, revision, documents: Object.fromEntries(entries) };
  });
}

/** @type {CampaignStore["save"]} */
function saveCampaign({ id, name }, baseRevision, writes) {
  return runTransaction("readwrite", async (transaction) => {
    const campaignStore = transaction.objectStore("campaigns");
    const storedCampaign = await campaignStore.get(id);
    if ((storedCampaign?.revision ?? UNSAVED_REVISION) !== baseRevision) return null;

    // A promise for each write would double its cost. A failed write aborts the transaction.
    const rawTransaction = unwrap(transaction);
    const documentStore = rawTransaction.objectStore("documents");
    for (const [index, [key, text]] of Object.entries(writes).entries()) {
      if (index && index % WRITE_BATCH_SIZE === 0) await campaignStore.getKey(id);
      if (text === null) documentStore.delete([id, key]);
      else documentStore.put(text, [id, key]);
    }
    const revision = generateId();
    rawTransaction.objectStore("campaigns").put({ id, name, revision, saved: Date.now() });
    rawTransaction.commit();
    return revision;
  });
}

/** @type {CampaignStore} */
export const indexedDbStore = { load: loadCampaign, save: saveCampaign };

/** Return the stored campaigns, the most recently saved first. */
export async function listCampaigns() {
  const campaigns = await runTransaction("readonly", (transaction) =>
    transaction.objectStore("campaigns").getAll(),
  );
  return campaigns.sort((a, b) => b.saved - a.saved);
}

/** @param {string} id */
export function deleteCampaign(id) {
  return runTransaction("readwrite", async (transaction) => {
    await Promise.all([
      transaction.objectStore("campaigns").delete(id),
      transaction.objectStore("documents").delete(getDocumentRange(id)),
    ]);
  });
}
