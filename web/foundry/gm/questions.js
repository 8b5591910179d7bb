/** The window that asks the GM for the values that a sheet does not have. */

import { html } from "lit-html";
import { translate } from "../../shared/i18n.js";
import { renderQuestions } from "../../ui/questions.js";
import { openWindow } from "../client/index.js";

/** @import { Answers } from "../../protocol/rpc.js" */
/** @import { Question } from "../../protocol/views.js" */

/**
 * @param {Question[]} questions
 * @returns {Promise<Record<string, Answers> | null>} Null if the GM cancels or closes the window.
 */
export async function askQuestions(questions) {
  /** @type {PromiseWithResolvers<Record<string, Answers> | null>} */
  const { promise, resolve } = Promise.withResolvers();
  const title = translate("foundry.questions.title");
  const questionWindow = await openWindow(
    { id: `questions-${foundry.utils.randomID()}`, title, width: 440 },
    () => html`<p class="un-aside">${translate("foundry.questions.why")}</p>
      ${renderQuestions(questions, resolve)}`,
  );
  questionWindow.handleClose = () => resolve(null);
  return promise.finally(() => questionWindow.close());
}
