/** The window of `/unnerved doctor`. */

import { html, nothing } from "lit-html";
import { translate } from "../../shared/i18n.js";
import { renderActionButton } from "../../ui/action-button.js";
import { openWindow } from "../client/index.js";
import { clearPendingWrite, readPendingWrite } from "../writer/journal-store.js";
import { createDiagnosticReport } from "./diagnostics.js";

/** A pending write that can never complete blocks every command, so offer to discard it. */
function renderDiscardPrompt() {
  if (!readPendingWrite()) return nothing;
  const discardAction = {
    label: translate("foundry.doctor.giveUp"),
    run: () => clearPendingWrite().then(openDoctorWindow),
  };
  return html`<p>${translate("foundry.doctor.stuck")}</p>${renderActionButton(discardAction)}`;
}

/** @param {FocusEvent} event */
const handleReportFocus = ({ target }) => /** @type {HTMLTextAreaElement} */ (target).select();

export async function openDoctorWindow() {
  const report = await createDiagnosticReport();
  const title = translate("foundry.doctor.title");
  await openWindow(
    { id: "doctor", title, width: 620 },
    () => html`${renderDiscardPrompt()}<p class="un-aside">${translate("foundry.doctor.paste")}</p>
      <textarea class="unnerved-report" readonly rows="24" aria-label=${title}
        .value=${report} @focus=${handleReportFocus}></textarea>`,
  );
}
