"""Describes a Risus character's immunity: on a skipped row, on the panel and on its switch."""

from py_rules.core.command import quote_argument
from py_rules.core.transaction import Transaction
from py_rules.core.view_builders import create_button
from py_rules.core.view_models import Button
from py_rules.i18n.message import Message, MessageValue, create_message
from py_rules.mechanics.risus.queries import (
    get_event_settings,
    get_out_of_play_reason,
    get_settings,
)
from py_rules.mechanics.risus.rules.events import CATEGORIES, Event, RisusSettings, index_events
from py_rules.mechanics.risus.rules.immunity import covers_check, split_immunity
from py_rules.mechanics.risus.rules.state import RisusCharacter, SanityParameters
from py_rules.mechanics.risus.views.messages import describe_event_source


def _describe_list(immunity: str, settings: RisusSettings) -> list[Message]:
    """Name each category and event in `immunity`. A removed event has only its id."""
    events = index_events(settings).by_id
    return [
        create_message(f"categories.{part}")
        if part in CATEGORIES
        else describe_event_source(events.get(part) or Event(part, 0))
        for part in split_immunity(immunity)
    ]


def describe_immunity(transaction: Transaction, character: RisusCharacter) -> MessageValue:
    """Return the names of the listed events and categories, or else the GM's reason."""
    if not character.state.has_event_immunity:
        return character.immunity
    return _describe_list(character.immunity, get_settings(transaction))


def get_skip_reason(
    transaction: Transaction, character: RisusCharacter, parameters: SanityParameters
) -> Message | None:
    if reason := get_out_of_play_reason(character):
        return reason
    reason = character.get_skip_reason(transaction.clock, describe_immunity(transaction, character))
    if reason and covers_check(character, parameters, get_event_settings(transaction)):
        return reason
    return None


def list_immunity_buttons(transaction: Transaction, character: RisusCharacter) -> list[Button]:
    """An immunity to some checks, such as a combat trance, has a switch."""
    state, command = character.state, f"/unnerved set @{character.id} immune="
    listed = (state.has_event_immunity and character.immunity) or state.suspended_immunity
    if not listed:
        return []
    events = _describe_list(listed, get_settings(transaction))
    if not character.get_active_immunity(transaction.clock):
        label = create_message("button.immunityOn", events=events)
        switch = create_button(label, command + quote_argument(listed), primary=True)
        return [switch, create_button("forgetImmunity", f"{command}none")]
    label = create_message("button.immunityOff", events=events)
    return [create_button(label, f"{command}no", primary=True)] if state.has_event_immunity else []
