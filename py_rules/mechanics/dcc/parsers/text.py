"""Parse DCC text: stat lines, stat blocks, generator output and typed character sheets.

`statistic_scanner` finds the labeled values, `blocks` groups them by character, `heading` and
`name_labels` find the names, `block_values` accounts for the rest, and `record` validates.
"""

import re
from collections import Counter
from collections.abc import Iterator
from heapq import merge
from itertools import zip_longest
from operator import itemgetter
from typing import NamedTuple

from py_rules.errors import UserError
from py_rules.i18n.message import create_message
from py_rules.mechanics.dcc.parsers.block_values import collect_values, extract_free_text
from py_rules.mechanics.dcc.parsers.blocks import Block, split_blocks
from py_rules.mechanics.dcc.parsers.character_class import (
    complete_class_and_level,
    is_class_and_level,
)
from py_rules.mechanics.dcc.parsers.heading import HEADING_SEARCH_LENGTH, Heading, find_heading
from py_rules.mechanics.dcc.parsers.labels import FIELDS_BY_LABEL, SCORE_FIELDS
from py_rules.mechanics.dcc.parsers.name_labels import assign_name_labels
from py_rules.mechanics.dcc.parsers.page_layout import normalize_layout
from py_rules.mechanics.dcc.parsers.record import Record, create_characters
from py_rules.mechanics.dcc.parsers.statistic_scanner import Statistic
from py_rules.mechanics.dcc.rules.sheet import ABILITY_FIELDS, DccSheet
from py_rules.parsing.deadline import iterate_until_deadline
from py_rules.parsing.layout import get_max_line_length, is_wrapped_line
from py_rules.parsing.parsed_character import ParsedCharacter, RejectedEntry
from py_rules.parsing.spelling import fold_words
from py_rules.parsing.text import clean_excerpt

type _Entry = ParsedCharacter[DccSheet] | RejectedEntry

# Starts at the colon of "Guards (2): see area 3" or "Chief: same as above".
_CROSS_REFERENCE = re.compile(
    r"(?i):(?:(?<=\d\):)|(?=\s(?:stats\s)?(?:same\s)?as\sabove))"
    r"\s(?:as|same|see|use|like|identical|stats|hp)\b"
)
# "Ada, Level 1 Warrior", "Ada - farmer" and "Ada (Warrior 1)".
_NAME_AND_SUBTITLE = re.compile(r"(.+?)(?:, | - | \((?=[^()]*+\)$))(.+)")
_CREATURE_FIELDS = ("will", "armor", "hit_dice", "hit_points", "occupation")
_CONTEXT_LENGTH = 800
_MIN_NAMELESS_VALUE_COUNT = 3


class _Section(NamedTuple):
    """A block and its heading, whose span refers to the whole text."""

    block: Block
    heading: Heading
    name_label: Statistic | None = None


def parse_characters(text: str) -> Iterator[_Entry]:
    """Yield the entries in `text`, which `strip_markup` has normalized."""
    text = normalize_layout(text)
    blocks, name_labels = split_blocks(text)
    sections = _remove_running_headers(list(_find_sections(text, blocks)))
    labels_by_index, unassigned_labels = assign_name_labels(
        text, [section.block for section in sections], name_labels
    )
    sections = [
        _attach_name_label(text, section, labels_by_index.get(index))
        for index, section in enumerate(sections)
    ]
    if not any(map(_is_player_character, sections)):
        unassigned_labels = []  # Among stat lines, "Name:" may be that of a place or an item.
    located_entries = merge(
        _parse_sections(text, sections),
        _reject_cross_references(text, {section.block.start for section in sections}),
        _reject_name_labels(text, unassigned_labels),
        key=itemgetter(0),
    )
    return map(itemgetter(1), located_entries)


def _find_sections(text: str, blocks: list[Block]) -> Iterator[_Section]:
    """Yield each block that describes a character, and not an object such as "a door, AC 15"."""
    previous_end = 0
    for block in iterate_until_deadline(blocks):
        start = max(previous_end, block.start - HEADING_SEARCH_LENGTH)
        statistics = text[block.start : block.end + _CONTEXT_LENGTH].partition("\n\n")[0]
        heading = find_heading(text[start : block.start], statistics, follows_block=start > 0)
        heading = heading._replace(start=start + heading.start, end=start + heading.end)
        if _is_character(block, heading) and not _is_table_of_effects(text, block):
            yield _Section(block, heading)
        previous_end = block.end


def _remove_running_headers(sections: list[_Section]) -> list[_Section]:
    """A line that stands above several different names is a page header, and none of the names."""
    pairs = {section.heading.candidates for section in sections}
    counts = Counter(pair[0] for pair in pairs if len(pair) == 2)
    for index, section in enumerate(sections):
        names = section.heading.candidates
        if len(names) == 2 and counts[names[0]] > 1 and section.heading.is_adjacent:
            heading = section.heading._replace(candidates=names[1:], is_certain=True)
            sections[index] = section._replace(heading=heading)
    return sections


def _is_character(block: Block, heading: Heading) -> bool:
    value_count = block.count_values()
    if value_count >= _MIN_NAMELESS_VALUE_COUNT or block.statistics[0].is_generator_heading:
        return True
    is_named = heading.is_certain and block.start - heading.end <= len(":\n\n")
    has_key_field = not block.fields.isdisjoint(("will", "initiative"))
    if value_count > 1:
        return is_named or has_key_field or "occupation" in block.fields
    # "Vol. 2" is no Will save.
    is_marked = any(
        statistic.has_colon or not statistic.value.isdecimal() for statistic in block.statistics
    )
    return has_key_field and is_marked and (is_named or "will" in block.fields)


def _is_table_of_effects(text: str, block: Block) -> bool:
    """Return true for rows such as "| 32 | Sneezewort | +1 Luck |", which modify statistics."""
    if not block.fields.isdisjoint(_CREATURE_FIELDS):
        return False
    scores = {item.field for item in block.statistics if item.value.isdecimal()} & SCORE_FIELDS
    line_starts = [
        text[max(0, item.start - _CONTEXT_LENGTH) : item.start].rpartition("\n")[2]
        for item in block.statistics
    ]
    row_count = sum(line_start.count("|") > 1 for line_start in line_starts)
    return len(scores) < len(ABILITY_FIELDS) and 2 * row_count > len(line_starts)


def _attach_name_label(text: str, section: _Section, label: Statistic | None) -> _Section:
    """Give `section` its label, unless a heading in a later paragraph is nearer to a stat line."""
    heading = section.heading
    if (
        label
        and heading.is_certain
        and not _is_player_character(section._replace(name_label=label))
    ):
        is_superseded = (
            label.start < heading.start and text.find("\n\n", label.end, heading.start) >= 0
        )
        if is_superseded:
            return section
    return section._replace(name_label=label)


def _is_player_character(section: _Section) -> bool:
    block, fields = section.block, section.block.fields
    score_count = len(fields & SCORE_FIELDS)
    if block.statistics[0].is_generator_heading:
        return True
    if section.name_label or "occupation" in fields:
        return not fields.isdisjoint(ABILITY_FIELDS) or (
            "occupation" in fields and "hit_dice" not in fields
        )
    is_stat_line = (
        "hit_dice" in fields
        or fields >= {"attack", "action", "saves"}
        or (section.heading.is_inline and block.statistics[0].field in ("initiative", "attack"))
    )
    has_scores = score_count > 1 or (
        "attack" not in fields and not fields.isdisjoint(ABILITY_FIELDS)
    )
    return has_scores and (not is_stat_line or "class" in fields)


def _get_start(section: _Section) -> int:
    if section.name_label:
        return min(section.name_label.start, section.block.start)
    is_generated = section.block.statistics[0].is_generator_heading
    return section.block.start if is_generated else section.heading.start


def _parse_sections(text: str, sections: list[_Section]) -> Iterator[tuple[int, _Entry]]:
    column_width = get_max_line_length(text)
    for section, next_section in iterate_until_deadline(zip_longest(sections, sections[1:])):
        start, block = _get_start(section), section.block
        end = min(
            _get_start(next_section) if next_section else len(text),
            block.end + HEADING_SEARCH_LENGTH,
        )
        record = _create_record(text, section, start, max(end, block.end))
        if record.format_key == "sheet.form.purple_text":
            _join_wrapped_values(record, text, section, column_width)
        # The next heading may only be the title of a part of this character.
        if next_section and not block.get_shared_fields(next_section.block):
            _report_detached_values(record, text, next_section.block)
        try:
            entries: list[_Entry] = list(create_characters(record))
        except UserError as error:
            entries = [RejectedEntry(record.source_text, error)]
        yield from ((block.start, entry) for entry in entries)


def _create_record(text: str, section: _Section, start: int, end: int) -> Record:
    block, heading, label = section
    is_npc = not _is_player_character(section)
    is_generated = block.statistics[0].is_generator_heading
    format_name = "stat_line" if is_npc else "purple_text" if is_generated else "dcc_text"
    last_index = max(block.end, label.end if label else 0)
    paragraph_end = text.find("\n\n", last_index, end)
    source_text = text[start : end if paragraph_end < 0 else paragraph_end].strip()
    record = Record(source_text, f"sheet.form.{format_name}")
    record.is_npc, record.traits = is_npc, source_text
    collect_values(record, text, block, start if label else max(start, heading.end), end)
    if name := _extract_labeled_name(text, section):
        record.names, record.is_name_certain = (name,), True
    elif is_generated:
        if heading.is_certain and block.start - heading.end == 1:
            unused_text = clean_excerpt(heading.candidates[0])
            record.notes.append(create_message("sheet.note.title", text=unused_text))
    elif is_npc or not all(map(is_class_and_level, heading.candidates)):
        record.names, record.is_name_certain = heading.candidates, heading.is_certain
        record.subtitle = heading.subtitle
        _split_subtitle(record)
    if not is_npc:
        scores = (other.start for other in block.statistics if other.field in SCORE_FIELDS)
        complete_class_and_level(record, text[start : next(scores, block.start)])
    return record


def _extract_labeled_name(text: str, section: _Section) -> str:
    label = section.name_label
    if label is None:
        return ""
    starts = (other.start for other in section.block.statistics if other.start > label.start)
    return extract_free_text(text, label, next(starts, len(text)))


def _split_subtitle(record: Record) -> None:
    """An NPC's name keeps its comma, as in "Orc, elder", unless only the first part is capitals."""
    match = _NAME_AND_SUBTITLE.fullmatch(record.names[0]) if record.is_name_certain else None
    if not match:
        return
    name, subtitle = match[1], match[2]
    is_bracketed = record.names[0][len(name) :].startswith(" (")
    if not record.is_npc or (
        name.isupper() and subtitle.islower() and not re.search(r"[()\d]", subtitle)
    ):
        record.names = (name,)
        record.subtitle = subtitle.removesuffix(")") if is_bracketed else subtitle


def _join_wrapped_values(record: Record, text: str, section: _Section, column_width: int) -> None:
    """Extend a generated character's name and occupation with a continuation on the next line."""
    for statistic in (section.name_label, *section.block.statistics):
        if not statistic or statistic.field not in ("name", "occupation"):
            continue
        line_start = text.rfind("\n", max(0, statistic.end - _CONTEXT_LENGTH), statistic.end) + 1
        line, _, remainder = text[
            max(line_start, statistic.end - _CONTEXT_LENGTH) : statistic.end + _CONTEXT_LENGTH
        ].partition("\n")
        next_line = remainder.partition("\n")[0]
        value = (
            record.get_value("occupation")
            if statistic.field == "occupation"
            else "".join(record.names)
        )
        is_next_field = ":" in next_line or line_start + len(line) + 1 == section.block.start
        is_funnel = statistic.field == "occupation" and record.get_value("level") == "0"
        if not value or not next_line or is_next_field or not line.endswith(value):
            continue
        if is_wrapped_line(line, next_line, 0 if is_funnel else column_width):
            if statistic.field == "name":
                record.names = (f"{value}\n{next_line}",)
            else:
                record.values["occupation"] = [f"{value}\n{next_line}"]


def _report_detached_values(record: Record, text: str, next_block: Block) -> None:
    for statistic in next_block.statistics:
        if statistic.field in ("will", "action") and next_block.statistics[0].field != "initiative":
            record.unexplained_texts.setdefault(
                statistic.field, text[statistic.start : statistic.end]
            )


def _reject_cross_references(text: str, block_starts: set[int]) -> Iterator[tuple[int, _Entry]]:
    """Reject each entry such as "Guards (2): as above", whose target is ambiguous."""
    for reference in iterate_until_deadline(_CROSS_REFERENCE.finditer(text)):
        index = reference.start()
        name = re.split(r"[;\n]", text[max(0, index - _CONTEXT_LENGTH) : index])[-1].strip()
        if index + len(": ") not in block_starts and fold_words(name)[:1] not in FIELDS_BY_LABEL:
            line = name + text[index : index + _CONTEXT_LENGTH].partition("\n")[0]
            error = UserError("sheet.error.as_above", text=clean_excerpt(name))
            yield index, RejectedEntry(line, error)


def _reject_name_labels(text: str, labels: list[Statistic]) -> Iterator[tuple[int, _Entry]]:
    for label in sorted(labels, key=lambda label: label.start):
        if name := extract_free_text(text, label, len(text)):
            error = UserError("sheet.error.no_statistics", name=clean_excerpt(name))
            yield label.start, RejectedEntry(text[label.start : label.end] + name, error)
