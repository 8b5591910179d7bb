"""Typed access to decoded JSON of unknown shape.

Each getter follows the keys in `path`. If a key is missing or the value has another type, it
returns the empty value of its own type.
"""

from collections.abc import Mapping

type JsonObject = Mapping[str, object]


def get_value(data: object, *path: str) -> object:
    for key in path:
        if not isinstance(data, dict):
            return None
        data = data.get(key)
    return data


def get_object(data: object, *path: str) -> JsonObject:
    value = get_value(data, *path)
    return value if isinstance(value, dict) else {}


def get_array(data: object, *path: str) -> list[object]:
    value = get_value(data, *path)
    return value if isinstance(value, list) else []


def get_string(data: object, *path: str) -> str:
    """Return the string at `path`. A number is converted, with 3.0 as "3"."""
    value = get_value(data, *path)
    if isinstance(value, float):
        return str(value).removesuffix(".0")
    return str(value) if isinstance(value, str | int) else ""


def is_blank(value: object) -> bool:
    return value is None or (isinstance(value, str) and not value.strip())
