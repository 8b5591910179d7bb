/** Caches the open campaign and one screenful of its view, to show while Python starts. */

import { runtime } from "unnerved:build";
import { readPreference, writePreference } from "../storage/preferences.js";

/** @import { TableView } from "../../protocol/views.js" */
/** @import { TableSession } from "./table-session.js" */

/** A view is valid only for the rules that produced it. This file name contains their hash. */
const RULES_VERSION = runtime.library;
const MAX_CACHED_PANELS = 48;
const MAX_CACHED_CARDS = 4;
const MAX_CACHED_ROWS = 24;
const WRITE_DELAY_MS = 500;

/** Return the campaign that was open last in this tab, or else in any tab. */
export function readLastCampaign() {
  return readPreference("campaign", "sessionStorage") ?? readPreference("campaign");
}

/** @param {string} campaignId */
export function readCachedViewState(campaignId) {
  const cache = readPreference("glimpse");
  return cache?.version === RULES_VERSION && cache.id === campaignId ? cache.picture : null;
}

/**
 * @param {string} campaignId
 * @param {TableView} viewState
 */
function writeCachedViewState(campaignId, { board, cards }) {
  const truncatedView = {
    board: { ...board, panels: board.panels.slice(0, MAX_CACHED_PANELS) },
    cards: cards
      .slice(-MAX_CACHED_CARDS)
      .map((card) => ({ ...card, rows: card.rows.slice(0, MAX_CACHED_ROWS) })),
  };
  writePreference("glimpse", { version: RULES_VERSION, id: campaignId, picture: truncatedView });
}

/**
 * Write the cache after each change of `session`. Writes are debounced, and flushed on `pagehide`.
 * @param {TableSession} session
 * @param {{ includeCampaign: boolean }} options Whether to record which campaign is open.
 */
export function cacheSessionOnChange(session, { includeCampaign }) {
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let writeTimer;

  function writeCache() {
    const { campaign, repository, viewState } = session;
    writeTimer = undefined;
    if (repository.isMemoryOnly) return;
    if (viewState) writeCachedViewState(campaign.id, viewState);
    if (!includeCampaign) return;
    writePreference("campaign", campaign);
    writePreference("campaign", campaign, "sessionStorage");
  }

  session.addChangeListener(() => {
    clearTimeout(writeTimer);
    writeTimer = setTimeout(writeCache, WRITE_DELAY_MS);
  });
  addEventListener("pagehide", () => writeTimer && writeCache());
}
