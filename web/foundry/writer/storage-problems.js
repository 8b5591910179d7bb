/** Tells the GM about damaged or missing data. */

import { formatMessage, translate } from "../../shared/i18n.js";
import { showNotification } from "../common/notifications.js";

/** @import { Message } from "../../protocol/views.js" */

/** @type {Set<string>} Each request reports a problem again until a commit stores the repair. */
const reportedTexts = new Set();

/** @param {Message} problem */
export function reportStorageProblem(problem) {
  const text = translate("foundry.problem.notice", { problem: formatMessage(problem) });
  if (reportedTexts.has(text)) return;
  reportedTexts.add(text);
  showNotification("warn", text, { permanent: true });
}
