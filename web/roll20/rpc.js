/** Bidirectional RPC between two of the extension's scripts. */

import { getErrorMessage } from "../shared/errors.js";

/** @import { RpcProxy } from "./rpc-interfaces.js" */

/**
 * @typedef {object} Transport
 * @property {(text: string) => void} send
 * @property {(listener: (text: string) => void) => void} listen
 */

/**
 * Serve the methods of `localApi` over `transport`, and return a proxy for the peer's methods.
 * @template RemoteApi
 * @param {Transport} transport
 * @param {object} localApi
 * @param {(keyof RemoteApi & string)[]} remoteMethods
 * @returns {RpcProxy<RemoteApi>}
 */
export function connectRpc(transport, localApi, remoteMethods) {
  const handlers = new Map(Object.entries(localApi));
  /** @type {Map<number, { resolve(result: unknown): void, reject(error: Error): void }>} */
  const pendingCalls = new Map();
  const sendJson = (/** @type {object} */ message) => transport.send(JSON.stringify(message));
  let lastCallId = 0;

  transport.listen(async (text) => {
    const { id, method, args, result, error } = JSON.parse(text);
    const isResponse = method === undefined;
    if (isResponse) {
      if (error === undefined) pendingCalls.get(id)?.resolve(result);
      else pendingCalls.get(id)?.reject(new Error(error));
      pendingCalls.delete(id);
      return;
    }
    try {
      sendJson({ id, result: await handlers.get(method)(...args) });
    } catch (handlerError) {
      sendJson({ id, error: getErrorMessage(handlerError) });
    }
  });

  const createProxyMethod =
    (/** @type {string} */ method) =>
    (/** @type {unknown[]} */ ...args) =>
      new Promise((resolve, reject) => {
        const id = ++lastCallId;
        pendingCalls.set(id, { resolve, reject });
        sendJson({ id, method, args });
      });
  return /** @type {RpcProxy<RemoteApi>} */ (
    Object.fromEntries(remoteMethods.map((method) => [method, createProxyMethod(method)]))
  );
}

/**
 * @param {MessagePort} port
 * @returns {Transport}
 */
export function createPortTransport(port) {
  return {
    send: (text) => port.postMessage(text),
    listen: (listener) => {
      port.onmessage = ({ data }) => listener(data);
    },
  };
}

/** @typedef {"bridge" | "editor" | "chat-bridge" | "chat-editor"} DocumentEndpoint */

/**
 * Create a transport over DOM events. Every script on the page can read it and write to it.
 * @param {DocumentEndpoint} localEndpoint
 * @param {DocumentEndpoint} remoteEndpoint
 * @returns {Transport}
 */
export function createDocumentTransport(localEndpoint, remoteEndpoint) {
  return {
    send: (detail) =>
      document.dispatchEvent(new CustomEvent(`unnerved-${remoteEndpoint}`, { detail })),
    listen: (listener) =>
      document.addEventListener(`unnerved-${localEndpoint}`, (event) =>
        listener(/** @type {CustomEvent} */ (event).detail),
      ),
  };
}
