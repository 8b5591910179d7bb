"""One command's view of the table. It buffers writes and never modifies the store."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple, Protocol

from py_rules import limits
from py_rules.core.cues import CuePicker
from py_rules.core.dice import CharacterDice, DiceSource, RandomDiceSource
from py_rules.core.view_models import CardView, Cue, Question, System
from py_rules.errors import UserError
from py_rules.i18n.message import Message
from py_rules.model import records
from py_rules.model.card import Amendments, AnyCard, AnyRow, Card
from py_rules.model.character import AnyCharacter
from py_rules.model.clock import DEFAULT_DAY_SECONDS, Clock
from py_rules.model.names import CharacterReference, NameIndex
from py_rules.model.records import AccessMode, AnyRecord

# The values of a form, by field name.
type Answers = Mapping[str, str | int | bool]

INITIAL_CLOCK = Clock()


class RecordStore(Protocol):
    """The committed records, as a transaction reads them."""

    def read_record(self, key: str) -> AnyRecord:
        """Return the record, or None if there is none."""

    def may_log_character(self, log_key: str, character_id: str, /) -> bool:
        """Return False if it is certain, without decoding the entry, that it has no such line."""

    def prefetch_records(self, keys: Iterable[str]) -> None:
        """Announce reads, so that a host can supply the records in one round trip."""

    def resolve_character_id(self, character_id: str) -> str:
        """Return the id of the character that `character_id` means, which may be a token's id."""

    def list_references(self) -> Sequence[CharacterReference]:
        """Return every character that a command can name."""

    def get_characters(self) -> Mapping[str, AnyRecord]:
        """Return every character that may have state, by key."""

    def list_party_ids(self) -> list[str]:
        """Return the ids of the player characters."""

    def get_name_index(self) -> NameIndex: ...


def read_valid_characters(
    store: RecordStore, character_ids: Iterable[str], read_record: Callable[[str], AnyRecord]
) -> list[AnyCharacter]:
    """A sheet that cannot be read is omitted, so that it does not block commands for the others."""
    keys = list(map(records.get_character_key, character_ids))
    store.prefetch_records(keys)
    characters = []
    for key in keys:
        with suppress(UserError):
            if character := read_record(key):
                characters.append(character)
    return characters


class HostCapabilities(NamedTuple):
    day_seconds: int = DEFAULT_DAY_SECONDS
    system: System | None = None
    """Set if the host owns the characters: all are of this system, and cannot be renamed here."""
    has_read_only_sheets: bool = False
    """Sheets cannot be written, so cards tell the GM what to write."""
    is_open_play: bool | None = None
    """Set if the host's own settings say whether sanity is played in the open."""
    is_in_combat: bool = False
    """A combat tracker is counting the rounds."""
    visible_card_count: int = limits.RECENT_CARDS
    """How many of the newest cards the host shows, and so needs to be kept up to date."""


class Sender(NamedTuple):
    name: str = "GM"
    owned_ids: frozenset[str] | None = None
    """A player's characters. None for a GM."""
    selected_ids: tuple[str, ...] = ()

    @property
    def is_gm(self) -> bool:
        return self.owned_ids is None


class MissingAnswersError(Exception):
    """The command cannot finish until the GM has answered `questions`."""

    def __init__(self, questions: list[Question]) -> None:
        self.questions = questions


class Transaction:
    def __init__(
        self,
        store: RecordStore,
        host: HostCapabilities,
        sender: Sender,
        dice_source: DiceSource | None = None,
        answers: Mapping[str, Answers] | None = None,
        *,
        is_projected: bool = False,
    ) -> None:
        self.is_projected = is_projected
        """The store holds only what players may know. See `views/projection.py`."""
        self.store = store
        self.host = host
        self.sender = sender
        self.dice_source = dice_source or RandomDiceSource()
        self.answers = answers or {}
        """By character id."""
        stored_index = store.read_record(records.INDEX_KEY)
        self.index: records.TableIndex = stored_index or records.TableIndex()
        self.action_id = self.index.action_count + 1
        """The id that the action gets in the history, if it has an `action_title`."""
        self.action_title: Message | None = None
        """None for a command that is not recorded in the history."""
        self.is_automatic = False
        """The host's clock caused the action, not a user."""
        self.source_card_id: int | None = None
        """The card whose button sent the command."""
        self.writes: dict[str, AnyRecord] = {}
        """By key. None deletes the record."""
        self.reads: dict[tuple[tuple[str, ...], AccessMode], dict[str, None]] = {}
        """The keys that the action depends on, by paths and mode. See `ReadSet`."""
        self.superseded_card_ids: set[int] = set()
        """The written cards that a newer one replaces, which hosts update without announcing."""
        self.transient_cards: list[CardView] = []
        self.cues: list[Cue] = []
        self._cue_pickers: dict[int, CuePicker] = {}

    def read_record(self, key: str) -> AnyRecord:
        return self.writes[key] if key in self.writes else self.store.read_record(key)

    def create_stored_state(self) -> Transaction:
        """Return a view of the table without this transaction's writes."""
        return Transaction(self.store, self.host, self.sender)

    def record_read(self, key: str, *paths: str, mode: AccessMode = "read") -> None:
        """Declare that the action depends on these values, so that undo cannot change them."""
        self.reads.setdefault((paths, mode), {})[key] = None

    def record_character_reads(self, characters: Iterable[AnyCharacter], *paths: str) -> None:
        for character in characters:
            self.record_read(records.CHARACTER_PREFIX + character.id, *paths)
            if character.immune_until is not None and {"immune", records.RULE_PATHS} & {*paths}:
                self.record_clock_read()

    def record_clock_read(self) -> None:
        self.record_read(records.CLOCK_KEY, records.RULE_PATHS)

    def get_deadline(self, seconds: int) -> int:
        """Return the game time after `seconds`. The action then depends on the clock."""
        self.record_clock_read()
        return self.clock + seconds

    @property
    def clock(self) -> int:
        clock: Clock = self.read_record(records.CLOCK_KEY) or INITIAL_CLOCK
        return clock.now

    def create_dice(self, character: AnyCharacter, *, is_secret: bool) -> CharacterDice:
        return CharacterDice(self.dice_source, character.id, character.name, is_secret)

    def get_cue_picker(self, card_id: int) -> CuePicker:
        """The card need not exist yet."""
        if card_id not in self._cue_pickers:
            card = self.find_card(card_id)
            self._cue_pickers[card_id] = CuePicker(card.rows if card else {}, self.action_id)
        return self._cue_pickers[card_id]

    def find_character(self, character_id: str) -> AnyCharacter | None:
        character: AnyCharacter | None = self.read_record(records.CHARACTER_PREFIX + character_id)
        return character

    def prefetch_characters(self, character_ids: Iterable[str]) -> None:
        self.store.prefetch_records(map(records.get_character_key, character_ids))

    def find_characters(self, character_ids: Iterable[str]) -> list[AnyCharacter]:
        """Return those of the characters that exist."""
        keys = [records.CHARACTER_PREFIX + character_id for character_id in character_ids]
        self.store.prefetch_records(keys)
        return [character for key in keys if (character := self.read_record(key))]

    def find_valid_characters(self, character_ids: Iterable[str]) -> list[AnyCharacter]:
        """Like `find_characters`, but omit a host's character whose sheet cannot be read."""
        return read_valid_characters(self.store, character_ids, self.read_record)

    def list_characters(self, system: str | None = None) -> list[AnyCharacter]:
        """Omit those that this transaction has created."""
        characters = dict(self.store.get_characters())
        characters |= {key: record for key, record in self.writes.items() if key in characters}
        if system is None:
            return list(filter(None, characters.values()))
        return [item for item in characters.values() if item and item.system == system]

    def update_character(self, character: AnyCharacter) -> None:
        self.writes[records.CHARACTER_PREFIX + character.id] = character

    def find_card(self, card_id: int | None) -> AnyCard | None:
        return None if card_id is None else self.read_record(records.get_card_key(card_id))

    def get_card(self, card_id: int) -> AnyCard:
        """Return a card that can still be changed, or raise `UserError`."""
        card = self.find_card(card_id)
        if card is None:
            raise UserError("error.cardGone", id=card_id)
        if card.is_undone:
            raise UserError("error.cardUndone")
        return card

    def update_card(self, card: AnyCard) -> None:
        self.writes[records.get_card_key(card.id)] = card

    def rerender_card(self, card: AnyCard) -> None:
        """Send hosts a new revision of an unchanged card, as part of the command's result."""
        self.update_card(card)

    def update_rows(self, card: AnyCard, rows: dict[str, AnyRow]) -> None:
        self.update_card(card._replace(rows=card.rows | rows))

    def apply_amendments(self, amendments: Amendments) -> None:
        for card_id, rows in amendments.items():
            self.update_rows(self.get_card(card_id), rows)

    @property
    def next_card_id(self) -> int:
        return self.index.card_count + 1

    def get_visible_card_ids(self) -> range:
        return self.index.stored_card_ids[-self.host.visible_card_count :]

    def find_cards(self, card_ids: Iterable[int]) -> list[AnyCard]:
        """Return those of the cards that are stored."""
        keys = list(map(records.get_card_key, card_ids))
        self.store.prefetch_records(keys)
        return [card for key in keys if (card := self.read_record(key))]

    def find_cards_to_render(self, card_ids: Iterable[int]) -> list[AnyCard]:
        """Like `find_cards`, and prefetch the characters of all of their rows at once."""
        cards = self.find_cards(card_ids)
        self.prefetch_characters({key: None for card in cards for key in card.rows})
        return cards

    def list_waiting_cards(self) -> list[AnyCard]:
        """Return the cards that have waiting rows, oldest first."""
        return [card for card in self.find_cards(self.index.waiting_card_ids) if card.waiting_ids]

    def create_card(
        self,
        system: str,
        title: Message,
        rows: dict[str, AnyRow],
        parameters: object = None,
        *,
        facts: tuple[Message, ...] = (),
        prompt: Message | None = None,
        is_player_request: bool = False,
    ) -> AnyCard:
        card_id = self.next_card_id
        self.index = self.index._replace(card_count=card_id)
        card = Card(card_id, system, title, rows, parameters, facts, prompt, is_player_request)
        self.update_card(card)
        return card

    def report_action(
        self,
        system: str,
        title: Message,
        rows: dict[str, AnyRow],
        parameters: object = None,
        *,
        facts: tuple[Message, ...] = (),
    ) -> AnyCard:
        """Create the command's own card, and record the action in the history under `title`."""
        self.action_title = title
        return self.create_card(system, title, rows, parameters, facts=facts)

    def report_private_action(self, system: str, title: Message, rows: dict[str, AnyRow]) -> None:
        """Like `report_action`, for a card that the players must never see."""
        rows = {character_id: row._replace(is_secret=True) for character_id, row in rows.items()}
        self.update_card(self.report_action(system, title, rows)._replace(is_private=True))
