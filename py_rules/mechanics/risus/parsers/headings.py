"""Select the line that names a Risus character, among the lines above its cliches."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from py_rules.mechanics.risus.parsers.line import Line
from py_rules.mechanics.risus.parsers.names import (
    has_personal_pronoun,
    is_description,
    is_group_name,
    is_name,
    is_remark,
    is_role,
    is_sign_off,
    is_title,
    split_heading,
)
from py_rules.parsing.deadline import iterate_until_deadline

_MAX_CANDIDATE_COUNT = 4
# Beyond this many lines of prose, a heading may be that of the prose and not of the cliches.
_MAX_PROSE_LINE_COUNT = 2
_MAX_PHRASE_WORD_COUNT = 4
_QUANTITY = re.compile(r"\d+ \w")
_NICKNAME = re.compile(r'"[A-Z]\w+(?: [A-Z]\w+)?"')


class Heading(NamedTuple):
    line_index: int
    alternatives: tuple[int, ...] = ()
    """The other lines that may be the name."""
    subtitle_index: int | None = None
    is_certain: bool = True
    skipped_index: int | None = None
    """An earlier line that has the form of a name, and was taken for a title."""


def is_name_candidate(lines: Sequence[Line], index: int) -> bool:
    """Return true if `lines[index]` has the form of a name, and is not part of a sentence."""
    line = lines[index]
    if line.kind != "text" or not is_name(line.text) or is_remark(line.text):
        return False
    previous_line = lines[index - 1] if index and not line.is_paragraph_start else None
    if previous_line:
        is_lowercase_text = previous_line.source.islower() and previous_line.kind == "list"
        is_after_title = previous_line.kind == "text" and is_title(previous_line.text)
        if previous_line.kind == "text" and _QUANTITY.match(line.text) and not is_after_title:
            return False
        if line.text.lstrip("-")[:1].islower() and not (is_lowercase_text or is_after_title):
            return False
        if line.is_continuation and previous_line.kind != "list":
            return False
        is_sentence_end = line.text.endswith(".") and previous_line.may_wrap
        if is_sentence_end and previous_line.kind != "list" and " " not in line.text:
            return False
        if previous_line.kind == "text" and is_sign_off(previous_line.text):
            return False
        if (
            re.match(r"[^:]{1,30}: |\D*\d$", line.text)
            and split_heading(line.text)[0] == (line.text.partition(": ")[0])
        ):
            # "Speed: fast" is a field, and "Nurse 3" in a list lacks its brackets.
            return ":" not in line.text and previous_line.kind != "list"
    next_line = lines[index + 1] if index + 1 < len(lines) else None
    if next_line and next_line.is_unbracketed and line.text[-1].isdigit() and previous_line:
        return False
    if next_line and next_line.kind == "text" and not next_line.is_paragraph_start:
        is_wrapped = next_line.is_continuation or (line.may_wrap and next_line.text[0].islower())
        return not (is_wrapped and is_description(line.text))
    return True


def may_continue_previous_line(lines: Sequence[Line], index: int) -> bool:
    """Return true if `lines[index]` may be the end of a wrapped line, or the value of a label."""
    if index == 0:
        return False
    line, previous_line = lines[index], lines[index - 1]
    if previous_line.is_empty_label:
        return not previous_line.is_loose_label or previous_line.kind != "contacts"
    if line.is_paragraph_start or previous_line.kind == "list":
        return False
    return previous_line.may_wrap and not is_name_candidate(lines, index - 1)


def select_heading(lines: Sequence[Line], start: int, end: int) -> Heading | None:
    """Select the name in `lines[start:end]`, the lines between two lists of cliches."""
    indexes = range(start, end)
    if labeled := [index for index in indexes if lines[index].kind == "name"]:
        return Heading(labeled[-1])
    candidates = [
        index for index in iterate_until_deadline(indexes) if is_name_candidate(lines, index)
    ]
    if titles := [index for index in candidates if is_title(lines[index].text)]:
        # A title between a name and its cliches, such as "Stats", does not hide the name.
        below_titles = [index for index in candidates if index > titles[-1]]
        candidates = below_titles or [index for index in candidates if index not in titles]
        if not candidates:
            return Heading(titles[-1], is_certain=False)
    candidates = _drop_phrases(lines, candidates)
    if candidates and not is_description(lines[candidates[-1]].text):
        *others, last = candidates
        candidates = [*(index for index in others if not is_group_name(lines[index].text)), last]
    elif len(candidates) > 2 and is_group_name(lines[candidates[0]].text):
        del candidates[0]
    if not candidates:
        # A quotation is passed over, unless it is a nickname and the only name.
        return (
            Heading(end - 1) if start < end and _NICKNAME.fullmatch(lines[end - 1].text) else None
        )
    subtitle_index = None
    if len(candidates) > 1 and _is_subtitle(lines, candidates[-2], candidates[-1], end):
        subtitle_index = candidates.pop()
    *others, index = candidates[-_MAX_CANDIDATE_COUNT:]
    if not others:
        return Heading(index, (), subtitle_index, _is_tied_to_cliches(lines, index, end))
    if _is_clear_choice(lines, others[-1], index, end):
        is_certain = _is_tied_to_cliches(lines, index, end)
        return Heading(index, (), subtitle_index, is_certain, others[-1])
    if is_mentioned(lines, others[-1], end) and not is_mentioned(lines, index, end):
        return Heading(others[-1], (index,), is_certain=False)
    return Heading(index, tuple(reversed(others)), is_certain=False)


def _drop_phrases(lines: Sequence[Line], candidates: Sequence[int]) -> list[int]:
    """Drop each candidate that reads as part of the text below an earlier, stronger candidate."""
    kept: list[int] = []
    for index in candidates:
        is_weak = is_description(lines[index].text) or may_continue_previous_line(lines, index)
        is_adjacent = bool(kept) and kept[-1] == index - 1
        is_strong_above = (
            bool(kept)
            and not is_description(lines[kept[-1]].text)
            and not may_continue_previous_line(lines, kept[-1])
        )
        word_count = split_heading(lines[index].text)[0].count(" ") + 1
        is_new_paragraph = lines[index].is_paragraph_start and word_count <= _MAX_PHRASE_WORD_COUNT
        is_text = is_description(lines[index].text) and not is_new_paragraph
        is_value = lines[index - 1].is_empty_label and not lines[index].is_paragraph_start
        if not (is_weak and is_strong_above and not is_adjacent and (is_text or is_value)):
            kept.append(index)
    return kept


def _is_subtitle(lines: Sequence[Line], name_index: int, index: int, end: int) -> bool:
    """Return true if `lines[index]` describes the name above it."""
    name, line = lines[name_index].text, lines[index]
    if not all(is_remark(between.text) for between in lines[name_index + 1 : index]):
        return False
    if is_description(name):
        return False
    if may_continue_previous_line(lines, name_index):
        return is_description(line.text) and line.text.count(" ") >= _MAX_PHRASE_WORD_COUNT - 1
    is_possible_title = name.lower().startswith("the ")
    if is_description(line.text):
        is_short = line.text.count(" ") < _MAX_PHRASE_WORD_COUNT - 1
        is_attached = index + 1 == end and not lines[end].is_paragraph_start
        # "Sabre-tooth tiger" may be a name below a heading.
        return not (is_short and (is_possible_title or (line.is_paragraph_start and is_attached)))
    is_repeated = line.text.lower() in lines[end].text.lower() or (
        end + 1 < len(lines) and line.text.lower() in lines[end + 1].text.lower()
    )
    is_long = line.is_full_width and len(split_heading(line.text)[0]) > 40
    is_role_line = is_role(line.text) or is_repeated or is_long
    return is_role_line and not line.is_paragraph_start and not is_possible_title


def _is_clear_choice(lines: Sequence[Line], other_index: int, index: int, end: int) -> bool:
    """Return true if `lines[index]` is the name, and the earlier candidate is a heading or text."""
    if may_continue_previous_line(lines, other_index) or is_description(lines[other_index].text):
        if may_continue_previous_line(lines, index) and index + 1 < end:
            return False
        return not is_role(lines[index].text) or other_index < index - 1
    if other_index == index - 1 and not lines[index].is_paragraph_start:
        return False
    if is_mentioned(lines, index, end):
        return True
    if may_continue_previous_line(lines, index):
        return False
    if is_mentioned(lines, other_index, end) and not lines[index].is_paragraph_start:
        return False
    is_attached = not lines[index + 1].is_paragraph_start
    is_after_prose = any(len(line.source) > 40 for line in lines[other_index + 1 : index])
    return is_attached or (is_after_prose and not is_mentioned(lines, other_index, end))


def is_mentioned(lines: Sequence[Line], index: int, end: int) -> bool:
    """Return true if a sentence below `lines[index]` has a word of that name as its subject."""
    words = set(re.findall(r"\w{2,}", split_heading(lines[index].text)[0].lower())) - {"the"}
    text = "\n".join(line.text for line in lines[index + 1 : end])
    subjects = re.findall(
        r"\b([^\W\da-z]\w{1,30})(?:(?:'s|, (?:an?|the)| is| was| has| will| est| [a-z]+(?:s|ed)"
        r"| ist| war| hat| wurde| era| fue| tiene| è| ha| jest| ma| był[ao]?)\b|(?=[是有在曾]))",
        text,
    )
    return not words.isdisjoint(map(str.lower, subjects))


def _is_tied_to_cliches(lines: Sequence[Line], index: int, end: int) -> bool:
    """Return false if `lines[index]` may be a heading or a fragment of unrelated prose."""
    line = lines[index]
    name = split_heading(line.text)[0]
    if is_description(name) and name.count(" ") >= _MAX_PHRASE_WORD_COUNT - 1:
        return index == 0 and end == 1
    prose_end = next((other for other in range(index + 1, end) if lines[other].is_label), end)
    prose = [other for other in lines[index + 1 : prose_end] if not is_remark(other.text)]
    if name[:1].islower() and index and not lines[end].source.islower():
        return line.is_paragraph_start and not prose and name.count(" ") < 2
    if not prose or is_mentioned(lines, index, end):
        return True
    if prose_end == end and lines[end].kind == "list" and prose[-1].text.endswith(":"):
        return False  # "For example:".
    has_pronoun = any(has_personal_pronoun(other.text) for other in prose[:2])
    return index == 0 or len(prose) <= _MAX_PROSE_LINE_COUNT or has_pronoun
