/** Runs asynchronous tasks one at a time, in the order in which they were enqueued. */
export class SerialQueue {
  /** @type {Promise<unknown>} Fulfills when the last enqueued task has settled. */
  #tail = Promise.resolve();

  /**
   * Call `task` after every earlier task has settled. A rejection does not affect later tasks.
   * A task that awaits another task of the same queue deadlocks.
   * @template Result
   * @param {() => Result | PromiseLike<Result>} task
   * @returns {Promise<Result>} Settles as `task` does.
   */
  enqueue(task) {
    const result = this.#tail.then(task);
    this.#tail = result.catch(() => {});
    return result;
  }
}
