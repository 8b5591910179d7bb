"""Finds every way to read a command's tokens, so that it has one meaning or is rejected.

A bare word can be a subcommand, a flag, a number, a name, or part of a name. Each reading has a
cost, which counts the names that it has to match by a prefix. The cheapest reading is the
command's meaning, and a tie is ambiguous.
"""

from collections.abc import Callable, Iterator, Mapping
from heapq import nsmallest
from operator import attrgetter
from typing import NamedTuple

from py_rules.commands.name_resolver import GROUP_PREFIX, PARTY_KEYWORD
from py_rules.commands.tokenizer import Token
from py_rules.core.command import Command, quote_argument
from py_rules.model.names import NameIndex

PREFIX_COST = 1
# The cost of a part that is certain to be rejected, such as a second DC.
INVALID_COST = 1_000_000
MAX_SUBCOMMAND_CANDIDATES = 4

type GetNameIndex = Callable[[], NameIndex]


class Part(NamedTuple):
    """`tokens[start:end]`, read as an option or, if `option_name` is empty, as one name."""

    start: int
    end: int
    option_name: str = ""
    cost: int = 0


class Reading(NamedTuple):
    command: Command
    subcommand_index: int | None
    parts: list[Part]
    cost: int


class _Path(NamedTuple):
    """A reading of the tokens before some index, as a linked list of its parts."""

    cost: int
    last_part: Part | None = None
    previous: _Path | None = None

    def list_parts(self) -> list[Part]:
        parts, path = [], self
        while path.last_part and path.previous:
            parts.append(path.last_part)
            path = path.previous
        return parts[::-1]


class ReadingFinder:
    def __init__(self, tokens: list[Token], get_name_index: GetNameIndex) -> None:
        self._tokens = tokens
        self._words = ["" if token.text.startswith("@") else token.bare_word for token in tokens]
        self._get_name_index = get_name_index

    def find_readings(self, subcommands: Mapping[str, Command]) -> list[Reading]:
        """Return the two cheapest readings, or fewer. None means that a subcommand is missing."""
        readings = [
            Reading(command, index, path.list_parts(), path.cost)
            for command, index in self._list_candidates(subcommands)
            for path in self._find_paths(command, index)
        ]
        return nsmallest(2, readings, key=attrgetter("cost"))

    def _list_candidates(
        self, subcommands: Mapping[str, Command]
    ) -> list[tuple[Command, int | None]]:
        """The first subcommand word is the subcommand, unless it may be part of a longer name."""
        candidates: list[tuple[Command, int | None]] = []
        name_end = 0
        for index, word in enumerate(self._words):
            long_names = (part for part in self._list_long_names(index) if not part.cost)
            name_end = max(name_end, 0, *(part.end for part in long_names))
            if word and word in subcommands:
                if len(candidates) < MAX_SUBCOMMAND_CANDIDATES or index >= name_end:
                    candidates.append((subcommands[word], index))
                if index >= name_end:
                    return candidates
        return [(subcommands[""], None), *candidates] if "" in subcommands else candidates

    def _find_paths(self, command: Command, subcommand_index: int | None) -> list[_Path]:
        number_name = command.bare_number_name
        given_names = {token.option_name for token in self._tokens}
        # The two cheapest paths, by the index that they reach and whether the number is set.
        paths = {(0, number_name in given_names - {""}): [_Path(0)]}
        for index in range(len(self._tokens)):
            parts = list(self._list_parts(command, index, subcommand_index, given_names))
            for has_number in (False, True):
                for path in paths.pop((index, has_number), ()):
                    if index == subcommand_index:
                        paths.setdefault((index + 1, has_number), []).append(path)
                    for part in parts:
                        is_number = bool(self._words[index]) and part.option_name == number_name
                        cost = path.cost + (INVALID_COST if is_number and has_number else part.cost)
                        key = part.end, has_number or is_number
                        options = [*paths.get(key, ()), _Path(cost, part, path)]
                        paths[key] = nsmallest(2, options, key=attrgetter("cost"))
        return [path for complete_paths in paths.values() for path in complete_paths]

    def _list_parts(
        self, command: Command, index: int, subcommand_index: int | None, given_names: set[str]
    ) -> Iterator[Part]:
        """Yield each way to read the tokens that start at `index`."""
        token, word = self._tokens[index], self._words[index]
        if index == subcommand_index:
            return
        if not word:
            is_unknown = token.option_name and token.option_name not in command.options
            yield Part(index, index + 1, token.option_name, INVALID_COST if is_unknown else 0)
            return
        is_flag = word in command.options and command.options[word].is_flag
        number_name = command.bare_number_name if token.is_bare_integer else None
        takes_names = command.targets != "none"
        for part in self._list_long_names(index) if takes_names else ():
            if subcommand_index is None or not index < subcommand_index < part.end:
                yield part
        if takes_names and (word.rstrip(",") == PARTY_KEYWORD or self._is_exact_name(word)):
            yield Part(index, index + 1)
        elif not (is_flag or number_name):
            yield Part(index, index + 1, cost=PREFIX_COST if takes_names else INVALID_COST)
        if is_flag:
            yield Part(index, index + 1, word, INVALID_COST if word in given_names else 0)
        elif number_name:
            yield Part(index, index + 1, number_name)

    def _list_long_names(self, start: int) -> Iterator[Part]:
        """Yield each run of several bare words from `start` that is a name or begins one."""
        text = self._words[start]
        for index in range(start + 1, len(self._words)):
            if not (text and self._words[index]) or self._tokens[index - 1].ends_name:
                return
            text = f"{text} {self._words[index]}"
            if self._is_exact_name(text):
                yield Part(start, index + 1)
            elif self._get_name_index().has_prefix(text.removeprefix(GROUP_PREFIX)):
                yield Part(start, index + 1, cost=PREFIX_COST)
            else:
                return

    def _is_exact_name(self, text: str) -> bool:
        index, name = self._get_name_index(), text.rstrip(",")
        return text in index or name in index or name.removeprefix(GROUP_PREFIX) in index.by_group


def get_part_text(tokens: list[Token], part: Part) -> str:
    return " ".join(token.text for token in tokens[part.start : part.end])


def format_reading(tokens: list[Token], reading: Reading) -> str:
    """Spell out the command so that it has only this reading."""
    words = [reading.command.name]
    for part in reading.parts:
        token, text = tokens[part.start], get_part_text(tokens, part)
        is_keyword = text.startswith("@") or text.lower() == PARTY_KEYWORD
        if not token.bare_word or is_keyword:
            words.append(token.source)
        elif part.option_name:
            words.append(f"{part.option_name}={text if token.is_bare_integer else 'yes'}")
        else:
            words.append(quote_argument(text.rstrip(",")))
    return " ".join(words)
