/**
 * Finds Roll20's chat. Roll20 can replace its elements, so they are looked up each time. To pop the
 * chat out, it moves them into another window, where only an earlier reference reaches them.
 */

/** @type {Map<string, HTMLElement>} By id. */
const lastElements = new Map();

/** @param {string} id */
function findElement(id) {
  const element = document.getElementById(id);
  if (element) lastElements.set(id, element);
  const lastElement = lastElements.get(id);
  const ownerWindow = lastElement?.isConnected && lastElement.ownerDocument.defaultView;
  return element ?? (ownerWindow && ownerWindow.document !== document ? lastElement : undefined);
}

export const findChatLog = () => findElement("textchat");

export function findChatElements() {
  const container = findElement("textchat-input");
  return {
    container,
    chatInput: container?.querySelector("textarea"),
    sendButton: container?.querySelector("button"),
    speakerSelect: /** @type {HTMLSelectElement | null | undefined} */ (
      container?.ownerDocument.getElementById("speakingas")
    ),
  };
}

/** Return the bounds of the chat input, unless it is missing or in another window. */
export function getChatInputBounds() {
  const { chatInput } = findChatElements();
  return chatInput?.ownerDocument === document ? chatInput.getBoundingClientRect() : undefined;
}

/**
 * Call `listener` before Roll20's listeners, for events in this window or in a popped-out chat.
 * @template {"click" | "keydown"} Type
 * @param {Type} type
 * @param {(event: WindowEventMap[Type]) => void} listener
 */
export function addChatListener(type, listener) {
  const handleEvent = /** @type {EventListener} */ (listener);
  /** @type {EventListener} */
  const handlePopoutEvent = (event) => {
    if (!document.contains(/** @type {Node} */ (event.currentTarget))) handleEvent(event);
  };
  function attachToElements() {
    for (const element of [findChatLog(), findChatElements().container]) {
      element?.addEventListener(type, handlePopoutEvent, true);
    }
  }
  addEventListener(type, handleEvent, true);
  attachToElements();
  // Roll20 may replace the elements, and a browser opens a window only after a click or a key.
  for (const userEventType of ["pointerdown", "keydown"]) {
    addEventListener(userEventType, attachToElements, true);
  }
}
