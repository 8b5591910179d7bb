"""Choose the name among the lines that precede a block of statistics."""

import re
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from py_rules.mechanics.dcc.parsers.character_class import is_class_and_level
from py_rules.mechanics.dcc.parsers.inline_name import extract_inline_name
from py_rules.mechanics.dcc.parsers.labels import FIELDS_BY_LABEL
from py_rules.parsing.integers import NUMBER_WORD
from py_rules.parsing.spelling import create_word_set, fold_words

HEADING_SEARCH_LENGTH = 4_000
"""How many characters before the statistics are searched for the name."""

# A line that has only these words is the title of a section, and not a name.
_SECTION_WORDS = create_word_set(
    "stats stat statistics statblock block stat line game dcc mcc rpg for the and of new combat "
    "offense defense defenses defence defences abilities ability scores attributes vitals saves "
    "saving throws description notes monsters creatures npcs bestiary encounters appendix chapter "
    "page area room generator settings sheet spoiler show hide code quote caractéristiques "
    "statistiques profil bestiaire monstres"
)
# A line that has only these words, and starts with a size or an alignment, describes a creature.
_SIZES_AND_ALIGNMENTS = create_word_set(
    "tiny small medium large huge gargantuan colossal lawful neutral chaotic male female"
)
_CREATURE_TYPES = create_word_set(
    "humanoid human beast animal un dead undead construct demon monster plant aberration size "
    "sized evil good elemental fey ooze vermin insect spirit monstrosity fiend creature"
)
_SENTENCE_WORDS = create_word_set(
    "is are was were has have had can will use uses follows following below here stats statistics "
    "they it you we there these est sont voici"
)
_LEADING_DESCRIPTION_WORDS = create_word_set("a an this these by from un une")
_MAX_NAME_WORD_COUNT = 7
_MIN_SENTENCE_WORD_COUNT = 4
_MIN_STEM_LENGTH = 4
# A field with an unknown label, a byline, a link or a quotation.
_NOT_A_NAME = re.compile(
    r"""(?i)[:;=]|[-+]\d++(?:$|[, ])(?<!\d-\d)|\dd\d|^["«]|^(?:art |posted |written )?by\b"""
)
_TITLE = re.compile(
    r"(?i)^(?:chapter|appendix|chapitre|annexe|kapitel|anhang|cap[ií]tulo|ap[eé]ndice|capitolo"
    r"|appendice|rozdział)\b|^(?:part|section|book|issue|volume|page|area|room|encounter|scene)"
    rf" #?(?:[a-z]?-?\d++[a-z]?|[ivx]++|[a-z]|{NUMBER_WORD})\b"
    r"|(?<!of )\b(?:monsters|creatures|npcs|bestiary|encounters|adversaries|enemies|foes|denizens"
    r"|inhabitants|monstres|bestiaire|crawl classics|dcc|mcc|rpg|goodman games)\b"
    r"|^\d{1,3} ?[-•·|] | [-•·|] (?:page )?\d{1,3}$|\bpage \d"
)
_MOB_COUNT = re.compile(r"(?: \([x×]?\d{1,3}\)| [x×]\d{1,3})$")
_BRACKETED_TEXT = re.compile(r"\([^()]*+\)")
# "Eel: Xyz +1;" before the first statistic that has a known label.
_NAME_AND_UNKNOWN_FIELDS = re.compile(r"(?s)(.*?[^\s:]) ?:\s(?![-+\d]|d\d)[^\n]{1,200}[;,]\s?")


class LineRank(IntEnum):
    OTHER = 0
    PROSE = 1
    DESCRIPTION = 2
    """A name only if no line is more likely, such as "12 foot wading bird"."""
    NAME = 3


class Heading(NamedTuple):
    start: int
    end: int
    """The span of the name in `preceding_text`."""
    candidates: tuple[str, ...] = ()
    """The possible names, most likely first."""
    is_certain: bool = False
    is_inline: bool = False
    """True if a colon joins the name to the statistics."""
    subtitle: str = ""
    is_adjacent: bool = False
    """True if the last of `candidates` is the line directly before the statistics."""


class _Line(NamedTuple):
    start: int
    text: str
    rank: LineRank


def is_section_title(text: str) -> bool:
    words = fold_words(text)
    return _SECTION_WORDS.issuperset(words) and bool(words)


def _is_blank_name_field(line: str) -> bool:
    is_label = line.endswith(":") and not any(map(str.isdecimal, line))
    return is_label and FIELDS_BY_LABEL.get(fold_words(line)) == "name"


@lru_cache(maxsize=1024)
def rank_line(line: str) -> LineRank:
    """Estimate how likely `line` is to be a name."""
    if _is_blank_name_field(line):
        return LineRank.OTHER
    line = _BRACKETED_TEXT.sub("", line).strip(" ,;:-|(")
    words = fold_words(line)
    if not re.search(r"[^\W\d_]", line) or _NOT_A_NAME.search(line) or is_section_title(line):
        return LineRank.OTHER
    if FIELDS_BY_LABEL.get(words) in ("irrelevant", "attack", "special"):
        return LineRank.OTHER
    lowercase_words = [word for word in line.split() if word.islower()]
    is_long = len(words) > _MAX_NAME_WORD_COUNT and 2 * len(lowercase_words) > len(words)
    is_sentence = line[-1] in ".!?" and len(lowercase_words) + 1 >= _MIN_SENTENCE_WORD_COUNT
    if is_long or is_sentence or not _SENTENCE_WORDS.isdisjoint(lowercase_words):
        return LineRank.PROSE
    first_word = words[0] if words else ""
    is_description = (
        line[0].islower()
        or (line[0].isdecimal() and not line.endswith("s"))
        or (line[-1] in ".!?" and bool(lowercase_words))
        or first_word in _LEADING_DESCRIPTION_WORDS
        or (
            first_word in _SIZES_AND_ALIGNMENTS
            and set(words) <= _SIZES_AND_ALIGNMENTS | _CREATURE_TYPES
        )
        or is_class_and_level(line)
    )
    return LineRank.DESCRIPTION if is_description else LineRank.NAME


def find_heading(preceding_text: str, statistics: str, *, follows_block: bool) -> Heading:
    """Find the name of `statistics` in `preceding_text`.

    If `follows_block` is true, `preceding_text` starts in the last line of the previous block.
    """
    return _find_inline_heading(preceding_text, statistics) or _find_heading_line(
        preceding_text, follows_block=follows_block
    )


def _find_inline_heading(preceding_text: str, statistics: str) -> Heading | None:
    text = preceding_text.rstrip(" \n(")
    if text.endswith(":"):
        text = text[:-1].rstrip()
    elif match := _NAME_AND_UNKNOWN_FIELDS.fullmatch(preceding_text, text.rfind("\n") + 1):
        if FIELDS_BY_LABEL.get(fold_words(match[1])) or re.search(r"\d[;,]", match[1]):
            return None
        text = text[: match.end(1)]
    else:
        return None
    name = extract_inline_name(text.rpartition("\n\n")[2], preceding_text[len(text) :] + statistics)
    start, name = len(text) - len(name), name.strip(" \n.,;-")
    if not name or is_section_title(name) or _is_blank_name_field(f"{name}:"):
        return None
    if "\n" in preceding_text[len(text) :] and rank_line(name) == LineRank.PROSE:
        return None
    # "The guards are:" and "Common Stats:" introduce statistics, but "He who is named:" names them.
    words = _BRACKETED_TEXT.sub("", name).split()[1:]
    significant_words = words if len(words) > _MIN_SENTENCE_WORD_COUNT else words[-1:]
    is_sentence = not _SENTENCE_WORDS.isdisjoint(significant_words) or any(
        word.lower() in ("stats", "statistics") for word in words
    )
    # In "Guards, hp 6, 4:", only a number is left after the last statistic.
    is_certain = not is_sentence and not name.isdecimal()
    return Heading(start, len(text), (name,), is_certain=is_certain, is_inline=True)


def _find_heading_line(preceding_text: str, *, follows_block: bool) -> Heading:
    paragraphs = _split_paragraphs(preceding_text)
    if follows_block:
        # The previous block's paragraph has a name only if it also has these statistics.
        first_paragraph = paragraphs.pop(0)
        if not paragraphs:
            has_one_line = len(first_paragraph) == 1
            paragraphs = [first_paragraph if has_one_line else first_paragraph[1:]]
    skipped_lines: list[_Line] = []
    for index, lines in reversed(list(enumerate(paragraphs))):
        if max((line.rank for line in lines), default=LineRank.OTHER) >= LineRank.DESCRIPTION:
            previous_lines = paragraphs[index - 1] if index else []
            is_last = index == len(paragraphs) - 1
            return _choose_line(lines, previous_lines, skipped_lines, is_last=is_last)
        skipped_lines += lines
    return Heading(len(preceding_text), len(preceding_text))


def _split_paragraphs(text: str) -> list[list[_Line]]:
    paragraphs: list[list[_Line]] = [[]]
    start = 0
    *lines, line_prefix = text.split("\n")
    for line in lines:
        if line:
            rank = rank_line(line)
            previous = paragraphs[-1][-1] if paragraphs[-1] else None
            # The last line of wrapped prose is short, like a name.
            is_unfinished = (
                previous and previous.rank == LineRank.PROSE and previous.text[-1] not in '.!?:")'
            )
            if is_unfinished and (rank == LineRank.DESCRIPTION or line[-1] in ".!?"):
                rank = LineRank.PROSE
            paragraphs[-1].append(_Line(start, line, rank))
        elif start:
            paragraphs.append([])
        else:
            paragraphs[-1].append(_Line(0, "", LineRank.OTHER))
        start += len(line) + 1
    if line_prefix:
        name = extract_inline_name(line_prefix.rstrip(" .,;:-("), "")
        name_start = start + line_prefix.rfind(name)
        # "The hall holds an orc (Init +1; ...)".
        is_sentence = line_prefix.endswith("(") and re.search(r" (?:an?|the|[a-z]++s) [a-z]", name)
        rank = LineRank.PROSE if is_sentence else rank_line(name)
        paragraphs[-1].append(_Line(name_start, name, rank))
    return paragraphs


def _choose_line(
    lines: list[_Line], previous_lines: list[_Line], skipped_lines: list[_Line], *, is_last: bool
) -> Heading:
    """Choose among `lines`, the nearest paragraph that may have a name."""
    best_rank = max(line.rank for line in lines)
    candidates = [line for line in lines if line.rank == best_rank]
    if best_rank == LineRank.DESCRIPTION or candidates[0].text[-1].isdecimal():
        titles = [line for line in previous_lines[:1] if line.rank == LineRank.NAME]
        if titles and all(map(_is_plain_description, candidates)):
            return _choose_line(previous_lines + lines, [], skipped_lines, is_last=is_last)
        candidates = titles + candidates
    candidates = _remove_titles(candidates)
    line = candidates[0]
    following_lines = lines[lines.index(line) + 1 :] if line in lines else lines
    is_certain = len(candidates) == 1 and (is_last or line == lines[0])
    prose = " ".join(other.text for other in skipped_lines if other.rank == LineRank.PROSE)
    if prose or (best_rank == LineRank.DESCRIPTION and len(lines) > 1 and line != lines[-1]):
        # A title above prose may be that of the article, unless the prose is about it.
        is_certain = (
            is_certain and best_rank == LineRank.NAME and _is_name_mentioned(prose, line.text)
        )
    subtitles = [other.text for other in following_lines if other.rank == LineRank.DESCRIPTION]
    return Heading(
        line.start,
        line.start + len(line.text),
        tuple(candidate.text.strip(" .,;:-|") for candidate in candidates),
        is_certain,
        subtitle=subtitles[0].rstrip(".") if subtitles else "",
        is_adjacent=is_last and candidates[-1] == lines[-1],
    )


def _remove_titles(candidates: list[_Line]) -> list[_Line]:
    """Remove the lines that are evidently the title of a chapter or a page above the name."""
    *upper_lines, last_line = candidates
    if _MOB_COUNT.search(last_line.text):
        return [last_line]
    return [*(line for line in upper_lines if not _TITLE.search(line.text)), last_line]


def _is_plain_description(line: _Line) -> bool:
    """Return true for "Medium, Lawful" and "Level 1 Warrior", which never outrank a title."""
    words = set(fold_words(line.text))
    return words <= _SIZES_AND_ALIGNMENTS | _CREATURE_TYPES or is_class_and_level(line.text)


def _is_name_mentioned(prose: str, name: str) -> bool:
    folded_prose = " ".join(fold_words(prose))
    stems = [word.removesuffix("s") for word in fold_words(name) if len(word) >= _MIN_STEM_LENGTH]
    return all(stem in folded_prose for stem in stems or fold_words(name))
