"""DCC's house rules and prepared frights in the table's settings."""

from py_rules.core.event_forms import CUE_HINT, list_event_settings
from py_rules.core.events import describe_event_changes
from py_rules.core.transaction import Transaction
from py_rules.core.view_builders import create_button, create_choice, create_field
from py_rules.core.view_models import Button, Field, Setting
from py_rules.i18n.message import Message, create_message
from py_rules.mechanics.dcc.queries import get_settings
from py_rules.mechanics.dcc.rules.dice_chain import DICE_CHAIN
from py_rules.mechanics.dcc.rules.house_rules import DccSettings, Duration, MadnessEntry
from py_rules.mechanics.dcc.rules.state import ROLL_KINDS
from py_rules.mechanics.dcc.views.frights import FRIGHTS
from py_rules.mechanics.dcc.views.madness_buttons import list_kind_choices
from py_rules.mechanics.dcc.views.messages import describe_kind, describe_steps
from py_rules.model.clock import TIME_UNITS

MAX_DURATION_DIE = 100
MAX_STEPS = len(DICE_CHAIN) - 1
CUE_SEPARATOR = "|"


def _describe_default_dc(settings: DccSettings) -> Message:
    return create_message("rule.dc", dc=settings.default_dc)


def _describe_duration(duration: Duration) -> Message:
    return create_message(
        "rule.duration.cured" if duration.until_cured_on else "rule.duration.plain",
        faces=duration.die,
        unit=create_message(f"rule.unit.{duration.unit}"),
        face=duration.until_cured_on or "",
    )


def describe_madness_die(table: tuple[MadnessEntry, ...]) -> Message:
    return create_message("rule.madnessDie", faces=len(table))


def describe_entry(face: int, entry: MadnessEntry) -> Message:
    name = describe_kind(entry)
    if effect := describe_steps(entry.steps):
        name = create_message("line.effectOf", name=name, effect=effect)
    return create_message("rule.entry", face=face, name=name)


def describe_changes(before: DccSettings, after: DccSettings) -> list[Message]:
    facts = [_describe_default_dc(after)] if before.default_dc != after.default_dc else []
    if before.duration != after.duration:
        facts.append(_describe_duration(after.duration))
    if before.madness_table != after.madness_table:
        facts.append(describe_madness_die(after.madness_table))
    return facts + describe_event_changes(FRIGHTS, before, after)


def _list_rule_settings(settings: DccSettings) -> list[Setting]:
    section, duration = create_message("section.houseRules"), settings.duration
    dc_field = create_field("dc", "number", value=settings.default_dc, min=0, required=True)
    units = [create_choice(unit, create_message(f"rule.unit.{unit}")) for unit in TIME_UNITS]
    duration_fields = (
        create_field(
            "die", "number", value=duration.die, min=1, max=MAX_DURATION_DIE, required=True
        ),
        create_field("unit", "choice", value=duration.unit, choices=units, required=True),
        create_field("until-cured-on", "number", value=duration.until_cured_on, min=1),
    )
    labeled_fields = [
        (_describe_default_dc(settings), (dc_field,)),
        (_describe_duration(duration), duration_fields),
    ]
    rule_settings: list[Setting] = [
        {
            "section": section,
            "label": label,
            "buttons": [create_button("edit", "/morale rules", *fields, edits=True, primary=True)],
        }
        for label, fields in labeled_fields
    ]
    if settings._replace(custom_events=()) != DccSettings():
        confirmation = create_message("confirm.resetRules")
        button = create_button("reset", "/morale rules reset", confirm=confirmation, primary=True)
        label = create_message("rule.standard")
        rule_settings.append({"section": section, "label": label, "buttons": [button]})
    return rule_settings


def _list_entry_fields(entry: MadnessEntry) -> list[Field]:
    return [
        create_field("name", "text", value=entry.custom_name, required=True),
        *(
            create_field(
                roll_kind,
                "number",
                create_message(f"rule.steps.{roll_kind}"),
                value=steps,
                min=0,
                max=MAX_STEPS,
                required=True,
            )
            for roll_kind, steps in zip(ROLL_KINDS, entry.steps, strict=True)
        ),
        create_field("cues", "text", value=f" {CUE_SEPARATOR} ".join(entry.cues), hint=CUE_HINT),
    ]


def _list_entry_buttons(face: int, entry: MadnessEntry, *, is_only_entry: bool) -> list[Button]:
    command, buttons = f"/madness entry face={face}", []
    if entry.custom_name:
        fields = _list_entry_fields(entry)
        buttons.append(create_button("edit", command, *fields, edits=True, primary=True))
    if not is_only_entry:
        buttons.append(create_button("removeEvent", f"{command} remove", primary=True))
    return buttons


def _list_table_settings(settings: DccSettings) -> list[Setting]:
    table = settings.madness_table
    section = create_message("section.madness", faces=len(table))
    kind = create_field("kind", "choice", "entry", choices=list_kind_choices(table), required=True)
    own_fields = _list_entry_fields(MadnessEntry(""))
    add_buttons = [
        create_button("addOwnMadness", "/madness entry", *own_fields, primary=True),
        create_button("addFace", "/madness entry", kind, primary=True),
    ]
    entry_settings: list[Setting] = [
        {
            "section": section,
            "label": describe_entry(face, entry),
            "buttons": _list_entry_buttons(face, entry, is_only_entry=len(table) == 1),
        }
        for face, entry in enumerate(table, 1)
    ]
    label = create_message("rule.newEntry", faces=len(table) + 1)
    return [*entry_settings, {"section": section, "label": label, "buttons": add_buttons}]


def list_settings(transaction: Transaction) -> list[Setting]:
    settings = get_settings(transaction)
    return [
        *list_event_settings(FRIGHTS, settings, list(settings.custom_events)),
        *_list_rule_settings(settings),
        *_list_table_settings(settings),
    ]
