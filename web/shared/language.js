/** The languages of the page and of the Roll20 extension. module.json lists Foundry's. */

/** Each language's own name, by the stem of its catalog's file name. The first is the default. */
export const LANGUAGE_NAMES = {
  en: "English",
  de: "Deutsch",
  es: "Español",
  fr: "Français",
  it: "Italiano",
  pl: "Polski",
  zh: "简体中文",
};

/** @param {string} language */
export const getCatalogPath = (language) => `lang/${language}.json`;

/**
 * Return every language, best first: `setting`, then those that the browser prefers.
 * @param {unknown} [setting] The stored choice, if there is one.
 */
export function rankLanguages(setting) {
  const languages = Object.keys(LANGUAGE_NAMES);
  const preferredLanguages = [setting, ...navigator.languages].map(
    (tag) => String(tag).split("-")[0],
  );
  const ranking = preferredLanguages.flatMap((preferred) =>
    languages.filter((language) => language === preferred),
  );
  return [...new Set([...ranking, ...languages])];
}
