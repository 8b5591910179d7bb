import { decodeEnvelope } from "./envelope.js";

/** @import { BackupHandout } from "../../../protocol/rpc.js" */
/** @import { HandoutApi, HandoutEntry } from "../../handout-interfaces.js" */
/** @import { RpcProxy } from "../../rpc-interfaces.js" */
/** @import { HandoutContent } from "./envelope.js" */

/** The decoded content of the game's handouts. One is read again when its stamp changes. */
export class HandoutCache {
  /** @type {Map<string, { stamp: string, content: Promise<HandoutContent> }>} By handout id. */
  #items = new Map();
  #editor;

  /** @param {RpcProxy<HandoutApi>} editor */
  constructor(editor) {
    this.#editor = editor;
  }

  /**
   * @param {string} id
   * @returns {Promise<HandoutContent>}
   */
  async #readContent(id) {
    const blob = await this.#editor.readHandout(id).catch(() => null);
    return blob === null ? { state: "timeout" } : decodeEnvelope(blob);
  }

  /** @param {string} id */
  async getContent(id) {
    return this.#items.get(id)?.content;
  }

  /**
   * Read a handout again. Until that ends, other callers get its previous content without waiting.
   * @param {string} id
   */
  async reloadHandout(id) {
    const previousItem = this.#items.get(id);
    const content = await this.#readContent(id);
    if (this.#items.get(id) === previousItem) {
      this.#items.set(id, { stamp: previousItem?.stamp ?? "", content: Promise.resolve(content) });
    }
    return content;
  }

  /**
   * @param {HandoutEntry} entry
   * @param {string | null} ownId
   * @returns {Promise<BackupHandout>}
   */
  async #describeHandout({ id, name, hasDefaultName, isShared, isWriteAnnounced, stamp }, ownId) {
    let item = this.#items.get(id);
    // The own handout changes after every command. It is reloaded in the background instead.
    if (!item || (item.stamp !== stamp && id !== ownId)) {
      item = { stamp, content: this.#readContent(id) };
      this.#items.set(id, item);
    }
    const { state, envelope } = await item.content;
    return {
      id,
      name,
      state,
      is_shared: isShared,
      is_original: hasDefaultName && envelope?.handoutId === id,
      is_write_announced: isWriteAnnounced,
      saved_time: envelope?.savedTime ?? 0,
      summary: envelope?.summary ?? "",
    };
  }

  /**
   * @param {HandoutEntry[]} entries
   * @param {string | null} ownId
   */
  describeHandouts(entries, ownId) {
    for (const id of this.#items.keys()) {
      if (!entries.some((entry) => entry.id === id)) this.#items.delete(id);
    }
    return Promise.all(entries.map((entry) => this.#describeHandout(entry, ownId)));
  }
}
