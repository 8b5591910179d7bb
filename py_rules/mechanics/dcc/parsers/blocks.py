"""Group statistics into blocks, one for each character, whatever the order of their fields.

A block ends at a clear heading, or when a field occurs again. In the second case, it ends at the
strongest boundary between the two occurrences.
"""

import re
from collections.abc import Iterator
from enum import IntEnum
from itertools import pairwise

from py_rules import limits
from py_rules.errors import UserError
from py_rules.mechanics.dcc.parsers.heading import (
    HEADING_SEARCH_LENGTH,
    LineRank,
    is_section_title,
    rank_line,
)
from py_rules.mechanics.dcc.parsers.labels import IDENTITY_FIELDS, SAVE_FIELDS, SCORE_FIELDS
from py_rules.mechanics.dcc.parsers.statistic_scanner import BRACKETS, Statistic, scan_statistics

_UNIQUE_FIELDS = (
    SAVE_FIELDS
    | SCORE_FIELDS
    | {"initiative", "armor", "hit_dice", "hit_points", "action", "occupation"}
)
_WRAPPED_REMARK = re.compile(BRACKETS)
_MAX_STATISTIC_COUNT = 500
"""The most statistics in one block, including repeated ones."""
_MAX_BLOCK_COUNT = 2 * limits.CHARACTER_COUNT


class Boundary(IntEnum):
    """The evidence that a character starts at a statistic, from the text before it."""

    NONE = 0
    LINE = 1
    PARAGRAPH = 2
    FINISHED_PARAGRAPH = 3
    NAME_LINE = 4
    NAME_PARAGRAPH = 5
    HEADING = 6


# The most frequent gaps between statistics, which need no analysis.
_PLAIN_SEPARATORS = dict.fromkeys(("", " ", ", ", "; "), Boundary.NONE) | {"\n": Boundary.LINE}


class Block:
    def __init__(self) -> None:
        self.statistics: list[Statistic] = []
        self.boundaries: list[Boundary] = []
        """The boundary before each of `statistics`."""
        self.fields: set[str] = set()

    @property
    def start(self) -> int:
        return self.statistics[0].start

    @property
    def end(self) -> int:
        return self.statistics[-1].end

    def append(self, statistic: Statistic, boundary: Boundary) -> None:
        if len(self.statistics) >= _MAX_STATISTIC_COUNT:
            raise UserError("sheet.error.statistics", most=_MAX_STATISTIC_COUNT)
        self.statistics.append(statistic)
        self.boundaries.append(boundary)
        self.fields.add(statistic.field)

    def extend(self, other: Block) -> None:
        for statistic, boundary in zip(other.statistics, other.boundaries, strict=True):
            self.append(statistic, boundary)

    def split_off(self, index: int) -> Block:
        """Remove the statistics from `index` on, and return them as a new block."""
        tail = Block()
        for pair in zip(self.statistics[index:], self.boundaries[index:], strict=True):
            tail.append(*pair)
        del self.statistics[index:], self.boundaries[index:]
        self.fields = {statistic.field for statistic in self.statistics}
        return tail

    def get_shared_fields(self, other: Block) -> set[str]:
        return self.fields & other.fields & _UNIQUE_FIELDS

    def count_values(self) -> int:
        return len(self.fields - IDENTITY_FIELDS - {"irrelevant"})


def split_blocks(text: str) -> tuple[list[Block], list[Statistic]]:
    """Return the blocks in `text`, and the "Name:" labels, which may stand outside of them."""
    names: list[Statistic] = []
    blocks: list[Block] = []
    for index, fragment in enumerate(_split_fragments(text, names)):
        if index > _MAX_BLOCK_COUNT:
            raise UserError("sheet.error.crowd", most=limits.CHARACTER_COUNT)
        if blocks and _is_continuation(blocks[-1], fragment):
            blocks[-1].extend(fragment)
        else:
            blocks.append(fragment)
    return blocks, names


def _split_fragments(text: str, names: list[Statistic]) -> Iterator[Block]:
    """Yield the statistics up to each heading or repeated field. Append name labels to `names`."""
    block = Block()
    for statistic in scan_statistics(text):
        previous = block.statistics[-1] if block.statistics else None
        if statistic.field == "name":
            names.append(statistic)
            if len(names) > _MAX_BLOCK_COUNT:
                raise UserError("sheet.error.crowd", most=limits.CHARACTER_COUNT)
            continue
        if previous is None:
            if statistic.field != "irrelevant":
                block.append(statistic, Boundary.HEADING)
            continue
        if _is_part_of_power(text, block, statistic):
            continue
        name = names[-1] if names and names[-1].start >= previous.end else None
        boundary = _rate_boundary(text, previous, statistic, name)
        if statistic.field == "irrelevant" and boundary > Boundary.LINE:
            continue
        index = _find_split_index(text, block, statistic, boundary)
        block.append(statistic, boundary)
        if index:
            tail = block.split_off(index)
            yield block
            block = tail
    if block.statistics:
        yield block


def _is_part_of_power(text: str, block: Block, statistic: Statistic) -> bool:
    """Return true if `statistic` is the effect of a power, as in "SP shell: AC 18"."""
    power = block.statistics[-1]
    if power.field != "special" or statistic.field == "saves":
        return False
    if statistic.start - power.end > HEADING_SEARCH_LENGTH:
        return False
    gap = text[power.end : statistic.start]
    if statistic.field not in block.fields:
        return ":" in gap and not re.search(r"\.\s|[\n;|]", gap)
    # A line break ends the power, unless it wraps a stat line that still lacks its saves.
    is_run_in = ";" in text[max(0, power.start - 2) : power.start]
    is_wrapped = is_run_in and "will" not in block.fields and statistic.field != "initiative"
    terminator = r"\.\s|\n\n|;\s?$" if is_wrapped else r"\.\s|\n|;\s?$"
    return not re.search(terminator, gap)


def _rate_boundary(
    text: str, previous: Statistic, statistic: Statistic, name: Statistic | None
) -> Boundary:
    if statistic.start - previous.end > HEADING_SEARCH_LENGTH or statistic.is_generator_heading:
        return Boundary.HEADING
    gap = text[previous.end : statistic.start]
    if gap in _PLAIN_SEPARATORS:
        return _PLAIN_SEPARATORS[gap]
    if name:
        has_blank_line = text.endswith("\n\n", 0, name.start)
        return Boundary.NAME_PARAGRAPH if has_blank_line else Boundary.NAME_LINE
    if ":" in gap and _ends_with_inline_name(gap, previous, statistic):
        return Boundary.HEADING
    if "\n" not in gap:
        return Boundary.LINE if ". " in gap or "。" in gap else Boundary.NONE
    lines = _WRAPPED_REMARK.sub("()", gap).partition("\n")[2].split("\n")
    for index, line in enumerate(lines):
        if line and rank_line(line) == LineRank.NAME:
            has_blank_line = "" in lines[:index] or "" in lines[index:-1]
            return Boundary.NAME_PARAGRAPH if has_blank_line else Boundary.NAME_LINE
    if "\n\n" in gap:
        return Boundary.FINISHED_PARAGRAPH if ".\n\n" in gap else Boundary.PARAGRAPH
    return Boundary.LINE


def _ends_with_inline_name(gap: str, previous: Statistic, statistic: Statistic) -> bool:
    gap = gap.rstrip(" \n(")
    if not gap.endswith(":") or statistic.field in IDENTITY_FIELDS:
        return False
    *preceding_parts, name = re.split(r"[\n;。]|\. ", gap[:-1])
    if not re.search(r"\w", name) or is_section_title(name):
        return False
    is_after_block = previous.field in ("alignment", "action", *SAVE_FIELDS)
    return bool(preceding_parts) or is_after_block or statistic.field == "initiative"


def _find_split_index(text: str, block: Block, statistic: Statistic, boundary: Boundary) -> int:
    """Return the index at which the next block starts once `statistic` is appended, or 0."""
    count = len(block.statistics)
    if statistic.field in block.fields and statistic.field in _UNIQUE_FIELDS:
        first_index = count
        while block.statistics[first_index - 1].field != statistic.field:
            first_index -= 1
        strongest, index = max(
            (rating, index)
            for index, rating in enumerate([*block.boundaries[first_index:], boundary], first_index)
        )
        return index if strongest or statistic.field == "initiative" else 0
    if boundary < Boundary.NAME_LINE:
        return 0
    if boundary >= Boundary.NAME_PARAGRAPH and _starts_named_stat_line(text, statistic):
        return count
    # A line such as "Xyz 13" is as likely a field with an unknown label as a name.
    follows_number = text[max(0, statistic.start - 3) : statistic.start].rstrip()[-1:].isdecimal()
    if follows_number and boundary < Boundary.HEADING:
        return 0
    return count if _is_clear_start(block, statistic, boundary) else 0


def _starts_named_stat_line(text: str, statistic: Statistic) -> bool:
    """Return true for "Orc Init +1; Atk", which is never a section of a character sheet."""
    if statistic.field != "initiative" or not text.startswith("; Atk", statistic.end):
        return False
    preceding_text = text[max(0, statistic.start - limits.NAME_LENGTH) : statistic.start]
    return rank_line(preceding_text.rpartition("\n")[2]) == LineRank.NAME


def _is_clear_start(block: Block, statistic: Statistic, boundary: Boundary) -> bool:
    """Return true if a heading starts a character at `statistic`, although no field is repeated."""
    if statistic.is_generator_heading:
        return block.count_values() > 0 or "level" in block.fields
    # A character sheet has sections, whose titles cannot be told from names.
    if not block.fields.isdisjoint(SCORE_FIELDS | IDENTITY_FIELDS) and len(block.fields) > 1:
        return (
            boundary == Boundary.HEADING
            and "will" in block.fields
            and statistic.field in ("initiative", "attack")
        )
    if block.fields <= IDENTITY_FIELDS:
        return boundary == Boundary.HEADING
    if statistic.field in SAVE_FIELDS:
        return False
    return boundary >= Boundary.NAME_PARAGRAPH or (
        block.count_values() == 1 and statistic.field == "initiative"
    )


def _is_continuation(block: Block, fragment: Block) -> bool:
    """Return true if `fragment` has no heading and only restates one field of `block`."""
    shared_fields = block.get_shared_fields(fragment)
    return (
        fragment.boundaries[0] < Boundary.FINISHED_PARAGRAPH
        and len(shared_fields) == 1
        and shared_fields.isdisjoint(("initiative", "occupation"))
    )


def find_value_ends(block: Block, default_end: int) -> Iterator[tuple[Statistic, int]]:
    """Yield each statistic with the index of the next one, or `default_end` for the last."""
    for statistic, next_statistic in pairwise(block.statistics):
        yield statistic, next_statistic.start
    yield block.statistics[-1], default_end
