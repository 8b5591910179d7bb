// Generated from the Python types by tools/generate_protocol.py. Do not edit.

export type MessageValue = string | number | Message | MessageValue[];

/** A catalog key and the value of each `{placeholder}`. Lists are joined with commas. */
export interface Message {
  key: string;
  values?: Record<string, MessageValue>;
}

export type Tone = "mad" | "fail" | "waiting" | "pass" | "plain" | "skipped";

export type System = "dcc" | "risus";

export type FieldType = "number" | "text" | "suggest" | "choice" | "switch";

export type ConditionKind = "fear" | "flight" | "madness" | "insanity" | "note";

export interface Choice {
  value: string | Message;
  label: MessageValue;
  /** Choosing it sets these other fields of the form, by name. */
  fills?: Record<string, string | number>;
}

export interface FieldOptions {
  choices?: Choice[];
  min?: number;
  max?: number;
  required?: boolean;
  /** Shown under the field. */
  hint?: Message;
  /** Filling this field clears the field with that name. */
  excludes?: string;
  /** The value applies to one roll, so a check form clears it afterwards. */
  spent?: boolean;
}

/** Appended to a command as ` name="value"`, with `\` and `"` escaped by a backslash. */
export interface Field extends FieldOptions {
  name: string;
  label: Message;
  /** A `switch` sends yes or no. `suggest` is text, in which a choice's label sends its value. */
  type: FieldType;
  /** The initial value. A message is formatted first. An empty field is not sent. */
  value?: string | number | boolean | Message;
}

/** An error as a form shows it: after the labels of those of `names` that the form has. */
export interface FieldError {
  names: string[];
  /** It has no option names and no command syntax. */
  problem: Message;
}

export interface CheckTarget {
  system: System;
  /** The character id. */
  who: string;
}

export interface ButtonOptions {
  /** Send only the fields that were changed, including cleared ones. */
  edits?: boolean;
  /** The usual next step, which is always visible. Other buttons may be collapsed. */
  primary?: boolean;
  /** Append ` @id` for each of these characters that the viewer owns. Hidden if there is none. */
  owned?: string[];
  /** A question to confirm before sending. */
  confirm?: Message;
  /** Every click counts, even the second of a double click or one made while a command runs. */
  repeatable?: boolean;
  /** In a `SharedCondition`: the command takes no characters, so none is appended. */
  untargeted?: boolean;
  /** Send the values of this system's check form too. If there is no such form, open one. */
  check?: CheckTarget;
}

/** Sends `command`, after a form if it has `fields`. */
export interface Button extends ButtonOptions {
  label: Message;
  command: string;
  fields?: Field[];
}

export interface DiceRoll {
  faces: number;
  /** Empty if the GM entered only the sum of the dice. */
  results: number[];
  /** The number of dice, if `results` is empty. */
  count?: number;
}

export interface RowView {
  /** The character id. */
  who: string;
  name: string;
  tone: Tone;
  verdict: Message;
  /** The check's own dice. */
  roll?: DiceRoll;
  /** The modifier and total of `roll`, such as "+2 = 9". */
  sum?: Message;
  /** Consequences. */
  lines: Message[];
  /** Further dice and contest rounds, visible on demand. */
  details: Message[];
  cue?: Message;
  /** The cue is visible on demand, like `details`, so that a card of several rows stays short. */
  is_cue_collapsed?: boolean;
  /** One of the card's first cues, which a screen shows despite `is_cue_collapsed`. */
  is_cue_leading?: boolean;
  /** DCC: the faces of the action die after this result. */
  die?: number;
  /** These `lines` are visible on demand, because `die` or `shared_lines` says the same. */
  collapsed_line_indexes?: number[];
  /** In the GM's view: the players do not see this row. */
  secret?: boolean;
  buttons: Button[];
}

/** A line that several rows have. */
export interface SharedLine {
  /** The verdicts or the names of those rows. */
  subject: MessageValue;
  line: Message;
}

export interface CardSection {
  heading: Message | null;
  lines: Message[];
}

export interface RecapExport {
  /** One message for each line, with users' text escaped. All of it is safe to give to players. */
  markdown: Message[];
  /** A game session has just ended, so a host that can export the campaign offers to. */
  offers_export: boolean;
}

export interface CardView {
  /** Null for a transient card, which is not stored: help, status, the result of an undo. */
  id: number | null;
  /**
   * Increases each time a stored card changes. The newer view replaces the older in place. It is
   * 0 in the players' view, where it would count secret changes.
   */
  revision: number;
  system: System | null;
  title: Message;
  /** Shown under the title: the DC, the source, the repeat interval. */
  facts: Message[];
  /** Worst first. There can be a thousand. */
  rows: RowView[];
  notes: Message[];
  buttons: Button[];
  undone: boolean;
  /** No player sees any of it. */
  secret: boolean;
  /** It is `secret` only while it waits for the GM. The players will see it once it is rolled. */
  prompt?: boolean;
  /** The card is a recap, which a host offers to copy or save. */
  recap?: RecapExport;
  /** What `notes` says, line by line. A screen shows these instead. */
  sections?: CardSection[];
  shared_lines?: SharedLine[];
  /** Somebody has yet to roll, or to accept its offer. */
  is_waiting?: boolean;
  /** The card is a prompt that no longer asks anything, so a screen shows only this line. */
  closed_reason?: Message;
}

/** What a section's head says if every character in the section has one with this `key`. */
export interface SharedCondition {
  key: string;
  kind: ConditionKind;
  label: Message;
  facts: Message[];
  /** Append ` @id` for each of the characters. */
  buttons: Button[];
}

export interface Condition {
  kind: ConditionKind;
  label: Message;
  /** Its effect on the dice. */
  effect?: Message;
  /** In game seconds. */
  began?: number;
  /** In game seconds. Null for a madness that lasts until cured. */
  ends?: number | null;
  /** For the GM, most specific first. The first replaces this condition if it is shared. */
  shared?: SharedCondition[];
  buttons: Button[];
}

/** The faces of a die without and with penalties. */
export interface DieView {
  base: number;
  now: number;
}

export interface TallyView {
  total: number;
  tally: number;
  cliche: number;
  clicheNow: number;
  sessionLoss: number;
}

/** The part of a panel that a mechanic supplies. */
export interface PanelContent {
  tone: Tone;
  /** `dice` or `tally` in words. */
  summary: Message;
  facts: Message[];
  conditions: Condition[];
  /** DCC: the die for `action`, `fort`, `ref` and `will`. */
  dice?: Record<string, DieView>;
  tally?: TallyView;
  /** For the GM. Its label is also one of `facts`. */
  immunity?: SharedCondition;
  buttons: Button[];
}

/** The summary of one character. */
export interface Panel extends PanelContent {
  id: string;
  name: string;
  system: System;
  npc: boolean;
  group: string;
  /** Who plays the character, if the GM has said. */
  player: string;
  /** The sort order. */
  seat: number;
  /** False for a character who is only down. */
  dead: boolean;
}

/** A panel with every action that the GM can take on the character. */
export interface CharacterDetail {
  panel: Panel;
  notes: Message[];
  buttons: Button[];
}

/** Builds a check: `command`, the targets, the fields, and maybe ` ask=yes` or ` once=yes`. */
export interface CheckForm {
  system: System;
  label: Message;
  command: string;
  fields: Field[];
  /** The number of leading fields that are always visible. The rest may be collapsed. */
  common: number;
  /** Whether `once` applies. */
  mob: boolean;
}

/** An event's check without targets, for a journal link, a macro or a region. */
export interface PreparedCheck {
  id: string;
  name: Message;
  command: string;
}

export interface Setting {
  /** The heading. The settings of one section are consecutive. */
  section: Message;
  label: Message;
  buttons: Button[];
  check?: PreparedCheck;
}

/** A source that somebody is afraid of or near. */
export interface ActiveFright {
  label: MessageValue;
  /** The DC, the repeat, and who is affected. */
  facts: Message[];
  buttons: Button[];
}

export interface Board {
  /** In game seconds. */
  clock: number;
  /** The seconds in a day. */
  day: number;
  /** The dice chain, smallest first. */
  chain: number[];
  panels: Panel[];
  checks: CheckForm[];
  /** Actions on the whole table: pass time, start a game session, undo. */
  buttons: Button[];
  /** The house rules and the prepared events of the games being played. */
  settings: Setting[];
  frights: ActiveFright[];
  /** Actions on a selection: append ` @id` for each selected character of that system. */
  together: Record<System, Button[]>;
  /** Like `together`, for any system. Empty if the host itself manages the characters. */
  management_buttons: Button[];
}

export interface PassChance {
  pass: number;
}

export interface OptionalPassChance {
  pass: number | null;
}

export interface PumpOdds extends PassChance {
  pump: number;
  insane: number;
  /** The Cliché that remains after the pump. */
  left: number;
}

/** Probabilities are from 0 to 1, and null for a character who would not roll. */
export interface RollOdds extends OptionalPassChance {
  /** The roll, such as "d16 +2", or the reason that the character is skipped. */
  roll: Message;
  /** The probability of madness or insanity. */
  harm: number | null;
  warning?: Message;
  /** DCC, first 20 rows: the probability of madness within 1, 2, 3... checks. */
  repeated?: number[];
  /** Risus, first 20 rows: the odds for each size of pump. */
  pumps?: PumpOdds[];
}

export interface ForecastRow extends RollOdds {
  who: string;
  name: string;
}

/** The odds of a check that has not been rolled. */
export interface Forecast {
  system: System;
  facts: Message[];
  rows: ForecastRow[];
}

export interface LogEntryView {
  id: number;
  clock: number;
  by: string | Message;
  title: Message;
  /** Sentences about each character affected, with the dice. */
  lines: Message[];
  session: number;
  undone: boolean;
  undo?: Button;
}

export interface HistoryPage {
  /** Newest first. */
  lines: LogEntryView[];
  more: boolean;
  /** The `character` and `session` choices, whose values a request can send. */
  filters: Field[];
}

export interface BulkChoice {
  label: Message;
  value: string | boolean;
  /** Every entry that asks the question has this answer. */
  is_chosen: boolean;
}

/** A question that several entries of an import ask, to be answered for all of them. */
export interface BulkQuestion {
  name: string;
  label: Message;
  choices: BulkChoice[];
}

/** The `choices` of a text or a number are suggestions. */
export interface ImportQuestion extends Field {
  /** It needs an answer, or a valid one. */
  is_open: boolean;
  /** Why the input does not determine the value. */
  reason?: Message;
  /** Why the answer is invalid. */
  problem?: Message;
}

export interface ValueChange {
  label: Message;
  old: MessageValue;
  new: MessageValue;
}

/** What an import does to a character, or to several members of a mob. */
export interface ImportResult {
  verdict: Message;
  is_update: boolean;
  changes: ValueChange[];
}

/** One character or mob before it is imported or, without `system`, a rejected entry. */
export interface ImportCandidate {
  /** The key of its answers. Besides the `questions`, it takes `include` and `target`. */
  key: string;
  name: string;
  source_text: string;
  problem: Message | null;
  system?: System;
  subtitle?: string;
  /** The format that was recognized. */
  form?: Message;
  facts: Message[];
  notes: Message[];
  questions: ImportQuestion[];
  results: ImportResult[];
  /** It cannot be imported with the current answers. */
  is_open: boolean;
  /** It has a question, or changes an existing character. */
  needs_review: boolean;
  /** Whether the GM may apply the sheet to an existing character with another name. */
  can_retarget: boolean;
}

/** Values that the GM must supply for one character before a command can run. */
export interface Question {
  who: string;
  name: string;
  note: Message;
  fields: Field[];
}

/** A private line for the player of one character. */
export interface Cue {
  who: string;
  name: string;
  text: string;
}

export interface Completion {
  /** The whole command, with its last word completed. */
  text: string;
  label: string;
  hint?: Message;
}

export interface TableView {
  board: Board;
  /** The newest 30, oldest first. */
  cards: CardView[];
}
