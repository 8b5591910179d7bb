/** The GM's views of one character: the character window, and the strip on a DCC sheet. */

import { html, nothing } from "lit-html";
import { formatMentions } from "../../shared/command-builder.js";
import { translate } from "../../shared/i18n.js";
import { renderButtons } from "../../ui/buttons.js";
import { renderCharacterDetail } from "../../ui/character-detail.js";
import { renderPanel } from "../../ui/panel.js";
import { createUiHost, getMechanicLabel, openWindow } from "../client/index.js";
import { getCharacterId } from "../common/actors.js";
import { reportError } from "../common/notifications.js";
import { renderWithBoard } from "./board-loader.js";
import { openCheckWindow, renderCheckForms } from "./check.js";

/** @import { Button, Panel } from "../../protocol/views.js" */
/** @import { Host } from "../../ui/host.js" */

/** @param {Actor} actor */
export function openCharacterWindow(actor) {
  const characterId = getCharacterId(actor);
  const title = `${getMechanicLabel()}: ${actor.token?.name ?? actor.name}`;
  return openWindow({ id: `character-${characterId}`, title, width: 480 }, () =>
    renderWithBoard({ selection: [characterId], isSelectionOnly: true }, (board, host) => {
      const [panel] = board.panels;
      if (!panel) return html`<p>${translate("skip.gone")}</p>`;
      return html`<div class="unnerved-stack">${renderCharacterDetail(panel, host)}
        <section>${renderCheckForms(board, host, [characterId])}</section></div>`;
    }),
  );
}

/**
 * @param {Actor} actor
 * @param {Host} host
 * @param {Panel} [panel] Undefined until Python has responded.
 */
function renderStripContent(actor, host, panel) {
  const who = getCharacterId(actor);
  /** @type {Button} */
  const moraleButton = {
    label: { key: "button.morale" },
    command: `/morale ${formatMentions([who])}`,
    check: { system: "dcc", who },
    primary: true,
  };
  const buttons = [moraleButton, ...(panel?.buttons ?? [])];
  const buttonHost = { ...host, openCheckForm: () => openCheckWindow([who]) };
  const conditions = panel?.conditions.length
    ? renderPanel({ ...panel, facts: [], buttons: [] }, host, {
        heading: nothing,
        buttonVisibility: "primary",
      })
    : nothing;
  const handleMoreClick = () => openCharacterWindow(actor).catch(reportError);
  return html`<div class="unnerved-strip-buttons">
      ${renderButtons(buttons, buttonHost, { visibility: "primary" })}
      <button type="button" class="un-link" @click=${handleMoreClick}>
        ${translate("foundry.sheet.more")}</button>
    </div>
    ${conditions}`;
}

/**
 * The buttons that need no panel are rendered at once, while Python may still be starting.
 * @param {Actor} actor
 */
export function renderSheetStrip(actor) {
  const placeholder = renderStripContent(actor, createUiHost());
  return renderWithBoard(
    { selection: [getCharacterId(actor)], isSelectionOnly: true, placeholder },
    ({ panels: [panel] }, host) => renderStripContent(actor, host, panel),
  );
}
