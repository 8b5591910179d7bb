import { translate } from "../../shared/i18n.js";
import { createCopyAction } from "../../ui/clipboard.js";

/** @import { App } from "../../app/app.js" */
/** @import { CommitResponse } from "../../protocol/rpc.js" */
/** @import { CardView } from "../../protocol/views.js" */
/** @import { HostAction } from "../../ui/host.js" */
/** @import { EditorApi, RpcProxy } from "../rpc-interfaces.js" */
/** @import { ChatOutbox } from "./chat-outbox.js" */
/** @import { CueSender } from "./cue-sender.js" */

const RECAP_ROWS_PER_MESSAGE = 10;

/** Delivers each command's chat report and cues. */
export class ChatPublisher {
  #app;
  #editor;
  #outbox;
  #cueSender;

  /**
   * @param {object} dependencies
   * @param {App} dependencies.app
   * @param {RpcProxy<EditorApi>} dependencies.editor
   * @param {ChatOutbox} dependencies.outbox
   * @param {CueSender} dependencies.cueSender
   */
  constructor({ app, editor, outbox, cueSender }) {
    this.#app = app;
    this.#editor = editor;
    this.#outbox = outbox;
    this.#cueSender = cueSender;
  }

  /** @param {CommitResponse} response */
  publishResponse({ chat_report: report, cues }) {
    if (cues.length) this.#cueSender.sendCues(cues);
    if (!report) return;
    this.#outbox.postMessages(report.messages);
    if (report.should_show_results) {
      this.#app.setState({ activePane: "results" });
      this.#editor.openPanel();
    }
  }

  /**
   * Create the action that posts a recap to every player.
   * @param {CardView} recapCard
   * @returns {HostAction}
   */
  createPostRecapAction({ title, facts, notes }) {
    const rows = notes.map((note) => ({ label: "", lines: [note] }));
    const run = () => {
      const messages = [];
      for (let start = 0; start < rows.length; start += RECAP_ROWS_PER_MESSAGE) {
        const messageRows = rows.slice(start, start + RECAP_ROWS_PER_MESSAGE);
        messages.push({ is_public: true, title, facts, rows: messageRows });
      }
      return this.#outbox.postMessages(messages);
    };
    return { label: translate("roll20.recap.post"), run };
  }

  /**
   * Create the action that copies a whole card in Roll20's chat syntax.
   * @param {number} cardId
   * @returns {HostAction}
   */
  createCopyCardAction(cardId) {
    const run = async () => {
      const { messages } = await this.#app.session.query("get_card_chat_messages", { id: cardId });
      const lines = await this.#outbox.formatMessages(messages);
      await createCopyAction(() => lines.join("\n")).run();
    };
    return { label: translate("roll20.copy"), doneLabel: translate("ui.button.copied"), run };
  }
}
