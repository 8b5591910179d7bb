/** Lets a character's check button find the check form that the GM has filled in. */

/** @import { System } from "../protocol/views.js" */

/**
 * @typedef {object} CheckFormHandle
 * @property {System} system
 * @property {number} lastEditTime From `performance.now`, or 0 if the form was never edited.
 * @property {(targets: string) => Promise<boolean>} rollCheck Sends the form's values for `targets`.
 */

/** @type {WeakMap<Element, CheckFormHandle>} */
const handlesByForm = new WeakMap();

/**
 * @param {Element} form
 * @param {CheckFormHandle} handle
 */
export function registerCheckForm(form, handle) {
  handlesByForm.set(form, handle);
}

/**
 * @param {ParentNode | null} container
 * @param {System} system
 */
function listHandles(container, system) {
  return [...(container?.querySelectorAll(".un-check > form") ?? [])]
    .flatMap((form) => handlesByForm.get(form) ?? [])
    .filter((handle) => handle.system === system);
}

/**
 * Return the form of `system` in the same window as `button`. If that is missing or was never
 * edited, prefer the form that was edited last in another window, such as Foundry's board.
 * @param {Element} button
 * @param {System} system
 * @returns {CheckFormHandle | undefined}
 */
export function findCheckForm(button, system) {
  const [ownHandle] = listHandles(button.closest(".unnerved"), system);
  if (ownHandle?.lastEditTime) return ownHandle;
  const [lastEditedHandle] = listHandles(button.ownerDocument, system)
    .filter(({ lastEditTime }) => lastEditTime)
    .toSorted((left, right) => right.lastEditTime - left.lastEditTime);
  return lastEditedHandle ?? ownHandle;
}
