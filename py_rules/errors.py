"""The exception for invalid user input, and helpers that build its message."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple, Self

from py_rules.i18n.formatter import format_message
from py_rules.i18n.message import Message, MessageValue, create_message

MAX_EXCERPT_LENGTH = 60
DEFAULT_MIN_SIMILARITY = 0.6


class Remedy(NamedTuple):
    """A command that does what the user probably wants instead. Hosts show it as a button."""

    label: Message
    command: str


class UserError(Exception):
    """Invalid user input. The message names the cause, and no state has changed."""

    def __init__(self, key: str, /, **values: MessageValue) -> None:
        super().__init__(key)
        self.message: Message = create_message(key, **values)
        self.remedy: Remedy | None = None
        # The options whose values are missing or invalid, so that a form can name their fields.
        self.option_names: tuple[str, ...] = (str(values["option"]),) if "option" in values else ()

    def with_options(self, *option_names: str) -> Self:
        self.option_names = option_names
        return self

    def __str__(self) -> str:
        if self.remedy is None:
            return format_message(self.message)
        label, command = self.remedy
        return format_message(
            create_message("error.withRemedy", problem=self.message, label=label, command=command)
        )


def truncate_input(text: str, max_length: int = MAX_EXCERPT_LENGTH) -> str:
    """Shorten user input for quoting in an error message."""
    return text if len(text) <= max_length else text[:max_length] + "…"


def suggest_word(text: str, candidates: Iterable[str]) -> Message | str:
    """Return a "did you mean" message for the closest candidate, or "" if none is close."""
    replacements = {candidate.casefold(): candidate for candidate in candidates}
    return suggest_replacement(text, replacements, DEFAULT_MIN_SIMILARITY)


def suggest_replacement(
    text: str, replacements: Mapping[str, str], min_similarity: float
) -> Message | str:
    """Like `suggest_word`. `replacements` maps each lower-case candidate to the text to suggest."""
    from difflib import get_close_matches  # deferred: only the error path needs it

    word = truncate_input(text).casefold()
    matches = get_close_matches(word, replacements, n=1, cutoff=min_similarity)
    return create_message("error.nearest", word=replacements[matches[0]]) if matches else ""
