/** The forms that call for a check, and the window that the Token HUD opens. */

import { formatMentions } from "../../shared/command-builder.js";
import { translate, translatePlural } from "../../shared/i18n.js";
import { renderCheckForm } from "../../ui/check-form.js";
import { getMechanicLabel, openWindow } from "../client/index.js";
import { getSelectedIds } from "../common/actors.js";
import { renderWithBoard } from "./board-loader.js";

/** @import { Board, Panel } from "../../protocol/views.js" */
/** @import { GmHost } from "../../ui/host.js" */

/**
 * @param {string[]} targetIds
 * @param {Panel[]} panels
 */
function formatTargetLabel(targetIds, panels) {
  if (!targetIds.length) return translate("ui.check.party");
  const panel = targetIds.length === 1 && panels.find(({ id }) => id === targetIds[0]);
  return panel ? panel.name : translatePlural("ui.check.characters", targetIds.length);
}

/**
 * @param {Board} board
 * @param {GmHost} host
 * @param {string[]} targetIds If empty, the check targets the party.
 * @param {() => void} [handleSent] Called after a form's command has succeeded.
 */
export function renderCheckForms({ checks, panels }, host, targetIds, handleSent) {
  const options = {
    targets: targetIds.length ? formatMentions(targetIds) : "party",
    targetLabel: formatTargetLabel(targetIds, panels),
    canAskPlayers: true,
    canRollOnce: targetIds.length > 1,
    onSent: handleSent,
  };
  return checks.map((form) => renderCheckForm({ form, ...options }, host));
}

/**
 * Open a check form in a window that closes after the command succeeds.
 * @param {string[]} [selection] The ids of the targets. The default is the selected tokens.
 */
export function openCheckWindow(selection = getSelectedIds()) {
  return openWindow({ id: "check", title: getMechanicLabel(), width: 440 }, (checkWindow) =>
    renderWithBoard({ selection, isSelectionOnly: true }, (board, host) =>
      renderCheckForms(board, host, selection, () => checkWindow.close()),
    ),
  );
}
