"""Mark the lines that list ratings: the cliches, and the items below a label such as "Gear:"."""

import re

from py_rules import limits
from py_rules.mechanics.risus.parsers.labels import ITEM_KINDS
from py_rules.mechanics.risus.parsers.line import (
    CLICHE_LABEL_KINDS,
    MIN_PROSE_LENGTH,
    Line,
    join_lines,
)
from py_rules.mechanics.risus.parsers.names import (
    has_lowercase_words,
    is_name,
    split_heading,
    strip_age_or_total,
)
from py_rules.mechanics.risus.parsers.patterns import CAPITAL, CLICHE, SIMPLE_RATING
from py_rules.mechanics.risus.parsers.ratings import (
    RATING,
    add_missing_brackets,
    count_ratings,
    estimate_dice_total,
    get_text_before_rating,
    has_delimited_rating,
)
from py_rules.mechanics.risus.rules.sheet import CREATION_DICE
from py_rules.parsing.deadline import iterate_until_deadline
from py_rules.parsing.spelling import IDEOGRAPH

# Words that occur in a sentence about a cliche, and not in the cliche.
_SENTENCE_WORD = re.compile(
    r"^(?:He|She|It|They|You|We|If|When|For|There|This|These|Il|Elle|Er|Sie|Wenn|Él|Ella|Si|Lui"
    r"|Lei|Se|Ona|Jeśli|Gdy) [a-z]|^(?:[他她你]|如果|例如)"
    r"|\b(?:[Yy]ou|[Ww]e|[Vv]ous|[Nn]ous|il|elle|should|must|may|might) [a-z]|\b[Qq]uand "
    r"|[a-z]{4}\. [A-Z]"
    r"|^(?:(?!\b(?i:who|that|which|que|che|któr[aye])\b|, d(?:er|ie|as) ).){0,200}?"
    r" (?:is|are|was|were|has|would|ist|sind|hat|es|tiene|è|sono|jest|są) "
)
_CONTEXT_LENGTH = 500
_LEADING_RATING = rf"(?:\(\d\)|\[\d\]|[1-6]) {CAPITAL}[^\d\n()\[\]:.]{{1,80}}+$"
_LEADING_RATINGS = re.compile(rf"(?m)^{_LEADING_RATING}(?:\n{_LEADING_RATING})*+")
_LIST_START = re.compile(rf"(?i){CLICHE}|[^\W\d][^\n]*{SIMPLE_RATING}")
# What follows a rating in mid-sentence: "(3), whether or not he can play".
_SENTENCE_REST = re.compile(r"(?:,| and| or)? [a-zà-ÿ][^\s()]*+(?: [^\s()]++){3}")
# Chinese has no capitals. A short phrase is a cliche, unless its line ends like a sentence.
_CHINESE_ITEM = re.compile(rf"{IDEOGRAPH}{{1,10}}+ ?{SIMPLE_RATING}.*+(?<![.!?])")
_NEXT_ITEM = re.compile(r", [A-Z]")
_OPEN_ITEM = re.compile(r"[)\]}]\**(?:,|; ?\w| and| &)[^()\[\]]*+(?<![.!?])$")


def move_leading_ratings(text: str) -> str:
    """Convert a column of "(4) Pilot" to "Pilot (4)". Remove the number of a note or a name."""

    def convert_column(column: re.Match[str]) -> str:
        rows = [row.split(" ", 1) for row in column[0].split("\n")]
        numbers = [int(rating.strip("()[]")) for rating, _ in rows]
        is_bare = rows[0][0].isdigit()
        lines_above = text[max(0, column.start() - _CONTEXT_LENGTH) : column.start()]
        lines_below = text[column.end() : column.end() + _CONTEXT_LENGTH]
        paragraph = lines_above.rpartition("\n\n")[2] + lines_below.partition("\n\n")[0]
        if is_bare and re.search(SIMPLE_RATING, paragraph):  # Quantities: "2 Torches".
            return column[0]
        if numbers != list(range(numbers[0], numbers[0] + len(rows))):
            if sum(numbers) < CREATION_DICE - 2:
                return column[0]
            return "\n".join(
                f"{words} ({rating})" if is_bare else f"{words} {rating}" for rating, words in rows
            )
        is_paragraph_start = column.start() == 0 or text.endswith("\n\n", 0, column.start())
        is_name_line = len(rows) == 1 and bool(_LIST_START.match(text, column.end() + 1))
        is_note = numbers[0] == 1 and rows[0][1].count(" ") > 1
        is_number = is_paragraph_start and not is_bare and (is_name_line or is_note)
        return "\n".join(words for _, words in rows) if is_number else column[0]

    return _LEADING_RATINGS.sub(convert_column, text)


def convert_unbracketed_lists(lines: list[Line]) -> None:
    """Add brackets to "Pilot 4" below a cliche label, or in a list of two or more such items."""
    run: list[tuple[Line, str]] = []
    is_labeled = has_dashed_list = False
    for line in iterate_until_deadline([*lines, Line("text", "", 0)]):
        text = add_missing_brackets(line.text, is_labeled=is_labeled) if line.kind == "text" else ""
        if text:
            run.append((line, text))
            continue
        is_dashed = bool(run) and " - " in run[0][0].text[-8:]
        rating_count = sum(count_ratings(text) for _, text in run)
        if is_labeled or rating_count > 1 or (is_dashed and has_dashed_list):
            has_dashed_list |= is_dashed
            for run_line, run_text in run:
                run_line.text, run_line.is_unbracketed = run_text, True
        run, is_labeled = [], line.kind in CLICHE_LABEL_KINDS


def find_lists(lines: list[Line]) -> list[Line]:
    """Mark each line that lists ratings, and join it to a list that ends in mid-item."""
    result: list[Line] = []
    for index, line in enumerate(iterate_until_deadline(lines)):
        previous_line = result[-1] if result and not line.is_paragraph_start else None
        if line.kind == "text" and RATING.search(strip_age_or_total(line.text)):
            if previous_line and _is_open_list(previous_line) and ":" not in line.text[:40]:
                join_lines(previous_line, line)
                continue
            if previous_line and _is_list_start(result, line):
                join_lines(previous_line, line)
                previous_line.kind = "list"
                continue
            next_text = lines[index + 1].text if index + 1 < len(lines) else ""
            if _is_list(line, previous_line, next_text):
                line.kind = "list"
        result.append(line)
    return result


def _is_list_start(previous_lines: list[Line], line: Line) -> bool:
    """Return true if the first rating in `line` ends a cliche that starts on the previous line."""
    previous_line = previous_lines[-1]
    if previous_line.kind != "text" or not has_delimited_rating(line.text):
        return False
    if RATING.search(previous_line.text) or ": " in get_text_before_rating(line.text):
        return False
    is_continuation = line.is_continuation or (previous_line.may_wrap and line.text[0].islower())
    name, _, words = previous_line.text.partition(": ")
    if (
        words
        and is_name(name)
        and split_heading(previous_line.text)[1]
        and words[0].isupper()
        and not _SENTENCE_WORD.search(words)
    ):
        is_title_case = previous_line.may_wrap and not re.search(r"\b[a-z]{5}", words)
        return is_continuation or (is_title_case and words.count(" ") > 1)
    kind_above = previous_lines[-2].kind if len(previous_lines) > 1 else None
    if kind_above in CLICHE_LABEL_KINDS:
        return is_continuation or previous_line.may_wrap
    # A long cliche starts like a sentence, on a line of its own, and ends with its rating.
    text = previous_line.text
    return (
        is_continuation
        and line.text.endswith((")", "]"))
        and len(text) > MIN_PROSE_LENGTH
        and text[0].isupper()
        and not previous_line.is_continuation
        and has_lowercase_words(
            split_heading(text)[0] if is_name(text) and kind_above != "list" else text
        )
        and not _SENTENCE_WORD.search(f"{text} {line.text}")
        and ":" not in text
    )


def _is_open_list(line: Line) -> bool:
    """Return true for "Pilot (4)," and "Pilot (4), Night", but not for "Pilot (4): flies,"."""
    ending = line.text[-limits.NAME_LENGTH :]
    is_list = line.kind == "list" or (line.kind == "sidekick" and RATING.search(ending))
    return bool(is_list and _OPEN_ITEM.search(ending))


def _has_item_ending(text: str) -> bool:
    return text.rstrip(" *;").endswith((")", "]")) or bool(
        _OPEN_ITEM.search(text[-limits.NAME_LENGTH :])
    )


def _is_whole_list(text: str, ratings: list[re.Match[str]]) -> bool:
    """Return true if `text` ends with the dice of a whole character, whatever precedes them."""
    return (
        len(ratings) > 1
        and text[ratings[-1].end() :] in ("", ".")
        and all(text.startswith((",", ";", " and "), rating.end()) for rating in ratings[:-1])
        and estimate_dice_total(text) >= CREATION_DICE - 2
    )


def _is_list(line: Line, previous_line: Line | None, next_text: str) -> bool:
    """Distinguish a list from prose that mentions a rating: "She owes a Loan Shark (3) money"."""
    ratings = list(RATING.finditer(line.text))
    first_item = line.text[: ratings[0].start()]
    if previous_line and previous_line.kind in CLICHE_LABEL_KINDS:
        return True
    is_delimited = has_delimited_rating(line.text)
    ends_with_rating = not line.text[ratings[-1].end() :].strip(" *,;")
    has_next_rating = bool(RATING.search(next_text))
    is_after_list = bool(previous_line and previous_line.kind == "list")
    is_after_name = bool(
        previous_line and previous_line.kind == "text" and is_name(previous_line.text)
    )
    is_listed = is_after_list or has_next_rating or (is_after_name and len(ratings) > 1)
    if ends_with_rating and is_delimited and is_listed:
        return not (line.is_continuation and _SENTENCE_WORD.search(first_item))
    has_next_item = bool(_NEXT_ITEM.match(line.text, ratings[0].end()))
    if _is_whole_list(line.text, ratings) or (is_after_name and has_next_item):
        return True
    if _SENTENCE_WORD.search(first_item.rpartition(": ")[2]):
        return False
    has_sentence_start = first_item[:1].islower() or first_item.count(" ") > 5
    is_sentence = has_sentence_start and _SENTENCE_REST.match(line.text, ratings[-1].end())
    if is_sentence and not (is_after_list or line.text.islower() or len(ratings) > 2):
        return False
    is_capitalized = first_item[:1].isupper() or bool(_CHINESE_ITEM.match(line.text))
    if not previous_line or is_after_list:
        return is_delimited or ((has_next_rating or is_after_list) and is_capitalized)
    is_wrapped = previous_line.may_wrap and first_item[:1].islower() and not is_after_name
    if line.is_continuation or is_wrapped:
        return is_delimited and len(ratings) + has_next_rating > 1 and _has_item_ending(line.text)
    if is_after_name and is_capitalized and (ends_with_rating or not line.may_wrap):
        return True
    return is_delimited or (has_next_rating and not previous_line.may_wrap)


def find_items(lines: list[Line]) -> None:
    """Mark the lists that belong to a label such as "Gear:" or "Sidekick:"."""
    label: Line | None = None
    for index, line in enumerate(lines):
        previous_line = lines[index - 1]
        if (
            label
            and line.is_paragraph_start
            and (previous_line is not label or label.kind == "notes")
        ):
            label = None
        if line.kind == "cliches" and label and label.kind == "sidekick":
            line.kind = "item"  # The sidekick's own label.
        elif line.is_label:
            is_open = line.is_empty_label or line.source.endswith(",")
            is_sidekick = line.kind == "sidekick" and (is_open or not RATING.search(line.text))
            has_items = line.kind in ITEM_KINDS or (line.kind, previous_line.kind) == (
                "notes",
                "list",
            )
            label = line if is_sidekick or (has_items and is_open) else None
        elif (
            label
            and label.kind in ITEM_KINDS
            and not label.is_empty_label
            and not line.is_continuation
        ) or (label and _starts_character(lines, index, label)):
            label = None
        elif label and line.kind == "list":
            line.kind = "item"


def _starts_character(lines: list[Line], index: int, label: Line) -> bool:
    """Return true if `lines[index]`, in the paragraph of `label`, is not one of its items."""
    line, is_first = lines[index], lines[index - 1] is label
    if line.kind == "list":
        has_name = ": " in get_text_before_rating(line.text)
        is_detached = (
            line.is_paragraph_start and label.kind != "contacts" and not label.is_loose_label
        )
        if has_name and not is_first and ": " not in lines[index - 1].text:
            return True
        dice = estimate_dice_total(line.text)
        return (has_name or is_detached) and dice >= CREATION_DICE - 2
    if line.is_continuation or not is_name(line.text):
        return False
    if is_first and label.is_empty_label and label.kind != "notes":
        # "Enemies" may be the heading of a section, and not a label.
        return label.kind == "contacts" and (label.is_loose_label or line.is_paragraph_start)
    following_lines = lines[index + 1 : index + 2 + CREATION_DICE]
    dice = 0
    for following_line in following_lines:
        if following_line.kind != "list":
            return (
                dice >= CREATION_DICE - 1
                or (not dice and following_line.is_label)
                or label.kind == "sidekick"
            )
        dice += estimate_dice_total(following_line.text)
        if count_ratings(following_line.text) > 1:
            return True
    return dice >= CREATION_DICE - 1 or label.kind == "sidekick"
