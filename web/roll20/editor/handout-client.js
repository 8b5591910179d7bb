/** The content script's relay of `HandoutApi`, from the panel to the bridge. */

import { HANDOUT_METHODS } from "../handout-methods.js";
import { awaitBridgeQuery, awaitWithTimeout } from "./timeout.js";

/** @import { HandoutApi } from "../handout-interfaces.js" */
/** @import { RpcProxy } from "../rpc-interfaces.js" */

/**
 * @param {RpcProxy<HandoutApi>} bridge
 * @returns {RpcProxy<HandoutApi>} Its calls end even if the bridge does not respond.
 */
export function createHandoutClient(bridge) {
  /** @type {RpcProxy<HandoutApi>["listHandouts"]} */
  const listHandouts = (ownId) => awaitBridgeQuery(bridge.listHandouts(ownId));
  const relays = HANDOUT_METHODS.map((method) => [
    method,
    (/** @type {unknown[]} */ ...args) =>
      awaitWithTimeout(Reflect.apply(bridge[method], null, args), "roll20.missing.bridge"),
  ]);
  return {
    ...Object.fromEntries(relays),
    listHandouts,
    async waitForHandouts() {
      if (await listHandouts(null)) await bridge.waitForHandouts();
    },
  };
}
