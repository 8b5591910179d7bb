/** The board window: the characters' panels, the active frights, a check form, the history and settings. */

import { html } from "lit-html";
import { formatClock } from "../../shared/format.js";
import { translate } from "../../shared/i18n.js";
import { renderActionButton } from "../../ui/action-button.js";
import { renderActiveFrights } from "../../ui/active-frights.js";
import { renderButtons } from "../../ui/buttons.js";
import { defineComponent } from "../../ui/component.js";
import { renderHistory } from "../../ui/history.js";
import { renderRoster } from "../../ui/roster.js";
import { openWindow } from "../client/index.js";
import { findActor, getSelectedIds, listPlayerOwners } from "../common/actors.js";
import { reportError } from "../common/notifications.js";
import { renderWithBoard } from "./board-loader.js";
import { openCharacterWindow } from "./character.js";
import { renderCheckForms } from "./check.js";
import { renderPreparation } from "./events.js";
import { openGuideWindow } from "./guide.js";

/** @import { Board } from "../../protocol/views.js" */
/** @import { GmHost } from "../../ui/host.js" */
/** @typedef {"check" | "history" | "prepare"} TabName */

Hooks.on("controlToken", () => void Hooks.callAll("unnerved.redraw"));

/** @param {string} characterId */
function handleOpenCharacter(characterId) {
  const actor = findActor(characterId);
  if (actor) openCharacterWindow(actor).catch(reportError);
}

/**
 * Return the name of the character's only player owner or, of several, the one it is assigned to.
 * @param {{ id: string }} character
 */
function findOwnerName({ id }) {
  const actor = findActor(id);
  const owners = listPlayerOwners(actor);
  const owner = owners.length === 1 ? owners[0] : owners.find((user) => user.character === actor);
  return owner?.name;
}

const renderBoard = defineComponent((redraw) => {
  /** @type {TabName} */
  let activeTab = "check";
  /** The ids selected on the canvas at the last render, joined. A change resets `selection`. */
  let canvasSelectionKey = "";
  /** @type {Set<string>} The ids that are checked on the board. */
  let selection = new Set();

  /** @param {Set<string>} newSelection */
  function handleSelect(newSelection) {
    selection = newSelection;
    redraw();
  }

  /** @param {TabName} tabName */
  function renderTab(tabName) {
    const handleClick = () => {
      activeTab = tabName;
      redraw();
    };
    return html`<button type="button" class="unnerved-tab" aria-pressed=${activeTab === tabName}
      @click=${handleClick}>${translate(`foundry.board.${tabName}`)}</button>`;
  }

  /**
   * @param {Board} board
   * @param {GmHost} host
   */
  function renderContent(board, host) {
    const targetIds = board.panels.map(({ id }) => id).filter((id) => selection.has(id));
    const buttons = renderButtons(board.buttons, host, { visibility: "all" });
    const helpAction = { label: translate("foundry.help.button"), run: openGuideWindow };
    const roster = board.panels.length
      ? renderRoster(
          {
            board,
            selection,
            onSelect: handleSelect,
            onOpenCharacter: handleOpenCharacter,
            findHostPlayer: findOwnerName,
          },
          host,
        )
      : html`<p class="un-aside">${translate("foundry.board.empty")}</p>`;
    return html`<div class="unnerved-board">
      <div class="unnerved-board-bar">
        <h2>${formatClock(host.clock, host.day)}</h2>${buttons}
        ${renderActionButton(helpAction, "un-link unnerved-board-help")}
      </div>
      <section class="unnerved-board-roster" aria-label=${translate("foundry.board.everyone")}>
        ${renderActiveFrights(board.frights, host)}${roster}
      </section>
      <section class="unnerved-board-side" aria-label=${translate(`foundry.board.${activeTab}`)}>
        <div class="unnerved-tabs">
          ${renderTab("check")}${renderTab("history")}${renderTab("prepare")}
        </div>
        <div ?hidden=${activeTab !== "check"}>${renderCheckForms(board, host, targetIds)}</div>
        ${activeTab === "history" ? renderHistory(host) : ""}
        ${activeTab === "prepare" ? renderPreparation(board, host) : ""}
      </section>
    </div>`;
  }

  return () => {
    const canvasSelection = getSelectedIds();
    if (canvasSelection.join() !== canvasSelectionKey) {
      canvasSelectionKey = canvasSelection.join();
      selection = new Set(canvasSelection);
    }
    return renderWithBoard({ selection: canvasSelection }, renderContent);
  };
});

export function openBoardWindow() {
  const title = translate("foundry.board.title");
  return openWindow({ id: "board", title, width: 980, height: 700 }, () => renderBoard());
}
