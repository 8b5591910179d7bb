import { html, nothing } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";
import { formatMessage, translate, translatePlural } from "../../shared/i18n.js";
import { defineComponent, renderError } from "../../ui/component.js";
import { TaskRunner } from "../../ui/task-runner.js";
import { isPlayerCharacter } from "./journal.js";

/** @import { JournalEntry } from "../rpc-interfaces.js" */
/** @import { CharacterImporter } from "./character-importer.js" */
/** @import { Journal } from "./journal.js" */

const MAX_VISIBLE_ENTRIES = 100;
const MIN_ENTRIES_FOR_SEARCH = 8;

/**
 * Sort player characters first, then by name.
 * @param {JournalEntry} left
 * @param {JournalEntry} right
 */
const compareEntries = (left, right) =>
  Number(isPlayerCharacter(right)) - Number(isPlayerCharacter(left)) ||
  left.name.localeCompare(right.name);

/** Render the form in which the GM selects the journal's characters to import. */
export const renderJournalPicker = defineComponent((rerender) => {
  const taskRunner = new TaskRunner(rerender);
  /** @type {Map<string, boolean>} The state of each checkbox that the GM toggled, by entry id. */
  const selectionOverrides = new Map();
  let searchQuery = "";

  /** @param {Event} event */
  function handleSearchInput({ target }) {
    searchQuery = /** @type {HTMLInputElement} */ (target).value.trim().toLowerCase();
    rerender();
  }

  return (/** @type {Journal} */ journal, /** @type {CharacterImporter} */ importer) => {
    const entries = journal.unarchivedEntries.toSorted(compareEntries);
    if (!entries.length) return html`<p class="un-aside">${translate("roll20.journal.empty")}</p>`;
    const isSelected = (/** @type {JournalEntry} */ entry) =>
      selectionOverrides.get(entry.id) ?? importer.isUndecidedPlayerCharacter(entry);
    const selectedEntries = entries.filter(isSelected);
    const matchingEntries = entries.filter(({ name }) => name.toLowerCase().includes(searchQuery));

    /** @param {JournalEntry} entry */
    function renderEntry(entry) {
      const handleToggle = () => {
        selectionOverrides.set(entry.id, !isSelected(entry));
        rerender();
      };
      const controllers = journal.game.players?.filter(({ id }) =>
        entry.controllerIds.includes(id),
      );
      const badge = html`<span class="un-badge">${translate("roll20.journal.seated")}</span>`;
      return html`<li class="listed">
        <label class="un-switch"><input type="checkbox" .checked=${isSelected(entry)}
          @change=${handleToggle}><b class="un-name">${entry.name}</b></label>
        <span class="un-facts">${formatMessage(controllers?.map(({ name }) => name) ?? [])}</span>
        ${journal.isImported(entry) ? badge : nothing}
      </li>`;
    }

    /** @param {Event} event */
    function handleSubmit(event) {
      const dialog = /** @type {Element} */ (event.target).closest("dialog");
      taskRunner.run(event, async () => {
        if (selectedEntries.length && (await importer.importSelection(selectedEntries))) {
          dialog?.dispatchEvent(new Event("cancel")); // It asks before discarding pasted text.
        }
      });
    }

    const overflowCount = matchingEntries.length - MAX_VISIBLE_ENTRIES;
    const title = translate("roll20.journal.title");
    const searchLabel = translate("roll20.journal.search");
    return html`<form class="journal" aria-label=${title} @submit=${handleSubmit}>
      <h2>${title}</h2>
      <input type="search" aria-label=${searchLabel} @input=${handleSearchInput}
        placeholder=${searchLabel} ?hidden=${entries.length < MIN_ENTRIES_FOR_SEARCH}>
      <ul>${repeat(matchingEntries.slice(0, MAX_VISIBLE_ENTRIES), ({ id }) => id, renderEntry)}</ul>
      <p class="un-aside" ?hidden=${overflowCount <= 0}>
        ${translate("roll20.journal.more", { count: overflowCount })}</p>
      ${renderError(taskRunner.errorMessage)}
      <div class="un-buttons"><button class="un-button" data-main
        aria-disabled=${taskRunner.isBusy || !selectedEntries.length}>
        ${translatePlural("page.add.confirm", selectedEntries.length)}</button></div>
    </form>`;
  };
});
