"""Dispatch a Roll20 character, as the VTT Enhancement Suite exports it, to its parser."""

from py_rules.errors import UserError
from py_rules.importing.sheet_types import AnyParsedCharacter
from py_rules.mechanics.dcc.parsers import roll20 as dcc_roll20
from py_rules.parsing.field_reader import FieldReader
from py_rules.parsing.json_values import JsonObject, get_string
from py_rules.parsing.roll20_attributes import collect_attributes
from py_rules.parsing.text import clean_label, clean_name


def parse_character(export: JsonObject) -> AnyParsedCharacter:
    """Parse `export` as DCC if its attributes match a DCC sheet, and otherwise as Risus."""
    name = clean_name(get_string(export, "name"))
    if not name:
        raise UserError("sheet.error.nameless_export")
    reader, attributes = FieldReader(name), collect_attributes(export)
    character: AnyParsedCharacter | None = dcc_roll20.parse_character(reader, attributes)
    if character is None:
        from py_rules.mechanics.risus.parsers import roll20 as risus_roll20

        character = risus_roll20.parse_character(reader, attributes, get_string(export, "bio"))
    roll20_id = clean_label(get_string(export, "oldId"))
    return character._replace(source_id=roll20_id and f"roll20:{roll20_id}")
