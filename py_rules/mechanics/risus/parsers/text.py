"""Parse Risus text: whole characters, a list of cliches, or the biography of another format."""

from collections import Counter
from collections.abc import Iterator

from py_rules import limits
from py_rules.errors import UserError
from py_rules.i18n.message import create_message
from py_rules.mechanics.risus.parsers.cliches import validate_has_cliches
from py_rules.mechanics.risus.parsers.entries import split_entries
from py_rules.mechanics.risus.parsers.entry import Entry
from py_rules.mechanics.risus.parsers.false_entries import (
    find_adjacent_list,
    is_heading_doubtful,
    mark_stacked_names,
)
from py_rules.mechanics.risus.parsers.lines import read_lines
from py_rules.mechanics.risus.parsers.names import (
    is_inverted_qualifier,
    split_heading,
)
from py_rules.mechanics.risus.parsers.parsed_sheet import (
    ParsedSheet,
    UnclearText,
    create_character,
    find_immunity_word,
    validate_is_clear,
)
from py_rules.mechanics.risus.parsers.ratings import estimate_dice_total
from py_rules.mechanics.risus.parsers.sheet_builder import build_sheet
from py_rules.mechanics.risus.rules.sheet import CREATION_DICE, MAX_STARTING_DICE, RisusSheet
from py_rules.parsing.field_reader import FieldReader
from py_rules.parsing.parsed_character import Doubt, ParsedCharacter, RejectedEntry
from py_rules.parsing.text import clean_excerpt, clean_label, clean_name, strip_markup

_MAX_STARTING_RATING = 4
_MAX_VARIANT_WORD_COUNT = 2
# Lines that may occur in the text of any game.
_GENERIC_KINDS = ("text", "list", "item", "more_cliches", "notes", "gear", "tools", "contacts")


def parse_characters(
    text: str, *, is_mixed_text: bool = False
) -> Iterator[ParsedCharacter[RisusSheet] | RejectedEntry]:
    """Yield the entries in `text`, which `strip_markup` has normalized.

    `is_mixed_text` is true if `text` is surrounded by DCC text, where a rated list may be gear. A
    character then needs a Risus label or the dice of a starting character.
    """
    source_lines = text.split("\n")
    entries = list(split_entries(read_lines(text, include_minor_npcs=not is_mixed_text)))
    mark_stacked_names(entries)
    headings = {split_heading(entry.heading) for entry in entries}
    namesake_counts = Counter(name for name, _ in headings)
    for entry in entries:
        source_text = "\n".join(source_lines[entry.source_start : entry.source_end])
        try:
            name, subtitle = _split_name(entry.heading, namesake_counts)
            character = _parse_entry(entry, name, subtitle, is_mixed_text)
            yield character._replace(source_text=source_text)
        except UserError as error:
            yield RejectedEntry(source_text, error)


def _split_name(heading: str, namesake_counts: Counter[str]) -> tuple[str, str]:
    """Return the name and the subtitle. "Horse, Draft" is one name, as is any among namesakes."""
    name, subtitle = split_heading(heading)
    is_distinguishing = namesake_counts[name] > 1 and subtitle.count(" ") < _MAX_VARIANT_WORD_COUNT
    if subtitle and (is_distinguishing or is_inverted_qualifier(subtitle)):
        for full_name in (f"{name}, {subtitle}", f"{name} ({subtitle})"):
            if full_name in heading:
                return full_name, ""
    return name, subtitle


def _parse_entry(
    entry: Entry, name: str, subtitle: str, is_mixed_text: bool
) -> ParsedCharacter[RisusSheet]:
    first_list = next((line.text for line in entry.lines if line.kind == "list"), "…")
    reader = FieldReader(clean_name(name) or clean_excerpt(first_list))
    parsed = build_sheet(reader, entry.lines, default=None)
    if lines := entry.disputed_lines:
        dice = sum(1 if line.is_label else estimate_dice_total(line.text) for line in lines)
        parsed = _add_boundary_doubt(reader, parsed, lines[0].source, dice)
    if text := find_adjacent_list(entry):
        parsed = _add_boundary_doubt(reader, parsed, text, -estimate_dice_total(text))
    if not parsed.sheet.cliches:
        validate_is_clear(parsed)
    validate_has_cliches(reader, parsed.sheet)
    is_generic = not entry.has_name_label and all(
        line.kind in _GENERIC_KINDS for line in entry.lines
    )
    if is_mixed_text and is_generic and not is_starting_character(parsed.sheet):
        raise UserError("sheet.error.which_game", text=reader.character_name)
    character = create_character(reader, parsed, "sheet.form.risus_text")
    subtitle = clean_label(", ".join(filter(None, (subtitle, entry.subtitle))))
    if name and entry.name_suggestions is None and is_heading_doubtful(entry, parsed.sheet):
        entry.name_suggestions = (entry.heading,)
    is_name_certain = bool(name) and entry.name_suggestions is None
    name_doubts: tuple[Doubt, ...] = (
        () if is_name_certain else (_create_name_doubt(entry, reader.character_name),)
    )
    if not name and len(parsed.sheet.cliches) == 1:  # A minor NPC is only a cliche: "Wolf (2)".
        name_doubts = (name_doubts[0]._replace(suggestions=(parsed.sheet.cliches[0].name,)),)
    return character._replace(
        subtitle=subtitle,
        doubts=(*name_doubts, *character.doubts),
        suggested_immunity=character.suggested_immunity or find_immunity_word(subtitle),
    )


def _add_boundary_doubt(
    reader: FieldReader, parsed: ParsedSheet, text: str, dice: int
) -> ParsedSheet:
    """Report that `text` may start another character, which would change the total by `dice`."""
    name = reader.character_name
    reason = create_message("sheet.error.run_together", name=name, text=clean_excerpt(text))
    return parsed._replace(unclear_texts=(*parsed.unclear_texts, UnclearText(reason, dice)))


def _create_name_doubt(entry: Entry, placeholder: str) -> Doubt:
    names = (clean_label(split_heading(heading)[0]) for heading in entry.name_suggestions or ())
    suggestions = tuple(filter(None, dict.fromkeys(names)))
    match [clean_excerpt(name) for name in suggestions]:
        case [second, first, *_]:
            reason = create_message("sheet.error.which_name", first=first, second=second)
        case [name]:
            reason = create_message("sheet.doubt.risus_name", text=name)
        case _:
            reason = create_message("sheet.error.nameless_risus", text=placeholder)
    return Doubt("name", reason, suggestions)


def parse_cliches(text: str) -> RisusSheet:
    """Parse a list without a name, such as "Pilot (4), Nurse [2], Lucky Shots [][][]"."""
    if len(text) > limits.COMMAND_LENGTH:
        raise UserError("sheet.error.long_cliches", most=limits.COMMAND_LENGTH)
    text = strip_markup(text)
    reader = FieldReader(clean_excerpt(text) or "…")
    sheet = parse_labeled_list(reader, text).sheet
    validate_has_cliches(reader, sheet)
    return sheet


def parse_labeled_list(reader: FieldReader, text: str) -> ParsedSheet:
    """Parse the normalized `text` of a field that is known to hold cliches. A doubt is an error."""
    parsed = build_sheet(reader, read_lines(f"Clichés:\n{text}"), default=False)
    validate_is_clear(parsed)
    return parsed


def parse_biography(reader: FieldReader, text: str, *, include_cliches: bool) -> ParsedSheet:
    """Parse the free text of a character sheet, which `strip_markup` has normalized."""
    lines = read_lines(text)
    if not include_cliches:
        return build_sheet(reader, [line for line in lines if line.kind != "list"], default=None)
    parsed = build_sheet(reader, lines, default=None)
    rated_entries = [entry for entry in split_entries(lines) if entry.last_list]
    if len(rated_entries) > 1 and parsed.sheet.spent_dice > MAX_STARTING_DICE:
        second = rated_entries[1]
        text = second.heading or second.lines[0].source
        dice = rated_entries[0].dice - parsed.sheet.spent_dice
        return _add_boundary_doubt(reader, parsed, text, dice)
    return parsed


def is_starting_character(sheet: RisusSheet) -> bool:
    """Return true if `sheet` fits the character creation rules, which a gear list rarely does."""
    return CREATION_DICE <= sheet.spent_dice <= MAX_STARTING_DICE and all(
        cliche.dice <= _MAX_STARTING_RATING for cliche in sheet.cliches
    )
