import { html } from "lit-html";
import { openAddDialog } from "../../app/screens/add-dialog.js";
import { renderCredits } from "../../app/screens/credits.js";
import { translate } from "../../shared/i18n.js";

/** @import { App } from "../../app/app.js" */

/**
 * Render the screen for a table with no characters.
 * @param {App} app
 * @param {unknown} journalPicker The result of `renderJournalPicker`.
 * @param {unknown} backupQuestion If there is one, it is shown instead.
 */
export function renderWelcome(app, journalPicker, backupQuestion) {
  if (backupQuestion) {
    return html`<main class="pane arrival"><div class="journal">${backupQuestion}</div></main>`;
  }
  return html`<main class="pane arrival">
    <p class="lead">${translate("roll20.welcome.lead")}</p>
    ${journalPicker}
    <div class="un-buttons">
      <button type="button" class="un-button" @click=${() => openAddDialog(app)}>
        ${translate("roll20.welcome.other")}</button>
    </div>
    ${renderCredits()}
  </main>`;
}
