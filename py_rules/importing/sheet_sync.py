"""Keeps characters up to date with the sheets of a host that cannot be written to."""

from collections.abc import Iterable

from py_rules.core.character_factory import CharacterFactory
from py_rules.core.transaction import Transaction
from py_rules.i18n.message import Message
from py_rules.importing.matching import get_mechanic, get_source_key
from py_rules.importing.sheet_types import AnyParsedCharacter
from py_rules.model import records
from py_rules.model.character import AnyCharacter
from py_rules.model.names import normalize_name


def record_import(character: AnyCharacter, parsed: AnyParsedCharacter) -> AnyCharacter:
    return character._replace(last_imported_sheet=parsed.sheet, last_imported_name=parsed.name)


def sync_sheets(
    transaction: Transaction, parsed_characters: Iterable[AnyParsedCharacter]
) -> list[Message]:
    """Apply only the values that changed on the host's sheets since the last import.

    Burned Luck therefore stays burned until the GM writes it on the sheet. A changed sheet with a
    doubtful value is not applied, and the reason is returned.
    """
    problems: dict[str, Message] = {}
    factory = CharacterFactory(transaction)
    parsed_by_key = {get_source_key(parsed): parsed for parsed in parsed_characters}
    tokens = transaction.read_record(records.TOKENS_KEY)
    # Each token of an NPC is a character, so several may have one sheet.
    for character in transaction.list_characters():
        parsed = character.source_id and parsed_by_key.get((character.system, character.source_id))
        if not parsed or character == record_import(character, parsed):
            continue
        if parsed.doubts:
            problems[parsed.source_id] = parsed.doubts[0].reason
            continue
        base_sheet = character.last_imported_sheet or character.sheet
        values = zip(character.sheet, base_sheet, parsed.sheet, strict=True)
        sheet = character.sheet._make(
            local if base == remote else remote for local, base, remote in values
        )
        merged = get_mechanic(parsed).imports.separate_written_effects(
            character._replace(sheet=sheet), character, parsed.sheet
        )
        is_named_by_token = tokens and character.id in tokens.identities
        is_renamed = parsed.name != character.last_imported_name and not is_named_by_token
        if is_renamed and normalize_name(parsed.name) != normalize_name(character.name):
            name = factory.reserve_unique_name(parsed.name)
            merged = merged._replace(name=name, subtitle=parsed.subtitle or character.subtitle)
        transaction.update_character(record_import(merged, parsed))
    return list(problems.values())
