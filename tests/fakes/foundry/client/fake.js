/** The global `fake`: what tests script, inspect and await. It is not part of Foundry's API. */

import { worldOptions } from "./options.js";

const pendingTasks = new Set();
const rollListeners = [];

export const fake = Object.assign(globalThis.fake, {
  scriptedFaces: [],
  rolls: [],
  animatedRolls: [],
  copiedTexts: [],
  sounds: [],
  scrollingTexts: [],
  notifications: [],
  /** For each `debounce` call that has not run yet, a promise that resolves when it has. */
  debouncedCalls: new Set(),

  async waitForDebouncedCalls() {
    while (fake.debouncedCalls.size) await Promise.all(fake.debouncedCalls);
  },

  /** Resolve to the summary of the next roll that this client evaluates. */
  waitForRoll: () => new Promise((resolve) => rollListeners.push(resolve)),

  /** Await `promise`, or reject with an error that names `description` after the timeout. */
  awaitWithTimeout(promise, description) {
    const { promise: timeout, reject } = Promise.withResolvers();
    const error = new Error(`Timed out waiting for ${description}`);
    const timer = setTimeout(reject, worldOptions.timeoutMs, error);
    return Promise.race([promise, timeout]).finally(() => clearTimeout(timer));
  },
});

export function recordRoll(summary) {
  fake.rolls.push(summary);
  for (const listener of rollListeners.splice(0)) listener(summary);
}

/**
 * Register the promise `task`, which its caller may not await, for `waitForTasks`. Return a
 * derived promise, so that a rejection which the caller ignores is still reported as unhandled.
 */
export function trackTask(task) {
  const removeTask = () => pendingTasks.delete(settledTask);
  const settledTask = task.then(removeTask, removeTask);
  pendingTasks.add(settledTask);
  return task.then((result) => result);
}

export async function waitForTasks() {
  while (pendingTasks.size) await Promise.all(pendingTasks);
}
