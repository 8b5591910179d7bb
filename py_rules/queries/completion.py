"""Completes the last word of a partly typed command."""

from collections.abc import Iterator
from itertools import islice

from py_rules import limits
from py_rules.commands.name_resolver import PARTY_KEYWORD
from py_rules.commands.registry import REGISTRY
from py_rules.commands.tokenizer import CHINESE_COMMAS, CLOSING_QUOTES
from py_rules.core.command import Command, quote_argument
from py_rules.core.transaction import Transaction
from py_rules.core.view_models import Completion
from py_rules.i18n.message import MessageValue
from py_rules.mechanics.registry import MECHANICS
from py_rules.model.names import normalize_name

MAX_COMPLETIONS = 12

# A word, and its hint. Only a hint that is a message is shown.
type Candidate = tuple[str, MessageValue]


def complete_command(transaction: Transaction, text: str) -> list[Completion]:
    if len(text) >= limits.COMMAND_LENGTH:
        return []
    has_open_quote = text.count('"') % 2
    last_word_start = text.rfind(" ", 0, text.rfind('"') if has_open_quote else None) + 1
    head, prefix = text[:last_word_start], normalize_name(text[last_word_start:]).replace('"', "")
    matches = (
        (word, hint)
        for word, hint in _list_candidates(transaction, normalize_name(head).split(), prefix)
        if normalize_name(word).replace('"', "").lstrip("/").startswith(prefix.lstrip("/"))
    )
    return [_create_completion(head, *match) for match in islice(matches, MAX_COMPLETIONS)]


def _create_completion(head: str, word: str, hint: MessageValue) -> Completion:
    separator = "" if word.endswith("=") else " "
    completion: Completion = {"text": head + word + separator, "label": word}
    if isinstance(hint, dict):
        completion["hint"] = hint
    return completion


def _list_candidates(
    transaction: Transaction, previous_words: list[str], prefix: str
) -> Iterator[Candidate]:
    if not previous_words:
        for word, commands in REGISTRY.items():
            yield f"/{word}", commands[""].summary if "" in commands else ""
        return
    subcommands = REGISTRY.get(previous_words[0].removeprefix("/"), {})
    named_commands = (subcommands[word] for word in previous_words[1:] if word in subcommands)
    command = next(named_commands, subcommands.get(""))
    if command and "=" in prefix:
        yield from _list_option_values(transaction, command, prefix.partition("=")[0])
        return
    if command and command.targets != "none":
        characters = transaction.list_characters(command.system)
        groups = (character.group for character in characters)
        names = [PARTY_KEYWORD, *groups, *(character.name for character in characters)]
        yield from ((_quote_if_needed(name), "") for name in dict.fromkeys(names) if name)
    if len(previous_words) == 1:
        yield from ((word, subcommand.summary) for word, subcommand in subcommands.items() if word)
    for name, option in command.options.items() if command else ():
        if not any(word.partition("=")[0] == name for word in previous_words):
            yield option.format_prefix(name), ""


def _list_option_values(
    transaction: Transaction, command: Command, option_name: str
) -> Iterator[Candidate]:
    option = command.options.get(option_name)
    if option and option.choices:
        yield from ((f"{option_name}={choice}", "") for choice in option.choices)
    elif command.system:
        for field in MECHANICS[command.system].checks.create_form(transaction)["fields"]:
            for choice in field.get("choices", ()) if field["name"] == option_name else ():
                yield f"{option_name}={_quote_if_needed(str(choice['value']))}", choice["label"]


def _quote_if_needed(text: str) -> str:
    is_subcommand = any(normalize_name(text) in commands for commands in REGISTRY.values())
    symbols = (*' "=＝', *CHINESE_COMMAS, *CLOSING_QUOTES)
    has_syntax = text.isdigit() or any(symbol in text for symbol in symbols)
    return quote_argument(text) if is_subcommand or has_syntax else text
