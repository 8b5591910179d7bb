"""Validate the fields of one character and collect its notes."""

from py_rules import limits
from py_rules.errors import UserError
from py_rules.i18n.message import Message, create_message
from py_rules.parsing.integers import parse_integer
from py_rules.parsing.json_values import get_string, is_blank
from py_rules.parsing.parsed_character import ParsedCharacter
from py_rules.parsing.text import clean_excerpt

_MAX_FACE_COUNT = 1_000
_MAX_NOTE_COUNT = 20


class FieldReader:
    """Converts raw values to integers. Errors name the character, and defaults add a note.

    Each `field` parameter is the last segment of a `sheet.field.*` message key, such as "will".
    """

    def __init__(self, character_name: str) -> None:
        self.character_name = character_name
        self._notes: list[Message] = []

    def read_integer(self, field: str, value: object, default: int | None = None) -> int:
        """Convert `value`. If it is blank, return `default`, or raise if `default` is None."""
        if is_blank(value):
            if default is None:
                raise self.create_error("sheet.error.missing", field)
            self.add_default_note(field, default)
            return default
        integer = parse_integer(value)
        if integer is None:
            raise self.create_error("sheet.error.number", field, value, digits=limits.DIGITS)
        return integer

    def read_bonus(self, field: str, value: object) -> int:
        """Convert an optional modifier. A blank `value` unambiguously means 0, so adds no note."""
        return 0 if is_blank(value) else self.read_integer(field, value)

    def read_count(self, field: str, value: object, default: int | None = None) -> int:
        """Like `read_integer`, but raise if the result is negative."""
        count = self.read_integer(field, value, default)
        if count < 0:
            raise self.create_error("sheet.error.negative", field, value)
        return count

    def read_face_count(self, field: str, value: object) -> int:
        face_count = self.read_integer(field, value)
        if not 1 <= face_count <= _MAX_FACE_COUNT:
            raise self.create_error("sheet.error.faces", field, value, most=_MAX_FACE_COUNT)
        return face_count

    def add_note(self, note: Message) -> None:
        if len(self._notes) < _MAX_NOTE_COUNT and note not in self._notes:
            self._notes.append(note)

    def add_default_note(self, field: str, default: str | int) -> None:
        field_label = _create_field_label(field)
        self.add_note(create_message("sheet.note.default", field=field_label, value=default))

    def create_error(
        self, message_key: str, field: str, value: object = "", **placeholders: int
    ) -> UserError:
        """Create an error whose `{name}`, `{field}` and `{value}` placeholders are filled in."""
        return UserError(
            message_key,
            name=self.character_name,
            field=_create_field_label(field),
            value=clean_excerpt(get_string(value)) or "…",
            **placeholders,
        )

    def create_character[Sheet](
        self, sheet: Sheet, format_key: str, *, is_npc: bool = False
    ) -> ParsedCharacter[Sheet]:
        """Create the parser's result. `format_key` is a `sheet.form.*` message key."""
        format_label = create_message(format_key)
        return ParsedCharacter(
            self.character_name, sheet, format_label, is_npc, notes=tuple(self._notes)
        )


def _create_field_label(field: str) -> Message:
    return create_message(f"sheet.field.{field}")
