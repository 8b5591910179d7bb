// Generated from the Python types by tools/generate_protocol.py. Do not edit.

import type {
  ActiveFright,
  Board,
  BulkQuestion,
  Button,
  CardView,
  CharacterDetail,
  Choice,
  Completion,
  Cue,
  FieldError,
  Forecast,
  HistoryPage,
  ImportCandidate,
  Message,
  MessageValue,
  Panel,
  Question,
  RecapExport,
  System,
  TableView,
} from "./views.js";

/** A table as JSON texts by key. A host stores them without parsing them. */
export type Documents = Record<string, string>;

/** Changed documents. Null deletes one. */
export type Writes = Record<string, string | null>;

/** The values of a form, by field name. */
export type Answers = Record<string, string | number | boolean>;

/** Dice that a command needs. */
export interface DiceRequestView {
  key: string;
  name: string;
  purpose: Message;
  faces: number;
  count: number;
  /** No player may see or hear these dice. */
  secret: boolean;
}

export interface SuppliedRoll {
  faces: number;
  results: number[];
}

/** By `DiceRequestView.key`. Send the command again with every roll collected so far. */
export type SuppliedDice = Record<string, SuppliedRoll>;

export interface MissingDice {
  dice_requests: DiceRequestView[];
}

export interface DiceGridCell {
  key: string;
  label: Message;
  faces: number;
  count: number;
  /** Why the cell's entry is impossible. */
  error?: Message;
}

export interface DiceGridRow {
  id: string;
  name: string;
  cells: DiceGridCell[];
}

/** Every roll that a command is known to need, given the entries so far. */
export interface DiceGrid {
  rows: DiceGridRow[];
  /** The entries that this request rolled. Add them to `dice_entries`. */
  rolled: Record<string, string>;
  is_complete: boolean;
  /** Why the command is rejected with these entries. */
  error?: Message;
}

export interface MissingAnswers {
  questions: Question[];
}

/** Nothing has changed. Collect the input, and send the command again. */
export type MissingInput = MissingDice | MissingAnswers;

/** Foundry only: add these records to `world`, and send the request again. */
export interface MissingRecords {
  missing_keys: string[];
}

export interface CardViews {
  gm: CardView;
  /** The players' view. Null if they see none of the card, or if it was not requested. */
  open: CardView | null;
  /** Only the state behind the card changed. Update it where it is shown, and announce nothing. */
  is_refreshed: boolean;
}

export interface PanelViews {
  gm: Panel;
  open: Panel | null;
}

/** A button that makes whoever presses it roll in Roll20. */
export interface ChatRoll {
  label: Message;
  /** A line in Roll20's syntax, which needs no escaping. */
  command: string;
  /** Its `command` is not shown as a line to type. */
  is_variant: boolean;
}

export interface CommandButton {
  label: Message;
  command: string;
  /** Format it, and append it to `command` as the option `text`. */
  text?: Message;
}

export interface WhisperButton {
  label: Message;
  whisper: ChatMessage;
}

export type AnyChatButton = CommandButton | WhisperButton;

export interface ChatRow {
  label: MessageValue;
  lines: MessageValue[];
  /** Omit them if the chat log cannot be read. */
  rolls?: ChatRoll[];
  /** They replace `lines` if `rolls` are omitted. */
  lines_without_rolls?: MessageValue[];
  /** Only in a whisper to the GM. */
  buttons?: AnyChatButton[];
}

/** One message in Roll20's chat. */
export interface ChatMessage {
  /** If false, it is whispered to `recipient`, or else to the GM. */
  is_public: boolean;
  /** A name that needs no escaping, and that Roll20 resolves to one player. */
  recipient?: string;
  /** It asks the players to roll. */
  is_request?: boolean;
  title: Message;
  facts: Message[];
  rows: ChatRow[];
}

export interface ChatMessages {
  messages: ChatMessage[];
}

export interface ChatReport extends ChatMessages {
  /** The result is not posted or has actions that chat lacks, so open the panel at its cards. */
  should_show_results: boolean;
}

export interface BaseCommitResponse {
  /** The action's id. Null if it is not recorded in the history. */
  id: number | null;
  /** Store all of these atomically, or open the campaign again. Empty if nothing changed. */
  writes: Writes;
  /** New and changed cards. */
  cards: CardViews[];
  clock: number;
  cues: Cue[];
}

export interface CommitResponse extends BaseCommitResponse {
  /** The panels that changed. */
  panels: PanelViews[];
  /** The ids of removed characters. */
  removed: string[];
  /** The board's forms and buttons changed too, so request the table view again. */
  is_board_stale: boolean;
  /** Replaces the board's. */
  frights: ActiveFright[];
  /** The names that `import_characters` added or updated. */
  names: string[];
  /** Null unless the request has `include_chat_report`. */
  chat_report: ChatReport | null;
}

export type EmptyRequest = Record<never, never>;

export interface PlayerViewOption {
  include_player_view?: boolean;
}

export interface CommitOptions extends PlayerViewOption {
  include_chat_report?: boolean;
}

export interface OpenCampaignRequest {
  /** Empty for a new campaign. */
  documents: Documents;
  /** The host's sheets cannot be written, so cards tell the GM what to write. */
  has_read_only_sheets?: boolean;
}

export interface CommandRequest {
  command: string;
  /** The ids of the targets, if the command names none. */
  selection?: string[];
}

export interface RunCommandRequest extends CommandRequest, CommitOptions {
  /** Without it, dice come from the system's entropy. */
  dice?: number[] | SuppliedDice;
  /** The page and Roll20 only: the entries of a complete `DiceGrid`. They replace `dice`. */
  dice_entries?: Record<string, string>;
  /** By character id. */
  answers?: Record<string, Answers>;
}

export interface DiceGridRequest extends CommandRequest {
  /** What the GM typed, by `DiceGridCell.key`. */
  dice_entries: Record<string, string>;
  should_roll_blanks?: boolean;
  /** Roll this cell, if it is blank. */
  key_to_roll?: string;
}

export interface OddsRequest extends CommandRequest {
  checks?: number;
}

export interface DetailRequest {
  id: string;
}

export interface SummaryRequest {
  ids: string[];
}

export interface PlayerSummary {
  /** Plain text, all of which is safe to give to players. */
  lines: Message[];
}

export interface CardRequest {
  id: number;
}

export interface StatusRequest {
  name: string;
}

export interface HistoryRequest {
  /** Return up to 50 actions with a lower id. */
  before?: number;
  /** Only the lines about the character with this id. */
  character?: string;
  /** Only the actions of the game session with this number. */
  session?: number;
}

export interface TextPayload {
  text: string;
}

export type RulesetRequest = TextPayload & CommitOptions;

export interface CompletionResponse {
  choices: Completion[];
}

export interface SourceText {
  text: string;
  /** The file's name, for error messages. */
  name?: string;
}

export interface SheetsRequest extends CommitOptions {
  texts: SourceText[];
}

export interface AnsweredSheetsRequest extends SheetsRequest {
  /** By `ImportCandidate.key`. */
  answers?: Record<string, Answers>;
  /** For every entry that has no answer of its own. */
  bulk_answers?: Answers;
}

/** Without `answers`, it is all or nothing, and only a source id matches a character. */
export interface ImportRequest extends AnsweredSheetsRequest {
  /** Skip the entries that have an open question, instead of rejecting the request. */
  skip_open?: boolean;
}

export interface PreviewRequest extends AnsweredSheetsRequest {
  /** The texts that the keys of `answers` refer to, if the GM has since edited them. */
  previous_texts?: SourceText[];
  visible_count?: number;
  search?: string;
  only_questions?: boolean;
}

export interface ImportPreview {
  /** The request's answers, with the keys of its `texts`. */
  answers: Record<string, Answers>;
  /** The first `visible_count` that match `search` and `only_questions`. */
  candidates: ImportCandidate[];
  hidden_count: number;
  /** It excludes a text that was rejected as a whole. */
  entry_count: number;
  rejected_count: number;
  /** The entries that have a question or a problem. */
  question_count: number;
  open_count: number;
  /** An index into the entries that `question_count` counts. */
  first_open_index: number | null;
  /** The characters of the included entries. */
  character_count: number;
  /** Those of them that have no open question. */
  ready_count: number;
  bulk_questions: BulkQuestion[];
  /** By system: the choices for a `target` answer. */
  targets: Record<string, Choice[]>;
}

export interface SyncSheetsResponse extends CommitResponse {
  problems: Message[];
  /** Every open question about a sheet, including those of earlier responses. */
  question_messages: ChatMessage[];
}

/** A character in Roll20's journal. */
export interface JournalCharacter {
  source: string;
  name: string;
  party: boolean;
}

export interface Roll20Player {
  id: string;
  name: string;
}

export interface ControlledCharacter {
  source: string;
  name: string;
  /** Player ids, or "all". */
  controller_ids: string[];
}

export interface Roll20Game {
  /** The player id of this browser's user. */
  gm_id: string | null;
  /** Null if Roll20's list was not found. */
  players: Roll20Player[] | null;
  journal: ControlledCharacter[];
}

/** A `/roll` in Roll20's chat log. */
export interface ObservedRoll {
  id: string;
  player_id: string;
  /** What followed `/roll`, with any comment. */
  formula: string;
  /** One for each die, including dropped and rerolled ones. */
  results: number[];
  /** It was made before the page had loaded. */
  is_history: boolean;
}

export interface ChatRollRequest extends ObservedRoll {
  game: Roll20Game;
  /** Since a request was last posted or, before the first, since the panel loaded. */
  seconds_since_request: number;
}

export interface IgnoredRoll {
  /** For this GM alone. */
  notice: Message | null;
}

export interface RollPreview {
  /** `process_chat_roll` would count the roll. */
  is_answer: boolean;
}

export interface GameRequest {
  game: Roll20Game;
}

export interface CuesRequest extends GameRequest {
  cues: Cue[];
}

export interface CueRoute {
  /** The cue for its player or, with a `problem`, for the GM. */
  message: ChatMessage;
  problem: Message | null;
  /** With a `problem`: the players to whom the GM can send it. */
  choices: WhisperButton[];
}

export interface CueRoutes {
  /** One for each cue. */
  routes: CueRoute[];
}

export interface UnimportedRequest {
  command: string;
  journal: JournalCharacter[];
}

export interface UnimportedResponse {
  /** The source ids of the characters that the command names. */
  named: string[];
  /** The source ids of the characters that the command means by `party`. */
  party: string[];
}

export interface DoctorRequest {
  /** Whether Roll20 has each feature, by name. Null or absent if it could not be tested. */
  features: Record<string, boolean | null>;
}

export interface DoctorReport {
  summary: Message;
  lines: Message[];
}

/** A graphic on a Roll20 page. */
export interface GraphicData {
  id: string;
  /** The source id of the character that it represents. Empty if there is none. */
  source: string;
  name: string;
  layer: string;
  /** Roll20's `statusmarkers`. */
  markers: string;
  /** The token's own, other than this browser's user. Player ids, or "all". */
  controller_ids: string[];
}

export interface PageData {
  id: string;
  /** Empty if Roll20 has not loaded the page. */
  tokens: GraphicData[];
}

export interface TokenSnapshot {
  /** Seconds of real time. */
  time: number;
  pages: PageData[];
  /** The GM's. */
  active_page_id: string;
  /** Empty if Roll20 does not say. */
  player_page_ids: string[];
  /** The markers of the game's sets. Null if Roll20 does not say. */
  marker_tags: string[] | null;
}

/** A character in Roll20's journal. */
export interface TokenSheet {
  source: string;
  name: string;
  is_controlled: boolean;
}

export interface TokenRequest {
  /** Null if Roll20's pages cannot be read. */
  snapshot: TokenSnapshot | null;
  journal: TokenSheet[];
  /** It is about to run, so the tokens that it addresses need characters. */
  command?: string;
  /** When `command` was given. Null if Roll20's selection cannot be read. */
  selected_token_ids?: string[] | null;
  /** By `PasteQuestion.id`. */
  paste_answers?: Record<string, boolean>;
  /** The token record of each table that the GM has replaced or declined since the last sync. */
  abandoned_records?: string[];
}

export interface MarkerChange {
  token_id: string;
  /** Skip the change if the token's `statusmarkers` is no longer this. */
  before: string;
  after: string;
}

export interface MarkerPlan {
  changes: MarkerChange[];
  /** These pages have outdated markers. */
  page_ids_to_load: string[];
}

export interface MissingSheet {
  /** Empty for a token that represents no sheet. */
  source: string;
  name: string;
}

export interface PasteQuestion {
  id: string;
  text: Message;
}

export interface TokenResult extends MarkerPlan {
  /** The GM must answer it before the command's tokens get characters. */
  question: PasteQuestion | null;
  /** The characters of the selected tokens, if the command is for those. */
  selection: string[];
  /** The sheets that the command's tokens need, and the table lacks. */
  missing: MissingSheet[];
}

export interface TokenResponse {
  tokens: TokenResult;
}

export interface TokenCommitResponse extends CommitResponse {
  tokens: TokenResult;
}

export interface ExportRequest {
  name?: string;
}

export interface DocumentExportRequest {
  documents: Documents;
  name: string;
}

export interface ParsedCampaign {
  documents: Documents;
  /** Empty if the file has none. */
  name: string;
}

export interface CampaignDetection {
  is_campaign: boolean;
  is_ruleset: boolean;
}

export interface PlayerCard {
  /** Null if the players see none of it. */
  card: CardView | null;
}

/** The read-only operations of every host. Each is its request, without `op`, and its result. */
export interface QueryOperations {
  get_character_detail: [DetailRequest, CharacterDetail];
  get_player_summary: [SummaryRequest, PlayerSummary];
  get_forecast: [CommandRequest, Forecast];
  get_status: [StatusRequest, Record<string, unknown>];
  get_odds: [OddsRequest, Record<string, number>];
  get_history: [HistoryRequest, HistoryPage];
  export_ruleset: [EmptyRequest, TextPayload];
  complete_command: [TextPayload, CompletionResponse];
}

/** The operations of the page and Roll20, whose open campaign stays in the Worker. */
export interface Operations extends QueryOperations {
  open_campaign: [OpenCampaignRequest, TableView];
  /** With `include_player_view`, it returns the players' view instead of the GM's. */
  get_table_view: [PlayerViewOption, TableView];
  run_command: [RunCommandRequest, CommitResponse | MissingInput];
  preview_dice: [DiceGridRequest, DiceGrid];
  preview_import: [PreviewRequest, ImportPreview];
  import_characters: [ImportRequest, CommitResponse];
  import_ruleset: [RulesetRequest, CommitResponse];
  /** The forms for entering a character manually. */
  get_entry_forms: [EmptyRequest, Record<System, Button>];
  /** Updates existing characters by source id. It is not recorded in the history. */
  sync_sheets: [SheetsRequest, SyncSheetsResponse];
  /** Links Roll20's tokens to characters. It is not recorded in the history. */
  sync_tokens: [TokenRequest, TokenResponse | TokenCommitResponse];
  find_unimported_characters: [UnimportedRequest, UnimportedResponse];
  /** If the roll is refused, the response's chat report says why. */
  process_chat_roll: [ChatRollRequest, CommitResponse | IgnoredRoll];
  preview_chat_roll: [ChatRollRequest, RollPreview];
  route_cues: [CuesRequest, CueRoutes];
  /** The whole card as messages for Roll20's chat. */
  get_card_chat_messages: [CardRequest, ChatMessages];
  get_player_names: [GameRequest, Record<string, string>];
  /** The source id of each character that has one, by character id. */
  get_source_ids: [EmptyRequest, Record<string, string>];
  plan_backup: [BackupRequest, BackupPlan];
  get_doctor_report: [DoctorRequest, DoctorReport];
  get_recap: [EmptyRequest, RecapExport];
  get_player_card: [CardRequest, PlayerCard];
  export_campaign: [ExportRequest, TextPayload];
  /** Exports a campaign that `open_campaign` rejects, as it is stored. */
  export_documents: [DocumentExportRequest, TextPayload];
  /** Recognizes a campaign file by its content, even a damaged one. */
  detect_campaign: [TextPayload, CampaignDetection];
  /** Validates a campaign file, without changing the open campaign. */
  parse_campaign: [TextPayload, ParsedCampaign];
}

export interface StorageProblems {
  /** The damaged records that this request set aside, and those it found missing. For the GM. */
  storage_problems?: Message[];
}

export interface RpcResult extends StorageProblems {
  result: unknown;
}

/** Invalid user input. Any other failure rejects the call. */
export interface RpcError extends StorageProblems {
  error: Message;
  /** Commands that do what the user probably wants instead. */
  buttons?: Button[];
  /** Replaces `error` in a form that has one of these fields. */
  field_error?: FieldError;
}

export type RpcResponse = RpcResult | RpcError;

/** The world's actors. `ids`, `names` and `types` are parallel arrays, which decode fastest. */
export interface WorldActors {
  ids: string[];
  names: string[];
  types: string[];
  player_owned_ids: string[];
  /** By id, the name of each prototype token that differs from its actor's. */
  prototype_names: Record<string, string>;
}

/** A DCC actor of type `Party`. */
export interface PartyActor {
  name: string;
  member_ids: string[];
}

export interface TokenData {
  /** The uuid of the token's synthetic actor, which exists only if the token is unlinked. */
  id: string;
  name: string;
  is_linked: boolean;
  is_hidden: boolean;
  /** It is on the sender's scene. */
  is_on_scene: boolean;
  base_id: string;
  base_name: string;
  base_type: string;
  is_base_player_owned: boolean;
}

export interface ActorData {
  name: string;
  type: string;
  has_player_owner: boolean;
  /** It has the dead status, or is defeated in a combat. */
  is_dead: boolean;
  /** The current and the maximum value. */
  hit_points: [number | null, number | null];
  /** The unlinked token of a synthetic actor. Null for a world actor. */
  token: TokenData | null;
  /** The flag of that token's base actor. */
  base_flag: string | null;
  /** The part of the actor's own data that the parsers need. */
  data: Record<string, unknown>;
  /** The text of the module's flag. */
  flag: string | null;
}

export interface WorldSnapshot {
  system: System;
  clock: number;
  day: number;
  is_open_play: boolean;
  is_in_combat: boolean;
  world_actors: WorldActors;
  party_actors: PartyActor[];
  /** Every token on the sender's scene, and the unlinked ones elsewhere that have a flag. */
  tokens: TokenData[];
  /** The actors that have the module's flag, on any scene. */
  flagged_ids: string[];
  /** Identifies the history that `records` belong to. Null before the first commit. */
  history_id: string | null;
  /** This and `actors` grow as Python reports missing keys. Null means that there is none. */
  records: Record<string, string | null>;
  actors: Record<string, ActorData | null>;
  /** The key of every stored record. Supply it when Python reports the missing key `*`. */
  record_keys?: string[];
}

export interface SenderData {
  name: string;
  /** The actors that a player owns. Null for a GM. */
  owns: string[] | null;
}

/** The keys that every Foundry request has in addition to those of its operation. */
export interface WorldContext {
  world: WorldSnapshot;
  sender: SenderData;
  write_id: string;
}

/** The derived part of an actor's flag, for clients that run no Python. */
export interface DerivedFlag {
  /** The actor that the flag was written for. */
  id: string;
  /** The id of the last write that changed the sheet. */
  stamp: string | null;
  panel: Panel | null;
  status: Record<string, unknown> | null;
  /** The status icons. */
  marks: string[];
  /** The next game time at which a condition ends or a check is due. */
  wake: number | null;
  chain?: number[];
  penalty?: Record<string, Record<string, number>>;
  min_critical_faces?: number;
  losses?: Record<string, number>;
}

export interface ActorChange {
  id: string;
  flag: string | null;
  /** Changes to `luck` and `luck_max`, to add to whatever the sheet has when it is written. */
  spent: Record<string, number>;
  dead: boolean | null;
}

/** An index into the response's `cards`, and which view of that card is meant. */
export type ViewReference = [number, "gm" | "open"];

/** The contents of the `unnerved.changed` hook for one group of users. */
export interface ChangeSummary {
  views: ViewReference[];
  actors: string[];
}

export interface Audiences {
  sender: ViewReference[];
  gms: ChangeSummary;
  /** Null if the players must not learn that anything changed. */
  players: ChangeSummary | null;
}

export interface WorldCommitResponse extends BaseCommitResponse {
  actors: ActorChange[];
  /** The records that will never change again. */
  keys_to_archive: string[];
  audiences: Audiences;
  /** The lines of text of each view in `audiences.sender`. Empty without `include_text`. */
  card_lines: Message[][];
}

export interface WorldCommandRequest extends RunCommandRequest {
  /** If a GM's `selection` is empty, use the party as the selection. */
  default_to_party?: boolean;
  include_text?: boolean;
  /** The history of the card whose button sent the command. */
  history_id?: string;
}

export interface BoardRequest {
  selection: string[];
  selection_only?: boolean;
}

export interface CombatData {
  id: string;
  round: number;
  actor_ids: string[];
}

export interface SyncCombatsRequest {
  /** Every combat that exists, even at round 0. */
  combats: CombatData[];
  /** The new id of each token that has just moved to another scene, by its old id. */
  moved_ids?: Record<string, string>;
  include_triggers: boolean;
}

export interface RemoveIconsRequest {
  /** Each is a character id, and a status icon that the sender tried to remove. */
  icons: [string, string][];
}

/** The actors whose tokens have entered or exited the Regions that name one prepared event. */
export interface RegionCrossing {
  /** The event's id. Empty if the behaviour is not configured. */
  event: string;
  /** The name of one of the Regions. */
  region: string;
  include_npcs: boolean;
  entered_ids: string[];
  exited_ids: string[];
}

export interface RefreshViewsRequest {
  /** The actors and tokens that were changed or deleted. */
  ids: string[];
  /** For each token that has just moved from another scene, the flag that it had there. */
  moved_flags?: Record<string, string>;
  /** One of the module's settings changed, which can change the players' view of any card. */
  has_changed_settings?: boolean;
}

/** Each request also has `WorldContext`, and any of them may return `MissingRecords`. */
export interface WorldOperations extends QueryOperations {
  run_command: [WorldCommandRequest, WorldCommitResponse | MissingInput];
  get_board: [BoardRequest, Board];
  get_player_view: [EmptyRequest, TableView];
  get_recap: [EmptyRequest, RecapExport];
  cross_region: [RegionCrossing, WorldCommitResponse];
  import_ruleset: [TextPayload, WorldCommitResponse];
  sync_clock: [EmptyRequest, WorldCommitResponse];
  sync_combats: [SyncCombatsRequest, WorldCommitResponse];
  remove_icons: [RemoveIconsRequest, WorldCommitResponse];
  refresh_views: [RefreshViewsRequest, WorldCommitResponse];
}

/** The id of each writer that changed a table, with its number of changes. The latest is last. */
export type Lineage = [string, number][];

/** An edited handout has an intact copy and other text. */
export type HandoutState = "intact" | "edited" | "damaged" | "empty" | "timeout";

export interface BackupHandout {
  id: string;
  name: string;
  state: HandoutState;
  /** A player can read or edit it. */
  is_shared: boolean;
  /** It has the id and the name that it was written with. */
  is_original: boolean;
  /** Its browser has saved a change that it has yet to copy. */
  is_write_announced: boolean;
  /** By its author's clock. It orders a list, and never decides between two histories. */
  saved_time: number;
  /** The `BackupWrite.summary` that it was written with. Empty if it has no readable copy. */
  summary: string;
}

export interface BackupRequest {
  game_id: string;
  game_name: string;
  author: string;
  /** The player id of this browser's user. Empty if Roll20 does not say. */
  author_id: string;
  online_player_ids: string[];
  /** Unique to the content of the browser's table. */
  revision: string;
  /** Empty if the browser has no table. */
  lineage: Lineage;
  /** The writers and unreadable handouts that the GM has decided against. */
  dismissed_ids: string[];
  own_handout_id: string | null;
  /** The last write to the own handout did not read back. */
  has_failed_write: boolean;
  /** A record of the browser's table was set aside, so even an equal copy may be better. */
  is_damaged: boolean;
  handouts: BackupHandout[];
}

/** What to store with the records of a copy that replaces the browser's table. */
export interface BackupLoad {
  lineage: Lineage;
  dismissed_ids: string[];
  /** The browser's table has changes that the copy lacks, so keep it under another id. */
  should_keep_table: boolean;
  /**
   * The GM whose browser wrote the copy, or null for a rollback. Until this browser's next
   * action, that one alone answers players' rolls. If both did, their tables would diverge.
   */
  leader_id: string | null;
}

export interface BackupCopy {
  id: string;
  name: string;
  saved_time: number;
  sentences: Message[];
  /** Null if it cannot be loaded, or if it equals the browser's table. */
  load: BackupLoad | null;
}

/** No command may run until the GM has answered it. */
export interface BackupQuestion {
  text: Message;
  copies: BackupCopy[];
  decline_label: Message;
  /** To store if the GM declines. */
  dismissed_ids: string[];
}

export interface BackupWrite {
  /** Null to create a handout. */
  handout_id: string | null;
  summary: string;
}

export interface BackupPlan {
  copies: BackupCopy[];
  question: BackupQuestion | null;
  /** It contains every change of the browser's table, so load it without asking. */
  successor: BackupCopy | null;
  write: BackupWrite | null;
  /** The handouts whose copy to erase now. */
  erase_ids: string[];
  /** The handouts to delete once the own handout is verified. */
  delete_ids: string[];
  warnings: Message[];
  /** Another GM who has a copy is in the game, so announce and write each change at once. */
  has_other_gm: boolean;
  /** The handouts that such a GM is about to write. A command waits for them. */
  awaited_ids: string[];
}
