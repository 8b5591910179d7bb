import { html, nothing } from "lit-html";
import { renderCard } from "../../ui/card.js";
import { renderCharacterDetail } from "../../ui/character-detail.js";
import { formatAnnouncement } from "./announcement.js";
import { renderCues } from "./cues.js";

/** @import { CardView } from "../../protocol/views.js" */
/** @import { App } from "../app.js" */

/**
 * Return the newest version of `card`, which may have been refreshed since its command.
 * @param {App} app
 * @param {CardView} card
 */
function getCurrentCard(app, card) {
  return app.session.viewState?.cards.find(({ id }) => id === card.id) ?? card;
}

/**
 * Open the detail view of one character. The dialog covers the card feed, so it also shows the
 * result of any command that runs while it is open. It closes if the character is removed.
 * @param {App} app
 * @param {string} characterId
 */
export function openCharacterDialog(app, characterId) {
  const cardsAtOpen = app.latestCards;
  const findPanel = () => app.board?.panels.find(({ id }) => id === characterId);
  return app.dialogs.open(
    () => findPanel()?.name ?? "",
    (close) => {
      const panel = findPanel();
      if (!panel) {
        queueMicrotask(close);
        return nothing;
      }
      const newCards = app.latestCards === cardsAtOpen ? [] : app.latestCards;
      return html`${renderCharacterDetail(panel, app)} ${renderCues(app)}
        ${newCards.map((card) => renderCard(getCurrentCard(app, card), app))}
        <p class="un-visually-hidden" role="status">${formatAnnouncement(newCards)}</p>`;
    },
  );
}
