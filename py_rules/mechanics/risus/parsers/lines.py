"""Convert Risus text to logical lines: one for each label, list of ratings or line of prose.

This stage undoes the layout. It drops page headers and footers, splits a line at each label, and
joins a list that wraps. It does not decide which character a line belongs to.
"""

import re
from collections.abc import Iterator
from itertools import islice

from py_rules import limits
from py_rules.errors import UserError
from py_rules.mechanics.risus.parsers.chinese_punctuation import normalize_chinese_punctuation
from py_rules.mechanics.risus.parsers.labels import (
    COUNT_KINDS,
    STATEMENT_KINDS,
    STORY_KINDS,
    STORY_WORD,
    Label,
    match_label,
)
from py_rules.mechanics.risus.parsers.line import (
    CLICHE_LABEL_KINDS,
    MIN_PROSE_LENGTH,
    Line,
    join_lines,
)
from py_rules.mechanics.risus.parsers.lists import (
    convert_unbracketed_lists,
    find_items,
    find_lists,
    move_leading_ratings,
)
from py_rules.mechanics.risus.parsers.minor_npcs import expand_minor_npcs
from py_rules.mechanics.risus.parsers.names import has_sidekick_remark
from py_rules.mechanics.risus.parsers.patterns import CLICHE, CONJUNCTION
from py_rules.mechanics.risus.parsers.ratings import RATING, SENTENCE_ENDINGS
from py_rules.parsing.deadline import check_deadline, iterate_until_deadline
from py_rules.parsing.layout import (
    get_max_line_length,
    has_unmatched_run,
    is_wrapped_line,
    validate_section_count,
)
from py_rules.parsing.spelling import IDEOGRAPH

# Alone at the start of a paragraph, a word such as "Tally" or "Quest" is more likely a name.
_NAME_LIKE_KINDS = ("tally", "sanity", "quest", "possible_tale", "age")
_MAX_LINE_COUNT = 10 * limits.CHARACTER_COUNT
_MAX_RATING_COUNT = 5 * limits.CHARACTER_COUNT
_MAX_LINE_LENGTH = limits.COMMAND_LENGTH
_MAX_UNRATED_LENGTH = 250_000
_MAX_WRAPPED_LINE_COUNT = 8
_MIN_COLUMN_WIDTH = 24
_WIDTH_WINDOW = 6
# A proportional font fits fewer characters on some lines.
_WIDTH_TOLERANCE = 0.85

_HEADER_OR_FOOTER = re.compile(
    r"(?i)[- ]{0,2}(?:(?:page|p\.|seite|p[áa]gina|strona|第) ?)?[1-9]\d{0,3}"
    r"(?: ?(?:/|of|sur|von|d[ei]|z) ?\d{1,4})?(?: ?页)?[- ]{0,2}"
    r"|(?:https?://|www\.|©|copyright |\d\d?/\d\d?/\d\d)[^()\[\]]*"
    r"|(?:comments?|replies|commentaires?|likes?) ?\(\d+\)"
    r"|reply|like|share|(?:next|previous) (?:page|post)|read more|back to top"
)
_POSSIBLE_RATING = re.compile(r"[(\[{]\d|[1-6][,;\n]")
_LIST_NUMBER = re.compile(r"(?:\d{1,3}|[IVX]{1,5}|[a-zA-Z])[.):](?<!\D:)|(?:#|No\. ?)\d{1,3}\.?")
_INLINE_LABEL_START = re.compile(
    r"(?<=[.,;)\]|] )|(?<=[,;])"
    rf"|(?<= )(?=(?:(?i:{STORY_WORD}|{CLICHE}\S{{0,2}})|Description|{IDEOGRAPH}{{2,4}}) ?:)"
)
_WRAPPED_LABEL = re.compile(r"(?i)\b(lucky|questing|sanity)\n(?=shots?\b|dic?e\b|clich|tally)")
_UNFINISHED_ENDING = re.compile(
    r"(?:[^\W\d]-|[,&/]|(?<![-\w])(?:an?|the|of|and|or|with|to|for|by|from|in|on|at|as|is|are|was"
    r"|his|her|their|its|that|who|une?|les?|la|des?|du|et|THE|OF|AND"
    r"|und|der|das|eine[mnr]?|mit|von|el|los|las|del|una|que|di|il|della|che|oraz|przez|dla))$"
)


def read_lines(text: str, *, include_minor_npcs: bool = False) -> list[Line]:
    """Return the logical lines of `text`, which `strip_markup` has normalized."""
    text = normalize_chinese_punctuation(text)
    _validate_size(text)
    check_deadline()
    physical_lines = _read_physical_lines(move_leading_ratings(text))
    lines: list[Line] = []
    for line in iterate_until_deadline(_split_at_labels(physical_lines)):
        if lines and _is_wrapped_rating(lines[-1], line):
            join_lines(lines[-1], line)
        else:
            lines.append(line)
    if include_minor_npcs:
        lines = list(expand_minor_npcs(lines))
    convert_unbracketed_lists(lines)
    lines = find_lists(lines)
    find_items(lines)
    for index, line in enumerate(lines):
        # Without a colon or a list, "Clichés" is a heading. In lowercase it ends a sentence.
        if (
            line.kind in CLICHE_LABEL_KINDS
            and (line.is_loose_label or line.source[:1].islower())
            and all(other.kind != "list" for other in lines[index + 1 : index + 4])
        ):
            line.kind = "notes"
    return lines


def _validate_size(text: str) -> None:
    """Reject text that cannot be a roster, with checks that are much faster than parsing it."""
    if text.count("\n") > _MAX_LINE_COUNT:
        raise UserError("sheet.error.lines", most=_MAX_LINE_COUNT)
    if len(text) <= _MAX_LINE_LENGTH:
        return
    if get_max_line_length(text) > _MAX_LINE_LENGTH:
        raise UserError("sheet.error.long_line", most=_MAX_LINE_LENGTH)
    if has_unmatched_run(text, _POSSIBLE_RATING, _MAX_UNRATED_LENGTH):
        raise UserError("sheet.error.unrated_text", most=_MAX_UNRATED_LENGTH)
    if next(islice(_POSSIBLE_RATING.finditer(text), _MAX_RATING_COUNT, None), None):
        raise UserError("sheet.error.ratings", most=_MAX_RATING_COUNT)


def _read_physical_lines(text: str) -> Iterator[Line]:
    # Moving the line break keeps the line numbers.
    texts = _WRAPPED_LABEL.sub("\n\\1 ", text).split("\n")
    lengths = [len(line) for line in texts]
    is_paragraph_start, is_page_start, previous_text = True, False, ""
    for index, line in enumerate(map(str.strip, texts)):
        if not line or _LIST_NUMBER.fullmatch(line):
            is_paragraph_start = True
        elif _HEADER_OR_FOOTER.fullmatch(line) and not _is_count(previous_text, line):
            is_page_start = True
        else:
            is_paragraph_start &= not _continues_after_page_break(previous_text, line)
            window = lengths[max(0, index - _WIDTH_WINDOW) : index + _WIDTH_WINDOW]
            width = max(int(max(window) * _WIDTH_TOLERANCE), _MIN_COLUMN_WIDTH)
            next_text = texts[index + 1] if index + 1 < len(texts) else ""
            result = Line("text", line, index, is_paragraph_start=is_paragraph_start)
            result.is_full_width = bool(next_text) and is_wrapped_line(line, next_text, width)
            is_unfinished = bool(_UNFINISHED_ENDING.search(previous_text[-8:]))
            is_unfinished &= not previous_text.startswith("-")  # "-Sample Characters-".
            result.is_continuation = is_unfinished and not is_paragraph_start
            result.is_page_start = is_page_start
            yield result
            is_paragraph_start, is_page_start, previous_text = False, False, line


def _is_count(previous_text: str, text: str) -> bool:
    """Return true if `text` is the number of a label such as "Lucky Shots:", and not of a page."""
    label = match_label(previous_text) if text[0].isdigit() else None
    return bool(label and label.kind in COUNT_KINDS and not label.value.strip(" :"))


def _continues_after_page_break(previous_text: str, text: str) -> bool:
    is_unfinished = previous_text[-1:].isalpha() or previous_text.endswith(",")
    is_prose = len(previous_text) > MIN_PROSE_LENGTH and not previous_text.islower()
    return is_unfinished and is_prose and text[0].islower()


def _split_at_labels(physical_lines: Iterator[Line]) -> Iterator[Line]:
    previous_line: Line | None = None
    label_count = 0
    for line in physical_lines:
        label = match_label(line.text)
        if not label and not line.is_paragraph_start and has_sidekick_remark(line.text):
            label = Label("sidekick", line.text)
        if (
            label
            and label.kind in _NAME_LIKE_KINDS
            and line.is_paragraph_start
            and line.text.isalpha()
        ):
            label = None
        if label and label.is_loose and _is_ordinary_word(line, previous_line):
            label = None
        for index, (segment_label, source) in enumerate(
            _split_line(line.text, label, line.is_full_width)
        ):
            label_count += bool(segment_label)
            validate_section_count(label_count)
            segment = line if index == 0 else Line("text", "", line.start)
            segment.text = segment.source = source
            segment.is_full_width = line.is_full_width
            if segment_label:
                segment.kind, segment.text, segment.is_loose_label = segment_label
                segment.is_continuation = False
            if segment.kind in CLICHE_LABEL_KINDS and segment.text:
                label_line = Line(
                    segment.kind, "", line.start, is_paragraph_start=segment.is_paragraph_start
                )
                label_line.source = source.removesuffix(segment.text)
                yield label_line
                segment.kind, segment.source = "text", segment.text
                segment.is_paragraph_start = False
            yield segment
            previous_line = segment


def _is_ordinary_word(line: Line, previous_line: Line | None) -> bool:
    """Return true if a loose label, such as "tale.", continues a sentence."""
    if not previous_line or line.is_paragraph_start:
        return False
    if previous_line.is_loose_label or previous_line.source.endswith((")", "]")):
        return False
    is_uncapitalized = line.text[0].islower() or previous_line.source.isupper()
    return line.is_continuation or (is_uncapitalized and previous_line.may_wrap)


def _split_line(
    text: str, label: Label | None, is_full_width: bool
) -> Iterator[tuple[Label | None, str]]:
    """Yield each part of `text` with its label. `label` is the one that starts `text`."""
    start, value_start = 0, len(text) - len(label.value) if label else 0
    for boundary in iterate_until_deadline(_INLINE_LABEL_START.finditer(text)):
        index = boundary.start()
        if index <= max(start, value_start - 1) or text[index : index + 1] in ("", " "):
            continue
        is_after_punctuation = text[index - 2 : index].rstrip()[-1:] in tuple(".,;)]|")
        next_label = match_label(text[index : index + limits.NAME_LENGTH])
        is_count_end = bool(
            label and label.kind in (*STATEMENT_KINDS, "age") and is_after_punctuation
        )
        if next_label and not _is_inline_label(next_label, label, text, index):
            next_label = None
        if next_label and is_full_width and not label and text[index:].isalpha():
            next_label = None  # "Pilot (4), Tale" above "Spinner (3)".
        if next_label and not is_after_punctuation and next_label.kind in STORY_KINDS:
            # In mid-sentence these are ordinary words, except in a pair: "Hook: sea Tale: home".
            is_pair = label and {label.kind, next_label.kind} == {"hook", "tale"}
            next_label = next_label if is_pair else None
        if (next_label or is_count_end) and (label or text[start:index].strip(" |")):
            yield _create_segment(text[start:index].strip(" |"), label)
            start, label = index, next_label
            value_start = (
                min(len(text), index + limits.NAME_LENGTH) - len(label.value) if label else 0
            )
    yield _create_segment(text[start:].strip(), label)


def _is_inline_label(label: Label, previous_label: Label | None, text: str, index: int) -> bool:
    if label.kind in COUNT_KINDS:
        is_in_prose = previous_label and previous_label.kind in (*STORY_KINDS, "notes")
        return label.kind != "age" and not (is_in_prose and not label.value.strip(" .,;"))
    if label.is_loose:  # The last items of "Pilot (4), Hook, Tale".
        is_in_prose = previous_label and not previous_label.is_loose
        is_list_item = re.match(
            rf"(?i){STORY_WORD}(?: (?:{CONJUNCTION}|&) {STORY_WORD})?(?:,|\.?$)", text[index:][:40]
        )
        is_after_count = previous_label and previous_label.kind in COUNT_KINDS
        return bool(
            is_list_item
            and (is_after_count or not is_in_prose)
            and RATING.search(text[:index][-200:])
        )
    return ":" in text[index : index + 40] and (label.kind != "notes" or text[index].isupper())


def _create_segment(source: str, label: Label | None) -> tuple[Label | None, str]:
    """Match `label` again, because its value ends where `source` does."""
    if not label:
        return None, source
    return match_label(source) or label._replace(value=source), source


def _is_wrapped_rating(previous_line: Line, line: Line) -> bool:
    """Return true if `line` starts with a rating, or continues a bracket that is still open."""
    if line.kind != "text" or line.is_paragraph_start:
        return False
    if previous_line.kind in CLICHE_LABEL_KINDS:
        return False
    if RATING.match(line.text):
        return not previous_line.source.endswith(SENTENCE_ENDINGS) or previous_line.kind == "text"
    if previous_line.end - previous_line.start >= _MAX_WRAPPED_LINE_COUNT:
        return False
    ending = previous_line.source[-limits.NOTE_LENGTH :]
    is_open = re.search(r"\([^\d()][^()]*+$", ending)
    return bool(is_open and (previous_line.is_full_width or ")" in line.text.partition("(")[0]))
