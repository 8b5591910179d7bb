"""The requests that `hosts/rpc.py` answers, and their responses. Both travel as JSON text.

`web/protocol/rpc.d.ts` is generated from these types. Import them only for type checking, so that
they cost no start-up time.
"""

from typing import NotRequired, TypedDict

from py_rules.core.view_models import (
    ActiveFright,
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
    Panel,
    Question,
    RecapExport,
    System,
    TableView,
)
from py_rules.hosts.roll20_backup_protocol import BackupPlan, BackupRequest
from py_rules.i18n.message import Message, MessageValue

type Documents = dict[str, str]
"""A table as JSON texts by key. A host stores them without parsing them."""

type Writes = dict[str, str | None]
"""Changed documents. Null deletes one."""

type Answers = dict[str, str | int | bool]
"""The values of a form, by field name."""


class DiceRequestView(TypedDict):
    """Dice that a command needs."""

    key: str
    name: str
    purpose: Message
    faces: int
    count: int
    secret: bool
    """No player may see or hear these dice."""


class SuppliedRoll(TypedDict):
    faces: int
    results: list[int]


type SuppliedDice = dict[str, SuppliedRoll]
"""By `DiceRequestView.key`. Send the command again with every roll collected so far."""


class MissingDice(TypedDict):
    dice_requests: list[DiceRequestView]


class DiceGridCell(TypedDict):
    key: str
    label: Message
    faces: int
    count: int
    error: NotRequired[Message]
    """Why the cell's entry is impossible."""


class DiceGridRow(TypedDict):
    id: str
    name: str
    cells: list[DiceGridCell]


class DiceGrid(TypedDict):
    """Every roll that a command is known to need, given the entries so far."""

    rows: list[DiceGridRow]
    rolled: dict[str, str]
    """The entries that this request rolled. Add them to `dice_entries`."""
    is_complete: bool
    error: NotRequired[Message]
    """Why the command is rejected with these entries."""


class MissingAnswers(TypedDict):
    questions: list[Question]


type MissingInput = MissingDice | MissingAnswers
"""Nothing has changed. Collect the input, and send the command again."""


class MissingRecords(TypedDict):
    """Foundry only: add these records to `world`, and send the request again."""

    missing_keys: list[str]


class CardViews(TypedDict):
    gm: CardView
    open: CardView | None
    """The players' view. Null if they see none of the card, or if it was not requested."""
    is_refreshed: bool
    """Only the state behind the card changed. Update it where it is shown, and announce nothing."""


class PanelViews(TypedDict):
    gm: Panel
    open: Panel | None


class ChatRoll(TypedDict):
    """A button that makes whoever presses it roll in Roll20."""

    label: Message
    command: str
    """A line in Roll20's syntax, which needs no escaping."""
    is_variant: bool
    """Its `command` is not shown as a line to type."""


class CommandButton(TypedDict):
    label: Message
    command: str
    text: NotRequired[Message]
    """Format it, and append it to `command` as the option `text`."""


class WhisperButton(TypedDict):
    label: Message
    whisper: ChatMessage


type AnyChatButton = CommandButton | WhisperButton


class ChatRow(TypedDict):
    label: MessageValue
    lines: list[MessageValue]
    rolls: NotRequired[list[ChatRoll]]
    """Omit them if the chat log cannot be read."""
    lines_without_rolls: NotRequired[list[MessageValue]]
    """They replace `lines` if `rolls` are omitted."""
    buttons: NotRequired[list[AnyChatButton]]
    """Only in a whisper to the GM."""


class ChatMessage(TypedDict):
    """One message in Roll20's chat."""

    is_public: bool
    """If false, it is whispered to `recipient`, or else to the GM."""
    recipient: NotRequired[str]
    """A name that needs no escaping, and that Roll20 resolves to one player."""
    is_request: NotRequired[bool]
    """It asks the players to roll."""
    title: Message
    facts: list[Message]
    rows: list[ChatRow]


class ChatMessages(TypedDict):
    messages: list[ChatMessage]


class ChatReport(ChatMessages):
    should_show_results: bool
    """The result is not posted or has actions that chat lacks, so open the panel at its cards."""


class BaseCommitResponse(TypedDict):
    id: int | None
    """The action's id. Null if it is not recorded in the history."""
    writes: Writes
    """Store all of these atomically, or open the campaign again. Empty if nothing changed."""
    cards: list[CardViews]
    """New and changed cards."""
    clock: int
    cues: list[Cue]


class CommitResponse(BaseCommitResponse):
    panels: list[PanelViews]
    """The panels that changed."""
    removed: list[str]
    """The ids of removed characters."""
    is_board_stale: bool
    """The board's forms and buttons changed too, so request the table view again."""
    frights: list[ActiveFright]
    """Replaces the board's."""
    names: list[str]
    """The names that `import_characters` added or updated."""
    chat_report: ChatReport | None
    """Null unless the request has `include_chat_report`."""


class EmptyRequest(TypedDict):
    pass


class PlayerViewOption(TypedDict):
    include_player_view: NotRequired[bool]


class CommitOptions(PlayerViewOption):
    include_chat_report: NotRequired[bool]


class OpenCampaignRequest(TypedDict):
    documents: Documents
    """Empty for a new campaign."""
    has_read_only_sheets: NotRequired[bool]
    """The host's sheets cannot be written, so cards tell the GM what to write."""


class CommandRequest(TypedDict):
    command: str
    selection: NotRequired[list[str]]
    """The ids of the targets, if the command names none."""


class RunCommandRequest(CommandRequest, CommitOptions):
    dice: NotRequired[list[int] | SuppliedDice]
    """Without it, dice come from the system's entropy."""
    dice_entries: NotRequired[dict[str, str]]
    """The page and Roll20 only: the entries of a complete `DiceGrid`. They replace `dice`."""
    answers: NotRequired[dict[str, Answers]]
    """By character id."""


class DiceGridRequest(CommandRequest):
    dice_entries: dict[str, str]
    """What the GM typed, by `DiceGridCell.key`."""
    should_roll_blanks: NotRequired[bool]
    key_to_roll: NotRequired[str]
    """Roll this cell, if it is blank."""


class OddsRequest(CommandRequest):
    checks: NotRequired[int]


class DetailRequest(TypedDict):
    id: str


class SummaryRequest(TypedDict):
    ids: list[str]


class PlayerSummary(TypedDict):
    lines: list[Message]
    """Plain text, all of which is safe to give to players."""


class CardRequest(TypedDict):
    id: int


class StatusRequest(TypedDict):
    name: str


class HistoryRequest(TypedDict):
    before: NotRequired[int]
    """Return up to 50 actions with a lower id."""
    character: NotRequired[str]
    """Only the lines about the character with this id."""
    session: NotRequired[int]
    """Only the actions of the game session with this number."""


class TextPayload(TypedDict):
    text: str


class RulesetRequest(TextPayload, CommitOptions):
    pass


class CompletionResponse(TypedDict):
    choices: list[Completion]


class SourceText(TypedDict):
    text: str
    name: NotRequired[str]
    """The file's name, for error messages."""


class SheetsRequest(CommitOptions):
    texts: list[SourceText]


class AnsweredSheetsRequest(SheetsRequest):
    answers: NotRequired[dict[str, Answers]]
    """By `ImportCandidate.key`."""
    bulk_answers: NotRequired[Answers]
    """For every entry that has no answer of its own."""


class ImportRequest(AnsweredSheetsRequest):
    """Without `answers`, it is all or nothing, and only a source id matches a character."""

    skip_open: NotRequired[bool]
    """Skip the entries that have an open question, instead of rejecting the request."""


class PreviewRequest(AnsweredSheetsRequest):
    previous_texts: NotRequired[list[SourceText]]
    """The texts that the keys of `answers` refer to, if the GM has since edited them."""
    visible_count: NotRequired[int]
    search: NotRequired[str]
    only_questions: NotRequired[bool]


class ImportPreview(TypedDict):
    answers: dict[str, Answers]
    """The request's answers, with the keys of its `texts`."""
    candidates: list[ImportCandidate]
    """The first `visible_count` that match `search` and `only_questions`."""
    hidden_count: int
    entry_count: int
    """It excludes a text that was rejected as a whole."""
    rejected_count: int
    question_count: int
    """The entries that have a question or a problem."""
    open_count: int
    first_open_index: int | None
    """An index into the entries that `question_count` counts."""
    character_count: int
    """The characters of the included entries."""
    ready_count: int
    """Those of them that have no open question."""
    bulk_questions: list[BulkQuestion]
    targets: dict[str, list[Choice]]
    """By system: the choices for a `target` answer."""


class SyncSheetsResponse(CommitResponse):
    problems: list[Message]
    question_messages: list[ChatMessage]
    """Every open question about a sheet, including those of earlier responses."""


class JournalCharacter(TypedDict):
    """A character in Roll20's journal."""

    source: str
    name: str
    party: bool


class Roll20Player(TypedDict):
    id: str
    name: str


class ControlledCharacter(TypedDict):
    source: str
    name: str
    controller_ids: list[str]
    """Player ids, or "all"."""


class Roll20Game(TypedDict):
    gm_id: str | None
    """The player id of this browser's user."""
    players: list[Roll20Player] | None
    """Null if Roll20's list was not found."""
    journal: list[ControlledCharacter]


class ObservedRoll(TypedDict):
    """A `/roll` in Roll20's chat log."""

    id: str
    player_id: str
    formula: str
    """What followed `/roll`, with any comment."""
    results: list[int]
    """One for each die, including dropped and rerolled ones."""
    is_history: bool
    """It was made before the page had loaded."""


class ChatRollRequest(ObservedRoll):
    game: Roll20Game
    seconds_since_request: float
    """Since a request was last posted or, before the first, since the panel loaded."""


class IgnoredRoll(TypedDict):
    notice: Message | None
    """For this GM alone."""


class RollPreview(TypedDict):
    is_answer: bool
    """`process_chat_roll` would count the roll."""


class GameRequest(TypedDict):
    game: Roll20Game


class CuesRequest(GameRequest):
    cues: list[Cue]


class CueRoute(TypedDict):
    message: ChatMessage
    """The cue for its player or, with a `problem`, for the GM."""
    problem: Message | None
    choices: list[WhisperButton]
    """With a `problem`: the players to whom the GM can send it."""


class CueRoutes(TypedDict):
    routes: list[CueRoute]
    """One for each cue."""


class UnimportedRequest(TypedDict):
    command: str
    journal: list[JournalCharacter]


class UnimportedResponse(TypedDict):
    named: list[str]
    """The source ids of the characters that the command names."""
    party: list[str]
    """The source ids of the characters that the command means by `party`."""


class DoctorRequest(TypedDict):
    features: dict[str, bool | None]
    """Whether Roll20 has each feature, by name. Null or absent if it could not be tested."""


class DoctorReport(TypedDict):
    summary: Message
    lines: list[Message]


class GraphicData(TypedDict):
    """A graphic on a Roll20 page."""

    id: str
    source: str
    """The source id of the character that it represents. Empty if there is none."""
    name: str
    layer: str
    markers: str
    """Roll20's `statusmarkers`."""
    controller_ids: list[str]
    """The token's own, other than this browser's user. Player ids, or "all"."""


class PageData(TypedDict):
    id: str
    tokens: list[GraphicData]
    """Empty if Roll20 has not loaded the page."""


class TokenSnapshot(TypedDict):
    time: int
    """Seconds of real time."""
    pages: list[PageData]
    active_page_id: str
    """The GM's."""
    player_page_ids: list[str]
    """Empty if Roll20 does not say."""
    marker_tags: list[str] | None
    """The markers of the game's sets. Null if Roll20 does not say."""


class TokenSheet(TypedDict):
    """A character in Roll20's journal."""

    source: str
    name: str
    is_controlled: bool


class TokenRequest(TypedDict):
    snapshot: TokenSnapshot | None
    """Null if Roll20's pages cannot be read."""
    journal: list[TokenSheet]
    command: NotRequired[str]
    """It is about to run, so the tokens that it addresses need characters."""
    selected_token_ids: NotRequired[list[str] | None]
    """When `command` was given. Null if Roll20's selection cannot be read."""
    paste_answers: NotRequired[dict[str, bool]]
    """By `PasteQuestion.id`."""
    abandoned_records: NotRequired[list[str]]
    """The token record of each table that the GM has replaced or declined since the last sync."""


class MarkerChange(TypedDict):
    token_id: str
    before: str
    """Skip the change if the token's `statusmarkers` is no longer this."""
    after: str


class MarkerPlan(TypedDict):
    changes: list[MarkerChange]
    page_ids_to_load: list[str]
    """These pages have outdated markers."""


class MissingSheet(TypedDict):
    source: str
    """Empty for a token that represents no sheet."""
    name: str


class PasteQuestion(TypedDict):
    id: str
    text: Message


class TokenResult(MarkerPlan):
    question: PasteQuestion | None
    """The GM must answer it before the command's tokens get characters."""
    selection: list[str]
    """The characters of the selected tokens, if the command is for those."""
    missing: list[MissingSheet]
    """The sheets that the command's tokens need, and the table lacks."""


class TokenResponse(TypedDict):
    tokens: TokenResult


class TokenCommitResponse(CommitResponse):
    tokens: TokenResult


class ExportRequest(TypedDict):
    name: NotRequired[str]


class DocumentExportRequest(TypedDict):
    documents: Documents
    name: str


class ParsedCampaign(TypedDict):
    documents: Documents
    name: str
    """Empty if the file has none."""


class CampaignDetection(TypedDict):
    is_campaign: bool
    is_ruleset: bool


class PlayerCard(TypedDict):
    card: CardView | None
    """Null if the players see none of it."""


class QueryOperations(TypedDict):
    """The read-only operations of every host. Each is its request, without `op`, and its result."""

    get_character_detail: tuple[DetailRequest, CharacterDetail]
    get_player_summary: tuple[SummaryRequest, PlayerSummary]
    get_forecast: tuple[CommandRequest, Forecast]
    get_status: tuple[StatusRequest, dict[str, object]]
    get_odds: tuple[OddsRequest, dict[str, float]]
    get_history: tuple[HistoryRequest, HistoryPage]
    export_ruleset: tuple[EmptyRequest, TextPayload]
    complete_command: tuple[TextPayload, CompletionResponse]


class Operations(QueryOperations):
    """The operations of the page and Roll20, whose open campaign stays in the Worker."""

    open_campaign: tuple[OpenCampaignRequest, TableView]
    get_table_view: tuple[PlayerViewOption, TableView]
    """With `include_player_view`, it returns the players' view instead of the GM's."""
    run_command: tuple[RunCommandRequest, CommitResponse | MissingInput]
    preview_dice: tuple[DiceGridRequest, DiceGrid]
    preview_import: tuple[PreviewRequest, ImportPreview]
    import_characters: tuple[ImportRequest, CommitResponse]
    import_ruleset: tuple[RulesetRequest, CommitResponse]
    get_entry_forms: tuple[EmptyRequest, dict[System, Button]]
    """The forms for entering a character manually."""
    sync_sheets: tuple[SheetsRequest, SyncSheetsResponse]
    """Updates existing characters by source id. It is not recorded in the history."""
    sync_tokens: tuple[TokenRequest, TokenResponse | TokenCommitResponse]
    """Links Roll20's tokens to characters. It is not recorded in the history."""
    find_unimported_characters: tuple[UnimportedRequest, UnimportedResponse]
    process_chat_roll: tuple[ChatRollRequest, CommitResponse | IgnoredRoll]
    """If the roll is refused, the response's chat report says why."""
    preview_chat_roll: tuple[ChatRollRequest, RollPreview]
    route_cues: tuple[CuesRequest, CueRoutes]
    get_card_chat_messages: tuple[CardRequest, ChatMessages]
    """The whole card as messages for Roll20's chat."""
    get_player_names: tuple[GameRequest, dict[str, str]]
    get_source_ids: tuple[EmptyRequest, dict[str, str]]
    """The source id of each character that has one, by character id."""
    plan_backup: tuple[BackupRequest, BackupPlan]
    get_doctor_report: tuple[DoctorRequest, DoctorReport]
    get_recap: tuple[EmptyRequest, RecapExport]
    get_player_card: tuple[CardRequest, PlayerCard]
    export_campaign: tuple[ExportRequest, TextPayload]
    export_documents: tuple[DocumentExportRequest, TextPayload]
    """Exports a campaign that `open_campaign` rejects, as it is stored."""
    detect_campaign: tuple[TextPayload, CampaignDetection]
    """Recognizes a campaign file by its content, even a damaged one."""
    parse_campaign: tuple[TextPayload, ParsedCampaign]
    """Validates a campaign file, without changing the open campaign."""


class StorageProblems(TypedDict):
    storage_problems: NotRequired[list[Message]]
    """The damaged records that this request set aside, and those it found missing. For the GM."""


class RpcResult(StorageProblems):
    result: object


class RpcError(StorageProblems):
    """Invalid user input. Any other failure rejects the call."""

    error: Message
    buttons: NotRequired[list[Button]]
    """Commands that do what the user probably wants instead."""
    field_error: NotRequired[FieldError]
    """Replaces `error` in a form that has one of these fields."""


type RpcResponse = RpcResult | RpcError
