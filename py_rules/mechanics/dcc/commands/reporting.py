"""The card of a DCC command that is not a check."""

from collections.abc import Callable

from py_rules.core.command import CommandArguments
from py_rules.core.effects import Effect, apply_effects
from py_rules.core.transaction import Transaction
from py_rules.i18n.message import Message
from py_rules.mechanics.dcc.rules.state import DccCharacter
from py_rules.mechanics.dcc.views.messages import describe_changes


def is_row_secret(character: DccCharacter) -> bool:
    """An NPC's row would reveal the result of a secret check."""
    return character.is_npc or character.is_hidden


def append_changes(transaction: Transaction, before: DccCharacter, effect: Effect) -> Effect:
    """Append the character's new dice, and anything to write on their sheet, to the lines."""
    changes = describe_changes(transaction, before, effect.character)
    return effect._replace(lines=effect.lines + changes)


def apply_dcc_effects(
    transaction: Transaction,
    arguments: CommandArguments,
    title: Message,
    create_effect: Callable[[DccCharacter], Effect],
) -> None:
    def create_full_effect(character: DccCharacter) -> Effect:
        return append_changes(transaction, character, create_effect(character))

    apply_effects(transaction, arguments, title, create_full_effect, is_row_secret)
