/**
 * The socket. Messages reach the server in order, as JSON.
 * As in Socket.IO, messages are buffered while it is disconnected, and sent when it reconnects.
 */

import { waitForTasks } from "./fake.js";
import { worldOptions } from "./options.js";

const responseHandlers = new Map();
const listenersByChannel = new Map();
const offlineMessages = [];
let lastRequestId = 0;
let webSocket;

function setConnected(isConnected) {
  if (socket.connected === isConnected) return;
  socket.connected = isConnected;
  if (isConnected) offlineMessages.splice(0).forEach(sendMessage);
  for (const listener of getListeners(isConnected ? "connect" : "disconnect")) listener();
}

function sendMessage(message) {
  if (message.requests?.some(({ type }) => type === fake.disconnectingDocumentType)) {
    fake.disconnectingDocumentType = null;
    sendMessage({ kind: "disconnect" });
    setConnected(false);
  }
  if (!socket.connected) return void offlineMessages.push(message);
  webSocket.send(JSON.stringify(message));
}

/** Resolve to `handleResults(results)`, which runs before any later event is dispatched. */
export function sendRequest(message, handleResults = () => {}) {
  return new Promise((resolve, reject) => {
    responseHandlers.set(++lastRequestId, ({ error, results }) => {
      if (!error) return resolve(handleResults(results));
      ui.notifications.error(error, { console: false });
      reject(new Error(error));
    });
    sendMessage({ ...message, requestId: lastRequestId });
  });
}

/** A barrier is part of the test harness, so it is also acknowledged while disconnected. */
async function acknowledgeBarrier(barrier) {
  await waitForTasks();
  webSocket.send(JSON.stringify(barrier));
}

const getListeners = (channel) => listenersByChannel.get(channel) ?? [];

export const socket = {
  connected: true,

  on(channel, listener) {
    listenersByChannel.set(channel, [...getListeners(channel), listener]);
  },

  off(channel, listener) {
    const otherListeners = getListeners(channel).filter((other) => listener && other !== listener);
    listenersByChannel.set(channel, otherListeners);
  },

  emit(channel, data, options) {
    sendMessage({ kind: "emit", channel, data: data ?? null, recipients: options?.recipients });
  },
};

/**
 * Resolve to the world's data and `startDispatch(handlers)`. Events are buffered until that is
 * called, except for a module's messages, which are lost if their channel has no listener yet.
 */
export function connectSocket(userId) {
  const bufferedEvents = [];
  let dispatchEvent = (event) => bufferedEvents.push(event);
  const startDispatch = (handlers) => {
    dispatchEvent = (event) => handlers[event.kind](event);
    bufferedEvents.forEach(dispatchEvent);
  };
  return new Promise((resolve) => {
    webSocket = new WebSocket(`ws://${location.hostname}:${worldOptions.socketPort}/${userId}`);
    webSocket.onmessage = ({ data }) => {
      const event = JSON.parse(data);
      if (event.kind === "world") resolve({ ...event, startDispatch });
      else if (event.kind === "response") responseHandlers.get(event.requestId)(event);
      else if (event.kind === "barrier") acknowledgeBarrier(event);
      else if (event.kind === "connection") setConnected(event.isOnline);
      else if (event.kind !== "emit") dispatchEvent(event);
      else for (const listener of getListeners(event.channel)) listener(event.data, event.user);
    };
  });
}
