/** DCC's prepared actor data, in 0.66 and in 0.70. */

import { formatSigned } from "./dice.js";

export const isDcc070 = () => game.release.generation >= 14;
const SAVE_ABILITIES = { frt: "sta", ref: "agl", wil: "per" };
const MODIFIER_THRESHOLDS = [2, 4, 6, 9, 13, 16, 18, 20, 22, 24];
const getAbilityModifier = (score) =>
  MODIFIER_THRESHOLDS.filter((threshold) => score >= threshold).length - 4;
const parseInteger = (value) => Number.parseInt(value, 10) || 0;

export class DCCBaseActor extends Actor {
  prepareBaseData() {
    super.prepareBaseData();
    if (!isDcc070()) return;
    for (const ability of Object.values(this.system.abilities)) ability.otherMod ??= 0;
  }

  /** DCC applies effects itself, and never fills in `statuses`. */
  applyActiveEffects(phase) {
    super.applyActiveEffects(phase);
    this.statuses.clear();
  }

  prepareDerivedData() {
    const { abilities, saves, config } = this.system;
    for (const ability of Object.values(abilities)) {
      const score = ability.value + (isDcc070() ? ability.otherMod : 0);
      if (isDcc070()) ability.effectiveValue = score;
      // 0.66 looks the score up in a table, which has no entry below 0.
      ability.mod = score < 0 && !isDcc070() ? 0 : getAbilityModifier(score);
    }
    for (const [id, save] of Object.entries(saves)) {
      if (this.type === "NPC") save.value += parseInteger(save.otherBonus);
      if (this.type !== "Player" || !config.computeSavingThrows) continue;
      const sum =
        abilities[SAVE_ABILITIES[id]].mod +
        parseInteger(save.classBonus) +
        parseInteger(save.otherBonus);
      save.value = formatSigned(save.override === "" ? sum : parseInteger(save.override));
    }
  }

  getActionDice() {
    const formulas = this.system.config.actionDice.split(/[,+]/);
    return formulas.map((formula) => ({ label: formula, formula }));
  }

  /** The data model's cleaning: scores have a minimum, and saves are stored as numbers. */
  async _preUpdate({ system = {} }) {
    for (const ability of Object.values(system.abilities ?? {})) {
      if ("value" in ability)
        ability.value = Math.max(parseInteger(ability.value), isDcc070() ? 0 : 1);
    }
    for (const save of Object.values(system.saves ?? {})) {
      if ("value" in save) save.value = parseInteger(save.value);
    }
  }
}
