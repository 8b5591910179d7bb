"""Roll20's journal has more characters than the table. A command imports those that it names."""

from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from py_rules.commands.name_resolver import MAX_LISTED_CANDIDATES, PARTY_KEYWORD
from py_rules.commands.parser import parse_command
from py_rules.commands.registry import REGISTRY
from py_rules.core.command import NULL_WORDS, Command
from py_rules.core.transaction import Transaction
from py_rules.errors import UserError, suggest_replacement, truncate_input
from py_rules.model.names import NameIndex, normalize_name

if TYPE_CHECKING:
    from py_rules.hosts import protocol

NAME_SUGGESTION_SIMILARITY = 0.75


class JournalReference(NamedTuple):
    id: str
    name: str
    group: str = ""


def parse_name_texts(line: str, name_index: NameIndex) -> tuple[Command, list[str], bool]:
    """Return the command, the names in its targets and options, and whether it has any target."""
    command, names, options = parse_command(line, REGISTRY, lambda: name_index)
    texts = [name.text for name in names if not name.text.startswith("@")]
    texts += [str(options[name]) for name in options if command.options[name].kind == "character"]
    return command, [text.rstrip(",") for text in texts if text], bool(names)


def find_unimported_characters(
    transaction: Transaction, request: protocol.UnimportedRequest
) -> protocol.UnimportedResponse:
    """Return the journal's characters that must be imported before the command can run."""
    characters = transaction.list_characters()
    source_ids = {character.source_id for character in characters}
    entered_names = {
        normalize_name(character.name) for character in characters if not character.source_id
    }
    unimported = [
        entry
        for entry in request["journal"]
        if entry["source"] not in source_ids and normalize_name(entry["name"]) not in entered_names
    ]
    references = [JournalReference(entry["source"], entry["name"]) for entry in unimported]
    name_index = NameIndex([*characters, *references])
    command, texts, _ = parse_name_texts(request["command"], name_index)
    table_names = {
        normalize_name(name): name
        for character in characters
        for name in (character.name, character.group)
        if name
    }
    all_names = {normalize_name(entry["name"]): entry["name"] for entry in unimported} | table_names
    keywords = {*command.options, *NULL_WORDS}
    matched_names = set(_match_unimported_names(texts, all_names, table_names, keywords))
    includes_party = PARTY_KEYWORD in map(normalize_name, texts)
    named_entries = [
        entry for entry in unimported if normalize_name(entry["name"]) in matched_names
    ]
    for name, count in Counter(normalize_name(entry["name"]) for entry in named_entries).items():
        if count > 1:
            raise UserError("error.journalNamesakes", name=all_names[name], count=count)
    return {
        "named": [entry["source"] for entry in named_entries],
        "party": [entry["source"] for entry in unimported if entry["party"] and includes_party],
    }


def _match_unimported_names(
    texts: list[str], all_names: dict[str, str], table_names: dict[str, str], keywords: set[str]
) -> Iterator[str]:
    """Yield the normalized names outside the table that `texts` spell out or uniquely begin.

    `all_names` and `table_names` map each normalized name to the name as written.
    """
    for typed_text in texts:
        text = normalize_name(typed_text)
        if not text or text == PARTY_KEYWORD:
            continue
        matches = (
            [text]
            if text in all_names
            else sorted(name for name in all_names if name.startswith(text))
        )
        # A misspelling of a name at the table is reported when the command runs.
        is_unknown = not (
            matches
            or text in keywords
            or suggest_replacement(text, table_names, NAME_SUGGESTION_SIMILARITY)
        )
        if hint := is_unknown and suggest_replacement(text, all_names, NAME_SUGGESTION_SIMILARITY):
            raise UserError("error.unknownName", name=truncate_input(typed_text), hint=hint)
        unimported_matches = [name for name in matches if name not in table_names]
        if unimported_matches and len(matches) > 1:
            choices = [all_names[name] for name in matches[:MAX_LISTED_CANDIDATES]]
            raise UserError("error.ambiguous", name=truncate_input(text), choices=choices)
        yield from unimported_matches
