/** Formats the chat messages that `py_rules/hosts/roll20_chat.py` creates. */

import { buildCommand, formatOptions } from "../../shared/command-builder.js";
import { formatFacts, formatMessage, translate } from "../../shared/i18n.js";
import { formatRollTarget, formatRollTemplate, GM_TARGET } from "./chat-syntax.js";

/** @import { AnyChatButton, ChatMessage, ChatRoll, ChatRow } from "../../protocol/rpc.js" */
/** @import { ButtonSigner } from "./chat-buttons.js" */
/** @import { Link, TemplateLine, TemplateRow } from "./chat-syntax.js" */

/** @typedef {{ signer: ButtonSigner, canReadRolls: boolean }} FormatOptions */

/**
 * Give each roll a line with its button and its text. A run of variants shares a line of buttons.
 * @param {ChatRoll[]} rolls
 */
function listRollLines(rolls) {
  /** @type {(string | Link)[][]} */
  const lines = [];
  for (const [index, { label, command, is_variant: isVariant }] of rolls.entries()) {
    const link = { label: formatMessage(label), target: formatRollTarget(command) };
    if (!isVariant) lines.push([link, translate("roll20.roll.orType", { command })]);
    else if (rolls[index - 1]?.is_variant) lines.at(-1)?.push(link);
    else lines.push([link]);
  }
  return lines;
}

/**
 * @param {AnyChatButton} button
 * @param {FormatOptions} options
 */
async function createButtonAction(button, options) {
  if ("whisper" in button) return { line: await formatChatMessage(button.whisper, options) };
  const textOption = button.text ? formatOptions({ text: formatMessage(button.text) }) : "";
  return { command: buildCommand(button.command, textOption) };
}

/**
 * @param {ChatRow} row
 * @param {FormatOptions} options
 * @returns {Promise<TemplateRow>}
 */
async function formatRow(row, options) {
  const { label, lines, rolls = [], buttons = [] } = row;
  const links = await Promise.all(
    buttons.map(async (button) => ({
      label: formatMessage(button.label),
      target: await options.signer.createTarget(await createButtonAction(button, options)),
    })),
  );
  /** @type {TemplateLine[]} */
  const templateLines = options.canReadRolls
    ? [...lines.map(formatMessage), ...listRollLines(rolls)]
    : (row.lines_without_rolls ?? lines).map(formatMessage);
  return [formatMessage(label), ...templateLines, ...(links.length ? [links] : [])];
}

/**
 * Return `message` as one line in Roll20's chat syntax.
 * @param {ChatMessage} message
 * @param {FormatOptions} options
 * @returns {Promise<string>}
 */
export async function formatChatMessage(message, options) {
  return formatRollTemplate(
    {
      title: formatFacts([message.title, ...message.facts]),
      rows: await Promise.all(message.rows.map((row) => formatRow(row, options))),
    },
    message.is_public ? undefined : (message.recipient ?? GM_TARGET),
  );
}
