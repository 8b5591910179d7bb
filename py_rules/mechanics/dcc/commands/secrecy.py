"""Tells the players a source of fear: by an open check, a revealed card, or `/fear reveal`."""

from py_rules.core.command import CommandArguments
from py_rules.core.effects import Effect
from py_rules.core.transaction import Transaction
from py_rules.errors import UserError, truncate_input
from py_rules.i18n.message import create_message
from py_rules.mechanics.dcc.commands.reporting import is_row_secret
from py_rules.mechanics.dcc.queries import find_last_check, prefetch_last_checks
from py_rules.mechanics.dcc.rules.fear import matches_source
from py_rules.mechanics.dcc.rules.morale import MoraleCard, MoraleRow
from py_rules.mechanics.dcc.rules.secrecy import (
    has_public_source,
    has_secret_source,
    reveal_secret_results,
    reveal_source,
)
from py_rules.mechanics.dcc.rules.state import SYSTEM, DccCharacter


def is_source_known(transaction: Transaction, source: str) -> bool:
    """Return whether the players can see `source` on the board."""
    return any(
        not is_row_secret(character) and has_public_source(character, source)
        for character in transaction.list_characters(SYSTEM)
    )


def is_source_secret(transaction: Transaction, source: str, targets: list[DccCharacter]) -> bool:
    """Return whether a secret check had `source`, and the players have not been told since."""
    prefetch_last_checks(transaction, targets)
    last_checks = filter(None, (find_last_check(transaction, target) for target in targets))
    secret_parameters = [card.parameters for card, _ in last_checks if not card.has_public_row]
    for character in transaction.list_characters(SYSTEM):
        if has_secret_source(character, source):
            return True
        repeats = character.state.repeats
        secret_parameters += [
            repeat.parameters for repeat in repeats if repeat.parameters.is_secret
        ]
    is_used = any(matches_source(parameters.source, source) for parameters in secret_parameters)
    return is_used and not is_source_known(transaction, source)


def _reveal_in_characters(
    transaction: Transaction, characters: list[DccCharacter], source: str
) -> list[DccCharacter]:
    """Return those of `characters` for whom `source` was secret."""
    affected = [character for character in characters if has_secret_source(character, source)]
    for character in affected:
        transaction.update_character(reveal_source(character, source))
    return affected


def publish_source(transaction: Transaction, card: MoraleCard) -> None:
    """If the players see `card`, they know its source, whoever else fears it."""
    if not card.has_public_row:
        return
    source = card.parameters.source
    characters = transaction.list_characters() if source else transaction.find_characters(card.rows)
    dcc_characters = [character for character in characters if character.system == SYSTEM]
    _reveal_in_characters(transaction, dcc_characters, source)


def reveal_morale_row(
    transaction: Transaction, card: MoraleCard, character: DccCharacter
) -> MoraleRow:
    """An NPC's last check shows the die, which reveals the results of their secret checks."""
    if character.is_npc and character.last_check_id == card.id:
        transaction.update_character(reveal_secret_results(character))
    return card.rows[character.id]


def reveal_fear_source(transaction: Transaction, arguments: CommandArguments) -> None:
    source = arguments.require_option("source", str)
    characters = _reveal_in_characters(transaction, transaction.list_characters(SYSTEM), source)
    if not characters:
        raise UserError("error.noSecretSource", source=truncate_input(source))
    transaction.record_character_reads(characters, "state.fears", "state.madness")
    lines = create_message("verdict.revealed"), create_message("line.sourceWas", source=source)
    rows = {
        character.id: Effect(character, lines).create_row(is_secret=is_row_secret(character))
        for character in characters
    }
    transaction.report_action(SYSTEM, create_message("title.revealSource"), rows)
