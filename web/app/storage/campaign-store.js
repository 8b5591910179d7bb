/** The interface of a campaign store, and what its implementations share. */

import { translate } from "../../shared/i18n.js";

/** @import { Documents, Writes } from "../../protocol/rpc.js" */

/**
 * @typedef {object} Campaign
 * @property {string} id
 * @property {string} name
 * @property {boolean} [isSaved] It has been seen in the store, so its absence means a deletion.
 */

/**
 * Both methods reject with a `StorageError`.
 * @typedef {object} CampaignStore
 * @property {(id: string, knownRevision: string | null)
 *   => Promise<{ name?: string, revision: string, documents?: Documents }>} load
 *   Read a campaign. `documents` is omitted if the stored revision equals `knownRevision`.
 * @property {(campaign: Campaign, baseRevision: string, writes: Writes)
 *   => Promise<string | null>} save
 *   Apply `writes` atomically and return the new revision. If the stored revision is not
 *   `baseRevision`, because another tab saved first, write nothing and return null.
 */

/** The revision of a campaign that has never been saved. */
export const UNSAVED_REVISION = "";

/** The store is full or unavailable. `message` is for the user. */
export class StorageError extends Error {
  /** @param {unknown} cause */
  constructor(cause) {
    const isFull = cause instanceof DOMException && cause.name === "QuotaExceededError";
    super(translate(isFull ? "page.store.full" : "page.store.blocked"), { cause });
    this.isFull = isFull;
  }
}

/**
 * Return the campaign of a first visit. Its id is a constant, so that two tabs share it.
 * @returns {Campaign}
 */
export function createDefaultCampaign() {
  return { id: "first", name: translate("page.campaign.first") };
}

/** Return a random id for a campaign or a revision. */
export function generateId() {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}
