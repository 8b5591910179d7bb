/** The entries of one command's real dice, and the grid that Python derives from them. */

import { SerialQueue } from "../../shared/serial-queue.js";

/** @import { DiceGrid, DiceGridCell, DiceGridRequest } from "../../protocol/rpc.js" */

/** @typedef {Omit<DiceGridRequest, "command" | "selection">} PreviewInput */

export class DiceGridModel {
  /** @type {DiceGrid} */
  grid = { rows: [], rolled: {}, is_complete: false };
  /** @type {DiceGridCell[]} The cells of all rows, in reading order. */
  cells = [];
  /**
   * @type {Record<string, string>} By cell key. The text of a cell that has left the grid is kept,
   *   so that reverting a correction restores it.
   */
  texts = {};
  /** @type {Set<string>} The keys whose text Python rolled. */
  rolledKeys = new Set();
  #revision = 0;
  #previewedRevision = -1;
  #refreshQueue = new SerialQueue();
  #preview;

  /** @param {(input: PreviewInput) => Promise<DiceGrid>} preview */
  constructor(preview) {
    this.#preview = preview;
  }

  /** Whether a text has changed since `grid` was derived. */
  get isStale() {
    return this.#previewedRevision !== this.#revision;
  }

  get blankCount() {
    return this.cells.filter((cell) => this.isBlank(cell)).length;
  }

  get typedCount() {
    return this.cells.filter((cell) => !this.isBlank(cell) && !this.rolledKeys.has(cell.key))
      .length;
  }

  /** @param {DiceGridCell} cell */
  isBlank({ key }) {
    return !this.texts[key]?.trim();
  }

  /**
   * @param {string} key
   * @param {string} text
   */
  setText(key, text) {
    this.texts[key] = text;
    this.rolledKeys.delete(key);
    this.#revision += 1;
  }

  /**
   * Return the first blank or invalid cell after the one with `key`, wrapping round at the end.
   * @param {string} [key] Without it, the search starts at the first cell.
   */
  findNextOpenCell(key) {
    const index = this.cells.findIndex((cell) => cell.key === key);
    const candidates = [...this.cells.slice(index + 1), ...this.cells.slice(0, Math.max(index, 0))];
    return candidates.find((cell) => this.isBlank(cell) || cell.error);
  }

  /**
   * Update `grid` after any refresh in progress. Without `options`, an up-to-date grid is kept.
   * @param {Omit<PreviewInput, "dice_entries">} [options]
   */
  refresh(options) {
    return this.#refreshQueue.enqueue(async () => {
      if (!options && !this.isStale) return;
      const revision = this.#revision;
      this.grid = await this.#preview({ ...options, dice_entries: { ...this.texts } });
      this.#previewedRevision = revision;
      this.cells = this.grid.rows.flatMap((row) => row.cells);
      for (const [key, text] of Object.entries(this.grid.rolled)) {
        if (this.texts[key]?.trim()) continue; // it was typed while Python was rolling
        this.texts[key] = text;
        this.rolledKeys.add(key);
      }
    });
  }
}
