/** Each tab of the active GM passes `activeGM.isSelf`, so the tabs elect the oldest as the writer. */

import { addSocketListener, sendSocketMessage, TAB_ID } from "../common/socket.js";

const INITIAL_POLL_TIMEOUT_MS = 400;
const TAKEOVER_POLL_TIMEOUT_MS = 2000;

const thisTab = { id: TAB_ID, startTime: Date.now() };
/** @type {Set<() => void>} Called when a message from an older tab arrives. */
const replyListeners = new Set();
let hasOlderTab = false;
/** @type {Promise<unknown> | undefined} */
let initialPoll;

/**
 * Set `hasOlderTab` to whether an older tab replies within `timeoutMs`.
 * @param {number} timeoutMs
 */
async function pollOlderTabs(timeoutMs) {
  sendSocketMessage("tab", { ...thisTab, isPoll: true }, [game.user]);
  hasOlderTab = await new Promise((resolve) => {
    replyListeners.add(() => resolve(true));
    setTimeout(() => resolve(false), timeoutMs);
  });
  replyListeners.clear();
}

addSocketListener("tab", ({ id, startTime, isPoll }, sender) => {
  if (!sender.isSelf) return;
  const isSenderNewer =
    startTime > thisTab.startTime || (startTime === thisTab.startTime && id > thisTab.id);
  if (isSenderNewer) {
    if (isPoll) sendSocketMessage("tab", { ...thisTab, isPoll: false }, [game.user]);
    return;
  }
  hasOlderTab = true;
  for (const listener of replyListeners) listener();
});

/**
 * Return true if no older tab replies before the timeout. While an older tab is known, poll on
 * every call, because a closed tab sends no message.
 */
export async function isLeaderTab() {
  initialPoll ??= pollOlderTabs(INITIAL_POLL_TIMEOUT_MS);
  await initialPoll;
  if (hasOlderTab) await pollOlderTabs(TAKEOVER_POLL_TIMEOUT_MS);
  return !hasOlderTab;
}
