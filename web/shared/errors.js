import { formatMessage } from "./i18n.js";

/** @import { Button, FieldError, Message } from "../protocol/views.js" */

/** A rejected request, such as a command with invalid input, with a `message` for the user. */
export class UserError extends Error {
  /**
   * @param {Message} userMessage Another client formats it in its own language.
   * @param {Button[]} buttons Commands that do what the user probably wants instead.
   * @param {FieldError} [fieldError] The same error as a form shows it.
   */
  constructor(userMessage, buttons = [], fieldError = undefined) {
    super(formatMessage(userMessage));
    this.name = "UserError";
    this.userMessage = userMessage;
    this.buttons = buttons;
    this.fieldError = fieldError;
  }
}

/** @param {unknown} error Any thrown value. */
export function getErrorMessage(error) {
  return error instanceof Error ? error.message : String(error);
}

/**
 * Return the commands that `error` offers instead of the rejected one, such as "Undo both".
 * @param {unknown} error Any thrown value.
 * @returns {Button[]}
 */
export function getErrorButtons(error) {
  return error instanceof UserError ? error.buttons : [];
}
