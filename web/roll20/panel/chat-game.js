import { getSourceId } from "../source-id.js";

/** @import { Roll20Game } from "../../protocol/rpc.js" */
/** @import { GameSnapshot } from "../rpc-interfaces.js" */

/**
 * Return who controls whom, as `py_rules` takes it.
 * @param {GameSnapshot} game
 * @returns {Roll20Game}
 */
export function describeGame({ currentPlayerId, players, journal }) {
  return {
    gm_id: currentPlayerId,
    players: players?.map(({ id, name }) => ({ id, name })) ?? null,
    journal: (journal ?? []).map((entry) => ({
      source: getSourceId(entry),
      name: entry.name,
      controller_ids: entry.controllerIds,
    })),
  };
}
