/**
 * Authenticates the content script to the panel. Roll20's scripts share the content script's
 * window, so a message's origin does not identify its sender. They cannot read the extension's
 * storage, so a token stored there does.
 */

import { readStorage } from "./storage.js";

const HANDSHAKE_TOKEN_KEY = "pass";

export const readHandshakeToken = () => readStorage(HANDSHAKE_TOKEN_KEY);

/**
 * Send the token and one port of a new channel to the panel in `iframe`. Return the other port.
 * @param {HTMLIFrameElement} iframe
 */
export async function initiateHandshake(iframe) {
  // The token is written only once, so that the panel still opens when storage is full.
  const storedToken = await readHandshakeToken();
  if (!storedToken || typeof storedToken !== "string") {
    await chrome.storage.local.set({ [HANDSHAKE_TOKEN_KEY]: crypto.randomUUID() });
  }
  const token = await readHandshakeToken();
  const { port1, port2 } = new MessageChannel();
  iframe.contentWindow?.postMessage(token, chrome.runtime.getURL(""), [port2]);
  return port1;
}

/** @returns {Promise<MessagePort>} The port of the first message that carries the stored token. */
export function acceptHandshake() {
  return new Promise((resolve) => {
    addEventListener("message", async ({ data: token, ports: [port] }) => {
      if (!port || typeof token !== "string") return;
      if (token === (await readHandshakeToken())) resolve(port);
    });
  });
}
