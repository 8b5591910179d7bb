/** @import { Message } from "../protocol/views.js" */

/** A failure of the engine itself, as opposed to a `UserError`. */
export class EngineError extends Error {
  /**
   * @param {"unsupported" | "start" | "died" | "hung" | "stopped" | "bug"} kind The browser has no
   *   WebAssembly; the Worker failed to start, crashed, timed out or was stopped; or Python raised
   *   an exception. It selects the message.
   * @param {string} [detail] The technical cause, such as a traceback.
   */
  constructor(kind, detail = "") {
    super(detail ? `${kind}: ${detail}` : kind);
    this.name = "EngineError";
    this.kind = kind;
    this.detail = detail;
    // The last line of a traceback names the exception.
    const cause = detail.split("\n").at(-1) ?? "";
    /** @type {Message} */
    this.userMessage = { key: `engine.${kind}`, values: { cause } };
  }
}
