"""The events in forms and in the table's settings, and Risus's buttons on the board."""

from py_rules.core.command import NUMBER, Option
from py_rules.core.event_forms import create_save_button, list_event_settings
from py_rules.core.events import EventInterface
from py_rules.core.transaction import Transaction
from py_rules.core.view_builders import create_button, create_choice, create_choices, create_field
from py_rules.core.view_models import Button, Field, Setting
from py_rules.i18n.message import create_message
from py_rules.mechanics.risus.queries import get_settings, is_open_play
from py_rules.mechanics.risus.rules.events import (
    CATEGORIES,
    DEFAULT_TN,
    STANDARD_EVENTS,
    STANDARD_NAMES,
    Event,
    RisusSettings,
    get_category,
    index_events,
)
from py_rules.mechanics.risus.rules.sanity import SanityCard
from py_rules.mechanics.risus.rules.state import SYSTEM
from py_rules.mechanics.risus.views.messages import describe_event, describe_event_name

CATEGORY = Option("choice", choices=CATEGORIES, is_nullable=True)


def create_category_field(event: Event | None = None) -> Field:
    choices = create_choices("category", CATEGORIES)
    return create_field("category", "choice", value=event and get_category(event), choices=choices)


def _list_fields(event: Event | None) -> list[Field]:
    tn = create_field("tn", "number", value=event and event.tn, min=0, required=True)
    return [tn, create_category_field(event)]


EVENTS = EventInterface(
    system=SYSTEM,
    command_word="sanity",
    title=create_message("title.event"),
    default_settings=RisusSettings(),
    standard_events=STANDARD_EVENTS,
    standard_names=STANDARD_NAMES,
    options={"tn": NUMBER, "category": CATEGORY},
    create_event=lambda event_id, arguments: Event(event_id, arguments.require_option("tn", int)),
    describe_name=describe_event_name,
    describe_event=describe_event,
    list_fields=_list_fields,
)


def create_target_fields(settings: RisusSettings) -> tuple[Field, Field]:
    """Return the event and TN fields."""
    events = index_events(settings).by_id.values()
    choices = [create_choice(event.id, describe_event(event)) for event in events]
    return (
        create_field("event", "choice", choices=choices, excludes="tn"),
        create_field("tn", "number", "ownTn", value=DEFAULT_TN, min=0, excludes="event"),
    )


def list_card_buttons(card: SanityCard) -> list[Button]:
    parameters = card.parameters
    if parameters.event_id or parameters.tn is None:
        return []
    name = str(parameters.name.get("values", {}).get("text", "")) if parameters.name else ""
    draft = Event("", max(0, parameters.tn), name, parameters.category)
    return [create_save_button(EVENTS, "saveEvent", draft)]


def list_table_buttons(transaction: Transaction) -> list[Button]:
    if transaction.host.is_open_play is not None:
        return []
    other_mode = "secret" if is_open_play(transaction) else "open"
    return [create_button(f"mode.{other_mode}", f"/sanity mode {other_mode}")]


def list_settings(transaction: Transaction) -> list[Setting]:
    settings = get_settings(transaction)
    return list_event_settings(EVENTS, settings, list(index_events(settings).by_id.values()))
