import { html } from "lit-html";
import { translate } from "../../shared/i18n.js";

/** @import { DialogStack } from "../dialog-stack.js" */

/**
 * @param {DialogStack} dialogs
 * @param {string} question
 * @param {string} confirmLabel The title of the dialog and the label of its confirm button.
 * @returns {Promise<true | null>} Null if the GM cancels.
 */
export function requestConfirmation(dialogs, question, confirmLabel) {
  return dialogs.open(
    confirmLabel,
    (close) => html`<p>${question}</p>
      <div class="un-buttons">
        <button type="button" class="un-button" data-main @click=${() => close(true)}>
          ${confirmLabel}</button>
        <button type="button" class="un-button" @click=${() => close()}>
          ${translate("ui.button.cancel")}</button>
      </div>`,
  );
}
