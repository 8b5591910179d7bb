"""Measure the layout of normalized text: line wrapping and the number of sections."""

import re

from py_rules import limits
from py_rules.errors import UserError

_MAX_SECTION_COUNT = 10 * limits.CHARACTER_COUNT
# A generated character sheet, the densest format, has about 70.
_MAX_SEPARATOR_COUNT = 75 * limits.CHARACTER_COUNT
_MAX_DIGITLESS_LENGTH = 250_000
# Twice the most characters, because a sheet may repeat its initiative.
_MAX_INITIATIVE_COUNT = 2 * limits.CHARACTER_COUNT
_MAX_PROSE_LENGTH = 1_000_000
_LENGTH_PER_DIGIT = 40
_SEPARATORS = "\n\t,;:|(<&"


def is_wrapped_line(line: str, next_line: str, column_width: int) -> bool:
    """Return true if the first word of `next_line` would not fit on `line` in `column_width`."""
    return len(line) + 1 + len(next_line.partition(" ")[0]) > column_width


def get_max_line_length(text: str) -> int:
    return max(map(len, text.split("\n")))


def validate_section_count(section_count: int) -> None:
    """Raise `UserError` if one text has too many paragraphs and labeled sections."""
    if section_count > _MAX_SECTION_COUNT:
        raise UserError("sheet.error.sections", most=_MAX_SECTION_COUNT)


def has_unmatched_run(text: str, pattern: re.Pattern[str], length: int) -> bool:
    """Return true if `pattern` is absent from one of the consecutive `length`-character runs."""
    starts = range(0, len(text) - length, length)
    return not all(pattern.search(text, start, start + length) for start in starts)


def validate_number_spacing(text: str) -> None:
    """Raise `UserError` if a long run of `text` has no digit. Every character has a number."""
    if has_unmatched_run(text, re.compile(r"\d"), _MAX_DIGITLESS_LENGTH):
        raise UserError("sheet.error.no_numbers", most=_MAX_DIGITLESS_LENGTH)


def validate_text_density(text: str) -> None:
    """Raise `UserError` for long prose, or too many stat lines, without scanning its words."""
    if len(text) <= _MAX_PROSE_LENGTH:
        return
    digit_count = sum(map(text.count, "0123456789"))
    if len(text) > _MAX_PROSE_LENGTH + _LENGTH_PER_DIGIT * digit_count:
        raise UserError("sheet.error.prose", most=_MAX_PROSE_LENGTH)
    if sum(map(text.lower().count, ("init ", "init:"))) > _MAX_INITIATIVE_COUNT:
        raise UserError("sheet.error.crowd", most=limits.CHARACTER_COUNT)


def validate_separator_count(text: str) -> None:
    """Raise `UserError` if `text` has too many lines, cells and fields. Each costs parsing time."""
    if sum(map(text.count, _SEPARATORS)) > _MAX_SEPARATOR_COUNT:
        raise UserError("sheet.error.separators", most=_MAX_SEPARATOR_COUNT)
