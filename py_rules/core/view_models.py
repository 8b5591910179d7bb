"""The data that hosts render. Every string in a view is text, never markup.

`web/protocol/views.d.ts` is generated from these types, with their docstrings.
"""

from collections.abc import Sequence
from typing import Literal, NotRequired, TypedDict

from py_rules.i18n.message import Message, MessageValue
from py_rules.model.card import Tone

type System = Literal["dcc", "risus"]
type FieldType = Literal["number", "text", "suggest", "choice", "switch"]
type ConditionKind = Literal["fear", "flight", "madness", "insanity", "note"]


class Choice(TypedDict):
    value: str | Message
    label: MessageValue
    fills: NotRequired[dict[str, str | int]]
    """Choosing it sets these other fields of the form, by name."""


class FieldOptions(TypedDict, total=False):
    choices: list[Choice]
    min: int
    max: int
    required: bool
    hint: Message
    """Shown under the field."""
    excludes: str
    """Filling this field clears the field with that name."""
    spent: bool
    """The value applies to one roll, so a check form clears it afterwards."""


class Field(FieldOptions):
    """Appended to a command as ` name="value"`, with `\\` and `"` escaped by a backslash."""

    name: str
    label: Message
    type: FieldType
    """A `switch` sends yes or no. `suggest` is text, in which a choice's label sends its value."""
    value: NotRequired[str | int | bool | Message]
    """The initial value. A message is formatted first. An empty field is not sent."""


class FieldError(TypedDict):
    """An error as a form shows it: after the labels of those of `names` that the form has."""

    names: list[str]
    problem: Message
    """It has no option names and no command syntax."""


class CheckTarget(TypedDict):
    system: System
    who: str
    """The character id."""


class ButtonOptions(TypedDict, total=False):
    edits: bool
    """Send only the fields that were changed, including cleared ones."""
    primary: bool
    """The usual next step, which is always visible. Other buttons may be collapsed."""
    owned: list[str]
    """Append ` @id` for each of these characters that the viewer owns. Hidden if there is none."""
    confirm: Message
    """A question to confirm before sending."""
    repeatable: bool
    """Every click counts, even the second of a double click or one made while a command runs."""
    untargeted: bool
    """In a `SharedCondition`: the command takes no characters, so none is appended."""
    check: CheckTarget
    """Send the values of this system's check form too. If there is no such form, open one."""


class Button(ButtonOptions):
    """Sends `command`, after a form if it has `fields`."""

    label: Message
    command: str
    fields: NotRequired[list[Field]]


class DiceRoll(TypedDict):
    faces: int
    results: list[int]
    """Empty if the GM entered only the sum of the dice."""
    count: NotRequired[int]
    """The number of dice, if `results` is empty."""


class RowView(TypedDict):
    who: str
    """The character id."""
    name: str
    tone: Tone
    verdict: Message
    roll: NotRequired[DiceRoll]
    """The check's own dice."""
    sum: NotRequired[Message]
    """The modifier and total of `roll`, such as "+2 = 9"."""
    lines: list[Message]
    """Consequences."""
    details: list[Message]
    """Further dice and contest rounds, visible on demand."""
    cue: NotRequired[Message]
    is_cue_collapsed: NotRequired[bool]
    """The cue is visible on demand, like `details`, so that a card of several rows stays short."""
    is_cue_leading: NotRequired[bool]
    """One of the card's first cues, which a screen shows despite `is_cue_collapsed`."""
    die: NotRequired[int]
    """DCC: the faces of the action die after this result."""
    collapsed_line_indexes: NotRequired[list[int]]
    """These `lines` are visible on demand, because `die` or `shared_lines` says the same."""
    secret: NotRequired[bool]
    """In the GM's view: the players do not see this row."""
    buttons: list[Button]


class SharedLine(TypedDict):
    """A line that several rows have."""

    subject: MessageValue
    """The verdicts or the names of those rows."""
    line: Message


class CardSection(TypedDict):
    heading: Message | None
    lines: list[Message]


class RecapExport(TypedDict):
    markdown: list[Message]
    """One message for each line, with users' text escaped. All of it is safe to give to players."""
    offers_export: bool
    """A game session has just ended, so a host that can export the campaign offers to."""


class CardView(TypedDict):
    id: int | None
    """Null for a transient card, which is not stored: help, status, the result of an undo."""
    revision: int
    """Increases each time a stored card changes. The newer view replaces the older in place.

    It is 0 in the players' view, where it would count secret changes.
    """
    system: System | None
    title: Message
    facts: list[Message]
    """Shown under the title: the DC, the source, the repeat interval."""
    rows: list[RowView]
    """Worst first. There can be a thousand."""
    notes: list[Message]
    buttons: list[Button]
    undone: bool
    secret: bool
    """No player sees any of it."""
    prompt: NotRequired[bool]
    """It is `secret` only while it waits for the GM. The players will see it once it is rolled."""
    recap: NotRequired[RecapExport]
    """The card is a recap, which a host offers to copy or save."""
    sections: NotRequired[list[CardSection]]
    """What `notes` says, line by line. A screen shows these instead."""
    shared_lines: NotRequired[list[SharedLine]]
    is_waiting: NotRequired[bool]
    """Somebody has yet to roll, or to accept its offer."""
    closed_reason: NotRequired[Message]
    """The card is a prompt that no longer asks anything, so a screen shows only this line."""


class SharedCondition(TypedDict):
    """What a section's head says if every character in the section has one with this `key`."""

    key: str
    kind: ConditionKind
    label: Message
    facts: list[Message]
    buttons: list[Button]
    """Append ` @id` for each of the characters."""


class Condition(TypedDict):
    kind: ConditionKind
    label: Message
    effect: NotRequired[Message]
    """Its effect on the dice."""
    began: NotRequired[int]
    """In game seconds."""
    ends: NotRequired[int | None]
    """In game seconds. Null for a madness that lasts until cured."""
    shared: NotRequired[list[SharedCondition]]
    """For the GM, most specific first. The first replaces this condition if it is shared."""
    buttons: list[Button]


class DieView(TypedDict):
    """The faces of a die without and with penalties."""

    base: int
    now: int


class TallyView(TypedDict):
    total: int
    tally: int
    cliche: int
    clicheNow: int
    sessionLoss: int


class PanelContent(TypedDict):
    """The part of a panel that a mechanic supplies."""

    tone: Tone
    summary: Message
    """`dice` or `tally` in words."""
    facts: list[Message]
    conditions: list[Condition]
    dice: NotRequired[dict[str, DieView]]
    """DCC: the die for `action`, `fort`, `ref` and `will`."""
    tally: NotRequired[TallyView]
    immunity: NotRequired[SharedCondition]
    """For the GM. Its label is also one of `facts`."""
    buttons: list[Button]


class Panel(PanelContent):
    """The summary of one character."""

    id: str
    name: str
    system: System
    npc: bool
    group: str
    player: str
    """Who plays the character, if the GM has said."""
    seat: int
    """The sort order."""
    dead: bool
    """False for a character who is only down."""


class CharacterDetail(TypedDict):
    """A panel with every action that the GM can take on the character."""

    panel: Panel
    notes: list[Message]
    buttons: list[Button]


class CheckForm(TypedDict):
    """Builds a check: `command`, the targets, the fields, and maybe ` ask=yes` or ` once=yes`."""

    system: System
    label: Message
    command: str
    fields: list[Field]
    common: int
    """The number of leading fields that are always visible. The rest may be collapsed."""
    mob: bool
    """Whether `once` applies."""


class PreparedCheck(TypedDict):
    """An event's check without targets, for a journal link, a macro or a region."""

    id: str
    name: Message
    command: str


class Setting(TypedDict):
    section: Message
    """The heading. The settings of one section are consecutive."""
    label: Message
    buttons: list[Button]
    check: NotRequired[PreparedCheck]


class ActiveFright(TypedDict):
    """A source that somebody is afraid of or near."""

    label: MessageValue
    facts: list[Message]
    """The DC, the repeat, and who is affected."""
    buttons: list[Button]


class Board(TypedDict):
    clock: int
    """In game seconds."""
    day: int
    """The seconds in a day."""
    chain: Sequence[int]
    """The dice chain, smallest first."""
    panels: list[Panel]
    checks: list[CheckForm]
    buttons: list[Button]
    """Actions on the whole table: pass time, start a game session, undo."""
    settings: list[Setting]
    """The house rules and the prepared events of the games being played."""
    frights: list[ActiveFright]
    together: dict[System, list[Button]]
    """Actions on a selection: append ` @id` for each selected character of that system."""
    management_buttons: list[Button]
    """Like `together`, for any system. Empty if the host itself manages the characters."""


# `pass` is a keyword, so the class syntax cannot declare it.
PassChance = TypedDict("PassChance", {"pass": float})
OptionalPassChance = TypedDict("OptionalPassChance", {"pass": float | None})


class PumpOdds(PassChance):
    pump: int
    insane: float
    left: int
    """The Cliché that remains after the pump."""


class RollOdds(OptionalPassChance):
    """Probabilities are from 0 to 1, and null for a character who would not roll."""

    roll: Message
    """The roll, such as "d16 +2", or the reason that the character is skipped."""
    harm: float | None
    """The probability of madness or insanity."""
    warning: NotRequired[Message]
    repeated: NotRequired[list[float]]
    """DCC, first 20 rows: the probability of madness within 1, 2, 3... checks."""
    pumps: NotRequired[list[PumpOdds]]
    """Risus, first 20 rows: the odds for each size of pump."""


class ForecastRow(RollOdds):
    who: str
    name: str


class Forecast(TypedDict):
    """The odds of a check that has not been rolled."""

    system: System
    facts: list[Message]
    rows: list[ForecastRow]


class LogEntryView(TypedDict):
    id: int
    clock: int
    by: str | Message
    title: Message
    lines: list[Message]
    """Sentences about each character affected, with the dice."""
    session: int
    undone: bool
    undo: NotRequired[Button]


class HistoryPage(TypedDict):
    lines: list[LogEntryView]
    """Newest first."""
    more: bool
    filters: list[Field]
    """The `character` and `session` choices, whose values a request can send."""


class BulkChoice(TypedDict):
    label: Message
    value: str | bool
    is_chosen: bool
    """Every entry that asks the question has this answer."""


class BulkQuestion(TypedDict):
    """A question that several entries of an import ask, to be answered for all of them."""

    name: str
    label: Message
    choices: list[BulkChoice]


class ImportQuestion(Field):
    """The `choices` of a text or a number are suggestions."""

    is_open: bool
    """It needs an answer, or a valid one."""
    reason: NotRequired[Message]
    """Why the input does not determine the value."""
    problem: NotRequired[Message]
    """Why the answer is invalid."""


class ValueChange(TypedDict):
    label: Message
    old: MessageValue
    new: MessageValue


class ImportResult(TypedDict):
    """What an import does to a character, or to several members of a mob."""

    verdict: Message
    is_update: bool
    changes: list[ValueChange]


class ImportCandidate(TypedDict):
    """One character or mob before it is imported or, without `system`, a rejected entry."""

    key: str
    """The key of its answers. Besides the `questions`, it takes `include` and `target`."""
    name: str
    source_text: str
    problem: Message | None
    system: NotRequired[System]
    subtitle: NotRequired[str]
    form: NotRequired[Message]
    """The format that was recognized."""
    facts: list[Message]
    notes: list[Message]
    questions: list[ImportQuestion]
    results: list[ImportResult]
    is_open: bool
    """It cannot be imported with the current answers."""
    needs_review: bool
    """It has a question, or changes an existing character."""
    can_retarget: bool
    """Whether the GM may apply the sheet to an existing character with another name."""


class Question(TypedDict):
    """Values that the GM must supply for one character before a command can run."""

    who: str
    name: str
    note: Message
    fields: list[Field]


class Cue(TypedDict):
    """A private line for the player of one character."""

    who: str
    name: str
    text: str


class Completion(TypedDict):
    text: str
    """The whole command, with its last word completed."""
    label: str
    hint: NotRequired[Message]


class TableView(TypedDict):
    board: Board
    cards: list[CardView]
    """The newest 30, oldest first."""
