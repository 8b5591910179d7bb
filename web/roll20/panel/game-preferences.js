import { setHostPreferences } from "../../app/storage/preferences.js";
import { getPreferencesKey, readStorage, tryWriteStorage } from "../storage.js";

/**
 * Keep the game's preferences in the extension's storage. A browser that blocks third-party
 * cookies denies the panel its `localStorage`.
 * @param {string} campaignId
 */
export async function loadGamePreferences(campaignId) {
  const storageKey = getPreferencesKey(campaignId);
  const values = { ...(await readStorage(storageKey).catch(console.warn)) };
  setHostPreferences({ values, save: () => tryWriteStorage(storageKey, values) });
}
