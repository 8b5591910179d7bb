/** @typedef {(...args: unknown[]) => unknown} Method */
/**
 * A wrapper in libWrapper's form. It must always call `wrapped`.
 * @template This
 * @typedef {(this: This, wrapped: Method, ...args: unknown[]) => unknown} Wrapper
 */
/**
 * @typedef {object} LibWrapper
 * @property {(moduleId: string, path: string, wrapper: unknown, type: "WRAPPER") => void} register
 */

/**
 * `foundry.utils.getProperty` cannot do this: it stops at a function, and so at a class.
 * @param {string} path A dotted path from `globalThis`.
 */
export function resolveGlobalPath(path) {
  /** @type {unknown} */
  let value = globalThis;
  for (const key of path.split(".")) value = Object(value)[key];
  return value;
}

/**
 * Wrap a method, through libWrapper if that module is active.
 * @template This
 * @param {string} ownerPath The dotted path from `globalThis` to the object that has the method.
 * @param {string} methodName
 * @param {Wrapper<This>} wrapper
 * @returns {boolean} False if there is no such method.
 */
export function wrapMethod(ownerPath, methodName, wrapper) {
  const owner = /** @type {Record<string, unknown> | undefined} */ (resolveGlobalPath(ownerPath));
  const original = owner?.[methodName];
  if (!owner || typeof original !== "function") return false;
  const { libWrapper } = /** @type {{ libWrapper?: LibWrapper }} */ (globalThis);
  if (libWrapper) libWrapper.register("unnerved", `${ownerPath}.${methodName}`, wrapper, "WRAPPER");
  else {
    /**
     * @this {This}
     * @param {unknown[]} args
     */
    owner[methodName] = function (...args) {
      return wrapper.call(this, original.bind(this), ...args);
    };
  }
  return true;
}
