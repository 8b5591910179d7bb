/** Renders the `Field`s of a form, and reads their values. */

import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { createRef, ref } from "lit-html/directives/ref.js";
import { repeat } from "lit-html/directives/repeat.js";
import { formatMessage, translate } from "../shared/i18n.js";
import { defineComponent } from "./component.js";

/** @import { Ref } from "lit-html/directives/ref.js" */
/** @import { Answers } from "../protocol/rpc.js" */
/** @import { Field } from "../protocol/views.js" */

let lastControlNumber = 0;

/** @param {Field} field */
function getInitialValue({ type, value }) {
  if (type === "switch") return Boolean(value);
  if (value === undefined || value === null || typeof value === "boolean") return "";
  // A number input rejects the separators that `formatMessage` adds.
  return typeof value === "number" ? String(value) : formatMessage(value);
}

/** @param {Field} field */
function listOptions({ choices = [] }) {
  return choices.map(({ value, label }) => ({
    value: formatMessage(value),
    label: formatMessage(label),
  }));
}

/**
 * @param {Field} field
 * @param {string} [editedValue] It stays selected for as long as it is one of the options.
 */
function renderSelectOptions(field, editedValue) {
  const options = listOptions(field);
  const hasOption = (/** @type {unknown} */ value) =>
    options.some((option) => option.value === value);
  const initialValue = getInitialValue(field);
  if (!hasOption(initialValue)) options.unshift({ value: "", label: translate("ui.field.unset") });
  const selectedValue = [editedValue, initialValue, ""].find(hasOption);
  return options.map(
    ({ value, label }) =>
      html`<option value=${value} .selected=${live(value === selectedValue)}>${label}</option>`,
  );
}

/**
 * @param {Field} field
 * @param {string} id
 */
function renderDatalist(field, id) {
  return html`<datalist id=${id}>${listOptions(field).map(
    ({ value, label }) => html`<option value=${value}>${label}</option>`,
  )}</datalist>`;
}

// Controls have no `name`, because a Foundry sheet saves every named control in it to its actor.
// A control follows its field's initial value unless the user has entered a different one.
const renderControl = defineComponent(() => {
  const idPrefix = `unnerved-field-${++lastControlNumber}`;
  const [datalistId, hintId] = [`${idPrefix}-choices`, `${idPrefix}-hint`];
  /** @type {Ref<HTMLInputElement | HTMLSelectElement>} */
  const controlRef = createRef();
  /** @type {string | boolean} */
  let initialValue = "";
  return (/** @type {Field} */ field) => {
    const { name, type, hint } = field;
    const label = html`<span>${formatMessage(field.label)}</span>`;
    if (type === "switch") {
      return html`<label class="un-switch"><input type="checkbox" data-field=${name}
        ?checked=${Boolean(field.value)}>${label}</label>`;
    }
    const control = controlRef.value;
    const previousInitialValue = initialValue;
    const isEdited = control?.value !== previousInitialValue;
    initialValue = getInitialValue(field);
    if (type === "choice") {
      const options = renderSelectOptions(field, isEdited ? control?.value : undefined);
      return html`<label class="un-field" data-type="choice">${label}<select data-field=${name}
        ${ref(controlRef)} ?required=${field.required}>${options}</select></label>`;
    }
    // The `value` attribute has no effect once a control's value has been assigned or typed.
    if (control && !isEdited && initialValue !== previousInitialValue) {
      control.value = String(initialValue);
    }
    const hasDatalist = type === "suggest";
    return html`<label class="un-field" data-type=${type}>${label}<input data-field=${name}
      ${ref(controlRef)} type=${type === "number" ? "number" : "text"} value=${initialValue}
      autocomplete="off" min=${field.min ?? nothing} max=${field.max ?? nothing}
      aria-describedby=${hint ? hintId : nothing}
      ?required=${field.required} list=${hasDatalist ? datalistId : nothing}></label>${
        hasDatalist ? renderDatalist(field, datalistId) : nothing
      }${hint ? html`<p class="un-aside un-hint" id=${hintId}>${formatMessage(hint)}</p>` : nothing}`;
  };
});

/**
 * @param {Element} container An ancestor of the output of `renderFields`.
 * @param {string} fieldName
 */
export function getFieldControl(container, fieldName) {
  const selector = `[data-field="${CSS.escape(fieldName)}"]`;
  return /** @type {HTMLInputElement} */ (container.querySelector(selector));
}

/**
 * Return the `fills` of the choice of `field` that has `value`.
 * @param {Field | undefined} field
 * @param {string | undefined} value
 */
function getFills(field, value) {
  return field?.choices?.find((choice) => choice.value === value)?.fills ?? {};
}

/**
 * Return `fields` with the `fills` of the choices selected in `container` as their initial values.
 * @param {Element} container An ancestor of the output of `renderFields`.
 * @param {Field[]} fields
 * @returns {Field[]}
 */
export function applySelectedFills(container, fields) {
  const fills = Object.fromEntries(
    fields
      .filter(({ type }) => type === "choice")
      .flatMap((field) =>
        Object.entries(getFills(field, getFieldControl(container, field.name)?.value)),
      ),
  );
  return fields.map((field) => ({ ...field, value: fills[field.name] ?? field.value }));
}

/** @param {Field[]} fields */
export function renderFields(fields) {
  const updateDependentFields = (/** @type {Event} */ { target }) => {
    const { dataset, form, value } = /** @type {HTMLInputElement} */ (target);
    const field = fields.find(({ name }) => name === dataset.field);
    if (!field || !form || !value) return;
    if (field.excludes) getFieldControl(form, field.excludes).value = "";
    for (const [name, filledValue] of Object.entries(getFills(field, value))) {
      getFieldControl(form, name).value = String(filledValue);
    }
  };
  return html`<div class="un-fields" @input=${updateDependentFields}>${repeat(
    fields,
    (field) => field.name,
    (field) => renderControl(field),
  )}</div>`;
}

/**
 * Replace each item of the comma-separated `text` that is the label of a choice with its value.
 * @param {Field} field
 * @param {string} text
 */
function replaceChoiceLabels(field, text) {
  const options = listOptions(field).filter(({ value, label }) => value !== label);
  return text.replace(/[^\s,，、][^,，、]*/g, (item) => {
    const isMatch = (/** @type {string} */ label) =>
      label.localeCompare(item.trim(), "en", { sensitivity: "base" }) === 0;
    return options.find(({ label }) => isMatch(label))?.value ?? item;
  });
}

/**
 * Return the values of the non-empty `fields`.
 * @param {Element} container An ancestor of the output of `renderFields`.
 * @param {Field[]} fields
 * @param {boolean} [changedOnly] Instead return the fields that differ from their initial values,
 *   including those that were emptied.
 * @returns {Answers}
 */
export function readFields(container, fields, changedOnly = false) {
  /** @type {Answers} */
  const answers = {};
  for (const field of fields) {
    const control = getFieldControl(container, field.name);
    const value = field.type === "switch" ? control.checked : control.value.trim();
    if (value === (changedOnly ? getInitialValue(field) : "")) continue;
    if (field.type === "suggest") answers[field.name] = replaceChoiceLabels(field, String(value));
    else answers[field.name] = field.type === "number" && value !== "" ? Number(value) : value;
  }
  return answers;
}
