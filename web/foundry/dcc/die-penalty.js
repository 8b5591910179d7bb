/** Applies a penalty, as Python stored it, to DCC's formulas and roll terms. */

/** @typedef {Record<string, number>} DiePenalty The penalized number of faces, by normal number. */
/** @typedef {{ label: string, formula: string }} DiePreset A die that DCC's dialog offers. */
/** @typedef {{ type: string, formula: string, label?: string, presets?: DiePreset[] }} RollTerm */

const FACES_PATTERN = /(?<=d)\d+/i;

/**
 * Return the number of faces of the first die in `formula`, or NaN if it has no die.
 * @param {string} formula
 */
export const parseFaces = (formula) => Number(FACES_PATTERN.exec(formula)?.[0]);

/**
 * A die that is not a key of `penalty` is unchanged.
 * @param {number} faces
 * @param {DiePenalty} penalty
 */
export const penalizeFaces = (faces, penalty) => Number(penalty[faces]) || faces;

/**
 * Replace the first die in `formula`.
 * @param {string} formula
 * @param {DiePenalty} penalty
 */
export const penalizeFormula = (formula, penalty) =>
  String(formula).replace(FACES_PATTERN, (faces) => String(penalizeFaces(Number(faces), penalty)));

/** @param {RollTerm[]} terms The first argument of `createRoll`, which may also be a string. */
export const findDieTerm = (terms) =>
  Array.isArray(terms) ? terms.find((term) => term?.type === "Die") : undefined;

/**
 * Return a copy of `dieTerm` in which the die and its presets are penalized.
 * @param {RollTerm} dieTerm
 * @param {DiePenalty} penalty
 * @returns {RollTerm}
 */
export function penalizeDieTerm(dieTerm, penalty) {
  const presets = dieTerm.presets?.map((preset) => ({
    ...preset,
    label: penalizeFormula(preset.label, penalty),
    formula: penalizeFormula(preset.formula, penalty),
  }));
  return { ...dieTerm, presets, formula: penalizeFormula(dieTerm.formula, penalty) };
}

/**
 * Return the die that `penalty` replaces with `faces`. Several dice step to a d3, so the order of
 * `offeredDice` decides.
 * @param {number} faces The die that the user chose in the dialog.
 * @param {DiePenalty} penalty
 * @param {{ formula: string }[]} offeredDice Without the penalty.
 * @param {number} minCriticalFaces A typed die of this size or more keeps its criticals.
 */
export function findBaseFaces(faces, penalty, offeredDice, minCriticalFaces) {
  const otherDice = faces < minCriticalFaces ? Object.keys(penalty).map(Number) : [];
  const candidates = [...offeredDice.map(({ formula }) => parseFaces(formula)), ...otherDice];
  return candidates.find((candidate) => penalizeFaces(candidate, penalty) === faces) ?? faces;
}
