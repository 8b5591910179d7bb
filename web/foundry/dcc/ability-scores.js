/**
 * Keeps dementia out of the stored ability scores.
 *
 * DCC 0.66 has no field for a temporary loss, so dementia's effect lowers the score's `value`. DCC
 * stores that lowered value whenever the sheet is submitted or Luck is spent, which would subtract
 * the loss again each time, permanently. This file adds the loss back to such updates.
 */

const MIN_ABILITY_SCORE = 1;

/** @typedef {{ changes?: ActiveEffect["changes"] }} EffectSystem */

/**
 * V14 moved `effect.changes` to `effect.system.changes`.
 * @param {ActiveEffect} effect
 */
const getEffectChanges = (effect) =>
  /** @type {EffectSystem | undefined} */ (effect.system)?.changes ?? effect.changes;

/**
 * @param {Actor} actor
 * @returns {Map<string, number>} The sum that the module's effects add, by the score's path.
 */
function getScoreOffsets(actor) {
  const moduleEffects = actor.effects.filter(({ active, flags }) => active && "unnerved" in flags);
  const offsets = new Map();
  for (const { key, value } of moduleEffects.flatMap(getEffectChanges)) {
    if (key.endsWith(".value")) offsets.set(key, (offsets.get(key) ?? 0) + Number(value));
  }
  return offsets;
}

/**
 * Call this once on every client of a DCC world. An update already holds stored scores, and is left
 * unchanged, if it sets `flags.unnerved`, has the option `unnerved`, or replaces the whole actor.
 */
export function preserveAbilityScores() {
  const { getProperty, hasProperty, setProperty } = foundry.utils;
  Hooks.on("preUpdateActor", (actor, changes, options) => {
    const isModuleUpdate = "unnerved" in options || hasProperty(changes, "flags.unnerved");
    if (isModuleUpdate || options.recursive === false || !changes.system) return;
    for (const [path, offset] of getScoreOffsets(actor)) {
      if (!hasProperty(changes, path)) continue;
      const storedScore = Number(getProperty(actor._source, path));
      const displayedScore = Math.max(storedScore + offset, MIN_ABILITY_SCORE);
      const requestedScore = Number(getProperty(changes, path));
      setProperty(changes, path, storedScore + requestedScore - displayedScore);
    }
  });
}
