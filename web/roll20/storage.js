/** Access to the extension's storage, which Roll20's scripts cannot read. */

export const LANGUAGE_KEY = "language";

/**
 * @param {string} key
 * @returns {Promise<any>} The stored JSON value, or undefined.
 */
export async function readStorage(key) {
  return (await chrome.storage.local.get(key))[key];
}

/**
 * @param {string} key
 * @returns {Promise<string[]>} Empty if the stored value is not a list.
 */
export async function readStringList(key) {
  const value = await readStorage(key);
  return Array.isArray(value) ? value.map(String) : [];
}

/**
 * Store a nonessential `value`. A failure is only logged, so that full storage does not stop play.
 * @param {string} key
 * @param {unknown} value
 */
export function tryWriteStorage(key, value) {
  return chrome.storage.local.set({ [key]: value }).catch(console.warn);
}

/**
 * Return the key of the source ids that the GM has imported into a campaign, or excluded from it.
 * @param {string} campaignId
 */
export const getDecisionsKey = (campaignId) => `decided/${campaignId}`;

/**
 * Return the key of the id of the handout that this browser copies a campaign to.
 * @param {string} campaignId
 */
export const getHandoutKey = (campaignId) => `handout/${campaignId}`;

/**
 * Return the key of a campaign's `BackupRequest.dismissed_ids`.
 * @param {string} campaignId
 */
export const getDismissedKey = (campaignId) => `dismissed/${campaignId}`;

/** @param {string} campaignId */
export const getPreferencesKey = (campaignId) => `preferences/${campaignId}`;

/**
 * Return the key of a campaign's `TokenRequest.abandoned_records`.
 * @param {string} campaignId
 */
export const getAbandonedKey = (campaignId) => `abandoned/${campaignId}`;
