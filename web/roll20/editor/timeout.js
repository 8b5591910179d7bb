import { translate } from "../../shared/i18n.js";

const RESPONSE_TIMEOUT_MS = 15_000;
/** A running bridge answers a query in the same task. */
const QUERY_TIMEOUT_MS = 250;

/**
 * Settle as `promise` does, or reject with the message `errorKey` after `timeoutMs`.
 * @template Result
 * @param {Promise<Result>} promise
 * @param {string} errorKey
 * @returns {Promise<Result>}
 */
export function awaitWithTimeout(promise, errorKey, timeoutMs = RESPONSE_TIMEOUT_MS) {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error(translate(errorKey))), timeoutMs);
    promise.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/**
 * Resolve to the bridge's `response`, or to null if the bridge fails or does not respond.
 * @template Result
 * @param {Promise<Result>} response
 */
export function awaitBridgeQuery(response) {
  return awaitWithTimeout(response, "roll20.missing.bridge", QUERY_TIMEOUT_MS).catch(() => null);
}
