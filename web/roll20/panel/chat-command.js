import { StorageError } from "../../app/storage/campaign-store.js";
import { getErrorMessage } from "../../shared/errors.js";
import { formatMessage, translate } from "../../shared/i18n.js";

/** @import { App } from "../../app/app.js" */
/** @import { Button } from "../../protocol/views.js" */
/** @import { CommandOutcome } from "../rpc-interfaces.js" */

/**
 * Run a `command` that the GM typed in Roll20's chat.
 * @param {App} app
 * @param {string} command
 * @param {string[] | null} selectedTokenIds
 * @returns {Promise<CommandOutcome>}
 */
export async function runChatCommand(app, command, selectedTokenIds) {
  try {
    const response = await app.sendCommand(command, { selectedTokenIds });
    return { status: response ? "committed" : "cancelled" };
  } catch (error) {
    const { buttons = [] } = /** @type {{ buttons?: Button[] }} */ (error);
    const isStorageFull = error instanceof StorageError && error.isFull;
    const advice = isStorageFull ? [translate("roll20.tables.freeSpace")] : [];
    return {
      status: "rejected",
      reason: [getErrorMessage(error), ...advice].join(" "),
      offers: buttons.map(({ label, command }) => ({ label: formatMessage(label), command })),
    };
  }
}
