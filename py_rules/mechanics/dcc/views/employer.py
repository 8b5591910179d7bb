"""Asks who employs a hireling whose employer has died."""

from collections.abc import Iterator

from py_rules.core.mechanic import CharacterChanges
from py_rules.core.transaction import Transaction
from py_rules.core.view_builders import create_button, create_choice, create_field
from py_rules.core.view_models import Button, Condition
from py_rules.i18n.message import create_message
from py_rules.mechanics.dcc.queries import find_dcc_character, list_party_members
from py_rules.mechanics.dcc.rules.state import SYSTEM, DccCharacter
from py_rules.model.card import AnyCard


def has_dead_employer(transaction: Transaction, character: DccCharacter) -> bool:
    employer = find_dcc_character(transaction, character.state.employer_id)
    return bool(employer and employer.is_dead and not character.is_dead)


def _list_buttons(transaction: Transaction, character: DccCharacter) -> list[Button]:
    command = f"/unnerved set @{character.id}"
    choices = [
        create_choice(f"@{member.id}", member.name)
        for member in list_party_members(transaction)
        if member.id != character.id
    ]
    field = create_field("employer", "choice", choices=choices, required=True)
    buttons = [create_button("newEmployer", command, field, primary=True)] if choices else []
    return [*buttons, create_button("noEmployer", f'{command} employer=""', primary=True)]


def list_employer_conditions(transaction: Transaction, character: DccCharacter) -> list[Condition]:
    if transaction.is_projected or not has_dead_employer(transaction, character):
        return []
    label = create_message("condition.whoEmploys")
    return [{"kind": "note", "label": label, "buttons": _list_buttons(transaction, character)}]


def list_employer_buttons(
    transaction: Transaction, character: DccCharacter, card: AnyCard
) -> list[Button]:
    is_asked = character.state.employer_card_id == card.id
    is_open = is_asked and has_dead_employer(transaction, character)
    return _list_buttons(transaction, character) if is_open else []


def list_employer_card_ids(
    transaction: Transaction, changes: CharacterChanges
) -> Iterator[int | None]:
    """Such a card lists the party, so it changes with a name, a death or a new member."""
    has_party_changed = False
    for before, after in changes.values():
        states = (item.state for item in (before, after) if item and item.system == SYSTEM)
        yield from (state.employer_card_id for state in states)
        # A change that a host made has the same record before and after.
        has_party_changed |= not (before and after and before is not after) or (
            (before.name, before.is_dead, before.is_npc)
            != (after.name, after.is_dead, after.is_npc)
        )
    for character in transaction.list_characters(SYSTEM) if has_party_changed else ():
        yield character.state.employer_card_id
