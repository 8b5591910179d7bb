/** Builds command text in the grammar that `py_rules` parses. */

/** @import { Answers } from "../protocol/rpc.js" */

/**
 * Enclose `text` in double quotes, and escape its backslashes and double quotes.
 * @param {string} text
 */
export function quoteValue(text) {
  return `"${text.replace(/[\\"]/g, "\\$&")}"`;
}

/**
 * Format `characterIds` as a command's targets, such as `@a1 @b2`.
 * @param {Iterable<string>} characterIds
 */
export function formatMentions(characterIds) {
  return Array.from(characterIds, (id) => `@${id}`).join(" ");
}

/** @param {Answers[string]} value */
function formatOptionValue(value) {
  if (typeof value === "boolean") return value ? "yes" : "no";
  return String(value);
}

/**
 * Format `answers` as a command's options, such as `dc="13" secret="yes"`.
 * @param {Answers} answers
 */
export function formatOptions(answers) {
  return Object.entries(answers)
    .map(([name, value]) => `${name}=${quoteValue(formatOptionValue(value))}`)
    .join(" ");
}

/**
 * Join the non-empty `parts` with spaces.
 * @param {string[]} parts
 */
export function buildCommand(...parts) {
  return parts.filter(Boolean).join(" ");
}
