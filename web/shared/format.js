/** Formats dice, game time, dates and probabilities as text. */

import { getIntlObject, translate, translatePlural } from "./i18n.js";

/** @import { DiceRoll } from "../protocol/views.js" */

const SECONDS_PER_ROUND = 10;
const SECONDS_PER_MINUTE = 60;
const SECONDS_PER_TURN = 600;
const SECONDS_PER_HOUR = 3600;

/**
 * Format the dice of `roll`, such as "d20" or "3d6".
 * @param {DiceRoll} roll
 */
export function formatDiceNotation({ faces, results, count = results.length }) {
  return `${count === 1 ? "" : count}d${faces}`;
}

/**
 * Format the two largest units of a game duration, such as "2 days 3 hours" or "1 turn 4 rounds".
 * @param {number} seconds
 * @param {number} secondsPerDay
 */
export function formatDuration(seconds, secondsPerDay) {
  const roundedSeconds = Math.ceil(seconds / SECONDS_PER_ROUND) * SECONDS_PER_ROUND;
  const remainder = roundedSeconds % secondsPerDay;
  const unitCounts = Object.entries({
    days: Math.floor(roundedSeconds / secondsPerDay),
    hours: Math.floor(remainder / SECONDS_PER_HOUR),
    turns: Math.floor((remainder % SECONDS_PER_HOUR) / SECONDS_PER_TURN),
    rounds: Math.floor((remainder % SECONDS_PER_TURN) / SECONDS_PER_ROUND),
  });
  const largestUnitIndex = unitCounts.findIndex(([, count]) => count > 0);
  if (largestUnitIndex < 0) return translatePlural("ui.time.rounds", 0);
  return unitCounts
    .slice(largestUnitIndex, largestUnitIndex + 2)
    .filter(([, count]) => count > 0)
    .map(([unit, count]) => translatePlural(`ui.time.${unit}`, count))
    .join(" ");
}

/**
 * Format how long a condition lasts, such as "2 days left".
 * @param {number | null} endTime Null if the condition has no end.
 * @param {{ clock: number, day: number }} time The game time, and the seconds per day.
 */
export function formatTimeRemaining(endTime, { clock, day }) {
  if (endTime === null) return translate("ui.time.lasting");
  return translate("ui.time.left", { time: formatDuration(Math.max(0, endTime - clock), day) });
}

/**
 * Format a game time, such as "Day 3, 04:10".
 * @param {number} clock Seconds since the start of day 1.
 * @param {number} secondsPerDay
 */
export function formatClock(clock, secondsPerDay) {
  const dayIndex = Math.floor(clock / secondsPerDay);
  const secondOfDay = clock - dayIndex * secondsPerDay;
  const hour = Math.floor(secondOfDay / SECONDS_PER_HOUR);
  const minute = Math.floor((secondOfDay % SECONDS_PER_HOUR) / SECONDS_PER_MINUTE);
  const time = [hour, minute].map((number) => String(number).padStart(2, "0")).join(":");
  return translate("ui.time.moment", { day: dayIndex + 1, time });
}

/**
 * Format `probability` as a whole percentage, or as "<1%" or ">99%" where rounding would make an
 * uncertain outcome read as certain. Python formats the percentages on cards in the same way.
 * @param {number} probability From 0 to 1.
 */
export function formatPercent(probability) {
  if (probability > 0 && probability <= 0.005) return translate("percent.almostNever");
  if (probability >= 0.995 && probability < 1) return translate("percent.almostAlways");
  // Round half to even, as Python does. `Intl.NumberFormat` would stall the first render for 30 ms.
  const percent = probability * 100;
  const number = percent % 1 === 0.5 ? 2 * Math.round(percent / 2) : Math.round(percent);
  return translate("percent.rounded", { number });
}

/**
 * Format a real date, such as that of the last export.
 * @param {number} time Milliseconds since the epoch.
 * @param {"short"} [timeStyle] Adds the time of day.
 */
export function formatDate(time, timeStyle) {
  const create = (/** @type {string} */ locale) =>
    new Intl.DateTimeFormat(locale, { dateStyle: "medium", timeStyle });
  return getIntlObject(`date ${timeStyle}`, create).format(time);
}
