"""Find the statistics in text: each label that has a value of its type, outside of prose."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from py_rules.mechanics.dcc.parsers.labels import (
    FIELDS_BY_LABEL,
    FREE_TEXT_FIELDS,
    IDENTITY_FIELDS,
    IMMUNE,
    LABEL_PREFIXES,
    SAVE_FIELDS,
    SCORE_FIELDS,
)
from py_rules.parsing.deadline import iterate_until_deadline
from py_rules.parsing.spelling import LETTER, WORD, fold_word

BRACKETS = r"\((?:[^()]{1,400}+|\([^()]{0,100}+\)){1,20}+\)"
"""A regular expression fragment for a remark in brackets, which may contain brackets."""
RAW_VALUE = r"[-+]?\s?(?:[^\s;,()|/.。、\[\]]|[/.](?=[-+]?\d)|/(?=[aA]\b)){0,200}+"
"""A regular expression fragment for what stands in the position of a number, valid or not."""
ADJACENT = re.compile(rf"[*†]?(?: ?{BRACKETS})?[\s,;/|、]{{0,4}}(?:(?:and|&|-)\s)?")
"""Matches the whole text between two statistics that have nothing else between them."""

_TOKEN = re.compile(f"{WORD}|{BRACKETS}")
_NEXT_LABEL_WORD = re.compile(rf"[ \n.'()]{{0,2}}({WORD})")
_SEPARATOR = re.compile(
    r"\)?\.?(?: ?\([^()\d\n]{1,20}\))?(?P<colon>\s?[:=])?[\s|]{0,4}+"
    r"(?:(?P<comma>[,;] ?(?=[-+]\d))|-\s(?=[-+]\d))?"
)
# The value includes any further number, so that "+3 or +5" is not read as +3.
_NUMBER = re.compile(
    rf"[(\[]?(?=[-+]?\s?\d|{IMMUNE})({RAW_VALUE}(?:(?: ?(?:/|=|->|→|or|ou) ?| )[-+]?\d++(?!\w))*+"
    rf"(?:(?<=[a-z]) (?:to|vs)\b[^;\n]{{0,40}}+)?"
    r"(?: ?\((?:max\.?:? )?\d\d?(?: max)?\))?)[)\]]?"
)
_DICE = re.compile(
    r"(?i)(?:- |\()?(?=[\d½⅓¼]|[dwk]\d)((?:[^\s;,()|]|\s?[+/&x×]\s?"
    r"|[\s,]{1,2}(?:and |plus |et )?(?=\d*d\d)){1,400}+)"
)
_ALIGNMENT = re.compile(r"(?i)([lnc]|law\w*|loy\w*|neutr\w*|chao\w*)\b")
# A remark with a number, as in "16 (9 left)", may give the current score.
_LUCK = re.compile(
    r"(?i)(\d\d?(?: ?\([-+]?\d\))? ?\((?:[a-z]++[ :]{1,2}){0,3}+\d\d?(?: [a-z]++){0,3}+\))"
)
_VALUE_PATTERNS = {"alignment": _ALIGNMENT} | dict.fromkeys(
    ("action", "hit_dice", "luck_die"), _DICE
)
_VALUE_END = re.compile(r"""[ *†]{0,2}(?:[;,.|/()\n、。]|- |$)""")
_NEXT_WORD = re.compile(rf"(?: ?{BRACKETS})?[\s,;|/]{{0,4}}({WORD})([.:= ]{{0,3}}[-+]?\d)?")
_LEADING_NUMBER = re.compile(r"(?<![\w+-])[-+]?\d{1,2}(?: ?\([-+]?\d\))? $")
_LISTED_LABEL = re.compile(rf"[\s/|,]{{1,4}}({LETTER}++)")
_LISTED_NUMBER = re.compile(r"[\s/|,:]{1,6}([-+]?\d++)(?![\w.]\w)(?: ?\([-+]?\d\))?")
_LABELED_NUMBER = re.compile(rf"({WORD}):? ?[-+]?\d")
_FUNNEL_PREFIX = re.compile(r"(?i)\b0-?\s?level\s+$")
_GENERATOR_LEVEL = re.compile(
    r"(?i)\((\d\d?)(?:st|nd|rd|th)?[-\s]+level\)(?=\s+(?:occupation|name|strength)\s?:)"
)
_GENERATOR_CLASS = re.compile(
    r"(?im)(?:\b(?:lawful|neutral|chaotic)\s+|^(?![^\n]*\b(?:lawful|neutral|chaotic)\s))([^\n():]{1,40}?)\s*\Z"
)
# The usual form, as in "; AC 13;", which needs none of the tests that tell a label from prose.
_PLAIN_STATISTIC = re.compile(
    rf"(?:(?<=[;,:] )|(?<=\n))(?P<label>{LETTER}{{2,20}}+)(?P<colon>:)? "
    r"(?:(?P<number>[-+]?\d++'?)(?=[;,\n]|\.\s)|(?P<dice>\d++d\d++(?:[-+]\d++)?)(?=;))"
)
_PLAIN_FIELDS_BY_GROUP = {
    "number": SAVE_FIELDS | SCORE_FIELDS | {"initiative", "armor", "hit_points", "movement"},
    "dice": frozenset(("action", "hit_dice")),
}
_DELIMITERS = frozenset(("", *"\n;,.:|/()[-、。"))
_LISTABLE_FIELDS = SAVE_FIELDS | SCORE_FIELDS
_MIN_NESTED_STATISTIC_COUNT = 3
_CONTEXT_LENGTH = 60


class Statistic(NamedTuple):
    field: str
    start: int
    """The index of the label."""
    end: int
    """The index after the value. For a field of free text, the index at which the text starts."""
    value: str = ""
    """Not validated. Empty for a field of free text, and if it is unclear which number is meant."""
    has_colon: bool = False
    is_delimited: bool = True
    """False if other words precede the label, as in "victims have Will -2"."""
    is_generator_heading: bool = False
    """True for the line with which Purple Sorcerer starts a character."""


def scan_statistics(text: str) -> Iterator[Statistic]:
    """Yield the statistics in `text`, which `strip_markup` has normalized, in order."""
    return _Scanner(text).scan(0, len(text))


class _Scanner:
    def __init__(self, text: str) -> None:
        self._text = text
        self._previous = Statistic("", 0, 0)
        self._is_value_first = False

    def scan(self, start: int, end: int) -> Iterator[Statistic]:
        position = start
        for token in iterate_until_deadline(_TOKEN.finditer(self._text, start, end)):
            word = token[0]
            if word[0] == "(":
                yield from self._scan_brackets(token)
            elif token.start() >= position and (fold_word(word),) in LABEL_PREFIXES:
                if plain_statistic := self._read_plain_statistic(token.start()):
                    self._previous, position = plain_statistic, plain_statistic.end
                    yield plain_statistic
                    continue
                field, position = self._match_label(token)
                for statistic in self._read_statistics(field, token.start(), position):
                    self._previous, position = statistic, max(position, statistic.end)
                    yield statistic

    def _read_plain_statistic(self, start: int) -> Statistic | None:
        """Return what `_read_statistics` would, in a fifth of its time, or None."""
        match = _PLAIN_STATISTIC.match(self._text, start)
        if not match or self._previous.end == start:
            return None
        field, group = FIELDS_BY_LABEL.get((fold_word(match["label"]),)), match.lastgroup
        if not (field and group and field in _PLAIN_FIELDS_BY_GROUP[group]):
            return None
        self._is_value_first = False
        return Statistic(field, start, match.end(), match[group], bool(match["colon"]))

    def _scan_brackets(self, brackets: re.Match[str]) -> Iterator[Statistic]:
        """Skip a remark, but not a generator's "(2nd level)" or a whole stat block in brackets."""
        text, start = self._text, brackets.start()
        if level := _GENERATOR_LEVEL.match(text, start):
            search_start = max(self._previous.end, start - _CONTEXT_LENGTH)
            if heading := _GENERATOR_CLASS.search(text, search_start, start):
                yield Statistic(
                    "class", heading.start(), start, heading[1], is_generator_heading=True
                )
                self._previous = Statistic("level", start, level.end(), level[1])
                yield self._previous
            return
        labeled_words = _LABELED_NUMBER.findall(brackets[0])
        if len(labeled_words) < _MIN_NESTED_STATISTIC_COUNT:
            return
        labels = set(map(fold_word, labeled_words))
        if sum((label,) in FIELDS_BY_LABEL for label in labels) < _MIN_NESTED_STATISTIC_COUNT:
            return
        gap = text[max(self._previous.end, start - 10 * _CONTEXT_LENGTH) : start]
        if self._previous.field not in FREE_TEXT_FIELDS or re.search(r"\.\s|\n\n", gap):
            yield from self.scan(start + 1, brackets.end() - 1)

    def _match_label(self, first_word: re.Match[str]) -> tuple[str, int]:
        """Return the field and the end of the longest label. The field is "" if there is none."""
        words: tuple[str, ...] = (fold_word(first_word[0]),)
        field, label_end = FIELDS_BY_LABEL.get(words, ""), first_word.end()
        position = label_end
        while next_word := _NEXT_LABEL_WORD.match(self._text, position):
            words, position = (*words, fold_word(next_word[1])), next_word.end()
            if words not in LABEL_PREFIXES:
                break
            if words in FIELDS_BY_LABEL:
                field, label_end = FIELDS_BY_LABEL[words], position
        return field, label_end

    def _read_statistics(self, field: str, start: int, label_end: int) -> list[Statistic]:
        text = self._text
        if not field or (text[start - 1 : start].isdecimal() and field in SCORE_FIELDS):
            return []
        separator = _SEPARATOR.match(text, label_end)
        assert separator is not None
        if not separator["colon"] and self._starts_identity_value(start):
            return []
        is_delimited = self._get_delimiter(start) in _DELIMITERS or self._is_adjacent(start)
        label = Statistic(field, start, separator.end(), "", bool(separator["colon"]), is_delimited)
        if field in IDENTITY_FIELDS:
            return self._read_identity(label)
        if field in FREE_TEXT_FIELDS:
            return [label] if self._is_free_text_label(label, label_end) else []
        if field == "saves":
            return self._read_saves_label(label, label_end)
        if field in _LISTABLE_FIELDS and (
            statistics := self._read_value_first(label, label_end)
            or self._read_list(label, label_end)
        ):
            return statistics
        return self._read_value(label)

    def _starts_identity_value(self, start: int) -> bool:
        """In "Name: Al", the word is the name whatever follows it."""
        previous = self._previous
        is_after_label = previous.field in IDENTITY_FIELDS and previous.end == start
        return is_after_label and "\n" not in self._text[previous.start : start]

    def _get_delimiter(self, start: int) -> str:
        """Return the character before index `start`, ignoring spaces."""
        return self._text[max(0, start - 2) : start].rstrip(" ")[-1:]

    def _is_adjacent(self, start: int) -> bool:
        previous = self._previous
        return (
            previous.field not in ("", *FREE_TEXT_FIELDS)
            and ADJACENT.fullmatch(self._text, previous.end, start) is not None
        )

    def _is_label_next(self, position: int) -> bool:
        next_word = _NEXT_WORD.match(self._text, position)
        field = next_word and FIELDS_BY_LABEL.get((fold_word(next_word[1]),))
        return bool(next_word and field and (next_word[2] or field not in SCORE_FIELDS))

    def _read_identity(self, label: Statistic) -> list[Statistic]:
        if not label.has_colon:
            return []
        if label.field == "occupation":
            search_start = max(0, label.start - _CONTEXT_LENGTH)
            if prefix := _FUNNEL_PREFIX.search(self._text, search_start, label.start):
                level = Statistic(
                    "level", prefix.start(), label.start, "0", is_generator_heading=True
                )
                return [level, label]
            return [label]
        return [label] if label.is_delimited else []

    def _is_free_text_label(self, label: Statistic, label_end: int) -> bool:
        """Return false for a word of prose or of a name, as in "Attack Dog"."""
        delimiter = self._get_delimiter(label.start)
        if label.has_colon or delimiter == ";":
            return label.is_delimited
        spelling = self._text[label.start : label_end].lower()
        if spelling in ("atk", "att", "sp"):
            return label.is_delimited
        has_number = re.match(
            r"[^\n:;.]{0,40}(?:[-+]|\dd)\d", self._text[label_end : label_end + 50]
        )
        return delimiter in ("\n", ",", ":") and has_number is not None

    def _read_saves_label(self, label: Statistic, label_end: int) -> list[Statistic]:
        """Skip the label in prose, such as "DC 9 Fort SV or sleep" and "saves +2 at night"."""
        text = self._text
        next_word = _NEXT_WORD.match(text, label.end)
        if next_word and FIELDS_BY_LABEL.get((fold_word(next_word[1]),)) in SAVE_FIELDS:
            return [label] if label.is_delimited or next_word[2] else []
        if not label.is_delimited:
            return []
        # "SV +3" gives one modifier for all three saves.
        if shared_value := re.compile(
            r"(?im)(?:all )?([-+]\s?\d++)(?: all)?(?= ?(?:;|\.?$))"
        ).match(text, label.end):
            return [label._replace(end=shared_value.end(), value=shared_value[1])]
        is_abbreviation = label_end - label.start == len("SV")
        delimiter = self._get_delimiter(label.start)
        is_label = label.has_colon or delimiter == ";" or (delimiter == "\n" and is_abbreviation)
        return [label] if is_label else []

    def _read_value_first(self, label: Statistic, label_end: int) -> list[Statistic]:
        """Read "+1 Fort, +2 Ref, +3 Will", in which each number precedes its label."""
        text, previous = self._text, self._previous
        number = _LEADING_NUMBER.search(text, max(0, label.start - 10), label.start)
        if not number or label.has_colon or number.start() < previous.end:
            return []
        delimiter = self._get_delimiter(number.start())
        is_adjacent = self._is_adjacent(number.start())
        if delimiter not in _DELIMITERS and not is_adjacent:
            return []
        is_continuation = is_adjacent and self._is_value_first
        self._is_value_first = True
        # In "XP: 10 Fort +1 Ref +2", either number may belong to the label.
        is_unclear = not is_continuation and re.match(r" [-+]?\d", text[label_end : label_end + 3])
        if is_unclear and not self._ends_with_label(label_end):
            self._is_value_first = False
            return []
        value = number[0].split("(")[0].strip()
        return [Statistic(label.field, number.start(), label_end, value)]

    def _ends_with_label(self, position: int) -> bool:
        """Return true if the alternating numbers and labels from `position` end with a label."""
        pairs = re.compile(rf"(?: [-+]?\d++(?: ?\([-+]?\d\))? {LETTER}++){{1,5}}+(?: ?[;,.\n]|$)")
        return pairs.match(self._text, position) is not None

    def _read_list(self, label: Statistic, label_end: int) -> list[Statistic]:
        """Read "Fort/Ref/Will +1/+2/+3", in which all the labels precede all the numbers."""
        fields, position = [label.field], label_end
        while match := _LISTED_LABEL.match(self._text, position):
            field = FIELDS_BY_LABEL.get((fold_word(match[1]),), "")
            if field not in _LISTABLE_FIELDS or field in fields:
                break
            fields.append(field)
            position = match.end()
        if len(fields) < len(SAVE_FIELDS):
            return []
        values: list[str] = []
        while len(values) <= len(fields) and (match := _LISTED_NUMBER.match(self._text, position)):
            values.append(match[1])
            position = match.end()
        if not values:
            return []
        if len(values) != len(fields):
            values = (values if len(values) == 1 and label.field in SAVE_FIELDS else [""]) * len(
                fields
            )
        return [
            Statistic(field, position if index else label.start, position, value, has_colon=True)
            for index, (field, value) in enumerate(zip(fields, values, strict=True))
        ]

    def _read_value(self, label: Statistic) -> list[Statistic]:
        text, field = self._text, label.field
        delimiter = self._get_delimiter(label.start)
        match = _LUCK.match(text, label.end) if field == "luck" else None
        if not match or not re.search(r"(?i)[a-z]", match[1]):
            match = _VALUE_PATTERNS.get(field, _NUMBER).match(text, label.end)
        if not match:
            # "Init always last;" has no number, but still marks where the statistics start.
            is_initiative = field == "initiative" and delimiter in (":", "\n")
            has_text = re.match(r"[^;.]{1,30};", text[label.end : label.end + 31])
            return [label] if is_initiative and has_text else []
        value = match[1].rstrip(".:*†")
        if field == "armor" and re.search(r"\dd\d", value):
            return []  # "Ac 1d16" is a misspelling of "Act".
        end = match.end() if value == match[1] else match.start(1) + len(value)
        is_label_next = self._is_label_next(end)
        is_terminated = is_label_next or _VALUE_END.match(text, end) is not None
        if label.is_delimited:
            is_in_sequence = delimiter == ";" or self._is_adjacent(label.start)
            is_statistic = is_terminated or label.has_colon or is_in_sequence
        else:
            is_statistic = is_label_next or (is_terminated and label.has_colon)
        if not text[label.start + 1].isalpha():
            # An initial is a label only in a row of scores, such as "S 7, A 9, P 12".
            is_in_row = is_label_next or self._is_adjacent(label.start)
            is_initial = field in SCORE_FIELDS and text[label.start].isascii()
            is_statistic = is_statistic and (not is_initial or (is_in_row and is_terminated))
        if field == "action" and not re.search(r"(?i)[dwk]\d", value):
            is_statistic = label.has_colon or delimiter == ";"  # Not "Act 2" of an adventure.
        self._is_value_first = False
        return [label._replace(end=end, value=value)] if is_statistic else []
