import { html, nothing } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";
import { createExportAction } from "../../../app/campaign-files.js";
import { requestConfirmation } from "../../../app/screens/confirm-dialog.js";
import { formatDate } from "../../../shared/format.js";
import { formatMessage, translate } from "../../../shared/i18n.js";
import { renderActionButton } from "../../../ui/action-button.js";

/** @import { App } from "../../../app/app.js" */
/** @import { BackupCopy } from "../../../protocol/rpc.js" */
/** @import { Warnings } from "../warnings.js" */
/** @import { TableBackup } from "./table-backup.js" */

const PROBLEM_STATUSES = ["failed", "oversized", "unavailable", "full"];

/**
 * @param {BackupCopy[]} copies
 * @param {(copy: BackupCopy) => Promise<unknown>} loadCopy
 */
function renderCopyList(copies, loadCopy) {
  const renderCopy = (/** @type {BackupCopy} */ copy) => {
    const loadAction = { label: translate("roll20.backup.load"), run: () => loadCopy(copy) };
    return html`<li class="un-listed">
      <p><b class="un-name">${copy.saved_time ? formatDate(copy.saved_time, "short") : copy.name}</b><br>
        <span class="un-facts">${copy.sentences.map(formatMessage).join(" ")}</span></p>
      ${copy.load ? renderActionButton(loadAction, "un-button") : nothing}
    </li>`;
  };
  return html`<ul aria-label=${translate("roll20.backup.title")}>
    ${repeat(copies, ({ id }) => id, renderCopy)}</ul>`;
}

/** The notices, the question and the list of copies that the GM sees of a `TableBackup`. */
export class BackupScreens {
  /** @type {Set<string>} Each warning is shown once, until the GM dismisses it. */
  #shownWarnings = new Set();
  /** @type {Promise<boolean> | null} The result of the open dialog. */
  #pendingAnswer = null;
  /** @type {((canContinue: boolean) => void) | null} */
  #closeDialog = null;
  /** Whether the open dialog's answer discarded the cards that a waiting command may refer to. */
  #hasSwitchedHistory = false;
  #app;
  #backup;
  #warnings;

  /**
   * @param {App} app
   * @param {TableBackup} backup
   * @param {Warnings} warnings
   */
  constructor(app, backup, warnings) {
    this.#app = app;
    this.#backup = backup;
    this.#warnings = warnings;
    backup.onChange = () => this.#updateNotices();
    backup.onSuccessorLoaded = () => this.#showOnce(translate("roll20.backup.caughtUp"));
  }

  /** @returns {boolean | null} For the doctor. Null until there is a result. */
  get isVerified() {
    const { status } = this.#backup;
    return status === "pending" ? null : status === "verified";
  }

  /** @returns {Promise<boolean>} Whether a command may run. It first asks any open question. */
  async confirmTable() {
    return (await this.#backup.findQuestion()) ? this.#openDialog() : true;
  }

  /** Render the open question, or return null if there is none. */
  renderQuestion() {
    const question = this.#backup.plan?.question;
    if (!question) return null;
    const declineAction = {
      label: formatMessage(question.decline_label),
      run: () => this.#backup.declineQuestion(question),
    };
    const loadCopy = (/** @type {BackupCopy} */ copy) => {
      this.#hasSwitchedHistory ||= Boolean(copy.load?.should_keep_table);
      return this.#backup.loadCopy(copy);
    };
    return html`<p>${formatMessage(question.text)}</p>
      ${renderCopyList(question.copies, loadCopy)}
      <div class="un-buttons">${renderActionButton(declineAction, "un-button")}</div>`;
  }

  /** Render the section of the campaigns dialog. */
  renderCopies() {
    const { dialogs, session } = this.#app;
    const { plan, status, isPlanCurrent } = this.#backup;
    const loadCopy = async (/** @type {BackupCopy} */ copy) => {
      const isConfirmed =
        !copy.load?.should_keep_table ||
        (await requestConfirmation(
          dialogs,
          translate("roll20.backup.loadSure"),
          translate("page.campaign.replace"),
        ));
      if (isConfirmed) await this.#backup.loadCopy(copy);
    };
    const deleteTable = async () => {
      const question = translate("roll20.backup.clearSure");
      if (await requestConfirmation(dialogs, question, translate("page.campaign.delete"))) {
        await this.#backup.deleteTable();
      }
    };
    const deleteAction = { label: translate("roll20.backup.clear"), run: deleteTable };
    return html`<h3>${translate("roll20.backup.title")}</h3>
      <p class="un-aside">
        ${PROBLEM_STATUSES.includes(status) ? nothing : translate("roll20.backup.where")}
        ${session.campaign.isSaved ? translate(`roll20.backup.status.${status}`) : nothing}</p>
      ${renderCopyList((isPlanCurrent && plan?.copies) || [], loadCopy)}
      <div class="un-buttons">${renderActionButton(deleteAction, "un-button")}</div>`;
  }

  #openDialog() {
    if (!this.#pendingAnswer) this.#hasSwitchedHistory = false;
    this.#pendingAnswer ??= this.#app.dialogs
      .open(translate("roll20.backup.choose"), (close) => {
        this.#closeDialog = close;
        return this.renderQuestion();
      })
      .then((canContinue) => {
        this.#pendingAnswer = null;
        this.#closeDialog = null;
        return Boolean(canContinue);
      });
    return this.#pendingAnswer;
  }

  /** @param {string} key */
  #createDismissAction(key) {
    return { label: translate("page.dismiss"), run: () => this.#warnings.clear(key) };
  }

  /** @param {string} text */
  #showOnce(text) {
    if (this.#shownWarnings.has(text)) return;
    this.#shownWarnings.add(text);
    this.#warnings.show(text, text, [this.#createDismissAction(text)]);
  }

  #updateNotices() {
    const { plan, status } = this.#backup;
    for (const warning of plan?.warnings ?? []) this.#showOnce(formatMessage(warning));

    if (plan?.question) {
      const action = { label: translate("roll20.backup.choose"), run: () => this.#openDialog() };
      this.#warnings.show("backupQuestion", formatMessage(plan.question.text), [action]);
    } else {
      this.#warnings.clear("backupQuestion");
      this.#closeDialog?.(!this.#hasSwitchedHistory);
    }

    const statusText = translate(`roll20.backup.status.${status}`);
    if (!PROBLEM_STATUSES.includes(status)) {
      this.#warnings.clear("backupStatus");
    } else if (!this.#shownWarnings.has(statusText)) {
      this.#shownWarnings.add(statusText);
      const actions = [createExportAction(this.#app), this.#createDismissAction("backupStatus")];
      this.#warnings.show("backupStatus", statusText, actions);
    }
    if (status === "verified") {
      this.#shownWarnings.delete(translate("roll20.backup.status.failed"));
    }
    // The other screens show nothing of a backup, and a render would slow the current command.
    if (plan?.question || document.querySelector("dialog")) this.#app.render();
  }
}
