import { getProperty, mergeObject } from "./utils.js";

let fallback = {};

const findTemplate = (key, usesFallback = true) =>
  [i18n.translations, usesFallback ? fallback : {}]
    .map((dictionary) => getProperty(dictionary, key))
    .find((template) => typeof template === "string");

/** Dotted keys are expanded, so a key that is a prefix of another breaks the file. */
async function fetchDictionary(language) {
  const dictionary = {};
  for (const { baseUrl, languages = [] } of [game.system, ...game.modules]) {
    for (const { path } of languages.filter(({ lang }) => lang === language)) {
      mergeObject(dictionary, await (await fetch(baseUrl + path)).json());
    }
  }
  return dictionary;
}

export const i18n = {
  lang: "en",
  translations: {},

  /** Replace the dictionaries with those of `language` and of English, its fallback. */
  async setLanguage(language) {
    i18n.lang = language;
    i18n.translations = await fetchDictionary(language);
    if (language !== "en") fallback = await fetchDictionary("en");
  },

  has: (key, usesFallback) => findTemplate(key, usesFallback) !== undefined,

  localize: (key) => (typeof key === "string" ? (findTemplate(key) ?? key) : key),

  /** Values are not escaped, and a missing value is formatted as "undefined". */
  format: (key, data = {}) => i18n.localize(key).replace(/{([^}]+)}/g, (_, name) => data[name]),

  getListFormatter: ({ style = "long", type = "conjunction" } = {}) =>
    new Intl.ListFormat("en", { style, type }),
};
