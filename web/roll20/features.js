/**
 * What the extension needs from Roll20's page. It runs in the main world, for `/unnerved doctor`.
 * Each name is also in `FEATURES`, in `py_rules/hosts/roll20_doctor.py`.
 */

import { findTextChat } from "./chat-bridge.js";
import { supportsHandouts } from "./handouts.js";
import { TOKEN_DETECTORS } from "./tokens.js";

/** @import { DoctorRequest } from "../protocol/rpc.js" */

/** @type {Record<string, any>} Roll20 guarantees none of these globals. */
const roll20 = window;

/** @type {Record<string, () => unknown>} Each returns a truthy value, or null if it cannot tell. */
const DETECTORS = {
  bridge: () => true,
  game: () => Boolean(roll20.campaign_id),
  role: () => roll20.is_gm !== undefined,
  journal: () => Array.isArray(roll20.Campaign.characters.models),
  sheets: () => typeof roll20.BackboneFirebase === "function",
  players: () => Array.isArray(roll20.Campaign.players.models),
  history: () => findTextChat().chatstartingup !== undefined,
  macros: () => typeof findTextChat().doChatInput === "function",
  handouts: supportsHandouts,
  ...TOKEN_DETECTORS,
};

/** @param {() => unknown} detector If it throws, the feature is missing. */
function runDetector(detector) {
  try {
    const result = detector();
    return result === null ? null : Boolean(result);
  } catch {
    return false;
  }
}

/** @returns {DoctorRequest["features"]} */
export function detectFeatures() {
  return Object.fromEntries(
    Object.entries(DETECTORS).map(([name, detector]) => [name, runDetector(detector)]),
  );
}
