/** A command is taken from a macro before Roll20 expands it, so its `?{…}` queries are asked here. */

import { translate } from "../../shared/i18n.js";

const QUERY_PATTERN = /\?\{([^{}]*)\}/g;
/** An attribute, an ability, an inline roll or a nested query. */
const UNSUPPORTED_PATTERN = /[@%?]\{[^}]*\}?|\[\[[^\]]*\]*/;

/**
 * Ask `Question|default`, or `Question|Label,value|Label,value`. Return null if the GM cancels.
 * @param {string} question
 * @param {string[]} options
 */
function askQuery(question, options) {
  if (options.length < 2) return prompt(question, options[0]);
  const choices = options.map((option) => option.split(",").map((part) => part.trim()));
  const labels = choices.map(([label]) => label);
  const answer = prompt([question, ...labels].join("\n"), labels[0]);
  const choice = choices.find(([label]) => label?.toLowerCase() === answer?.trim().toLowerCase());
  return choice?.at(-1) ?? answer;
}

/**
 * Return `commands` with their queries answered, or none if the GM cancels. As in Roll20, a
 * question that is repeated is asked once.
 * @param {string[]} commands
 */
export function answerQueries(commands) {
  for (const command of commands) {
    const [text] = UNSUPPORTED_PATTERN.exec(command.replace(QUERY_PATTERN, "")) ?? [];
    if (text) throw new Error(translate("roll20.macro.syntax", { text }));
  }
  /** @type {Map<string, string>} */
  const answers = new Map();
  for (const [, query = ""] of commands.join("\n").matchAll(QUERY_PATTERN)) {
    const [question = "", ...options] = query.split("|");
    const answer = answers.get(question) ?? askQuery(question, options);
    if (answer === null) return [];
    answers.set(question, answer);
  }
  return commands.map((command) =>
    command.replace(QUERY_PATTERN, (_match, query) => answers.get(query.split("|")[0]) ?? ""),
  );
}
