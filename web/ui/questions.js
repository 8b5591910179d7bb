import { html } from "lit-html";
import { formatMessage, translate } from "../shared/i18n.js";
import { preventRepeatedEvent, stopPropagation } from "./events.js";
import { readFields, renderFields } from "./fields.js";

/** @import { Answers } from "../protocol/rpc.js" */
/** @import { Question } from "../protocol/views.js" */

/** @param {Question} question */
function renderQuestion({ name, note, fields }) {
  return html`<fieldset>
    <legend class="un-name">${name}</legend>
    <p class="un-aside">${formatMessage(note)}</p>
    ${renderFields(fields)}
  </fieldset>`;
}

/**
 * Render one form for all `questions` that a command needs answered before it can run.
 * @param {Question[]} questions
 * @param {(answers: Record<string, Answers> | null) => void} onClose Receives the answers by
 *   character id, or null if the GM cancels.
 */
export function renderQuestions(questions, onClose) {
  const handleSubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    stopPropagation(event);
    const fieldsets = /** @type {Element} */ (event.currentTarget).querySelectorAll("fieldset");
    const answerEntries = questions.map((question, index) => [
      question.who,
      readFields(fieldsets[index], question.fields),
    ]);
    onClose(Object.fromEntries(answerEntries));
  };
  return html`<form class="un-questions" @submit=${handleSubmit} @change=${stopPropagation}>
    ${questions.map(renderQuestion)}
    <div class="un-buttons">
      <button class="un-button" data-main
        @click=${preventRepeatedEvent}>${translate("ui.button.confirm")}</button>
      <button type="button" class="un-button"
        @click=${() => onClose(null)}>${translate("ui.button.cancel")}</button>
    </div>
  </form>`;
}
