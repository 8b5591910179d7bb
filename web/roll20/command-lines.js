/** Recognizes our commands and buttons in chat. */

import commandWords from "../protocol/command-words.json" with { type: "json" };

/**
 * Roll20 shows nobody a line that starts with `!`, so a macro that is not intercepted is safe.
 * A Chinese IME types `／` or `、` for the slash key.
 */
const COMMAND_PATTERN = new RegExp(
  `^\\s*!?([/／、](?:${commandWords.join("|")})(?:\\s.*)?)$`,
  "is",
);

/**
 * Return the command that `line` gives, or undefined if it is anything else.
 * @param {string} line
 */
export const parseCommandLine = (line) =>
  COMMAND_PATTERN.exec(line)?.[1]?.trim().replace(/^./, "/");

/** Starts the target of a button that is whispered to the GM. See `panel/chat-buttons.js`. */
export const BUTTON_PREFIX = "!unnerved-";
