/** @import { CommitResponse } from "../../protocol/rpc.js" */
/** @import { CardView, Panel, TableView } from "../../protocol/views.js" */

/**
 * What one command changed in the view of one audience.
 * @typedef {object} ViewChange
 * @property {CardView[]} resultCards The cards that the command created, amended or revealed.
 * @property {CardView[]} refreshedCards Cards whose buttons, names or odds followed the state.
 * @property {number[]} removedCardIds Cards that this audience cannot see.
 * @property {Panel[]} panels New and changed panels.
 * @property {string[]} removedPanelIds Characters that are deleted, or hidden from this audience.
 * @property {number} clock
 */

const MAX_CARDS = 30;

/**
 * Return the cards to present as the result of a command, which excludes the refreshed ones.
 * @param {CommitResponse} response
 * @param {"gm" | "open"} audience "open" selects the player view.
 */
export function getResultCards({ cards }, audience) {
  return cards.flatMap((views) => (views.is_refreshed ? [] : (views[audience] ?? [])));
}

/**
 * @param {CommitResponse} response
 * @param {"gm" | "open"} audience
 * @returns {ViewChange}
 */
export function getViewChange(response, audience) {
  const { cards, panels, removed, clock } = response;
  const hiddenPanelIds = panels.flatMap((views) => (views[audience] ? [] : views.gm.id));
  return {
    resultCards: getResultCards(response, audience),
    refreshedCards: cards.flatMap((views) => (views.is_refreshed ? (views[audience] ?? []) : [])),
    removedCardIds: cards.flatMap((views) => (views[audience] ? [] : (views.gm.id ?? []))),
    panels: panels.flatMap((views) => views[audience] ?? []),
    removedPanelIds: [...removed, ...hiddenPanelIds],
    clock,
  };
}

/**
 * Return `viewState` with `change` applied, without transient cards. Unchanged panels and cards
 * keep their object identity, so they are not rendered again.
 * @param {TableView} viewState
 * @param {ViewChange} change
 * @param {(card: CardView) => number} [getSortKey] The cards with the highest keys are kept.
 * @returns {TableView}
 */
export function applyViewChange({ board, cards }, change, getSortKey = ({ id }) => Number(id)) {
  const panelsById = new Map([...board.panels, ...change.panels].map((panel) => [panel.id, panel]));
  for (const id of change.removedPanelIds) panelsById.delete(id);
  const allCards = [...cards, ...change.resultCards, ...change.refreshedCards];
  const cardsById = new Map(allCards.map((card) => [card.id, card]));
  for (const id of [null, ...change.removedCardIds]) cardsById.delete(id);
  return {
    board: { ...board, clock: change.clock, panels: [...panelsById.values()] },
    cards: [...cardsById.values()].sort((a, b) => getSortKey(a) - getSortKey(b)).slice(-MAX_CARDS),
  };
}
