/**
 * Serializes the writes of this browser's tabs, since the extension's storage has no transactions.
 * It runs in Roll20's main world: a browser that blocks third-party storage denies the panel a lock,
 * and Firefox at once releases one that a content script takes.
 */

const LOCK_NAME = "unnerved-storage";
const ACQUISITION_TIMEOUT_MS = 10_000;

/** One tab's use of the lock. The browser releases it if the tab closes. */
export class StorageLock {
  #release = () => {};

  /** @returns {Promise<boolean>} False, without the lock, after a timeout or a `release`. */
  acquire() {
    const controller = new AbortController();
    this.#release = () => controller.abort();
    const timer = setTimeout(this.#release, ACQUISITION_TIMEOUT_MS);
    return new Promise((resolve, reject) => {
      const holdLock = () => {
        clearTimeout(timer);
        resolve(!controller.signal.aborted);
        if (controller.signal.aborted) return null;
        return new Promise((release) => controller.signal.addEventListener("abort", release));
      };
      navigator.locks
        .request(LOCK_NAME, { signal: controller.signal }, holdLock)
        .catch((error) => (controller.signal.aborted ? resolve(false) : reject(error)));
    });
  }

  /** Release the lock, or stop waiting for it. */
  release() {
    this.#release();
  }
}
