"""The board: a panel for each character, with the GM's forms, buttons and settings."""

from collections.abc import Iterable

from py_rules.core.mechanic import Mechanic
from py_rules.core.transaction import Transaction
from py_rules.core.view_builders import create_button, create_choice, create_field
from py_rules.core.view_models import ActiveFright, Board, Button, Field, Panel
from py_rules.i18n.message import create_message
from py_rules.mechanics.registry import MECHANICS
from py_rules.model.records import TOKENS_KEY


def create_board(transaction: Transaction, panels: list[Panel]) -> Board:
    is_gm = not transaction.is_projected
    mechanics = [
        mechanic
        for mechanic in MECHANICS.values()
        if is_gm and transaction.host.system in (None, mechanic.system)
    ]
    systems_in_use = {transaction.host.system, *(panel["system"] for panel in panels)}
    played_mechanics = [mechanic for mechanic in mechanics if mechanic.system in systems_in_use]
    can_manage_characters = is_gm and transaction.host.system is None
    return {
        "clock": transaction.clock,
        "day": transaction.host.day_seconds,
        "chain": [faces for mechanic in MECHANICS.values() for faces in mechanic.views.dice_chain],
        "panels": panels,
        "checks": [mechanic.checks.create_form(transaction) for mechanic in mechanics],
        "buttons": _list_table_buttons(transaction, played_mechanics) if is_gm else [],
        "settings": [
            setting
            for mechanic in played_mechanics or mechanics
            for setting in mechanic.views.list_settings(transaction)
        ],
        "frights": list_active_frights(transaction) if is_gm else [],
        "together": {
            mechanic.system: mechanic.views.list_selection_buttons() if is_gm else []
            for mechanic in MECHANICS.values()
        },
        "management_buttons": _list_management_buttons(panels) if can_manage_characters else [],
    }


def list_active_frights(transaction: Transaction) -> list[ActiveFright]:
    return [
        fright
        for mechanic in MECHANICS.values()
        for fright in mechanic.views.list_active_frights(transaction)
    ]


def _list_table_buttons(transaction: Transaction, mechanics: list[Mechanic]) -> list[Button]:
    units = ("days", "hours", "turns", "rounds")
    time_fields = [create_field(unit, "number", min=0) for unit in units]
    buttons = [create_button("passTime", "/unnerved time", *time_fields, primary=True)]
    for mechanic in mechanics:
        buttons += mechanic.views.list_table_buttons(transaction)
    buttons += [
        _create_session_button(transaction, mechanics),
        create_button("recap", "/unnerved recap", primary=True),
    ]
    if transaction.host.system and transaction.index.waiting_card_ids:
        buttons.append(create_button("showRequests", "/unnerved requests"))
    if tokens := transaction.host.has_read_only_sheets and transaction.read_record(TOKENS_KEY):
        label, option = ("markersOn", "on") if tokens.are_markers_off else ("markersOff", "off")
        buttons.append(create_button(label, f"/unnerved markers {option}"))
    return [*buttons, create_button("undoLast", "/unnerved undo", primary=True)]


def _create_session_button(transaction: Transaction, mechanics: list[Mechanic]) -> Button:
    """A form already asks before it sends, so only a button without one has a confirmation."""
    fields = [
        field for mechanic in mechanics for field in mechanic.list_session_fields(transaction)
    ]
    button = create_button("endSession", "/unnerved session", *fields, primary=True)
    if not fields:
        button["confirm"] = create_message("confirm.endSession")
    return button


def _create_name_field(option: str, used_names: Iterable[str]) -> Field:
    choices = [create_choice(name, name) for name in dict.fromkeys(used_names) if name]
    return create_field(option, "suggest", choices=choices, required=True)


def _list_management_buttons(panels: list[Panel]) -> list[Button]:
    """Foundry needs none of these, because its own tokens and folders provide the same actions."""
    player_field = _create_name_field("player", (panel["player"] for panel in panels))
    group_field = _create_name_field("group", (panel["group"] for panel in panels))
    removal_question = create_message("page.selection.removeSure")
    return [
        create_button(create_message("page.selection.dead"), "/unnerved set dead=yes"),
        create_button("setPlayer", "/unnerved set", player_field),
        create_button(create_message("page.selection.group"), "/unnerved set", group_field),
        create_button("remove", "/unnerved remove", confirm=removal_question),
    ]
