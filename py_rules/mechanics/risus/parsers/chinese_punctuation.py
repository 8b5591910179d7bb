"""Rewrite Chinese punctuation and spacing in the Western form that the Risus parser expects."""

import re

from py_rules.parsing.spelling import IDEOGRAPH

_NUMERALS = "一二三四五六"
_PUNCTUATION_TABLE = str.maketrans("、。【】〔〕", ",.[][]")
_CHINESE_CHARACTER = re.compile(f"{IDEOGRAPH}|[、。【】〔〕]")
# Group 1 is a heading that is alone in its brackets. A list number leaves nothing.
_HEADING_MARKUP = re.compile(
    rf"(?m)^(?:【({IDEOGRAPH}{{2,20}}+)】$|[\d{_NUMERALS}七八九十]{{1,2}}、 ?)"
)
_NUMERAL_RATING = re.compile(rf"(?<={IDEOGRAPH}[(\[])[{_NUMERALS}](?=[)\]])")
_MISSING_SPACE = re.compile(
    # After a separator that has an ideograph on either side, or a rating before it.
    rf"(?:(?<=[,:;.])(?={IDEOGRAPH})|(?<={IDEOGRAPH}[,:;.])|(?<=[)\]][,;]))(?![\s,:;.\")\]]|$)"
    # Before a count such as "x3".
    rf"|(?<={IDEOGRAPH})(?=[xX]\d)"
)
# Between two rated cliches.
_MISSING_COMMA = re.compile(rf"(?<=\d[)\]]) ?(?={IDEOGRAPH}{{1,20}}+ ?[(\[]\d)")


def normalize_chinese_punctuation(text: str) -> str:
    """`strip_markup` has replaced the full-width forms in `text`. The line count is unchanged."""
    if not _CHINESE_CHARACTER.search(text):
        return text
    text = _HEADING_MARKUP.sub(r"\1", text).translate(_PUNCTUATION_TABLE)
    text = _NUMERAL_RATING.sub(lambda numeral: str(_NUMERALS.index(numeral[0]) + 1), text)
    return _MISSING_COMMA.sub(", ", _MISSING_SPACE.sub(" ", text))
