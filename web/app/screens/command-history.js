import { readPreference, writePreference } from "../storage/preferences.js";

const MAX_COMMANDS = 50;
const DRAFT_INDEX = -1;

/** The commands typed earlier, with a cursor for browsing them. They persist across visits. */
export class CommandHistory {
  /** Newest first. */
  #commands = readPreference("commands") ?? [];
  #index = DRAFT_INDEX;
  /** The unsent text, which is restored when the cursor returns to `DRAFT_INDEX`. */
  #draft = "";

  /**
   * Store `text` as the draft, and move the cursor to it.
   * @param {string} text
   */
  setDraft(text) {
    this.#draft = text;
    this.#index = DRAFT_INDEX;
  }

  /** @param {string} command */
  addCommand(command) {
    const otherCommands = this.#commands.filter((previous) => previous !== command);
    this.#commands = [command, ...otherCommands].slice(0, MAX_COMMANDS);
    writePreference("commands", this.#commands);
    this.setDraft("");
  }

  /**
   * @param {1 | -1} step 1 moves to an older command, and -1 to a newer one.
   * @returns {string} The text at the cursor.
   */
  moveCursor(step) {
    this.#index = Math.max(DRAFT_INDEX, Math.min(this.#commands.length - 1, this.#index + step));
    return this.#commands[this.#index] ?? this.#draft;
  }
}
