import { getErrorButtons, getErrorMessage } from "../shared/errors.js";
import { allowRepeatedClick, isRepeatedEvent } from "./events.js";

/** @import { Button } from "../protocol/views.js" */

/**
 * Return a function that restores focus if the focused element has since been removed. It focuses
 * the nearest focusable element on the path of `event` that is still connected.
 * @param {Event} event
 */
function captureFocus(event) {
  const path = /** @type {HTMLElement[]} */ (event.composedPath());
  const ownerDocument = path[0]?.ownerDocument;
  const hasFocusedElement = () => ownerDocument?.activeElement !== ownerDocument?.body;
  const hadFocusedElement = hasFocusedElement();
  return () => {
    // In Roll20's panel, the GM may by now be typing in the chat box, outside this document.
    if (!hadFocusedElement || hasFocusedElement() || !ownerDocument?.hasFocus()) return;
    path
      .find((element) => element.isConnected && element.matches?.("button, [tabindex]"))
      ?.focus({ preventScroll: true });
  };
}

/** Runs the tasks of a group of controls, and keeps the last task's error. */
export class TaskRunner {
  errorMessage = "";
  /** @type {Button[]} What the last error offered. They apply while `errorMessage` is set. */
  errorButtons = [];
  #runningTaskCount = 0;
  #onChange;

  /** @param {() => void} onChange Called when a task starts and when it settles. */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  get isBusy() {
    return this.#runningTaskCount > 0;
  }

  /**
   * Run `task`, unless another is running or `event` is repeated.
   * @param {Event} event The triggering event. Its default action is prevented.
   * @param {() => unknown} task
   * @param {{ isRepeatable?: boolean }} [options] A repeatable task runs for every click on its
   *   button, even while other tasks are running.
   */
  async run(event, task, { isRepeatable = false } = {}) {
    event.preventDefault();
    if ((this.isBusy && !isRepeatable) || isRepeatedEvent(event)) return;
    if (isRepeatable) allowRepeatedClick(event);
    const restoreFocus = captureFocus(event);
    this.#runningTaskCount += 1;
    this.errorMessage = "";
    try {
      const result = task();
      this.#onChange();
      await result;
    } catch (error) {
      this.errorMessage = getErrorMessage(error);
      this.errorButtons = getErrorButtons(error);
    }
    this.#runningTaskCount -= 1;
    this.#onChange();
    restoreFocus();
  }
}
