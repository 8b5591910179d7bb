"""The definition of a command and its options, and the arguments that its handler receives."""

import re
from collections.abc import Callable, Mapping
from typing import Literal, NamedTuple, cast

from py_rules import limits
from py_rules.core.transaction import Transaction
from py_rules.core.view_models import System
from py_rules.errors import UserError
from py_rules.i18n.message import Message, create_message
from py_rules.model import records
from py_rules.model.character import AnyCharacter

# A usage line lists at most this many values of an option.
MAX_LISTED_VALUES = 5
SWITCH_VALUES = {
    **dict.fromkeys(("yes", "on", "true"), True),
    **dict.fromkeys(("no", "off", "false"), False),
}
# The values that clear an option.
NULL_WORDS = ("", "no", "none", "nobody")
UNPRINTABLE_PATTERN = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufeff\u200b]")

# A `character` option is parsed as text. The dispatcher resolves it to a character, or to None.
type OptionValue = str | int | bool | AnyCharacter | None


class Option(NamedTuple):
    kind: Literal["number", "text", "character", "choice", "switch"]
    minimum: int = 0
    maximum: int = limits.NUMBER
    """The upper bound of a number, or of the length of a text."""
    choices: tuple[str, ...] = ()
    is_bare: bool = False
    """A number that may be given without its name, or a switch that its name alone turns on."""
    is_single_word: bool = False
    """A text that is an id, so that the next word never continues it."""
    is_nullable: bool = False
    """A number or a choice that `NULL_WORDS` set to None."""
    label_namespace: str = ""
    """The namespace of the messages that name a choice's values."""

    @property
    def is_text(self) -> bool:
        return self.kind in ("text", "character")

    @property
    def is_flag(self) -> bool:
        return self.kind == "switch" and self.is_bare

    def format_prefix(self, name: str) -> str:
        """Return the text that starts this option in a command."""
        return name if self.is_flag else f"{name}="

    def format_usage(self, name: str) -> str:
        if self.kind == "switch":
            return name if self.is_bare else f"{name}=yes|no"
        if self.kind == "number" and self.maximum <= MAX_LISTED_VALUES:
            return f"{name}={self.minimum}..{self.maximum}"
        if self.kind == "number":
            return "N" if name == "amount" else f"{name}=N"
        if self.kind == "character":
            return f"{name}=NAME"
        if len(self.choices) > MAX_LISTED_VALUES:
            return f"{name}={name.upper()}"
        return f"{name}={'|'.join(self.choices) or 'TEXT'}"


NUMBER = Option("number")
SIGNED_NUMBER = Option("number", -limits.NUMBER)
BARE_NUMBER = Option("number", is_bare=True)
AMOUNT = Option("number", 1, is_bare=True)
SHORT_TEXT = Option("text", maximum=limits.NAME_LENGTH)
LONG_TEXT = Option("text", maximum=limits.NOTE_LENGTH)
CHARACTER = Option("character", maximum=limits.NAME_LENGTH)
SWITCH = Option("switch")
FLAG = Option("switch", is_bare=True)
TIMES_OPTION = {"times": Option("number", 1, limits.CHECKS_AT_ONCE)}
# A button on a card passes the card's id, which makes the action part of that card.
CARD_OPTION = {"card": NUMBER}


class CommandArguments(NamedTuple):
    """The resolved targets of a command, and its validated option values by name."""

    characters: list[AnyCharacter]
    options: Mapping[str, OptionValue]

    def get_option[Value](self, name: str, default: Value) -> Value:
        return cast("Value", self.options.get(name, default))

    def find_option[Value](self, name: str, value_type: type[Value]) -> Value | None:
        value = self.options.get(name)
        assert value is None or isinstance(value, value_type)
        return value

    def find_choice[Value](self, name: str, choices: tuple[Value, ...]) -> Value | None:
        return next((choice for choice in choices if choice == self.options.get(name)), None)

    def require_option[Value](self, name: str, value_type: type[Value]) -> Value:
        value = self.find_option(name, value_type)
        if value is None or value == "":
            raise UserError("error.needsOption", option=name)
        return value

    def validate_player_options(self, *allowed_names: str) -> None:
        """Reject the options that only a GM may give."""
        for name in sorted(self.options.keys() - set(allowed_names)):
            raise UserError("error.gmOption", option=name)

    def validate_exclusive(self, first_name: str, second_name: str) -> None:
        if first_name in self.options and second_name in self.options:
            raise UserError("error.either", first=first_name, second=second_name).with_options(
                first_name, second_name
            )

    def require_toggle(self, on_name: str, off_name: str) -> bool:
        """Require exactly one of two opposite flags, and return whether it means `on_name`."""
        self.validate_exclusive(on_name, off_name)
        if on_name in self.options:
            return bool(self.options[on_name])
        if off_name in self.options:
            return not self.options[off_name]
        raise UserError("error.oneOrOther", first=on_name, second=off_name)

    def get_difficulty_shift(self) -> int:
        """Return how far `harder` or `easier` moves a DC or a TN."""
        self.validate_exclusive("harder", "easier")
        return self.get_option("harder", 0) - self.get_option("easier", 0)


class Command(NamedTuple):
    word: str
    subcommand: str
    handler: Callable[[Transaction, CommandArguments], None]
    options: Mapping[str, Option] = {}
    targets: Literal["required", "optional", "none"] = "required"
    system: System | None = None
    allows_players: bool = False
    """A player may use it, for characters they own."""
    required_options: tuple[str, ...] = ()
    """Alternatives of which one must be given. Only the usage line reads this."""
    read_paths: tuple[str, ...] = (records.RULE_PATHS, *records.LAST_CHECK_PATHS)
    """The values of each target that it depends on. The handler declares any other reads."""

    @property
    def name(self) -> str:
        return f"/{self.word} {self.subcommand}".strip()

    @property
    def bare_number_name(self) -> str | None:
        """The option that a number without a name sets."""
        options = self.options.items()
        return next(
            (name for name, option in options if option.is_bare and not option.is_flag), None
        )

    @property
    def summary(self) -> Message:
        return create_message(f"command.{self.word}.{self.subcommand or 'check'}")

    @property
    def usage(self) -> str:
        targets = {"required": " WHO", "optional": " [WHO]", "none": ""}[self.targets]
        usages = {name: option.format_usage(name) for name, option in self.options.items()}
        required = " | ".join(usages.pop(name) for name in self.required_options)
        optional = (f"[{usage}]" for usage in usages.values())
        return " ".join(filter(None, (self.name + targets, required, *optional)))


def replace_unprintable(text: str) -> str:
    """Replace each control character, lone surrogate and zero-width space with a space."""
    return UNPRINTABLE_PATTERN.sub(" ", text)


def quote_argument(text: str) -> str:
    escaped = text.replace("\\", "\\\\").replace('"', '\\"')
    return f'"{escaped}"'
