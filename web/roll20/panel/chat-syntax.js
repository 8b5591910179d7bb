/** Writes Roll20's chat syntax, and prevents Roll20 from interpreting users' text as syntax. */

/** @typedef {{ label: string, target: string }} Link A button. `target` is not escaped. */
/** @typedef {string | (string | Link)[]} TemplateLine */
/** @typedef {[label: string, ...lines: TemplateLine[]]} TemplateRow */
/** @typedef {{ title: string, rows: TemplateRow[] }} RollTemplate */

export const GM_TARGET = "gm";

/**
 * Roll20 decodes HTML entities while it parses a message, so entities cannot escape syntax.
 * @type {Record<string, string>}
 */
const HOMOGLYPHS = {
  "[": "［",
  "]": "］",
  "{": "｛",
  "}": "｝",
  "<": "‹",
  ">": "›",
  "#": "＃",
  "*": "∗",
  "`": "ˋ",
  "&": "＆",
  "%": "％",
};
/** `&` and `%` are syntax only before a word, as in `&lbrack;` and `%NEWLINE%`. */
const SYNTAX_CHARACTER_PATTERN = /[[\]{}<>#*`]|[&%](?=[\w#])/g;
const LINE_BREAK_PATTERN = /[\p{Cc}\p{Zl}\p{Zp}]+/gu;
const WORD_JOINER = "\u2060";

/** @param {string} text */
function escapeText(text) {
  return text
    .replace(LINE_BREAK_PATTERN, " ")
    .replace(SYNTAX_CHARACTER_PATTERN, (character) => HOMOGLYPHS[character] ?? "");
}

/**
 * Return the target of a button that sends `command` as whoever presses it. It needs no Mod.
 * @param {string} command
 */
export const formatRollTarget = (command) => `!&#13;${command}`;

/** @param {string | Link} part */
function formatLinePart(part) {
  if (typeof part === "string") return escapeText(part);
  return `[${escapeText(part.label).replaceAll("(", "（").replaceAll(")", "）")}](${part.target})`;
}

/** @param {TemplateLine} line */
const formatLine = (line) => [line].flat().map(formatLinePart).join(" ");

/**
 * Return one line of chat that shows `template` in Roll20's default roll template. The line is
 * public unless `whisperTarget` is given.
 * @param {RollTemplate} template
 * @param {string} [whisperTarget] `GM_TARGET`, or a name that needs no escaping.
 */
export function formatRollTemplate({ title, rows }, whisperTarget) {
  // In Roll20, a duplicate key overwrites the earlier row, and an integer key is sorted first.
  const usedKeys = new Set(["name", ""]);
  const fields = rows.map(([label, ...lines]) => {
    let key = escapeText(label).replaceAll("=", "＝").trim();
    while (usedKeys.has(key) || /^\d+$/.test(key)) key += WORD_JOINER;
    usedKeys.add(key);
    return `{{${key}=${lines.map(formatLine).join("%NEWLINE%")}}}`;
  });
  const line = ["&{template:default}", `{{name=${escapeText(title)}}}`, ...fields].join(" ");
  if (!whisperTarget) return line;
  return `/w ${whisperTarget === GM_TARGET ? GM_TARGET : `"${whisperTarget}"`} ${line}`;
}
