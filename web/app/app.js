import { translate } from "../shared/i18n.js";
import { createExportAction } from "./campaign-files.js";
import { createCardCopyAction } from "./card-copy.js";
import { DialogStack } from "./dialog-stack.js";
import { readSourceFile } from "./files.js";
import { enterRealDice } from "./screens/dice-dialog.js";
import { PlayerBroadcaster } from "./session/player-broadcaster.js";
import {
  cacheSessionOnChange,
  readCachedViewState,
  readLastCampaign,
} from "./session/session-cache.js";
import { TableSession } from "./session/table-session.js";
import { getResultCards } from "./session/view-change.js";
import { createDefaultCampaign } from "./storage/campaign-store.js";
import { readPreference } from "./storage/preferences.js";

/** @import { CommitResponse, Operations, SuppliedDice } from "../protocol/rpc.js" */
/** @import { Button, CardView, Cue, Panel, Question, RecapExport, System } from "../protocol/views.js" */
/** @import { GmHost, HistoryFilters, Host, HostAction } from "../ui/host.js" */
/** @import { LanguageSetting } from "./screens/language-picker.js" */
/** @import { SessionOptions } from "./session/table-session.js" */

/** @typedef {Operations["preview_import"][0]["texts"]} ImportTexts */

/**
 * How a host (the standalone page or the Roll20 panel) customizes the app.
 * @typedef {object} HostOptions
 * @property {LanguageSetting} languageSetting
 * @property {boolean} [includeChatReport] Request the chat report of every result.
 * @property {(app: App, command: string, selectedTokenIds?: string[] | null) =>
 *   Promise<{ selection?: string[] } | false>} [beforeCommand] Awaited before each command. If it
 *   rejects or resolves to false, so does `runCommand`. Its `selection` replaces the app's.
 * @property {(command: string) => Promise<true> | undefined} [runHostCommand] Runs `command` if it
 *   is one that the host handles without the campaign.
 * @property {(card: CardView) => HostAction[]} [getCardActions] Actions to show beside Copy.
 * @property {(panel: Panel) => string | undefined} [findHostPlayer] See `RosterProps`.
 * @property {(card: CardView) => HostAction[]} [getRecapActions] Further actions on a recap.
 * @property {(app: App) => unknown} [renderOtherCampaigns] With `fixedCampaign`, returns the lit
 *   template for the end of the campaigns dialog.
 * @property {(app: App) => unknown} renderWelcome Returns the lit template to show while the
 *   campaign has no characters.
 * @property {(previewTexts: (texts: ImportTexts) => void) => unknown} [renderImportSource] Returns
 *   an extra lit template for the add dialog. `previewTexts` shows texts in the dialog's preview.
 */

/** @typedef {SessionOptions & HostOptions} AppOptions */

/**
 * A banner at the top of the app, shown until its cause is resolved.
 * @typedef {{ text: string, details?: string[], isUrgent?: boolean, actions?: HostAction[] }} Notice
 */

/**
 * @typedef {Pick<App, "selection" | "activeSystem" | "activePane" | "cues" | "sceneButtons"
 *   | "usesRealDice" | "theme" | "isStorageEvictable">} UiState
 */

/**
 * The UI state, and the path from a click to a saved result. Campaign state is in `session`.
 * @implements {GmHost}
 */
export class App {
  /** @type {ReadonlySet<string>} The ids of the selected characters. */
  selection = new Set();
  /** @type {System | null} The system whose check form the GM last chose. */
  activeSystem = null;
  /** @type {"characters" | "check" | "results"} The visible pane, when not all three fit. */
  activePane = "characters";
  /** @type {CardView[]} The last command's result, with transient but no refreshed cards. */
  latestCards = [];
  /** @type {Cue[]} */
  cues = [];
  /** @type {Button[]} Suggested commands for a sample party. */
  sceneButtons = [];
  /** @type {Map<string, Notice>} */
  notices = new Map();
  usesRealDice = readPreference("realDice") ?? false;
  theme = readPreference("theme") ?? "";
  /** The browser has not promised to keep the campaign, so the date of its export is shown. */
  isStorageEvictable = false;
  /** The repository of the campaign that the UI state refers to. */
  #repository;

  /**
   * @param {HTMLElement} root
   * @param {AppOptions} options
   * @param {() => void} render Renders the whole app.
   */
  constructor(root, options, render) {
    this.options = options;
    this.render = render;
    this.dialogs = new DialogStack(root, render);

    const campaign = options.fixedCampaign ?? readLastCampaign() ?? createDefaultCampaign();
    this.session = new TableSession(campaign, options);
    this.#repository = this.session.repository;
    this.session.onStorageProblems = render;
    this.session.viewState = readCachedViewState(campaign.id);
    this.session.addChangeListener((response) => this.#handleSessionChange(response));
    cacheSessionOnChange(this.session, { includeCampaign: !options.fixedCampaign });
    this.playerBroadcaster = options.fixedCampaign ? null : new PlayerBroadcaster(this.session);
  }

  get board() {
    return this.session.viewState?.board;
  }

  get clock() {
    return this.board?.clock ?? 0;
  }

  get day() {
    return this.board?.day ?? 1;
  }

  get chain() {
    return this.board?.chain ?? [];
  }

  get revision() {
    return this.session.revision;
  }

  /** @param {Partial<UiState>} changes */
  setState(changes) {
    Object.assign(this, changes);
    this.render();
  }

  /**
   * @param {string} key
   * @param {Notice | null} notice Replaces the notice stored under `key`. Null removes it.
   */
  setNotice(key, notice) {
    if (notice) this.notices.set(key, notice);
    else this.notices.delete(key);
    this.render();
  }

  /**
   * Run `command` from a UI control, with manually entered dice if `usesRealDice` is set.
   * @param {string} command
   * @param {{ selectedTokenIds?: string[] | null }} [options] For `beforeCommand`.
   */
  sendCommand(command, { selectedTokenIds } = {}) {
    const options = { dice: this.usesRealDice ? {} : undefined, selectedTokenIds };
    return this.options.runHostCommand?.(command) ?? this.runCommand(command, options);
  }

  /**
   * Run `command`, prompting the GM for any dice that Python requests.
   * @param {string} command
   * @param {{ dice?: number[] | SuppliedDice, selectedTokenIds?: string[] | null }} [options]
   *   Without `dice`, Python rolls. With `{}`, the GM enters them.
   * @returns {Promise<CommitResponse | false>} False if the GM cancels.
   */
  async runCommand(command, { dice, selectedTokenIds } = {}) {
    const ownSelection = [...this.selection];
    const targets = await this.options.beforeCommand?.(this, command, selectedTokenIds);
    if (targets === false) return false;
    const selection = targets?.selection ?? ownSelection;
    const send = (/** @type {Omit<Operations["run_command"][0], "command">} */ input) =>
      this.session.mutate("run_command", { ...input, command, selection, ...this.#commitOptions });
    const isEntered = dice && !Array.isArray(dice) && !Object.keys(dice).length;
    const response = await send(isEntered ? { dice_entries: {} } : { dice });
    if ("questions" in response) return rejectQuestions(response.questions);
    if ("writes" in response) return response;
    return enterRealDice(
      this.dialogs,
      (input) => this.session.query("preview_dice", { ...input, command, selection }),
      (texts) => send({ dice_entries: texts }),
    );
  }

  /**
   * @param {ImportTexts} texts
   * @param {Omit<Operations["import_characters"][0], "texts">} [answers] From the preview.
   */
  importCharacters(texts, answers) {
    const request = { texts, ...answers, ...this.#commitOptions };
    return this.session.mutate("import_characters", request);
  }

  /**
   * Create a host for `renderButtons` that calls `onSuccess` after each command that is committed.
   * @param {() => void} onSuccess
   * @returns {Host}
   */
  createButtonHost(onSuccess) {
    const { clock, day, chain } = this;
    const sendCommand = async (/** @type {string} */ command) => {
      const response = await this.sendCommand(command);
      if (response) onSuccess();
      return response;
    };
    return { sendCommand, clock, day, chain };
  }

  /** @param {string} command */
  getForecast(command) {
    return this.session.query("get_forecast", { command });
  }

  /** @param {string} id */
  getCharacterDetail(id) {
    return this.session.query("get_character_detail", { id });
  }

  /** @param {string[]} ids */
  getPlayerSummary(ids) {
    return this.session.query("get_player_summary", { ids });
  }

  /**
   * @param {number} [before]
   * @param {HistoryFilters} [filters]
   */
  getHistory(before, filters) {
    return this.session.query("get_history", { before, ...filters });
  }

  /** @param {CardView} card */
  getCardActions(card) {
    if (card.recap) return [];
    const hostActions = this.options.getCardActions?.(card) ?? [];
    return [...hostActions, createCardCopyAction(this.session, card)];
  }

  /**
   * @param {RecapExport} recap
   * @param {CardView} card
   */
  getRecapActions(recap, card) {
    const exportAction = { ...createExportAction(this), label: translate("page.recap.export") };
    const hostActions = this.options.getRecapActions?.(card) ?? [];
    return recap.offers_export ? [...hostActions, exportAction] : hostActions;
  }

  async exportRuleset() {
    return (await this.session.query("export_ruleset", {})).text;
  }

  /**
   * @param {string} text
   * @returns The facts that describe what changed.
   */
  async importRuleset(text) {
    const response = await this.session.mutate("import_ruleset", { text, ...this.#commitOptions });
    return getResultCards(response, "gm").flatMap(({ facts }) => facts);
  }

  /** @param {File} file */
  async readTextFile(file) {
    return (await readSourceFile(file)).text;
  }

  get #commitOptions() {
    return {
      include_player_view: this.playerBroadcaster?.hasSubscriber,
      include_chat_report: this.options.includeChatReport,
    };
  }

  /** @param {CommitResponse | null} response */
  #handleSessionChange(response) {
    if (this.session.repository !== this.#repository) {
      this.#repository = this.session.repository;
      // This also cancels a command that is waiting for dice, whose targets are in the old campaign.
      this.dialogs.closeAll();
      this.latestCards = [];
      this.cues = [];
      this.sceneButtons = [];
      this.activePane = "characters";
    }
    const resultCards = response ? getResultCards(response, "gm") : [];
    if (resultCards.length) this.latestCards = getLatestCards(this.latestCards, resultCards);
    if (resultCards.some(({ recap }) => recap)) this.activePane = "results";
    if (response?.cues.length) this.cues = response.cues;
    if (this.selection.size) {
      const characterIds = this.board?.panels.map(({ id }) => id) ?? [];
      this.selection = new Set(characterIds.filter((id) => this.selection.has(id)));
    }
    this.render();
  }
}

/**
 * Keep the recap of a game session while the GM settles Luck on the card that ended that session.
 * @param {CardView[]} previousCards
 * @param {CardView[]} resultCards
 */
function getLatestCards(previousCards, resultCards) {
  if (resultCards.some(({ recap }) => recap)) return resultCards;
  const previousIds = new Set(previousCards.flatMap(({ id }) => id ?? []));
  const isAmendment = resultCards.some(({ id, undone }) => id && !undone && previousIds.has(id));
  return isAmendment
    ? [...resultCards, ...previousCards.filter(({ recap }) => recap)]
    : resultCards;
}

/**
 * Python asks only for a missing Risus dice total. Importing a character sets that total, so a
 * question arises only from a campaign file that was edited by hand.
 * @param {Question[]} questions
 * @returns {never}
 */
function rejectQuestions(questions) {
  throw new Error(translate("page.noTotal", { names: questions.map(({ name }) => name) }));
}
