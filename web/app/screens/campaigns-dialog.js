/** The dialog that renames, exports, imports, creates, opens and deletes campaigns. */

import { html, nothing } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";
import { formatDate } from "../../shared/format.js";
import { translate } from "../../shared/i18n.js";
import { renderActionButton } from "../../ui/action-button.js";
import { AsyncResource } from "../../ui/async-resource.js";
import { defineComponent, renderError } from "../../ui/component.js";
import { preventRepeatedEvent, takeSelectedFiles } from "../../ui/events.js";
import { TaskRunner } from "../../ui/task-runner.js";
import { createExportAction, importCampaign } from "../campaign-files.js";
import { readSourceFile } from "../files.js";
import { generateId } from "../storage/campaign-store.js";
import { listCampaigns } from "../storage/indexed-db-store.js";
import { requestConfirmation } from "./confirm-dialog.js";
import { formatExportStatus } from "./export-status.js";

/** @import { SourceText } from "../../protocol/rpc.js" */
/** @import { App } from "../app.js" */
/** @import { StoredCampaign } from "../storage/indexed-db-store.js" */

const MAX_NAME_LENGTH = 80;

const renderCampaignManager = defineComponent((rerender) => {
  const taskRunner = new TaskRunner(rerender);
  /** @type {AsyncResource<StoredCampaign[]>} */
  const storedCampaigns = new AsyncResource(rerender);
  /** Incremented to reload `storedCampaigns`. */
  let deletionCount = 0;
  /** @type {SourceText | undefined} Prevents a second import of the source on the next render. */
  let handledSource;

  /**
   * @param {"create" | "rename"} action
   * @param {string} initialName
   * @param {(name: string) => Promise<unknown>} onSubmit
   */
  function renderNameForm(action, initialName, onSubmit) {
    const handleSubmit = (/** @type {Event} */ event) => {
      const name = new FormData(/** @type {HTMLFormElement} */ (event.target)).get("name");
      taskRunner.run(event, () => onSubmit(String(name).trim()));
    };
    return html`<form class="name-form" @submit=${handleSubmit}>
      <label class="un-field"><span>${translate(`page.campaign.${action}Label`)}</span>
        <input name="name" value=${initialName} required pattern=".*\\S.*"
          maxlength=${MAX_NAME_LENGTH} autocomplete="off"></label>
      <button class="un-button" @click=${preventRepeatedEvent}>
        ${translate(`page.campaign.${action}`)}</button>
    </form>`;
  }

  /**
   * @param {App} app
   * @param {StoredCampaign} campaign
   */
  function renderCampaignItem({ session, dialogs }, { id, name, saved }) {
    const deleteLabel = translate("page.campaign.delete");
    const openCampaign = () => session.openCampaign({ id, name, isSaved: true });
    const deleteCampaign = async () => {
      const question = translate("page.campaign.deleteSure", { name });
      if (await requestConfirmation(dialogs, question, deleteLabel)) {
        await session.deleteCampaign(id);
      }
      deletionCount += 1;
    };
    const renderButton = (/** @type {string} */ label, /** @type {() => unknown} */ task) =>
      html`<button type="button" class="un-button"
        aria-label=${translate("ui.button.about", { label, about: name })}
        @click=${(/** @type {Event} */ event) => taskRunner.run(event, task)}>${label}</button>`;
    const savedAt = formatDate(saved, "short");
    return html`<li class="un-listed">
      <p><b class="un-name">${name}</b><br>
        <span class="un-facts">${translate("page.campaign.saved", { when: savedAt })}</span></p>
      ${renderButton(translate("page.campaign.open"), openCampaign)}
      ${renderButton(deleteLabel, deleteCampaign)}
    </li>`;
  }

  /** @param {App} app */
  function renderOtherCampaigns(app) {
    storedCampaigns.loadOnChange([app.revision, deletionCount], listCampaigns);
    const otherCampaigns = (storedCampaigns.value ?? []).filter(
      ({ id }) => id !== app.session.campaign.id,
    );
    const createCampaign = (/** @type {string} */ name) =>
      app.session.openCampaign({ id: generateId(), name }, {});
    return html`<h3>${translate("page.campaign.others")}</h3>
      <ul>${repeat(
        otherCampaigns,
        ({ id }) => id,
        (campaign) => renderCampaignItem(app, campaign),
      )}</ul>
      ${renderError(storedCampaigns.errorMessage)} ${renderNameForm("create", "", createCampaign)}`;
  }

  return (/** @type {App} */ app, /** @type {SourceText | undefined} */ source) => {
    const { session } = app;
    const { fixedCampaign } = app.options;
    const handleFileChange = (/** @type {Event} */ event) => {
      const [file] = takeSelectedFiles(event);
      if (file) taskRunner.run(event, async () => importCampaign(app, await readSourceFile(file)));
    };
    const renameCampaign = (/** @type {string} */ name) => session.renameCampaign(name);

    if (source && source !== handledSource) {
      handledSource = source;
      queueMicrotask(() => taskRunner.run(new Event("drop"), () => importCampaign(app, source)));
    }
    return html`
      ${fixedCampaign ? nothing : renderNameForm("rename", session.campaign.name, renameCampaign)}
      <p class="un-aside" ?hidden=${Boolean(fixedCampaign)}>${translate("page.campaign.where")}
        ${app.isStorageEvictable ? translate("page.export.evictable") : nothing}</p>
      <div class="un-buttons">
        ${renderActionButton(createExportAction(app), "un-button")}
        <label class="un-button file">${translate("page.campaign.import")}<input type="file"
          @change=${handleFileChange}></label>
        <span class="un-facts">${formatExportStatus(session.campaign.id)}</span>
      </div>
      ${renderError(taskRunner.errorMessage)}
      ${fixedCampaign ? app.options.renderOtherCampaigns?.(app) : renderOtherCampaigns(app)}`;
  };
});

/**
 * Open the dialog. Like every other, it closes when the app switches to another campaign.
 * @param {App} app
 * @param {SourceText} [source] A campaign to import immediately.
 */
export function openCampaignsDialog(app, source) {
  return app.dialogs.open(translate("page.campaign.title"), () =>
    renderCampaignManager(app, source),
  );
}
