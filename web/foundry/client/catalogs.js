/**
 * Loads the message catalogs that Foundry does not, into Foundry's own dictionary.
 *
 * Each language has a base catalog, and a deferred one: see `unnerved/compiler/catalogs.py`. The
 * manifest lists the base catalogs except English, which Foundry would download beside every other.
 */

import { setTemplateLookup } from "../../shared/i18n.js";
import { wrapMethod } from "../common/wrap-method.js";

/** @import { Wrapper } from "../common/wrap-method.js" */

const MESSAGE_KEY_PATTERN = /(?<="key":")[^"]+/g;

let hasDeferredCatalog = false;
/** @type {Promise<void> | undefined} */
let deferredCatalogRequest;

/** @param {string} key */
function findTemplate(key) {
  const path = `UNNERVED.${key}`;
  const template = game.i18n.localize(path);
  return template === path ? undefined : template;
}

/** Return the file name of the catalog that the manifest lists for the client's language, if any. */
function findListedFileName() {
  const languages = [...game.modules.get("unnerved").languages];
  return languages.find(({ lang }) => lang === game.i18n.lang)?.path.replace(/.*\//, "");
}

/** `game.user` does not exist until the `setup` hook. */
const isGmClient = () =>
  game.data.users?.some(
    ({ _id, role }) => _id === game.userId && Number(role) >= CONST.USER_ROLES.ASSISTANT,
  );

/**
 * Add the messages of a catalog, except those that another package has translated.
 * @param {string} path Relative to `lang/`.
 * @param {unknown} [dictionaryReady] A promise that resolves once Foundry has replaced its dictionary.
 */
async function loadCatalog(path, dictionaryReady) {
  const url = new URL(`../lang/${path}`, import.meta.url);
  const [response] = await Promise.all([fetch(url), dictionaryReady]);
  if (!response.ok) throw new Error(`Unnerved: GET ${url} returned status ${response.status}`);
  for (const [key, template] of Object.entries((await response.json()).UNNERVED)) {
    if (game.i18n.has(`UNNERVED.${key}`, false)) continue;
    foundry.utils.setProperty(game.i18n.translations, `UNNERVED.${key}`, template);
  }
}

/**
 * A GM's client calls this at start-up. After a failure, the next call tries again.
 * @param {unknown} [dictionaryReady] See `loadCatalog`.
 */
export async function loadDeferredCatalog(dictionaryReady) {
  if (hasDeferredCatalog) return;
  const path = `deferred/${findListedFileName() ?? "en.json"}`;
  deferredCatalogRequest ??= loadCatalog(path, dictionaryReady).finally(() => {
    deferredCatalogRequest = undefined;
  });
  await deferredCatalogRequest;
  hasDeferredCatalog = true;
}

/**
 * Return whether `loadDeferredCatalog` must be awaited before the messages in `value` are formatted.
 * @param {object} value JSON data, such as a card's view.
 */
export function needsDeferredCatalog(value) {
  if (hasDeferredCatalog) return false;
  return ![...new Set(JSON.stringify(value).match(MESSAGE_KEY_PATTERN))].every(findTemplate);
}

/**
 * Foundry awaits no hook, but it awaits this method, between `init` and `i18nInit`. So the catalogs
 * are loaded before the chat log's first render.
 * @type {Wrapper<unknown>}
 */
async function wrapSetLanguage(wrapped, ...args) {
  // This sets `game.i18n.lang` before its first `await`.
  const dictionaryReady = wrapped(...args);
  hasDeferredCatalog = false;
  await Promise.all([
    findListedFileName() || loadCatalog("en.json", dictionaryReady),
    isGmClient() && loadDeferredCatalog(dictionaryReady),
  ]).catch(console.error);
  return dictionaryReady;
}

/** Call this in the `init` hook. */
export function registerCatalogs() {
  setTemplateLookup(findTemplate);
  wrapMethod("game.i18n", "setLanguage", wrapSetLanguage);
}
