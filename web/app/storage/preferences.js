/** Values in Web Storage. The app works without them, so storage errors are ignored. */

/** @import { TableView } from "../../protocol/views.js" */
/** @import { Campaign } from "./campaign-store.js" */

/**
 * These property names are stored keys, and must not change.
 * @typedef {object} Preferences
 * @property {Campaign} campaign The campaign that was open last.
 * @property {boolean} realDice Whether the GM enters dice manually.
 * @property {string} theme
 * @property {string} language
 * @property {string[]} commands The command line's history, newest first.
 * @property {Record<string, number | undefined>} exportTimes By campaign id.
 * @property {{ version: string, id: string, picture: TableView }} glimpse The cached view state.
 */

/** @typedef {"localStorage" | "sessionStorage"} StorageArea */

const KEY_PREFIX = "unnerved.";

/** @type {{ values: Partial<Preferences>, save(): unknown } | undefined} */
let hostPreferences;

/**
 * Also keep the preferences in a host's storage, which takes precedence over Web Storage.
 * @param {typeof hostPreferences} preferences `save` is called after each change of `values`.
 */
export function setHostPreferences(preferences) {
  hostPreferences = preferences;
}

/**
 * @template {keyof Preferences} Key
 * @param {Key} key
 * @param {StorageArea} [area]
 * @returns {Preferences[Key] | null}
 */
export function readPreference(key, area = "localStorage") {
  const hostValue = hostPreferences?.values[key];
  if (hostValue !== undefined) return hostValue;
  try {
    return JSON.parse(window[area].getItem(KEY_PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @template {keyof Preferences} Key
 * @param {Key} key
 * @param {Preferences[Key]} value
 * @param {StorageArea} [area]
 */
export function writePreference(key, value, area = "localStorage") {
  // The cached view is large, and changes with every command.
  if (hostPreferences && key !== "glimpse") {
    hostPreferences.values[key] = value;
    hostPreferences.save();
  }
  try {
    // Remove the old value first, so that it does not survive if `value` exceeds the quota.
    window[area].removeItem(KEY_PREFIX + key);
    window[area].setItem(KEY_PREFIX + key, JSON.stringify(value));
  } catch {
    // Storage is full or blocked.
  }
}
