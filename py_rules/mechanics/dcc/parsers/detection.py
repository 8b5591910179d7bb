"""Detect DCC statistics in text without loading the DCC text parser."""

import re
from functools import lru_cache

from py_rules.mechanics.dcc.parsers.labels import FIELDS_BY_LABEL, IDENTITY_FIELDS, SCORE_FIELDS
from py_rules.parsing.deadline import check_deadline, iterate_until_deadline
from py_rules.parsing.layout import validate_section_count
from py_rules.parsing.spelling import IDEOGRAPH, LETTER, fold_words

# English forms that no other text has, even once.
_DISTINCTIVE_STATISTIC = re.compile(
    r"(?im)\b(?=[0agilpsw])(?:(?:personality|intelligence|stamina|will)\s?:\s*[-+]?\d++\s?(?:[(;,]|$)"
    r"|0-?\s?level\s+occupation|level\)\s+occupation|generator settings$"
    r"|init(?:iative)?\b\s?:?\s*(?:[-+]\s?\d|0)|(?<=: )init\b[^;]{1,30};"
    r"|atk\b[^;]{1,200}[;,]\s*ac\b|will\s[-+]\d++(?:[;,.]|$)"
    r"|sv:?\s+(?:fort|ref|will)|(?<![a-z] )act\s+\d*+d\d)"
)
_LABEL_AND_NUMBER = re.compile(
    rf"(?<![^\n;,:.|/()\d、。]) ?((?:{LETTER}{{1,20}}+[ .]{{0,2}}+|{IDEOGRAPH} ?){{1,6}}+)"
    r"[:=|]?\s?[-+]?d?\d++(?! [a-z]{2,}+(?![ :]{1,2}[-+]?\d))"
)
_MAX_DISTANCE = 80
_MIN_SCORE_COUNT = 3


def has_dcc_statistics(text: str) -> bool:
    """Return true if `text` has a distinctive statistic, or several labeled numbers in a row."""
    if _DISTINCTIVE_STATISTIC.search(text):
        return True
    check_deadline()
    fields: set[str] = set()
    previous_end = 0
    for count, match in enumerate(iterate_until_deadline(_LABEL_AND_NUMBER.finditer(text))):
        validate_section_count(count)
        field = _get_field(match[1])
        if not field:
            continue
        if match.start() - previous_end > _MAX_DISTANCE:
            fields.clear()
        fields.add(field)
        previous_end = match.end()
        # A Risus character may have the cliches "Strength 4, Luck 3".
        has_scores = "personality" in fields and len(fields) >= _MIN_SCORE_COUNT
        if has_scores or len(fields - SCORE_FIELDS) > 1:
            return True
    return False


@lru_cache(maxsize=1024)
def _get_field(label: str) -> str:
    """Return the statistic that `label` names, or "" if it names none."""
    words = fold_words(label)
    # The label of a save may follow that of all saves, as in "JS Vig +3".
    field = FIELDS_BY_LABEL.get(words) or FIELDS_BY_LABEL.get(words[1:], "")
    return "" if field in IDENTITY_FIELDS or field == "irrelevant" else field
