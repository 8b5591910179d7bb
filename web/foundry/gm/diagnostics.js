/** Tests each assumption that the module makes about the running Foundry and DCC. */

import { getErrorMessage } from "../../shared/errors.js";
import { translate } from "../../shared/i18n.js";
import { callWriter, formatVersions, hasStripAnchor } from "../client/index.js";
import { findActor, isDccWorld } from "../common/actors.js";
import { parseFlag } from "../common/state-flag.js";
import { resolveGlobalPath } from "../common/wrap-method.js";
import { isActionDiceTrackerLoaded, supportsExtraActionDice } from "../dcc/base-die.js";
import { ROLL_METHODS } from "../dcc/roll-methods.js";
import { workingRollMethods } from "../dcc/roll-wrappers.js";
import { collectFlags } from "../writer/actor-lists.js";
import { diffEffects } from "../writer/effects.js";
import { readPendingWrite } from "../writer/journal-store.js";

/** @typedef {() => unknown} Diagnostic Returns a truthy value to pass, or null if untested. */

/** DCC's release 0.66.47 reports this version. */
const MIN_DCC_VERSION = "0.66.46";
const RETEST_DELAY_MS = 3000;

/** @param {string} path A dotted path from `globalThis`. */
const isGlobalDefined = (path) => resolveGlobalPath(path) !== undefined;

const fetchEmptyBoard = () => callWriter("get_board", { selection: [], selection_only: true });

/** @param {[string, string]} entry A character's id and flag. */
function hasExpectedEffects([characterId, flag]) {
  const actor = findActor(characterId);
  if (!actor) return true;
  const { effectsToWrite, idsToDelete } = diffEffects(actor, parseFlag(flag));
  return !effectsToWrite.length && !idsToDelete.length;
}

/** @type {Record<string, Diagnostic>} Each name is a message key, after "foundry.doctor.test.". */
const CORE_DIAGNOSTICS = {
  generation: () => [13, 14].includes(game.release.generation),
  python: async () => (await fetchEmptyBoard()).chain.length,
  async party() {
    const { panels } = await callWriter("get_board", { selection: [] });
    return panels.some(({ npc }) => !npc) || null;
  },
  history: async () => (await callWriter("get_history", {})).lines && !readPendingWrite(),
  socket: () => game.socket.connected && game.modules.get("unnerved").socket,
  async dice() {
    const roll = await new Roll("1d7 + 3d6").evaluate({ allowInteractive: false });
    return roll.dice.map((die) => die.values.length).join() === "1,3";
  },
  async links() {
    const { TextEditor } = foundry.applications.ux;
    const enrichedHtml = await TextEditor.implementation.enrichHTML("<p>[[/unnerved help]]</p>");
    return enrichedHtml.includes("data-unnerved");
  },
  chat: () => isGlobalDefined("ChatMessage.prototype.renderHTML"),
  clock: () => Number.isFinite(game.time.worldTime) && isGlobalDefined("game.time.advance"),
  deletion: () =>
    game.release.generation < 14 || isGlobalDefined("foundry.data.operators.ForcedDeletion"),
  death: () => CONFIG.statusEffects.some(({ id }) => id === CONFIG.specialStatusEffects.DEFEATED),
  effects() {
    const flagEntries = [...collectFlags()];
    return flagEntries.length ? flagEntries.every(hasExpectedEffects) : null;
  },
};

/** @type {Record<string, Diagnostic>} */
const DCC_DIAGNOSTICS = {
  dcc: () => !foundry.utils.isNewerVersion(MIN_DCC_VERSION, game.system.version),
  chain: async () =>
    String(foundry.utils.getProperty(CONFIG, "DCC.DICE_CHAIN")) ===
    String((await fetchEmptyBoard()).chain),
  sheet: () => hasStripAnchor,
};

/** @returns {Map<string, Diagnostic>} This world's diagnostics, by the message key of the label. */
function listDiagnostics() {
  const isDcc = isDccWorld();
  const namedDiagnostics = Object.entries({ ...CORE_DIAGNOSTICS, ...(isDcc && DCC_DIAGNOSTICS) });
  const diagnostics = new Map(
    namedDiagnostics.map(([name, diagnostic]) => [`foundry.doctor.test.${name}`, diagnostic]),
  );
  if (!isDcc) return diagnostics;
  for (const name of Object.keys(ROLL_METHODS)) {
    diagnostics.set(`rolls.${name}`, () => workingRollMethods.has(name));
  }
  if (supportsExtraActionDice()) diagnostics.set("rolls.extraDice", isActionDiceTrackerLoaded);
  return diagnostics;
}

/**
 * Run a diagnostic, and return its line of the report.
 * @param {[string, Diagnostic]} entry An entry of `listDiagnostics()`.
 */
async function runDiagnostic([labelKey, diagnostic]) {
  const label = translate(labelKey);
  try {
    const result = await diagnostic();
    const outcome = result === null ? "untested" : result ? "ok" : "failed";
    return translate(`foundry.doctor.${outcome}`, { label });
  } catch (error) {
    return translate("foundry.doctor.threw", { label, cause: getErrorMessage(error) });
  }
}

/**
 * Run the diagnostics one at a time, so that a command waits behind at most one of their queries.
 * @param {Iterable<[string, Diagnostic]>} entries
 */
async function filterFailing(entries) {
  const failingEntries = [];
  for (const entry of entries) {
    const result = await Promise.resolve()
      .then(entry[1])
      .catch(() => false);
    if (!result && result !== null) failingEntries.push(entry);
  }
  return failingEntries;
}

/**
 * Return the label keys of the diagnostics that fail twice. One can fail briefly while the world
 * loads, or while a command is being written.
 */
export async function listFailedDiagnostics() {
  const suspectEntries = await filterFailing(listDiagnostics());
  if (!suspectEntries.length) return [];
  await new Promise((resolve) => setTimeout(resolve, RETEST_DELAY_MS));
  return (await filterFailing(suspectEntries)).map(([labelKey]) => labelKey);
}

/** Return the versions in use and the result of each diagnostic, as text for a bug report. */
export async function createDiagnosticReport() {
  const activeModules = game.modules.filter(({ active }) => active);
  return [
    formatVersions(),
    `${navigator.userAgent}; ${isSecureContext ? "secure" : "non-secure"} context`,
    activeModules.map((module) => `${module.id} ${module.version}`).join(", "),
    ...(await Promise.all(Array.from(listDiagnostics(), runDiagnostic))),
  ].join("\n");
}
