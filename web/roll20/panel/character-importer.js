import { html } from "lit-html";
import { ImportAnswers } from "../../app/import-answers.js";
import { createDiscardGuard } from "../../app/screens/discard-dialog.js";
import { renderImportPreview } from "../../app/screens/import-preview.js";
import { formatMessage, translate } from "../../shared/i18n.js";
import { renderButtons } from "../../ui/buttons.js";
import { renderError } from "../../ui/component.js";
import { getSourceId } from "../source-id.js";
import { getDecisionsKey, readStringList } from "../storage.js";
import { isPlayerCharacter } from "./journal.js";

/** @import { App, ImportTexts } from "../../app/app.js" */
/** @import { MissingSheet } from "../../protocol/rpc.js" */
/** @import { Button, ImportCandidate } from "../../protocol/views.js" */
/** @import { JournalEntry } from "../rpc-interfaces.js" */
/** @import { ChatOutbox } from "./chat-outbox.js" */
/** @import { ExtensionStore } from "./extension-store.js" */
/** @import { Journal } from "./journal.js" */

/** Imports Roll20's characters. It prompts the GM only for what a sheet does not contain. */
export class CharacterImporter {
  /** @type {Set<string>} Roll20 ids of the unreadable sheets that the GM has been told about. */
  #reportedUnreadableIds = new Set();
  /** @type {Set<string>} Source ids of the characters that the GM has imported or excluded. */
  #decidedSourceIds = new Set();
  #app;
  #journal;
  #outbox;
  #store;

  /**
   * @param {{ app: App, journal: Journal, outbox: ChatOutbox, store: ExtensionStore }} dependencies
   */
  constructor({ app, journal, outbox, store }) {
    this.#store = store;
    this.#app = app;
    this.#journal = journal;
    this.#outbox = outbox;
    this.#recordDecisions([]); // Loads the stored decisions.
    // A table that was loaded from a handout brings its own.
    app.session.addChangeListener((response) => response || this.#recordDecisions([]));
  }

  /**
   * Return whether `entry` is a player character that has been neither imported nor excluded.
   * @param {JournalEntry} entry
   */
  isUndecidedPlayerCharacter(entry) {
    return (
      isPlayerCharacter(entry) &&
      !this.#decidedSourceIds.has(getSourceId(entry)) &&
      !this.#journal.isImported(entry)
    );
  }

  /**
   * Import the characters that `command` refers to and the table lacks.
   * @param {string} command
   * @returns {Promise<boolean>} False if the GM cancels.
   */
  async importForCommand(command) {
    const entries = this.#journal.unarchivedEntries;
    const { importedSourceIds } = this.#journal;
    const canImport = entries.some((entry) => !this.#journal.isImported(entry));
    const isRecorded = [...importedSourceIds].every((id) => this.#decidedSourceIds.has(id));
    // Another tab may have excluded a player character.
    if (!isRecorded || entries.some((entry) => this.isUndecidedPlayerCharacter(entry))) {
      await this.#recordDecisions(importedSourceIds);
    }
    if (!canImport) return true;
    const journal = entries.map((entry) => ({
      source: getSourceId(entry),
      name: entry.name,
      party: this.isUndecidedPlayerCharacter(entry),
    }));
    const { named, party } = await this.#app.session.query("find_unimported_characters", {
      command,
      journal,
    });
    if (!named.length && !party.length) return true;
    const selectEntries = (/** @type {string[]} */ sourceIds) =>
      entries.filter((entry) => sourceIds.includes(getSourceId(entry)));
    return this.#importEntries(selectEntries([...named, ...party]), selectEntries(named));
  }

  /**
   * Import `selectedEntries`, and exclude every other player character from `party`. The picker
   * preselects the undecided ones, so the GM deselected any that are absent.
   * @param {JournalEntry[]} selectedEntries
   * @returns {Promise<boolean>} False if the GM cancels.
   */
  async importSelection(selectedEntries) {
    const excludedEntries = this.#journal.entries.filter(
      (entry) => isPlayerCharacter(entry) && !selectedEntries.includes(entry),
    );
    await this.#recordDecisions(excludedEntries.map(getSourceId));
    return this.#importEntries(selectedEntries, selectedEntries);
  }

  /**
   * Import those of `sheets` that Roll20 has and Python can read.
   * @param {MissingSheet[]} sheets
   * @returns {Promise<boolean>} False if the GM cancels.
   */
  async importReadableSheets(sheets) {
    const sourceIds = new Set(sheets.map(({ source }) => source));
    const entries = this.#journal.entries.filter((entry) => sourceIds.has(getSourceId(entry)));
    return this.#importPreviews(
      await Promise.all(entries.map((entry) => this.#previewEntry(entry))),
    );
  }

  /**
   * Let the GM type in each of `sheets`, which are unreadable or do not exist.
   * @param {MissingSheet[]} sheets
   * @returns {Promise<boolean>} False if the GM cancels.
   */
  async promptManualEntries(sheets) {
    for (const { source, name } of sheets) {
      const entry = this.#journal.entries.find((item) => getSourceId(item) === source);
      const errorMessages = entry
        ? (await this.#previewEntry(entry)).errorMessages
        : [translate("roll20.tokens.enterSheet", { name })];
      if (!(await this.#promptManualEntry({ name }, errorMessages))) return false;
    }
    return true;
  }

  /**
   * Add `sourceIds` to the stored decisions, so that `party` never imports a character whom the GM
   * excluded or removed.
   * @param {Iterable<string>} sourceIds
   */
  async #recordDecisions(sourceIds) {
    const key = getDecisionsKey(this.#app.session.campaign.id);
    const storedIds = await readStringList(key);
    this.#decidedSourceIds = new Set([...storedIds, ...sourceIds]);
    if (this.#decidedSourceIds.size <= storedIds.length) return;
    const storeDecisions = async () => {
      const allIds = new Set([...(await readStringList(key)), ...sourceIds]);
      await chrome.storage.local.set({ [key]: [...allIds] });
    };
    // A failure is only logged, so that full storage does not stop play.
    await this.#store.runExclusively(storeDecisions).catch(console.warn);
  }

  /**
   * @param {JournalEntry[]} entries
   * @param {JournalEntry[]} requiredEntries If one of these is unreadable, the GM enters it
   *   manually. Other unreadable entries are skipped.
   * @returns {Promise<boolean>} False if the GM cancels.
   */
  async #importEntries(entries, requiredEntries) {
    const previews = await Promise.all(entries.map((entry) => this.#previewEntry(entry)));
    if (!(await this.#importPreviews(previews))) return false;
    const unreadablePreviews = previews.filter(({ candidates }) => !candidates.length);

    const skippedNames = [];
    for (const { entry, errorMessages } of unreadablePreviews) {
      if (requiredEntries.includes(entry)) {
        if (!(await this.#promptManualEntry(entry, errorMessages))) return false;
      } else if (!this.#reportedUnreadableIds.has(entry.id)) {
        this.#reportedUnreadableIds.add(entry.id);
        skippedNames.push(entry.name);
      }
    }
    if (skippedNames.length) {
      this.#outbox.whisperNote(translate("roll20.arrive.leftOut", { names: skippedNames }));
    }
    return true;
  }

  /**
   * Import the readable ones of `previews`.
   * @param {{ entry: JournalEntry, texts: ImportTexts, candidates: ImportCandidate[] }[]} previews
   * @returns {Promise<boolean>} False if the GM cancels.
   */
  async #importPreviews(previews) {
    const readablePreviews = previews.filter(({ candidates }) => candidates.length);
    const isConfirmed = await this.#importCandidates(
      readablePreviews.flatMap(({ texts }) => texts),
      readablePreviews.flatMap(({ candidates }) => candidates),
    );
    if (!isConfirmed) return false;
    await this.#recordDecisions(readablePreviews.map(({ entry }) => getSourceId(entry)));
    return true;
  }

  /**
   * Import `texts`, after a preview dialog if any of their `candidates` has a question or a change.
   * @param {ImportTexts} texts
   * @param {ImportCandidate[]} candidates
   * @returns {Promise<boolean>} False if the GM cancels.
   */
  async #importCandidates(texts, candidates) {
    const app = this.#app;
    if (candidates.some(({ needs_review }) => needs_review)) {
      const answers = new ImportAnswers();
      const isAdded = await app.dialogs.open(
        translate("roll20.arrive.title"),
        (close) => renderImportPreview(app, { texts, answers, onAdded: () => close(true) }),
        { confirmDismissal: createDiscardGuard(app.dialogs, () => answers.revision > 0) },
      );
      return Boolean(isAdded);
    }
    if (texts.length) await app.importCharacters(texts);
    const noteTexts = candidates
      .filter(({ notes }) => notes.length)
      .map(({ name, notes }) => `${name}: ${notes.map(formatMessage).join(" ")}`);
    if (noteTexts.length) this.#outbox.whisperNote(noteTexts.join(" "));
    return true;
  }

  /** @param {JournalEntry} entry */
  async #previewEntry(entry) {
    const { sheets, errorMessages } = await this.#journal.readSheets([entry]);
    const texts = sheets.map(({ text }) => ({ text }));
    const preview = await this.#app.session.query("preview_import", { texts });
    const candidates = preview.candidates.filter(({ system }) => system);
    for (const { system, problem } of preview.candidates) {
      if (problem && !system) errorMessages.push(formatMessage(problem));
    }
    return { entry, texts, candidates, errorMessages };
  }

  /**
   * Show `errorMessages` and each system's entry form, with the name of `entry` filled in.
   * @param {{ name: string }} entry
   * @param {string[]} errorMessages
   */
  async #promptManualEntry({ name }, errorMessages) {
    const app = this.#app;
    const formsBySystem = await app.session.query("get_entry_forms", {});
    /** @type {Button[]} */
    const formButtons = Object.entries(formsBySystem).map(([system, form]) => ({
      ...form,
      label: { key: `page.add.way.${system}` },
      primary: true,
      fields: form.fields?.map((field) =>
        field.name === "name" ? { ...field, value: name } : field,
      ),
    }));
    return app.dialogs.open(translate("roll20.arrive.unread"), (close) => {
      const host = app.createButtonHost(() => close(true));
      return html`${errorMessages.map(renderError)} ${renderButtons(formButtons, host)}`;
    });
  }
}
