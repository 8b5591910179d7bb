"""Read a table with a header row: CSV, cells pasted from a spreadsheet, or a Markdown table."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from py_rules import limits
from py_rules.errors import UserError
from py_rules.parsing.deadline import check_deadline
from py_rules.parsing.text import clean_excerpt, strip_markup

DELIMITERS = "\t;,|"

_LINE = re.compile(r"[^\n]++\n?|\n")
_MAX_LINE_LENGTH = 20_000
_MAX_ROW_COUNT = 3 * limits.CHARACTER_COUNT
# A spreadsheet keeps a leading plus sign as "'+2", and may format an integer as "2.00" or "2,0".
_FORMATTED_INTEGER = re.compile(r"['=]?([-+]?\d++)(?:[.,]0++)?")
# What a broken formula shows, in any language: "#REF!", "#DIV/0!", "#NAME?", "#N/A", "Err:502".
_ERROR_VALUE = re.compile(r"#[^\s#]{2,12}[!?]|#N/?[ADV]|Err:\d++|NaN")


class Row(NamedTuple):
    cells: list[str]
    source_text: str
    start: int
    end: int


def is_error_value(cell: str) -> bool:
    return bool(_ERROR_VALUE.fullmatch(cell))


def split_cells(line: str, delimiter: str) -> list[str]:
    """Return the cells of one `line`, or no cells if it is too long to be a header."""
    if len(line) > _MAX_LINE_LENGTH:
        return []
    return list(map(_clean_cell, next(_create_reader([line], delimiter), [])))


def iterate_rows(text: str, start: int, delimiter: str) -> Iterator[Row]:
    """Yield each row from index `start`, including empty ones. A quoted cell may span lines."""
    end = start

    def iterate_lines() -> Iterator[str]:
        nonlocal end
        for line in _LINE.finditer(text, end):
            end = line.end()
            yield line[0]

    try:
        for index, cells in enumerate(_create_reader(iterate_lines(), delimiter)):
            check_deadline()
            if index > _MAX_ROW_COUNT:
                raise UserError("sheet.error.crowd", most=limits.CHARACTER_COUNT)
            source_text = text[start:end].strip("\n")
            # An unclosed quote makes one cell of all the following rows.
            if "\n" in source_text and source_text.count('"') % 2:
                raise csv.Error
            yield Row(list(map(_clean_cell, cells)), source_text, start, end)
            start = end
    except csv.Error:
        raise UserError("sheet.error.table", text=clean_excerpt(text[start:end])) from None


def transpose_rows(rows: Sequence[Row], delimiter: str) -> list[Row]:
    """Return the columns of `rows`, for a table that has one character in each column."""
    width = max(len(row.cells) for row in rows)
    if width * len(rows) > limits.CHARACTER_TEXT_LENGTH // 10:
        raise UserError("sheet.error.crowd", most=limits.CHARACTER_COUNT)
    columns = zip(*(row.cells + [""] * (width - len(row.cells)) for row in rows), strict=True)
    return [
        Row(list(cells), delimiter.join(cells), rows[0].start, rows[-1].end) for cells in columns
    ]


def _create_reader(lines: Iterable[str], delimiter: str) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True)


def _clean_cell(cell: str) -> str:
    cell = cell.strip()
    if cell.isalnum() or not cell:
        return cell
    if not _FORMATTED_INTEGER.fullmatch(cell):
        cell = strip_markup(cell)
    integer = _FORMATTED_INTEGER.fullmatch(cell)
    return integer[1] if integer else cell
