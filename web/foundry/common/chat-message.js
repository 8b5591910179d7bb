/** Builds the creation data of the module's chat messages. */

import { translate } from "../../shared/i18n.js";
import { formatCardText } from "../../ui/card-text.js";

/** @import { CardView } from "../../protocol/views.js" */
/** @import { MessageFlags } from "./documents.js" */

/**
 * Convert `text` to HTML that Foundry does not enrich. Foundry evaluates `[[1d6]]` and links
 * `@UUID[...]` even in escaped HTML, so a word joiner (U+2060) interrupts each such pattern.
 * @param {string} text
 */
function escapeMessageContent(text) {
  const interruptedText = text.replace(/[[@&]|:(?=\/)/g, "$&\u2060");
  return `<p>${foundry.utils.escapeHTML(interruptedText).replaceAll("\n", "<br>")}</p>`;
}

/**
 * The module renders a card from `flags`. `content` is the fallback for an exported log, or for a
 * world without the module. `rolls` is omitted, because Foundry shows all players a placeholder
 * for a whispered roll.
 * @param {MessageFlags} flags
 * @param {string | null} text Plain text that every recipient may read, or null for a placeholder.
 * @param {User.Stored[]} recipients Empty for a public message.
 */
export function createMessageData(flags, text, recipients) {
  return {
    speaker: { alias: translate("foundry.title") },
    content: escapeMessageContent(text ?? translate("foundry.chat.private")),
    whisper: recipients.map(({ id }) => id),
    flags: { unnerved: flags },
  };
}

/**
 * @param {MessageFlags} flags
 * @param {CardView} playerView The only view that may appear in the message's `content`.
 */
export function createPublicCardMessageData(flags, playerView) {
  return createMessageData(flags, formatCardText(playerView), []);
}
