"""The fields for editing, entering and importing a Risus character."""

from py_rules.core.transaction import Transaction
from py_rules.core.view_builders import create_choice, create_choices, create_field
from py_rules.core.view_models import Field, FieldOptions
from py_rules.i18n.message import create_message
from py_rules.mechanics.risus.rules.events import CATEGORIES, STANDARD_EVENTS
from py_rules.mechanics.risus.rules.sheet import RisusSheet
from py_rules.mechanics.risus.rules.state import (
    MAX_HORROR_BONUS,
    MAX_TOTAL,
    RisusCharacter,
    get_sanity_status,
)
from py_rules.mechanics.risus.rules.tally import is_total_uncertain
from py_rules.mechanics.risus.views.messages import describe_event_name

INSANITY_CHOICES = ("no", "temporary", "permanent")
STANDARD_TOTAL = 12


def list_edit_fields(_transaction: Transaction, character: RisusCharacter) -> list[Field]:
    status = get_sanity_status(character)
    insanity, choices = status.insanity or "no", create_choices("insanity", INSANITY_CHOICES)
    return [
        create_field("total", "number", value=status.total, min=1, required=True),
        create_field("tally", "number", value=status.tally, min=0, required=True),
        create_field("pumped", "number", value=status.pumped_dice, min=0, required=True),
        create_field("session-loss", "number", value=status.session_loss, min=0, required=True),
        create_field("insane", "choice", value=insanity, choices=choices, required=True),
        create_field(
            "horror-bonus",
            "number",
            value=character.state.horror_bonus,
            min=0,
            max=MAX_HORROR_BONUS,
            required=True,
        ),
    ]


def get_immunity_field_options() -> FieldOptions:
    """Each translated name is a choice, so that the form sends its id instead of a reason."""
    categories = create_choices("categories", CATEGORIES)
    events = [
        create_choice(event.id, describe_event_name(event)) for event in STANDARD_EVENTS.values()
    ]
    # A browser suggests only the choices that match the field's value, so the hint lists some.
    hint = create_message("field.immuneHint", categories=[choice["label"] for choice in categories])
    return {"choices": categories + events, "hint": hint}


def list_entry_fields() -> list[Field]:
    return [
        create_field("name", "text", required=True),
        create_field("cliches", "text"),
        create_field("hook", "switch"),
        create_field("tale", "switch"),
        create_field("total", "number", "ownTotal", min=1),
    ]


def list_total_questions(sheet: RisusSheet) -> list[Field]:
    """Ask only what could change the dice total."""
    if not sheet.cliches:
        return [
            create_field(
                "total", "number", value=STANDARD_TOTAL, min=1, max=MAX_TOTAL, required=True
            )
        ]
    if not is_total_uncertain(sheet):
        return []
    values = {"hook": sheet.has_hook, "tale": sheet.has_tale}
    return [
        create_field(name, "switch", value=True) for name, value in values.items() if value is None
    ]
