"""Constructors for view models, and number formatting."""

from collections.abc import Iterable
from typing import Unpack, cast

from py_rules import limits
from py_rules.core.view_models import (
    Button,
    ButtonOptions,
    CardView,
    Choice,
    ConditionKind,
    Field,
    FieldOptions,
    FieldType,
    RollOdds,
    RowView,
    SharedCondition,
)
from py_rules.i18n.message import Message, MessageValue, create_message
from py_rules.model.card import AnyCard, AnyRow

# A forecast has chart data for this many rows.
MAX_CHARTED_ROWS = 20


def create_button(
    label: str | Message, command: str, *fields: Field, **options: Unpack[ButtonOptions]
) -> Button:
    """A `label` given as a string is the suffix of a `button.*` message key."""
    message: Message = {"key": f"button.{label}"} if isinstance(label, str) else label
    button = cast("Button", {"label": message, "command": command, **options})
    if fields:
        button["fields"] = list(fields)
    return button


def create_shared_condition(
    key: str, kind: ConditionKind, label: Message, *buttons: Button, facts: Iterable[Message] = ()
) -> SharedCondition:
    return {"key": key, "kind": kind, "label": label, "facts": [*facts], "buttons": [*buttons]}


def create_field(
    name: str,
    field_type: FieldType,
    label: str | Message = "",
    *,
    value: str | int | Message | None = None,
    **options: Unpack[FieldOptions],
) -> Field:
    """A `label` given as a string is the suffix of a `field.*` key, and defaults to `name`."""
    message: Message = {"key": f"field.{label or name}"} if isinstance(label, str) else label
    field = cast("Field", {"name": name, "label": message, "type": field_type, **options})
    if value is not None:
        field["value"] = value
    return field


def create_shift_fields(maximum: int | None = None) -> list[Field]:
    bounds: FieldOptions = {"min": 1} if maximum is None else {"min": 1, "max": maximum}
    harder = create_field("harder", "number", **bounds)
    easier = create_field("easier", "number", **bounds)
    harder["excludes"], easier["excludes"] = "easier", "harder"
    return [harder, easier]


def create_times_field() -> Field:
    return create_field("times", "number", min=1, max=limits.CHECKS_AT_ONCE, spent=True)


def create_choice(value: str | Message, label: MessageValue) -> Choice:
    return {"value": value, "label": label}


def create_choices(key_prefix: str, values: Iterable[str]) -> list[Choice]:
    return [create_choice(value, create_message(f"{key_prefix}.{value}")) for value in values]


def format_signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def describe_probability(probability: float) -> Message:
    """Never round a possible outcome to 0% or an uncertain one to 100%."""
    if 0 < probability <= 0.005:
        return create_message("percent.almostNever")
    if 0.995 <= probability < 1:
        return create_message("percent.almostAlways")
    return create_message("percent.rounded", number=round(probability * 100))


def create_row_view(character_id: str, row: AnyRow) -> RowView:
    """Return the view of a row's stored content, without dice or buttons."""
    view: RowView = {
        "who": character_id,
        "name": row.name,
        "tone": row.tone,
        "verdict": row.lines[0] if row.lines else create_message(f"verdict.{row.tone}"),
        "lines": list(row.lines[1:]),
        "details": [],
        "buttons": [],
    }
    if row.cue:
        view["cue"] = row.cue
    return view


def describe_series_result(failure_count: int, check_count: int) -> Message:
    if not failure_count:
        return create_message("line.noFailures", count=check_count)
    return create_message("line.failures", failed=failure_count, count=check_count)


def create_waiting_row_view(card: AnyCard, character_id: str, odds: RollOdds | None) -> RowView:
    """With `odds`, return the GM's view, which shows them and has a button to roll."""
    view = create_row_view(character_id, card.rows[character_id])
    if odds:
        line = odds["roll"]
        if odds["pass"] is not None:
            line = create_message("odds.pass", roll=line, chance=describe_probability(odds["pass"]))
        view["lines"] = [odds.get("warning") or line]
        command = f"/unnerved answer @{character_id} card={card.id}"
        view["buttons"] = [create_button("roll", command)]
        due_count = card.rows[character_id].due_count
        if card.parameters.times < due_count <= limits.CHECKS_AT_ONCE:
            label = create_message("button.rollDue", count=due_count)
            view["buttons"].append(create_button(label, f"{command} times={due_count}"))
    return view


def create_transient_card(
    title: Message, rows: Iterable[RowView] = (), notes: Iterable[Message] = ()
) -> CardView:
    """Return a card that is shown once, to the command's sender, and is not stored."""
    return {
        "id": None,
        "revision": 0,
        "system": None,
        "title": title,
        "facts": [],
        "rows": list(rows),
        "notes": list(notes),
        "buttons": [],
        "undone": False,
        "secret": True,
    }
