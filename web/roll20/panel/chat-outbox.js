import { translate, translatePlural } from "../../shared/i18n.js";
import { SerialQueue } from "../../shared/serial-queue.js";
import { createCopyAction } from "../../ui/clipboard.js";
import { formatChatMessage } from "./chat-message.js";
import { formatRollTemplate, GM_TARGET } from "./chat-syntax.js";

/** @import { ChatMessage } from "../../protocol/rpc.js" */
/** @import { EditorApi, RpcProxy } from "../rpc-interfaces.js" */
/** @import { ButtonSigner } from "./chat-buttons.js" */
/** @import { Warnings } from "./warnings.js" */

const WARNING_KEY = "unsent";
const POST_ERROR_KEYS = {
  inputMissing: "roll20.missing.box",
  notAccepted: "roll20.missing.untaken",
};

/** @param {ChatMessage} message */
const isRequest = (message) => message.is_request;

/** @param {string} text */
function formatNote(text) {
  const label = translate("roll20.card.note");
  return formatRollTemplate({ title: translate("page.name"), rows: [[label, text]] }, GM_TARGET);
}

/** Posts lines to Roll20's chat, and keeps those that fail for the GM to copy or retry. */
export class ChatOutbox {
  /** When the players were last asked to roll, as `performance.now()`. A reload counts as that. */
  lastRequestTime = 0;
  /** @type {(line: string) => void} Called when a chat button has posted its line. */
  onButtonPosted = () => {};
  /** Formatting is asynchronous, and messages must stay in order. */
  #queue = new SerialQueue();
  /** @type {string[]} */
  #unsentLines = [];
  #editor;
  #warnings;
  #signer;
  #hasChatLog;

  /**
   * @param {RpcProxy<EditorApi>} editor
   * @param {Warnings} warnings
   * @param {ButtonSigner} signer
   * @param {() => boolean} hasChatLog
   */
  constructor(editor, warnings, signer, hasChatLog) {
    this.#hasChatLog = hasChatLog;
    this.#editor = editor;
    this.#warnings = warnings;
    this.#signer = signer;
  }

  /**
   * Return each of `messages` as a line of chat. A request is followed by a note if nobody's answer
   * could be read.
   * @param {ChatMessage[]} messages
   */
  async formatMessages(messages) {
    const hasRolls = messages.some(({ rows }) => rows.some(({ rolls }) => rolls));
    const canReadRolls = this.#hasChatLog();
    const options = { signer: this.#signer, canReadRolls };
    const lines = await Promise.all(messages.map((message) => formatChatMessage(message, options)));
    const isUnanswerable = hasRolls && !canReadRolls && messages.some(isRequest);
    return isUnanswerable ? [...lines, formatNote(translate("roll20.roll.unreadable"))] : lines;
  }

  /** @param {ChatMessage[]} messages */
  postMessages(messages) {
    if (messages.some(isRequest)) this.lastRequestTime = performance.now();
    return this.#queue.enqueue(async () => this.postLines(await this.formatMessages(messages)));
  }

  /**
   * Verify the `target` of a pressed button. Return its command, or else post its line.
   * @param {string} target
   */
  async pressButton(target) {
    const action = await this.#signer.verifyTarget(target);
    if ("command" in action) return action.command;
    await this.postLines([action.line]);
    this.onButtonPosted(action.line);
    return null;
  }

  /** @param {string[]} lines Messages in Roll20's chat syntax. */
  async postLines(lines) {
    const errors = await Promise.all(lines.map((line) => this.#editor.postChatMessage(line)));
    const firstError = errors.find(Boolean);
    if (!firstError) return;
    this.#unsentLines.push(...lines.filter((_line, index) => errors[index]));
    const reason = translate(POST_ERROR_KEYS[firstError]);
    const text = translatePlural("roll20.unsent", this.#unsentLines.length, { reason });
    this.#warnings.show(WARNING_KEY, text, [
      { ...createCopyAction(() => this.#unsentLines.join("\n")), label: translate("roll20.copy") },
      { label: translate("page.retry"), run: () => this.postLines(this.#drainUnsentLines()) },
      { label: translate("page.dismiss"), run: () => this.#drainUnsentLines() },
    ]);
  }

  /**
   * Whisper `text` to the GM.
   * @param {string} text
   */
  whisperNote(text) {
    this.#queue.enqueue(() => this.postLines([formatNote(text)]));
  }

  #drainUnsentLines() {
    this.#warnings.clear(WARNING_KEY);
    return this.#unsentLines.splice(0);
  }
}
