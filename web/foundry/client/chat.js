/** Renders the module's cards and cues in the chat log. */

import { formatMessage } from "../../shared/i18n.js";
import { renderCard } from "../../ui/card.js";
import { formatCardText } from "../../ui/card-text.js";
import { renderRoot } from "../../ui/component.js";
import { parseStoredJson } from "../common/json.js";
import { reportError } from "../common/notifications.js";
import { loadDeferredCatalog, needsDeferredCatalog } from "./catalogs.js";
import { runCommand, runTransientCardCommand, TRANSIENT_CARD_KEY } from "./commands.js";
import { createUiHost } from "./ui-host.js";

/** @import { CardView } from "../../protocol/views.js" */

const CARD_OPTION_PATTERN = /\scard=\d/;
const MAX_CACHED_ROOTS = 50;
const MAX_ANNOUNCED_ROWS = 12;

/** @type {Map<string, { root: HTMLElement, revision?: number }>} By message id, oldest first. */
const cachedRoots = new Map();
/** @type {Set<string | null>} The refreshed messages that the chat log had not rendered. */
const unrenderedMessageIds = new Set();
const liveRegion = Object.assign(document.createElement("div"), {
  className: "unnerved-announcer",
  role: "status",
});

/**
 * @param {ChatMessage} message
 * @returns {CardView | null} The view for the current user, or null if there is none to render.
 */
export function getCardView(message) {
  const { gm: gmJson, open: playerJson, key } = message.flags.unnerved ?? {};
  // Any user can write flags. Trusting a player's would let them choose what a GM's button runs.
  const isFromGm = message.author?.isGM ?? true;
  const isOwnTransientCard = key === TRANSIENT_CARD_KEY && message.isAuthor;
  const viewJson = (isFromGm || isOwnTransientCard) && ((game.user.isGM && gmJson) || playerJson);
  const view = viewJson && message.isContentVisible ? parseStoredJson(viewJson) : null;
  return Array.isArray(view?.rows) ? view : null;
}

/**
 * Pass `view` to `callback` at once, unless it has a message that is not loaded. In that case, pass
 * the view that `message` has after the download.
 * @param {ChatMessage} message
 * @param {CardView | null} view
 * @param {(view: CardView) => void} callback
 */
function callWithCatalog(message, view, callback) {
  if (!view) return;
  if (!needsDeferredCatalog(view)) return callback(view);
  loadDeferredCatalog()
    .then(() => callWithCatalog(message, getCardView(message), callback))
    .catch(reportError);
}

/**
 * Return the element to render the card of `message` into. Foundry replaces the HTML of an
 * updated message, so reusing the previous root preserves form input and focus.
 * @param {ChatMessage} message
 */
function acquireCardRoot(message) {
  const { id, flags } = /** @type {ChatMessage.Stored} */ (message);
  const { revision } = flags.unnerved ?? {};
  const cached = cachedRoots.get(id);
  // An unchanged revision is a second copy, such as the pop-up beside a collapsed sidebar.
  if (cached && cached.revision === revision) return document.createElement("div");
  const root = cached?.root ?? document.createElement("div");
  const { activeElement } = document;
  if (activeElement instanceof HTMLElement && root.contains(activeElement)) {
    requestAnimationFrame(() => {
      const focusTarget = activeElement.isConnected ? activeElement : root.querySelector("article");
      focusTarget?.focus({ preventScroll: true });
    });
  }
  cachedRoots.delete(id);
  cachedRoots.set(id, { root, revision });
  for (const evictedId of [...cachedRoots.keys()].slice(0, -MAX_CACHED_ROOTS)) {
    cachedRoots.delete(evictedId);
  }
  return root;
}

/**
 * Foundry inserts `element` after the render hook, so it can only be removed later.
 * @param {HTMLElement} element
 */
function discardElement(element) {
  element.style.display = "none";
  delete element.dataset.messageId;
  requestAnimationFrame(() => element.remove());
}

/**
 * Return the function that sends the commands of the buttons on `message`, or undefined if the
 * card's history is gone.
 * @param {ChatMessage} message
 * @returns {((command: string) => ReturnType<typeof runCommand>) | undefined}
 */
export function createCommandSender(message) {
  const { key, ledger: storeId, revision } = message.flags.unnerved ?? {};
  if (key === TRANSIENT_CARD_KEY) return runTransientCardCommand;
  if (!storeId || !game.journal.has(storeId)) return undefined;
  // The same command on the same card revision has one request id, so that it runs only once,
  // however many users click the button.
  return (command) =>
    runCommand(command, {
      history_id: String(key).split(" ")[0],
      requestId: CARD_OPTION_PATTERN.test(command) ? `${key} ${revision} ${command}` : undefined,
    });
}

/**
 * @param {ChatMessage} message
 * @param {HTMLElement} element
 */
function renderMessage(message, element) {
  if (unrenderedMessageIds.delete(message.id)) return discardElement(element);
  const view = getCardView(message);
  if (!view) return;
  const root = acquireCardRoot(message);
  const host = createUiHost({ sendCommand: createCommandSender(message) });
  callWithCatalog(message, view, (currentView) => renderRoot(renderCard(currentView, host), root));
  element.classList.add("unnerved-message");
  element.querySelector(".message-content")?.replaceChildren(root);
}

/**
 * The content of a cue's whisper is in the writer's language, so format it again in this client's.
 * @param {ChatMessage} message
 * @param {HTMLElement} element
 */
function renderCue(message, element) {
  const line = parseStoredJson(message.flags.unnerved?.cue);
  const paragraph = line?.key && element.querySelector(".message-content > p");
  if (!paragraph || !message.author?.isGM || !message.isContentVisible) return;
  paragraph.textContent = formatMessage(line);
}

/**
 * Put the card of `message` in the ARIA live region, for screen readers.
 * @param {ChatMessage} message
 */
function announceMessage(message) {
  callWithCatalog(message, getCardView(message), (view) => {
    if (!liveRegion.isConnected) document.body.append(liveRegion);
    const rows = view.rows.slice(0, MAX_ANNOUNCED_ROWS);
    liveRegion.textContent = formatCardText({ ...view, rows });
  });
}

/**
 * The log renders only its newest messages, and appends an older one when that is updated. A
 * refreshed card must not move, so that element is discarded.
 * @param {ChatMessage} message
 * @param {object} changes
 */
function handleMessageUpdate(message, changes) {
  if (!message.flags.unnerved?.refreshed) return announceMessage(message);
  const isRendered = document.querySelector(`[data-message-id="${message.id}"]`);
  if (message.visible && !isRendered && !("whisper" in changes)) {
    unrenderedMessageIds.add(message.id);
  }
}

export function registerChatHooks() {
  Hooks.on("renderChatMessageHTML", renderMessage);
  Hooks.on("renderChatMessageHTML", renderCue);
  Hooks.on("createChatMessage", announceMessage);
  Hooks.on("updateChatMessage", handleMessageUpdate);
  Hooks.once("ready", () => document.body.append(liveRegion));
}
