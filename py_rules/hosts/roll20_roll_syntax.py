"""The `/roll` lines that players send: how one is written, and how it is read back.

A line such as `/roll 1d20+1 U7.3 Ada` has a tag: the card's id, the number of the row's character
and the code of a choice. The name after it is only for the table to read.
"""

import re
from typing import NamedTuple

from py_rules.core.player_rolls import PlayerRoll

MAX_NAME_LENGTH = 30
TAG_PATTERN = r"(?i)(?<![\w.])U([0-9]{1,9})\.([0-9]{1,9})([a-z0-9]*)"
# One group of plain dice and constant modifiers. Keeping, rerolling and exploding do not match.
DICE_PATTERN = r"(?i)([0-9]{0,4})d([0-9]{1,4})(?:\s*[+-]\s*[+-]?[0-9]+)*(?=$|[\s\[])"


class RollTag(NamedTuple):
    card_id: int
    character_number: int
    """The `sort_order` of the row's character, which tells namesakes apart."""
    code: str


class ParsedFormula(NamedTuple):
    dice: tuple[int, int] | None
    """The count and the faces. None unless the formula starts with plain dice."""
    comment: str
    tag: RollTag | None


def simplify_name(name: str) -> str:
    """Keep only the words of `name`, since punctuation could end a button or extend a formula."""
    return " ".join(re.findall(r"[^\W_]+", name))[:MAX_NAME_LENGTH].strip()


def format_dice(roll: PlayerRoll) -> str:
    return f"{roll.dice_count}d{roll.faces}"


def format_roll_command(roll: PlayerRoll, card_id: int, character_number: int) -> str:
    formula = format_dice(roll) + (f"{roll.modifier:+}" if roll.modifier else "")
    tag = f"U{card_id}.{character_number}{roll.code}"
    return f"/roll {formula} {tag} {simplify_name(roll.character.name)}".strip()


def parse_formula(text: str) -> ParsedFormula:
    """`text` is what followed `/roll`."""
    text, dice, tag = text.strip(), None, None
    if match := re.search(TAG_PATTERN, text):
        tag = RollTag(int(match[1]), int(match[2]), match[3].lower())
    if match := re.match(DICE_PATTERN, text):
        dice, text = (int(match[1] or 1), int(match[2])), text[match.end() :]
    return ParsedFormula(dice, text.strip(), tag)
