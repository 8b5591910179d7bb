"""The entries of an import, each with a key under which a host keeps the GM's answers."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, groupby, starmap
from typing import NamedTuple
from zlib import crc32

from py_rules.errors import UserError
from py_rules.i18n.message import Message, create_message
from py_rules.importing.formats import limit_parsing_time, parse_entries
from py_rules.importing.sheet_types import AnyParsedCharacter, Entry
from py_rules.parsing.parsed_character import RejectedEntry

# Each file's name, which is empty for pasted text, and its text.
type Sources = tuple[tuple[str, str], ...]


class ImportEntry(NamedTuple):
    """One character, the members of one mob, or a rejected part of a text."""

    content: str
    """What identifies the entry: its source text or, for an export, its parsed values."""
    source_text: str
    characters: tuple[AnyParsedCharacter, ...] = ()
    problem: Message | None = None
    """Set if there are no `characters`."""
    key: str = ""

    @property
    def is_mob(self) -> bool:
        first = self.characters[0]
        return bool(first.group) and first.name.startswith(f"{first.group}#")

    @property
    def name(self) -> str:
        if not self.characters:
            return ""
        return self.characters[0].group if self.is_mob else self.characters[0].name


def _locate_problem(error: UserError, file_name: str) -> Message:
    if not file_name:
        return error.message
    return create_message("error.inFile", file=file_name, problem=error.message)


def _list_runs(parsed_entries: list[Entry]) -> Iterator[list[Entry]]:
    """Yield the members of each mob together, and any other entry alone."""
    run_number = 0

    def get_run_number(entry: Entry) -> int:
        nonlocal run_number
        is_later_member = (
            not isinstance(entry, RejectedEntry)
            and entry.name.startswith(f"{entry.group}#")
            and entry.name != f"{entry.group}#1"
            and bool(entry.group)
        )
        run_number += not is_later_member
        return run_number

    return (list(run) for _, run in groupby(parsed_entries, get_run_number))


# An edit of the pasted text, or one more file, leaves the other texts as they were.
@lru_cache(maxsize=8)
def _parse_text(text: str) -> list[Entry]:
    try:
        return parse_entries(text)
    except UserError as error:
        return [RejectedEntry("", error.with_traceback(None))]


def _parse_source(file_name: str, text: str) -> Iterator[ImportEntry]:
    for run in _list_runs(_parse_text(text)):
        first = run[0]
        if isinstance(first, RejectedEntry):
            problem = _locate_problem(first.error, file_name)
            yield ImportEntry(first.source_text, first.source_text, problem=problem)
            continue
        characters = tuple(entry for entry in run if not isinstance(entry, RejectedEntry))
        content = first.source_text or f"{first.name} {first.source_id} {first.sheet}"
        yield ImportEntry(content, first.source_text, characters)


# The preview is requested again for each answer, and needs the previous texts after an edit.
@lru_cache(maxsize=2)
def parse_sources(sources: Sources) -> tuple[ImportEntry, ...]:
    """Return the entries of all `sources`. A key is a checksum and an occurrence number."""
    entries: list[ImportEntry] = []
    occurrence_counts: Counter[int] = Counter()
    with limit_parsing_time(text for _, text in sources):
        for entry in chain.from_iterable(starmap(_parse_source, sources)):
            checksum = crc32(entry.content.encode(errors="replace"))
            occurrence_counts[checksum] += 1
            entries.append(entry._replace(key=f"{checksum:x}-{occurrence_counts[checksum]}"))
    return tuple(entries)


def clear_parsed_sources() -> None:
    parse_sources.cache_clear()
    _parse_text.cache_clear()
