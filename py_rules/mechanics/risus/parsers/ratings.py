"""Recognize and parse the rating of a cliche, such as "(4)", "[2]" or "(3d8)"."""

import re
from functools import lru_cache

from py_rules import limits
from py_rules.mechanics.risus.parsers.patterns import (
    CLOSING_BRACKET,
    CONJUNCTION,
    DICE_WORD,
    DIE_SIZE,
    YEAR,
)
from py_rules.mechanics.risus.rules.sheet import Cliche
from py_rules.parsing.field_reader import FieldReader
from py_rules.parsing.spelling import IDEOGRAPH

MAX_CLICHE_COUNT = 1_000
SENTENCE_ENDINGS = (".", "!", "?", '."', '!"', '?"', ".)")
SEPARATOR_CHARACTERS = " \n,;.:|/&+=-"
"""The characters that are stripped from both ends of a list or a list item."""

# "4", "4D", "3d8", "3W8", "3k8" or "2/4".
_RATING_VALUE = (
    r"(?P<dice>\d++)(?:(?: ?[dD]|[wWkK](?=\d))(?P<faces>\d++)?(?![a-zA-Z]))?"
    r"(?:/(?P<other_dice>\d++))?"
)
RATING = re.compile(
    rf"(?P<prefix>[(\[{{])(?!{YEAR})\s?{_RATING_VALUE}(?:\s?(?i:{DICE_WORD}))?"
    # The closing bracket may be missing at the end of a list item.
    rf"(?:\s?[)\]}}]|(?=,\s|\n|\Z)(?![^(\[]{{0,80}}{CLOSING_BRACKET}))"
)
# "Pilot 4", "Pilot: 4" or "Pilot - 4", at the end of a list item.
_UNBRACKETED_RATING = re.compile(
    rf"(?<=[^\d\s,;])(?:\s?[-:=]\s|:| ?\.{{3,80}}+ ?| |(?<={IDEOGRAPH}))"
    rf"(?P<value>{_RATING_VALUE})(?=\s?[,;](?!\d)|\.?$)"
)
_ITEM_END = re.compile(rf"\** ?(?:$|[-,;:.(\[|/&+=]|{CONJUNCTION} |(?!{IDEOGRAPH})[^a-z ])")
_UNBRACKETED_ITEM_END = rf"(?:[^\W\d](?:[-:= ]{{1,3}}| ?\.{{3,80}}+ ?)|{IDEOGRAPH})[1-6]{DIE_SIZE}$"


def parse_rating(reader: FieldReader, cliche_name: str, rating: re.Match[str]) -> Cliche:
    """Create a cliche from a match of `RATING`."""
    # In "(2/4)" or "(4/2)", the larger number is the full rating and the other the wounded one.
    dice_count = max(
        read_dice_count(reader, rating["dice"]), read_dice_count(reader, rating["other_dice"] or 0)
    )
    face_count = reader.read_face_count("cliche", rating["faces"] or 6)
    return Cliche(cliche_name, dice_count, face_count, is_double_pump=rating["prefix"] == "[")


def read_dice_count(reader: FieldReader, value: object) -> int:
    dice_count = reader.read_count("cliche", value)
    if dice_count > limits.DICE_IN_A_ROLL:
        raise reader.create_error("sheet.error.dice", "cliche", value, most=limits.DICE_IN_A_ROLL)
    return dice_count


@lru_cache(maxsize=64)
def estimate_dice_total(text: str) -> int:
    """Sum the ratings without validation, to distinguish a whole character from a fragment."""
    return sum(int(rating["dice"][:3]) for rating in RATING.finditer(text))


@lru_cache(maxsize=64)
def count_ratings(text: str) -> int:
    return len(RATING.findall(text))


def get_text_before_rating(text: str) -> str:
    """Return all of `text` if it has no rating."""
    return RATING.split(text, maxsplit=1)[0]


def has_delimited_rating(text: str) -> bool:
    """Return true if the first rating in `text` ends a list item, and is not in mid-sentence."""
    rating = RATING.search(text)
    return bool(rating and _ITEM_END.match(text, rating.end()))


def add_missing_brackets(line: str, *, is_labeled: bool) -> str | None:
    """Convert "Pilot 4, Nurse: 3" to "Pilot (4), Nurse (3)". Return None for any other `line`.

    Unless the list `is_labeled` as cliches, every item must end with a rating from 1 to 6.
    """
    if RATING.search(line) or not _UNBRACKETED_RATING.search(line):
        return None
    items = re.split(r"[,;]", line.strip(SEPARATOR_CHARACTERS), maxsplit=MAX_CLICHE_COUNT)
    if not is_labeled and not all(re.search(_UNBRACKETED_ITEM_END, item) for item in items):
        return None
    return _UNBRACKETED_RATING.sub(r" (\g<value>)", line)
