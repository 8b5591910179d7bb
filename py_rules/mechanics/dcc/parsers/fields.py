"""The `DccSheet` fields that several formats write in the same way."""

import re

from py_rules import limits
from py_rules.mechanics.dcc.rules.class_luck import get_luck_bonus, get_luck_die
from py_rules.mechanics.dcc.rules.sheet import ABILITY_FIELDS, ABILITY_IDS, MAX_LUCK_DIE, DccSheet
from py_rules.parsing.field_reader import FieldReader
from py_rules.parsing.text import clean_label

FOUNDRY_ABILITY_FIELDS = dict(zip(ABILITY_IDS, ABILITY_FIELDS, strict=True))
"""The abilities of a `DccSheet`, by their keys in the `system.abilities` of a Foundry actor."""
DEFAULT_ABILITY_SCORE = 10
DEFAULT_ACTION_DICE = (20,)


def parse_dice_formula(reader: FieldReader, formula: str) -> tuple[int, ...]:
    """Return the face count of each die in a `formula` such as "2d20" or "1d20+1d14"."""
    face_counts: list[int] = []
    for term in re.finditer(r"(?<!\d)(\d*+)[dD](\d+)", formula):
        dice_count = reader.read_count("action", term[1] or 1)
        if len(face_counts) + max(dice_count, 1) > limits.DICE_IN_A_ROLL:
            raise reader.create_error(
                "sheet.error.dice", "action", formula, most=limits.DICE_IN_A_ROLL
            )
        face_counts += [reader.read_face_count("action", term[2])] * dice_count
    return tuple(face_counts)


def parse_action_dice(reader: FieldReader, formula: str) -> tuple[int, ...]:
    """Parse `formula`. If it has no digits, as in "special", add a note and return 1d20."""
    if face_counts := parse_dice_formula(reader, formula):
        return face_counts
    if any(map(str.isdecimal, formula)):
        raise reader.create_error("sheet.error.die", "action", formula)
    reader.add_default_note("action", "1d20")
    return DEFAULT_ACTION_DICE


def parse_luck_die(text: str) -> int | None:
    """Return the faces of one die such as "1d5", or None if `text` is anything else."""
    match = re.fullmatch(r"(?i)\s?\+?(?:1?[dwk])?(\d{1,3})\s?", text)
    return int(match[1]) if match and 1 < int(match[1]) <= MAX_LUCK_DIE else None


def apply_class_luck(sheet: DccSheet, luck_die: int | None, rules_class: str = "") -> DccSheet:
    """Store only the Luck values that `sheet.description` does not imply.

    `rules_class` is a class and level, for a sheet that may display another name for the class.
    """
    stated = sheet._replace(description=rules_class or sheet.description, luck_die=luck_die)
    faces, bonus = get_luck_die(stated), get_luck_bonus(stated)
    return sheet._replace(
        luck_die=None if faces == get_luck_die(sheet) else faces,
        luck_bonus=None if bonus == get_luck_bonus(sheet) else bonus,
    )


def format_description(class_name: str, level: str, occupation: str) -> str:
    """Return the class and level, such as "Cleric 3", or `occupation` if there is no class."""
    has_class = level != "0" and class_name.lower() not in ("", "zero")
    return clean_label(f"{class_name} {level}" if has_class else occupation)
