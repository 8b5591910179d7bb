"""Detect Risus paragraphs among DCC text without loading the Risus text parser.

DCC text also has numbers in brackets. A Risus paragraph therefore needs a Risus label, two ratings
in a list, or a name above a very short list.
"""

import re

from py_rules.mechanics.risus.parsers.patterns import (
    CLICHE,
    CLOSING_BRACKET,
    DIE_SIZE,
    create_rating_pattern,
)
from py_rules.mechanics.risus.rules.sheet import CREATION_DICE

_CLICHES_LABEL = rf"(?im)\b(?<!sanity ){CLICHE}s?(?:\s?:|$)"
# A word with a nonzero rating, at the end of a list item.
_RATED_ITEM = r"(?m)[^\W\d]\s?" + create_rating_pattern(rf"[1-9]\d?{DIE_SIZE}") + r"(?:[,;]|\.?$)"
# A name above either one rated cliche or a list without brackets.
_SHORT_CHARACTER = (
    r"(?i)(?:name:)?[^:\n]++\n"
    rf"(?:[^:\n(\[]++{create_rating_pattern('[1-9]')}|(?:[^\d:]++[1-6],?){{2,20}})"
)
_ONE_DIGIT_RATING = create_rating_pattern(r"\d")
_BLANK_LINE_AFTER_CLICHE = (
    rf"(?im)(?<={_ONE_DIGIT_RATING})\n\n(?=[^\n:(\[]{{1,80}}+{_ONE_DIGIT_RATING}$|hook:|tale:)"
)
# One to five words that end at a colon or at the end of the line.
_HEADING = r"[^\s:]++(?: [^\s:]++){0,4}(?::|$|\n)"


def join_double_spaced_cliches(text: str) -> str:
    """Remove the blank lines between cliches, which are detected as a list only when together."""
    return re.sub(_BLANK_LINE_AFTER_CLICHE, "\n", text)


def has_risus_label(paragraph: str) -> bool:
    # A DCC adventure has hooks too, so "Hook" or "Tale" counts only together with a rating.
    has_hook_or_tale = re.search(
        r"(?im)^(?:hook|tale|amorce|accroche|aufhänger|gan(?:ch|ci)o|haczyk|钩子)\b", paragraph
    )
    if has_hook_or_tale and re.search(_RATED_ITEM, paragraph):
        return True
    # The first search is the much faster one.
    return bool(re.search(CLICHE, paragraph.lower()) and re.search(_CLICHES_LABEL, paragraph))


def has_cliche_list(paragraph: str) -> bool:
    rated_item_count = len(re.findall(_RATED_ITEM, paragraph))
    return rated_item_count > 1 or bool(re.fullmatch(_SHORT_CHARACTER, paragraph))


def starts_with_cliches(paragraph: str) -> bool:
    """Return true if the first line of `paragraph` has a label or a rating, so is not a name."""
    return bool(re.search(f"{_CLICHES_LABEL}|{CLOSING_BRACKET}", paragraph.partition("\n")[0]))


def is_item_list(paragraph: str, previous_paragraph: str) -> bool:
    """Return true if the list in `paragraph` is clearly gear, spells or part of a sentence."""
    from py_rules.mechanics.risus.parsers.labels import ITEM_KINDS, match_label
    from py_rules.mechanics.risus.parsers.ratings import estimate_dice_total

    if has_risus_label(paragraph):
        return False
    has_separate_heading = re.fullmatch(_HEADING, previous_paragraph) and re.search(
        _RATED_ITEM, paragraph.partition("\n")[0]
    )
    heading = previous_paragraph if has_separate_heading else paragraph
    if (label := match_label(heading.partition("\n")[0])) and label.kind in ITEM_KINDS:
        return True
    is_sentence = (
        paragraph.endswith(".") and not has_separate_heading and not re.match(_HEADING, paragraph)
    )
    return is_sentence and estimate_dice_total(paragraph) < CREATION_DICE
