/** Command buttons, and the inline form of a button that has fields or needs confirmation. */

import { html, nothing } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { repeat } from "lit-html/directives/repeat.js";
import { buildCommand, formatMentions, formatOptions } from "../shared/command-builder.js";
import { formatMessage, translate } from "../shared/i18n.js";
import { findCheckForm } from "./check-form-registry.js";
import { defineComponent, renderError } from "./component.js";
import { isRepeatedEvent, preventRepeatedEvent, stopPropagation } from "./events.js";
import { readFields, renderFields } from "./fields.js";
import { submitForm } from "./form-errors.js";
import { TaskRunner } from "./task-runner.js";

/** @import { Button, CheckTarget } from "../protocol/views.js" */
/** @import { Host } from "./host.js" */

/**
 * @typedef {object} ButtonLayout
 * @property {"primary" | "all" | "collapsed"} [visibility] `collapsed` shows the non-primary
 *   buttons after a click on "More".
 * @property {string} [targets] Appended to each button's command.
 * @property {string} [ownerLabel] What the buttons belong to, added to their accessible names.
 */

/** @param {Button} button */
const getButtonKey = (button) => `${button.command} ${JSON.stringify(button.label)}`;

/**
 * Return the ids in `button.owned` of the characters that the viewer owns.
 * @param {Button} button
 * @param {Host} host
 */
function getOwnedIds(button, host) {
  return (button.owned ?? []).filter((id) => host.ownsCharacter?.(id) ?? true);
}

/**
 * Return the `buttons` that the viewer can use.
 * @param {Button[]} buttons
 * @param {Host} host
 */
export function filterUsableButtons(buttons, host) {
  if (!host.sendCommand) return [];
  return buttons.filter((button) => !button.owned || getOwnedIds(button, host).length > 0);
}

/**
 * Send `button`'s command with the values in `form`. An unchanged editor form sends nothing.
 * @param {Button} button
 * @param {Host} host
 * @param {{ form?: HTMLFormElement, targets?: string }} options
 * @returns {Promise<boolean>} False if nothing was sent, because the user canceled or has to fill in a field.
 */
export async function sendButtonCommand(button, host, { form, targets = "" }) {
  const { fields = [], edits } = button;
  const options = form ? formatOptions(readFields(form, fields, edits)) : "";
  if (edits && !options) return true;
  const mentions = formatMentions(getOwnedIds(button, host));
  const send = () => host.sendCommand?.(buildCommand(button.command, mentions, targets, options));
  return form ? submitForm(form, fields, send) : (await send()) !== false;
}

/**
 * Roll one character's check with the values of the check form, or open a form if there is none.
 * @param {CheckTarget} target
 * @param {Element} trigger
 * @param {Host} host
 */
function rollCharacterCheck({ system, who }, trigger, host) {
  const checkForm = findCheckForm(trigger, system);
  return checkForm ? checkForm.rollCheck(formatMentions([who])) : host.openCheckForm?.(who);
}

/**
 * Render the error of `runner`'s last command, with the buttons that it offers. `runner` also sends
 * their commands, which clears the error.
 * @param {TaskRunner} runner
 * @param {Host} host
 */
export function renderCommandError(runner, host) {
  const buttons = filterUsableButtons(runner.errorButtons, host);
  if (!runner.errorMessage || !buttons.length) return renderError(runner.errorMessage);
  const renderOffer = (/** @type {Button} */ button) => {
    const handleClick = (/** @type {Event} */ event) =>
      runner.run(event, () => sendButtonCommand(button, host, {}));
    return html`<button type="button" class="un-button" data-primary
      @click=${handleClick}>${formatMessage(button.label)}</button>`;
  };
  return html`<div class="un-error un-offer">
    <p role="alert">${runner.errorMessage}</p>
    <div class="un-buttons">${buttons.map(renderOffer)}</div>
  </div>`;
}

/** @param {HTMLFormElement} form */
function focusForm(form) {
  const firstControl = /** @type {HTMLInputElement | null} */ (
    form.querySelector("input, select, button[type=button]")
  );
  form.scrollIntoView({ block: "nearest" });
  firstControl?.focus();
  firstControl?.select?.();
}

const renderButtonGroup = defineComponent((rerender) => {
  const runner = new TaskRunner(rerender);
  let isExpanded = false;
  /** @type {{ buttonKey: string, trigger: HTMLElement } | null} */
  let activeForm = null;

  /** @param {Button} button */
  const isFormOpen = (button) => activeForm?.buttonKey === getButtonKey(button);

  function closeForm() {
    const trigger = activeForm?.trigger;
    activeForm = null;
    runner.errorMessage = "";
    rerender();
    trigger?.focus({ preventScroll: true });
  }

  /**
   * @param {Event} event
   * @param {Button} button
   */
  function toggleForm(event, button) {
    if (isRepeatedEvent(event)) return;
    runner.errorMessage = "";
    if (isFormOpen(button)) return closeForm();
    const trigger = /** @type {HTMLElement} */ (event.currentTarget);
    activeForm = { buttonKey: getButtonKey(button), trigger };
    rerender();
    const form = trigger.closest(".un-actions")?.querySelector("form");
    if (form) focusForm(form);
  }

  function toggleExpanded() {
    isExpanded = !isExpanded;
    rerender();
  }

  /** @param {KeyboardEvent} event */
  function handleKeyDown(event) {
    preventRepeatedEvent(event);
    if (event.key !== "Escape" || event.isComposing || !activeForm) return;
    event.preventDefault();
    stopPropagation(event);
    closeForm();
  }

  /**
   * @param {Button} button
   * @param {Host} host
   * @param {ButtonLayout} layout
   */
  function renderButton(button, host, { targets, ownerLabel }) {
    const hasForm = Boolean(button.fields?.length || button.confirm);
    const label = formatMessage(button.label);
    const accessibleName = ownerLabel && translate("ui.button.about", { label, about: ownerLabel });
    const handleClick = (/** @type {Event} */ event) => {
      if (hasForm) return toggleForm(event, button);
      const trigger = /** @type {Element} */ (event.currentTarget);
      const send = () =>
        button.check
          ? rollCharacterCheck(button.check, trigger, host)
          : sendButtonCommand(button, host, { targets });
      runner.run(event, send, { isRepeatable: button.repeatable });
    };
    return html`<button type="button" class="un-button" ?data-primary=${button.primary}
      aria-label=${accessibleName || nothing} data-form-for=${hasForm ? button.label.key : nothing}
      aria-expanded=${hasForm ? isFormOpen(button) : nothing}
      aria-disabled=${runner.isBusy && !button.repeatable} @click=${handleClick}>${label}</button>`;
  }

  /**
   * @param {Button} button
   * @param {Host} host
   * @param {ButtonLayout} layout
   */
  function renderForm(button, host, { targets }) {
    const handleSubmit = (/** @type {Event} */ event) => {
      stopPropagation(event);
      const form = /** @type {HTMLFormElement} */ (event.currentTarget);
      runner.run(event, async () => {
        if (await sendButtonCommand(button, host, { form, targets })) closeForm();
      });
    };
    return html`<form class="un-form" @submit=${handleSubmit} @change=${stopPropagation}>
      ${button.confirm ? html`<p>${formatMessage(button.confirm)}</p>` : nothing}
      ${button.fields?.length ? renderFields(button.fields) : nothing}
      <div class="un-buttons">
        <button class="un-button" data-main aria-disabled=${runner.isBusy}
          @click=${preventRepeatedEvent}>
          ${button.edits ? translate("ui.button.save") : formatMessage(button.label)}</button>
        <button type="button" class="un-button"
          @click=${closeForm}>${translate("ui.button.cancel")}</button>
      </div>
    </form>`;
  }

  function renderExpandToggle() {
    return html`<button type="button" class="un-link" aria-expanded=${isExpanded}
      @click=${toggleExpanded}>
      ${translate(isExpanded ? "ui.button.fewer" : "ui.button.more")}</button>`;
  }

  return (
    /** @type {Button[]} */ buttons,
    /** @type {Host} */ host,
    /** @type {ButtonLayout} */ layout,
  ) => {
    const primaryButtons = buttons.filter(({ primary }) => primary);
    const isCollapsible =
      layout.visibility === "collapsed" && buttons.length - primaryButtons.length > 1;
    const visibleButtons = isCollapsible && !isExpanded ? primaryButtons : buttons;
    const activeButton = visibleButtons.find(isFormOpen);
    if (!activeButton) activeForm = null;
    const form = activeButton
      ? keyed(getButtonKey(activeButton), renderForm(activeButton, host, layout))
      : nothing;
    return html`<div class="un-actions" @keydown=${handleKeyDown}>
      <div class="un-buttons">${repeat(visibleButtons, getButtonKey, (button) =>
        renderButton(button, host, layout),
      )}${isCollapsible ? renderExpandToggle() : nothing}</div>
      ${form}
      ${renderCommandError(runner, host)}
    </div>`;
  };
});

/**
 * Render the `buttons` that the viewer can use.
 * @param {Button[]} buttons
 * @param {Host} host
 * @param {ButtonLayout} [layout]
 */
export function renderButtons(buttons, host, layout = {}) {
  const usableButtons = filterUsableButtons(buttons, host).filter(
    ({ primary }) => primary || layout.visibility !== "primary",
  );
  return usableButtons.length ? renderButtonGroup(usableButtons, host, layout) : nothing;
}
