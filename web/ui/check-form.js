import { html, nothing } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { ref } from "lit-html/directives/ref.js";
import { buildCommand, formatOptions } from "../shared/command-builder.js";
import { formatMessage, translate } from "../shared/i18n.js";
import { AsyncResource } from "./async-resource.js";
import { renderCommandError } from "./buttons.js";
import { registerCheckForm } from "./check-form-registry.js";
import { defineComponent } from "./component.js";
import { preventRepeatedEvent, stopPropagation } from "./events.js";
import { applySelectedFills, getFieldControl, readFields, renderFields } from "./fields.js";
import { renderForecast } from "./forecast.js";
import { createFormError, submitForm, validateFields } from "./form-errors.js";
import { TaskRunner } from "./task-runner.js";

/** @import { Answers } from "../protocol/rpc.js" */
/** @import { CheckForm, Field, Forecast } from "../protocol/views.js" */
/** @import { CheckFormHandle } from "./check-form-registry.js" */
/** @import { GmHost } from "./host.js" */

/**
 * @typedef {object} CheckFormProps
 * @property {CheckForm} form
 * @property {string} targets The command's targets: "party", or the result of `formatMentions`.
 * @property {string} targetLabel The targets as the submit button names them: "the party", "Ada".
 * @property {boolean} [canAskPlayers] Show a button that asks the players to roll.
 * @property {boolean} [canRollOnce] Show a button that rolls one die for all, if `form.mob` is set.
 * @property {() => void} [onSent] Called after a check has been committed.
 */

/** Debounces typing, and keeps a forecast request from delaying the next command. */
const FORECAST_DEBOUNCE_MS = 150;

/** Opens the `<details>` around an invalid control, since a browser cannot focus a hidden one. */
const INVALID_CONTROL_LISTENER = {
  capture: true,
  handleEvent: (/** @type {Event} */ { target }) =>
    /** @type {Element} */ (target).closest("details")?.setAttribute("open", ""),
};

/**
 * Summarize `field` and its value, such as "Harder by 2".
 * @param {Field} field
 * @param {Answers} answers
 */
function summarizeField({ name, type, label, choices }, answers) {
  const value = answers[name];
  if (type === "choice") return choices?.find((choice) => choice.value === value)?.label ?? label;
  return type === "switch" ? label : `${formatMessage(label)} ${value}`;
}

/** A form that sends a check's command, with a forecast that updates as the user types. */
export const renderCheckForm = defineComponent((rerender) => {
  const runner = new TaskRunner(rerender);
  /** @type {AsyncResource<Forecast | undefined>} */
  const forecastResource = new AsyncResource(rerender);
  /** @type {HTMLFormElement | undefined} */
  let formElement;
  /** @type {{ props: CheckFormProps, host: GmHost }} */
  let latest;
  let editCount = 0;
  /** @type {CheckFormHandle} */
  const handle = {
    get system() {
      return latest.props.form.system;
    },
    lastEditTime: 0,
    rollCheck(targets) {
      if (formElement) validateFields(formElement, latest.props.form.fields);
      return sendCheck({ ...latest.props, targets }, latest.host);
    },
  };

  /** @param {Element} [element] */
  function setFormElement(element) {
    formElement = /** @type {HTMLFormElement | undefined} */ (element);
    if (element) registerCheckForm(element, handle);
  }

  /** @param {CheckFormProps} props */
  function buildCheckCommand({ form, targets }) {
    const answers = formElement ? readFields(formElement, form.fields) : {};
    return buildCommand(form.command, targets, formatOptions(answers));
  }

  /** @param {Field[]} fields */
  function clearSingleUseFields(fields) {
    for (const { name } of fields.filter(({ spent }) => spent)) {
      const control = formElement && getFieldControl(formElement, name);
      if (!control?.value) continue;
      control.value = "";
      editCount += 1;
      rerender();
    }
  }

  /**
   * @param {CheckFormProps} props
   * @param {GmHost} host
   * @param {string} [flag] An option to turn on.
   * @returns {Promise<boolean>} Whether the check was committed.
   */
  async function sendCheck(props, host, flag = "") {
    const { fields } = props.form;
    const command = buildCommand(buildCheckCommand(props), flag && `${flag}=yes`);
    const send = () => host.sendCommand?.(command);
    if (!formElement || !(await submitForm(formElement, fields, send))) return false;
    clearSingleUseFields(fields);
    return true;
  }

  /**
   * @param {CheckFormProps} props
   * @param {GmHost} host
   */
  async function loadForecast(props, host) {
    if (!formElement?.isConnected) return undefined;
    return host.getForecast(buildCheckCommand(props)).catch((error) => {
      throw createFormError(error, props.form.fields);
    });
  }

  function handleInput() {
    handle.lastEditTime = performance.now();
    editCount += 1;
    runner.errorMessage = "";
    rerender();
  }

  /** @param {Field[]} fields */
  function summarizeChangedFields(fields) {
    const container = formElement;
    if (!container) return [];
    const renderedFields = fields.filter(({ name }) => getFieldControl(container, name));
    const changedAnswers = readFields(container, renderedFields, true);
    return renderedFields
      .filter(({ name }) => name in changedAnswers)
      .map((field) => summarizeField(field, changedAnswers));
  }

  /**
   * The `<summary>` lists the changed fields, because they apply even while they are collapsed.
   * @param {Field[]} fields
   */
  function renderCollapsedFields(fields) {
    if (!fields.length) return nothing;
    const summaries = summarizeChangedFields(fields);
    const summary = summaries.length
      ? html`<b class="un-changed-fields">${formatMessage(summaries)}</b>`
      : nothing;
    return html`<details>
      <summary>${translate("ui.check.more")} ${summary}</summary>${renderFields(fields)}
    </details>`;
  }

  /** @param {CheckForm} form */
  function renderAllFields(form) {
    const fields = formElement ? applySelectedFills(formElement, form.fields) : form.fields;
    return html`${renderFields(fields.slice(0, form.common))}
      ${renderCollapsedFields(fields.slice(form.common))}`;
  }

  /**
   * @param {"" | "ask" | "once"} flag The option that the button turns on.
   * @param {string} label
   */
  function renderSubmitButton(flag, label) {
    return html`<button class="un-button" value=${flag} ?data-main=${!flag}
      aria-disabled=${runner.isBusy} @click=${preventRepeatedEvent}>${label}</button>`;
  }

  /** @param {CheckFormProps} props */
  function renderSubmitButtons({ form, targetLabel, canAskPlayers, canRollOnce }) {
    return html`<div class="un-buttons">
      ${renderSubmitButton("", translate("ui.check.roll", { subject: targetLabel }))}
      ${canAskPlayers ? renderSubmitButton("ask", translate("ui.check.ask")) : nothing}
      ${canRollOnce && form.mob ? renderSubmitButton("once", translate("ui.check.once")) : nothing}
    </div>`;
  }

  return (/** @type {CheckFormProps} */ props, /** @type {GmHost} */ host) => {
    const { form } = props;
    latest = { props, host };
    forecastResource.loadOnChange(
      [form.system, props.targets, host.revision, editCount],
      () => loadForecast(props, host),
      FORECAST_DEBOUNCE_MS,
    );
    const handleSubmit = (/** @type {SubmitEvent} */ event) => {
      stopPropagation(event);
      const flag = event.submitter?.getAttribute("value") ?? "";
      runner.run(event, async () => {
        if (await sendCheck(props, host, flag)) props.onSent?.();
      });
    };
    const forecast = forecastResource.value?.system === form.system && forecastResource.value;
    const forecastError = runner.errorMessage ? "" : forecastResource.errorMessage;
    return html`<div class="un-check">
      <form ${ref(setFormElement)} @submit=${handleSubmit} @input=${handleInput}
        @change=${stopPropagation} @keydown=${preventRepeatedEvent}
        @invalid=${INVALID_CONTROL_LISTENER}>
        ${guard([form, formElement, editCount], () => renderAllFields(form))}
        ${renderSubmitButtons(props)}
        ${renderCommandError(runner, host)}
      </form>
      ${guard([forecast], () => html`${forecast ? renderForecast(forecast) : nothing}`)}
      ${forecastError ? html`<p class="un-aside">${forecastError}</p>` : nothing}
    </div>`;
  };
});
