"""Detects two adjacent bare words that are probably one name, written imprecisely."""

import re
from itertools import pairwise

from py_rules.commands.readings import GetNameIndex, Reading, get_part_text
from py_rules.commands.tokenizer import Token
from py_rules.core.command import quote_argument
from py_rules.model.names import NameIndex, normalize_name


def find_near_miss(
    tokens: list[Token], reading: Reading, get_name_index: GetNameIndex
) -> tuple[str, str] | None:
    """Return how to write the words as one name, and how to write them as `reading` has them."""
    for first, second in pairwise(reading.parts):
        last_token, next_token = tokens[first.end - 1], tokens[second.start]
        is_adjacent = first.end == second.start and not last_token.ends_name
        if first.option_name or not (is_adjacent and last_token.bare_word and next_token.bare_word):
            continue
        left, right = get_part_text(tokens, first), get_part_text(tokens, second)
        if left.endswith(",") or left.startswith("@") or right.startswith("@"):
            continue
        if second.option_name and next_token.is_bare_integer:
            name = _find_numbered_name(get_name_index(), left, right)
            separate_spelling = f"{quote_argument(left)} {second.option_name}={right}"
        elif not second.option_name:
            index = get_name_index()
            name = _find_name_with_both(index, left, right) or _find_name_with_both(
                index, right, left
            )
            separate_spelling = f"{left}, {right}"
        else:
            continue
        if name:
            return quote_argument(name), separate_spelling
    return None


def _get_display_name(index: NameIndex, name: str) -> str:
    return index.by_name[name][0].name if name in index.by_name else index.by_group[name][0].group


def _find_numbered_name(index: NameIndex, text: str, number: str) -> str | None:
    """`Orcs 2` may mean Orcs#2, and `Agent 12` may be a mistyped Agent 13."""
    prefix = normalize_name(text)
    if prefix in index:
        member_name = f"{prefix}#{number}"
        is_member = prefix in index.by_group and member_name in index.by_name
        return _get_display_name(index, member_name) if is_member else None
    names = (name for name in index.find_by_prefix(prefix) if re.search(r"\d$", name))
    return next((_get_display_name(index, name) for name in names), None)


def _find_name_with_both(index: NameIndex, prefix_text: str, word_text: str) -> str | None:
    """`Y Tom` and `Tom Young` may each mean Young Tom alone."""
    prefix, words = normalize_name(prefix_text), f" {normalize_name(word_text).rstrip(',')} "
    names = [] if prefix in index else index.find_by_prefix(prefix)
    is_match = len(names) == 1 and words in f"{names[0]} "
    return _get_display_name(index, names[0]) if is_match else None
