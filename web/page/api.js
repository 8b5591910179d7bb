import { getResultCards } from "../app/session/view-change.js";
import { formatRecapMarkdown } from "../ui/recap.js";

/** @import { App } from "../app/app.js" */

/**
 * Create `window.unnerved`, which docs/api.md describes. Each method waits for the app and Python
 * to start, and rejects with an error whose `message` is for the user.
 * @param {Promise<App>} appPromise
 */
export function createPublicApi(appPromise) {
  return {
    /**
     * @param {string} command
     * @param {{ dice?: number[] }} [options]
     * @returns The history entry's id and the GM's card views, or null if the GM cancels.
     */
    async run(command, { dice } = {}) {
      const response = await (await appPromise).runCommand(command, { dice });
      return response ? { id: response.id, cards: getResultCards(response, "gm") } : null;
    },

    /** @param {string} name */
    status: async (name) => (await appPromise).session.query("get_status", { name }),

    /**
     * @param {string} command
     * @param {{ checks?: number }} [options]
     */
    async odds(command, { checks } = {}) {
      const { session, selection } = await appPromise;
      return session.query("get_odds", { command, checks, selection: [...selection] });
    },

    /** @param {string} text */
    add: async (text) => (await (await appPromise).importCharacters([{ text }])).names,

    getPlayerView: async () =>
      (await appPromise).session.query("get_table_view", { include_player_view: true }),

    getRecap: async () =>
      formatRecapMarkdown(await (await appPromise).session.query("get_recap", {})),

    exportRuleset: async () => (await appPromise).exportRuleset(),

    /** @param {string} text */
    async importRuleset(text) {
      await (await appPromise).importRuleset(text);
    },
  };
}
