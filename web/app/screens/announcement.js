import { formatFacts, translate } from "../../shared/i18n.js";
import { formatVerdictCounts } from "../../ui/card.js";
import { formatRowText } from "../../ui/card-text.js";

/** @import { CardView } from "../../protocol/views.js" */

/** The limit on the cards in an announcement, and on the rows and the notes of each. */
const MAX_ANNOUNCED_ITEMS = 3;

/** @param {CardView} card */
function summarizeCard({ title, rows, notes, undone }) {
  return formatFacts([
    title,
    ...(undone ? [translate("ui.card.undone")] : []),
    ...(rows.length > MAX_ANNOUNCED_ITEMS ? [formatVerdictCounts(rows)].filter(Boolean) : []),
    ...rows.slice(0, MAX_ANNOUNCED_ITEMS).map(formatRowText),
    ...notes.slice(0, MAX_ANNOUNCED_ITEMS),
  ]);
}

/**
 * Summarize `cards` in one or two sentences, for a screen reader.
 * @param {CardView[]} cards
 */
export function formatAnnouncement(cards) {
  return cards.slice(0, MAX_ANNOUNCED_ITEMS).map(summarizeCard).join(". ");
}
