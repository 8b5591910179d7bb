/** The content script's client for `bridge.js`. */

import { HANDOUT_METHODS } from "../handout-methods.js";
import { connectRpc, createDocumentTransport } from "../rpc.js";
import { sleep } from "../sleep.js";
import { TOKEN_METHODS } from "../token-methods.js";
import { findChatElements, findChatLog } from "./chat-elements.js";
import { createHandoutClient } from "./handout-client.js";
import { awaitBridgeQuery, awaitWithTimeout } from "./timeout.js";

/** @import { BridgeApi, GameSnapshot, RpcProxy } from "../rpc-interfaces.js" */
/** @import { TokenApi } from "../token-interfaces.js" */

const POLL_INTERVAL_MS = 250;

/** @type {GameSnapshot} */
const UNKNOWN_GAME = {
  id: null,
  name: "",
  isGm: null,
  currentPlayerId: null,
  journal: null,
  players: null,
};

/** @type {RpcProxy<BridgeApi>} */
const bridge = connectRpc(createDocumentTransport("editor", "bridge"), {}, [
  "getGameSnapshot",
  "detectFeatures",
  ...HANDOUT_METHODS,
  ...TOKEN_METHODS,
  "readSheets",
  "acquireStorageLock",
  "releaseStorageLock",
]);

export const handoutClient = createHandoutClient(bridge);

/** @type {RpcProxy<TokenApi>} Each resolves to null if the bridge fails or does not respond. */
export const tokenClient = Object.assign(
  {},
  ...TOKEN_METHODS.map((method) => ({
    [method]: (/** @type {unknown[]} */ ...args) =>
      awaitBridgeQuery(Reflect.apply(bridge[method], null, args)),
  })),
);

const hasChatLog = () => Boolean(findChatLog()?.querySelector(":scope > .content"));

/** Its game is `UNKNOWN_GAME` if the bridge fails or does not respond. */
export async function getGameSnapshot() {
  const game = (await awaitBridgeQuery(bridge.getGameSnapshot())) ?? UNKNOWN_GAME;
  return { ...game, hasChatLog: hasChatLog() };
}

/** The chat's elements are detected here, because the bridge cannot find a popped-out chat. */
export async function detectFeatures() {
  const { chatInput, sendButton } = findChatElements();
  return {
    ...((await awaitBridgeQuery(bridge.detectFeatures())) ?? { bridge: false }),
    chat: Boolean(chatInput && sendButton),
    rolls: hasChatLog(),
  };
}

/** @param {string[]} characterIds */
export function readSheets(characterIds) {
  return awaitWithTimeout(bridge.readSheets(characterIds), "roll20.missing.bridge");
}

export const acquireStorageLock = () =>
  awaitWithTimeout(bridge.acquireStorageLock(), "roll20.missing.bridge");

export const releaseStorageLock = () => void bridge.releaseStorageLock();

/**
 * Poll until Roll20 has loaded the game and reported the user's role, and return its snapshot.
 * @param {Promise<unknown>} deadline Once it resolves, the next snapshot is returned as it is.
 */
export async function waitForGame(deadline) {
  let hasTimedOut = false;
  deadline.then(() => {
    hasTimedOut = true;
  });
  for (;;) {
    const game = await getGameSnapshot();
    // The journal exists, but is empty, until Roll20 has connected and listed the current player.
    const isConnected = game.journal && game.players?.some(({ id }) => id === game.currentPlayerId);
    if (hasTimedOut || game.isGm === false || (game.isGm && game.id && isConnected)) return game;
    await sleep(POLL_INTERVAL_MS);
  }
}
