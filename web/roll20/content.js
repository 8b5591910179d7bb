/** The content script. It runs in an isolated world, and connects Roll20's editor to the panel. */

import { loadCatalog } from "../shared/catalog-loader.js";
import { getErrorMessage } from "../shared/errors.js";
import { translate } from "../shared/i18n.js";
import {
  acquireStorageLock,
  detectFeatures,
  getGameSnapshot,
  handoutClient,
  readSheets,
  releaseStorageLock,
  tokenClient,
  waitForGame,
} from "./editor/bridge-client.js";
import {
  discardCommand,
  interceptCommands,
  postChatMessage,
  restoreCommand,
} from "./editor/chat-input.js";
import { ChatListener } from "./editor/chat-listener.js";
import { mountOverlay } from "./editor/dom.js";
import { PanelWindow } from "./editor/panel-window.js";
import { awaitWithTimeout } from "./editor/timeout.js";
import { ToastList } from "./editor/toast-list.js";
import { initiateHandshake } from "./handshake.js";
import { connectRpc, createPortTransport } from "./rpc.js";
import { sleep } from "./sleep.js";
import { LANGUAGE_KEY, readStorage, tryWriteStorage } from "./storage.js";

/** @import { WindowBounds } from "./editor/panel-window.js" */
/** @import { EditorApi, PanelApi, RpcProxy } from "./rpc-interfaces.js" */

/** @typedef {{ place: WindowBounds, open: boolean }} StoredWindowState */

/** How long to keep waiting for the game's identity after the GM requests the panel. */
const GAME_TIMEOUT_MS = 1000;

const loadStoredLanguage = async () =>
  loadCatalog(await readStorage(LANGUAGE_KEY), chrome.runtime.getURL(""));

/** Resolves when the panel is first needed. Python does not start in a game before that. */
const panelRequest = Promise.withResolvers();
const domReady = Promise.all([
  new Promise((resolve) => addEventListener("DOMContentLoaded", resolve)),
  loadStoredLanguage(),
]);
const gamePromise = domReady.then(() =>
  waitForGame(panelRequest.promise.then(() => sleep(GAME_TIMEOUT_MS))),
);
const toasts = new ToastList();
let savedWindowStateJson = "";
/** @type {PanelWindow} */
let panelWindow;
/** @type {Promise<RpcProxy<PanelApi>> | undefined} */
let panelPromise;

/** @type {EditorApi} */
const editorApi = {
  acquireStorageLock,
  releaseStorageLock,
  ...handoutClient,
  ...tokenClient,
  getGameSnapshot,
  detectFeatures,
  readSheets,
  postChatMessage,
  openPanel: () => void setPanelOpen(true),
  showToastIfClosed(text) {
    if (!panelWindow.isOpen) toasts.show(text);
  },
};

const isPlayer = async () => (await gamePromise).isGm === false;
const getWindowStateKey = async () => `frame/${(await gamePromise).id}`;

/** @returns {Promise<RpcProxy<PanelApi>>} */
function loadPanel() {
  const { iframe } = panelWindow;
  let hasLoaded = false;
  /** @returns {Promise<RpcProxy<PanelApi>>} */
  async function connectPanel() {
    const transport = createPortTransport(await initiateHandshake(iframe));
    return connectRpc(transport, editorApi, [
      "ping",
      "runCommand",
      "processRoll",
      "pressChatButton",
      "handlePanelOpened",
    ]);
  }
  return new Promise((resolve) => {
    iframe.src = chrome.runtime.getURL("panel.html");
    iframe.addEventListener("load", () => {
      // The panel reloads itself when the GM changes the language, even during a write.
      if (hasLoaded) {
        releaseStorageLock();
        loadStoredLanguage().then(() => panelWindow.render());
      }
      hasLoaded = true;
      panelPromise = connectPanel();
      resolve(panelPromise);
    });
  });
}

/** Load the panel if necessary, and return its proxy once it has answered a ping. */
async function getPanel() {
  panelRequest.resolve(null);
  if (await isPlayer()) throw new Error(translate("roll20.player"));
  // Updating or disabling the extension leaves this script running in open tabs, with no runtime.
  if (!chrome.runtime?.id) throw new Error(translate("roll20.missing.panel"));
  panelPromise ??= loadPanel();
  const panel = await awaitWithTimeout(panelPromise, "roll20.missing.panel");
  await awaitWithTimeout(panel.ping(), "roll20.missing.panel");
  saveWindowState();
  return panel;
}

async function saveWindowState() {
  const key = await getWindowStateKey();
  /** @type {StoredWindowState} */
  const state = { place: panelWindow.bounds, open: panelWindow.isOpen };
  if (JSON.stringify(state) === savedWindowStateJson) return;
  savedWindowStateJson = JSON.stringify(state);
  await tryWriteStorage(key, state);
}

/** @param {boolean} isOpen */
async function setPanelOpen(isOpen) {
  panelWindow.isOpen = isOpen;
  panelWindow.render();
  try {
    if (isOpen) await (await getPanel()).handlePanelOpened();
    else await saveWindowState();
  } catch (error) {
    toasts.show(getErrorMessage(error));
  }
}

/** @param {string} command */
async function runCommand(command) {
  // The command may wait for the panel, and the GM may select other tokens meanwhile.
  const selectedTokenIds = await tokenClient.getSelectedTokenIds();
  await domReady;
  toasts.clear();
  try {
    const panel = await getPanel();
    const outcome = await panel.runCommand(command, selectedTokenIds);
    if (outcome.status !== "committed") restoreCommand(command);
    if (outcome.status === "rejected") {
      const actions = outcome.offers.map((offer) => ({
        label: offer.label,
        run() {
          discardCommand(command);
          runCommand(offer.command);
        },
      }));
      toasts.show(outcome.reason, command, actions);
    }
  } catch (error) {
    restoreCommand(command);
    toasts.show(getErrorMessage(error), command);
  }
}

async function startOverlay() {
  await domReady;
  panelWindow = new PanelWindow({
    onToggle: () => setPanelOpen(!panelWindow.isOpen),
    onDragEnd: saveWindowState,
  });
  mountOverlay(panelWindow.element, toasts.element);
  /** @type {StoredWindowState | undefined} Undefined until the extension is used in this game. */
  const storedState = await readStorage(await getWindowStateKey());
  if (await isPlayer()) {
    panelWindow.element.remove();
    if (!storedState) toasts.show(translate("roll20.player"));
    return saveWindowState();
  }
  const panelRequested = panelRequest.promise;
  new ChatListener({ panelRequested, getPanel, runCommand, toasts }).start();
  if (storedState) {
    Object.assign(panelWindow.bounds, storedState.place);
    panelWindow.isOpen ||= storedState.open;
    panelWindow.render();
  } else {
    // In a new browser, the panel starts only to offer the game's copy of the table.
    await handoutClient.waitForHandouts().catch(console.warn);
    if (!(await handoutClient.listHandouts(null))?.length) return;
  }
  await getPanel().catch((error) => toasts.show(getErrorMessage(error)));
}

interceptCommands(runCommand);
startOverlay();
