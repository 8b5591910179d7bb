"""Prepared frights: their description and forms, and the buttons that save a check as one."""

from collections.abc import Iterable

from py_rules.core.command import NUMBER, Option, quote_argument
from py_rules.core.event_forms import create_save_button
from py_rules.core.events import EventInterface
from py_rules.core.view_builders import create_button, create_choices, create_field
from py_rules.core.view_models import Button, Field
from py_rules.i18n.message import Message, create_message
from py_rules.mechanics.dcc.rules.house_rules import DccSettings, Fright
from py_rules.mechanics.dcc.rules.morale import MoraleCard
from py_rules.mechanics.dcc.rules.state import SYSTEM
from py_rules.model.clock import TIME_UNITS

REPEAT_UNIT = Option("choice", choices=TIME_UNITS, is_nullable=True)


def describe_fright_name(fright: Fright) -> Message:
    return create_message("fact.typed", text=fright.custom_name or fright.id)


def describe_fright(fright: Fright) -> Message:
    facts = [describe_fright_name(fright)]
    if fright.dc is not None:
        facts.append(create_message("fact.dc.plain", dc=fright.dc))
    if fright.every:
        facts.append(create_message(f"every.{fright.every}"))
    return create_message("line.list", items=facts)


def _list_fields(fright: Fright | None) -> list[Field]:
    fright, choices = fright or Fright(""), create_choices("every", TIME_UNITS)
    return [
        create_field("dc", "number", value=fright.dc, min=0, hint=create_message("field.frightDc")),
        create_field("every", "choice", value=fright.every, choices=choices),
    ]


FRIGHTS = EventInterface(
    system=SYSTEM,
    command_word="morale",
    title=create_message("title.fright"),
    default_settings=DccSettings(),
    standard_events={},
    standard_names={},
    options={"dc": NUMBER._replace(is_nullable=True), "every": REPEAT_UNIT},
    create_event=lambda event_id, _arguments: Fright(event_id),
    describe_name=describe_fright_name,
    describe_event=describe_fright,
    list_fields=_list_fields,
)


def list_card_buttons(card: MoraleCard) -> list[Button]:
    parameters = card.parameters
    if parameters.event_id:
        return []
    dc = max(0, parameters.dc - parameters.bonus)
    draft = Fright("", parameters.source, dc, parameters.repeat_unit)
    return [create_save_button(FRIGHTS, "saveFright", draft)]


def format_safety_command(character_ids: Iterable[str], source: str | None = None) -> str:
    """A `source` of None means every source."""
    command = "/fear safe " + " ".join(f"@{character_id}" for character_id in character_ids)
    return command if source is None else f"{command} source={quote_argument(source)}"


def create_safety_button(character_ids: list[str], source: str) -> Button:
    command = format_safety_command(character_ids, source)
    return create_button("everyoneSafe", command, primary=True)


def list_overdue_buttons(card: MoraleCard, waiting_ids: list[str]) -> list[Button]:
    return [create_safety_button(waiting_ids, card.parameters.source)]
