/** The state of one call to DCC's roll methods, from the choice of its die to its result. */

import { getPlannedSlot, getSpellCheckDie } from "./base-die.js";
import { findBaseFaces, parseFaces, penalizeFaces, penalizeFormula } from "./die-penalty.js";
import { maskRoll, setDieFaces } from "./roll-mask.js";

/** @import { DiePenalty, RollTerm } from "./die-penalty.js" */
/** @import { RollKind, RollOptions } from "./roll-methods.js" */
/**
 * @typedef {object} PenaltyRules
 * @property {DiePenalty} penalty
 * @property {number} minCriticalFaces A penalized die with fewer faces has no threat range.
 * @property {boolean} allowsTopFaceCritical The world setting.
 */
/** @typedef {(actor: Actor, rollKind: RollKind) => PenaltyRules | undefined} PenaltyLookup */
/**
 * @typedef {object} AttackResult The fields of `rollToHit`'s result that describe a critical.
 * @property {boolean} crit
 * @property {boolean} naturalCrit
 * @property {boolean} [critNeedsHit]
 * @property {{ isCriticalThreat?: boolean, critSource?: string }} [libResult]
 */
/** @typedef {{ twoWeaponPrimary?: boolean, twoWeaponSecondary?: boolean }} DccWeaponSystem */

export class PenalizedCall {
  /** @type {{ baseFaces: number, faces: number } | undefined} Undefined until the die is known. */
  #die;
  /** @type {Roll | undefined} */
  #roll;
  /** @type {(() => void) | undefined} */
  #unmaskRoll;
  /** @type {number | undefined} */
  #spendHookId;
  #isAttack = false;
  #hasDieOverride = false;

  /**
   * @param {Actor} actor
   * @param {PenaltyRules} rules
   */
  constructor(actor, rules) {
    this.actor = actor;
    this.rules = rules;
  }

  /**
   * Return the options for `actor.rollSpellCheck`. DCC 0.70 decides a spell's critical from the die
   * that it planned, so a top-face critical requires the smaller die in the plan.
   * @param {RollOptions | undefined} options
   */
  prepareSpellCheck(options = {}) {
    const { allowsTopFaceCritical, penalty } = this.rules;
    const supportsOverride = "_rollSpellCheckDispatch" in this.actor;
    if (!allowsTopFaceCritical || !supportsOverride || options.showModifierDialog) return options;
    const baseDie = getSpellCheckDie(this.actor, options);
    const actionDieOverride = penalizeFormula(baseDie, penalty);
    this.#die = { baseFaces: parseFaces(baseDie), faces: parseFaces(actionDieOverride) };
    this.#hasDieOverride = true;
    return { ...options, actionDieOverride };
  }

  prepareAttack() {
    this.#isAttack = true;
  }

  /**
   * Record the die of `roll`, and restore the unpenalized die in it until it is evaluated: DCC 0.70
   * plans a second `Roll` from the one that its dialog returns.
   * @param {Roll} roll What `createRoll` returned for the penalized terms.
   * @param {RollTerm} dieTerm Without the penalty.
   * @param {number} [presetIndex] The index of the preset that the user clicked.
   */
  recordChosenDie(roll, dieTerm, presetIndex = -1) {
    const { allowsTopFaceCritical, minCriticalFaces, penalty } = this.rules;
    const faces = roll.dice[0]?.faces;
    if (!faces) return;
    const presets = dieTerm.presets ?? [];
    const offeredDice = [presets[presetIndex] ?? dieTerm, dieTerm, ...presets];
    const baseFaces = findBaseFaces(faces, penalty, offeredDice, minCriticalFaces);
    this.#die = { baseFaces, faces };
    if (!allowsTopFaceCritical) setDieFaces(roll, baseFaces);
  }

  /**
   * Return false if a roll of a die with `faces` cannot be the one that this call planned.
   * @param {number} faces
   */
  matchesDie(faces) {
    return !this.#die || faces === this.#die.baseFaces || faces === this.#die.faces;
  }

  /**
   * Evaluate `roll` with the penalized die.
   * @param {Roll} roll
   * @param {() => unknown} evaluate Calls Foundry's `roll.evaluate`.
   */
  async evaluateRoll(roll, evaluate) {
    const baseFaces = Number(roll.dice[0]?.faces);
    this.#die ??= { baseFaces, faces: penalizeFaces(baseFaces, this.rules.penalty) };
    if (this.#die.faces === this.#die.baseFaces) return evaluate();
    setDieFaces(roll, this.#die.faces);
    const result = await evaluate();
    this.#roll = roll;
    if (!this.rules.allowsTopFaceCritical) this.#maskRoll();
    else if (!this.#isAttack && !this.#hasDieOverride) this.#maskRollUntilSpent();
    return result;
  }

  /**
   * Remove the critical of a threat range so wide that the penalized die still reaches it.
   * @param {AttackResult | undefined} result Of `rollToHit`. It is mutated.
   * @param {Item} weapon
   * @param {RollOptions | undefined} options
   */
  finishAttack(result, weapon, options) {
    const die = this.#roll?.dice[0];
    if (!result || !die || !this.#die) return;
    if (this.rules.allowsTopFaceCritical) {
      this.#maskRoll();
      return;
    }
    const { twoWeaponPrimary, twoWeaponSecondary } = /** @type {DccWeaponSystem} */ (weapon.system);
    const { faces } = this.#die;
    const isException = options?.backstab || twoWeaponPrimary || twoWeaponSecondary;
    if (isException || faces >= this.rules.minCriticalFaces) return;
    Object.assign(die.options, { dcc: { upperThreshold: faces + 1 } });
    Object.assign(result, { crit: false, naturalCrit: false, critNeedsHit: false });
    Object.assign(result.libResult ?? {}, { isCriticalThreat: false, critSource: undefined });
  }

  /** Call this when DCC's methods have finished. */
  dispose() {
    this.#unmaskRoll?.();
    if (this.#spendHookId !== undefined) Hooks.off("preUpdateCombatant", this.#spendHookId);
  }

  #maskRoll() {
    if (this.#roll && this.#die) this.#unmaskRoll = maskRoll(this.#roll, this.#die.baseFaces);
  }

  /** DCC spends an action die according to the roll, and then decides a spell's critical. */
  #maskRollUntilSpent() {
    if (!getPlannedSlot(this.actor, "check") && !getPlannedSlot(this.actor, "spell")) return;
    this.#maskRoll();
    this.#spendHookId = Hooks.on("preUpdateCombatant", () => this.#unmaskRoll?.());
  }
}
