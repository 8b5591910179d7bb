"""Read an NPC that is a single cliche, such as "Wolf (2) - hunts in packs", as a character."""

import re
from collections.abc import Iterator, Sequence

from py_rules.mechanics.risus.parsers.line import Line, join_lines
from py_rules.mechanics.risus.parsers.names import has_lowercase_words, is_name
from py_rules.mechanics.risus.parsers.patterns import CAPITAL, SIMPLE_RATING
from py_rules.mechanics.risus.parsers.ratings import RATING

_CREATURE_HEADING = re.compile(
    r"(?i)(?:[\w'-]+ ){0,3}(?:animals|beasts|bestiary|creatures|critters|monsters|foes|opponents"
    r"|adversaries|encounters|npc'?s|animaux|bestiaire|créatures|monstres|adversaires|pnjs"
    r"|tiere|kreaturen|gegner|nscs|animales|criaturas|monstruos|adversarios|bestiario|animali"
    r"|mostri|avversari|png|zwierzęta|potwory|przeciwnicy|bestiariusz|\w{0,4}(?:动物|怪物|敌人)):?"
)
_MINOR_NPC = re.compile(
    rf"(?P<cliche>(?P<name>{CAPITAL}[^\d:.()\[\]]{{1,50}}?) ?{SIMPLE_RATING})"
    r"(?:\.?|(?:[;:.]| -+) (?P<description>.+))"
)


def expand_minor_npcs(lines: Sequence[Line]) -> Iterator[Line]:
    """Yield `lines`, with each minor NPC replaced by its name, its cliche and its description.

    The same line may be one cliche of a larger character. It is an NPC only in a list below a
    heading such as "Wild Animals", or if it has a description and is the only entry of the text.
    """
    is_in_list = _is_only_entry(lines)
    description: Line | None = None
    for line in lines:
        npc = _match_minor_npc(line) if is_in_list else None
        if npc:
            yield Line("name", npc["name"], line.start, is_paragraph_start=True)
            yield Line("text", npc["cliche"], line.start)
            line.kind, line.text, line.is_paragraph_start = (
                "notes",
                npc["description"] or ".",
                False,
            )
            description = line
        elif line.kind == "text" and _CREATURE_HEADING.fullmatch(line.text):
            is_in_list, description = True, None
        elif line.kind == "text" and description and _is_description_text(line):
            join_lines(description, line)
            continue
        elif line.kind in ("text", "name", "cliches"):
            is_aside = line.text.startswith("(") and not description
            is_in_list, description = is_in_list and is_aside, None
        yield line


def _match_minor_npc(line: Line) -> re.Match[str] | None:
    npc = _MINOR_NPC.fullmatch(line.text) if line.kind == "text" else None
    return npc if npc and not RATING.search(npc["description"] or "") else None


def _is_only_entry(lines: Sequence[Line]) -> bool:
    npc = _match_minor_npc(lines[0]) if lines else None
    return bool(npc and npc["description"]) and all(map(_is_description_text, lines[1:]))


def _is_description_text(line: Line) -> bool:
    """Return false if `line` may be the name or the cliches of the next character."""
    if line.is_paragraph_start or line.kind != "text":
        return False
    if not line.text[0].isupper():
        return True
    is_heading = is_name(line.text) and not (
        has_lowercase_words(line.text) and " " in line.text.partition(" ")[2]
    )
    return not (is_heading or RATING.search(line.text))
