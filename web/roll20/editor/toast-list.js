import { translate } from "../../shared/i18n.js";
import { getChatInputBounds } from "./chat-elements.js";
import { createElement } from "./dom.js";

/** @typedef {{ label: string, run(): void }} ToastAction */

const MAX_TOAST_COUNT = 4;
const CHAT_INPUT_GAP_PX = 12;

/** @param {ToastAction} action */
function createActionButton({ label, run }) {
  const button = createElement("button", {
    type: "button",
    className: "action",
    textContent: label,
  });
  // Roll20's scripts can reach this button, and must not be able to run a command.
  button.addEventListener("click", ({ isTrusted }) => isTrusted && run());
  return button;
}

/** Messages above the chat input that only the current user sees. */
export class ToastList {
  element = createElement("div", { className: "toasts" });

  /**
   * Show `text` until the user dismisses it or `clear` is called.
   * @param {string} text
   * @param {string} [command] The command that `text` refers to.
   * @param {ToastAction[]} [actions]
   */
  show(text, command, actions = []) {
    const dismissButton = createElement("button", {
      type: "button",
      textContent: translate("page.dismiss"),
    });
    const toast = createElement(
      "div",
      { role: "alert" },
      createElement("b", { textContent: translate("page.name") }),
      dismissButton,
      ...(command ? [createElement("code", { textContent: command })] : []),
      createElement("p", { textContent: text }),
      ...actions.map(createActionButton),
    );
    dismissButton.addEventListener("click", () => toast.remove());
    this.element.replaceChildren(...[...this.element.children, toast].slice(-MAX_TOAST_COUNT));
    const inputTop = getChatInputBounds()?.top || innerHeight;
    this.element.style.bottom = `${innerHeight - inputTop + CHAT_INPUT_GAP_PX}px`;
  }

  clear() {
    this.element.replaceChildren();
  }
}
