import { html } from "lit-html";
import { formatMessage, translate } from "../../shared/i18n.js";
import { SerialQueue } from "../../shared/serial-queue.js";
import { sleep } from "../sleep.js";
import { getSourceId } from "../source-id.js";

/** @import { App } from "../../app/app.js" */
/** @import { PasteQuestion, TokenRequest, TokenResult } from "../../protocol/rpc.js" */
/** @import { EditorApi, RpcProxy } from "../rpc-interfaces.js" */
/** @import { AbandonedTokens } from "./abandoned-tokens.js" */
/** @import { CharacterImporter } from "./character-importer.js" */
/** @import { ChatOutbox } from "./chat-outbox.js" */
/** @import { Journal } from "./journal.js" */
/** @import { Warnings } from "./warnings.js" */

/** @typedef {Omit<TokenRequest, "snapshot" | "journal">} CommandFields */

const POLL_INTERVAL_MS = 1000;

/**
 * @param {App} app
 * @param {PasteQuestion} question
 * @returns {Promise<boolean | null>} Null if the GM cancels.
 */
function askPasteQuestion({ dialogs }, { text }) {
  return dialogs.open(
    translate("roll20.paste.title"),
    (close) => html`<p>${formatMessage(text)}</p>
      <div class="un-buttons">
        <button type="button" class="un-button" @click=${() => close(true)}>
          ${translate("roll20.paste.yes")}</button>
        <button type="button" class="un-button" @click=${() => close(false)}>
          ${translate("roll20.paste.no")}</button>
      </div>`,
  );
}

/** Carries Roll20's tokens to Python, and Python's marker changes back. */
export class TokenSync {
  /** Each snapshot must show the markers of the plan before it. */
  #queue = new SerialQueue();
  #isSyncScheduled = false;
  /**
   * This tab has run a command since it loaded the table. Until then it does not follow tokens, so
   * that a second GM's idle browser never makes their copy of the table diverge.
   */
  #hasRunCommand = false;
  /** @type {number | null} */
  #syncedRevision = null;
  #dependencies;

  /**
   * @param {object} dependencies
   * @param {App} dependencies.app
   * @param {RpcProxy<EditorApi>} dependencies.editor
   * @param {Journal} dependencies.journal
   * @param {CharacterImporter} dependencies.importer
   * @param {ChatOutbox} dependencies.outbox
   * @param {Warnings} dependencies.warnings
   * @param {AbandonedTokens} dependencies.abandonedTokens
   */
  constructor(dependencies) {
    this.#dependencies = dependencies;
    dependencies.app.session.addChangeListener((response) => {
      if (response && "tokens" in response) return;
      this.#hasRunCommand = Boolean(response && (this.#hasRunCommand || response.cards.length));
      if (response && Object.keys(response.writes).length) this.#scheduleSync();
    });
    this.#pollTokens();
  }

  /**
   * Give a character to each token that `command` addresses, by name or as the selection.
   * @param {string} command
   * @param {string[] | null} [chatTokenIds] The selected tokens, if `command` came from chat.
   * @returns {Promise<{ selection?: string[] } | false>} False if the GM cancels.
   */
  async prepareCommand(command, chatTokenIds) {
    const { app, editor, importer, outbox } = this.#dependencies;
    this.#hasRunCommand = true;
    // In chat, tokens take precedence over the panel's selection. In the panel, its selection does.
    const hasPanelSelection = app.selection.size > 0;
    const tokenIds =
      chatTokenIds === undefined && !hasPanelSelection
        ? await editor.getSelectedTokenIds()
        : chatTokenIds;
    const fields = { command, selected_token_ids: tokenIds ?? (hasPanelSelection ? [] : null) };
    const syncCommand = (answers = {}) =>
      this.#queue.enqueue(() => this.#syncTokens({ ...fields, paste_answers: answers }));

    let result = await syncCommand();
    while (result?.question) {
      const isPasted = await askPasteQuestion(app, result.question);
      if (isPasted === null) return false;
      result = await syncCommand({ [result.question.id]: isPasted });
    }
    if (result?.missing.length) {
      if (!(await importer.importReadableSheets(result.missing))) return false;
      result = await syncCommand();
    }
    if (result?.missing.length && !result.selection.length) {
      if (!(await importer.promptManualEntries(result.missing))) return false;
      result = await syncCommand();
    }
    if (result?.missing.length && result.selection.length) {
      const names = result.missing.map(({ name }) => name);
      outbox.whisperNote(translate("roll20.tokens.leftOut", { names }));
    }
    // Otherwise the command would fall back on the ticked characters.
    const usesTokens = result?.selection.length || (result?.missing.length && tokenIds?.length);
    return usesTokens ? { selection: result?.selection } : {};
  }

  /** Roll20's models announce changes by events that differ between its engines. */
  async #pollTokens() {
    for (;;) {
      const isIdle = document.hidden || !this.#hasRunCommand;
      const revision = isIdle ? null : await this.#dependencies.editor.getTokenRevision();
      if (revision !== null && revision !== this.#syncedRevision) this.#scheduleSync();
      await sleep(POLL_INTERVAL_MS);
    }
  }

  #scheduleSync() {
    if (this.#isSyncScheduled || !this.#hasRunCommand) return;
    this.#isSyncScheduled = true;
    const task = async () => {
      this.#isSyncScheduled = false;
      await this.#dependencies.journal.refreshGame();
      await this.#syncTokens({});
    };
    // The engine or the store shows its own notice, and the next command syncs again.
    this.#queue.enqueue(task).catch(() => {});
  }

  /**
   * @param {CommandFields} fields
   * @returns {Promise<TokenResult | null>} Null if there was nothing to ask Python.
   */
  async #syncTokens(fields) {
    const { app, editor, journal, warnings, abandonedTokens } = this.#dependencies;
    const [revision, snapshot, abandonedRecords] = await Promise.all([
      editor.getTokenRevision(),
      // Without the journal, a player's character could not be told from an NPC.
      journal.game.journal && editor.getTokenSnapshot(),
      abandonedTokens.listRecords(),
    ]);
    this.#syncedRevision = revision;
    const hasTokens = snapshot?.pages.some(({ tokens }) => tokens.length);
    // A page that is not loaded may have markers to update, but no command addresses its tokens.
    if (fields.command ? !hasTokens && fields.selected_token_ids?.length === 0 : !snapshot) {
      return null;
    }
    const sheets = journal.entries.map((entry) => ({
      source: getSourceId(entry),
      name: entry.name,
      is_controlled: entry.controllerIds.some((id) => id !== journal.game.currentPlayerId),
    }));
    const request = { ...fields, snapshot, journal: sheets, abandoned_records: abandonedRecords };
    const { tokens } = await app.session.mutate("sync_tokens", request);
    if (snapshot && abandonedRecords.length) abandonedTokens.removeRecords(abandonedRecords);
    const { changes, page_ids_to_load } = tokens;
    if (!changes.length && !page_ids_to_load.length) return tokens;
    if (await editor.applyMarkerPlan({ changes, page_ids_to_load })) {
      warnings.clear("markers");
      if (changes.length) this.#scheduleSync(); // Python records a marker once it has seen it.
    } else {
      warnings.show("markers", translate("roll20.tokens.unsaved"));
    }
    return tokens;
  }
}
