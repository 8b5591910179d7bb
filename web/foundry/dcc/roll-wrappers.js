/** Wraps DCC's roll methods. DCC builds each roll as usual, and only its die is replaced. */

import { wrapMethod } from "../common/wrap-method.js";
import { loadActionDiceTracker } from "./base-die.js";
import { wrapDeferredRolls } from "./deferred-rolls.js";
import { getClickedPresetIndex, monitorDialogPresets } from "./dialog-presets.js";
import { findDieTerm, penalizeDieTerm } from "./die-penalty.js";
import {
  markRollAsPenalized,
  monitorMissedPenalties,
  recordUnwrappedRoll,
} from "./missed-penalties.js";
import {
  callWithContext,
  contextsByRoll,
  createContext,
  findRollContext,
  getActiveContext,
  getWaitingContext,
  startWaiting,
  stopWaiting,
} from "./roll-context.js";
import { OPTIONAL_ROLL_METHODS, ROLL_KINDS_BY_SAVE_ID, ROLL_METHODS } from "./roll-methods.js";

/** @import { RollTerm } from "./die-penalty.js" */
/** @import { AttackResult, PenaltyLookup } from "./penalized-call.js" */
/** @import { RollContext } from "./roll-context.js" */
/** @import { RollMethod, RollOptions } from "./roll-methods.js" */
/** @import { Method, Wrapper } from "../common/wrap-method.js" */

const ALL_ROLL_METHODS = { ...ROLL_METHODS, ...OPTIONAL_ROLL_METHODS };

/** @type {Set<RollContext>} */
const recentContexts = new Set();

/** @type {Set<string>} The keys of `ALL_ROLL_METHODS` that are wrapped and have missed no penalty. */
export const workingRollMethods = new Set();

/** @type {Wrapper<unknown>} */
function wrapCreateRoll(wrapped, ...args) {
  const [terms, ...otherArgs] = /** @type {[RollTerm[], ...unknown[]]} */ (args);
  const dieTerm = findDieTerm(terms);
  const context = getActiveContext();
  if (!context || context.hasRoll) return recordUnwrappedRoll(wrapped(...args), dieTerm);
  context.hasRoll = true;
  const { call } = context;
  // The terms are copied, because DCC 0.70.46 widens the critical range if its own are mutated.
  const penalizedTerms =
    call && dieTerm
      ? terms.map((term) => (term === dieTerm ? penalizeDieTerm(term, call.rules.penalty) : term))
      : terms;
  /** @param {unknown} roll */
  const bindRoll = (roll) => {
    if (!(roll instanceof Roll)) return roll;
    if (call) markRollAsPenalized(roll);
    const presetIndex = getClickedPresetIndex(findDieTerm(penalizedTerms));
    if (dieTerm) call?.recordChosenDie(roll, dieTerm, presetIndex);
    if (dieTerm) contextsByRoll.set(roll, context);
    return roll;
  };
  const result = wrapped(penalizedTerms, ...otherArgs);
  if (!(result instanceof Promise)) return bindRoll(result);
  return result.then((roll) => {
    if (roll && dieTerm && context.directRoll) startWaiting(context);
    return bindRoll(roll);
  });
}

/** @type {Wrapper<Roll>} */
function wrapEvaluate(wrapped, ...args) {
  const context = findRollContext(this);
  if (!context) return wrapped(...args);
  context.hasRoll = true;
  contextsByRoll.delete(this);
  stopWaiting(context);
  const { call, opponentContext } = context;
  if (call) markRollAsPenalized(this);
  const result = call ? call.evaluateRoll(this, () => wrapped(...args)) : wrapped(...args);
  if (!opponentContext) return result;
  return Promise.resolve(result).then((roll) => {
    startWaiting(opponentContext);
    return roll;
  });
}

/** @param {RollContext} context */
function finishCall(context) {
  if (--context.pendingCallCount) return;
  stopWaiting(context);
  context.call?.dispose();
  if (context.opponentContext) stopWaiting(context.opponentContext);
  // DCC does not always await its chat message.
  setTimeout(() => recentContexts.delete(context));
}

/**
 * Call one of DCC's roll methods with `context` as the current context.
 * @param {RollContext} context
 * @param {string} name The method's key in `ALL_ROLL_METHODS`.
 * @param {Method} wrapped
 * @param {unknown[]} args
 */
async function runInContext(context, name, wrapped, args) {
  const { directRoll, optionsIndex } = /** @type {RollMethod} */ (ALL_ROLL_METHODS[name]);
  const { call } = context;
  const options = /** @type {RollOptions | undefined} */ (args[optionsIndex]);
  if (call && name === "casting") args[optionsIndex] = call.prepareSpellCheck(options);
  if (name === "attack") call?.prepareAttack();
  context.directRoll ??= directRoll;
  context.pendingCallCount++;
  recentContexts.add(context);
  try {
    const returnValue = callWithContext(context, () => wrapped(...args));
    if (directRoll === "async" && !context.hasRoll && !context.isSuspended) startWaiting(context);
    const result = await returnValue;
    if (name !== "attack") return result;
    call?.finishAttack(
      /** @type {AttackResult} */ (result),
      /** @type {Item} */ (args[0]),
      options,
    );
    return result;
  } finally {
    finishCall(context);
  }
}

/**
 * @param {string} name The key of `method` in `ALL_ROLL_METHODS`.
 * @param {RollMethod} method
 * @param {PenaltyLookup} getRules
 * @returns {Wrapper<Actor | Item>}
 */
function createMethodWrapper(name, method, getRules) {
  const { documentName, optionsIndex, directRoll, rollKind: defaultKind = "action" } = method;
  return async function (wrapped, ...args) {
    const actor =
      documentName === "Item" ? /** @type {Item} */ (this).actor : /** @type {Actor} */ (this);
    if (!actor) return wrapped(...args);
    const outerContext = getActiveContext();
    let context = outerContext?.actor === actor && !outerContext.hasRoll ? outerContext : undefined;
    // Only one call can wait for its roll, so spells that a macro casts together are serialized.
    while (directRoll === "async" && getWaitingContext()) await getWaitingContext()?.promise;
    if (!context) {
      const rollKind = name === "save" ? ROLL_KINDS_BY_SAVE_ID[String(args[0])] : defaultKind;
      const options = /** @type {RollOptions | undefined} */ (args[optionsIndex]);
      // A smaller die would make a roll-under Luck check easier.
      const rules = rollKind && !options?.rollUnder ? getRules(actor, rollKind) : undefined;
      context = createContext(actor, name, rules);
      const defender = name === "grapple" && (options?.target ?? game.user.targets.first())?.actor;
      if (defender)
        context.opponentContext = createContext(defender, name, getRules(defender, "action"));
    }
    return runInContext(context, name, wrapped, args);
  };
}

/**
 * Call this once in the `setup` hook, on every client of a DCC world.
 * @param {PenaltyLookup} getRules
 * @param {(actor: Actor) => void} handleMissedPenalty Called after a roll that missed its penalty.
 */
export function wrapRollMethods(getRules, handleMissedPenalty) {
  const canPenalize =
    wrapMethod("game.dcc.DCCRoll", "createRoll", wrapCreateRoll) &&
    wrapMethod("foundry.dice.Roll.prototype", "evaluate", wrapEvaluate);
  for (const [name, method] of Object.entries(ALL_ROLL_METHODS)) {
    const ownerPath = `CONFIG.${method.documentName}.documentClass.prototype`;
    const wrapper = createMethodWrapper(name, method, getRules);
    if (canPenalize && wrapMethod(ownerPath, method.methodName, wrapper)) {
      workingRollMethods.add(name);
    }
  }
  if (canPenalize) wrapDeferredRolls(getRules);
  monitorDialogPresets();
  monitorMissedPenalties(getRules, (actor) => {
    for (const context of recentContexts) {
      const hasMissed = context.actor === actor && context.call && !context.hasRoll;
      if (hasMissed) workingRollMethods.delete(context.methodName);
    }
    handleMissedPenalty(actor);
  });
  Hooks.once("dcc.ready", loadActionDiceTracker);
}
