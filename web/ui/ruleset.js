import { html, nothing } from "lit-html";
import { createRef, ref } from "lit-html/directives/ref.js";
import { formatFacts, translate } from "../shared/i18n.js";
import { renderActionButton } from "./action-button.js";
import { defineComponent, renderError } from "./component.js";
import { downloadTextFile } from "./download.js";
import { stopPropagation, takeSelectedFiles } from "./events.js";
import { TaskRunner } from "./task-runner.js";

/** @import { Ref } from "lit-html/directives/ref.js" */
/** @import { Host } from "./host.js" */

const FILE_NAME = "unnerved-ruleset.json";

/** Export and Import of the ruleset file, if the host has `exportRuleset` and `importRuleset`. */
export const renderRuleset = defineComponent((rerender) => {
  const runner = new TaskRunner(rerender);
  /** @type {Ref<HTMLInputElement>} */
  const fileInput = createRef();
  let statusText = "";

  /**
   * @param {File} file
   * @param {Host} host
   */
  async function importFile(file, host) {
    statusText = "";
    const text = await (host.readTextFile?.(file) ?? file.text());
    const facts = (await host.importRuleset?.(text)) ?? [];
    statusText = formatFacts([translate("ui.ruleset.imported", { name: file.name }), ...facts]);
  }

  return (/** @type {Host} */ host) => {
    if (!host.exportRuleset || !host.importRuleset) return nothing;
    const exportRuleset = host.exportRuleset.bind(host);
    const exportAction = {
      label: translate("ui.ruleset.export"),
      run: async () => downloadTextFile(FILE_NAME, await exportRuleset(), "application/json"),
    };
    const handleFileChange = (/** @type {Event} */ event) => {
      stopPropagation(event);
      const [file] = takeSelectedFiles(event);
      if (file) runner.run(event, () => importFile(file, host));
    };
    return html`<div class="un-settings un-ruleset">
      <h3>${translate("ui.ruleset.title")}</h3>
      <p class="un-aside">${translate("ui.ruleset.about")}</p>
      <div class="un-buttons">
        ${renderActionButton(exportAction, "un-button")}
        <button type="button" class="un-button" aria-disabled=${runner.isBusy}
          @click=${() => fileInput.value?.click()}>${translate("ui.ruleset.import")}</button>
        <input type="file" hidden ${ref(fileInput)} @change=${handleFileChange}>
      </div>
      <p class="un-aside" role="status">${statusText}</p>
      ${renderError(runner.errorMessage)}
    </div>`;
  };
});
