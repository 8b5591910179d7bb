import { html } from "lit-html";
import { defineComponent, renderError } from "./component.js";
import { TaskRunner } from "./task-runner.js";

/** @import { HostAction } from "./host.js" */

const DONE_LABEL_DURATION_MS = 2000;

/** A button that runs a `HostAction` instead of sending a command. */
export const renderActionButton = defineComponent((rerender) => {
  const runner = new TaskRunner(rerender);
  let isRecentlyDone = false;

  /** @param {HostAction} action */
  async function runAction(action) {
    await action.run();
    isRecentlyDone = true;
    setTimeout(() => {
      isRecentlyDone = false;
      rerender();
    }, DONE_LABEL_DURATION_MS);
  }

  return (/** @type {HostAction} */ action, /** @type {string} */ className = "un-link") => {
    const label = (isRecentlyDone && action.doneLabel) || action.label;
    const handleClick = (/** @type {Event} */ event) => runner.run(event, () => runAction(action));
    return html`<button type="button" class=${className} aria-disabled=${runner.isBusy}
      @click=${handleClick}>${label}</button>${renderError(runner.errorMessage)}`;
  };
});
