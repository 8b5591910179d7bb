import { html, nothing } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";
import { formatMessage, translate } from "../../shared/i18n.js";
import { renderActionButton } from "../../ui/action-button.js";
import { createExportAction } from "../campaign-files.js";
import { openCampaignsDialog } from "./campaigns-dialog.js";

/** @import { HostAction } from "../../ui/host.js" */
/** @import { App, Notice } from "../app.js" */

/**
 * @param {App} app
 * @returns {Notice | undefined}
 */
function getEngineErrorNotice({ options: { engine }, session }) {
  if (engine.state !== "failed" || !engine.error) return undefined;
  const restartEngine = () => {
    engine.restart();
    session.synchronize();
  };
  return {
    text: formatMessage(engine.error.userMessage),
    isUrgent: true,
    actions: [{ label: translate("page.retry"), run: restartEngine }],
  };
}

/**
 * @param {App} app
 * @returns {Notice | undefined}
 */
function getStorageErrorNotice(app) {
  const { repository } = app.session;
  if (repository.isMemoryOnly) {
    const text = translate("page.store.unsaved");
    return { text, isUrgent: true, actions: [createExportAction(app)] };
  }
  if (!repository.storageError) return undefined;
  const continueInMemory = () => {
    repository.isMemoryOnly = true;
    app.render();
  };
  return {
    text: repository.storageError.message,
    isUrgent: true,
    actions: [
      createExportAction(app),
      { label: translate("page.store.carryOn"), run: continueInMemory },
    ],
  };
}

/**
 * @param {App} app
 * @returns {Notice | undefined}
 */
function getOpenErrorNotice(app) {
  const reason = app.session.openErrorMessage;
  if (!reason) return undefined;
  return {
    text: translate("page.store.refused", { reason }),
    isUrgent: true,
    actions: [
      createExportAction(app),
      { label: translate("page.campaign.title"), run: () => void openCampaignsDialog(app) },
    ],
  };
}

/**
 * @param {App} app
 * @param {() => void} dismiss
 * @returns {HostAction}
 */
function createDismissAction(app, dismiss) {
  const run = () => {
    dismiss();
    app.render();
  };
  return { label: translate("page.dismiss"), run };
}

/**
 * @param {App} app
 * @returns {Notice | undefined}
 */
function getStorageProblemsNotice(app) {
  const { storageProblems } = app.session;
  if (!storageProblems.messages.length) return undefined;
  return {
    text: translate("page.store.problems"),
    details: storageProblems.messages,
    actions: [createDismissAction(app, () => storageProblems.dismissProblems())],
  };
}

/**
 * @param {App} app
 * @returns {Notice | undefined}
 */
function getDeletionNotice(app) {
  const { session } = app;
  if (!session.deletedCampaign) return undefined;
  const dismiss = () => {
    session.deletedCampaign = null;
  };
  return {
    text: translate("page.campaign.movedOn", {
      name: session.deletedCampaign.name,
      next: session.campaign.name,
    }),
    actions: [createDismissAction(app, dismiss)],
  };
}

/** @param {Notice} notice */
function renderNotice({ text, details = [], isUrgent, actions = [] }) {
  const items = details.map((detail) => html`<li>${detail}</li>`);
  return html`<div class="notice" ?data-urgent=${isUrgent}>
    <div role=${isUrgent ? "alert" : "status"}>
      <p>${text}</p>
      ${items.length ? html`<ul tabindex="0">${items}</ul>` : nothing}
    </div>
    ${actions.map((action) => renderActionButton(action, "un-button"))}
  </div>`;
}

/**
 * Render the app's own notices, followed by those set with `App.setNotice`.
 * @param {App} app
 */
export function renderNotices(app) {
  const notices = Object.entries({
    engineError: getEngineErrorNotice(app),
    storageError: getStorageErrorNotice(app),
    openError: getOpenErrorNotice(app),
    storageProblems: getStorageProblemsNotice(app),
    deletion: getDeletionNotice(app),
    ...Object.fromEntries(app.notices),
  }).flatMap(([key, notice]) => (notice ? { key, ...notice } : []));
  if (!notices.length) return nothing;
  return html`<section aria-label=${translate("page.notices")}>
    ${repeat(notices, ({ key }) => key, renderNotice)}</section>`;
}
