"""The entry point of the character parsers.

Imports cost start-up time, so each dispatcher imports a parser only when the input needs it.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import islice

from py_rules import limits
from py_rules.errors import UserError
from py_rules.importing.paste import parse_paste
from py_rules.importing.ruleset import is_ruleset_text
from py_rules.importing.sheet_types import AnyParsedCharacter, Entry
from py_rules.parsing.deadline import DeadlineError, iterate_until_deadline, limit_duration
from py_rules.parsing.parsed_character import RejectedEntry
from py_rules.storage.campaign_file import is_campaign_text

# Half of the time after which `web/engine/client.js` gives up on a request.
_MAX_PARSING_SECONDS = 15
_MIN_SAMPLED_LENGTH = 1_000_000
_SAMPLE_DIVISOR = 30


@contextmanager
def limit_parsing_time(texts: Iterable[str]) -> Iterator[None]:
    """Raise `UserError` if the block, which parses `texts` for a browser, takes too long.

    A very long text is rejected early if its start takes twice its share of the time.
    """
    try:
        with limit_duration(_MAX_PARSING_SECONDS):
            for text in texts:
                if (
                    isinstance(text, str)
                    and _MIN_SAMPLED_LENGTH < len(text) < limits.CHARACTER_TEXT_LENGTH
                ):
                    sample_seconds = 2 * _MAX_PARSING_SECONDS / _SAMPLE_DIVISOR
                    with limit_duration(sample_seconds), suppress(UserError):
                        parse_entries(text[: len(text) // _SAMPLE_DIVISOR])
            yield
    except DeadlineError:
        raise UserError("sheet.error.slow", seconds=_MAX_PARSING_SECONDS) from None


def parse_entries(text: str) -> list[Entry]:
    """Return each character and each rejected entry in `text`, in order.

    Raise `UserError` only if the whole of `text` exceeds a limit or has no entry.
    """
    if not isinstance(text, str):
        raise UserError("error.notText")
    max_length = limits.CHARACTER_TEXT_LENGTH
    if len(text) >= max_length or len(text.encode(errors="replace")) >= max_length:
        raise UserError("sheet.error.long", most=max_length // 1_000_000)
    if is_ruleset_text(text):
        raise UserError("error.rulesetAsCharacter")
    if is_campaign_text(text):
        raise UserError("error.campaignAsCharacter")
    entries = list(islice(iterate_until_deadline(parse_paste(text)), limits.CHARACTER_COUNT + 1))
    if len(entries) > limits.CHARACTER_COUNT:
        raise UserError("sheet.error.crowd", most=limits.CHARACTER_COUNT)
    if not entries:
        raise UserError("sheet.error.nobody")
    return merge_duplicate_exports(entries)


def parse_characters(text: str) -> list[AnyParsedCharacter]:
    """Return every character in `text`. Raise `UserError` for any rejected entry or doubt."""
    characters = []
    for entry in parse_entries(text):
        if isinstance(entry, RejectedEntry):
            raise entry.error
        if entry.doubts:
            raise entry.doubts[0].convert_to_error()
        characters.append(entry)
    return characters


def merge_duplicate_exports(entries: Iterable[Entry]) -> list[Entry]:
    """Keep one entry for each `source_id`: the character, or a rejection if its copies differ."""
    merged_entries: dict[str | int, Entry] = {}
    for index, entry in enumerate(entries):
        if isinstance(entry, RejectedEntry) or not entry.source_id:
            merged_entries[index] = entry
        elif merged_entries.setdefault(entry.source_id, entry) != entry:
            error = UserError("sheet.error.different_exports", name=entry.name)
            merged_entries[entry.source_id] = RejectedEntry("", error)
    return list(merged_entries.values())
