"""Addresses one value in a record by a path of stored names, such as `state.fears` or `rows.c1`."""

from typing import get_args

from py_rules.model.records import AnyRecord
from py_rules.model.stored_names import get_stored_names
from py_rules.storage.codec import DecodeError, TypeForm, get_field_types

# The path of the record itself.
ROOT_PATH = ""
# The fields whose parts have paths of their own, so that actions which change different parts
# can be undone in any order.
NESTED_FIELDS = ("sheet", "state", "rows")


def get_parts(container: AnyRecord) -> dict[str, AnyRecord]:
    """Return the values of a dict, or of a record by stored name."""
    if isinstance(container, dict):
        return container
    return dict(zip(get_stored_names(type(container)), container, strict=True))


def get_path_type(record_type: TypeForm, path: str) -> TypeForm:
    """Raise `DecodeError` if `record_type` has no such path, since paths come from stored data."""
    value_type = record_type
    for name in _split_path(path):
        if getattr(value_type, "__origin__", None) is dict:
            value_type = get_args(value_type)[1]
        elif (value_type := get_field_types(value_type).get(name)) is None:
            raise DecodeError(f"{record_type} has no path {path!r}.")
    return value_type


def get_path_value(record: AnyRecord, path: str) -> AnyRecord:
    value = record
    for name in _split_path(path):
        names = None if isinstance(value, dict) else get_stored_names(type(value))
        if name not in (value if names is None else names):
            raise DecodeError(f"{type(record).__name__} has no path {path!r}.")
        value = value[name if names is None else names.index(name)]
    return value


def replace_path_value(record: AnyRecord, path: str, value: AnyRecord) -> AnyRecord:
    name, *nested_names = _split_path(path)
    if nested_names:
        value = _replace_part(get_parts(record)[name], nested_names[0], value)
    return _replace_part(record, name, value)


def _replace_part(container: AnyRecord, name: str, value: AnyRecord) -> AnyRecord:
    parts = get_parts(container) | {name: value}
    return parts if isinstance(container, dict) else container._make(parts.values())


def _split_path(path: str) -> list[str]:
    """A character id may contain dots, so only the first one separates."""
    name, separator, nested_name = path.partition(".")
    return [name, nested_name] if separator and name in NESTED_FIELDS else [path]
