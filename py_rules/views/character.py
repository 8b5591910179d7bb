"""The views of one character: the panel, and the GM's detail view."""

from py_rules.core.transaction import Transaction
from py_rules.core.view_builders import (
    create_button,
    create_choices,
    create_field,
    create_shared_condition,
)
from py_rules.core.view_models import Button, CharacterDetail, Condition, Panel
from py_rules.i18n.message import Message, create_message
from py_rules.mechanics.registry import MECHANICS
from py_rules.model.character import AnyCharacter
from py_rules.model.clock import TIME_UNITS, describe_remaining_time


def create_panel(transaction: Transaction, character: AnyCharacter) -> Panel:
    mechanic, is_gm = MECHANICS[character.system], not transaction.is_projected
    panel: Panel = {
        **mechanic.views.create_panel(transaction, character, is_gm),
        "id": character.id,
        "name": character.name,
        "system": mechanic.system,
        "npc": character.is_npc,
        "group": character.group,
        "player": character.player,
        "seat": character.sort_order,
        "dead": character.is_dead,
    }
    if character.is_dead:
        panel["conditions"] = []
    if character.subtitle:
        panel["facts"].insert(0, create_message("fact.typed", text=character.subtitle))
    reason = describe_skip_reason(transaction, character)
    if reason and (is_gm or character.is_dead_or_down):
        panel["facts"].insert(0, reason)
    if character.is_dead_or_down:
        panel["tone"], panel["buttons"] = "skipped", []
    elif reason and is_gm:
        key = f"immune {character.immunity}"
        button = create_button("endImmunity", "/unnerved set immune=no")
        panel["immunity"] = create_shared_condition(key, "note", reason, button)
    if character.is_hidden:
        panel["facts"].append(create_message("fact.hidden"))
    if character.note:
        label = create_message("fact.typed", text=character.note)
        panel["conditions"].append({"kind": "note", "label": label, "buttons": []})
    return panel


def describe_skip_reason(transaction: Transaction, character: AnyCharacter) -> Message | None:
    immunity = MECHANICS[character.system].views.describe_immunity(transaction, character)
    return character.get_skip_reason(transaction.clock, immunity)


def list_status_lines(transaction: Transaction, panel: Panel) -> list[Message]:
    """Return the panel's summary, and a line for each of its conditions."""
    conditions = (_describe_condition(transaction, condition) for condition in panel["conditions"])
    return [panel["summary"], *conditions]


def _describe_condition(transaction: Transaction, condition: Condition) -> Message:
    if "effect" not in condition:
        return condition["label"]
    name, effect = condition["label"], condition["effect"]
    if "ends" not in condition:
        return create_message("line.effectOf", name=name, effect=effect)
    day_seconds = transaction.host.day_seconds
    duration = describe_remaining_time(transaction.clock, condition["ends"], day_seconds)
    return create_message("line.lastingEffect", name=name, effect=effect, lasts=duration)


def create_character_detail(transaction: Transaction, character: AnyCharacter) -> CharacterDetail:
    mechanic, target = MECHANICS[character.system], f"@{character.id}"
    fields = [
        *mechanic.edits.list_edit_fields(transaction, character),
        create_field("player", "text", value=character.player),
        create_field("group", "text", value=character.group),
        create_field("note", "text", value=character.note),
        create_field("dead", "switch", value=character.is_dead),
    ]
    if not transaction.host.system:
        fields.insert(0, create_field("name", "text", value=character.name, required=True))
        fields.insert(1, create_field("subtitle", "text", value=character.subtitle))
        fields.append(create_field("npc", "switch", value=character.is_npc))
        fields.append(create_field("hidden", "switch", value=character.is_hidden))
    cue_field = create_field("text", "text", "cue", required=True)
    remove_label = "forget" if transaction.host.system else "remove"
    confirmation = create_message(f"confirm.{remove_label}", name=character.name)
    revival = create_button("revive", f"/unnerved set {target} dead=no", primary=True)
    return {
        "panel": create_panel(transaction, character),
        "notes": mechanic.views.list_detail_notes(character),
        "buttons": [
            *([revival] if character.is_dead else []),
            *mechanic.views.list_detail_buttons(transaction, character),
            _create_immunity_button(transaction, character),
            create_button("sendCue", f"/unnerved cue {target}", cue_field),
            create_button("edit", f"/unnerved set {target}", *fields, edits=True),
            create_button(remove_label, f"/unnerved remove {target}", confirm=confirmation),
        ],
    }


def _create_immunity_button(transaction: Transaction, character: AnyCharacter) -> Button:
    if character.get_active_immunity(transaction.clock):
        return create_button("endImmunity", f"/unnerved set @{character.id} immune=no")
    options = MECHANICS[character.system].edits.get_immunity_field_options()
    options["required"] = True
    immunity_field = create_field(
        "immune", "suggest", "immuneWhy", value=create_message("value.yes"), **options
    )
    return create_button(
        "immunity",
        f"/unnerved set @{character.id}",
        immunity_field,
        create_field("for", "choice", choices=create_choices("span", TIME_UNITS)),
    )
