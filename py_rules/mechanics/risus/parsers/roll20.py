"""Parse Roll20's Risus and Risus Space Opera sheets, or the biography of any other sheet."""

import re
from collections.abc import Iterator

from py_rules.errors import UserError
from py_rules.i18n.message import create_message
from py_rules.mechanics.risus.parsers.parsed_sheet import create_character
from py_rules.mechanics.risus.parsers.patterns import CLICHE
from py_rules.mechanics.risus.parsers.ratings import read_dice_count
from py_rules.mechanics.risus.parsers.sheet_fields import SheetField, parse_sheet_fields
from py_rules.mechanics.risus.parsers.text import is_starting_character
from py_rules.mechanics.risus.rules.sheet import RisusSheet
from py_rules.parsing.field_reader import FieldReader
from py_rules.parsing.json_values import get_string
from py_rules.parsing.parsed_character import ParsedCharacter
from py_rules.parsing.roll20_attributes import OTHER_GAME_ATTRIBUTES, Attributes
from py_rules.parsing.text import clean_excerpt

_REPEATING_ROW_PREFIX = "repeating_cliches_"
_SPACE_OPERA_SLOTS = [f"cliche{number}" for number in range(1, 7)]
_ESCAPE_SEQUENCE = r"(?i)%u([0-9a-f]{4})|%([0-9a-f]{2})"


def parse_character(
    reader: FieldReader, attributes: Attributes, biography: str
) -> ParsedCharacter[RisusSheet]:
    if cliche_fields := list(_iterate_repeating_rows(reader, attributes)):
        format_key = "sheet.form.roll20_risus"
    elif cliche_fields := list(_iterate_space_opera_slots(attributes)):
        format_key = "sheet.form.roll20_space_opera"
    else:
        format_key = "sheet.form.roll20_bio"
    free_texts = (
        get_string(attributes, "description"),
        get_string(attributes, "notes"),
        _unescape_biography(biography),
    )
    fields = [*cliche_fields, ("luckshots", attributes.get("luckshots"))]
    parsed = parse_sheet_fields(reader, fields, free_texts)
    sheet = parsed.sheet
    # In the biography of another game's sheet, "Potions (2)" is not a cliche.
    has_risus_marker = (
        cliche_fields
        or sheet.has_hook
        or sheet.has_tale
        or re.search(CLICHE, "".join(free_texts).lower())
    )
    is_other_game = not has_risus_marker and OTHER_GAME_ATTRIBUTES & attributes.keys()
    if not sheet.cliches or (is_other_game and not is_starting_character(sheet)):
        raise UserError("sheet.error.roll20_sheet", name=reader.character_name)
    return create_character(reader, parsed, format_key)


def _iterate_repeating_rows(reader: FieldReader, attributes: Attributes) -> Iterator[SheetField]:
    """Yield the cliches of the Risus sheet, whose attribute names are `<row>_<column>`."""
    split_names = (
        name.rpartition("_") for name in attributes if name.startswith(_REPEATING_ROW_PREFIX)
    )
    rows = (row for row, _, column in split_names if column in ("clichename", "maxdice"))
    for row in dict.fromkeys(rows):
        name, rating = get_string(attributes, f"{row}_clichename"), attributes.get(f"{row}_maxdice")
        if rating is None:
            # Roll20 does not store an attribute that has the sheet's default value.
            rating = attributes.get(f"{row}_current", 1)
            dice_count = read_dice_count(reader, rating)
            reader.add_note(
                create_message("sheet.note.rating", cliche=clean_excerpt(name), dice=dice_count)
            )
        yield name, rating


def _iterate_space_opera_slots(attributes: Attributes) -> Iterator[SheetField]:
    for slot in _SPACE_OPERA_SLOTS:
        name = get_string(attributes, f"{slot}_name").replace("Cliche Name", "")
        rating = attributes.get(f"{slot}_max", attributes.get(slot))
        if name or rating not in (None, 0, "0"):
            yield name, rating


def _unescape_biography(biography: str) -> str:
    """Reverse JavaScript's `escape`, which Roll20 applies. An escaped string has no spaces."""
    if " " in biography:
        return biography
    return re.sub(_ESCAPE_SEQUENCE, lambda match: chr(int(match[1] or match[2], 16)), biography)
