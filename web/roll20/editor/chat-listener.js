/** Carries players' rolls, the GM's macros and the GM's chat buttons to the panel. */

import { getErrorMessage } from "../../shared/errors.js";
import { translate } from "../../shared/i18n.js";
import { BUTTON_PREFIX } from "../command-lines.js";
import { connectRpc, createDocumentTransport } from "../rpc.js";
import { sleep } from "../sleep.js";
import { addChatListener } from "./chat-elements.js";
import { cancelEvent } from "./chat-input.js";
import { ChatLog } from "./chat-log.js";
import { isElement } from "./dom.js";
import { answerQueries } from "./macro-queries.js";
import { awaitBridgeQuery } from "./timeout.js";

/** @import { ObservedRoll } from "../../protocol/rpc.js" */
/** @import { ChatBridgeApi, MacroCommand, PanelApi, RpcProxy } from "../rpc-interfaces.js" */
/** @import { ToastList } from "./toast-list.js" */

/**
 * @typedef {object} ChatListenerOptions
 * @property {Promise<unknown>} panelRequested Resolves once Unnerved is in use in this game.
 * @property {() => Promise<RpcProxy<PanelApi>>} getPanel
 * @property {(command: string) => unknown} runCommand
 * @property {ToastList} toasts
 */

const POLL_INTERVAL_MS = 100;
/** A macro runs at once only this soon after the GM's own click or key. */
const USER_ACTION_TIMEOUT_MS = 1000;
/** About as many messages as Roll20 replays. */
const MAX_BUFFERED_ROLLS = 100;

export class ChatListener {
  #lastUserActionTime = -Infinity;
  /** @type {ObservedRoll[] | null} The rolls that wait for the panel to be needed. */
  #bufferedRolls = [];
  #log = new ChatLog((roll) => this.#forwardRoll(roll));
  /** @type {RpcProxy<ChatBridgeApi>} */
  #bridge;
  #options;

  /** @param {ChatListenerOptions} options */
  constructor(options) {
    this.#options = options;
    this.#bridge = connectRpc(
      createDocumentTransport("chat-editor", "chat-bridge"),
      { handleMacroCommands: (/** @type {MacroCommand[]} */ items) => this.#runMacro(items) },
      ["attachToChat"],
    );
  }

  /** Call this once the game has loaded, and only for a GM. */
  async start() {
    addChatListener("click", (event) => this.#handleUserAction(event));
    addChatListener("keydown", (event) => event.key === "Enter" && this.#handleUserAction(event));
    this.#options.panelRequested.then(() => {
      const rolls = this.#bufferedRolls ?? [];
      this.#bufferedRolls = null;
      for (const roll of rolls) this.#forwardRoll({ ...roll, is_history: true });
    });
    let state = await this.#attach();
    while (state?.isLoadingHistory) {
      await sleep(POLL_INTERVAL_MS);
      state = await this.#attach();
    }
    this.#log.finishHistory(state?.isLoadingHistory === false);
    if (state?.hasUnusableMacros) this.#options.toasts.show(translate("roll20.macro.missing"));
  }

  /** Resolve to the state of Roll20's chat, or to null if the bridge does not respond. */
  #attach() {
    this.#log.attach();
    return awaitBridgeQuery(this.#bridge.attachToChat());
  }

  /** @param {unknown} error */
  #showError(error) {
    this.#options.toasts.show(getErrorMessage(error));
  }

  /** @param {ObservedRoll} roll */
  #forwardRoll(roll) {
    if (this.#bufferedRolls) {
      this.#bufferedRolls = [...this.#bufferedRolls, roll].slice(-MAX_BUFFERED_ROLLS);
    } else {
      const promise = this.#options.getPanel().then((panel) => panel.processRoll(roll));
      promise.catch((error) => this.#showError(error));
    }
  }

  /** @param {Event} event It has yet to reach Roll20's own listeners. */
  #handleUserAction(event) {
    if (!event.isTrusted) return;
    this.#attach();
    const target = isElement(event.target) ? event.target : null;
    // A player can write a link, in chat or in a handout, that calls a macro when it is pressed.
    const isPlayerContent = target?.closest("a[href], #textchat");
    this.#lastUserActionTime = isPlayerContent ? -Infinity : performance.now();
    const href = target?.closest("#textchat a")?.getAttribute("href");
    if (event.type === "click" && href?.startsWith(BUTTON_PREFIX)) {
      cancelEvent(event);
      this.#pressButton(href).catch((error) => this.#showError(error));
    }
  }

  /** @param {string} href */
  async #pressButton(href) {
    const command = await (await this.#options.getPanel()).pressChatButton(href);
    if (command) this.#options.runCommand(command);
  }

  /** @param {MacroCommand[]} items */
  #runMacro(items) {
    const isUserAction = performance.now() - this.#lastUserActionTime < USER_ACTION_TIMEOUT_MS;
    this.#lastUserActionTime = -Infinity;
    const commands = items.map(({ command }) => String(command));
    const run = () => {
      try {
        for (const command of answerQueries(commands)) this.#options.runCommand(command);
      } catch (error) {
        this.#showError(error);
      }
    };
    if (isUserAction && items.every(({ isOwn }) => isOwn)) return run();
    const action = { label: translate("roll20.macro.run"), run };
    this.#options.toasts.show(translate("roll20.macro.confirm"), commands.join("\n"), [action]);
  }
}
