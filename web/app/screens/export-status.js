import { html, nothing } from "lit-html";
import { formatDate } from "../../shared/format.js";
import { translate } from "../../shared/i18n.js";
import { renderActionButton } from "../../ui/action-button.js";
import { createExportAction } from "../campaign-files.js";
import { readExportTime } from "../storage/export-times.js";

/** @import { App } from "../app.js" */

/** @param {string} campaignId */
export function formatExportStatus(campaignId) {
  const time = readExportTime(campaignId);
  if (typeof time !== "number") return translate("page.export.never");
  return translate("page.export.last", { when: formatDate(time) });
}

/**
 * Render the date of the last export, if the browser may evict a campaign that has characters.
 * @param {App} app
 */
export function renderExportStatus(app) {
  if (!app.isStorageEvictable || !app.board?.panels.length) return nothing;
  const exportAction = { ...createExportAction(app), label: translate("page.export.now") };
  return html`<div class="export-status" title=${translate("page.export.evictable")}>
    <span class="un-facts">${formatExportStatus(app.session.campaign.id)}</span>
    ${renderActionButton(exportAction)}
  </div>`;
}
