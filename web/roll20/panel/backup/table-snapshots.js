import { generateId } from "../../../app/storage/campaign-store.js";
import { getDecisionsKey, getDismissedKey, readStringList } from "../../storage.js";
import { convertToText, EMPTY_SHARD } from "../shards.js";
import {
  createCampaignItems,
  getLineage,
  getShardKeyPrefix,
  readHeader,
  writeHeader,
} from "../table-items.js";

/** @import { Campaign } from "../../../app/storage/campaign-store.js" */
/** @import { Lineage } from "../../../protocol/rpc.js" */
/** @import { ExtensionStore } from "../extension-store.js" */
/** @import { StoredHeader } from "../table-items.js" */

/** Reads and replaces a stored table as a whole, without decoding its shards. */
export class TableSnapshots {
  #store;

  /** @param {ExtensionStore} store */
  constructor(store) {
    this.#store = store;
  }

  /**
   * Return a campaign's header and decisions, and a revision that changes with either.
   * @param {string} campaignId
   */
  async #readState(campaignId) {
    const [header, decisions] = await Promise.all([
      this.#store.unsavedState?.header ?? readHeader(campaignId),
      readStringList(getDecisionsKey(campaignId)),
    ]);
    // Decisions are only ever added.
    return { header, decisions, revision: `${header.revision}/${decisions.length}` };
  }

  /**
   * @param {string} campaignId
   * @param {StoredHeader} header
   * @returns {Promise<Record<string, string>>} The encoded shards, by name.
   */
  async #readShards(campaignId, { shelves }) {
    const storedShards = await chrome.storage.local.get(shelves);
    const shards = { ...storedShards, ...this.#store.unsavedState?.shards };
    const prefixLength = getShardKeyPrefix(campaignId).length;
    return Object.fromEntries(
      shelves.map((key) => [key.slice(prefixLength), convertToText(shards[key] ?? "")]),
    );
  }

  /**
   * Return what identifies the stored state of `campaign`. A new lineage is stored first.
   * @param {Campaign} campaign
   * @returns {Promise<{ revision: string, lineage: Lineage, dismissedIds: string[] }>}
   */
  async readVersion(campaign) {
    const { id, name } = campaign;
    const [{ header, revision }, dismissedIds] = await Promise.all([
      this.#readState(id),
      readStringList(getDismissedKey(id)),
    ]);
    const lineage = getLineage(header);
    if (!lineage.length || lineage === header.lineage) return { revision, lineage, dismissedIds };
    await this.#store.runExclusively(async () => {
      const latestHeader = await readHeader(id);
      if (!latestHeader.shelves.length) return;
      await writeHeader(id, { name, ...latestHeader, lineage: getLineage(latestHeader) });
    });
    return this.readVersion(campaign);
  }

  /**
   * Return the player id of the GM who made the last change, if that was in another browser.
   * @param {Campaign} campaign
   */
  async readLeaderId({ id }) {
    return (await this.#readState(id)).header.leaderId ?? null;
  }

  /**
   * @param {Campaign} campaign
   * @param {string} expectedRevision From `readVersion`. If it is outdated, the result is null.
   */
  async readSnapshot({ id }, expectedRevision) {
    const shards = await this.#readShards(id, (await this.#readState(id)).header);
    const { decisions, revision } = await this.#readState(id);
    return revision === expectedRevision ? { shards, decisions } : null;
  }

  /**
   * Atomically replace the content of `campaign`.
   * @param {Campaign} campaign
   * @param {string} expectedRevision From `readVersion`.
   * @param {object} replacement
   * @param {Record<string, string>} replacement.shards
   * @param {string[]} replacement.decisions
   * @param {Lineage} replacement.lineage
   * @param {string[]} replacement.dismissedIds
   * @param {string | null} replacement.leaderId
   * @param {string | null} replacement.keptName If set, the old content becomes a campaign of this name.
   * @returns {Promise<boolean>} False, with nothing written, if `expectedRevision` is outdated.
   */
  replaceCampaign(campaign, expectedRevision, replacement) {
    const { shards, decisions, lineage, dismissedIds, leaderId, keptName } = replacement;
    const { id } = campaign;
    return this.#store.runExclusively(async () => {
      const { header, revision } = await this.#readState(id);
      if (revision !== expectedRevision) return false;
      const keptCampaign = keptName && { id: generateId(), name: keptName };
      const keptTable = keptCampaign
        ? createCampaignItems(keptCampaign, await this.#readShards(id, header), {
            lineage: getLineage(header),
          })
        : null;
      const newTable = createCampaignItems(campaign, shards, { lineage, leaderId });
      await writeHeader(id, newTable.header, {
        ...keptTable?.items,
        ...Object.fromEntries(header.shelves.map((key) => [key, EMPTY_SHARD])),
        ...newTable.items,
        [getDecisionsKey(id)]: decisions,
        [getDismissedKey(id)]: dismissedIds,
      });
      return true;
    });
  }
}
