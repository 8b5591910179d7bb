/** The SVG gauges of a panel: the dice chain, the Tally and a condition's remaining time. */

import { html, nothing } from "lit-html";
import { formatTimeRemaining } from "../shared/format.js";
import { formatFacts, formatMessage, translate, translatePlural } from "../shared/i18n.js";

/** @import { Condition, Panel } from "../protocol/views.js" */
/** @import { Host } from "./host.js" */

/** A larger Tally is scaled down to this many marks. */
const MAX_TALLY_MARK_COUNT = 40;

/**
 * Join the shapes from `startIndex` to `endIndex` (exclusive) into one SVG path, which keeps a
 * gauge to a few DOM nodes.
 * @param {number} startIndex
 * @param {number} endIndex
 * @param {(index: number) => string} buildShape
 */
function buildPath(startIndex, endIndex, buildShape) {
  const length = Math.max(0, endIndex - startIndex);
  return Array.from({ length }, (_, offset) => buildShape(startIndex + offset)).join("");
}

/** @param {number} chainIndex */
const getDiamondOffset = (chainIndex) => chainIndex * (5.5 + chainIndex * 0.3);

/** @param {number} chainIndex The diamond's size increases with it. */
function buildDiamond(chainIndex) {
  const radius = 1.6 + chainIndex * 0.3;
  const left = 3 + getDiamondOffset(chainIndex) - radius;
  return `M${left} 7l${radius} ${-radius} ${radius} ${radius} ${-radius} ${radius}z`;
}

/** @param {number} index */
const buildTallyMark = (index) => `M${index * 10 + 3} 1h7l-2 10h-7z`;

/**
 * @param {{ base: number, now: number }} die Its face count without and with penalties.
 * @param {string} label The kinds of roll that use `die`.
 * @param {number[]} chain
 */
function renderDieGauge({ base, now }, label, chain) {
  const baseIndex = chain.findLastIndex((faces) => faces <= base);
  const currentIndex = chain.findLastIndex((faces) => faces <= now);
  const isLowered = now < base;
  return html`<div class="un-chain" ?data-lowered=${isLowered}>
    <svg viewBox="0 0 ${10 + getDiamondOffset(baseIndex)} 14" aria-hidden="true">
      <path class="un-remaining" d=${buildPath(0, currentIndex, buildDiamond)} />
      <path class="un-current" d=${buildDiamond(currentIndex)} />
      <path class="un-lost" d=${buildPath(currentIndex + 1, baseIndex + 1, buildDiamond)} />
    </svg>
    <b class="un-die">d${now}</b>
    <span>${label}</span>
    ${
      isLowered
        ? html`<span class="un-visually-hidden">${translate("ui.dice.from", { base })}</span>`
        : nothing
    }
  </div>`;
}

/**
 * Render one gauge for each distinct die in `dice`, smallest first.
 * @param {NonNullable<Panel["dice"]>} dice
 * @param {number[]} chain
 */
export function renderDiceChain(dice, chain) {
  const rolls = Object.entries(dice).map(([kind, die]) => ({ kind, ...die }));
  const groups = [...Map.groupBy(rolls, ({ base, now }) => `${base} ${now}`).values()];
  groups.sort(([left], [right]) => left.now - right.now);
  const formatLabel = (/** @type {typeof rolls} */ group) => {
    if (groups.length === 1) return "";
    if (group.length > 2) return translate("ui.dice.rest");
    return formatMessage(group.map(({ kind }) => translate(`ui.dice.${kind}`)));
  };
  return html`<div class="un-dice">
    ${groups.map((group) => renderDieGauge(group[0], formatLabel(group), chain))}</div>`;
}

/**
 * Render the Tally as marks: those remaining, those lost this session, and those lost earlier.
 * @param {NonNullable<Panel["tally"]>} tallyView
 */
export function renderTallyTrack({ total, tally, cliche, clicheNow, sessionLoss }) {
  const pointCount = Math.max(total, tally, 1);
  const markCount = Math.min(pointCount, MAX_TALLY_MARK_COUNT);
  const scaleToMarks = (/** @type {number} */ points) =>
    Math.min(markCount, Math.ceil((points * markCount) / pointCount));
  const remainingEnd = scaleToMarks(tally);
  const sessionLossEnd = scaleToMarks(tally + sessionLoss);
  const facts = [
    clicheNow === cliche
      ? translate("ui.tally.cliche", { cliche })
      : translate("ui.tally.drained", { cliche, now: clicheNow }),
  ];
  if (sessionLoss) facts.push(translatePlural("ui.tally.tonight", sessionLoss));
  return html`<div class="un-tally">
    <svg viewBox="0 0 ${markCount * 10 + 1} 12" preserveAspectRatio="none" aria-hidden="true">
      <path class="un-remaining" d=${buildPath(0, remainingEnd, buildTallyMark)} />
      <path class="un-lost" d=${buildPath(remainingEnd, sessionLossEnd, buildTallyMark)} />
      <path class="un-lost-earlier" d=${buildPath(sessionLossEnd, markCount, buildTallyMark)} />
    </svg>
    <span><span class="un-visually-hidden">${translate("ui.tally.name")}</span>
      <b>${tally}</b>/${total}</span>
    <p class="un-facts">${formatFacts(facts)}</p>
  </div>`;
}

/**
 * Render the remaining duration of `condition`, as text and as a progress ring.
 * @param {Condition} condition
 * @param {Host} host
 */
export function renderTimeRemaining({ began, ends }, host) {
  if (ends === undefined) return nothing;
  const text = formatTimeRemaining(ends, host);
  if (ends === null) return html`<span class="un-time">${text}</span>`;
  const remainingSeconds = Math.max(0, ends - host.clock);
  const totalSeconds = Math.max(1, ends - (began ?? host.clock));
  const remainingFraction = Math.min(1, remainingSeconds / totalSeconds);
  return html`<span class="un-time"><svg viewBox="0 0 12 12" aria-hidden="true">
      <circle cx="6" cy="6" r="5.4" />
      <circle class="un-progress" cx="6" cy="6" r="2.7" pathLength="1"
        stroke-dasharray="${remainingFraction} 1" />
    </svg>${text}</span>`;
}
