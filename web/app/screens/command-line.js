import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { formatMessage, translate } from "../../shared/i18n.js";
import { renderCommandError } from "../../ui/buttons.js";
import { defineComponent } from "../../ui/component.js";
import { TaskRunner } from "../../ui/task-runner.js";
import { CommandHistory } from "./command-history.js";

/** @import { Operations } from "../../protocol/rpc.js" */
/** @import { CardView } from "../../protocol/views.js" */
/** @import { App } from "../app.js" */

/** @typedef {Operations["complete_command"][1]["choices"][number]} Completion */

const MAX_COMPLETIONS = 8;

/** The input for typed commands, with completion and history. */
export const renderCommandLine = defineComponent((rerender) => {
  const taskRunner = new TaskRunner(rerender);
  const commandHistory = new CommandHistory();
  let text = "";
  /** Incremented on each change of `text`, so that an outdated completion response is ignored. */
  let textVersion = 0;
  /** @type {Completion[]} */
  let completions = [];
  /** The index of the highlighted completion, or -1. */
  let activeIndex = -1;
  /** @type {CardView[] | undefined} `app.latestCards` at the previous render. */
  let previousCards;

  /**
   * Set the text, and close the completion list.
   * @param {string} newText
   */
  function setText(newText) {
    text = newText;
    textVersion += 1;
    completions = [];
    activeIndex = -1;
    rerender();
  }

  /**
   * @param {App} app
   * @param {string} newText
   */
  async function handleTextInput(app, newText) {
    text = newText;
    commandHistory.setDraft(text);
    activeIndex = -1;
    taskRunner.errorMessage = "";
    const requestVersion = ++textVersion;
    const response = text
      ? await app.session.query("complete_command", { text }).catch(() => null)
      : null;
    if (requestVersion !== textVersion) return;
    completions = (response?.choices ?? [])
      .filter((completion) => completion.text.trim() !== text.trim())
      .slice(0, MAX_COMPLETIONS);
    rerender();
  }

  /**
   * @param {App} app
   * @param {Completion} completion
   */
  function acceptCompletion(app, completion) {
    setText(completion.text);
    handleTextInput(app, completion.text);
  }

  /**
   * Move through the completions if there are any, and otherwise through the history.
   * @param {1 | -1} step 1 for the up arrow, and -1 for the down arrow.
   */
  function handleArrowKey(step) {
    if (!completions.length) return setText(commandHistory.moveCursor(step));
    const startIndex = Math.max(activeIndex, step > 0 ? 0 : -1);
    activeIndex = (startIndex - step + completions.length) % completions.length;
    rerender();
  }

  /**
   * @param {App} app
   * @param {KeyboardEvent} event
   */
  function handleKeyDown(app, event) {
    // An IME uses the same keys to choose among its own candidates.
    if (event.isComposing) return;
    const isCompletionKey = event.key === "Tab" && !event.shiftKey && !text.endsWith(" ");
    const completion = completions[activeIndex] ?? (isCompletionKey ? completions[0] : undefined);
    if (event.key === "ArrowUp") handleArrowKey(1);
    else if (event.key === "ArrowDown") handleArrowKey(-1);
    else if (event.key === "Escape" && completions.length) setText(text);
    else if (completion && (isCompletionKey || event.key === "Enter")) {
      acceptCompletion(app, completion);
    } else return;
    event.preventDefault();
  }

  /** @param {App} app */
  async function submitCommand(app) {
    const command = text.trim();
    setText(text);
    if (!command || !(await app.sendCommand(command))) return;
    commandHistory.addCommand(command);
    // The GM may have started typing the next command while this one was waiting for Python.
    if (text.trim() === command) setText("");
  }

  /**
   * @param {App} app
   * @param {Completion} completion
   * @param {number} index
   */
  function renderCompletion(app, completion, index) {
    const handleMouseDown = (/** @type {Event} */ event) => {
      event.preventDefault();
      acceptCompletion(app, completion);
    };
    return html`<li role="option" id="completion-${index}" aria-selected=${index === activeIndex}
      @mousedown=${handleMouseDown}><b>${completion.label}</b>
      ${completion.hint ? formatMessage(completion.hint) : nothing}</li>`;
  }

  return (/** @type {App} */ app) => {
    // An error is obsolete once a command from another control has produced a result.
    if (app.latestCards !== previousCards) taskRunner.errorMessage = "";
    previousCards = app.latestCards;
    const handleInput = (/** @type {Event} */ { target }) =>
      handleTextInput(app, /** @type {HTMLInputElement} */ (target).value);
    const handleSubmit = (/** @type {Event} */ event) =>
      taskRunner.run(event, () => submitCommand(app));
    // An accepted offer replaces the rejected command.
    const offerHost = app.createButtonHost(() => setText(""));
    const items = completions.map((completion, index) => renderCompletion(app, completion, index));
    return html`<form class="command-line" @submit=${handleSubmit}>
      <ul role="listbox" id="completions" aria-label=${translate("page.command.choices")}
        ?hidden=${!completions.length}>${items}</ul>
      ${renderCommandError(taskRunner, offerHost)}
      <input role="combobox" aria-label=${translate("page.command.label")}
        aria-controls="completions" aria-autocomplete="list" aria-expanded=${completions.length > 0}
        aria-activedescendant=${activeIndex < 0 ? nothing : `completion-${activeIndex}`}
        placeholder=${translate("page.command.hint")} autocomplete="off" autocapitalize="off"
        spellcheck="false" enterkeyhint="send" .value=${live(text)} @input=${handleInput}
        @keydown=${(/** @type {KeyboardEvent} */ event) => handleKeyDown(app, event)}
        @blur=${() => queueMicrotask(() => setText(text))}>
      <button class="un-button" aria-disabled=${taskRunner.isBusy}>
        ${translate("page.command.run")}</button>
    </form>`;
  };
});
