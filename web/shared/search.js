/**
 * Return `text` in the form in which a search box compares it: without case, accents or full width.
 * @param {string} text
 */
export function normalizeSearchText(text) {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().trim();
}
