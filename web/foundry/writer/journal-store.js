/** Reads and writes the current term's data in the journal store. See `terms.js`. */

import { UserError } from "../../shared/errors.js";
import { translate } from "../../shared/i18n.js";
import { parseStoredJson, toStoredText } from "../common/json.js";
import { reportStorageProblem } from "./storage-problems.js";
import { findStoreEntry } from "./store-entry.js";

/** @import { Writes } from "../../protocol/rpc.js" */
/** @import { JournalStoreFlags, PendingWrite, TermData } from "../common/documents.js" */
/** @typedef {{ operators?: { ForcedDeletion?: new () => object } }} V14DataNamespace */

const SETTINGS_KEY_PREFIX = "settings/";

/** @param {unknown} value */
const isObject = (value) => Boolean(value) && typeof value === "object";

export const getStoreFlags = () => findStoreEntry()?.flags.unnerved;

/**
 * Return the term with the highest number. In format 1, the flags are themselves the only term.
 * @param {Partial<JournalStoreFlags>} [flags]
 * @returns {{ id: string | null, data: Partial<TermData> }}
 */
export function getCurrentTerm(flags = getStoreFlags() ?? {}) {
  const [newestTerm] = Object.entries(flags.terms ?? {})
    .filter(([, data]) => Number.isInteger(data?.number))
    .sort(([, a], [, b]) => b.number - a.number);
  return newestTerm ? { id: newestTerm[0], data: newestTerm[1] } : { id: null, data: flags };
}

/**
 * A history that has no records yet starts with the backup of the settings.
 * @returns {Record<string, string>}
 */
export function getStoredRecords() {
  const { records } = getCurrentTerm().data;
  return records && isObject(records) ? records : readBackup();
}

export function readBackup() {
  const backup = game.settings.get("unnerved", "backup");
  return isObject(backup) ? backup : {};
}

/** @returns {string | null} The id that cards and flags cite, or null if none can cite it yet. */
export function getHistoryId() {
  const { history, records } = getCurrentTerm().data;
  // The cards of format 1 cite the entry.
  return history ?? ((records && findStoreEntry()?.id) || null);
}

/** @param {Partial<JournalStoreFlags>} [flags] */
export function getProcessedRequestIds(flags) {
  const requestIds = getCurrentTerm(flags).data.seen;
  return Array.isArray(requestIds) ? requestIds : [];
}

/** @param {JournalEntryPage} page */
const getArchivedKeyText = ({ flags }) => toStoredText(flags.unnerved?.keys) ?? "";

/** @param {object} flagChanges Merged into the `JournalStoreFlags`. */
export async function updateStoreFlags(flagChanges) {
  const updatedEntry = await findStoreEntry()?.update({ flags: { unnerved: flagChanges } });
  if (!updatedEntry) throw new UserError({ key: "foundry.error.refused" });
}

/** @param {object} changes Merged into the current term's `TermData`. */
export function updateTermData(changes) {
  const { id } = getCurrentTerm();
  return updateStoreFlags(id ? { terms: { [id]: changes } } : changes);
}

/**
 * Return update data that deletes `keys`. Foundry merges updates, so that takes a marker: a
 * `ForcedDeletion` value on V14, and a "-=" prefix on V13.
 * @param {string[]} keys
 */
export function createDeletions(keys) {
  const ForcedDeletion = /** @type {V14DataNamespace} */ (foundry.data).operators?.ForcedDeletion;
  return Object.fromEntries(
    keys.map((key) => (ForcedDeletion ? [key, new ForcedDeletion()] : [`-=${key}`, null])),
  );
}

/** @param {Writes} writes */
export function createRecordsUpdate(writes) {
  const storedRecords = getStoredRecords();
  const entries = Object.entries(writes);
  const deletedKeys = Object.keys(writes).filter((key) => !writes[key] && key in storedRecords);
  return {
    ...Object.fromEntries(entries.filter(([, json]) => json)),
    ...createDeletions(deletedKeys),
  };
}

/**
 * The history is read in order, so most reads are from the same archive page as the previous one.
 * @type {{ pageId?: string | null, json?: string, records?: Record<string, unknown> }}
 */
let lastArchive = {};

/** @param {string} key */
function findArchivePage(key) {
  const pages = findStoreEntry()?.pages;
  const hasKey = (/** @type {JournalEntryPage} */ page) =>
    getArchivedKeyText(page).includes(` ${key} `);
  const lastPage = pages?.get(lastArchive.pageId ?? "");
  return lastPage && hasKey(lastPage) ? lastPage : pages?.find(hasKey);
}

/** @param {JournalEntryPage} page */
function parseArchivedRecords({ id: pageId, flags }) {
  const json = flags.unnerved?.records;
  if (json !== lastArchive.json) lastArchive = { pageId, json, records: parseStoredJson(json) };
  return lastArchive.records;
}

/**
 * @param {string} key
 * @returns {string | null} The record's JSON, from the entry or an archive page, or null.
 */
export function readRecord(key) {
  const recordJson = toStoredText(getStoredRecords()[key]);
  if (recordJson) return recordJson;
  const page = findArchivePage(key);
  if (!page) return null;
  const archivedJson = toStoredText(parseArchivedRecords(page)?.[key]);
  if (!archivedJson) reportStorageProblem({ key: "foundry.problem.archive" });
  return archivedJson;
}

/** Return the key of each record in the entry and in its archive pages. */
export function listRecordKeys() {
  const pages = findStoreEntry()?.pages.contents ?? [];
  const archivedKeys = pages.flatMap((page) => getArchivedKeyText(page).match(/\S+/g) ?? []);
  return [...Object.keys(getStoredRecords()), ...archivedKeys];
}

/** @returns {PendingWrite | null} Null also if it is damaged. The next commit overwrites it. */
export function readPendingWrite() {
  const pendingJson = getCurrentTerm().data.pending;
  if (!pendingJson) return null;
  const pendingWrite = parseStoredJson(pendingJson);
  const { actors, cards, cues, clock } = pendingWrite ?? {};
  if (clock && [actors, cards, cues].every(Array.isArray)) return pendingWrite;
  reportStorageProblem({ key: "foundry.problem.pending" });
  return null;
}

export const clearPendingWrite = () => updateTermData({ pending: "" });

/** Copy the `settings/` records to a world setting, which outlives the entry, if they differ. */
export async function backUpSettings() {
  const records = getStoredRecords();
  const format = parseStoredJson(records.index)?.format;
  if (!format) return;
  const entries = Object.entries(records).filter(([key]) => key.startsWith(SETTINGS_KEY_PREFIX));
  // An index that states only the format is that of a table with no history.
  if (entries.length) entries.push(["index", JSON.stringify({ format })]);
  const backup = Object.fromEntries(entries);
  if (JSON.stringify(backup) === JSON.stringify(readBackup())) return;
  // An assistant GM may lack the permission. Every later commit tries again.
  await game.settings.set("unnerved", "backup", backup).catch(console.warn);
}

/**
 * Copy records to a new journal page. Foundry stores pages separately, so the entry stays small.
 * @param {string[]} keys The keys of records that will never change again.
 * @returns {Promise<string[]>} The keys that can now be deleted from the entry.
 */
export async function createArchivePage(keys) {
  const recordEntries = Object.entries(getStoredRecords()).filter(([key]) => keys.includes(key));
  if (!recordEntries.length) return [];
  const archivedKeys = recordEntries.map(([key]) => key);
  // Strings and not objects, because Foundry deep-copies each page's flags when the entry changes.
  const pageFlags = {
    keys: ` ${archivedKeys.join(" ")} `,
    records: JSON.stringify(Object.fromEntries(recordEntries)),
  };
  const pages = await findStoreEntry()?.createEmbeddedDocuments("JournalEntryPage", [
    { name: translate("foundry.shelf"), flags: { unnerved: pageFlags } },
  ]);
  return pages?.length ? archivedKeys : [];
}
