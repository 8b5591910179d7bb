/** Records which preset die is clicked in DCC's modifier dialog: two may both be stepped to a d3. */

/** @import { DiePreset, RollTerm } from "./die-penalty.js" */

/** @type {WeakMap<DiePreset[], number>} The dialog keeps the arrays that `createRoll` was given. */
const clickedIndexes = new WeakMap();

/**
 * Return the index of the preset of `dieTerm` that was last clicked, if any.
 * @param {RollTerm | undefined} dieTerm As passed to `createRoll`.
 */
export const getClickedPresetIndex = (dieTerm) =>
  dieTerm?.presets && clickedIndexes.get(dieTerm.presets);

/**
 * @param {{ terms?: RollTerm[] }} dialog
 * @param {HTMLElement} element
 */
function addPresetListeners({ terms = [] }, element) {
  for (const [termIndex, { presets }] of terms.entries()) {
    if (!presets) continue;
    const selector = `[data-action="applyPreset"][data-term="${termIndex}"]`;
    element.querySelectorAll(selector).forEach((button, index) => {
      button.addEventListener("click", () => clickedIndexes.set(presets, index));
    });
  }
}

export function monitorDialogPresets() {
  Hooks.on("renderRollModifierDialog", addPresetListeners);
}
