/** Intercepts the module's commands in the chat input, so that none is ever posted as a message. */

import COMMAND_WORDS from "../../protocol/command-words.json" with { type: "json" };
import { translate } from "../../shared/i18n.js";
import { showNotification } from "../common/notifications.js";
import { reportCommandError } from "./command-errors.js";
import { runCommand } from "./commands.js";

/** A Chinese IME types one of the other two characters for the slash key. */
const COMMAND_PATTERN = new RegExp(`^[/／、](${COMMAND_WORDS.join("|")})(?![\\w-])`, "i");
/** Whitespace, invisible characters, and the Markdown of a list, a quotation, a heading or code. */
const LINE_PREFIX_PATTERN = /^(?:[\s\p{Cf}`*_>#•-]|\d+[.)])*/u;
const CODE_FENCE_PATTERN = /^\s*```\w*\s*$/;
const BLOCK_SELECTOR =
  "p, div, br, hr, pre, li, dt, dd, h1, h2, h3, h4, h5, h6, blockquote, section, summary, td, th";

/**
 * @param {string} input HTML from V14's chat input, or plain text from V13's or from a macro.
 */
function convertToPlainText(input) {
  if (COMMAND_PATTERN.test(input.replace(LINE_PREFIX_PATTERN, ""))) return input;
  const { body } = new DOMParser().parseFromString(input, "text/html");
  for (const block of body.querySelectorAll(BLOCK_SELECTOR)) {
    block.before("\n");
    block.after("\n");
  }
  return body.textContent ?? "";
}

/**
 * Return `line` without its Markdown if it starts a command, and null otherwise.
 * @param {string} line
 */
function parseCommandLine(line) {
  const command = line.replace(LINE_PREFIX_PATTERN, "");
  if (!COMMAND_PATTERN.test(command)) return null;
  const closingMarkup = /[`*_]*$/.exec(line.slice(0, -command.length))?.[0];
  return closingMarkup ? command.replace(/[`*_]+\s*$/, "") : command;
}

/**
 * Split `input` at each line that starts a command. Any other line continues the previous one.
 * @param {string} input
 */
function splitCommands(input) {
  const parts = [""];
  for (const line of convertToPlainText(input).replaceAll("\u00a0", " ").split("\n")) {
    const command = parseCommandLine(line);
    if (command) parts.push(command);
    else if (line.trim() && !CODE_FENCE_PATTERN.test(line)) parts[parts.length - 1] += ` ${line}`;
  }
  const [leadingText = "", ...commands] = parts;
  return { leadingText: leadingText.replace(/[\s\p{Cf}]/gu, ""), commands };
}

/**
 * Stop at the first command that fails or is canceled.
 * @param {string[]} commands
 */
async function runCommands(commands) {
  for (const command of commands) if (!(await runCommand(command))) return;
}

export function registerChatInputHook() {
  // Not async: only a synchronous `false` stops Foundry from posting the input as a message.
  Hooks.on("chatMessage", (_chatLog, input) => {
    const { leadingText, commands } = splitCommands(input);
    // Another slash command, such as a whisper, decides the audience of its own text.
    if (!commands.length || leadingText.startsWith("/")) return;
    if (leadingText) showNotification("error", translate("foundry.chat.mixedInput"));
    else runCommands(commands).catch(reportCommandError);
    return false;
  });
}
