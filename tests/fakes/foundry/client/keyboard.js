import { instances } from "./application.js";

const EVENT_PROPERTY_BY_MODIFIER = { ALT: "altKey", CONTROL: "ctrlKey", SHIFT: "shiftKey" };
let isRegistrationClosed = false;

export const keybindings = {
  actions: new Map(),

  register(namespace, action, data) {
    if (isRegistrationClosed)
      throw new Error("You cannot register a Keybinding after the init hook");
    keybindings.actions.set(`${namespace}.${action}`, data);
  },
};

function hasFocus() {
  const { dataset, form, isContentEditable, tagName } = document.activeElement;
  if (dataset.keyboardFocus !== undefined) return dataset.keyboardFocus !== "false";
  if (tagName === "BUTTON") return Boolean(form);
  return isContentEditable || ["INPUT", "SELECT", "TEXTAREA"].includes(tagName);
}

function handleKeyDown(event) {
  if (hasFocus()) return;
  const isPressed = ({ key, modifiers = [] }) =>
    key === event.code &&
    Object.entries(EVENT_PROPERTY_BY_MODIFIER).every(
      ([name, property]) =>
        event[property] === modifiers.some((modifier) => modifier.toUpperCase() === name),
    );
  for (const { editable = [], restricted, onDown } of keybindings.actions.values()) {
    if (!editable.some(isPressed) || (restricted && !game.user.isGM)) continue;
    if (onDown?.({ event, key: event.code })) return event.preventDefault();
  }
}

/** Core consumes these keys whenever `hasFocus()` is false. */
export function activateKeyboard() {
  const registerCoreKey = (key, onDown, restricted = false) =>
    keybindings.register("core", key, { editable: [{ key }], onDown, restricted });
  registerCoreKey("Tab", () => canvas.ready);
  registerCoreKey(
    "Escape",
    () => [...instances.values()].map((app) => app.close({ closeKey: true })).length,
  );
  const togglePause = () => {
    game.paused = !game.paused;
    return true;
  };
  registerCoreKey("Space", togglePause, true);
  isRegistrationClosed = true;
  addEventListener("keydown", handleKeyDown);
}
