import { formatMessage } from "../../shared/i18n.js";

/** @import { Message } from "../../protocol/views.js" */

/** The damaged and missing records of the open campaign, until the GM dismisses them. */
export class StorageProblemLog {
  /** @type {string[]} */
  messages = [];
  /** @type {Set<string>} Python repeats a problem on each reopening, until its repair is saved. */
  #seenMessages = new Set();

  /** @param {Message[]} problems */
  addProblems(problems) {
    for (const message of problems.map(formatMessage)) {
      if (!this.#seenMessages.has(message)) this.messages.push(message);
      this.#seenMessages.add(message);
    }
  }

  dismissProblems() {
    this.messages = [];
  }
}
