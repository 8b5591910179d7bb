import { EngineError } from "../../engine/engine-error.js";
import { UserError } from "../../shared/errors.js";
import { formatMessage, translate } from "../../shared/i18n.js";
import { SerialQueue } from "../../shared/serial-queue.js";
import { CampaignRepository } from "../storage/campaign-repository.js";
import { createDefaultCampaign } from "../storage/campaign-store.js";
import { writeExportTime } from "../storage/export-times.js";
import { deleteCampaign, indexedDbStore, listCampaigns } from "../storage/indexed-db-store.js";
import { StorageProblemLog } from "./storage-problem-log.js";
import { applyViewChange, getViewChange } from "./view-change.js";

/** @import { Engine } from "../../engine/client.js" */
/** @import { CommitResponse, Documents, Operations } from "../../protocol/rpc.js" */
/** @import { Message, TableView } from "../../protocol/views.js" */
/** @import { Campaign, CampaignStore } from "../storage/campaign-store.js" */

/**
 * @typedef {object} SessionOptions
 * @property {Engine<Operations>} engine
 * @property {Campaign} [fixedCampaign] The only campaign. It also disables the player window.
 * @property {boolean} [hasReadOnlySheets] The sheets belong to a host that cannot be written to.
 * @property {CampaignStore} [store] Where campaigns are stored. The default is IndexedDB.
 */

/** @typedef {"run_command" | "import_characters" | "import_ruleset" | "sync_sheets"
 *   | "process_chat_roll" | "sync_tokens"} MutationName */
/** @typedef {Exclude<keyof Operations, MutationName | "open_campaign">} QueryName */

/** These operations do not read the open campaign, so they work even if Python rejects it. */
const STATELESS_OPERATIONS = ["detect_campaign", "parse_campaign", "export_documents"];

/**
 * Receives the response of each saved mutation, or null if anything may have changed.
 * @typedef {(response: CommitResponse | null) => void} ChangeListener
 */

/** @param {Operations[MutationName][1]} response */
const hasWrites = (response) => "writes" in response && Object.keys(response.writes).length > 0;

/** @param {Campaign} campaign */
function createDeletionError({ name }) {
  return new Error(translate("page.campaign.deleted", { name }));
}

/**
 * The open campaign. The store is the source of truth, and the Worker holds a copy that is
 * reloaded whenever the two may differ. Requests run serially, and none waits for user input.
 */
export class TableSession {
  /** @type {TableView | null} */
  viewState = null;
  /** Why Python could not open the stored campaign, or "" if it could. */
  openErrorMessage = "";
  storageProblems = new StorageProblemLog();
  /** Called when a request has added to `storageProblems`. */
  onStorageProblems = () => {};
  /** @type {Campaign | null} The campaign that this tab left because it had been deleted. */
  deletedCampaign = null;
  /** Incremented on each change of `viewState`. */
  revision = 0;
  /** @type {Set<ChangeListener>} */
  #listeners = new Set();
  #engine;
  #hasFixedCampaign;
  #hasReadOnlySheets;
  #store;
  /** @type {Message[] | null} Collects the problems of a file while it is being parsed. */
  #fileProblems = null;
  /** Whether the Worker's copy matches `repository.documents`. */
  #isWorkerInSync = false;
  #queue = new SerialQueue();
  /** Carries the id of each campaign that a tab changes. */
  #tabChannel = new BroadcastChannel("unnerved");

  /**
   * @param {Campaign} campaign
   * @param {SessionOptions} options
   */
  constructor(campaign, { engine, fixedCampaign, hasReadOnlySheets, store = indexedDbStore }) {
    this.#engine = engine;
    this.#hasFixedCampaign = Boolean(fixedCampaign);
    this.#hasReadOnlySheets = hasReadOnlySheets;
    this.#store = store;
    this.repository = new CampaignRepository(campaign, store);
    engine.addEventListener("change", () => {
      if (engine.state !== "ready") this.#isWorkerInSync = false;
    });
    engine.onStorageProblems = (problems) => this.#handleStorageProblems(problems);
    this.#tabChannel.onmessage = ({ data: campaignId }) => {
      if (campaignId === this.campaign.id && !document.hidden) this.synchronize();
    };
    document.addEventListener("visibilitychange", () => {
      if (!document.hidden) this.synchronize();
    });
  }

  get campaign() {
    return this.repository.campaign;
  }

  /** @param {ChangeListener} listener */
  addChangeListener(listener) {
    this.#listeners.add(listener);
  }

  /**
   * Load any changes from the store. It never rejects: a failure is reported in
   * `openErrorMessage`, `repository.storageError` or the engine's state.
   */
  synchronize() {
    return this.#enqueue(() => this.#syncWorker()).catch(() => this.#notifyListeners(null));
  }

  /**
   * Send a request that changes nothing.
   * @template {QueryName} Name
   * @param {Name} operation
   * @param {Operations[Name][0]} request
   * @returns {Promise<Operations[Name][1]>}
   */
  query(operation, request) {
    if (STATELESS_OPERATIONS.includes(operation)) {
      return this.#enqueue(() => this.#engine.call(operation, request));
    }
    return this.#enqueueForCampaign(async () => {
      await this.#syncWorker();
      return this.#engine.call(operation, request);
    });
  }

  /**
   * Validate a campaign file. Its `problems` are not added to those of the open campaign.
   * @param {string} text
   */
  parseCampaign(text) {
    return this.#enqueue(async () => {
      /** @type {Message[]} */
      const problems = [];
      this.#fileProblems = problems;
      try {
        return { ...(await this.#engine.call("parse_campaign", { text })), problems };
      } finally {
        this.#fileProblems = null;
      }
    });
  }

  /** Return the campaign and the text of its file, even if Python cannot open it. */
  exportCampaign() {
    return this.#enqueueForCampaign(async () => {
      await this.#syncWorker().catch((error) => {
        if (!this.openErrorMessage) throw error;
      });
      const { campaign, documents } = this.repository;
      const { name } = campaign;
      const { text } = this.openErrorMessage
        ? await this.#engine.call("export_documents", { documents, name })
        : await this.#engine.call("export_campaign", { name });
      return { campaign, text };
    });
  }

  /**
   * Send a request and save its writes, before any listener or the caller receives the response.
   * If another tab saved first, the request runs again on that tab's changes.
   * @template {MutationName} Name
   * @param {Name} operation
   * @param {Operations[Name][0]} request
   * @returns {Promise<Operations[Name][1]>}
   */
  mutate(operation, request) {
    return this.#enqueueForCampaign(async () => {
      while (true) {
        if (!this.#isWorkerInSync) await this.#syncWorker();
        const pendingResponse = this.#engine.call(operation, request);
        // A save detects a conflict itself. Any other outcome may rest on a stale copy.
        const willSave = await pendingResponse.then(hasWrites, () => false);
        if (!willSave && (await this.repository.loadIfChanged())) {
          this.#isWorkerInSync = false;
          continue;
        }
        const response = await pendingResponse;
        if (!("writes" in response) || (await this.#commitResponse(response))) return response;
      }
    });
  }

  /**
   * @param {Campaign} campaign
   * @param {Documents} [documents] If given, they replace the campaign's stored documents.
   */
  async openCampaign(campaign, documents) {
    await this.#enqueue(async () => {
      if (this.repository.hasUnsavedChanges) throw new Error(translate("page.store.exportFirst"));
      const repository = new CampaignRepository(campaign, this.#store);
      do {
        await repository.loadIfChanged();
        if (repository.isDeleted && !documents) throw createDeletionError(campaign);
        repository.isMemoryOnly = this.repository.isMemoryOnly && Boolean(documents);
      } while (documents && !(await repository.replaceDocuments(documents)));
      this.#switchRepository(repository);
      this.#tabChannel.postMessage(campaign.id);
    });
    await this.synchronize();
  }

  /** @param {string} name */
  renameCampaign(name) {
    return this.#enqueueForCampaign(async () => {
      while (!(await this.repository.saveWrites({}, name))) await this.#syncWorker();
      this.#tabChannel.postMessage(this.campaign.id);
      this.#notifyListeners(null);
    });
  }

  /** @param {string} id Must not be the id of the open campaign. */
  async deleteCampaign(id) {
    await deleteCampaign(id);
    writeExportTime(id, undefined);
    this.#tabChannel.postMessage(id);
  }

  /**
   * @template Result
   * @param {() => Promise<Result>} task
   * @returns {Promise<Result>} Rejects with an error whose `message` is for the user.
   */
  #enqueue(task) {
    return this.#queue.enqueue(() =>
      task().catch((error) => {
        // Only a UserError guarantees that the Worker's copy is unchanged.
        if (!(error instanceof UserError)) this.#isWorkerInSync = false;
        if (!(error instanceof EngineError)) throw error;
        throw new Error(formatMessage(error.userMessage), { cause: error });
      }),
    );
  }

  /**
   * Like `#enqueue`, but reject if the open campaign is found to be deleted before `task` starts,
   * so that it does not run on the next campaign.
   * @template Result
   * @param {() => Promise<Result>} task
   */
  #enqueueForCampaign(task) {
    const { repository } = this;
    return this.#enqueue(async () => {
      if (repository.isDeleted && !this.#hasFixedCampaign) {
        throw createDeletionError(repository.campaign);
      }
      return task();
    });
  }

  /** @param {Message[]} problems */
  #handleStorageProblems(problems) {
    if (this.#fileProblems) {
      this.#fileProblems.push(...problems);
    } else {
      this.storageProblems.addProblems(problems);
      queueMicrotask(this.onStorageProblems);
    }
  }

  /**
   * @param {CampaignRepository} repository
   * @param {Campaign | null} [deletedCampaign] The previous campaign, if it has been deleted.
   */
  #switchRepository(repository, deletedCampaign = null) {
    this.repository = repository;
    this.deletedCampaign = deletedCampaign;
    this.viewState = null;
    this.openErrorMessage = "";
    this.storageProblems = new StorageProblemLog();
    this.#isWorkerInSync = false;
    this.#notifyListeners(null);
  }

  /** Open the most recently saved campaign instead, and reject the current request. */
  async #leaveDeletedCampaign() {
    const deletedCampaign = this.campaign;
    const [{ id, name } = createDefaultCampaign()] = await listCampaigns().catch(() => []);
    this.#switchRepository(new CampaignRepository({ id, name }, this.#store), deletedCampaign);
    this.synchronize();
    throw createDeletionError(deletedCampaign);
  }

  /** Load any changes from the store, and reopen the campaign in the Worker if necessary. */
  async #syncWorker() {
    const isFirstLoad = !this.repository.isInitialized;
    if (await this.repository.loadIfChanged()) this.#isWorkerInSync = false;
    if (this.repository.isDeleted && !this.#hasFixedCampaign) await this.#leaveDeletedCampaign();
    // An empty campaign can show its welcome screen before Python has started.
    if (isFirstLoad) this.#notifyListeners(null);
    if (this.#isWorkerInSync) return;
    try {
      this.viewState = await this.#engine.call("open_campaign", {
        documents: this.repository.documents,
        has_read_only_sheets: this.#hasReadOnlySheets,
      });
    } catch (error) {
      if (error instanceof UserError || (error instanceof EngineError && error.kind === "bug")) {
        this.openErrorMessage = formatMessage(error.userMessage);
        this.viewState = null;
      }
      throw error;
    }
    this.openErrorMessage = "";
    this.#isWorkerInSync = true;
    this.#notifyListeners(null);
  }

  /**
   * Save the writes of `response`, update `viewState`, and notify the listeners.
   * @param {CommitResponse} response
   * @returns {Promise<boolean>} False, with nothing saved, if another tab saved first.
   */
  async #commitResponse(response) {
    // Fetched before the save, so that nothing can fail between saving a command and reporting it.
    const newView = response.is_board_stale ? await this.#engine.call("get_table_view", {}) : null;
    if (hasWrites(response)) {
      const isSaved = await this.repository.saveWrites(response.writes).catch((error) => {
        this.#notifyListeners(null);
        throw error;
      });
      if (!isSaved) {
        this.#isWorkerInSync = false;
        return false;
      }
      this.#tabChannel.postMessage(this.campaign.id);
    }
    this.viewState &&= applyViewChange(this.viewState, getViewChange(response, "gm"));
    if (this.viewState) this.viewState.board.frights = response.frights;
    if (newView && this.viewState) {
      this.viewState.board = { ...newView.board, panels: this.viewState.board.panels };
    }
    this.#notifyListeners(response);
    return true;
  }

  /** @param {CommitResponse | null} response */
  #notifyListeners(response) {
    this.revision += 1;
    for (const listener of this.#listeners) {
      try {
        listener(response);
      } catch (error) {
        // The command is already saved, so a listener's error must not reject it.
        reportError(error);
      }
    }
  }
}
