/** Intercepts commands in Roll20's chat input, and posts messages through it. */

import { parseCommandLine } from "../command-lines.js";
import { addChatListener, findChatElements } from "./chat-elements.js";

/** @import { EditorApi } from "../rpc-interfaces.js" */

/**
 * Call `runCommand` for each command that the user submits. Events from scripts are ignored.
 * @param {(command: string) => void} runCommand
 */
export function interceptCommands(runCommand) {
  /** Roll20 never receives a command, so its own up-arrow history would recall the posted card. */
  let lastCommandText = "";

  /**
   * Remove the command lines from `chatInput` and run them. Roll20 sends each other line as a
   * separate message.
   * @param {Event} event
   * @param {HTMLTextAreaElement} chatInput
   */
  function handleSubmit(event, chatInput) {
    const lines = chatInput.value.split("\n");
    const commandLines = lines.flatMap((line) => parseCommandLine(line) ?? []);
    lastCommandText = commandLines.join("\n");
    if (!commandLines.length) return;
    const remainingText = lines.filter((line) => !parseCommandLine(line)).join("\n");
    chatInput.value = remainingText.trim() ? remainingText : "";
    if (!chatInput.value) cancelEvent(event);
    for (const line of commandLines) runCommand(line);
  }

  /** @param {KeyboardEvent} event */
  function handleKeyDown(event) {
    const { chatInput } = findChatElements();
    if (!chatInput || event.target !== chatInput || !event.isTrusted || event.isComposing) return;
    if (event.key === "Enter" && !event.shiftKey) handleSubmit(event, chatInput);
    else if (event.key === "ArrowUp" && lastCommandText && !chatInput.value) {
      chatInput.value = lastCommandText;
      cancelEvent(event);
    }
  }

  /** @param {MouseEvent} event */
  function handleClick(event) {
    const { chatInput, sendButton } = findChatElements();
    if (chatInput && event.isTrusted && sendButton?.contains(/** @type {Node} */ (event.target))) {
      handleSubmit(event, chatInput);
    }
  }

  addChatListener("keydown", handleKeyDown);
  addChatListener("click", handleClick);
}

/** @param {Event} event */
export function cancelEvent(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/**
 * Put `command`, which did not run, back in the chat input, unless the input holds a new draft.
 * @param {string} command
 */
export function restoreCommand(command) {
  const { chatInput } = findChatElements();
  if (chatInput && !chatInput.value) chatInput.value = command;
}

/**
 * Clear the chat input if it still holds the restored `command`.
 * @param {string} command
 */
export function discardCommand(command) {
  const { chatInput } = findChatElements();
  if (chatInput?.value === command) chatInput.value = "";
}

/**
 * Send `text` as the GM, then restore the draft, its selection and the selected speaker.
 * @type {EditorApi["postChatMessage"]}
 */
export function postChatMessage(text) {
  const { chatInput, sendButton, speakerSelect } = findChatElements();
  if (!chatInput || !sendButton) return "inputMissing";
  const speakerIndex = speakerSelect?.selectedIndex ?? 0;
  const { value: draft, selectionStart, selectionEnd, selectionDirection } = chatInput;

  if (speakerSelect) speakerSelect.selectedIndex = 0;
  chatInput.value = text;
  // Roll20 focuses the input after sending. `inert` keeps the focus where the GM is typing.
  chatInput.inert = chatInput.ownerDocument.activeElement !== chatInput;
  sendButton.click();
  chatInput.inert = false;
  const isAccepted = chatInput.value !== text;

  chatInput.value = draft;
  chatInput.setSelectionRange(selectionStart, selectionEnd, selectionDirection);
  if (speakerSelect) speakerSelect.selectedIndex = speakerIndex;
  return isAccepted ? null : "notAccepted";
}
