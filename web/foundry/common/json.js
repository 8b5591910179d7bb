/**
 * Parse the JSON in a flag, which any module or macro may have damaged.
 * @param {string | null | undefined} json
 * @returns {any} Null if `json` is nullish or invalid.
 */
export function parseStoredJson(json) {
  try {
    return JSON.parse(json ?? "null");
  } catch {
    return null;
  }
}

/**
 * Return a flag value that must be a string. A value of another type is serialized, so that Python
 * can validate it and set it aside.
 * @param {unknown} value
 * @returns {string | null}
 */
export function toStoredText(value) {
  if (value === undefined || value === null) return null;
  return typeof value === "string" ? value : JSON.stringify(value);
}
