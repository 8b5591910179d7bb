"""Restore the reading order of text whose two columns are side by side, padded with spaces."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import takewhile

from py_rules.parsing.deadline import iterate_until_deadline

_GUTTER_END = re.compile(r"(?<=   )\S")
# A word with a rating, as in "Pilot (4)". A table has these on one side at most.
_STATISTIC = re.compile(r"[^\W\d] ?[(\[]\d\d?[)\]]")
_NAME = r"(?:Name: )?(?:[^\s:()\[\]]{1,30}+ ?){1,8}+:?"
_TWO_NAMES = re.compile(rf" *+{_NAME} {{3,}}+(?P<right>{_NAME}) *+")
_MAX_PAIR_LINE_COUNT = 20
_MIN_COLUMN_WIDTH = 24
_MAX_LINE_LENGTH = 300
_MIN_SHARED_LINE_COUNT = 3
_MIN_PROSE_LINE_COUNT = 7
# A column's lines may be indented by this many characters.
_MAX_INDENT = 4


def unfold_columns(text: str) -> str:
    """Move the right column of each page below its left column. Other text is unchanged."""
    if "   " not in text:
        return text
    pages = iterate_until_deadline(text.split("\f"))
    return "\f".join(
        "\n".join(_unfold_pairs(list(_unfold_page(page.split("\n"))))) for page in pages
    )


def _unfold_pairs(lines: list[str]) -> Iterator[str]:
    """Separate two characters that are side by side on a page that otherwise has one column."""
    end = 0
    for index, line in enumerate(iterate_until_deadline(lines)):
        if index < end:
            continue
        rows = _split_pair(lines[index : index + _MAX_PAIR_LINE_COUNT]) if "   " in line else []
        if rows:
            left_column, right_column = zip(*rows, strict=True)
            yield from (*left_column, "", *right_column, "")
            end = index + len(rows)
        else:
            yield line


def _split_pair(lines: list[str]) -> list[tuple[str, str]]:
    """Return the rows that start `lines`, if they are two names above several ratings each."""
    names = _TWO_NAMES.fullmatch(lines[0])
    if not names:
        return []
    rows = []
    for line in takewhile(str.strip, lines):
        if not (row := _split_line(line, names.start("right"))):
            break
        rows.append(row)
    rating_counts = (len(_STATISTIC.findall("\n".join(side))) for side in zip(*rows, strict=True))
    return rows if min(rating_counts) > 1 else []


def _unfold_page(lines: list[str]) -> Iterator[str]:
    starts = Counter(
        match.start()
        for line in lines
        for match in _GUTTER_END.finditer(line, _MIN_COLUMN_WIDTH, _MAX_LINE_LENGTH)
    )
    if not starts:
        yield from lines
        return
    common_start = starts.most_common(1)[0][0]
    gutter = min(start for start in starts if start >= common_start - _MAX_INDENT)
    rows = [_split_line(line, gutter) for line in lines]
    if not _is_two_columns([row for row in rows if row]):
        yield from lines
        return
    right_column: list[str] = []
    for line, row in zip(lines, rows, strict=True):
        if row:
            yield row[0]
            right_column.append(row[1])
        elif any(right_column):  # A line that crosses the gutter ends the columns above it.
            yield from ("", *right_column, line)
            right_column = []
        else:
            yield line
            right_column = []
    yield from ("", *right_column)


def _split_line(line: str, gutter: int) -> tuple[str, str] | None:
    """Return the text on each side of index `gutter`, or None if `line` runs across it."""
    if len(line) <= gutter:
        return line, ""
    index = line.find("  ", gutter - 2, gutter + 2 * _MAX_INDENT)
    return (line[:index], line[index:]) if index >= 0 else None


def _is_two_columns(rows: list[tuple[str, str]]) -> bool:
    """Return false for a table, whose rows must stay whole."""
    if sum(bool(left.strip() and right.strip()) for left, right in rows) < _MIN_SHARED_LINE_COUNT:
        return False
    sides = list(zip(*rows, strict=True))
    if all(any(map(_STATISTIC.search, side)) for side in sides):
        return True
    prose_counts = (sum(len(line.split()) > 4 for line in side) for side in sides)
    return min(prose_counts) > max(len(rows) / 3, _MIN_PROSE_LINE_COUNT)
