/** The names of `TokenApi`'s methods, for the RPC proxies. */
export const TOKEN_METHODS = /** @type {const} */ ([
  "getTokenSnapshot",
  "getTokenRevision",
  "getSelectedTokenIds",
  "applyMarkerPlan",
]);
