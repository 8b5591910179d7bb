"""Everything that a player can receive.

Each player-facing output is rendered by the same code as the GM's, from a projected table that
holds only what players may know. The projection builds each record anew from an allowlist of
fields, so a new field is secret until it is added here, and a view cannot leak what it never read.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property

from py_rules.core.transaction import Transaction
from py_rules.core.view_models import CardView, Panel, TableView
from py_rules.i18n.message import SECRET_KEY, Message, MessageValue
from py_rules.mechanics.registry import MECHANICS
from py_rules.model import records
from py_rules.model.card import AnyCard, AnyRow, Card, Row
from py_rules.model.character import IMMUNE_WITHOUT_REASON, AnyCharacter, Character
from py_rules.model.names import CharacterReference, NameIndex
from py_rules.model.records import AnyRecord
from py_rules.views.board import create_board
from py_rules.views.card import create_card_view, list_recent_cards, resolve_rows
from py_rules.views.character import create_panel


def _project_value(value: MessageValue) -> MessageValue | None:
    """Replace each secret message in `value` by its public form. None if nothing remains."""
    if isinstance(value, list):
        return [item for item in map(_project_value, value) if item is not None]
    if not isinstance(value, dict) or "values" not in value:
        return value
    if value["key"] == SECRET_KEY:
        public_value = value["values"].get("players")
        return None if public_value is None else _project_value(public_value)
    values = {
        name: "" if (projected := _project_value(item)) is None else projected
        for name, item in value["values"].items()
    }
    return {"key": value["key"], "values": values}


def _project_messages(messages: Iterable[Message]) -> tuple[Message, ...]:
    return tuple(message for message in map(_project_value, messages) if isinstance(message, dict))


def _project_character(transaction: Transaction, character: AnyCharacter) -> AnyCharacter:
    is_immune = character.get_active_immunity(transaction.clock)
    return Character(
        id=character.id,
        system=character.system,
        name=character.name,
        sort_order=character.sort_order,
        sheet=MECHANICS[character.system].projection.project_sheet(character.sheet),
        state=MECHANICS[character.system].projection.project_state(transaction, character),
        is_npc=character.is_npc,
        group=character.group,
        player=character.player,
        is_dead=character.is_dead,
        is_down=character.is_down,
        immunity=IMMUNE_WITHOUT_REASON if is_immune else "",
        last_check_id=character.last_check_id,
        lifted_check_id=character.lifted_check_id,
    )


def _project_row(transaction: Transaction, card: AnyCard, row: AnyRow) -> AnyRow:
    cues = _project_messages([row.cue] if row.cue else [])
    lines = _project_messages(row.lines)
    cue = cues[0] if cues else None
    public_row = Row(row.name, row.tone, lines, cue=cue, result=row.result, due_count=row.due_count)
    if row.result is None:
        return public_row
    return MECHANICS[card.system].projection.project_row(transaction, public_row)


def _project_card(transaction: Transaction, card: AnyCard) -> AnyCard | None:
    if card.is_private or not card.has_public_row:
        return None
    rows = {
        character_id: _project_row(transaction, card, row)
        for character_id, row in resolve_rows(transaction, card).items()
        if not row.is_secret
    }
    if not rows:
        return None
    return Card(
        id=card.id,
        system=card.system,
        title=card.title,
        rows=rows,
        parameters=card.parameters,
        facts=_project_messages(card.facts),
        is_player_request=card.is_player_request,
        is_undone=card.is_undone,
    )


def is_on_shared_screen(character: AnyCharacter) -> bool:
    is_in_party = not character.is_npc or MECHANICS[character.system].get_employer_id(character)
    return bool(is_in_party) and not character.is_hidden


class ProjectedStore:
    """A `RecordStore` with the projection of each record, as `transaction` would leave it."""

    def __init__(self, transaction: Transaction) -> None:
        self._transaction = transaction
        self._records: dict[str, AnyRecord] = {}

    def read_record(self, key: str) -> AnyRecord:
        if key not in self._records:
            self._records[key] = self._project_record(key)
        return self._records[key]

    def _project_record(self, key: str) -> AnyRecord:
        transaction = self._transaction
        if key == records.INDEX_KEY:
            return transaction.index
        record = transaction.read_record(key)
        if record is None or key in (records.CLOCK_KEY, records.SESSIONS_KEY):
            return record
        if key.startswith(records.CHARACTER_PREFIX):
            character = _project_character(transaction, record)
            is_known = not record.is_hidden or record.id in (transaction.sender.owned_ids or ())
            # A hidden employer still affects a roll, so only the names are removed.
            return character if is_known else character._replace(name="", group="", player="")
        if key.startswith(records.CARD_PREFIX):
            return _project_card(transaction, record)
        if key.startswith(records.SETTINGS_PREFIX):
            system = key.removeprefix(records.SETTINGS_PREFIX)
            return MECHANICS[system].projection.project_settings(record)
        return None

    def may_log_character(self, _log_key: str, _character_id: str, /) -> bool:
        return False  # the log is not projected

    def prefetch_records(self, keys: Iterable[str]) -> None:
        self._transaction.store.prefetch_records(keys)

    def resolve_character_id(self, character_id: str) -> str:
        return self._transaction.store.resolve_character_id(character_id)

    def list_references(self) -> Sequence[CharacterReference]:
        """A player can name only their own characters."""
        owned_ids = self._transaction.sender.owned_ids or ()
        references = self._transaction.store.list_references()
        return [reference for reference in references if reference.id in owned_ids]

    def get_characters(self) -> dict[str, AnyRecord]:
        return {key: self.read_record(key) for key in self._transaction.store.get_characters()}

    def list_party_ids(self) -> list[str]:
        return self._transaction.store.list_party_ids()

    def get_name_index(self) -> NameIndex:
        return NameIndex(self.list_references())


class PlayerProjection:
    """The only source of player-facing cards, panels, boards, statuses and icons."""

    def __init__(self, source: Transaction) -> None:
        self._source = source

    @cached_property
    def transaction(self) -> Transaction:
        """A read-only view of the projected table."""
        source = self._source
        return Transaction(ProjectedStore(source), source.host, source.sender, is_projected=True)

    def get_character(self, character: AnyCharacter) -> AnyCharacter | None:
        """Return what the character's own player knows, or None if that is nothing."""
        is_public = MECHANICS[character.system].projection.has_public_status(self._source)
        return _project_character(self._source, character) if is_public else None

    def create_owner_panel(self, character: AnyCharacter) -> Panel | None:
        projected = self.get_character(character)
        return projected and create_panel(self.transaction, projected)

    def create_shared_panel(self, character: AnyCharacter) -> Panel | None:
        """Return the panel for a screen that all players see, which shows only the party."""
        return self.create_owner_panel(character) if is_on_shared_screen(character) else None

    def create_card_view(self, card: AnyCard) -> CardView | None:
        projected = _project_card(self._source, card)
        return projected and create_card_view(self.transaction, projected)

    def create_table_view(self, characters: Iterable[AnyCharacter] | None = None) -> TableView:
        """The board has those of `characters`, by default every stored one, that players see."""
        characters = self._source.list_characters() if characters is None else characters
        panels = filter(None, map(self.create_shared_panel, characters))
        cards = filter(None, map(self.create_card_view, list_recent_cards(self._source)))
        return {"board": create_board(self.transaction, list(panels)), "cards": list(cards)}
