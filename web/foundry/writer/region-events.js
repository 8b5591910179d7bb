/** Batches the tokens that enter and exit the module's Region behaviours into requests to Python. */

import { getCharacterId, getPartyMembers, isCharacter } from "../common/actors.js";
import { REGION_BEHAVIOR_TYPE } from "../common/region-behavior.js";

/** @import { RegionSettings, TokenCrossing } from "../common/region-behavior.js" */
/** @import { WorldEventDispatcher } from "./world-events.js" */

/** Python adds a token that crosses later than this to the same card. */
const CROSSING_DEBOUNCE_MS = 250;

/**
 * Return whether `token` is in any Region that names `eventId`, such as an overlapping one.
 * @param {TokenDocument} token
 * @param {string} eventId
 */
function isInsideRegion(token, eventId) {
  const isDeleted = !token.parent?.tokens.has(token.id ?? "");
  const regions = isDeleted ? [] : [...(token.regions ?? [])];
  return regions.some(({ behaviors }) =>
    behaviors.some(
      ({ active, type, system }) =>
        active &&
        String(type) === REGION_BEHAVIOR_TYPE &&
        /** @type {Partial<RegionSettings>} */ (system).event === eventId,
    ),
  );
}

/**
 * Return a crossing for each token in `region`, if `behavior` is the module's and is in use.
 * @param {RegionBehavior} behavior
 * @param {RegionDocument} region The parent of `behavior`. It may have been deleted.
 * @param {boolean} isEntry
 * @returns {TokenCrossing[]}
 */
function listCrossings({ type, disabled, system }, region, isEntry) {
  if (String(type) !== REGION_BEHAVIOR_TYPE || disabled) return [];
  const { event, includeNpcs } = /** @type {RegionSettings} */ (/** @type {unknown} */ (system));
  if (!event) return [];
  // Not `region.tokens`, which Foundry empties when it deletes the Region.
  const tokens = region.parent?.tokens.filter((token) => token.testInsideRegion(region)) ?? [];
  return tokens.map((token) => ({ settings: { event, includeNpcs }, region, token, isEntry }));
}

/** @param {TokenCrossing[]} crossings */
function listActorIds(crossings) {
  return crossings
    .flatMap(({ token }) => token.actor ?? [])
    .flatMap((actor) => (isCharacter(actor) ? actor : getPartyMembers(actor)))
    .map(getCharacterId);
}

/** @param {WorldEventDispatcher} dispatch */
export function registerRegionEventHooks(dispatch) {
  /** @type {TokenCrossing[]} */
  const pendingCrossings = [];
  const scheduleFlush = foundry.utils.debounce(() => {
    const groups = Map.groupBy(pendingCrossings.splice(0), ({ settings }) =>
      JSON.stringify(settings),
    );
    for (const group of groups.values()) {
      const { settings, region } = /** @type {TokenCrossing} */ (group[0]);
      const exits = group.filter(
        ({ isEntry, token }) => !isEntry && !isInsideRegion(token, settings.event),
      );
      dispatch("cross_region", {
        event: settings.event,
        region: region.name,
        include_npcs: settings.includeNpcs,
        entered_ids: listActorIds(group.filter(({ isEntry }) => isEntry)),
        exited_ids: listActorIds(exits),
      });
    }
  }, CROSSING_DEBOUNCE_MS);

  /** @param {TokenCrossing[]} crossings */
  function addCrossings(crossings) {
    pendingCrossings.push(...crossings);
    if (crossings.length) scheduleFlush();
  }

  Hooks.on("unnerved.region", (crossing) => addCrossings([crossing]));
  // Foundry's form creates a behaviour before it is configured, and an update sends no `tokenEnter`.
  Hooks.on("updateRegionBehavior", (behavior, changes) => {
    const region = behavior.parent;
    if (region && "system" in changes && behavior.active) {
      addCrossings(listCrossings(behavior, region, true));
    }
  });
  // Some builds of V14 send no `tokenExit` for this. Python ignores an id that is listed twice.
  Hooks.on("deleteRegion", (region) => {
    for (const behavior of region.behaviors) addCrossings(listCrossings(behavior, region, false));
  });
}
