/** When each campaign was last exported from this browser, in milliseconds since the epoch. */

import { readPreference, writePreference } from "./preferences.js";

/** @param {string} campaignId */
export function readExportTime(campaignId) {
  return readPreference("exportTimes")?.[campaignId];
}

/**
 * @param {string} campaignId
 * @param {number | undefined} time Undefined removes the entry.
 */
export function writeExportTime(campaignId, time) {
  writePreference("exportTimes", { ...readPreference("exportTimes"), [campaignId]: time });
}
