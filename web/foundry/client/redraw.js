/** Renders windows, sheet strips and token icons again after their data changes. */

import { redrawSheetStrips } from "./sheets.js";
import { redrawWindows } from "./windows.js";

const REDRAW_DEBOUNCE_MS = 20;

export function registerRedrawHooks() {
  let isCombatTrackerStale = false;
  const scheduleRedraw = foundry.utils.debounce(() => {
    redrawWindows();
    redrawSheetStrips();
    if (isCombatTrackerStale) ui.combat?.render();
    isCombatTrackerStale = false;
  }, REDRAW_DEBOUNCE_MS);
  Hooks.on("updateActor", scheduleRedraw);
  Hooks.on("updateWorldTime", scheduleRedraw);
  Hooks.on("unnerved.redraw", scheduleRedraw);
  Hooks.on("updateToken", (token, changes) => {
    const { delta } = /** @type {{ delta?: { flags?: object } }} */ (changes);
    if (!delta?.flags || !("unnerved" in delta.flags)) return;
    // On early V13, an update of `delta` leaves the synthetic actor stale and renders nothing.
    token.delta?.updateSyntheticActor();
    token.actor?.render();
    token.object?.renderFlags.set({ redrawEffects: true });
    isCombatTrackerStale ||= token.inCombat;
    scheduleRedraw();
  });
}
