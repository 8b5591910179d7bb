"""The stored names and defaults of every record, and what counts as damage."""

import json
from typing import TypeAliasType, get_args, get_origin

import pytest

from py_rules import Table
from py_rules.history import undo_operation
from py_rules.mechanics.registry import MECHANICS
from py_rules.model import records
from py_rules.storage import schema
from py_rules.storage.codec import encode_value, get_field_types
from tests.support.paths import FIXTURES
from tests.support.tables import create_dcc_text, create_table


def describe_fields(value_type, path):
    """Yield the path of each stored field under `value_type`, with its encoded default."""
    if isinstance(value_type, TypeAliasType):
        value_type = value_type.__value__
    record_class = get_origin(value_type) or value_type
    if not hasattr(record_class, "_fields"):
        is_tuple_subclass = isinstance(value_type, type) and issubclass(value_type, tuple)
        for inner_type in value_type.__orig_bases__ if is_tuple_subclass else get_args(value_type):
            yield from describe_fields(inner_type, path)
        return
    fields = zip(record_class._fields, get_field_types(value_type).items(), strict=True)
    for name, (stored_name, field_type) in fields:
        default = record_class._field_defaults.get(name, "required")
        yield f"{path} {stored_name}", encode_value(default)
        yield from describe_fields(field_type, f"{path} {stored_name}")


def describe_schema():
    return {
        path: default
        for prefix, record_types in schema.RECORD_TYPES.items()
        for system, record_type in record_types.items()
        for path, default in describe_fields(record_type, prefix + system)
    }


def test_stored_names_and_defaults_match_the_current_format():
    """A difference is a new format, which needs a new version, a migration and a new file."""
    path = FIXTURES / f"format-{records.FORMAT_VERSION}/schema.json"
    assert describe_schema() == json.loads(path.read_bytes())


def test_every_field_of_format_1_is_still_stored_with_the_same_default():
    old_schema = json.loads((FIXTURES / "format-1/schema.json").read_bytes())
    assert old_schema.items() <= describe_schema().items()


def raise_attribute_error(*_arguments):
    raise AttributeError("missed rename")


def test_programming_error_while_loading_is_not_reported_as_damage(monkeypatch):
    text = create_table(create_dcc_text()).dumps()
    faulty_mechanic = MECHANICS["dcc"]._replace(is_valid_state=raise_attribute_error)
    monkeypatch.setitem(MECHANICS, "dcc", faulty_mechanic)
    with pytest.raises(AttributeError, match="missed rename"):
        Table.loads(text)


def test_programming_error_while_undoing_is_not_reported_as_damage(monkeypatch):
    table = create_table(create_dcc_text())
    table.run("/unnerved set Ada fear=1")
    monkeypatch.setattr(undo_operation, "replace_path_value", raise_attribute_error)
    with pytest.raises(AttributeError, match="missed rename"):
        table.run("/unnerved undo")
