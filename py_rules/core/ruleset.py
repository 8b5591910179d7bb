"""Reads a ruleset's objects as the arguments of the commands that edit the same values."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import cast

from py_rules import limits
from py_rules.core.command import CommandArguments, Option, OptionValue, replace_unprintable
from py_rules.core.events import EventEditor, EventInterface
from py_rules.errors import UserError, suggest_word, truncate_input
from py_rules.i18n.message import Message, create_message
from py_rules.model.events import normalize_event_id
from py_rules.model.records import AnyRecord, JsonValue

type JsonObject = dict[str, JsonValue]


class RulesetValue:
    """A JSON value with its path, which every error names: `dcc.madness[3].steps`."""

    def __init__(self, data: JsonValue, path: str = "") -> None:
        self._data = data
        self._path = path

    def _create_value_error(self, expected: Message) -> UserError:
        import json  # deferred: only the error path needs it

        value = truncate_input(json.dumps(self._data, ensure_ascii=False))
        return UserError("ruleset.badValue", path=self._path, value=value, expected=expected)

    def read_object(self, *keys: str) -> dict[str, RulesetValue]:
        """Return the members of an object that may have only `keys`."""
        if not isinstance(self._data, dict):
            raise self._create_value_error(create_message("ruleset.expected.object"))
        prefix = f"{self._path}." if self._path else ""
        for key in self._data:
            if key not in keys:
                path, hint = prefix + truncate_input(key), suggest_word(key, keys)
                raise UserError("ruleset.unknownKey", path=path, hint=hint, choices=list(keys))
        return {key: RulesetValue(data, prefix + key) for key, data in self._data.items()}

    def read_list(self, minimum: int, maximum: int) -> list[RulesetValue]:
        """Paths count from 1, so that a madness's index is its face on the die."""
        if not (isinstance(self._data, list) and minimum <= len(self._data) <= maximum):
            expected = create_message("ruleset.expected.list", low=minimum, high=maximum)
            raise self._create_value_error(expected)
        return [
            RulesetValue(data, f"{self._path}[{number}]")
            for number, data in enumerate(self._data, 1)
        ]

    def read_value(self, option: Option) -> OptionValue:
        data: OptionValue = self._data
        if data is None and option.is_nullable:
            return None
        if option.kind == "number":
            is_valid = type(data) is int and option.minimum <= data <= option.maximum
            expected = create_message(
                "ruleset.expected.number", low=option.minimum, high=option.maximum
            )
        elif option.kind == "choice":
            is_valid = data in option.choices
            expected = create_message("ruleset.expected.choice", choices=list(option.choices))
        else:
            is_valid = isinstance(data, str) and len(data) <= option.maximum
            expected = create_message("ruleset.expected.text", maximum=option.maximum)
        if not is_valid:
            raise self._create_value_error(expected)
        # A button quotes the text in a command, where it must have the same value.
        return replace_unprintable(data) if isinstance(data, str) else data

    def read_arguments(self, options: Mapping[str, Option]) -> CommandArguments:
        """Read an object whose keys are the names of `options`, with "_" for "-"."""
        names = {name.replace("-", "_"): name for name in options}
        members = {names[key]: member for key, member in self.read_object(*names).items()}
        return CommandArguments(
            [], {name: member.read_value(options[name]) for name, member in members.items()}
        )

    def read_integer(self, option: Option) -> int:
        return cast("int", self.read_value(option))

    def read_text(self, option: Option) -> str:
        return cast("str", self.read_value(option))

    @contextmanager
    def locate_errors(self) -> Iterator[None]:
        """Add the path to an error that arises from applying this value."""
        try:
            yield
        except UserError as error:
            if error.message["key"] == "error.needsOption":
                name = error.message["values"]["option"]
                raise UserError("ruleset.missingKey", path=self._path, name=name) from None
            raise UserError("ruleset.problem", path=self._path, problem=error.message) from None


def import_events(events: EventInterface, settings: AnyRecord, value: RulesetValue) -> AnyRecord:
    """Merge the events into `settings` by name."""
    editor = EventEditor(events, settings)
    for item in value.read_list(0, limits.CUSTOM_EVENTS):
        arguments = item.read_arguments(events.editable_options)
        with item.locate_errors():
            editor.save_event(arguments)
    return editor.get_settings()


def export_events(events: EventInterface, settings: AnyRecord) -> list[JsonObject]:
    """An id is written only where the name does not imply it."""
    exported = []
    for event in settings.custom_events:
        has_own_id = event.id != normalize_event_id(event.custom_name)
        values = {"id": event.id if has_own_id else None, "name": event.custom_name}
        values |= {name: getattr(event, name) for name in (*events.options, "cue")}
        exported.append({name: value for name, value in values.items() if value not in (None, "")})
    return exported
