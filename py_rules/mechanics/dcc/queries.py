"""Lookups in the table that both commands and views need."""

from collections.abc import Iterable

from py_rules.core.command import CommandArguments
from py_rules.core.transaction import Transaction
from py_rules.errors import UserError, suggest_word, truncate_input
from py_rules.i18n.message import Message, create_message
from py_rules.mechanics.dcc.rules.house_rules import DccSettings, MadnessEntry, index_entries
from py_rules.mechanics.dcc.rules.morale import MoraleCard, MoraleRoll, get_loyalty_modifier
from py_rules.mechanics.dcc.rules.repeats import is_cancelled_repeat
from py_rules.mechanics.dcc.rules.state import SYSTEM, DccCharacter, MoraleParameters
from py_rules.model import records
from py_rules.model.events import normalize_event_id

SETTINGS_KEY = records.SETTINGS_PREFIX + SYSTEM
MAX_LISTED_KINDS = 20


def get_settings(transaction: Transaction, *read_paths: str) -> DccSettings:
    """`read_paths` are the stored names of the settings that the action depends on."""
    if read_paths:
        transaction.record_read(SETTINGS_KEY, *read_paths)
    return transaction.read_record(SETTINGS_KEY) or DccSettings()


def get_default_parameters(transaction: Transaction) -> MoraleParameters:
    return MoraleParameters(get_settings(transaction, "dc").default_dc)


def find_entry_option(transaction: Transaction, arguments: CommandArguments) -> MadnessEntry | None:
    """Return the madness whose kind or name `kind=` gives, if it is given."""
    if (text := arguments.find_option("kind", str)) is None:
        return None
    table = get_settings(transaction, "madness").madness_table
    entries, kind = index_entries(table), normalize_event_id(text)
    by_name = {normalize_event_id(entry.custom_name): entry for entry in table if entry.custom_name}
    if entry := entries.get(kind) or by_name.get(kind):
        return entry
    raise UserError(
        "error.choice",
        option="kind",
        text=truncate_input(text),
        choices=list(entries)[:MAX_LISTED_KINDS],
        hint=suggest_word(kind, entries),
    )


def list_party_members(transaction: Transaction) -> list[DccCharacter]:
    """Return the player characters who are alive, without those that the host cannot read."""
    members = transaction.find_valid_characters(transaction.store.list_party_ids())
    return [member for member in members if member.system == SYSTEM and not member.is_dead]


def find_dcc_character(transaction: Transaction, character_id: str) -> DccCharacter | None:
    character = transaction.find_character(character_id) if character_id else None
    return character if character and character.system == SYSTEM else None


def prefetch_employers(transaction: Transaction, characters: Iterable[DccCharacter]) -> None:
    employer_ids = (character.state.employer_id for character in characters)
    transaction.prefetch_characters(filter(None, employer_ids))


def get_loyalty(transaction: Transaction, character: DccCharacter) -> int:
    if not (employer_id := character.state.employer_id):
        return 0
    employer_key = records.get_character_key(employer_id)
    transaction.record_read(employer_key, "dead", "sheet.personality", "state.madness")
    employer = find_dcc_character(transaction, employer_id)
    return get_loyalty_modifier(employer) if employer else 0


def prefetch_last_checks(transaction: Transaction, characters: Iterable[DccCharacter]) -> None:
    card_ids = filter(None, {character.last_check_id for character in characters})
    transaction.store.prefetch_records(map(records.get_card_key, card_ids))


def find_last_check(
    transaction: Transaction, character: DccCharacter
) -> tuple[MoraleCard, MoraleRoll] | None:
    """Return the check that can be amended, if there is one and the sender may see it."""
    card = transaction.find_card(character.last_check_id)
    if card is None or card.parameters is None or card.is_undone:
        return None
    row = card.rows.get(character.id)
    if row and isinstance(row.result, MoraleRoll):
        return (card, row.result) if transaction.sender.is_gm or not row.is_secret else None
    return None


def get_skip_reason(
    transaction: Transaction, character: DccCharacter, parameters: MoraleParameters
) -> Message | None:
    if reason := character.get_skip_reason(transaction.clock):
        return reason
    return create_message("skip.notDue") if is_cancelled_repeat(character, parameters) else None


def has_external_sheet(transaction: Transaction, character: DccCharacter) -> bool:
    """Return whether the sheet is the host's, so that it must be edited there."""
    host = transaction.host
    return bool(host.system or (host.has_read_only_sheets and character.source_id))
