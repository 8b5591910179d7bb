import { formatMessage, translate } from "../../shared/i18n.js";
import { createCopyAction } from "../../ui/clipboard.js";
import { describeGame } from "./chat-game.js";

/** @import { App } from "../../app/app.js" */
/** @import { ChatMessage, CueRoute } from "../../protocol/rpc.js" */
/** @import { Cue, Message } from "../../protocol/views.js" */
/** @import { ChatOutbox } from "./chat-outbox.js" */
/** @import { Journal } from "./journal.js" */
/** @import { Warnings } from "./warnings.js" */

/** @param {Cue} cue */
const getWarningKey = (cue) => `cue ${cue.who}`;

/** Whispers each cue to the player whom `py_rules` has chosen, or else leaves it to the GM. */
export class CueSender {
  /** @type {Map<string, { cue: Cue, lines: string[] }>} By warning key. A line sends the cue. */
  #unsentCues = new Map();
  #app;
  #journal;
  #outbox;
  #warnings;

  /**
   * @param {object} dependencies
   * @param {App} dependencies.app
   * @param {Journal} dependencies.journal
   * @param {ChatOutbox} dependencies.outbox
   * @param {Warnings} dependencies.warnings
   */
  constructor({ app, journal, outbox, warnings }) {
    this.#app = app;
    this.#journal = journal;
    this.#outbox = outbox;
    this.#warnings = warnings;
    outbox.onButtonPosted = (line) => {
      const unsentCue = [...this.#unsentCues.values()].find(({ lines }) => lines.includes(line));
      if (unsentCue) this.#clearCue(unsentCue.cue);
    };
  }

  /** @param {Cue[]} cues */
  async sendCues(cues) {
    const game = describeGame(await this.#journal.refreshGame());
    const { routes } = await this.#app.session.query("route_cues", { cues, game });
    for (const [index, { message, problem, choices }] of routes.entries()) {
      const cue = /** @type {Cue} */ (cues[index]);
      if (problem) {
        const lines = await this.#outbox.formatMessages(choices.map(({ whisper }) => whisper));
        this.#unsentCues.set(getWarningKey(cue), { cue, lines });
        this.#showUnsentCue(cue, problem, choices);
        await this.#outbox.postMessages([message]);
      } else {
        await this.#whisperCue(cue, message);
      }
    }
  }

  /** @param {Cue} cue */
  #clearCue(cue) {
    this.#unsentCues.delete(getWarningKey(cue));
    this.#warnings.clear(getWarningKey(cue));
    this.#app.setState({ cues: this.#app.cues.filter((pendingCue) => pendingCue !== cue) });
  }

  /**
   * @param {Cue} cue
   * @param {ChatMessage} message
   */
  #whisperCue(cue, message) {
    this.#clearCue(cue);
    return this.#outbox.postMessages([message]);
  }

  /**
   * @param {Cue} cue
   * @param {Message} problem
   * @param {CueRoute["choices"]} choices
   */
  #showUnsentCue(cue, problem, choices) {
    this.#warnings.show(getWarningKey(cue), formatMessage(problem), [
      ...choices.map(({ label, whisper }) => ({
        label: formatMessage(label),
        run: () => this.#whisperCue(cue, whisper),
      })),
      createCopyAction(() => cue.text),
      { label: translate("page.dismiss"), run: () => this.#warnings.clear(getWarningKey(cue)) },
    ]);
  }
}
