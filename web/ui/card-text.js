/** Formats cards as plain text. */

import { formatDiceNotation } from "../shared/format.js";
import { formatFacts, formatMessage, translate } from "../shared/i18n.js";

/** @import { CardView, RowView } from "../protocol/views.js" */

/**
 * Format the dice and the sum of `row`. A pool that was entered as its sum has no faces.
 * @param {RowView} row
 */
export function formatRollText({ roll, sum }) {
  const diceText =
    roll && [formatDiceNotation(roll), roll.results.join(" ")].filter(Boolean).join(": ");
  return [diceText, sum && formatMessage(sum)].filter(Boolean).join(" ");
}

/**
 * Format the name, verdict, dice and consequences of `row`.
 * @param {RowView} row
 */
export function formatRowText(row) {
  const { name, verdict, lines } = row;
  const rollText = formatRollText(row);
  const outcome = rollText ? `${formatMessage(verdict)} (${rollText})` : verdict;
  return `${name}: ${formatFacts([outcome, ...lines])}`;
}

/** @param {CardView} card */
export function formatCardText(card) {
  const formatRowLines = (/** @type {RowView} */ row) => [
    formatRowText(row),
    ...(row.cue && !row.is_cue_collapsed ? [`  ${formatMessage(row.cue)}`] : []),
  ];
  return [
    formatFacts([card.title, ...card.facts, ...(card.undone ? [translate("ui.card.undone")] : [])]),
    ...card.rows.flatMap(formatRowLines),
    ...card.notes.map(formatMessage),
  ].join("\n");
}
