/** The board of the player view: a tile for each living character, and one line for the dead. */

import { html, nothing } from "lit-html";
import { formatTimeRemaining } from "../shared/format.js";
import { formatFacts, formatMessage, translate } from "../shared/i18n.js";
import { selectVariant } from "./player-fit.js";
import {
  renderMainValue,
  renderOtherDice,
  renderTallyBar,
  renderToneIcon,
} from "./player-gauges.js";
import { HEADING_HEIGHT } from "./player-layout.js";

/** @import { Board, Condition, Panel } from "../protocol/views.js" */
/** @import { FitLevelGetter } from "./player-fit.js" */
/** @import { BoardLayout, PanelGroup } from "./player-layout.js" */

/** @typedef {"effects" | "labels" | "madnessLabels" | "names" | "counts"} ConditionDetail */

/** @type {{ detail: ConditionDetail, isEnlarged?: boolean, isNameClipped?: boolean }[]} */
const TILE_VARIANTS = [
  { detail: "effects", isEnlarged: true },
  { detail: "labels", isEnlarged: true },
  { detail: "labels" },
  { detail: "madnessLabels" },
  { detail: "names" },
  { detail: "counts" },
  { detail: "counts", isNameClipped: true },
];

/** In the order in which a tile lists the conditions. */
const TONES_BY_KIND = new Map([
  ["insanity", "mad"],
  ["madness", "mad"],
  ["flight", "fail"],
  ["fear", "fail"],
  ["note", "plain"],
]);

/**
 * Group the living characters by player, and then by `group`. Those with neither come last.
 * @param {Panel[]} panels
 * @returns {PanelGroup[]}
 */
export function groupLivingPanels(panels) {
  const getHeading = (/** @type {Panel} */ { player, group }) => player || group;
  const panelsByHeading = Map.groupBy(
    panels.toSorted((left, right) => left.seat - right.seat),
    getHeading,
  );
  const groups = [...panelsByHeading]
    .map(([heading, members]) => ({
      heading,
      panels: members.filter(({ tone }) => tone !== "skipped"),
    }))
    .filter((group) => group.panels.length)
    .sort((left, right) => Number(!left.heading) - Number(!right.heading));
  if (groups.length === 1) return groups;
  const defaultHeading = translate("page.players.ungrouped");
  return groups.map((group) => ({ ...group, heading: group.heading || defaultHeading }));
}

/**
 * @param {Condition} condition
 * @param {ConditionDetail} detail
 * @param {Panel["system"]} system
 */
function formatConditionLabel({ kind, label }, detail, system) {
  // A Risus character has at most one condition of each kind, and its "fear" is an inner contest.
  if (detail === "effects" || detail === "labels" || kind === "note") return formatMessage(label);
  if (system === "risus") return formatMessage(kind === "fear" ? { key: "title.contest" } : label);
  if (kind !== "madness" || detail === "counts") return translate(`page.players.condition.${kind}`);
  const isShortened = detail === "names" && label.key === "line.madnessOf";
  return formatMessage((isShortened && label.values?.kind) || label);
}

/**
 * @param {Condition} condition
 * @param {Board} board
 */
function formatConditionEffect({ effect, ends }, board) {
  const facts = effect ? [formatMessage(effect)] : [];
  if (ends !== undefined) facts.push(formatTimeRemaining(ends, board));
  return formatFacts(facts);
}

/**
 * Render the conditions of `panel`, and merge those that have the same text at this `detail`.
 * @param {Panel} panel
 * @param {ConditionDetail} detail
 * @param {Board} board
 */
function renderConditions({ conditions, system }, detail, board) {
  const hasNotes = detail === "effects" || detail === "labels";
  const items = [...TONES_BY_KIND].flatMap(([kind, tone]) =>
    conditions
      .filter((condition) => condition.kind === kind && (hasNotes || kind !== "note"))
      .map((condition) => ({
        tone,
        label: formatConditionLabel(condition, detail, system),
        effect: detail === "effects" && tone === "mad" && formatConditionEffect(condition, board),
      })),
  );
  return [...Map.groupBy(items, (item) => JSON.stringify(item)).values()].map((duplicates) => {
    const [{ tone, label, effect }] = duplicates;
    const count = duplicates.length;
    const text = count > 1 ? translate("ui.card.count", { verdict: label, count }) : label;
    return html`<span class="condition" data-tone=${tone}>${renderToneIcon(tone)}<span
      ><b>${text}</b> ${effect ? html`<span class="effect">${effect}</span>` : nothing}</span></span>`;
  });
}

/**
 * @param {Panel} panel
 * @param {Board} board
 * @param {boolean} isWaiting Whether the character has been asked to roll.
 * @param {FitLevelGetter} getFitLevel
 */
function renderTile(panel, board, isWaiting, getFitLevel) {
  const fitKey = `tile ${panel.id}`;
  const { detail, isEnlarged, isNameClipped } = selectVariant(TILE_VARIANTS, getFitLevel(fitKey));
  const waitingMark = html`<span class="waiting-mark" role="img"
    aria-label=${translate("verdict.waiting")}>${renderToneIcon("waiting")}</span>`;
  return html`<li class="tile" data-tone=${panel.tone} data-fit-key=${fitKey} data-detail=${detail}
    ?data-enlarged=${isEnlarged} ?data-name-clipped=${isNameClipped} ?data-waiting=${isWaiting}>
    <div class="tile-head">
      ${isWaiting ? waitingMark : nothing}
      <span class="name">${panel.name}</span> ${renderMainValue(panel)}
    </div>
    ${renderTallyBar(panel)}
    <div class="tile-body">
      <span class="other-dice">${renderOtherDice(panel)}</span>
      ${renderConditions(panel, detail, board)}
    </div>
  </li>`;
}

/**
 * @param {Board} board
 * @param {BoardLayout} layout
 * @param {number} pageIndex
 * @param {Set<string>} waitingIds The characters who have been asked to roll.
 * @param {FitLevelGetter} getFitLevel
 */
export function renderBoardPage(board, layout, pageIndex, waitingIds, getFitLevel) {
  const { pages, columnCount, tileSize, fontScale } = layout;
  const renderGroup = (/** @type {PanelGroup} */ { heading, panels }) =>
    html`<div class="group">
      ${heading ? html`<h3><span>${heading}</span></h3>` : nothing}
      <ul>${panels.map((panel) => renderTile(panel, board, waitingIds.has(panel.id), getFitLevel))}</ul>
    </div>`;
  const style = `--column-count: ${columnCount}; --font-scale: ${fontScale};
    --tile-width: ${tileSize.width}em; --tile-height: ${tileSize.height}em;
    --heading-height: ${HEADING_HEIGHT}em`;
  return html`<div class="columns" style=${style}>
    ${pages[pageIndex].map((column) => html`<div>${column.map(renderGroup)}</div>`)}</div>`;
}

/** @param {Panel[]} panels The line names those that are dead or down. */
export function renderDeadLine(panels) {
  const names = panels
    .filter(({ tone }) => tone === "skipped")
    .sort((left, right) => left.seat - right.seat)
    .map(({ name }) => name);
  if (!names.length) return nothing;
  return html`<p class="dead-line single-line">${renderToneIcon("skipped")}
    ${translate("page.players.dead", { count: names.length })} <i>${formatFacts(names)}</i></p>`;
}
