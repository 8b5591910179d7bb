import { html } from "lit-html";
import { formatMessage, translate } from "../../shared/i18n.js";
import { AsyncResource } from "../../ui/async-resource.js";
import { renderCommandError, sendButtonCommand } from "../../ui/buttons.js";
import { defineComponent, renderError } from "../../ui/component.js";
import { preventRepeatedEvent } from "../../ui/events.js";
import { renderFields } from "../../ui/fields.js";
import { TaskRunner } from "../../ui/task-runner.js";

/** @import { Button, System } from "../../protocol/views.js" */
/** @import { App } from "../app.js" */

/**
 * @typedef {object} EntryFormProps
 * @property {() => void} onAdded Not called after "Add, and type another".
 * @property {(hasInput: boolean) => void} onInputChange Called on each edit and on a reset.
 */

/** The form for typing in one character of `system`. */
export const renderManualEntryForm = defineComponent((rerender) => {
  const taskRunner = new TaskRunner(rerender);
  /** @type {AsyncResource<Record<System, Button>>} */
  const entryForms = new AsyncResource(rerender);
  let statusMessage = "";
  /** @type {HTMLFormElement} The form that was last submitted. */
  let entryForm;
  let shouldStayOpen = false;

  return (
    /** @type {App} */ app,
    /** @type {System} */ system,
    /** @type {EntryFormProps} */ { onAdded, onInputChange },
  ) => {
    entryForms.loadOnChange([app], () => app.session.query("get_entry_forms", {}));
    const button = entryForms.value?.[system];
    if (!button) return renderError(entryForms.errorMessage);

    /** @param {HTMLFormElement} form */
    function handleAdded(form) {
      if (!shouldStayOpen) return onAdded();
      statusMessage = translate("page.add.added", {
        name: app.latestCards[0]?.rows[0]?.name ?? "",
      });
      form.reset();
      form.querySelector("input")?.focus();
    }

    const handleSubmit = (/** @type {SubmitEvent} */ event) => {
      const form = /** @type {HTMLFormElement} */ (event.currentTarget);
      taskRunner.run(event, async () => {
        statusMessage = "";
        shouldStayOpen = Boolean(event.submitter?.hasAttribute("data-another"));
        entryForm = form;
        if (await sendButtonCommand(button, app, { form })) handleAdded(form);
      });
    };
    // An offered command holds the values that were submitted, so an edit withdraws it.
    const handleInput = () => {
      onInputChange(true);
      taskRunner.errorMessage = "";
      rerender();
    };
    const offerHost = app.createButtonHost(() => handleAdded(entryForm));
    return html`<form class="stack entry-form" @submit=${handleSubmit} @input=${handleInput}
      @reset=${() => onInputChange(false)}>
      ${renderFields(button.fields ?? [])} ${renderCommandError(taskRunner, offerHost)}
      <div class="un-buttons">
        <button class="un-button" data-main aria-disabled=${taskRunner.isBusy}
          @click=${preventRepeatedEvent}>${formatMessage(button.label)}</button>
        <button class="un-button" data-another aria-disabled=${taskRunner.isBusy}
          @click=${preventRepeatedEvent}>${translate("page.add.another")}</button>
        <span class="un-facts" role="status">${statusMessage}</span>
      </div>
    </form>`;
  };
});
