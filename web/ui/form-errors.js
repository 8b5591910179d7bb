/** Reports a form's invalid input by the labels of its own fields. */

import { UserError } from "../shared/errors.js";
import { translate } from "../shared/i18n.js";
import { getFieldControl } from "./fields.js";

/** @import { Field, MessageValue } from "../protocol/views.js" */

/** @param {unknown} error Any thrown value. */
const getFieldError = (error) => (error instanceof UserError ? error.fieldError : undefined);

/**
 * Return those of `fields` that `error` is about.
 * @param {unknown} error
 * @param {Field[]} fields
 */
function listInvalidFields(error, fields) {
  return fields.filter(({ name }) => getFieldError(error)?.names.includes(name));
}

/**
 * @param {Field[]} fields
 * @param {MessageValue} problem
 */
function formatFieldError(fields, problem) {
  const labels = fields.map(({ label }) => translate("ui.field.label", { label }));
  return translate("ui.field.error", { labels, problem });
}

/**
 * Throw the browser's own validation message, which it cannot show on a covered or hidden form.
 * @param {HTMLFormElement} form
 * @param {Field[]} fields
 */
export function validateFields(form, fields) {
  for (const field of fields) {
    const { validationMessage } = getFieldControl(form, field.name);
    if (validationMessage) throw new Error(formatFieldError([field], validationMessage));
  }
}

/**
 * Return an error that names the labels of the invalid `fields`, or `error` if there are none.
 * @param {unknown} error
 * @param {Field[]} fields
 */
export function createFormError(error, fields) {
  const invalidFields = listInvalidFields(error, fields);
  const problem = getFieldError(error)?.problem;
  if (!problem || !invalidFields.length) return error;
  return new Error(formatFieldError(invalidFields, problem), { cause: error });
}

/**
 * Validate `form` and call `send`. If that rejects because of a field, focus the field and reject
 * with the result of `createFormError`.
 * @param {HTMLFormElement} form
 * @param {Field[]} fields
 * @param {() => Promise<unknown> | undefined} send Resolves to false if the user cancels.
 * @returns {Promise<boolean>} False if a required field is blank or the user canceled.
 */
export async function submitForm(form, fields, send) {
  // A browser accepts whitespace in a required control, but `readFields` would omit that field.
  for (const { name } of fields.filter(({ required }) => required)) {
    const control = getFieldControl(form, name);
    if (!control.value.trim()) control.value = "";
  }
  if (!form.reportValidity()) return false;
  try {
    return (await send()) !== false;
  } catch (error) {
    const [invalidField] = listInvalidFields(error, fields);
    const control = invalidField && getFieldControl(form, invalidField.name);
    control?.closest("details")?.setAttribute("open", "");
    control?.focus();
    throw createFormError(error, fields);
  }
}
