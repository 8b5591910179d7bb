/** DOM event helpers. */

/** A browser counts clicks up to 500 ms apart as repeated, but a GM can click twice faster. */
const DOUBLE_CLICK_INTERVAL_MS = 250;

/** @type {WeakSet<Event>} */
const allowedClicks = new WeakSet();

/**
 * Exempt the next click from `isRepeatedEvent` if it hits the same button as `click`, too late to
 * be a double click. A browser also counts a click as repeated if the previous one hit another
 * element at the same position.
 * @param {Event} click
 */
export function allowRepeatedClick({ currentTarget, timeStamp }) {
  const button = /** @type {Element} */ (currentTarget);
  const handleNextClick = (/** @type {Event} */ event) => {
    const isSameButton = event.composedPath().includes(button);
    if (isSameButton && event.timeStamp - timeStamp < DOUBLE_CLICK_INTERVAL_MS) return;
    if (isSameButton) allowedClicks.add(event);
    button.ownerDocument.removeEventListener("click", handleNextClick, true);
  };
  button.ownerDocument.addEventListener("click", handleNextClick, true);
}

/**
 * Return whether `event` is a later click of a double click, or an auto-repeated Enter key. A busy
 * flag cannot filter these, because a command can finish between the two clicks.
 * @param {Event} event
 */
export function isRepeatedEvent(event) {
  if (allowedClicks.has(event)) return false;
  if (event.type === "click") return /** @type {MouseEvent} */ (event).detail > 1;
  const { key, repeat } = /** @type {KeyboardEvent} */ (event);
  return key === "Enter" && repeat;
}

/**
 * Cancel `event` if it is repeated, so that it does not activate a button a second time.
 * @param {Event} event
 */
export function preventRepeatedEvent(event) {
  if (isRepeatedEvent(event)) event.preventDefault();
}

/**
 * Keep `event` from an enclosing Foundry sheet or window, which would submit its own form.
 * @param {Event} event
 */
export function stopPropagation(event) {
  event.stopPropagation();
}

/**
 * Return the files of a file input, and clear it so that the same file can be selected again.
 * @param {Event} event The input's `change` event.
 */
export function takeSelectedFiles(event) {
  const input = /** @type {HTMLInputElement} */ (event.target);
  const files = [...(input.files ?? [])];
  input.value = "";
  return files;
}
