/** A bundle of its own, because of its size. `files.js` imports it when the first file is read. */

import { chardet } from "jschardet";

/** @typedef {Record<string, string>} Labels The WHATWG label of encodings, by jschardet's name. */

/** @type {Labels} */
const UNICODE_LABELS = {
  "utf-8": "utf-8",
  "utf-8-sig": "utf-8",
  "utf-16": "utf-16",
  "utf-16-le": "utf-16le",
  "utf-16-be": "utf-16be",
};
/** @type {Labels} */
const WESTERN_LABELS = { cp1252: "windows-1252" };
/** @type {Record<string, Labels>} The code page of Windows, in the locales that have another. */
const LEGACY_LABELS_BY_LOCALE = {
  pl: { cp1250: "windows-1250" },
  "zh-Hans": { gb18030: "gb18030" },
};

/**
 * @param {Uint8Array} bytes
 * @param {string} locale The viewer's, which selects the one candidate that is not Unicode.
 * @returns {string | undefined} The encoding's label, or undefined for binary data.
 */
export function detectEncoding(bytes, locale) {
  const legacyLabels = LEGACY_LABELS_BY_LOCALE[locale] ?? WESTERN_LABELS;
  const labels = { ...UNICODE_LABELS, ...legacyLabels };
  const { encoding } = chardet.detect(bytes, {
    includeEncodings: Object.keys(labels),
    // The build omits the statistical models, so this is the result for any text but Unicode.
    noMatchEncoding: Object.keys(legacyLabels)[0],
    // The default is 200 kB, and the first non-ASCII character of a campaign may come later.
    maxBytes: bytes.length || 1,
    compatNames: false,
  });
  return labels[String(encoding)];
}
