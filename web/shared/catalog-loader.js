/** Loads the catalog of the page and of the Roll20 extension. Foundry loads its own. */

import { setTemplateLookup } from "./i18n.js";
import { getCatalogPath, rankLanguages } from "./language.js";

/**
 * @param {string} language
 * @param {string} [baseUrl]
 * @returns {Promise<Record<string, string>>}
 */
export async function fetchCatalog(language, baseUrl = document.baseURI) {
  const path = getCatalogPath(language);
  // The single-file page embeds each catalog in an element whose id is its path.
  const embeddedJson = baseUrl === document.baseURI && document.getElementById(path)?.textContent;
  return embeddedJson ? JSON.parse(embeddedJson) : (await fetch(new URL(path, baseUrl))).json();
}

/**
 * Load the best catalog that is available. Offline, only those that were used before are.
 * @param {unknown} setting The stored choice, if there is one.
 * @param {string} [baseUrl] The directory that holds `lang/`, if it is not the document's.
 */
export async function loadCatalog(setting, baseUrl) {
  for (const language of rankLanguages(setting)) {
    const catalog = await fetchCatalog(language, baseUrl).catch(() => null);
    if (!catalog) continue;
    const templates = new Map(Object.entries(catalog));
    return setTemplateLookup((key) => templates.get(key));
  }
}
