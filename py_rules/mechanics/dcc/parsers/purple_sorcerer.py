"""Parse the JSON output of the Purple Sorcerer character generators."""

from py_rules.errors import UserError
from py_rules.mechanics.dcc.parsers.fields import (
    DEFAULT_ACTION_DICE,
    format_description,
    parse_action_dice,
)
from py_rules.mechanics.dcc.rules.sheet import ABILITY_FIELDS, DccSheet
from py_rules.parsing.field_reader import FieldReader
from py_rules.parsing.json_values import JsonObject, get_string
from py_rules.parsing.parsed_character import ParsedCharacter
from py_rules.parsing.text import clean_name


def parse_json_character(record: JsonObject) -> ParsedCharacter[DccSheet]:
    name = _get_name(record)
    if not name:
        raise UserError("sheet.error.nameless_dcc")
    reader = FieldReader(name)
    intelligence, personality, luck = (
        reader.read_count(field, record.get(f"{field}Score")) for field in ABILITY_FIELDS
    )
    level, formula = get_string(record, "level"), get_string(record, "actionDice")
    # The 0-level generator never prints an action die, so its absence needs no note.
    has_implicit_die = not formula and level in ("", "0")
    sheet = DccSheet(
        will=reader.read_integer("will", record.get("saveWill")),
        action_dice=DEFAULT_ACTION_DICE if has_implicit_die else parse_action_dice(reader, formula),
        intelligence=intelligence,
        personality=personality,
        luck=luck,
        max_luck=luck,
        description=format_description(
            get_string(record, "className"), level, get_string(record, "occTitle")
        ),
    )
    character = reader.create_character(sheet, "sheet.form.purple_json")
    return character._replace(is_unnamed=not get_string(record, "name"))


def _get_name(record: JsonObject) -> str:
    """Return the name. The fallback is the occupation at level 0, and otherwise the class."""
    is_funnel = get_string(record, "level") == "0"
    keys = ("name", "occTitle", "className") if is_funnel else ("name", "className", "occTitle")
    return next(filter(None, (clean_name(get_string(record, key)) for key in keys)), "")
