"""Undo the typesetting of stat lines: bullets between fields, and page breaks inside a line."""

import re

from py_rules.parsing.deadline import check_deadline

_BULLET = re.compile(r" [•·◆♦▪●] ")
_BULLETED_LINE = re.compile(r"(?m)^(?:[^\n•·◆♦▪●]{1,200}+[•·◆♦▪●]){2}[^\n]*+")
# A stat line, from one of its first fields to a full stop or the next stat line.
_STAT_LINE = re.compile(r"(?is)\b(?:init|ac|ca|hd)\b(?:(?!\binit\b|\.(?:\s|$)).){1,1500}+")
_WILL = r"(?:will|vol):?\s?[-+] ?\d"
# Up to four short lines without fields, and then a line that continues a stat line.
_INTERRUPTION = re.compile(
    rf"(?i)(?P<lines>(?:\n++(?![-+]\d|[^\n]*{_WILL})[^\n;]{{1,60}}+(?=\n)){{1,4}}+)"
    rf"\n++(?=[-+]\d|[^\n:]*(?:;|{_WILL}))"
)
_PAGE_NUMBER = re.compile(
    r"(?im)^(?:page |p |- )?\d{1,3}(?:$| [-•·|]| (?-i:[A-Z]))|(?:page|[•·|]) \d{1,3}$"
)
_FIELD_VALUE = re.compile(r"(?i)\b\d*d\d|[-+]\d")
_UNIQUE_LABEL = re.compile(r"\b(?:AC|CA|HD|DV)\b")


def normalize_layout(text: str) -> str:
    if _BULLET.search(text):
        text = _BULLETED_LINE.sub(lambda line: _BULLET.sub("; ", line[0]), text)
    return _STAT_LINE.sub(lambda line: _remove_page_break(line[0]), text)


def _remove_page_break(stat_line: str) -> str:
    """Remove the page number, header and footer that precede the Will save of `stat_line`."""
    check_deadline()
    is_wrapped = 0 <= stat_line.find(";") < stat_line.rfind("\n")
    may_have_break = is_wrapped and (
        "\n+" in stat_line or "\n-" in stat_line or _PAGE_NUMBER.search(stat_line)
    )
    for match in _INTERRUPTION.finditer(stat_line) if may_have_break else ():
        before, after = stat_line[: match.start()], stat_line[match.end() :]
        if ";" not in before or re.search(rf"(?i)\b{_WILL}", before):
            break
        if _is_page_break(before, match["lines"], after):
            return f"{before}\n{after}"
    return stat_line


def _is_page_break(before: str, lines: str, after: str) -> bool:
    starts_next_creature = set(_UNIQUE_LABEL.findall(before)) & set(_UNIQUE_LABEL.findall(after))
    if starts_next_creature or _FIELD_VALUE.search(lines):
        return False
    follows_label = before[-1].isalpha()
    if follows_label and after[0] in "+-":
        return bool(re.search(r"\d", lines))
    # In "Will\n3\nAL N", the number is the value.
    is_value = follows_label and lines[1:].isdecimal() and after[0].isalpha()
    return bool(_PAGE_NUMBER.search(lines)) and not is_value
