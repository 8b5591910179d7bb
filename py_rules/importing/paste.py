"""Split pasted text into JSON, tables, DCC text and Risus text, and dispatch each part."""

import re
from collections.abc import Iterator

from py_rules.errors import UserError
from py_rules.importing.mixed_text import split_by_system
from py_rules.importing.sheet_types import Entry
from py_rules.mechanics.dcc.parsers.detection import has_dcc_statistics
from py_rules.mechanics.dcc.parsers.labels import list_labels
from py_rules.mechanics.risus.parsers.patterns import CLICHE
from py_rules.parsing.columns import unfold_columns
from py_rules.parsing.deadline import check_deadline
from py_rules.parsing.html_text import convert_pasted_html
from py_rules.parsing.json_documents import JsonDocumentReader
from py_rules.parsing.layout import (
    validate_number_spacing,
    validate_section_count,
    validate_separator_count,
    validate_text_density,
)
from py_rules.parsing.parsed_character import RejectedEntry
from py_rules.parsing.text import clean_excerpt, normalize_spaces, strip_markup

# An object, possibly inside arrays, at the start of a line. A wrong kind of quote also matches, so
# that it is reported as invalid JSON.
_JSON_START = re.compile(r"""(?m)^[ \t]*+(?:\[\s{0,200}+){0,4}\{\s{0,200}+["'“]""")
# A cell that has a label without its value, and so may be in the header row of a table.
_KEY_LABELS = "|".join((*list_labels("will"), *list_labels("personality"), "saves", f"{CLICHE}s?"))
_KEY_CELL = re.compile(
    rf"(?im)(?:[\t;,|]|^(?=[^\n\t;,|]{{2,30}}+[\t;,|]))[ \"*]{{0,4}}+({_KEY_LABELS})"
    r"(?: ?(?:score|save|#?1|\([a-z]{1,12}\)))?[ \"*.:]{0,4}+(?:[\t;,|]|$)"
)
_MAX_HEADER_CANDIDATE_COUNT = 2_000


def parse_paste(text: str) -> Iterator[Entry]:
    """Yield the characters in `text`, which may mix any of the supported formats."""
    text = normalize_spaces(text).replace("\r\n", "\n").replace("\r", "\n")
    start, reader = 0, JsonDocumentReader(text)
    while json_start := _JSON_START.search(text, start):
        from py_rules.importing.json_formats import parse_document

        yield from _parse_tables_and_text(text[start : json_start.start()])
        for document, end in reader.read_documents(json_start.start()):
            yield from (
                [document] if isinstance(document, RejectedEntry) else parse_document(document)
            )
            start = end
    yield from _parse_tables_and_text(text[start:])


def _parse_tables_and_text(text: str) -> Iterator[Entry]:
    # Every text format contains a digit or a colon. Skip the slower passes if `text` has neither.
    if not re.search(r"[\d:]", text):
        return
    validate_separator_count(text)
    text = convert_pasted_html(text)
    check_deadline()
    validate_number_spacing(text)
    validate_text_density(text)
    start = position = 0
    for _ in range(_MAX_HEADER_CANDIDATE_COUNT):
        check_deadline()
        key_cell = _KEY_CELL.search(text, position)
        if not key_cell:
            break
        from py_rules.importing.spreadsheet import read_table

        line_start = max(start, text.rfind("\n", position, key_cell.end(1)) + 1, position)
        if table := read_table(text, line_start, start):
            yield from _parse_text(text[start : table.start])
            yield from table.entries
            start = position = table.end
        else:
            position = text.find("\n", key_cell.end(1)) + 1 or len(text)
    else:
        raise UserError("sheet.error.tables", most=_MAX_HEADER_CANDIDATE_COUNT)
    yield from _parse_text(text[start:])


def _parse_text(text: str) -> Iterator[Entry]:
    check_deadline()
    text = strip_markup(unfold_columns(text))
    check_deadline()
    validate_section_count(text.count("\n\n"))
    has_dcc_text = has_dcc_statistics(text)
    check_deadline()
    for system, segment in split_by_system(text) if has_dcc_text else [("risus", text)]:
        if not segment:
            continue
        if system == "both":
            error = UserError("sheet.error.two_games", text=clean_excerpt(segment))
            yield RejectedEntry(segment, error)
        elif system == "dcc":
            from py_rules.mechanics.dcc.parsers import text as dcc_text

            yield from dcc_text.parse_characters(segment)
        else:
            from py_rules.mechanics.risus.parsers import text as risus_text

            yield from risus_text.parse_characters(segment, is_mixed_text=has_dcc_text)
