import { html, nothing } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { translate } from "../../shared/i18n.js";
import { formatVerdictCounts } from "../../ui/card.js";
import { renderVerdict } from "../../ui/card-row.js";
import { formatAnnouncement } from "./announcement.js";
import { renderCardFeed } from "./card-feed.js";
import { renderCharactersPane } from "./characters-pane.js";
import { renderCheckPane } from "./check-pane.js";
import { renderCommandLine } from "./command-line.js";
import { renderHeader } from "./header.js";
import { renderNotices } from "./notices.js";
import { renderSceneBar } from "./scene-bar.js";

/** @import { Board, RowView } from "../../protocol/views.js" */
/** @import { App } from "../app.js" */

export const PANES = /** @type {const} */ (["characters", "check", "results"]);

/** @param {RowView | undefined} row */
function isHarmful(row) {
  return row?.tone === "mad" || row?.tone === "fail";
}

/**
 * Render a summary of the last result, worst row first. The style sheet shows it only while the feed
 * is hidden.
 * @param {App} app
 */
function renderResultSummary(app) {
  if (!app.latestCards.length) return nothing;
  const handleClick = () => app.setState({ activePane: "results" });
  const card = app.latestCards.find(({ rows, undone }) => !undone && isHarmful(rows[0]));
  const [worstRow, ...otherRows] = card?.rows ?? [];
  const summary = worstRow
    ? html`<span class="un-outcome"><span class="un-name">${worstRow.name}</span>
        ${renderVerdict(worstRow)}</span> ${formatVerdictCounts(otherRows)}`
    : formatAnnouncement(app.latestCards);
  return html`<button type="button" class="result-summary" data-tone=${worstRow?.tone ?? nothing}
    @click=${handleClick}>${summary}</button>`;
}

/**
 * @param {App} app
 * @param {Board} board
 * @param {number} paneCount
 */
function renderPanes(app, board, paneCount) {
  const renderTab = (/** @type {App["activePane"]} */ pane) =>
    html`<button type="button" data-for=${pane} aria-pressed=${app.activePane === pane}
      @click=${() => app.setState({ activePane: pane })}>
      ${translate(`page.pane.${pane}`)}</button>`;
  return html`<main class="panes" data-pane=${app.activePane}>
    <section class="pane check" aria-label=${translate("page.pane.check")}>
      ${paneCount > 2 ? renderCheckPane(app, board) : nothing}</section>
    <section class="pane characters" aria-label=${translate("page.pane.characters")}>
      ${paneCount > 0 ? renderCharactersPane(app, board) : nothing}</section>
    <section class="results" aria-label=${translate("page.pane.results")}>
      ${paneCount > 1 ? renderCardFeed(app) : nothing} ${renderCommandLine(app)}</section>
    ${renderResultSummary(app)}
    <nav class="tabs" aria-label=${translate("page.pane.choose")}>${PANES.map(renderTab)}</nav>
  </main>`;
}

/**
 * @param {App} app
 * @param {number} paneCount
 */
function renderMain(app, paneCount) {
  const { board } = app;
  const { campaign, repository } = app.session;
  if (board?.panels.length) return keyed(campaign.id, renderPanes(app, board, paneCount));
  // Until the first load finishes, a campaign with no documents in memory may not be empty.
  const hasNoDocuments = repository.isInitialized && !Object.keys(repository.documents).length;
  return board || hasNoDocuments ? app.options.renderWelcome(app) : html`<main></main>`;
}

/**
 * @param {App} app
 * @param {number} paneCount How many panes to fill, in the order characters, results, check.
 */
export function renderLayout(app, paneCount) {
  return html`<div class="app" tabindex="-1">
    ${renderHeader(app)} ${renderNotices(app)}
    ${app.sceneButtons.length && app.board?.panels.length ? renderSceneBar(app) : nothing}
    ${renderMain(app, paneCount)}
    <div class="un-visually-hidden" role="status">
      ${keyed(app.latestCards, html`<p>${formatAnnouncement(app.latestCards)}</p>`)}</div>
  </div>`;
}
