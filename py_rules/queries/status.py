"""A character's state as JSON, for programs."""

from py_rules.commands.name_resolver import NameResolver
from py_rules.commands.tokenizer import validate_command_text
from py_rules.core.mechanic import Status
from py_rules.core.transaction import Transaction
from py_rules.errors import UserError
from py_rules.mechanics.registry import MECHANICS
from py_rules.model.character import AnyCharacter
from py_rules.views.projection import PlayerProjection


def create_status(character: AnyCharacter) -> Status:
    """Return the keys that both the GM and players get."""
    return {
        "id": character.id,
        "name": character.name,
        "system": character.system,
        "npc": character.is_npc,
        "dead": character.is_dead,
        **MECHANICS[character.system].views.get_status(character),
    }


def get_status_by_name(transaction: Transaction, name: str) -> Status:
    validate_command_text(name)
    character = NameResolver(transaction).resolve_character(name)
    if not transaction.sender.is_gm:
        projected = PlayerProjection(transaction).get_character(character)
        if projected is None:
            raise UserError("line.gmKeeps")
        return create_status(projected)
    return create_status(character) | {
        "group": character.group,
        "immune": bool(character.get_active_immunity(transaction.clock)),
        "note": character.note,
    }
