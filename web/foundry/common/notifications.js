import { getErrorMessage } from "../../shared/errors.js";

/**
 * @param {"info" | "warn" | "error"} level
 * @param {string} text Escaped here, because Foundry renders a notification as HTML.
 * @param {{ permanent?: boolean }} [options]
 */
export function showNotification(level, text, options) {
  ui.notifications?.[level](foundry.utils.escapeHTML(text), { console: false, ...options });
}

/** @param {unknown} error */
export const reportError = (error) => showNotification("error", getErrorMessage(error));
