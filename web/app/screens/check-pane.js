import { html, nothing } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";
import { formatMentions } from "../../shared/command-builder.js";
import { formatMessage, translate, translatePlural } from "../../shared/i18n.js";
import { renderCheckForm } from "../../ui/check-form.js";
import { openSettingsDialog } from "./settings-dialog.js";

/** @import { Board, CheckForm, Panel, System } from "../../protocol/views.js" */
/** @import { App } from "../app.js" */

/**
 * Return the targets of a check in `system`: the selected characters, or else the party, or, if
 * there are only NPCs, all of them.
 * @param {Board} board
 * @param {ReadonlySet<string>} selection
 * @param {System} system
 */
function getCheckTargets(board, selection, system) {
  const systemPanels = board.panels.filter((panel) => panel.system === system);
  const selectedPanels = systemPanels.filter(({ id }) => selection.has(id));
  if (!selectedPanels.length && systemPanels.some(({ npc }) => !npc)) {
    return { targets: "party", targetLabel: translate("ui.check.party"), canRollOnce: false };
  }
  const targetPanels = selectedPanels.length ? selectedPanels : systemPanels;
  const singleName = targetPanels.length === 1 ? targetPanels[0]?.name : undefined;
  return {
    targets: formatMentions(targetPanels.map(({ id }) => id)),
    targetLabel: singleName ?? translatePlural("ui.check.characters", targetPanels.length),
    canRollOnce: !singleName,
  };
}

/**
 * @param {CheckForm[]} forms
 * @param {Panel[]} panels
 */
function filterFormsByPanels(forms, panels) {
  return forms.filter(({ system }) => panels.some((panel) => panel.system === system));
}

/**
 * Render the check form of each system in play, with tabs if there are several.
 * @param {App} app
 * @param {Board} board
 */
export function renderCheckPane(app, board) {
  const selectedPanels = board.panels.filter(({ id }) => app.selection.has(id));
  const hasSelection = selectedPanels.length > 0;
  const forms = filterFormsByPanels(board.checks, board.panels);
  const usableForms = hasSelection ? filterFormsByPanels(forms, selectedPanels) : forms;
  const activeForm =
    usableForms.find(({ system }) => system === app.activeSystem) ?? usableForms[0];
  const hasTabs = forms.length > 1;

  /** @param {CheckForm} form */
  function renderTab(form) {
    const selection = usableForms.includes(form) ? app.selection : new Set();
    const handleClick = () => app.setState({ activeSystem: form.system, selection });
    return html`<button type="button" aria-pressed=${form === activeForm}
      @click=${handleClick}>${formatMessage(form.label)}</button>`;
  }

  /**
   * An inactive form is hidden rather than removed, so that it keeps its input values.
   * @param {CheckForm} form
   */
  function renderForm(form) {
    const targetProps = getCheckTargets(board, app.selection, form.system);
    const onSent = () => app.activePane === "results" || app.setState({ activePane: "results" });
    return html`<div ?hidden=${form !== activeForm}>
      <button type="button" class="un-link settings-link" @click=${() => openSettingsDialog(app)}>
        ${translate(`page.check.settings.${form.system}`)}</button>
      ${renderCheckForm({ form, ...targetProps, onSent }, app)}</div>`;
  }

  return html`<h2 class=${hasTabs ? "un-visually-hidden" : "pane-title"}>
      ${activeForm ? formatMessage(activeForm.label) : nothing}</h2>
    ${hasTabs ? html`<div class="segments">${forms.map(renderTab)}</div>` : nothing}
    ${hasSelection ? nothing : html`<p class="un-aside">${translate("page.check.hint")}</p>`}
    ${repeat(forms, ({ system }) => system, renderForm)}
    <p class="credit shortcut-hint">${translate("shortcut.hint")}</p>`;
}
