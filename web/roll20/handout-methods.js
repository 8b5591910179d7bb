/** The methods of `HandoutApi`, for `connectRpc`. */
export const HANDOUT_METHODS = /** @type {const} */ ([
  "waitForHandouts",
  "listHandouts",
  "readHandout",
  "createHandout",
  "announceWrite",
  "writeHandout",
  "eraseHandout",
  "deleteHandout",
]);
