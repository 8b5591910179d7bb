"""The keys that records are stored under, and the records of the index and the history."""

from typing import Any, Literal, NamedTuple

from py_rules.i18n.message import Message
from py_rules.limits import STORED_CARDS, Count, Signed
from py_rules.model.stored_names import stored_as

FORMAT_VERSION = 2

INDEX_KEY = "index"
CLOCK_KEY = "clock"
PROMPT_STATE_KEY = "prompted"
CHAT_KEY = "chat"
SESSIONS_KEY = "sessions"
TOKENS_KEY = "tokens"
RECAP_PREFIX = "recap/"
CHARACTER_PREFIX = "character/"
CARD_PREFIX = "card/"
UNDO_PREFIX = "entry/"
LOG_PREFIX = "log/"
SETTINGS_PREFIX = "settings/"
# The raw text of a record that could not be read. It is kept and exported, but never decoded.
DAMAGED_PREFIX = "damaged/"
# The records that an action changes and undo restores.
UNDOABLE_PREFIXES = (CHARACTER_PREFIX, CARD_PREFIX, CLOCK_KEY, SESSIONS_KEY, SETTINGS_PREFIX)

type JsonValue = Any
# As decoded from JSON: the record's key determines its type.
type AnyRecord = Any


def get_character_key(character_id: str) -> str:
    return CHARACTER_PREFIX + character_id


def get_card_key(card_id: int) -> str:
    return f"{CARD_PREFIX}{card_id}"


def get_undo_key(action_id: int) -> str:
    return f"{UNDO_PREFIX}{action_id}"


def get_log_key(action_id: int) -> str:
    return f"{LOG_PREFIX}{action_id}"


@stored_as(
    action_count="entries",
    card_count="cards",
    last_character_number="seats",
    undoable_ids="undoable",
    automatic_ids="automatic",
    waiting_card_ids="requests",
    expired_action_id="expired",
)
class TableIndex(NamedTuple):
    """Counters and short id lists. Undo never reverts them."""

    action_count: Count = 0
    card_count: Count = 0
    last_character_number: Count = 0
    undoable_ids: tuple[Count, ...] = ()
    automatic_ids: tuple[Count, ...] = ()
    """The undoable actions that the host's clock caused. They are undone only by id."""
    waiting_card_ids: tuple[Count, ...] = ()
    """The cards that have a waiting row or are an open offer."""
    expired_action_id: Count = 0
    """The newest action that has become too old to undo."""

    @property
    def stored_card_ids(self) -> range:
        """Older cards have been deleted."""
        return range(max(1, self.card_count - STORED_CARDS + 1), self.card_count + 1)


# In a `ReadSet`, this path means every value that a rule reads. See `history/dependencies.py`.
RULE_PATHS = "*"
# In a `ReadSet`, this key stands for every character.
ANY_CHARACTER_KEY = CHARACTER_PREFIX
LAST_CHECK_PATHS = ("last_check", "lifted_check")

# A spendable value, such as Luck, can also be spent or overwritten regardless of what it was.
type AccessMode = Literal["read", "spend", "overwrite"]


class ReadSet(NamedTuple):
    """An action depends on `paths` in each of the records `keys`, and on their existence."""

    keys: tuple[str, ...]
    paths: tuple[str, ...] = ()
    mode: AccessMode = "read"


@stored_as(created_card_ids="made", source_card_id="pressed")
class UndoRecord(NamedTuple):
    changes: dict[str, dict[str, tuple[JsonValue, ...]]]
    """By record key and then by path: the encoded value before and after the action.

    For a list, these are the slices that differ, followed by their start index.
    """
    created_card_ids: tuple[Count, ...] = ()
    source_card_id: Count | None = None
    """The card whose button sent the command."""
    reads: tuple[ReadSet, ...] = ()


@stored_as(sender_name="by")
class LogEntry(NamedTuple):
    clock: Signed
    sender_name: str
    title: Message
    lines: tuple[Message, ...] = ()
    undone_by: str | None = None
    character_ids: tuple[str, ...] = ()
    """The character of each line. Format 1 has none, so its lines are matched by name."""
