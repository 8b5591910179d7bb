"""Find the cliches of a Foundry actor in its items, its free-form fields or its biography."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from py_rules.errors import UserError
from py_rules.i18n.message import create_message
from py_rules.mechanics.risus.parsers.cliches import validate_has_cliches
from py_rules.mechanics.risus.parsers.parsed_sheet import ParsedSheet, create_character
from py_rules.mechanics.risus.parsers.patterns import CLICHE
from py_rules.mechanics.risus.parsers.sheet_fields import (
    SheetField,
    is_reserved_label,
    parse_sheet_fields,
)
from py_rules.mechanics.risus.rules.sheet import RisusSheet
from py_rules.parsing.field_reader import FieldReader
from py_rules.parsing.integers import parse_integer
from py_rules.parsing.json_values import (
    JsonObject,
    get_array,
    get_object,
    get_string,
    get_value,
    is_blank,
)
from py_rules.parsing.parsed_character import ParsedCharacter
from py_rules.parsing.text import clean_label

_FORMAT_KEY = "sheet.form.foundry_risus"
_BIOGRAPHY_PATHS = (
    ("details", "biography"),
    ("biography",),
    ("description",),
    ("details", "notes"),
    ("notes",),
)
_MAX_UNMARKED_RATING = 6
# Words in the key of a rating column, by priority: the full rating precedes the wounded one.
_RATING_COLUMN_WORDS = ("max", "full", "total", "dice", "rating", "level", "value", "current")


class _Attribute(NamedTuple):
    """An attribute of the Simple Worldbuilding system."""

    label: str
    value: object
    is_marked: bool
    """True if its label is reserved, or its key, label, type or group mentions cliches."""


def parse_live_actor(actor: JsonObject) -> RisusSheet:
    """Parse the source data of an actor in a running world.

    After an error or a doubt the sheet has no cliches, so that the GM is asked for the total.
    """
    reader = FieldReader(clean_label(get_string(actor, "name")))
    try:
        parsed = _parse_sheet(reader, actor)
    except UserError:
        return RisusSheet()
    doubts = create_character(reader, parsed, _FORMAT_KEY).doubts
    is_total_doubtful = any(doubt.field == "total" for doubt in doubts)
    return RisusSheet(hook_text=parsed.sheet.hook_text) if is_total_doubtful else parsed.sheet


def parse_exported_actor(
    reader: FieldReader, actor: JsonObject, *, is_npc: bool
) -> ParsedCharacter[RisusSheet]:
    parsed = _parse_sheet(reader, actor)
    validate_has_cliches(reader, parsed.sheet)
    return create_character(reader, parsed, _FORMAT_KEY, is_npc=is_npc)


def _parse_sheet(reader: FieldReader, actor: JsonObject) -> ParsedSheet:
    system = get_object(actor, "system")
    props = get_object(system, "props")  # The fields of Custom System Builder.
    attributes = list(_iterate_attributes(system))
    fields = [
        *_iterate_item_fields(actor),
        *(_convert_attribute(attribute) for attribute in attributes if attribute.is_marked),
        *_iterate_prop_fields(props),
    ]
    free_texts = [
        *(
            get_string(system, *path) or get_string(system, *path, "value")
            for path in _BIOGRAPHY_PATHS
        ),
        *(value for _, value, is_marked in attributes if not is_marked and _is_text(value)),
        *(value for key, value in props.items() if _is_free_text_prop(key, value)),
    ]
    parsed = parse_sheet_fields(reader, fields, map(get_string, free_texts))
    if parsed.sheet.cliches:
        return parsed
    # As a last resort, treat each attribute with a plausible rating as a cliche.
    fields = [(label, value) for label, value, _ in attributes if _is_possible_cliche(label, value)]
    if not fields:
        return parsed
    reader.add_note(create_message("sheet.note.attributes"))
    cliches = parse_sheet_fields(reader, fields, ()).sheet.cliches
    return parsed._replace(sheet=parsed.sheet._replace(cliches=cliches))


def _has_cliche_word(*labels: str) -> bool:
    return any(re.search(CLICHE, clean_label(label).lower()) for label in labels)


def _is_text(value: object) -> bool:
    """Return true if `value` is a string with a letter other than the "d" of a dice formula."""
    return isinstance(value, str) and any(map(str.isalpha, value.replace("d", "")))


def _is_possible_cliche(label: str, value: object) -> bool:
    dice_count = parse_integer(get_string(value).removesuffix("d6")) or 0
    return 1 <= dice_count <= _MAX_UNMARKED_RATING and not is_reserved_label(label)


def _iterate_item_fields(actor: JsonObject) -> Iterator[SheetField]:
    for item in get_array(actor, "items"):
        if _has_cliche_word(get_string(item, "type")):
            item_data = get_object(item, "system") or get_object(item, "data")
            yield get_string(item, "name"), item_data.get("dice")


def _iterate_attributes(system: JsonObject) -> Iterator[_Attribute]:
    """Yield each non-blank attribute in `system.attributes`, including those in groups."""
    for group_key, entry in get_object(system, "attributes").items():
        group_label = get_string(system, "groups", group_key, "label")
        group_data_type = get_string(system, "groups", group_key, "dtype")
        is_group = "dtype" not in get_object(entry)
        for key, attribute in (get_object(entry) if is_group else {group_key: entry}).items():
            data_type = get_string(attribute, "dtype") or group_data_type
            label = get_string(attribute, "label") or key
            value = get_value(attribute, "value")
            if data_type in ("Resource", "Cliche") and parse_integer(get_value(attribute, "max")):
                value = get_value(attribute, "max")
            if data_type and not is_blank(value):
                is_cliche = _has_cliche_word(group_key, group_label, data_type, key, label)
                yield _Attribute(label, value, is_marked=is_cliche or is_reserved_label(label))


def _convert_attribute(attribute: _Attribute) -> SheetField:
    # The value of an attribute such as "Cliche 1" contains both the name and the rating.
    if _is_text(attribute.value) and not is_reserved_label(attribute.label):
        return get_string(attribute.value), None
    return attribute.label, attribute.value


def _is_free_text_prop(key: str, value: object) -> bool:
    """Return true for a prop such as a biography, or a text area that lists all the cliches."""
    is_numbered_cliche = _has_cliche_word(key) and any(map(str.isdecimal, key))
    return _is_text(value) and not is_numbered_cliche and not is_reserved_label(key)


def _iterate_prop_fields(props: JsonObject) -> Iterator[SheetField]:
    """Yield cliche table rows, reserved props, and numbered props such as `cliche1_dice`."""
    rows_by_number: dict[str, dict[str, object]] = {}
    for key, value in props.items():
        table_rows = [
            get_object(row) for row in get_object(value).values() if not get_value(row, "$deleted")
        ]
        if any(_has_cliche_word(key, *row) for row in table_rows):
            yield from filter(None, map(_convert_row, table_rows))
        elif is_reserved_label(key):
            yield key, value
        elif _has_cliche_word(key) and (number := "".join(filter(str.isdecimal, key))):
            rows_by_number.setdefault(number, {})[key] = value
    yield from filter(None, map(_convert_row, rows_by_number.values()))


def _convert_row(row: JsonObject) -> SheetField | None:
    """Select the name cell and the rating cell of `row`. Return None for an unused row."""
    cells = {
        key: value
        for key, value in row.items()
        if not key.startswith("$") and get_string(value).strip()
    }
    name_keys = [key for key, value in cells.items() if _is_text(value)]
    rating_keys = [
        key for key, value in cells.items() if not _is_text(value) and not isinstance(value, bool)
    ]
    rating = cells[min(rating_keys, key=_get_rating_column_priority)] if rating_keys else None
    if not name_keys and (rating is None or parse_integer(rating) == 0):
        return None
    name_key = min(name_keys, key=lambda key: "name" not in key.lower(), default="")
    return clean_label(get_string(cells, name_key)), rating


def _get_rating_column_priority(key: str) -> tuple[list[bool], str]:
    return [word not in key.lower() for word in _RATING_COLUMN_WORDS], key
