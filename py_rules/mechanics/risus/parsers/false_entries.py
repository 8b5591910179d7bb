"""Detect entries that have a heading and ratings, but may not be the character that they seem."""

import re
from collections.abc import Sequence
from itertools import pairwise, takewhile

from py_rules.mechanics.risus.parsers.entry import Entry
from py_rules.mechanics.risus.parsers.names import is_description, is_group_name
from py_rules.mechanics.risus.parsers.patterns import CAPITAL, CLICHE, SIMPLE_RATING
from py_rules.mechanics.risus.rules.sheet import CREATION_DICE, MAX_STARTING_DICE, RisusSheet

_MAX_USUAL_CLICHE_COUNT = 6
_MAX_LINE_COUNT_ABOVE_CLICHES = 20
_MAX_LINE_COUNT_BETWEEN_CLICHES = 8
_PROSE = re.compile(
    rf"[a-z\d]{{4}}\. [A-Z]|\d\. |\b(?i:{CLICHE})s?\b|^(?:\S+ ){{16}}|\be\.g\.|\w = |\([^()]*+$"
)
# A die roll, a range or a playing card, as in "9S - Jackal (1)".
_TABLE_KEY = re.compile(r"\d[-\d]*+[A-Za-z]?|[A-Z][a-z]?[CDHS]")
_NUMBER_ROW = re.compile(r"(?:[$£€+-]?\d[\d/.,%]*+(?: |$)){3,}+")
_SEPARATED_ITEM = re.compile(r"\d[)\]], ")
_UNSEPARATED_ITEMS = re.compile(rf"\d[)\]] ({CAPITAL}[^()\[\]:.]*+{SIMPLE_RATING}.*)")
_SINGULAR_LABEL = re.compile(rf"(?i){CLICHE} ?:")


def mark_stacked_names(entries: Sequence[Entry]) -> None:
    """Ask for the names if a PDF's columns were copied as two names and then two lists."""
    for entry, next_entry in pairwise(entries):
        if entry.skipped_heading and next_entry.last_list and not next_entry.heading:
            entry.name_suggestions = (entry.skipped_heading, entry.heading)
            next_entry.name_suggestions = (entry.heading, entry.skipped_heading)


def find_adjacent_list(entry: Entry) -> str:
    """Return the end of a line that may be from the next column of the page, or "".

    It follows a rating without the comma that separates the entry's other cliches.
    """
    texts = [line.text for line in entry.lines if line.kind == "list"]
    if entry.dice <= MAX_STARTING_DICE or not any(map(_SEPARATED_ITEM.search, texts)):
        return ""
    return next((match[1] for match in map(_UNSEPARATED_ITEMS.search, texts) if match), "")


def is_heading_doubtful(entry: Entry, sheet: RisusSheet) -> bool:
    """Return true if the heading of `entry` may not be the name of the owner of `sheet`."""
    return (
        _is_far_from_cliches(entry)
        or _has_interleaved_descriptions(entry)
        or _is_part_of_label(entry)
        or _may_be_rules_example(entry, sheet)
    )


def _is_far_from_cliches(entry: Entry) -> bool:
    """After half a page of prose, the heading may be that of a section with an example."""
    first_list = next((line for line in entry.lines if line.kind == "list"), entry.lines[0])
    is_named = entry.has_name_label and entry.lines[0].start <= entry.source_start + 1
    return not is_named and first_list.start - entry.source_start > _MAX_LINE_COUNT_ABOVE_CLICHES


def _has_interleaved_descriptions(entry: Entry) -> bool:
    """A PDF's columns may be copied as two names, two descriptions, and then two lists."""
    labels = [
        line.source.partition(":")[0]
        for line in takewhile(lambda line: line.kind != "list", entry.lines)
        if line.kind == "notes" and not line.is_loose_label
    ]
    return not entry.has_name_label and len(set(labels)) < len(labels)


def _is_part_of_label(entry: Entry) -> bool:
    """In "Main Cliché: Pilot (4)", the first word is no name."""
    line = entry.lines[0]
    is_same_line = line.start == entry.source_start and not entry.has_name_label
    return is_same_line and entry.heading.isalpha() and bool(_SINGULAR_LABEL.match(line.source))


def _may_be_rules_example(entry: Entry, sheet: RisusSheet) -> bool:
    """Return true if the unlabeled ratings of `entry` may be a sentence, a table or a roster."""
    if entry.has_name_label or entry.has_cliches_label:
        return False
    names = [cliche.name for cliche in sheet.cliches]
    lists = [line for line in entry.lines if line.kind == "list"]
    has_prose = any(line.kind == "text" and line.may_wrap for line in entry.lines)
    is_overlong = sheet.spent_dice > MAX_STARTING_DICE and (
        len(set(names)) < len(names)
        or (entry.has_run_in_name and is_description(entry.heading))
        or (len(names) > _MAX_USUAL_CLICHE_COUNT and (has_prose or is_description(entry.heading)))
    )
    is_table = (
        any(line.is_unbracketed and line.text[0].isdigit() for line in lists)
        or any(line.kind == "text" and _NUMBER_ROW.fullmatch(line.text) for line in entry.lines)
        or bool(entry.has_run_in_name and len(names) == 1 and _TABLE_KEY.fullmatch(entry.heading))
    )
    # The captions of a map are far apart, or so narrow that a rating has a line of its own.
    is_map = any(
        second.start - first.end > _MAX_LINE_COUNT_BETWEEN_CLICHES
        for first, second in pairwise(lists)
    ) or (
        len(names) == 1 and " " not in names[0] and any(line.end - line.start > 1 for line in lists)
    )
    is_roster = (
        is_group_name(entry.heading) and len(lists) > 1 and sheet.spent_dice != CREATION_DICE
    )
    is_sentence = names[0][0] in "()" or (
        has_prose and names[0][0].islower() and names[0].count(" ") > 2
    )
    is_prose = is_sentence or bool(_PROSE.search(names[0]))
    return is_overlong or is_table or is_map or is_roster or is_prose
