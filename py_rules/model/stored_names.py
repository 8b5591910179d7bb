"""The JSON key of each record field, which is independent of the field's name in code.

Stored names and field defaults are both part of the stored format: the codec omits a value that
equals its default, and undo records address values by paths of stored names.
"""

from collections.abc import Callable
from typing import Protocol, Self

_STORED_NAMES: dict[type, tuple[str, ...]] = {}


class Record(Protocol):
    """Any `NamedTuple`."""

    @property
    def _fields(self) -> tuple[str, ...]: ...
    def _replace(self, **changes: object) -> Self: ...


def stored_as[RecordType: type](**stored_names: str) -> Callable[[RecordType], RecordType]:
    """Declare the stored name of each field whose name in code differs from it."""

    def register_names(record_type: RecordType) -> RecordType:
        field_names = get_stored_names(record_type)
        if unknown_names := stored_names.keys() - set(field_names):
            raise TypeError(f"{record_type.__name__} has no fields {sorted(unknown_names)}.")
        _STORED_NAMES[record_type] = tuple(stored_names.get(name, name) for name in field_names)
        return record_type

    return register_names


def get_stored_names(record_type: type) -> tuple[str, ...]:
    """Return the stored name of each field of a `NamedTuple` type, in field order."""
    return _STORED_NAMES.get(record_type) or vars(record_type)["_fields"]
