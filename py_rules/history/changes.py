"""Decodes the changes in an undo record."""

from typing import NamedTuple

from py_rules.history.diff import EncodedChange
from py_rules.model.records import AnyRecord
from py_rules.storage.codec import DecodeError, TypeForm, decode_value
from py_rules.storage.paths import get_path_type


class Change(NamedTuple):
    before: AnyRecord
    after: AnyRecord
    start_index: int | None = None
    """Set for a list, of which `before` and `after` are the slices that differ."""


def split_change(encoded_change: EncodedChange) -> Change:
    """Validate the shape of `encoded_change`. The values stay encoded."""
    match encoded_change:
        case (before, after):
            return Change(before, after)
        case (list(before), list(after), int(start_index)) if start_index >= 0:
            return Change(before, after, start_index)
    raise DecodeError("A change must be [before, after] or [before, after, start_index].")


def decode_change(record_type: TypeForm, path: str, encoded_change: EncodedChange) -> Change:
    value_type = get_path_type(record_type, path)
    before, after, start_index = split_change(encoded_change)
    return Change(decode_value(value_type, before), decode_value(value_type, after), start_index)
