"""Parse a list of cliches. A rating that is ambiguous or malformed is a doubt about the total."""

import re
from collections.abc import Sequence

from py_rules import limits
from py_rules.errors import UserError
from py_rules.i18n.message import create_message
from py_rules.mechanics.risus.parsers.patterns import (
    CONJUNCTION,
    DICE_COUNT,
    DIE_SIZE,
    YEAR,
    create_rating_pattern,
)
from py_rules.mechanics.risus.parsers.ratings import (
    MAX_CLICHE_COUNT,
    RATING,
    SEPARATOR_CHARACTERS,
    parse_rating,
)
from py_rules.mechanics.risus.rules.sheet import Cliche, RisusSheet
from py_rules.parsing.field_reader import FieldReader
from py_rules.parsing.integers import NUMBER_WORD
from py_rules.parsing.spelling import IDEOGRAPH
from py_rules.parsing.text import clean_excerpt, clean_label

_MALFORMED_RATING = re.compile(
    # "(-3)", "(?)" or "(three)".
    "(?i)(?:"
    + create_rating_pattern(rf"(?!{YEAR})(?:[-+d]?[\d?][-+\d.,d? ]{{0,12}}|{NUMBER_WORD})")
    # "Pilot (4*)" or "Pilot (now 4)".
    + rf"|[^\W\d] ?[(\[{{<]{{1,2}}(?:[^\d\n()]{{1,20}})?{DICE_COUNT}(?!\d)"
    + r"[^\n()\[\]]{0,40}?[)\]}>]{1,2}"
    # "Pilot 4" or "Pilot 1d6", among ratings that have brackets.
    + rf"|(?:[^\W\d][-: ]{{1,3}}|{IDEOGRAPH})\d{DIE_SIZE})"
    # Each of them ends a list item.
    + r"(?:,\s|;| and |\.?$)"
)
_LEADING_REMARK = re.compile(r"[* ]*+(?:\((?:[^()]|\([^()]*+\))*+\))?")
_ITEM_SEPARATOR = re.compile(rf" ?(?:[,;.|/&+]|{CONJUNCTION} )")
_SPELLED_NUMBER = re.compile(rf"(?i)\b{NUMBER_WORD} $")
_UNRATED_LAST_ITEM = re.compile(r"[,;] ?[^\W\d][^.]{0,40}\.?")


def parse_cliche_list(reader: FieldReader, text: str) -> tuple[list[Cliche], list[str]]:
    """Return the cliches in one logical line, and each part of it that may be another cliche."""
    cliches: list[Cliche] = []
    unclear_texts: list[str] = []
    position = 0
    while rating := RATING.search(text, position):
        preceding_text = text[position : rating.start()]
        is_item = not cliches or bool(_ITEM_SEPARATOR.match(preceding_text))
        if is_item:
            unclear_texts += find_malformed_rating(f"{preceding_text.rstrip()} ")
        else:  # A remark on the previous cliche comes first: "Pilot (4): flies, Nurse (3)".
            preceding_text = re.split(r"[,;.] ", preceding_text)[-1]
        name = clean_label(preceding_text[-limits.NAME_LENGTH :].strip(SEPARATOR_CHARACTERS))
        is_in_sentence = not is_item and (
            re.match(" [a-z]", text[rating.end() : rating.end() + 2])
            or (name[:1].islower() and not cliches[0].name.islower())
        )
        if is_in_sentence or not name or (cliches and ":" in name and ":" not in cliches[0].name):
            unclear_texts.append(f"{name} {rating[0]}".strip())
        else:
            cliches.append(parse_rating(reader, re.sub(f"^{CONJUNCTION} ", "", name), rating))
            validate_cliche_count(reader, cliches)
        remark = _LEADING_REMARK.match(text, rating.end())
        is_remark = remark and not RATING.fullmatch(remark[0].strip("* "))
        position = remark.end() if remark and is_remark else rating.end()
    trailing_text = text[position:]
    if cliches and _ITEM_SEPARATOR.match(trailing_text):
        unclear_texts += find_malformed_rating(trailing_text)
        if _UNRATED_LAST_ITEM.fullmatch(trailing_text):
            unclear_texts.append(trailing_text.strip(SEPARATOR_CHARACTERS))
    return cliches, unclear_texts


def find_malformed_rating(text: str) -> list[str]:
    """Return the first item of `text` that has dice but no valid rating, if there is one."""
    rating = _MALFORMED_RATING.search(text)
    return [text[: rating.end()].strip(SEPARATOR_CHARACTERS)] if rating else []


def has_only_spelled_numbers(text: str) -> bool:
    """Return true if each rating in `text` repeats a number word: "She keeps two (2) dogs"."""
    starts = (rating.start() for rating in RATING.finditer(text))
    return all(_SPELLED_NUMBER.search(text[max(0, start - 12) : start]) for start in starts)


def add_uncounted_note(reader: FieldReader, text: str) -> None:
    reader.add_note(create_message("sheet.note.uncounted", text=clean_excerpt(text)))


def validate_cliche_count(reader: FieldReader, cliches: Sequence[Cliche]) -> None:
    if len(cliches) > MAX_CLICHE_COUNT:
        raise UserError(
            "sheet.error.many_cliches", name=reader.character_name, most=MAX_CLICHE_COUNT
        )


def validate_has_cliches(reader: FieldReader, sheet: RisusSheet) -> None:
    if not sheet.cliches:
        raise UserError("sheet.error.no_cliches", name=reader.character_name)
