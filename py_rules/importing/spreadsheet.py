"""Find the tables of characters in a text, and dispatch each row to the parser for its game."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice, takewhile
from typing import NamedTuple

from py_rules import limits
from py_rules.errors import UserError
from py_rules.i18n.message import Message, create_message
from py_rules.importing.sheet_types import Entry
from py_rules.mechanics.dcc.parsers.detection import has_dcc_statistics
from py_rules.mechanics.dcc.parsers.labels import FIELDS_BY_LABEL
from py_rules.mechanics.risus.parsers.detection import has_cliche_list
from py_rules.mechanics.risus.parsers.patterns import CLICHE
from py_rules.parsing.deadline import iterate_until_deadline
from py_rules.parsing.parsed_character import RejectedEntry
from py_rules.parsing.spelling import fold_words
from py_rules.parsing.spreadsheet import DELIMITERS, Row, iterate_rows, split_cells, transpose_rows
from py_rules.parsing.text import clean_excerpt

type _RowParser = Callable[[Sequence[str], str], Iterator[Entry]]

_MAX_COLUMN_COUNT = 200
_MAX_TRANSPOSED_ROW_COUNT = 200
_MAX_TITLE_DISTANCE = 10
_MAX_NOTE_COUNT = 10
_CONTEXT_LENGTH = 4_000
_SUMMARY_LABEL = re.compile(r"(?i)(?:party )?(?:totals?|average|avg|mean|sum):?")


class Table(NamedTuple):
    start: int
    end: int
    entries: list[Entry]


def read_table(text: str, start: int, min_start: int) -> Table | None:
    """Return the table whose header is the line at index `start`, or None if it is no header.

    If the line is a row of a transposed table, that table may start as early as `min_start`.
    """
    line = _get_line(text, start)
    for delimiter in sorted(DELIMITERS, key=line.count, reverse=True):
        if delimiter not in line:
            break
        header = split_cells(line, delimiter)
        if _is_level_table(header):
            end = text.find("\n\n", start)
            return Table(start, end if end >= 0 else len(text), [])
        if parse_row := _create_row_parser(header):
            rows = list(_iterate_table_rows(text, start, delimiter))
            if any(
                re.search(r"\d", row.source_text) and sum(map(bool, row.cells)) > 1
                for row in rows[1:]
            ):
                table_start = _find_title_start(text, start, min_start, delimiter)
                return Table(table_start, rows[-1].end, _parse_rows(rows, parse_row, delimiter))
        elif table := _read_transposed_table(text, start, min_start, delimiter):
            return table
    return None


def _get_line(text: str, start: int) -> str:
    end = text.find("\n", start)
    return text[start : end if end >= 0 else None]


def _create_row_parser(header: Sequence[str]) -> _RowParser | None:
    """Return None unless `header` has a column that identifies a character, and one of its game."""
    if len(header) > _MAX_COLUMN_COUNT:
        return None
    if any(re.search(CLICHE, cell.lower()) for cell in header):
        from py_rules.importing import risus_row

        labels = risus_row.get_column_labels(header)
        return partial(risus_row.parse_row, labels) if {"Name", "Clichés"} <= set(labels) else None
    from py_rules.mechanics.dcc.parsers import spreadsheet_row

    fields = spreadsheet_row.get_column_fields(header)
    has_identity = not {"name", "occupation", "class"}.isdisjoint(fields)
    has_statistic = not {"will", "saves", "save_list", "personality"}.isdisjoint(fields)
    return partial(spreadsheet_row.parse_row, fields) if has_identity and has_statistic else None


def _is_level_table(header: Sequence[str]) -> bool:
    from py_rules.mechanics.dcc.parsers import spreadsheet_row

    return len(header) <= _MAX_COLUMN_COUNT and spreadsheet_row.is_level_table(header)


def _iterate_table_rows(text: str, start: int, delimiter: str) -> Iterator[Row]:
    """Yield the header and each row, up to another header or a paragraph of character text."""
    rows = iterate_rows(text, start, delimiter)
    header = next(rows)
    yield header
    follows_blank_line = False
    for row in rows:
        if follows_blank_line and row.source_text and len(row.cells) != len(header.cells):
            following_text = text[row.start : row.start + _CONTEXT_LENGTH]
            # A name may be a paragraph by itself.
            paragraphs = following_text.split("\n\n")[: 1 if delimiter in row.source_text else 2]
            line_widths = {len(split_cells(line, delimiter)) for line in paragraphs[0].split("\n")}
            is_text = any(has_dcc_statistics(part) or has_cliche_list(part) for part in paragraphs)
            if is_text and len(header.cells) not in line_widths:
                return
        is_label_row = sum(map(bool, row.cells)) > 1 and not any(map(_is_number, row.cells))
        if is_label_row and _create_row_parser(row.cells):
            return
        follows_blank_line = not row.source_text.strip(" ")
        yield row


def _is_number(cell: str) -> bool:
    return cell.lstrip("+-").isdecimal()


def _find_title_start(text: str, start: int, min_start: int, delimiter: str) -> int:
    """Return the start of the rows above a header that have at most one value each."""
    for _ in range(_MAX_TITLE_DISTANCE):
        line_start = max(min_start, text.rfind("\n", min_start, max(min_start, start - 1)) + 1)
        line = text[line_start:start].rstrip("\n")
        if (
            start <= min_start
            or not line.endswith(delimiter)
            or sum(map(bool, split_cells(line, delimiter))) > 1
        ):
            break
        start = line_start
    return start


def _read_transposed_table(text: str, start: int, min_start: int, delimiter: str) -> Table | None:
    """Read a table whose first column has the labels, from "Name" or a blank corner down."""
    search_start = max(min_start, start - _CONTEXT_LENGTH)
    for line in reversed(list(re.compile(r"(?m)^.++").finditer(text, search_start, start))):
        label = line[0].lstrip("| ").partition(delimiter)[0]
        is_corner = not label and bool(line[0].strip(f"{delimiter} -:"))
        is_name_label = FIELDS_BY_LABEL.get(fold_words(label)) == "name" and ":" not in label
        if delimiter in line[0] and (is_name_label or (is_corner and _is_first_row(text, line))):
            all_rows = islice(
                iterate_rows(text, line.start(), delimiter), _MAX_TRANSPOSED_ROW_COUNT
            )
            rows = list(takewhile(lambda row: row.source_text, all_rows))
            columns = [column for column in transpose_rows(rows, delimiter) if any(column.cells)]
            parse_row = _create_row_parser(columns[0].cells)
            if parse_row and rows[-1].end > start:
                return Table(line.start(), rows[-1].end, _parse_rows(columns, parse_row, delimiter))
            break
    return None


def _is_first_row(text: str, line: re.Match[str]) -> bool:
    return not text[max(0, line.start() - 2) : line.start()].strip("\n")


def _parse_rows(rows: Sequence[Row], parse_row: _RowParser, delimiter: str) -> list[Entry]:
    header, width = rows[0], len(rows[0].cells)
    entries: list[Entry] = []
    for row in iterate_until_deadline(rows[1:]):
        values = [cell for cell in row.cells if cell.strip("-:")]
        if len(values) == 1 or (values and _SUMMARY_LABEL.fullmatch(values[0])):
            # This is a subtitle, a footer or a character without values.
            note = create_message("sheet.note.skipped_row", text=clean_excerpt(values[0]))
            _add_note(entries, note)
        elif values:
            source_text = f"{header.source_text[:_CONTEXT_LENGTH]}\n{row.source_text}"
            try:
                if any(row.cells[width:]):
                    raise UserError(
                        "sheet.error.row_width",
                        text=clean_excerpt(row.source_text),
                        delimiter=delimiter,
                    )
                entries += parse_row((row.cells + [""] * width)[:width], source_text)
            except UserError as error:
                entries.append(RejectedEntry(source_text, error))
            if len(entries) > limits.CHARACTER_COUNT:
                raise UserError("sheet.error.crowd", most=limits.CHARACTER_COUNT)
    return entries


def _add_note(entries: list[Entry], note: Message) -> None:
    """Show `note` with the last of `entries`, unless that already has several."""
    if (
        entries
        and not isinstance(entry := entries[-1], RejectedEntry)
        and len(entry.notes) < _MAX_NOTE_COUNT
    ):
        entries[-1] = entry._replace(notes=(*entry.notes, note))
