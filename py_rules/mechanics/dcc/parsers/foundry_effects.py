"""Apply the Active Effects of an exported actor, with the DCC system's order and semantics."""

import operator
import re
from collections.abc import Callable, Iterator

from py_rules.errors import UserError
from py_rules.i18n.message import create_message
from py_rules.mechanics.dcc.parsers.fields import FOUNDRY_ABILITY_FIELDS
from py_rules.mechanics.dcc.rules.dice_chain import DICE_CHAIN
from py_rules.mechanics.dcc.rules.sheet import get_ability_modifier
from py_rules.parsing.field_reader import FieldReader
from py_rules.parsing.integers import parse_integer
from py_rules.parsing.json_values import (
    JsonObject,
    get_array,
    get_object,
    get_string,
    get_value,
    is_blank,
)
from py_rules.parsing.text import clean_excerpt, clean_label

_DICE_PATHS = (
    "system.attributes.actionDice.value",
    "system.config.actionDice",
    "system.class.luckDie",
)
_RELEVANT_PATHS = {
    *(
        f"system.abilities.{ability_key}.{key}"
        for ability_key in FOUNDRY_ABILITY_FIELDS
        for key in ("value", "otherMod", "max")
    ),
    *(f"system.saves.wil.{key}" for key in ("value", "classBonus", "otherBonus", "override")),
    *_DICE_PATHS,
}
# V13 identifies a change type by a numeric mode. Any other mode is "add", including 0, which
# Foundry calls custom and DCC applies as an addition.
_CHANGE_TYPES_BY_MODE = {1: "multiply", 3: "downgrade", 4: "upgrade", 5: "override"}
_CHANGE_TYPE_ORDER = (
    "custom",
    "multiply",
    "add",
    "subtract",
    "diceChain",
    "downgrade",
    "upgrade",
    "override",
)
_OPERATORS: dict[str, Callable[[float, float], float]] = {
    "multiply": operator.mul,
    "add": operator.add,
    "diceChain": operator.add,
    "subtract": operator.sub,
    "downgrade": min,
    "upgrade": max,
}
# An export contains no modifiers, only the scores from which they are derived.
_SCORE_KEYS_BY_MODIFIER_KEY = {"mod": "value", "maxMod": "max"}


def apply_effects(reader: FieldReader, actor: JsonObject) -> None:
    """Apply each change to one of `_RELEVANT_PATHS` to `actor["system"]`, in place."""
    # Evaluate every operand first: a reference resolves to the value before any effect.
    changes = [
        (effect, change, _evaluate_operand(actor, get_string(change, "value").strip()))
        for effect in sorted(_iterate_active_effects(actor), key=_get_effect_priority)
        for change in _get_changes(effect)
        if get_string(change, "key") in _RELEVANT_PATHS
    ]
    for effect, change, operand in changes:
        *parent_path, key = get_string(change, "key").split(".")
        parent = get_value(actor, *parent_path)
        if not isinstance(parent, dict):
            continue
        effect_name = clean_excerpt(get_string(effect, "name"))
        new_value = _compute_new_value(change, operand, parent.get(key))
        if new_value is None:
            raise UserError("sheet.error.effect", name=reader.character_name, effect=effect_name)
        parent[key] = new_value
        reader.add_note(create_message("sheet.note.effect", effect=effect_name))


def _iterate_active_effects(actor: JsonObject) -> Iterator[object]:
    """Yield the enabled effects of `actor` and of its equipped items, except for our own."""
    item_effects = (
        effect
        for item in get_array(actor, "items")
        if get_value(item, "system", "equipped") is not False
        for effect in get_array(item, "effects")
        if get_value(effect, "transfer")
    )
    for effect in (*get_array(actor, "effects"), *item_effects):
        is_inactive = get_value(effect, "disabled") or get_value(effect, "duration", "expired")
        if not is_inactive and "unnerved" not in get_object(effect, "flags"):
            yield effect


def _get_changes(effect: object) -> list[object]:
    return get_array(effect, "system", "changes") or get_array(effect, "changes")


def _get_change_type(change: object) -> str:
    if change_type := get_string(change, "type"):
        return change_type
    return _CHANGE_TYPES_BY_MODE.get(parse_integer(get_value(change, "mode")) or 0, "add")


def _get_effect_priority(effect: object) -> int:
    return min(map(_get_change_priority, _get_changes(effect)), default=0)


def _get_change_priority(change: object) -> int:
    change_type = _get_change_type(change)
    is_known_type = change_type in _CHANGE_TYPE_ORDER
    return _CHANGE_TYPE_ORDER.index(change_type if is_known_type else "override")


def _compute_new_value(change: object, operand: float | None, current_value: object) -> object:
    """Return the result of applying `change` to `current_value`, or None if it is unsupported."""
    change_type = _get_change_type(change)
    if change_type == "override":
        return get_string(change, "value") if operand is None else operand
    if change_type not in _OPERATORS or operand is None:
        return None
    if get_string(change, "key") in _DICE_PATHS:
        direction = {"add": 1, "diceChain": 1, "subtract": -1}.get(change_type, 0)
        return _step_first_die(get_string(current_value), int(direction * operand))
    current_integer = 0 if is_blank(current_value) else parse_integer(current_value)
    if current_integer is None:
        return None
    return parse_integer(int(_OPERATORS[change_type](current_integer, operand)))


def _evaluate_operand(actor: JsonObject, expression: str) -> float | None:
    """Evaluate a number, or a reference such as a birth augur's "@system.abilities.lck.mod"."""
    sign, _, reference = expression.partition("@")
    if not reference:
        is_decimal_fraction = re.fullmatch(r"[-+]?\d{0,9}\.\d{1,20}", expression)
        return float(expression) if is_decimal_fraction else parse_integer(expression)
    *parent_path, key = reference.split(".")
    score_key = _SCORE_KEYS_BY_MODIFIER_KEY.get(key)
    value = parse_integer(get_value(actor, *parent_path, score_key or key))
    if value is None or sign not in ("", "+", "-"):
        return None
    return (get_ability_modifier(value) if score_key else value) * (-1 if sign == "-" else 1)


def _step_first_die(formula: str, step_count: int) -> str:
    """Move the first die of `formula` along the dice chain.

    As in the DCC system, `formula` is unchanged if `step_count` goes past either end of the chain.
    """
    dice_count, _, remainder = clean_label(formula).partition("d")
    suffix = remainder.lstrip("0123456789")
    face_count = parse_integer(remainder.removesuffix(suffix))
    if face_count not in DICE_CHAIN:
        return formula
    new_index = DICE_CHAIN.index(face_count) + step_count
    return (
        f"{dice_count}d{DICE_CHAIN[new_index]}{suffix}"
        if 0 <= new_index < len(DICE_CHAIN)
        else formula
    )
