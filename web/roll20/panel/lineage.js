/** Records who has changed a table. `py_rules/hosts/roll20_backup.py` compares the results. */

import { generateId } from "../../app/storage/campaign-store.js";

/** @import { Lineage } from "../../protocol/rpc.js" */

/** A copy whose last writer has been dropped counts as diverged, so the GM is asked about it. */
const MAX_WRITER_COUNT = 200;

/** This tab. Its changes form one chain, so it takes a new id in a table that lacks the last. */
let writer = { id: generateId(), changeCount: 0 };

/**
 * @param {unknown} value
 * @returns {value is Lineage}
 */
export const isValidLineage = (value) =>
  Array.isArray(value) &&
  value.every((entry) => typeof entry?.[0] === "string" && Number.isSafeInteger(entry[1]));

/**
 * Return `lineage` with one more change by this tab.
 * @param {Lineage} lineage
 * @returns {Lineage}
 */
export function advanceLineage(lineage) {
  if (new Map(lineage).get(writer.id) !== writer.changeCount) {
    writer = { id: generateId(), changeCount: 0 };
  }
  writer.changeCount += 1;
  const otherEntries = lineage.filter(([id]) => id !== writer.id).slice(1 - MAX_WRITER_COUNT);
  return [...otherEntries, [writer.id, writer.changeCount]];
}
