import { html, nothing } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { formatAnnouncement } from "../app/screens/announcement.js";
import { renderBrand, renderEyeIcon } from "../app/screens/brand.js";
import { formatClock } from "../shared/format.js";
import { translate } from "../shared/i18n.js";
import { renderRoot } from "../ui/component.js";
import { groupLivingPanels, renderBoardPage, renderDeadLine } from "./player-board.js";
import {
  followLanguage,
  followTheme,
  keepDisplayAwake,
  renderFullscreenButton,
} from "./player-display.js";
import { renderUntilFit } from "./player-fit.js";
import { computeLayout } from "./player-layout.js";
import { listWaitingRows, renderFooterLines, renderStage } from "./player-results.js";
import { PlayerStage } from "./player-stage.js";
import { PlayerSubscriber } from "./player-subscriber.js";

/** @import { FitLevelGetter } from "./player-fit.js" */
/** @import { BoardLayout } from "./player-layout.js" */

const PAGE_DURATION_MS = 10_000;

/**
 * Keep `campaignId` in the URL, so that a reload subscribes to the same campaign.
 * @param {string} campaignId
 */
function updateCampaignParameter(campaignId) {
  const url = new URL(location.href);
  if (url.searchParams.get("players") === campaignId) return;
  url.searchParams.set("players", campaignId);
  history.replaceState(null, "", url);
}

/**
 * Return the size of `element` in em.
 * @param {Element} element
 */
function measureElement(element) {
  const fontSize = Number.parseFloat(getComputedStyle(element).fontSize);
  return { width: element.clientWidth / fontSize, height: element.clientHeight / fontSize };
}

/** @param {string} text */
function renderEmptyBoard(text) {
  return html`<div class="empty-board">${renderEyeIcon(0.7)}<p>${text}</p></div>`;
}

/**
 * The read-only window for a shared screen. It never reads the stored campaign: it shows only what
 * the `PlayerBroadcaster` of the GM's page sends.
 */
class PlayerWindow {
  #root;
  #subscriber;
  #stage = new PlayerStage(() => this.render());
  /** @type {BoardLayout | null} Null if the board has no tiles. */
  #layout = null;
  #pageIndex = 0;

  /**
   * @param {HTMLElement} root
   * @param {string} campaignId
   */
  constructor(root, campaignId) {
    this.#root = root;
    this.#subscriber = new PlayerSubscriber(campaignId, (previousCards) => {
      this.#stage.showResults(this.#subscriber.resultCards, previousCards);
      if (!this.#findStagedCard()) this.#stage.clear();
      updateCampaignParameter(this.#subscriber.campaignId);
      this.render();
    });
  }

  #findStagedCard() {
    return this.#stage.findCard(this.#subscriber.viewState?.cards ?? []);
  }

  dismissStage() {
    this.#stage.clear();
    this.render();
  }

  showNextPage() {
    if (!this.#layout || this.#layout.pages.length === 1 || this.#findStagedCard()) return;
    this.#pageIndex = (this.#pageIndex + 1) % this.#layout.pages.length;
    this.render();
  }

  render() {
    // The header and the footer determine the board's size, so they are rendered first.
    renderRoot(
      this.#renderWindow(() => 0),
      this.#root,
    );
    const groups = groupLivingPanels(this.#subscriber.viewState?.board.panels ?? []);
    const boardElement = /** @type {Element} */ (this.#root.querySelector(".board"));
    this.#layout = groups.length ? computeLayout(groups, measureElement(boardElement)) : null;
    this.#pageIndex %= this.#layout?.pages.length ?? 1;
    renderUntilFit(this.#root, (getFitLevel) =>
      renderRoot(this.#renderWindow(getFitLevel), this.#root),
    );
  }

  #renderHeader() {
    const board = this.#subscriber.viewState?.board;
    const count = this.#layout?.pages.length ?? 1;
    const pageNumber = html`<p class="page-number">
      ${translate("page.players.page", { number: this.#pageIndex + 1, count })}</p>`;
    return html`<header>
      ${renderBrand(board?.panels.filter(({ tone }) => tone !== "skipped") ?? [])}
      ${renderFullscreenButton()} ${count > 1 ? pageNumber : nothing}
      ${board ? html`<h2 class="clock">${formatClock(board.clock, board.day)}</h2>` : nothing}
    </header>`;
  }

  /** @param {FitLevelGetter} getFitLevel */
  #renderBoard(getFitLevel) {
    const { viewState } = this.#subscriber;
    if (!viewState) return renderEmptyBoard(translate("page.players.waiting"));
    const waitingIds = new Set(viewState.cards.flatMap(listWaitingRows).map(({ who }) => who));
    if (!this.#layout) {
      const key = waitingIds.size ? "page.players.emptyWithRequest" : "page.players.empty";
      return renderEmptyBoard(translate(key));
    }
    return renderBoardPage(viewState.board, this.#layout, this.#pageIndex, waitingIds, getFitLevel);
  }

  /** @param {FitLevelGetter} getFitLevel */
  #renderWindow(getFitLevel) {
    const { viewState, resultCards, isConnected } = this.#subscriber;
    const panels = viewState?.board.panels ?? [];
    const stagedCard = this.#findStagedCard();
    const disconnectedNotice = html`<section class="notice" aria-label=${translate("page.notices")}>
      <p role="alert">${translate("page.players.lost")}</p></section>`;
    return html`<div class="app player-view">
      ${this.#renderHeader()} ${viewState && !isConnected ? disconnectedNotice : nothing}
      <div class="un-visually-hidden" role="status">
        ${keyed(resultCards, html`<p>${formatAnnouncement(resultCards)}</p>`)}</div>
      <main>
        <div class="board">${this.#renderBoard(getFitLevel)}</div>
        ${renderDeadLine(panels)}
        <div class="footer-lines">${renderFooterLines(viewState?.cards ?? [], getFitLevel)}</div>
        ${stagedCard ? keyed(this.#stage.key, renderStage(stagedCard, panels, getFitLevel)) : nothing}
      </main>
    </div>`;
  }
}

/**
 * @param {HTMLElement} root
 * @param {string} campaignId
 */
export function mountPlayerWindow(root, campaignId) {
  const playerWindow = new PlayerWindow(root, campaignId);
  document.title = translate("page.players.title");
  followTheme(root);
  followLanguage();
  keepDisplayAwake();
  addEventListener("resize", () => playerWindow.render());
  addEventListener("fullscreenchange", () => playerWindow.render());
  addEventListener("click", () => playerWindow.dismissStage());
  addEventListener("keydown", ({ key }) => key === " " && playerWindow.dismissStage());
  setInterval(() => playerWindow.showNextPage(), PAGE_DURATION_MS);
  playerWindow.render();
}
