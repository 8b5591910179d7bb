/** The interface that the page, Foundry and Roll20 give the components, read on every render. */

import type { Operations } from "../protocol/rpc.js";
import type {
  CardView,
  CharacterDetail,
  Forecast,
  Message,
  PreparedCheck,
  RecapExport,
} from "../protocol/views.js";

/** A button's action that is not a command, such as copying a card. */
export interface HostAction {
  label: string;
  /** Replaces `label` briefly after `run` has finished. */
  doneLabel?: string;
  run(): unknown;
}

export type HistoryFilters = Omit<Operations["get_history"][0], "before">;

export interface Host {
  /**
   * Resolves after the result has been stored, or to `false` if the user canceled. Rejects with an
   * Error whose message is for the user: a `UserError` if Python rejected `command`. If this is
   * undefined, no command buttons are rendered.
   */
  sendCommand?(command: string): Promise<unknown>;
  /** Undefined for the GM, who owns every character. A player's own rows are never collapsed. */
  ownsCharacter?(id: string): boolean;
  /** Called by a character's check button if there is no check form for it to use. */
  openCheckForm?(characterId: string): unknown;
  getCardActions?(card: CardView): HostAction[];
  /** Resolves to what the players know of these characters. Only the GM's hosts have it. */
  getPlayerSummary?(ids: string[]): Promise<Operations["get_player_summary"][1]>;
  /** Actions to show after Copy and Save on a recap, such as the campaign's export. */
  getRecapActions?(recap: RecapExport, card: CardView): HostAction[];
  /** Actions to show on the setting of a prepared fright or event. */
  getCheckActions?(check: PreparedCheck): HostAction[];
  /** Resolves to the text of the ruleset file. */
  exportRuleset?(): Promise<string>;
  /** Rejects like `sendCommand`. It may resolve to the facts of the resulting card. */
  importRuleset?(text: string): Promise<Message[] | undefined>;
  /** If this is undefined, a file is decoded as UTF-8. */
  readTextFile?(file: File): Promise<string>;
  /** The same values as in `Board`. Only panels and the history read them. */
  clock: number;
  day: number;
  chain: number[];
}

export interface GmHost extends Host {
  /** Changes whenever the table changes, which makes components repeat the queries below. */
  revision: unknown;
  getForecast(command: string): Promise<Forecast>;
  getCharacterDetail(id: string): Promise<CharacterDetail>;
  getHistory(before?: number, filters?: HistoryFilters): Promise<Operations["get_history"][1]>;
}
