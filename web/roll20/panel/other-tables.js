import { html, nothing } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";
import { downloadCampaignFile } from "../../app/campaign-files.js";
import { requestConfirmation } from "../../app/screens/confirm-dialog.js";
import { translate } from "../../shared/i18n.js";
import { AsyncResource } from "../../ui/async-resource.js";
import { defineComponent, renderError } from "../../ui/component.js";
import { TaskRunner } from "../../ui/task-runner.js";
import { listCampaigns } from "./table-items.js";

/** @import { App } from "../../app/app.js" */
/** @import { Campaign } from "../../app/storage/campaign-store.js" */
/** @import { ExtensionStore } from "./extension-store.js" */

/** Render the browser's other tables, each with buttons that export and delete it. */
export const renderOtherTables = defineComponent((rerender) => {
  const taskRunner = new TaskRunner(rerender);
  /** @type {AsyncResource<Campaign[]>} */
  const storedCampaigns = new AsyncResource(rerender);
  /** Incremented to reload `storedCampaigns`. */
  let deletionCount = 0;

  /**
   * @param {App} app
   * @param {ExtensionStore} store
   * @param {Campaign} campaign
   */
  function renderTableItem({ session, dialogs }, store, { id, name }) {
    const deleteLabel = translate("page.campaign.delete");
    const exportTable = async () => {
      const { documents = {} } = await store.load(id, null);
      const { text } = await session.query("export_documents", { name, documents });
      downloadCampaignFile(name, text);
    };
    const deleteTable = async () => {
      const question = translate("page.campaign.deleteSure", { name });
      if (await requestConfirmation(dialogs, question, deleteLabel)) await store.deleteCampaign(id);
      deletionCount += 1;
    };
    const renderButton = (/** @type {string} */ label, /** @type {() => unknown} */ task) =>
      html`<button type="button" class="un-button"
        aria-label=${translate("ui.button.about", { label, about: name })}
        @click=${(/** @type {Event} */ event) => taskRunner.run(event, task)}>${label}</button>`;
    return html`<li class="un-listed">
      <p><b class="un-name">${name}</b></p>
      ${renderButton(translate("roll20.tables.export"), exportTable)}
      ${renderButton(deleteLabel, deleteTable)}
    </li>`;
  }

  return (/** @type {App} */ app, /** @type {ExtensionStore} */ store) => {
    storedCampaigns.loadOnChange([app.revision, deletionCount], listCampaigns);
    const otherCampaigns = (storedCampaigns.value ?? [])
      .filter(({ id }) => id !== app.session.campaign.id)
      .sort((left, right) => left.name.localeCompare(right.name));
    const list = html`<h3>${translate("roll20.tables.title")}</h3>
      <ul>${repeat(
        otherCampaigns,
        ({ id }) => id,
        (campaign) => renderTableItem(app, store, campaign),
      )}</ul>`;
    return html`${otherCampaigns.length ? list : nothing}
      ${renderError(taskRunner.errorMessage || storedCampaigns.errorMessage)}`;
  };
});
