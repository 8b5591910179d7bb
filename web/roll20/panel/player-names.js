import { describeGame } from "./chat-game.js";

/** @import { App } from "../../app/app.js" */
/** @import { Journal } from "./journal.js" */

/** The name of the one player who controls each character, by which the roster groups them. */
export class PlayerNames {
  /** @type {Record<string, string>} */
  namesByCharacterId = {};
  /** The game that the names are from, or "" if the table has changed since. */
  #gameJson = "";
  #app;
  #journal;

  /**
   * @param {App} app
   * @param {Journal} journal
   */
  constructor(app, journal) {
    this.#app = app;
    this.#journal = journal;
    app.session.addChangeListener((response) => {
      if (!response || response.is_board_stale || "tokens" in response) this.#gameJson = "";
      if (response || app.session.viewState) this.refreshNames();
    });
  }

  async refreshNames() {
    const game = describeGame(this.#journal.game);
    if (JSON.stringify(game) === this.#gameJson) return;
    this.#gameJson = JSON.stringify(game);
    // The engine or the store shows its own notice.
    const names = await this.#app.session.query("get_player_names", { game }).catch(() => null);
    if (!names || JSON.stringify(names) === JSON.stringify(this.namesByCharacterId)) return;
    this.namesByCharacterId = names;
    this.#app.render();
  }
}
