import { formatMessage, translate } from "../../shared/i18n.js";
import { SerialQueue } from "../../shared/serial-queue.js";
import { sleep } from "../sleep.js";
import { describeGame } from "./chat-game.js";

/** @import { App } from "../../app/app.js" */
/** @import { ObservedRoll } from "../../protocol/rpc.js" */
/** @import { TableBackup } from "./backup/table-backup.js" */
/** @import { ChatOutbox } from "./chat-outbox.js" */
/** @import { Journal } from "./journal.js" */
/** @import { Warnings } from "./warnings.js" */

/** @typedef {{ roll: ObservedRoll, secondsSinceRequest: number }} TimedRoll */

const WARNING_KEY = "roll";
const UNANSWERED_KEY = "unansweredRolls";
/** Long enough for another browser to answer a roll and copy its table into the game. */
const LEADER_TIMEOUT_MS = 5000;

/** Passes the rolls in Roll20's chat to `py_rules`, in order. Its response is posted as any other. */
export class RollProcessor {
  #queue = new SerialQueue();
  /** @type {TimedRoll[]} The rolls that were left to another browser, which has not counted them. */
  #unansweredRolls = [];
  #dependencies;

  /**
   * @param {{ app: App, backup: TableBackup, journal: Journal, outbox: ChatOutbox,
   *   warnings: Warnings }} dependencies
   */
  constructor(dependencies) {
    this.#dependencies = dependencies;
    dependencies.app.session.addChangeListener((response) => {
      // A table that was loaded from the other browser's copy may have counted the rolls.
      if (!response && this.#unansweredRolls.length) this.#reviewUnansweredRolls();
    });
  }

  /** @param {ObservedRoll} roll */
  processRoll(roll) {
    const { backup, outbox } = this.#dependencies;
    const secondsSinceRequest = (performance.now() - outbox.lastRequestTime) / 1000;
    const timedRoll = { roll, secondsSinceRequest };
    return this.#queue.enqueue(async () => {
      if (await backup.findQuestion()) {
        // A write would make this table diverge from the copy that the GM is being offered.
        if (!roll.is_history) this.#showNotice(translate("roll20.roll.undecided"));
      } else if (!(await this.#hasLeader())) {
        await this.#applyRoll(timedRoll);
      } else if (!roll.is_history) {
        sleep(LEADER_TIMEOUT_MS).then(() => this.#reviewUnansweredRolls(timedRoll));
      }
    });
  }

  /** Whether another browser made the table's last change, and its GM may still be in the game. */
  async #hasLeader() {
    const { backup, journal } = this.#dependencies;
    const leaderId = await backup.findLeaderId();
    if (leaderId === null) return false;
    const { players } = await journal.refreshGame();
    return !players?.find(({ id }) => id === leaderId)?.isOffline;
  }

  /** @param {TimedRoll} timedRoll */
  #createRequest({ roll, secondsSinceRequest }) {
    const game = describeGame(this.#dependencies.journal.game);
    return { ...roll, game, seconds_since_request: secondsSinceRequest };
  }

  /** @param {TimedRoll} timedRoll */
  async #applyRoll(timedRoll) {
    const { app, journal } = this.#dependencies;
    await (timedRoll.roll.is_history ? journal.refreshGame() : journal.syncSheets());
    const response = await app.session.mutate("process_chat_roll", this.#createRequest(timedRoll));
    if ("notice" in response && response.notice) this.#showNotice(formatMessage(response.notice));
  }

  /**
   * Offer to count each roll that still answers a check. It takes the GM's click, because the other
   * browser may have counted it and failed to write its copy.
   * @param {TimedRoll[]} newRolls
   */
  #reviewUnansweredRolls(...newRolls) {
    const { app, backup, warnings } = this.#dependencies;
    const task = async () => {
      await backup.findQuestion();
      const rolls = [];
      for (const timedRoll of [...this.#unansweredRolls, ...newRolls]) {
        const request = this.#createRequest(timedRoll);
        if ((await app.session.query("preview_chat_roll", request)).is_answer)
          rolls.push(timedRoll);
      }
      this.#unansweredRolls = rolls;
      if (!rolls.length) return warnings.clear(UNANSWERED_KEY);
      warnings.show(UNANSWERED_KEY, translate("roll20.roll.unanswered"), [
        { label: translate("roll20.roll.countHere"), run: () => this.#applyUnansweredRolls() },
        { label: translate("page.dismiss"), run: () => this.#drainUnansweredRolls() },
      ]);
    };
    this.#queue.enqueue(task).catch(() => {}); // The engine or the store shows its own notice.
  }

  #applyUnansweredRolls() {
    return this.#queue.enqueue(async () => {
      if (await this.#dependencies.backup.findQuestion()) {
        return this.#showNotice(translate("roll20.roll.undecided"));
      }
      for (const timedRoll of this.#drainUnansweredRolls()) await this.#applyRoll(timedRoll);
    });
  }

  #drainUnansweredRolls() {
    this.#dependencies.warnings.clear(UNANSWERED_KEY);
    return this.#unansweredRolls.splice(0);
  }

  /** @param {string} text */
  #showNotice(text) {
    const { warnings } = this.#dependencies;
    const action = { label: translate("page.dismiss"), run: () => warnings.clear(WARNING_KEY) };
    warnings.show(WARNING_KEY, text, [action]);
  }
}
