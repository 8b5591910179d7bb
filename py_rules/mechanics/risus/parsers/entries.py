"""Group the lines of Risus text by character.

Every character has a list of cliches, so the lists are found first. The lines between two lists
decide whether the second one starts another character. If they leave it open, there are two
entries, each with a doubt, because a merged pair would give one plausible but wrong total.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from py_rules.mechanics.risus.parsers.entry import Entry, create_named_entry
from py_rules.mechanics.risus.parsers.gap import Gap
from py_rules.mechanics.risus.parsers.headings import (
    is_mentioned,
    is_name_candidate,
    may_continue_previous_line,
)
from py_rules.mechanics.risus.parsers.labels import STORY_KINDS
from py_rules.mechanics.risus.parsers.line import CLICHE_LABEL_KINDS, Line
from py_rules.mechanics.risus.parsers.names import (
    has_lowercase_words,
    has_personal_pronoun,
    is_description,
    is_group_name,
    is_name,
    is_remark,
    is_sign_off,
    is_title,
    split_heading,
)
from py_rules.mechanics.risus.parsers.ratings import SENTENCE_ENDINGS
from py_rules.parsing.deadline import iterate_until_deadline

_CHARACTER_LABEL_KINDS = (*STORY_KINDS, "name", "lucky_shots", "questing_dice", "tally")
_MAX_SECTION_LENGTH = 20
_MAX_CLICHE_WORD_COUNT = 4
_MAX_BARE_ENTRY_LENGTH = 4


def split_entries(lines: Sequence[Line]) -> Iterator[Entry]:
    """Yield an entry for each character, including one that has no cliches or no name."""
    entry: Entry | None = None
    start = 0
    for index, line in enumerate(iterate_until_deadline(lines)):
        if line.kind != "list" and line.kind not in CLICHE_LABEL_KINDS:
            continue
        if boundary := Gap(lines, start, index, entry).find_next_entry():
            next_entry, heading_index = boundary
            yield from _close_entry(entry, lines, start, heading_index, next_entry)
            entry = next_entry
        else:
            assert entry
            entry.add_lines(lines[start : index + 1])
        start = index + 1
    yield from _close_entry(entry, lines, start, len(lines), None)


def _close_entry(
    entry: Entry | None, lines: Sequence[Line], start: int, end: int, next_entry: Entry | None
) -> Iterator[Entry]:
    """Yield `entry` with its part of `lines[start:end]`, then each character without cliches."""
    is_run_in_roster = all(other.has_run_in_name for other in (entry, next_entry) if other)
    starts = [
        index
        for index in iterate_until_deadline(range(start, end))
        if _starts_section(lines, index, start if entry else None)
        or (is_run_in_roster and _is_unrated_run_in(lines[index]))
    ]
    if entry and not entry.heading:
        name_index = next(
            (index for index in range(start, end) if lines[index].kind == "name"), None
        )
        if name_index is not None and starts[:1] == [name_index]:
            entry.heading, entry.name_suggestions = lines[name_index].text, None
            starts.pop(0)
    sections = list(zip(starts, [*starts[1:], end], strict=False))
    if entry:
        entry.add_lines(lines[start : starts[0] if starts else end])
        if sections and not entry.disputed_lines:
            entry.disputed_lines = _find_separated_labels(lines[slice(*sections[0])])
        yield entry
    suggestions = next_entry.name_suggestions or () if next_entry else ()
    for section_start, section_end in iterate_until_deadline(sections):
        is_last = next_entry is None and section_end == end and entry is not None
        is_trailing_name = is_last and _is_trailing_name(lines, start, section_start)
        is_character = is_trailing_name or _is_unrated_character(lines[section_start:section_end])
        if is_character and lines[section_start].text not in suggestions:
            unrated_entry, body_start = create_named_entry(lines, section_start, section_end)
            unrated_entry.add_lines(lines[body_start:section_end])
            yield unrated_entry


def _find_separated_labels(section: Sequence[Line]) -> list[Line]:
    """Return labels such as "Hook:" that only a running header separates from their character."""
    is_header = is_title(section[0].text) or any(line.is_page_start for line in section[:2])
    if section[0].kind == "name" or not is_header:
        return []
    return [line for line in section if line.kind in _CHARACTER_LABEL_KINDS]


def _starts_section(lines: Sequence[Line], index: int, entry_end: int | None) -> bool:
    """Return true if `lines[index]` is a heading. The previous lists end at index `entry_end`."""
    line = lines[index]
    if line.kind == "name":
        return True
    is_after_list = index == entry_end and lines[index - 1].kind == "list"
    if not (line.is_paragraph_start or is_after_list) or not is_name_candidate(lines, index):
        return False
    if is_after_list and not line.is_paragraph_start:
        is_prose = is_description(line.text) or line.is_continuation or ": " in line.text
        following_lines = lines[index + 1 : index + _MAX_SECTION_LENGTH]
        body = takewhile(lambda other: other.kind == "text", following_lines)
        return not is_prose and _is_unrated_character([line, *body])
    next_text = lines[index + 1].text if index + 1 < len(lines) else ""
    if line.may_wrap and next_text[:1].islower() and has_lowercase_words(line.text):
        return False  # The first line of a sentence, such as "Pim, the youngest son of a".
    return not (may_continue_previous_line(lines, index) or is_description(line.text)) and (
        not re.match(r"[^:]+: ", line.text)
    )


def _is_unrated_character(section: Sequence[Line]) -> bool:
    """Return true if a heading and the lines below it, which have no ratings, describe a person."""
    heading, *body = section[:_MAX_SECTION_LENGTH]
    if heading.kind == "name" or _is_unrated_run_in(heading):
        return True
    if is_title(heading.text) or not body:
        return False
    if any(line.kind in _CHARACTER_LABEL_KINDS for line in section):
        return True
    name = split_heading(heading.text)[0]
    is_personal_name = name[:1].isupper() and not re.search(r"[\d:]|\W$", name.rstrip('."'))
    if not is_personal_name or is_group_name(name) or heading.text.endswith(":"):
        return False
    if is_mentioned(section, 0, min(3, len(section))) and (
        any(has_personal_pronoun(line.text) or " who " in line.text for line in body[:3])
        or _ends_with_unrated_column(section, 0)
    ):
        return True
    if body[0].is_paragraph_start:
        return False
    paragraph = list(takewhile(lambda line: not line.is_paragraph_start, body))
    if len(paragraph) > 1 and all(map(_is_unrated_cliche, paragraph[:3])):
        return True
    # A phrase or two below a heading is a whole entry only if no prose follows.
    return (
        len(body) <= _MAX_BARE_ENTRY_LENGTH
        and all(line.kind == "text" for line in paragraph)
        and (
            _is_unrated_cliche(paragraph[0])
            or any(_is_unrated_list(line.text) for line in paragraph)
        )
    ) or (paragraph[0].text.istitle() and _is_unrated_list(paragraph[0].text))


def _is_unrated_cliche(line: Line) -> bool:
    return (
        line.kind == "text"
        and line.text.count(" ") < _MAX_CLICHE_WORD_COUNT
        and not re.search(r".\d|[:=]|[.!?]$", line.text)
        and is_name(line.text)
        and not (is_title(line.text) or is_remark(line.text))
    )


def _is_unrated_run_in(line: Line) -> bool:
    """Return true for a line such as "Pim: Cook, Retired Poet"."""
    name, _, words = line.text.partition(": ")
    return line.kind == "text" and name.istitle() and words.istitle() and _is_unrated_list(words)


def _ends_with_unrated_column(lines: Sequence[Line], index: int) -> bool:
    """Return true if three phrases, one on each line, follow the prose below `lines[index]`."""
    phrase_count = 0
    for line in lines[index + 1 : index + _MAX_SECTION_LENGTH]:
        if line.kind != "text" or phrase_count == 3:
            break
        is_phrase = line.text[0].isupper() and line.text[-1].isalpha() and ". " not in line.text
        phrase_count = phrase_count + 1 if is_phrase and not line.is_continuation else 0
    return phrase_count == 3


def _is_unrated_list(text: str) -> bool:
    """Return true for a line such as "Cook, Retired Poet"."""
    items = re.split(r"[,;] | / ", text.rstrip("."))
    is_sentence = text.endswith(".") and not all(item[:1].isupper() for item in items)
    return (
        len(items) > 1
        and not (is_sentence or ":" in text or is_remark(text))
        and all(item.count(" ") < _MAX_CLICHE_WORD_COUNT for item in items)
        and not text.endswith(",")
    )


def _is_trailing_name(lines: Sequence[Line], start: int, index: int) -> bool:
    """Return true if the text ends with a name at `index`, as it does if the paste is truncated."""
    text = lines[index].text
    if index + 1 < len(lines) or text.count(" ") > 2 or re.search(r"[\d©/:!?]", text):
        return False
    return not (is_title(text) or has_lowercase_words(text)) and not any(
        line.is_label or is_sign_off(line.text) or line.text.endswith(SENTENCE_ENDINGS)
        for line in lines[start:index]
    )
