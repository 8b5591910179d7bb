"""Recognize the label that starts a line of Risus text, such as "Hook:", from a table."""

import re
from functools import lru_cache
from typing import NamedTuple

from py_rules.mechanics.risus.parsers.label_spellings import (
    ENGLISH_AND_FRENCH,
    LabelKind,
    list_spellings,
)
from py_rules.mechanics.risus.parsers.patterns import CHECKBOX, CLICHE, DICE_COUNT, DICE_WORD
from py_rules.mechanics.risus.parsers.ratings import has_delimited_rating
from py_rules.parsing.spelling import IDEOGRAPH, fold_word, fold_words, is_near_spelling

STATEMENT_KINDS = ("tally", "sanity", "total")
"""The labels of a value that the player has computed, such as "Tally: 7/12"."""

COUNT_KINDS = ("lucky_shots", "questing_dice", *STATEMENT_KINDS, "age")
"""The labels of a number, which need no delimiter: "Lucky Shots x3"."""
STORY_KINDS = ("hook", "tale", "hook_and_tale", "possible_tale")
ITEM_KINDS = ("tools", "gear", "contacts")
"""The labels of a list whose ratings are not the character's own dice."""
# A misspelling of any other label cannot change the total.
_SPELL_CHECKED_KINDS: tuple[LabelKind, ...] = (
    *("cliches", "hook", "tale", "sidekick", "lucky_shots", "questing_dice", "tally"),
)
_ORDINARY_WORDS = {"table", "talk", "take", "tall", "tile", "hood", "hoof", "honk", "recipe"}
_MIN_UNDELIMITED_NEAR_LENGTH = 7
# A shorter translation is one error from too many other words: "Gancho" and "Gaucho".
_MIN_TRANSLATED_NEAR_LENGTH = 8
STORY_WORD = f"(?:{'|'.join((*list_spellings('hook'), *list_spellings('tale')))})"
"""A regular expression fragment for the label of a Hook or a Tale."""
_MAX_QUALIFIED_WORD_COUNT = 4

_PREFIX = r"[^\w\n]{0,4}"
_DELIMITED_LABEL = re.compile(
    rf"{_PREFIX}(?P<words>[^\W_][^:=()\[\]]{{0,50}}?)(?: #?\d(?=:))?"
    rf"(?: ?\((?!{DICE_COUNT}[)d])(?P<remark>[^()]{{1,120}})\))?(?P<delimiter> ?[:=]| ?- |$)"
)
_LEADING_WORDS = re.compile(rf"{_PREFIX}(?:(?P<count>\d{{1,12}}) )?")
_WORD = re.compile(r"[ -]?[^\W\d_][^\W\d_\u0301]{0,20}+\u0301?")
_COUNT_START = re.compile(rf" ?(?:[-:=(\[\d×,;]|[xX] ?\d|{CHECKBOX}|\.?$)")
# These words for the Tally may also be a cliche, or start one: "Reserve (2)".
_AMBIGUOUS_TALLY = re.compile(
    r"(?i)(?:r[eéi]serv[ea]|zapas)s?(?: ?[(\[][1-6][)\]]|,| [1-6](?:,|\.?$))"
)
_LOOSE_STORY_LABEL = re.compile(
    rf"(?i){_PREFIX}(?P<word>hook|tale|{STORY_WORD}(?![- ]))[-.,;/|\] ]"
    r"|(?:the|her|his|their|my) (?P<sentence_word>(?-i:Hook|Tale)) is"
)
_TABLE_HEADER = re.compile(rf"(?i){CLICHE}s?\W+(?:{DICE_WORD}|rating|value|level)\b")
_HONORIFIC = re.compile(r"(?i)(?:captain|capt|doctor|dr|mr|mrs|ms|miss|sir|lady|lord|old)\b")
_NAME_BEFORE_LABEL = re.compile(
    r"(?:(?!Physical|Character|Line|Sentence)[A-Z][a-z.]+ ){2,3}Description"
)
_POSSESSIVE = re.compile(r"(?i)(?:her|his|their|my|the|character|\w+'s|son|ses) \w+")
# Without a colon, any other phrase may be a name: "Old Friends".
_ITEM_QUALIFIER = re.compile(
    r"(?i)\b(?:known|useful|notable|important|other|special|starting|personal|magic(?:al)?|carried"
    r"|prepared|memori[sz]ed|her|his|their|my|\w+'s|ses|autres|and|et)\b|[&/]"
)
_QUALIFIER = re.compile(r"(?i)^(?:current|max|starting)|(?:max|current)\W*$")
_EMPTY_VALUE = re.compile(
    r"(?i)\W*+(?:(?:none|no|n/?a|nil|tb[ad]|not yet|(?:none|no hook|no tale)(?: yet)?"
    r"|false|aucune?|non|n[ée]ant|faux|nein|kein(?:e[rns]?|s|e angabe)?|falsch|nada|ningun[oa]"
    r"|falso|niente|nessun[oa]|brak|nie(?: ma)?|fałsz|暂?无|没有|否)\W*+)?"
)


class Label(NamedTuple):
    kind: LabelKind
    value: str
    """The rest of the line."""
    is_loose: bool = False
    """True without a colon or a number, in which case the word may be part of a sentence."""


def _normalize_words(words: str) -> str:
    return "".join(fold_words(words))


_KINDS = {
    _normalize_words(spelling): kind
    for kind in ENGLISH_AND_FRENCH
    for spelling in list_spellings(kind)
}
_NEAR_KINDS = {
    key: kind
    for kind in _SPELL_CHECKED_KINDS
    for spelling in list_spellings(kind)
    if len(key := _normalize_words(spelling)) >= _MIN_TRANSLATED_NEAR_LENGTH
    or spelling in ENGLISH_AND_FRENCH[kind].split(", ")
}
# The "c", "m" and "s" start a `_QUALIFIER`.
_COUNT_INITIALS = {*"cms", *(key[0] for key, kind in _KINDS.items() if kind in COUNT_KINDS)}


@lru_cache(maxsize=1024)
def get_label_kind(words: str) -> LabelKind | None:
    """Return the kind of the label that consists of exactly `words`."""
    key = _normalize_words(_QUALIFIER.sub("", words))
    return _KINDS.get(key) or _KINDS.get(f"{key}s") or _KINDS.get(key.removesuffix("s"))


@lru_cache(maxsize=1024)
def _get_near_kind(words: str) -> LabelKind | None:
    key = _normalize_words(words)
    if key in _ORDINARY_WORDS:
        return None
    for spelling, kind in _NEAR_KINDS.items():
        if spelling[0] == key[:1] and (
            is_near_spelling(key, spelling)
            or (kind == "sidekick" and is_near_spelling(f"{key}s", spelling))
        ):
            return kind
    return None


@lru_cache(maxsize=64)
def match_label(line: str) -> Label | None:
    """Return the label at the start of `line`, if there is one."""
    if line.startswith("<"):  # "<b>Hook:</b>".
        line = re.sub(r"^<(\w{1,6})>([^<>]{1,40})</\1>", r"\2", line)
    elif line.startswith("["):  # "【钩子】", once normalized.
        line = re.sub(rf"^\[({IDEOGRAPH}{{2,10}})\]:?", r"\1:", line)
    return _match_count_label(line) or _match_delimited_label(line) or _match_loose_label(line)


def _match_count_label(line: str) -> Label | None:
    prefix = _LEADING_WORDS.match(line)
    assert prefix
    if fold_word(line[prefix.end() : prefix.end() + 1]) not in _COUNT_INITIALS:
        return None
    if _AMBIGUOUS_TALLY.match(line, prefix.end()):
        return None
    word_ends = [prefix.end()]
    while len(word_ends) <= _MAX_QUALIFIED_WORD_COUNT and (
        word := _WORD.match(line, word_ends[-1])
    ):
        word_ends.append(word.end())
    for end in reversed(word_ends[1:]):
        words, value = line[prefix.end() : end], line[end:]
        if _COUNT_START.match(value):
            kind = get_label_kind(words)
            if not kind and len(words) > _MIN_UNDELIMITED_NEAR_LENGTH:
                kind = _get_near_kind(words)
            if kind in COUNT_KINDS and not re.match(r"-[^\W\d]", value):
                return Label(kind, f"{prefix['count']} {value}" if prefix["count"] else value)
        elif get_label_kind(words) == "questing_dice" and not re.match(" [a-z]{2}", value):
            return Label("questing_dice", value)  # "Questing Dice Find Bo x5".
    return None


def _match_delimited_label(line: str) -> Label | None:
    match = _DELIMITED_LABEL.match(line)
    if not match:
        return None
    words, value, has_delimiter = match["words"], line[match.end() :].strip(), match["delimiter"]
    if has_delimiter and (remark_kind := get_label_kind(match["remark"] or "")) in STORY_KINDS:
        return Label(remark_kind, value)  # "Backstory (Tale):".
    kind = get_label_kind(words)
    if not kind and has_delimiter:
        kind = _get_qualified_kind(words) or _get_near_kind(words)
        is_name = _HONORIFIC.match(words) or has_delimited_rating(value)
        if kind == "notes" and _NAME_BEFORE_LABEL.fullmatch(words):
            return None
        if kind in (*STORY_KINDS, "notes") and is_name and not _POSSESSIVE.fullmatch(words):
            return None  # "Captain Hook: Pirate (4), Fop (3)".
    elif not kind and _TABLE_HEADER.match(words):
        kind = "cliches"
    elif not kind:
        qualified_kind = _get_qualified_kind(words)
        if qualified_kind in ITEM_KINDS:
            kind = qualified_kind if _ITEM_QUALIFIER.search(words) else None
        elif _POSSESSIVE.fullmatch(words):
            kind = qualified_kind
        elif len(words) >= _MIN_UNDELIMITED_NEAR_LENGTH - 1 and _get_near_kind(words) == "cliches":
            kind = "cliches"
    return Label(kind, value, is_loose=not has_delimiter) if kind else None


def may_be_item_label(words: str) -> bool:
    """Return true for a phrase such as "Old Friends", which is a name or the label of a list."""
    return _get_qualified_kind(words) in ITEM_KINDS


def _get_qualified_kind(words: str) -> LabelKind | None:
    """Classify a phrase by its last word ("Known Associates") or its first ("Spells known")."""
    parts = re.split(r"[ /,]+", words.strip())
    kind = get_label_kind(parts[0])
    if kind == "sidekick" or (kind in ("gear", "cliches") and len(parts) <= 3):
        return "more_cliches" if kind == "cliches" else kind
    if len(parts) > _MAX_QUALIFIED_WORD_COUNT:
        return None
    kind = get_label_kind(parts[-1])
    if kind == "cliches":
        is_qualifier = re.match(r"(?i)primary|secondary|other|double|main|extra|autres", words)
        return "more_cliches" if is_qualifier else None
    # A singular noun is more likely a name: "Old Friend", "Living Armor".
    is_name = kind in ITEM_KINDS and _normalize_words(parts[-1]) not in _KINDS
    return None if is_name or kind in ("name", *COUNT_KINDS) else kind


def _match_loose_label(line: str) -> Label | None:
    match = _LOOSE_STORY_LABEL.match(line)
    if not match or has_delimited_rating(line) or line.endswith("-"):  # "Hook-handed Pirate (3)".
        return None
    kind = get_label_kind(match["word"] or match["sentence_word"])
    assert kind
    return Label(kind, line[match.end() :].strip(" |"), is_loose=True)


def is_empty_value(text: str) -> bool:
    """Return true if the `text` after a label is blank or a negative, such as "none" or "n/a"."""
    return bool(_EMPTY_VALUE.fullmatch(text.strip().partition("\n")[0]))
