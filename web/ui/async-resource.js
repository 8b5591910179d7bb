import { getErrorMessage } from "../shared/errors.js";

/**
 * An asynchronously loaded value. It keeps the previous value while a load is pending, and
 * discards the result of a superseded load.
 * @template Value
 */
export class AsyncResource {
  /** @type {Value | undefined} */
  value;
  errorMessage = "";
  /** True while `value` belongs to earlier dependencies. */
  isPending = false;
  /** @type {unknown[]} */
  #dependencies = [];
  #onSettled;

  /** @param {() => void} onSettled Called after `value` or `errorMessage` has been updated. */
  constructor(onSettled) {
    this.#onSettled = onSettled;
  }

  /**
   * Call `load` if any of `dependencies` differs from the previous call's.
   * @param {unknown[]} dependencies Compared with `===`.
   * @param {() => Promise<Value>} load
   * @param {number} [debounceMs]
   */
  loadOnChange(dependencies, load, debounceMs = 0) {
    if (dependencies.every((dependency, index) => dependency === this.#dependencies[index])) return;
    this.#dependencies = dependencies;
    this.isPending = true;
    const isSuperseded = () => this.#dependencies !== dependencies;
    setTimeout(async () => {
      if (isSuperseded()) return;
      const { value, errorMessage } = await load().then(
        (value) => ({ value, errorMessage: "" }),
        (error) => ({ value: undefined, errorMessage: getErrorMessage(error) }),
      );
      if (isSuperseded()) return;
      this.value = value;
      this.errorMessage = errorMessage;
      this.isPending = false;
      this.#onSettled();
    }, debounceMs);
  }
}
