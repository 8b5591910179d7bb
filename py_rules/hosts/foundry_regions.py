"""Tokens that enter or exit a Region whose behaviour names a prepared event. Nothing is rolled."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from py_rules.core.checks import create_check_card, create_unrolled_row
from py_rules.core.command import CommandArguments
from py_rules.core.mechanic import Mechanic
from py_rules.core.transaction import Transaction
from py_rules.errors import UserError
from py_rules.hosts.foundry_store import WorldStore
from py_rules.i18n.message import create_message
from py_rules.mechanics.registry import MECHANICS
from py_rules.model.card import AnyCard
from py_rules.model.character import AnyCharacter
from py_rules.model.records import AnyRecord

if TYPE_CHECKING:
    from py_rules.hosts.foundry_protocol import RegionCrossing

ENTRY_PROMPT = create_message("region.prompt.entered")


def handle_crossing(transaction: Transaction, store: WorldStore, crossing: RegionCrossing) -> None:
    mechanic = MECHANICS[store.world["system"]]
    entered, exited = (
        _find_characters(store, actor_ids, include_npcs=crossing["include_npcs"])
        for actor_ids in (crossing["entered_ids"], crossing["exited_ids"])
    )
    if not (crossing["event"] and (entered or exited)):
        return
    arguments = CommandArguments([], {"event": crossing["event"]})
    try:
        parameters = mechanic.checks.parse_parameters(transaction, arguments)
    except UserError as error:
        # Deleting the Region is an exit too, and is how a GM cleans up after removing its event.
        if not entered:
            return
        raise UserError(
            "region.error.unknownEvent", region=crossing["region"], event=crossing["event"]
        ) from error
    _post_entry_prompt(transaction, mechanic, entered, parameters)
    mechanic.post_exit_offer(transaction, exited, parameters, _list_trailing_cards(transaction))


def _find_characters(
    store: WorldStore, actor_ids: Sequence[str], *, include_npcs: bool
) -> list[AnyCharacter]:
    character_ids = dict.fromkeys(store.resolve_character_ids(actor_ids))
    party_ids = set(store.list_party_ids())
    get_employer_id = MECHANICS[store.world["system"]].get_employer_id
    return [
        character
        for character in store.read_valid_characters(character_ids).values()
        if include_npcs or not party_ids.isdisjoint((character.id, get_employer_id(character)))
    ]


def _list_trailing_cards(transaction: Transaction) -> list[AnyCard]:
    """Return the untouched prompts and offers that no other card follows, newest first.

    A party's tokens cross a boundary one at a time, so a later one is added to such a card.
    """
    trailing_cards: list[AnyCard] = []
    for card in reversed(transaction.find_cards(transaction.index.waiting_card_ids)):
        is_next = card.id == transaction.index.card_count - len(trailing_cards)
        if not (is_next and card.prompt) or card.action_ids or card.is_player_request:
            break
        trailing_cards.append(card)
    return trailing_cards


def _post_entry_prompt(
    transaction: Transaction,
    mechanic: Mechanic,
    characters: list[AnyCharacter],
    parameters: AnyRecord,
) -> None:
    checks = mechanic.checks
    waiting_ids = {
        character_id
        for card in transaction.list_waiting_cards()
        if card.system == mechanic.system and card.parameters.event_id == parameters.event_id
        for character_id in card.waiting_ids
    }
    eligible = [
        character
        for character in characters
        if character.id not in waiting_ids
        and not mechanic.is_near_source(character, parameters)
        and not checks.get_skip_reason(transaction, character, parameters)
    ]
    if not eligible:
        return
    for card in _list_trailing_cards(transaction):
        if card.prompt == ENTRY_PROMPT and card.parameters == parameters:
            rows = {
                character.id: create_unrolled_row(transaction, checks, character, parameters, False)
                for character in eligible
            }
            transaction.update_rows(card, rows)
            return
    create_check_card(transaction, checks, eligible, parameters, prompt=ENTRY_PROMPT)
