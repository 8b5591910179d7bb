import { formatMessage, translate } from "../../shared/i18n.js";
import { getSourceId } from "../source-id.js";

/** @import { TableSession } from "../../app/session/table-session.js" */
/** @import { ChatMessage } from "../../protocol/rpc.js" */
/** @import { EditorApi, EditorSnapshot, JournalEntry, RpcProxy } from "../rpc-interfaces.js" */
/** @import { ChatOutbox } from "./chat-outbox.js" */
/** @import { Warnings } from "./warnings.js" */

/** The fields of a `GameSnapshot` that cause a warning when null, with its message key. */
const REQUIRED_FIELDS = /** @type {const} */ ([
  ["id", "roll20.missing.id"],
  ["isGm", "roll20.missing.gm"],
  ["journal", "roll20.missing.journal"],
]);

const SHEET_ERROR_KEYS = {
  loaderMissing: "roll20.sheet.loader",
  timeout: "roll20.sheet.slow",
  notFound: "roll20.sheet.gone",
};

/** @param {JournalEntry} entry */
export const isPlayerCharacter = ({ controllerIds, isArchived }) =>
  controllerIds.length > 0 && !isArchived;

/** The last snapshot of Roll20's characters. It syncs their sheets to the table. */
export class Journal {
  /** @type {Set<string>} The source ids of the characters at the table. */
  #importedSourceIds = new Set();
  /** @type {Map<string, string>} The sheet text that the table last received, by Roll20 id. */
  #syncedTexts = new Map();
  /** @type {Set<string>} The JSON of each question about a sheet that has been whispered. */
  #askedQuestions = new Set();
  #session;
  #editor;
  #warnings;
  #outbox;

  /**
   * @param {object} dependencies
   * @param {TableSession} dependencies.session
   * @param {RpcProxy<EditorApi>} dependencies.editor
   * @param {Warnings} dependencies.warnings
   * @param {ChatOutbox} dependencies.outbox
   * @param {EditorSnapshot} dependencies.game
   */
  constructor({ session, editor, warnings, outbox, game }) {
    this.#outbox = outbox;
    this.#session = session;
    this.#editor = editor;
    this.#warnings = warnings;
    this.game = game;
    session.addChangeListener((response) => {
      // A null response means that the table was reloaded, and may hold other sheets.
      if (!response) this.#syncedTexts.clear();
    });
  }

  get entries() {
    return this.game.journal ?? [];
  }

  get unarchivedEntries() {
    return this.entries.filter(({ isArchived }) => !isArchived);
  }

  /** @returns {ReadonlySet<string>} */
  get importedSourceIds() {
    return this.#importedSourceIds;
  }

  /** @param {JournalEntry} entry */
  isImported(entry) {
    return this.#importedSourceIds.has(getSourceId(entry));
  }

  /** Update `game`, and warn about each required field that it lacks. */
  async refreshGame() {
    this.game = await this.#editor.getGameSnapshot();
    const missingFields = REQUIRED_FIELDS.filter(([field]) => this.game[field] === null);
    if (missingFields.length) {
      this.#warnings.show("missing", missingFields.map(([, key]) => translate(key)).join(" "));
    } else {
      this.#warnings.clear("missing");
    }
    return this.game;
  }

  /**
   * Return the sheets of `entries` that Roll20 supplied, and a message for each kind of failure.
   * @param {JournalEntry[]} entries
   */
  async readSheets(entries) {
    const results = entries.length
      ? await this.#editor.readSheets(entries.map(({ id }) => id))
      : [];
    const failures = results.flatMap((result, index) =>
      "error" in result ? { error: result.error, name: entries[index]?.name ?? "" } : [],
    );
    const failuresByError = Map.groupBy(failures, ({ error }) => error);
    return {
      sheets: results.filter((result) => "text" in result),
      errorMessages: Array.from(failuresByError, ([error, group]) =>
        translate(SHEET_ERROR_KEYS[error], { names: group.map(({ name }) => name) }),
      ),
    };
  }

  /** @param {ChatMessage[]} questions */
  #whisperNewQuestions(questions) {
    const newQuestions = questions.filter(
      (item) => !this.#askedQuestions.has(JSON.stringify(item)),
    );
    this.#askedQuestions = new Set(questions.map((item) => JSON.stringify(item)));
    if (newQuestions.length) this.#outbox.postMessages(newQuestions);
  }

  async #readImportedSheets() {
    const [sourceIds] = await Promise.all([
      this.#session.query("get_source_ids", {}),
      this.refreshGame(),
    ]);
    this.#importedSourceIds = new Set(Object.values(sourceIds));
    return this.readSheets(this.entries.filter((entry) => this.isImported(entry)));
  }

  /**
   * Read each imported character's sheet again. If that fails, the character keeps its values.
   * @param {Promise<boolean>} [confirmation] The sheets are read meanwhile, but are applied only if
   *   it resolves to true.
   */
  async syncSheets(confirmation) {
    const { revision } = this.#session;
    const sheetsPromise = this.#readImportedSheets();
    sheetsPromise.catch(() => {}); // It is awaited below, unless its result is not needed.
    if (confirmation && !(await confirmation)) return;
    const isOutdated = confirmation && revision !== this.#session.revision;
    const { sheets, errorMessages } = await (isOutdated
      ? this.#readImportedSheets()
      : sheetsPromise);
    const changedSheets = sheets.filter(({ id, text }) => this.#syncedTexts.get(id) !== text);
    if (changedSheets.length) {
      const texts = changedSheets.map(({ text }) => ({ text }));
      const { problems, question_messages: questions } = await this.#session.mutate("sync_sheets", {
        texts,
        include_chat_report: true,
      });
      this.#whisperNewQuestions(questions);
      errorMessages.push(...problems.map(formatMessage));
      if (!problems.length) {
        for (const { id, text } of changedSheets) this.#syncedTexts.set(id, text);
      }
    }
    if (errorMessages.length) {
      this.#warnings.show(
        "stale",
        translate("roll20.stale", { problems: errorMessages.join(" ") }),
      );
    } else {
      this.#warnings.clear("stale");
    }
  }
}
