"""Integers as they appear on character sheets: as JSON numbers, as digits or as words."""

from py_rules import limits
from py_rules.parsing.text import normalize_glyphs

_NUMBER_WORDS = (
    *("one", "two", "three", "four", "five", "six"),
    *("seven", "eight", "nine", "ten", "eleven", "twelve"),
)
NUMBER_WORD_VALUES = {word: value for value, word in enumerate(_NUMBER_WORDS, start=1)}
NUMBER_WORD = f"(?:{'|'.join(_NUMBER_WORDS)})"
"""A regular expression fragment that matches any key of `NUMBER_WORD_VALUES`."""


def parse_integer(value: object) -> int | None:
    """Convert a number, or a string such as "+2". Return None if it is no integer or too large."""
    if isinstance(value, str) and len(value) <= limits.NAME_LENGTH:
        if value.isdecimal() and len(value) <= limits.DIGITS:
            return int(value)
        text = (value if value.isascii() else normalize_glyphs(value)).strip()
        sign, digits = (text[0], text[1:].lstrip()) if text[:1] in ("+", "-") else ("", text)
        return int(sign + digits) if digits.isdecimal() and len(digits) <= limits.DIGITS else None
    if isinstance(value, bool) or not isinstance(value, int | float):
        return None
    return int(value) if abs(value) <= limits.NUMBER and value == int(value) else None
