"""A parsed Risus sheet with its unclear texts, and their conversion to doubts for the preview."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from py_rules.i18n.message import Message, create_message
from py_rules.mechanics.risus.parsers.cliches import add_uncounted_note
from py_rules.mechanics.risus.rules.sheet import RisusSheet
from py_rules.parsing.field_reader import FieldReader
from py_rules.parsing.parsed_character import Doubt, ParsedCharacter
from py_rules.parsing.text import clean_excerpt

_STATED_NUMBERS = re.compile(
    r"(?i)\D*?(?<![-\d])(?P<first>\d{1,4})"
    r"(?: ?(?:/|(?:\(|left |remaining )?(?:out )?of|sur?|von|d[ei]|z|\(max:?)"
    r" ?(?P<second>\d{1,4}))?"
    r"(?!\d|d\d|\.\d)\D*"
)
_MAX_SANITY_CLICHE = 6
_IMMUNITY_WORD = re.compile(
    r"(?i)\b(?:mindless|un-?dead|zombie|skeleton|golem|automaton|mort-vivant|squelette"
    r"|untote[rs]?|skelett|no[- ]muerto|zombi|esqueleto|non[- ]morto|scheletro"
    r"|nieumarły|szkielet)s?\b"
    r"(?![- ](?:hunt|slay|kill|fight|bust|crew|key|mak))|(?:不死|亡灵|僵尸|骷髅)(?!猎|杀)"
)


class UnclearText(NamedTuple):
    """A part of the input that may change the total."""

    reason: Message
    dice: int = 0
    """The dice that the text adds if it counts."""


class ParsedSheet(NamedTuple):
    sheet: RisusSheet
    unclear_texts: tuple[UnclearText, ...] = ()
    statements: tuple[tuple[str, str], ...] = ()
    """The label kind and the text of each total that the input states, such as "Tally: 7/12"."""


def create_character(
    reader: FieldReader, parsed: ParsedSheet, format_key: str, *, is_npc: bool = False
) -> ParsedCharacter[RisusSheet]:
    sheet, total = parsed.sheet, _get_total(parsed.sheet)
    doubts = list(_list_text_doubts(parsed))
    current_tally = stated_total = None
    for kind, text in parsed.statements:
        numbers = _STATED_NUMBERS.fullmatch(text[:200])
        first, second = (int(numbers["first"]), int(numbers["second"] or 0)) if numbers else (0, 0)
        is_tally = kind == "tally" or (kind == "sanity" and max(first, second) > _MAX_SANITY_CLICHE)
        if is_tally and second >= max(first, 1) and stated_total is None:
            current_tally, stated_total = first, second
        elif is_tally and re.search(r"\d", text) and (first, second) != (total, 0):
            field = "tally" if first < total or second else "total"
            suggestions = (str(min(first, second or first)), str(max(first, second, total)))
            reason = create_message(
                "sheet.doubt.tally", name=reader.character_name, text=clean_excerpt(text)
            )
            doubts.append(Doubt(field, reason, tuple(dict.fromkeys(suggestions))))
        elif kind == "total" and numbers and first not in _list_plausible_totals(sheet):
            reason = create_message(
                "sheet.doubt.total", name=reader.character_name, text=clean_excerpt(text)
            )
            doubts.append(Doubt("total", reason, (str(total), str(first))))
        else:
            add_uncounted_note(reader, text)
    character = reader.create_character(sheet, format_key, is_npc=is_npc)
    names = (character.name, *(cliche.name for cliche in sheet.cliches))
    return character._replace(
        doubts=tuple({doubt.field: doubt for doubt in reversed(doubts)}.values()),
        current_tally=current_tally,
        stated_total=stated_total,
        suggested_immunity=find_immunity_word(", ".join(names)),
    )


def find_immunity_word(text: str) -> str:
    word = _IMMUNITY_WORD.search(text)
    return word[0].lower() if word else ""


def validate_is_clear(parsed: ParsedSheet) -> None:
    """Raise the first doubt as an error, for an input that has no preview."""
    for doubt in _list_text_doubts(parsed):
        raise doubt.convert_to_error()


def _list_text_doubts(parsed: ParsedSheet) -> Iterator[Doubt]:
    if parsed.unclear_texts:
        first, total = parsed.unclear_texts[0], _get_total(parsed.sheet)
        totals = (total, total + sum(unclear.dice for unclear in parsed.unclear_texts))
        yield Doubt(
            "total", first.reason, tuple(str(value) for value in dict.fromkeys(totals) if value)
        )


def _get_total(sheet: RisusSheet) -> int:
    return sheet.get_total(has_hook=bool(sheet.has_hook), has_tale=bool(sheet.has_tale))


def _list_plausible_totals(sheet: RisusSheet) -> set[int]:
    """A player's own total may omit the cost of double-pumps, extra dice, Hook or Tale."""
    rated_dice = sum(cliche.dice for cliche in sheet.cliches)
    price = sum(cliche.cost * cliche.faces for cliche in sheet.cliches)
    return {_get_total(sheet), sheet.spent_dice, sheet.base_dice, rated_dice, price}
