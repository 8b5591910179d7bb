import { html } from "lit-html";
import { translate } from "../../shared/i18n.js";
import { normalizeSearchText } from "../../shared/search.js";
import { defineComponent } from "../../ui/component.js";
import { openCharacterDialog } from "./character-dialog.js";

/** @import { Panel } from "../../protocol/views.js" */
/** @import { App } from "../app.js" */

const MAX_MATCHES = 8;

const renderFinder = defineComponent((rerender) => {
  let query = "";

  /** @param {Event} event */
  function handleInput({ target }) {
    query = normalizeSearchText(/** @type {HTMLInputElement} */ (target).value);
    rerender();
  }

  return (/** @type {Panel[]} */ panels, /** @type {(id: string) => void} */ onChoose) => {
    const matches = panels
      .map(({ id, name }) => ({ id, name, matchIndex: normalizeSearchText(name).indexOf(query) }))
      .filter(({ matchIndex }) => matchIndex >= 0)
      .sort((a, b) => a.matchIndex - b.matchIndex || a.name.length - b.name.length)
      .slice(0, MAX_MATCHES);
    const handleSubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      if (matches.length) onChoose(matches[0].id);
    };
    const buttons = matches.map(
      ({ id, name }, index) => html`<button type="button" class="un-button" ?data-main=${!index}
        @click=${() => onChoose(id)}>${name}</button>`,
    );
    return html`<form class="stack" @submit=${handleSubmit}>
      <label class="un-field"><span>${translate("shortcut.findLabel")}</span>
        <input autofocus autocomplete="off" @input=${handleInput}></label>
      <div class="un-buttons">${buttons}</div>
      <p class="un-aside" role="status">${matches.length ? "" : translate("ui.roster.nobody")}</p>
    </form>`;
  };
});

/**
 * Ask for part of a name, and open the dialog of the chosen character.
 * @param {App} app
 */
export async function openCharacterFinder(app) {
  /** @type {string | null} */
  const characterId = await app.dialogs.open(translate("shortcut.action.find"), (close) =>
    renderFinder(app.board?.panels ?? [], close),
  );
  if (characterId) await openCharacterDialog(app, characterId);
}
