/** The public API of docs/api.md: `game.modules.get("unnerved").api` and `unnerved.changed`. */

import { formatMessage, translate } from "../../shared/i18n.js";
import { formatRecapMarkdown } from "../../ui/recap.js";
import { getCharacterId, getSelectedIds } from "../common/actors.js";
import { addSocketListener } from "../common/socket.js";
import { getDerivedFlag } from "../common/state-flag.js";
import { loadDeferredCatalog, needsDeferredCatalog } from "./catalogs.js";
import { runCommand } from "./commands.js";
import { runAsLink } from "./journal-links.js";
import { callWriter } from "./writer-client.js";

/**
 * Return the status stored on the one owned actor that `name` matches, if there is exactly one.
 * @param {string} name An actor's name, or "@" and its uuid.
 */
function findStoredStatus(name) {
  const [actor, otherActor] = game.actors.filter(
    (actor) => actor.isOwner && [actor.name, `@${getCharacterId(actor)}`].includes(name),
  );
  return actor && !otherActor && getDerivedFlag(actor).status;
}

export const api = {
  /**
   * @param {string} command
   * @param {{ dice?: number[] }} [options]
   */
  async run(command, { dice } = {}) {
    const result = await runCommand(command, { dice, include_text: true });
    if (!result) throw new Error(translate("foundry.error.cancelled"));
    const { id, cards, cardLines = [] } = result;
    if (needsDeferredCatalog(cardLines)) await loadDeferredCatalog();
    const text = cardLines.map((lines) => lines.map(formatMessage).join("\n")).join("\n\n");
    return { id, cards, text };
  },

  /**
   * A player's client reads the stored status first, so that it works with no GM connected.
   * @param {string} name
   */
  async status(name) {
    return (!game.user.isGM && findStoredStatus(name)) || callWriter("get_status", { name });
  },

  /**
   * @param {string} command
   * @param {{ checks?: number }} [options]
   */
  odds: (command, { checks } = {}) =>
    callWriter("get_odds", { command, checks, selection: getSelectedIds() }),

  runAsLink,

  getPlayerView: () => callWriter("get_player_view", {}),

  getRecap: async () => {
    const recap = await callWriter("get_recap", {});
    if (needsDeferredCatalog(recap)) await loadDeferredCatalog();
    return formatRecapMarkdown(recap);
  },

  exportRuleset: async () => (await callWriter("export_ruleset", {})).text,

  /** @param {string} text */
  async importRuleset(text) {
    await callWriter("import_ruleset", { text });
  },
};

/** Call the `unnerved.changed` hook on this client whenever the writer broadcasts a change. */
export function listenForChanges() {
  addSocketListener("changed", (event, sender) => {
    if (sender.isGM) Hooks.callAll("unnerved.changed", event);
  });
}
