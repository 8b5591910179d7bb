"""Build a `RisusSheet` from the labeled fields and free text of a Foundry or Roll20 character."""

from collections.abc import Iterable

from py_rules.errors import UserError
from py_rules.i18n.message import create_message
from py_rules.mechanics.risus.parsers.cliches import add_uncounted_note, validate_cliche_count
from py_rules.mechanics.risus.parsers.extra_dice import parse_extra_dice
from py_rules.mechanics.risus.parsers.label_spellings import LabelKind
from py_rules.mechanics.risus.parsers.labels import (
    STATEMENT_KINDS,
    get_label_kind,
    is_empty_value,
)
from py_rules.mechanics.risus.parsers.parsed_sheet import ParsedSheet, validate_is_clear
from py_rules.mechanics.risus.parsers.ratings import RATING, parse_rating, read_dice_count
from py_rules.mechanics.risus.parsers.text import parse_biography, parse_labeled_list
from py_rules.mechanics.risus.rules.sheet import Cliche, RisusSheet, create_hook_text
from py_rules.parsing.field_reader import FieldReader
from py_rules.parsing.html_text import convert_html_to_text
from py_rules.parsing.integers import parse_integer
from py_rules.parsing.json_values import get_string, is_blank
from py_rules.parsing.text import clean_label, strip_markup

type SheetField = tuple[str, object]
"""A label and its raw value. The label is a cliche's name, unless it is reserved."""

_RESERVED_KINDS = ("hook", "tale", "lucky_shots", "questing_dice", *STATEMENT_KINDS)
# The values of a checkbox, which are not the text of a Hook.
_CHECKED_VALUES = ("1", "true", "on", "yes")


def is_reserved_label(label: str) -> bool:
    """Return true if `label` names something other than a cliche, such as "Hook" or "Sanity"."""
    return _get_reserved_kind(label) is not None


def _get_reserved_kind(label: str) -> LabelKind | None:
    kind = get_label_kind(RATING.sub("", clean_label(label)))
    return kind if kind in _RESERVED_KINDS else None


def parse_sheet_fields(
    reader: FieldReader, fields: Iterable[SheetField], free_texts: Iterable[str]
) -> ParsedSheet:
    """Parse `fields`, and take each value that they lack from `free_texts`, which may be HTML."""
    cliches: list[Cliche] = []
    extra_dice: dict[str, int] = {}
    stories: dict[str, str | None] = {}
    for label, value in fields:
        kind = _get_reserved_kind(label)
        if kind is None:
            cliches += _parse_cliche_field(reader, label, value)
            validate_cliche_count(reader, cliches)
        elif kind in STATEMENT_KINDS:
            add_uncounted_note(reader, f"{label} {get_string(value)}")
        elif not is_blank(value):
            text = convert_html_to_text(get_string(value))
            if kind in ("hook", "tale"):
                is_absent = value in (0, "0") or is_empty_value(text)
                stories[kind] = None if is_absent else text
            else:
                extra_dice[kind], _ = parse_extra_dice(reader, kind, text)

    parsed = _parse_free_texts(reader, free_texts, has_cliches=bool(cliches))
    sheet = parsed.sheet._replace(
        cliches=tuple(cliches) or parsed.sheet.cliches,
        lucky_shots=extra_dice.get("lucky_shots", parsed.sheet.lucky_shots),
        questing_dice=extra_dice.get("questing_dice", parsed.sheet.questing_dice),
    )
    if "tale" in stories:
        sheet = sheet._replace(has_tale=stories["tale"] is not None)
    if "hook" in stories:
        hook = stories["hook"] or ""
        hook_text = sheet.hook_text if hook.lower() in _CHECKED_VALUES else create_hook_text(hook)
        sheet = sheet._replace(has_hook=bool(hook), hook_text=hook_text)
    return parsed._replace(sheet=sheet)


def _parse_free_texts(
    reader: FieldReader, free_texts: Iterable[str], *, has_cliches: bool
) -> ParsedSheet:
    biography = strip_markup("\n\n".join(map(convert_html_to_text, free_texts)))
    try:
        parsed = parse_biography(reader, biography, include_cliches=not has_cliches)
        if has_cliches:
            validate_is_clear(parsed)
    except UserError as error:
        if not has_cliches:
            raise
        # An error in free text does not invalidate a sheet whose fields hold valid cliches.
        reader.add_note(create_message("sheet.note.biography", reason=error.message))
        return ParsedSheet(RisusSheet())
    return parsed


def _parse_cliche_field(reader: FieldReader, label: str, value: object) -> list[Cliche]:
    """Return the cliches of one field. If `value` is blank, `label` may be a rated list."""
    if not (is_blank(value) and RATING.search(label)):
        return [_parse_cliche(reader, label, value)]
    parsed = parse_labeled_list(reader, strip_markup(label))
    for _, text in parsed.statements:
        add_uncounted_note(reader, text)
    return list(parsed.sheet.cliches)


def _parse_cliche(reader: FieldReader, label: str, value: object) -> Cliche:
    """No sheet has a field for double-pump or die size, so look for both in `label` and `value`."""
    name, rating_text = clean_label(label), clean_label(get_string(value))
    if not rating_text.startswith(("(", "[")):
        rating_text = f"({rating_text})"
    if rating := RATING.fullmatch(rating_text):
        cliche = parse_rating(reader, name, rating)
    else:
        cliche = Cliche(name, read_dice_count(reader, value))
    # "[Witch]" or "Witch [3]".
    has_double_pump_name = name.endswith("]") and (
        name.startswith("[") or parse_integer(name[:-1].rpartition("[")[2]) is not None
    )
    return cliche._replace(is_double_pump=cliche.is_double_pump or has_double_pump_name)
