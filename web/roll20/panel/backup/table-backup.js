import { StorageError } from "../../../app/storage/campaign-store.js";
import { formatDate } from "../../../shared/format.js";
import { translate } from "../../../shared/i18n.js";
import { SerialQueue } from "../../../shared/serial-queue.js";
import { sleep } from "../../sleep.js";
import { getDismissedKey, getHandoutKey, readStorage, tryWriteStorage } from "../../storage.js";
import { INDEX_KEY } from "../extension-store.js";
import { encodeEnvelope } from "./envelope.js";
import { HandoutCache } from "./handout-cache.js";
import { TableSnapshots } from "./table-snapshots.js";

/** @import { App } from "../../../app/app.js" */
/** @import { BackupCopy, BackupPlan, BackupQuestion, BackupRequest, BackupWrite } from "../../../protocol/rpc.js" */
/** @import { EditorApi, GameSnapshot, RpcProxy } from "../../rpc-interfaces.js" */
/** @import { AbandonedTokens } from "../abandoned-tokens.js" */
/** @import { ExtensionStore } from "../extension-store.js" */

/** @typedef {"pending" | "verified" | "failed" | "oversized" | "unavailable" | "full"} BackupStatus */
/** @typedef {{ request: BackupRequest, plan: BackupPlan }} Comparison */

/** The longest text that a handout is reported to keep. */
const MAX_TEXT_LENGTH = 8_000_000;
const POLL_INTERVAL_MS = 3000;
const WRITE_DELAY_MS = 500;
/** Writes are spaced so that the average upload does not grow with the table. */
const CHARACTERS_PER_MS = 50;
/** A write that the server rejects reads back at first, and is reverted some seconds later. */
const VERIFY_DELAY_MS = 12_000;
const RETRY_DELAY_MS = 15_000;
/** How long a command waits for a copy that another GM's browser has announced. */
const ANNOUNCEMENT_TIMEOUT_MS = 5000;
const ANNOUNCEMENT_POLL_INTERVAL_MS = 50;

/** Keeps a copy of the table in a handout, by carrying out the plans of `py_rules`. */
export class TableBackup {
  /** @type {BackupStatus} */
  status = "pending";
  /** Called when `status` or `plan` has changed. */
  onChange = () => {};
  /** Called when a later copy has been loaded without a question. */
  onSuccessorLoaded = () => {};
  /** @type {Comparison | null} */
  #lastComparison = null;
  /** @type {{ id: string, time: number } | null} Until it is verified. */
  #unverifiedWrite = null;
  /** The session's revision when the last comparison began. */
  #comparedRevision = -1;
  #nextWriteTime = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #updateTimer;
  #hasQueuedUpdate = false;
  #hasSeenDamage = false;
  /** Identifies the announced writes that timed out, so that only one command waits for them. */
  #expiredAnnouncement = "";
  /** @type {string | null} The own handout, if storage rejected its id. */
  #unsavedHandoutId = null;
  /** Commands never wait for this queue. */
  #updateQueue = new SerialQueue();
  #app;
  #editor;
  #author;
  #authorId;
  #cache;
  #store;
  #snapshots;
  #abandonedTokens;
  #startup;

  /**
   * @param {object} dependencies
   * @param {App} dependencies.app
   * @param {RpcProxy<EditorApi>} dependencies.editor
   * @param {GameSnapshot} dependencies.game
   * @param {ExtensionStore} dependencies.store
   * @param {AbandonedTokens} dependencies.abandonedTokens
   */
  constructor({ app, editor, game: { players, currentPlayerId }, store, abandonedTokens }) {
    this.#store = store;
    this.#snapshots = new TableSnapshots(store);
    this.#abandonedTokens = abandonedTokens;
    this.#app = app;
    this.#editor = editor;
    this.#author = players?.find(({ id }) => id === currentPlayerId)?.name ?? "";
    this.#authorId = currentPlayerId ?? "";
    this.#cache = new HandoutCache(editor);
    this.#startup = Promise.allSettled([editor.waitForHandouts(), app.session.synchronize()]);
    app.session.addChangeListener((response) => {
      if (response && Object.keys(response.writes).length && this.status === "verified") {
        this.#setStatus("pending");
      }
      if (response && INDEX_KEY in response.writes && this.plan?.has_other_gm)
        this.#announceChange();
      else this.#updateTimer ??= setTimeout(() => this.#requestUpdate(), WRITE_DELAY_MS);
    });
    setInterval(() => {
      if (this.#campaign.isSaved || this.#isMemoryOnly || this.plan?.question)
        this.#requestUpdate();
    }, POLL_INTERVAL_MS);
    // A hidden tab may be about to close.
    document.addEventListener("visibilitychange", () => {
      if (document.hidden) this.#flushChanges();
    });
    this.#requestUpdate();
  }

  get #campaign() {
    return this.#app.session.campaign;
  }

  get #isMemoryOnly() {
    return this.#app.session.repository.isMemoryOnly;
  }

  get plan() {
    return this.#lastComparison?.plan;
  }

  /** Whether `plan` describes the table as it is now. */
  get isPlanCurrent() {
    return this.#comparedRevision === this.#app.session.revision;
  }

  /** Load a later copy if there is one. Return the question that must precede a command, if any. */
  async findQuestion() {
    const deadline = performance.now() + ANNOUNCEMENT_TIMEOUT_MS;
    for (;;) {
      const plan = (await this.#compareCopies())?.plan;
      if (!plan?.awaited_ids.length) return plan?.question ?? null;
      const awaitedCopies = plan.copies.filter(({ id }) => plan.awaited_ids.includes(id));
      const announcement = awaitedCopies.map(({ id, saved_time }) => [id, saved_time]).join();
      if (performance.now() >= deadline) this.#expiredAnnouncement = announcement;
      if (announcement === this.#expiredAnnouncement) return plan.question;
      await sleep(ANNOUNCEMENT_POLL_INTERVAL_MS);
    }
  }

  /** See `BackupLoad.leader_id`. Call `findQuestion` first. */
  findLeaderId() {
    return this.#snapshots.readLeaderId(this.#campaign);
  }

  /** @param {BackupQuestion} question */
  async declineQuestion(question) {
    const key = getDismissedKey(this.#campaign.id);
    await chrome.storage.local.set({ [key]: question.dismissed_ids });
    await this.#abandonCopies(question.copies);
    await this.#compareCopies();
  }

  /** Delete the table from this browser. Its copies stay. */
  async deleteTable() {
    const { session } = this.#app;
    const { documents } = session.repository;
    await this.#store.deleteCampaign(this.#campaign.id);
    await this.#abandonedTokens.addTable(documents);
    await session.synchronize();
  }

  /**
   * Replace the table with `copy`, unless that would now have another effect than the GM was shown.
   * @param {BackupCopy} copy
   */
  async loadCopy(copy) {
    if (this.#isMemoryOnly) throw new Error(translate("roll20.backup.status.full"));
    // The own handout is left as it is from now on, so first bring it up to date.
    if (copy.load?.should_keep_table) await this.#flushChanges();
    const comparison = await this.#compareCopies();
    const currentCopy = comparison?.plan.copies.find(({ id }) => id === copy.id);
    const hasSameEffect = currentCopy?.load?.should_keep_table === copy.load?.should_keep_table;
    if (!(comparison && currentCopy && hasSameEffect)) {
      throw new Error(translate("roll20.backup.changed"));
    }
    const { documents } = this.#app.session.repository;
    if (!(await this.#replaceTable(comparison.request, currentCopy))) {
      throw new Error(translate("roll20.backup.changed"));
    }
    if (copy.load?.should_keep_table) await this.#abandonedTokens.addTable(documents);
    const offeredCopies = comparison.plan.question?.copies ?? [];
    await this.#abandonCopies(offeredCopies.filter(({ id }) => id !== copy.id));
    await this.#compareCopies();
  }

  /** @param {BackupCopy[]} copies */
  async #abandonCopies(copies) {
    for (const { id } of copies) {
      const envelope = (await this.#cache.getContent(id))?.envelope;
      if (envelope) await this.#abandonedTokens.addCopy(envelope.shards);
    }
  }

  /** The announcement is short, so it reaches the other GM well before the copy does. */
  #announceChange() {
    const ownId = this.#lastComparison?.request.own_handout_id;
    if (ownId) this.#editor.announceWrite(ownId).catch(console.warn);
    this.#flushChanges();
  }

  /** Keep the own handout as it is. The next write creates another. */
  #leaveOwnHandout() {
    this.#unsavedHandoutId = null;
    this.#unverifiedWrite = null;
    return chrome.storage.local.remove(getHandoutKey(this.#campaign.id));
  }

  /** @param {BackupStatus} status */
  #setStatus(status) {
    if (status === this.status) return;
    this.status = status;
    this.onChange();
  }

  /**
   * @param {BackupRequest} request
   * @param {BackupCopy} copy From the plan for `request`.
   * @returns {Promise<boolean>} False if the table or the handout has changed since `request`.
   */
  async #replaceTable({ revision, handouts }, { id, load }) {
    const envelope = (await this.#cache.getContent(id))?.envelope;
    const plannedSummary = handouts.find((handout) => handout.id === id)?.summary;
    if (!load || !envelope || envelope.summary !== plannedSummary) return false;
    const { name } = this.#campaign;
    const isReplaced = await this.#snapshots.replaceCampaign(this.#campaign, revision, {
      shards: envelope.shards,
      decisions: envelope.decisions,
      lineage: load.lineage,
      dismissedIds: load.dismissed_ids,
      leaderId: load.leader_id,
      keptName: load.should_keep_table
        ? translate("roll20.backup.keptName", { name, time: formatDate(Date.now(), "short") })
        : null,
    });
    if (isReplaced && load.should_keep_table) await this.#leaveOwnHandout();
    await this.#app.session.synchronize();
    return isReplaced;
  }

  /** @returns {Promise<BackupRequest | null>} Null if the handouts or the store cannot be used. */
  async #createRequest() {
    await this.#startup;
    const { id, name } = this.#campaign;
    const [storedId, version] = await Promise.all([
      readStorage(getHandoutKey(id)),
      // A store that fails reports it when the command is saved.
      this.#snapshots.readVersion(this.#campaign).catch(() => null),
    ]);
    const ownId = this.#unsavedHandoutId ?? (typeof storedId === "string" ? storedId : null);
    const entries = await this.#editor.listHandouts(ownId);
    if (!entries) this.#setStatus("unavailable");
    else if (this.status === "unavailable") this.#setStatus("pending");
    if (!entries) return null;
    const [handouts, game] = await Promise.all([
      this.#cache.describeHandouts(entries, ownId),
      entries.some((entry) => entry.id !== ownId) ? this.#editor.getGameSnapshot() : null,
    ]);
    return (
      version && {
        game_id: id,
        game_name: name,
        author: this.#author,
        author_id: this.#authorId,
        online_player_ids: game?.players?.flatMap((item) => (item.isOffline ? [] : item.id)) ?? [],
        revision: version.revision,
        lineage: version.lineage,
        dismissed_ids: version.dismissedIds,
        own_handout_id: ownId,
        has_failed_write: this.status === "failed",
        is_damaged: this.#app.session.storageProblems.messages.length > 0,
        handouts,
      }
    );
  }

  /** @returns {Promise<Comparison | null>} Its plan has no successor, since that is loaded first. */
  async #compareCopies() {
    const { session, options } = this.#app;
    for (;;) {
      const { revision } = session;
      const request = await this.#createRequest();
      if (!request) return null;
      const previous = this.#lastComparison;
      const isRepeated = previous && JSON.stringify(request) === JSON.stringify(previous.request);
      let plan = isRepeated ? previous.plan : await options.engine.call("plan_backup", request);
      // Neither a copy nor an answer could be stored. The own handout is still written.
      if (this.#isMemoryOnly && (plan.successor || plan.question)) {
        plan = { ...plan, successor: null, question: null };
      }
      if (!plan.successor) {
        const hasChanged = plan !== this.plan || revision !== this.#comparedRevision;
        this.#lastComparison = { request, plan };
        this.#comparedRevision = revision;
        if (hasChanged) this.onChange();
        return { request, plan };
      }
      if (await this.#replaceTable(request, plan.successor)) this.onSuccessorLoaded();
      if (this.status === "full") this.#setStatus("pending");
    }
  }

  #flushChanges() {
    this.#nextWriteTime = 0;
    return this.#enqueueUpdate();
  }

  #requestUpdate() {
    clearTimeout(this.#updateTimer);
    this.#updateTimer = undefined;
    if (!this.#hasQueuedUpdate) this.#enqueueUpdate();
  }

  #enqueueUpdate() {
    this.#hasQueuedUpdate = true;
    return this.#updateQueue.enqueue(async () => {
      this.#hasQueuedUpdate = false;
      // The engine reports its own failure.
      if (this.#app.options.engine.state === "failed") return;
      await this.#updateHandouts().catch((error) => {
        if (error instanceof StorageError && error.isFull) return this.#setStatus("full");
        console.warn(error);
        this.#recordFailure();
      });
    });
  }

  #recordFailure() {
    this.#unverifiedWrite = null;
    this.#nextWriteTime = Date.now() + RETRY_DELAY_MS;
    this.#setStatus("failed");
  }

  /**
   * Read the own handout from Roll20, and compare it with the last write.
   * @param {string} id
   */
  async #verifyHandout(id) {
    const { state, envelope } = await this.#cache.reloadHandout(id);
    const write = this.#unverifiedWrite;
    if (write?.id !== id) return;
    // A later copy is another tab's. The next plan deals with a handout that the GM has damaged.
    if (state === "empty" || (envelope && envelope.savedTime < write.time)) this.#recordFailure();
    else if (Date.now() >= write.time + VERIFY_DELAY_MS) this.#unverifiedWrite = null;
  }

  async #updateHandouts() {
    const { session } = this.#app;
    if (session.storageProblems.messages.length && !this.#hasSeenDamage) {
      // The handout may hold what the browser has lost, so the table moves to a new one.
      this.#hasSeenDamage = true;
      await this.#leaveOwnHandout();
    }
    let comparison = await this.#compareCopies();
    if (!comparison || session.openErrorMessage) return;
    const { own_handout_id: ownId, handouts } = comparison.request;
    for (const { id, state } of handouts) {
      if (state === "timeout" && id !== ownId) this.#cache.reloadHandout(id);
    }
    const isWriteDue = Date.now() >= this.#nextWriteTime;
    const isVerificationDue =
      Date.now() >= (this.#unverifiedWrite?.time ?? Infinity) + VERIFY_DELAY_MS;
    if (ownId && (isVerificationDue || (isWriteDue && comparison.plan.write))) {
      await this.#verifyHandout(ownId);
      comparison = await this.#compareCopies();
    }
    if (comparison) await this.#applyPlan(comparison);
  }

  /** @param {Comparison} comparison */
  async #applyPlan({ request, plan }) {
    for (const id of plan.erase_ids) {
      if (id === this.#unverifiedWrite?.id) this.#unverifiedWrite = null;
      await this.#editor.eraseHandout(id);
      await this.#cache.reloadHandout(id);
    }
    if (plan.write) {
      if (this.status === "verified") this.#setStatus("pending");
      if (Date.now() >= this.#nextWriteTime) await this.#writeCopy(request, plan.write);
    } else if (request.lineage.length && !this.#unverifiedWrite) {
      this.#setStatus("verified");
      for (const id of plan.delete_ids) await this.#editor.deleteHandout(id).catch(console.warn);
    }
  }

  /**
   * @param {BackupRequest} request
   * @param {BackupWrite} write From the plan for `request`.
   */
  async #writeCopy({ revision }, { handout_id: plannedId, summary }) {
    const snapshot = await this.#snapshots.readSnapshot(this.#campaign, revision);
    if (!snapshot) return; // The change that outdated the plan has requested another update.
    const shardLength = Object.values(snapshot.shards).reduce((sum, { length }) => sum + length, 0);
    if (!this.plan?.has_other_gm)
      this.#nextWriteTime = Date.now() + shardLength / CHARACTERS_PER_MS;
    if (shardLength > MAX_TEXT_LENGTH) return this.#setStatus("oversized");

    const id = plannedId ?? (await this.#editor.createHandout(translate("roll20.backup.notes")));
    if (!plannedId) {
      await this.#cache.reloadHandout(id);
      const key = getHandoutKey(this.#campaign.id);
      await tryWriteStorage(key, id);
      this.#unsavedHandoutId = (await readStorage(key)) === id ? null : id;
    }
    const envelope = { ...snapshot, summary, handoutId: id, savedTime: Date.now() };
    const { text, checksum } = await encodeEnvelope(envelope);
    if (!(await this.#editor.writeHandout(id, text))) return this.#recordFailure();
    this.#unverifiedWrite = { id, time: envelope.savedTime };
    if ((await this.#cache.reloadHandout(id)).checksum !== checksum) this.#recordFailure();
    await this.#compareCopies();
  }
}
