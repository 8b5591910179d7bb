/** The dialog of `/unnerved doctor`. It does not read the table, which may be what is broken. */

import { html } from "lit-html";
import { formatMessage, translate } from "../../shared/i18n.js";
import { renderActionButton } from "../../ui/action-button.js";
import { createCopyAction } from "../../ui/clipboard.js";

/** @import { App } from "../../app/app.js" */
/** @import { EditorApi, RpcProxy } from "../rpc-interfaces.js" */

const DOCTOR_COMMAND_PATTERN = /^\s*\/?unnerved\s+doctor\s*$/i;

/** @param {string} command */
export const isDoctorCommand = (command) => DOCTOR_COMMAND_PATTERN.test(command);

/**
 * @param {App} app
 * @param {RpcProxy<EditorApi>} editor
 * @param {boolean | null} isBackupVerified
 * @returns {Promise<true>} Resolves once the dialog is open.
 */
export async function openDoctorDialog({ dialogs, options }, editor, isBackupVerified) {
  const features = { ...(await editor.detectFeatures()), backup: isBackupVerified };
  const report = await options.engine.call("get_doctor_report", { features });
  const lines = report.lines.map(formatMessage);
  const { name, version } = chrome.runtime.getManifest();
  const environment = `${name} ${version}; ${navigator.userAgent}`;
  const copyAction = {
    ...createCopyAction(() => [environment, ...lines].join("\n")),
    label: translate("roll20.doctor.copy"),
  };
  dialogs.open(
    translate("roll20.doctor.title"),
    () => html`<p>${formatMessage(report.summary)}</p>
      <div class="un-buttons">${renderActionButton(copyAction, "un-button")}</div>
      <ul>${lines.map((line) => html`<li class="un-listed">${line}</li>`)}</ul>
      <p class="un-aside">${environment}</p>`,
  );
  return true;
}
