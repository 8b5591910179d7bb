import { StorageError, UNSAVED_REVISION } from "./campaign-store.js";

/** @import { Documents, Writes } from "../../protocol/rpc.js" */
/** @import { Campaign, CampaignStore } from "./campaign-store.js" */

/** One campaign's documents, mirrored in memory so that none is lost if the store fails. */
export class CampaignRepository {
  /** @type {Documents} */
  documents = {};
  /** @type {StorageError | null} The last failure of the store, until a save succeeds. */
  storageError = null;
  /** The GM has chosen to continue although the store is failing. */
  isMemoryOnly = false;
  /** Closing the tab would lose changes that have been neither saved nor exported. */
  hasUnsavedChanges = false;
  /** The last load found nothing of a campaign that had been saved. */
  isDeleted = false;
  /** @type {string | null} The stored revision that `documents` is based on. Null until loaded. */
  #revision = null;
  /** @type {Writes} Writes accepted while `isMemoryOnly`, to include in the next save. */
  #unsavedWrites = {};
  #hasLoadFailed = false;
  #store;

  /**
   * @param {Campaign} campaign
   * @param {CampaignStore} store
   */
  constructor(campaign, store) {
    this.campaign = campaign;
    this.#store = store;
  }

  /** Whether the first load has finished, successfully or not. */
  get isInitialized() {
    return this.#revision !== null || this.storageError !== null;
  }

  /**
   * Load the documents if the stored revision has changed. A failure is kept in `storageError`.
   * @returns {Promise<boolean>} Whether `documents` was replaced.
   */
  async loadIfChanged() {
    if (this.isMemoryOnly) return false;
    try {
      const { id } = this.campaign;
      const { name, revision, documents } = await this.#store.load(id, this.#revision);
      this.#hasLoadFailed = false;
      if (!documents) return false;
      const isSaved = revision !== UNSAVED_REVISION || Object.keys(documents).length > 0;
      this.isDeleted = Boolean(this.campaign.isSaved) && !isSaved;
      this.campaign = { id, name: name ?? this.campaign.name, isSaved };
      this.documents = documents;
      this.#revision = revision;
      return true;
    } catch (error) {
      if (!(error instanceof StorageError)) throw error;
      this.storageError = error;
      this.#hasLoadFailed = true;
      return false;
    }
  }

  /**
   * Save `writes` and apply them to `documents`. A `StorageError` is thrown unless `isMemoryOnly`.
   * @param {Writes} writes
   * @param {string} [name] A new name for the campaign.
   * @returns {Promise<boolean>} False, with nothing written, if another tab saved first.
   */
  async saveWrites(writes, name = this.campaign.name) {
    const campaign = { ...this.campaign, name };
    const pendingWrites = { ...this.#unsavedWrites, ...writes };
    const baseRevision = this.#revision ?? UNSAVED_REVISION;
    let newRevision = null;
    try {
      newRevision = await this.#store.save(campaign, baseRevision, pendingWrites);
    } catch (error) {
      if (!(error instanceof StorageError)) throw error;
      this.storageError = error;
      if (!this.isMemoryOnly) throw error;
    }
    if (newRevision === null && !this.isMemoryOnly) {
      // A retry cannot succeed while the newer revision cannot be loaded.
      if (this.#hasLoadFailed) throw this.storageError;
      return false;
    }

    this.campaign = campaign;
    for (const [key, text] of Object.entries(writes)) {
      if (text === null) delete this.documents[key];
      else this.documents[key] = text;
    }
    this.hasUnsavedChanges = newRevision === null;
    this.#unsavedWrites = newRevision === null ? pendingWrites : {};
    if (newRevision !== null) {
      this.campaign.isSaved = true;
      this.isDeleted = false;
      this.#revision = newRevision;
      this.storageError = null;
      this.isMemoryOnly = false;
    }
    return true;
  }

  /**
   * Like `saveWrites`, but also delete every document that is not in `documents`.
   * @param {Documents} documents
   */
  replaceDocuments(documents) {
    const deletions = Object.fromEntries(Object.keys(this.documents).map((key) => [key, null]));
    return this.saveWrites({ ...deletions, ...documents });
  }
}
