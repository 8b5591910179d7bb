"""Converts records to JSON values and back. Decoding validates each value against its type."""

import json
from collections.abc import Callable
from functools import cache
from types import NoneType
from typing import (
    Annotated,
    Any,
    Literal,
    TypeAliasType,
    Union,
    get_args,
    get_origin,
    get_type_hints,
)

from py_rules.i18n.message import Message
from py_rules.model.records import AnyRecord, JsonValue
from py_rules.model.stored_names import get_stored_names
from py_rules.parsing.json_depth import validate_json_depth

# A class, or any other expression that can annotate a field.
type TypeForm = Any
type Decoder = Callable[[JsonValue], AnyRecord]

SCALAR_TYPES = frozenset((str, int, bool, NoneType))
MAX_MESSAGE_DEPTH = 30
MAX_JSON_DEPTH = 400

serialize_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class DecodeError(Exception):
    """Stored data is not valid JSON, or a value does not have its declared type."""


def parse_json(text: str) -> JsonValue:
    try:
        validate_json_depth(text, MAX_JSON_DEPTH)
        return json.loads(text)
    except ValueError as error:
        raise DecodeError(str(error)) from error


def quote_invalid_json(text: str) -> str:
    """Return `text` if it is valid JSON, and otherwise a JSON string that holds it."""
    try:
        parse_json(text)
    except DecodeError:
        return serialize_json(text)
    return text


def encode_value(value: AnyRecord) -> JsonValue:
    """Convert a record or a field's value to JSON. A field that has its default is omitted."""
    value_type: TypeForm = type(value)
    if value_type is dict:
        if isinstance(next(iter(value.values()), None), tuple):
            return {key: encode_value(item) for key, item in value.items()}
        return value  # a message, or values that are already encoded
    if not isinstance(value, tuple):
        return value
    fields = _list_fields(value_type)
    if not fields:
        return [item if type(item) in SCALAR_TYPES else encode_value(item) for item in value]
    return {
        stored_name: item if type(item) in SCALAR_TYPES else encode_value(item)
        for index, stored_name, default in fields
        if (item := value[index]) is not default and item != default  # the first test is faster
    }


@cache
def _list_fields(tuple_type: TypeForm) -> list[tuple[int, str, object]]:
    """Return each field's index, stored name and default. Indexing is faster than `zip`."""
    return [(index, *item) for index, item in enumerate((get_defaults(tuple_type) or {}).items())]


@cache
def get_defaults(tuple_type: TypeForm) -> dict[str, object] | None:
    """Return each field's default (`...` if required) by stored name. None for a sequence."""
    if not hasattr(tuple_type, "_fields"):
        return None
    names = zip(get_stored_names(tuple_type), tuple_type._fields, strict=True)
    return {stored: tuple_type._field_defaults.get(name, ...) for stored, name in names}


def decode_value(value_type: TypeForm, data: JsonValue) -> AnyRecord:
    """Raise `DecodeError` unless `data` is a valid `value_type`."""
    return _create_decoder(value_type)(data)


def _get_class(value_type: TypeForm) -> TypeForm:
    """Return `value_type` without its type arguments."""
    return get_origin(value_type) or value_type


@cache
def get_field_types(record_type: TypeForm) -> dict[str, TypeForm]:
    """Return each field's type by stored name, with the record's type arguments substituted."""
    record_class = _get_class(record_type)
    arguments = dict(zip(record_class.__type_params__, get_args(record_type), strict=True))

    def substitute_arguments(field_type: TypeForm) -> TypeForm:
        if parameters := getattr(field_type, "__parameters__", ()):
            return field_type[tuple(arguments[parameter] for parameter in parameters)]
        return arguments.get(field_type, field_type)

    field_types = get_type_hints(record_class, include_extras=True).values()
    stored_names = get_stored_names(record_class)
    return dict(zip(stored_names, map(substitute_arguments, field_types), strict=True))


def _create_validator(value_type: TypeForm, is_valid: Callable[[JsonValue], bool]) -> Decoder:
    def validate(data: JsonValue) -> JsonValue:
        if not is_valid(data):
            raise DecodeError(f"Expected {value_type}, got a different {type(data).__name__}.")
        return data

    return validate


def _is_message_value(data: JsonValue, remaining_depth: int) -> bool:
    if type(data) is list:
        return remaining_depth > 0 and all(
            _is_message_value(item, remaining_depth - 1) for item in data
        )
    return type(data) in (str, int) or _is_message(data, remaining_depth)


def _is_message(data: JsonValue, remaining_depth: int = MAX_MESSAGE_DEPTH) -> bool:
    if type(data) is not dict or type(data.get("key")) is not str or remaining_depth <= 0:
        return False
    values = data.get("values")
    if type(values) is not dict:
        return len(data) == 1
    return len(data) == 2 and all(
        type(value) is str or _is_message_value(value, remaining_depth - 1)
        for value in values.values()
    )


@cache
def _create_decoder(value_type: TypeForm) -> Decoder:
    if isinstance(value_type, TypeAliasType):
        return _create_decoder(value_type.__value__)
    origin, arguments = _get_class(value_type), get_args(value_type)
    if value_type is Any:
        return lambda data: data
    if value_type is Message:
        return _create_validator(value_type, _is_message)
    if value_type in SCALAR_TYPES or value_type in (list, dict):
        return _create_validator(value_type, lambda data: type(data) is value_type)
    if origin is Annotated:
        bounds = arguments[1]
        return _create_validator(value_type, lambda data: type(data) is int and data in bounds)
    if origin is Literal:
        return _create_validator(value_type, lambda data: data in arguments)
    if origin is Union:
        if arguments[1:] != (NoneType,):
            raise TypeError(f"A stored union must be `X | None`, got {value_type}.")
        decode_present = _create_decoder(arguments[0])
        return lambda data: None if data is None else decode_present(data)
    if origin is tuple:
        decode_item, validate_list = _create_decoder(arguments[0]), _create_decoder(list)
        return lambda data: tuple(map(decode_item, validate_list(data)))
    if origin is dict:
        decode_item, validate_dict = _create_decoder(arguments[1]), _create_decoder(dict)
        return lambda data: {key: decode_item(item) for key, item in validate_dict(data).items()}
    if get_defaults(origin) is None:  # a subclass of `tuple[X, ...]`
        decode_sequence = _create_decoder(value_type.__orig_bases__[0])
        return lambda data: value_type(decode_sequence(data))
    return _create_record_decoder(value_type)


def _create_record_decoder(record_type: TypeForm) -> Decoder:
    record_class = _get_class(record_type)
    decoders = {
        stored_name: (index, _create_decoder(field_type))
        for index, (stored_name, field_type) in enumerate(get_field_types(record_type).items())
    }
    named_defaults = get_defaults(record_class) or {}
    defaults = list(named_defaults.values())
    required_names = {name for name, default in named_defaults.items() if default is ...}
    allowed_names = set(decoders)

    def decode_record(data: JsonValue) -> AnyRecord:
        if type(data) is not dict or not required_names <= data.keys() <= allowed_names:
            raise DecodeError(f"Expected an object with the fields of {record_class.__name__}.")
        values = defaults.copy()
        for stored_name, item in data.items():
            index, decode_field = decoders[stored_name]
            values[index] = decode_field(item)
        return tuple.__new__(record_class, values)

    return decode_record
