"""Parse the attributes of Roll20's official, tabbed and original DCC sheets."""

from collections.abc import Callable, Sequence

from py_rules.mechanics.dcc.parsers.fields import (
    DEFAULT_ABILITY_SCORE,
    DEFAULT_ACTION_DICE,
    apply_class_luck,
    format_description,
    parse_action_dice,
    parse_dice_formula,
    parse_luck_die,
)
from py_rules.mechanics.dcc.parsers.roll20_detection import SheetVariant, detect_sheet_variant
from py_rules.mechanics.dcc.rules.sheet import ABILITY_FIELDS, DccSheet, get_ability_modifier
from py_rules.parsing.field_reader import FieldReader
from py_rules.parsing.json_values import get_string
from py_rules.parsing.parsed_character import ParsedCharacter
from py_rules.parsing.roll20_attributes import Attributes, is_checked

_BIRTH_AUGUR_CHECKBOXES = ("savingthrowsluckyroll", "willluckyroll")
# The values of the tabbed sheet's `Class` menu that affect Luck.
_TABBED_CLASS_NAMES = {"4": "Thief", "5": "Halfling"}


def parse_character(
    reader: FieldReader, attributes: Attributes
) -> ParsedCharacter[DccSheet] | None:
    """Return None if `attributes` do not belong to a DCC sheet."""
    variant = detect_sheet_variant(reader.character_name, attributes)
    if variant is None:
        return None
    parse_sheet, format_key = _PARSERS[variant]
    sheet = parse_sheet(reader, attributes)
    return reader.create_character(sheet, format_key, is_npc=variant.endswith("_npc"))


def _parse_official_sheet(reader: FieldReader, attributes: Attributes) -> DccSheet:
    intelligence, personality, luck = (
        reader.read_count(field, attributes.get(f"{field}_total", attributes.get(field)))
        for field in ABILITY_FIELDS
    )
    class_name = get_string(attributes, "class")
    is_funnel = class_name in ("", "zero")
    default_will = get_ability_modifier(personality) if is_funnel else None
    will = reader.read_integer("will", attributes.get("will_save"), default_will)
    formula = get_string(attributes, "action_dice")
    if is_funnel and formula == "1d4" and not is_checked(attributes, "action_dice_overwritten"):
        formula = ""  # The sheet fills in a d4 at level 0, but the rules specify a d20.
    sheet = DccSheet(
        will=will,
        action_dice=parse_action_dice(reader, formula),
        intelligence=intelligence,
        personality=personality,
        luck=luck,
        max_luck=_read_max_luck(reader, attributes, luck),
        has_fixed_will=is_checked(attributes, "will_save_overwritten"),
        description=_read_description(attributes, class_name.capitalize()),
    )
    return apply_class_luck(sheet, parse_luck_die(get_string(attributes, "luck_die")))


def _parse_official_npc_sheet(reader: FieldReader, attributes: Attributes) -> DccSheet:
    will = reader.read_integer("will", attributes.get("will"), default=0)
    return DccSheet(
        will, parse_action_dice(reader, get_string(attributes, "act")), has_fixed_will=True
    )


def _parse_tabbed_sheet(reader: FieldReader, attributes: Attributes) -> DccSheet:
    first_die = get_string(attributes, "actiondie")
    extra_dice = [get_string(attributes, name) for name in ("actiondie2", "actiondie3")]
    extra_dice = [die for die in extra_dice if die != "0"]
    sheet = _parse_legacy_sheet(reader, attributes, ("int", "per", "luck"), first_die, extra_dice)
    class_name = _TABBED_CLASS_NAMES.get(get_string(attributes, "class"), "")
    rules_class = _read_description(attributes, class_name) if class_name else ""
    if rules_class and not get_string(attributes, "classname"):
        sheet = sheet._replace(description=rules_class)
    luck_die = parse_luck_die(get_string(attributes, "thiefluckdie"))
    return apply_class_luck(sheet, luck_die, rules_class)


def _parse_tabbed_npc_sheet(reader: FieldReader, attributes: Attributes) -> DccSheet:
    will = reader.read_integer("will", attributes.get("willmonster"), default=0)
    dice_count = reader.read_count("action", attributes.get("actiondicemonster", 1)) or 1
    faces = get_string(attributes, "actiondiemonster").rpartition("d")[2]
    formula = f"{dice_count}d{faces or DEFAULT_ACTION_DICE[0]}" if faces or dice_count > 1 else ""
    return DccSheet(will, parse_action_dice(reader, formula), has_fixed_will=True)


def _parse_original_sheet(reader: FieldReader, attributes: Attributes) -> DccSheet:
    first_die = get_string(attributes, "actiondie") or get_string(attributes, "actiondice1")
    second_die = get_string(attributes, "actiondice2")
    extra_dice = [] if second_die == "d3" else [second_die]  # Here "d3" means no second die.
    return _parse_legacy_sheet(reader, attributes, ABILITY_FIELDS, first_die, extra_dice)


def _parse_legacy_sheet(
    reader: FieldReader,
    attributes: Attributes,
    ability_names: Sequence[str],
    first_die: str,
    extra_dice: Sequence[str],
) -> DccSheet:
    """Parse the tabbed or original sheet. Both store the terms of Will, and omit default values."""
    intelligence, personality, luck = (
        reader.read_count(field, attributes.get(name), default=DEFAULT_ABILITY_SCORE)
        for field, name in zip(ABILITY_FIELDS, ability_names, strict=True)
    )
    will = (
        reader.read_integer("base_will", attributes.get("will"), default=0)
        + get_ability_modifier(personality)
        + reader.read_bonus("will", attributes.get("otherbonuswillmod"))
        + sum(_read_birth_augur(reader, attributes, name) for name in _BIRTH_AUGUR_CHECKBOXES)
    )
    action_dice = parse_action_dice(reader, first_die)
    action_dice += parse_dice_formula(reader, " ".join(extra_dice))
    class_name = get_string(attributes, "classname") or get_string(attributes, "level_max")
    return DccSheet(
        will=will,
        action_dice=action_dice,
        intelligence=intelligence,
        personality=personality,
        luck=luck,
        max_luck=_read_max_luck(reader, attributes, luck),
        description=_read_description(attributes, class_name),
    )


def _read_birth_augur(reader: FieldReader, attributes: Attributes, checkbox_name: str) -> int:
    """Return the Will bonus. If checked, the attribute refers to the starting Luck modifier."""
    if "@{" not in get_string(attributes, checkbox_name):
        return reader.read_bonus("will", attributes.get(checkbox_name))
    if "luckstarting" in attributes:
        return get_ability_modifier(reader.read_count("starting_luck", attributes["luckstarting"]))
    return reader.read_integer("starting_luck", attributes.get("luckstartingmod"))


def _read_max_luck(reader: FieldReader, attributes: Attributes, luck: int) -> int:
    return reader.read_count("luck", attributes.get("luckmax", attributes.get("luck_max", luck)))


def _read_description(attributes: Attributes, class_name: str) -> str:
    level, occupation = get_string(attributes, "level"), get_string(attributes, "occupation")
    return format_description(class_name, level, occupation)


_PARSERS: dict[SheetVariant, tuple[Callable[[FieldReader, Attributes], DccSheet], str]] = {
    "official": (_parse_official_sheet, "sheet.form.roll20_official"),
    "official_npc": (_parse_official_npc_sheet, "sheet.form.roll20_official"),
    "tabbed": (_parse_tabbed_sheet, "sheet.form.roll20_tabbed"),
    "tabbed_npc": (_parse_tabbed_npc_sheet, "sheet.form.roll20_tabbed"),
    "original": (_parse_original_sheet, "sheet.form.roll20_original"),
}
