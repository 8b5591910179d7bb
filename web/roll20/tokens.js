/** Reads Roll20's pages, tokens and selection, and saves markers. It runs in the main world. */

import { getSourceId } from "./source-id.js";

/** @import { MarkerPlan, GraphicData, TokenSnapshot } from "../protocol/rpc.js" */
/** @import { TokenApi } from "./token-interfaces.js" */

/** @typedef {{ id: string, attributes: Record<string, any>, [key: string]: any }} BackboneModel */

/** Jumpgate's, then the legacy engine's. Each engine may have the other's, and fail in it. */
const SELECTION_METHODS = ["tabletopSelected", "selected"];

/** @type {Record<string, any>} Roll20 guarantees none of these globals. */
const roll20 = window;

/** @type {WeakSet<BackboneModel>} */
const requestedPages = new WeakSet();
let lastStateText = "";
let revision = 0;

/**
 * @template Result
 * @param {() => Result} callback
 * @returns {Result | null} Null if `callback` throws, because Roll20 lacks what it uses.
 */
function tryRoll20(callback) {
  try {
    return callback();
  } catch {
    return null;
  }
}

/** @returns {BackboneModel[]} */
const listPages = () => roll20.Campaign.pages.models;

/**
 * @param {BackboneModel} page It has no `thegraphics` until Roll20 loads it.
 * @returns {BackboneModel[]}
 */
const listGraphics = (page) => page.thegraphics?.models ?? [];

/**
 * @param {BackboneModel} graphic
 * @returns {GraphicData}
 */
function readToken({ id, attributes }) {
  return {
    id,
    source: attributes.represents ? getSourceId({ id: attributes.represents }) : "",
    name: String(attributes.name ?? ""),
    layer: String(attributes.layer ?? ""),
    markers: String(attributes.statusmarkers ?? ""),
    controller_ids: String(attributes.controlledby ?? "")
      .split(",")
      .filter((playerId) => playerId && playerId !== roll20.d20_player_id),
  };
}

/** @returns {Omit<TokenSnapshot, "time">} */
function readTokenState() {
  const { playerpageid, playerspecificpages, token_markers } = roll20.Campaign.attributes ?? {};
  const playerPageIds = [playerpageid, ...Object.values(playerspecificpages || {})];
  /** @type {{ tag: string }[] | null} */
  const markers = tryRoll20(() => JSON.parse(token_markers));
  return {
    pages: listPages().map((page) => ({ id: page.id, tokens: listGraphics(page).map(readToken) })),
    active_page_id: roll20.Campaign.activePage().id,
    player_page_ids: playerpageid ? playerPageIds.filter(Boolean).map(String) : [],
    marker_tags: markers?.length ? markers.map(({ tag }) => tag) : null,
  };
}

/** @type {TokenApi["getTokenSnapshot"]} */
function getTokenSnapshot() {
  return tryRoll20(() => ({ ...readTokenState(), time: Math.floor(Date.now() / 1000) }));
}

/** @type {TokenApi["getTokenRevision"]} */
function getTokenRevision() {
  const stateText = JSON.stringify(tryRoll20(readTokenState));
  if (stateText !== lastStateText) revision += 1;
  lastStateText = stateText;
  return revision;
}

/** @type {TokenApi["getSelectedTokenIds"]} */
function getSelectedTokenIds() {
  const engine = (roll20.currentPlayer?.d20 ?? roll20.d20)?.engine;
  const selections = SELECTION_METHODS.map((method) =>
    tryRoll20(() => Array.from(engine[method](), (item) => String((item.model ?? item).id))),
  ).filter((selection) => selection !== null);
  return selections.length ? [...new Set(selections.flat())] : null;
}

/**
 * @param {MarkerPlan} plan
 * @returns {boolean} False if Roll20 did not take a change.
 */
function applyMarkerPlan({ changes, page_ids_to_load: pageIds }) {
  for (const page of listPages()) {
    if (pageIds.includes(page.id) && !page.thegraphics && !requestedPages.has(page)) {
      requestedPages.add(page);
      tryRoll20(() => page.fullyLoadPage());
    }
  }
  const graphics = new Map(
    listPages().flatMap((page) => listGraphics(page).map((graphic) => [graphic.id, graphic])),
  );
  const results = changes.map(({ token_id: tokenId, before, after }) => {
    const graphic = graphics.get(tokenId);
    // A user has changed the token since the snapshot, which the next revision reports.
    if (!graphic || readToken(graphic).markers !== before) return true;
    tryRoll20(() => graphic.save({ statusmarkers: after })); // `set` would not redraw or share it
    return readToken(graphic).markers === after;
  });
  return results.every(Boolean);
}

/** @type {TokenApi} */
export const tokenApi = {
  getTokenSnapshot,
  getTokenRevision,
  getSelectedTokenIds,
  applyMarkerPlan,
};

/** For `features.js`. */
export const TOKEN_DETECTORS = {
  tokens: () => readTokenState() && Array.isArray(roll20.Campaign.activePage().thegraphics.models),
  selection: () => getSelectedTokenIds() !== null,
  playerPage: () => readTokenState().player_page_ids.length > 0,
  markers() {
    const [graphic] = listPages().flatMap(listGraphics);
    return graphic ? typeof graphic.save === "function" : null;
  },
  pageLoading: () => typeof roll20.Campaign.activePage().fullyLoadPage === "function",
};
