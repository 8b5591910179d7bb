"""Read the count in a stat line heading such as "Orcs (3)", and create the mob's members."""

import re
from functools import reduce
from typing import NamedTuple

from py_rules import limits
from py_rules.parsing.field_reader import FieldReader
from py_rules.parsing.integers import NUMBER_WORD, NUMBER_WORD_VALUES
from py_rules.parsing.parsed_character import Doubt, ParsedCharacter
from py_rules.parsing.text import clean_name

_NUMBER = rf"(?:\d++|{NUMBER_WORD}\b)"
_BRACKETED_TEXT = re.compile(r"\s?[(\[]\s?([^()\[\]]*+)[)\]]")
# Inside brackets: "3", "x3", "three in all", "3, one per door".
_EXACT_COUNT = re.compile(
    rf"(?i)[x×]?\s?({_NUMBER})\s?"
    r"(?:[x×]|total|in all|appearing|of them|(?:[,;]|\s?-)\s(?!\d|.*\bor\b).*)?"
)
# "3 Orcs" or "Orcs x3".
_UNBRACKETED_COUNT = re.compile(r"(?i)^(\d++)\s?[x×]?\s(?=.*(?:s|men|folk)$)|\s[x×]\s?(\d++)$")
# From two to ten in French, German, Spanish, Italian and Polish, and a Chinese count.
_TRANSLATED_NUMBER = (
    "(?:deux|trois|quatre|cinq|sept|huit|neuf|dix|zwei|drei|vier|fünf|sechs|sieben|acht|neun|zehn"
    "|dos|tres|cuatro|cinco|seis|siete|ocho|nueve|diez|due|tre|quattro|cinque|sei|sette|otto|nove"
    "|dieci|dwa|dwie|trzy|cztery|pięć|sześć|siedem|osiem|dziewięć|dziesięć"
    "|[两二三四五六七八九十]{1,3}[只个名头]?)"
)
# Any other number in brackets may be a count, unless its suffix makes it a level or a measurement.
_AMBIGUOUS_COUNT = re.compile(
    rf"(?i)(?:-|up to |about |at least |around |[~x×] ?|.*, (?=\d++$))?(?:d\d|{_NUMBER})"
    r"(?!st|nd|rd|th|'|-[a-z]|\s?(?:hd|hp|level|ft|feet)\b)|(?:several|many|(?:a )?(?:few|dozen))\b"
    rf"|{_TRANSLATED_NUMBER}$"
)
# Before a plural: "1d6 Orcs", "2-4 Orcs", "Three Orcs".
_AMBIGUOUS_LEADING_COUNT = re.compile(
    rf"(?i)(?!one )(?:\d*+d\d++|\d++(?:-\d++)?|{NUMBER_WORD}"
    r"|deux|trois|quatre|cinq|sept|huit|neuf|dix|douze)(?= .*s$)"
)


class MobHeading(NamedTuple):
    name: str
    size: int = 1
    doubt: Doubt | None = None
    """Set if the heading has a count that is not one number, such as "1d6"."""
    single_name: str = ""
    """The whole heading, if it may also be the name of one creature, such as "Three Sisters"."""


def parse_mob_heading(heading: str) -> MobHeading:
    brackets = list(_BRACKETED_TEXT.finditer(heading))
    counts = {
        bracket: count_match[1].lower()
        for bracket in brackets
        if (count_match := _EXACT_COUNT.fullmatch(bracket[1].strip()))
    }
    if len(counts) > 1:  # "Kobolds (4) and Chief (1)"
        name = reduce(_remove_match, reversed(counts), heading)
        return MobHeading(name, doubt=_create_doubt(name or heading, " + ".join(counts.values())))
    if counts:
        return _extract_count(heading, *counts.popitem())
    if count_match := _UNBRACKETED_COUNT.search(heading):
        return _extract_count(heading, count_match, count_match[1] or count_match[2])
    ambiguous_brackets = (bracket for bracket in brackets if _AMBIGUOUS_COUNT.match(bracket[1]))
    count_match = next(ambiguous_brackets, None) or _AMBIGUOUS_LEADING_COUNT.match(heading)
    if not count_match:
        return MobHeading(heading)
    name, count_text = _remove_match(heading, count_match), count_match[0]
    if count := NUMBER_WORD_VALUES.get(count_text.lower()):
        doubt = _create_doubt(heading, count_text, str(count), "1")
        return MobHeading(name, doubt=doubt, single_name=heading)
    return MobHeading(name, doubt=_create_doubt(name or heading, count_text))


def create_members[Sheet](
    character: ParsedCharacter[Sheet], mob: MobHeading
) -> list[ParsedCharacter[Sheet]]:
    """Return a numbered copy of `character` for each member, or one with the count's doubt."""
    if mob.doubt:
        name, doubts = mob.single_name or character.name, (*character.doubts, mob.doubt)
        return [character._replace(name=name, group=mob.name, doubts=doubts)]
    if mob.size == 1:
        return [character._replace(group="")]
    return [
        character._replace(name=clean_name(f"{mob.name}#{number}"), group=mob.name)
        for number in range(1, mob.size + 1)
    ]


def _remove_match(heading: str, match: re.Match[str]) -> str:
    return (heading[: match.start()] + heading[match.end() :]).strip()


def _extract_count(heading: str, match: re.Match[str], count_text: str) -> MobHeading:
    name = _remove_match(heading, match)
    count = NUMBER_WORD_VALUES.get(count_text) or FieldReader(name).read_count("mob", count_text)
    if not 1 <= count <= limits.MOB_SIZE:
        return MobHeading(name, doubt=_create_doubt(name, count_text))
    return MobHeading(name, count)


def _create_doubt(name: str, count_text: str, *suggestions: str) -> Doubt:
    error = FieldReader(name).create_error(
        "sheet.error.mob", "mob", count_text, most=limits.MOB_SIZE
    )
    return Doubt("count", error.message, suggestions)
