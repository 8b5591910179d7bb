"""Adds parsed characters to the table, or updates the sheets of existing ones.

`apply_entries` writes to a transaction. The preview shows that transaction and discards it, and the
import commits it, so the two cannot differ.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import cast

from py_rules import limits
from py_rules.core.character_factory import CharacterFactory, create_import_row, split_name_suffix
from py_rules.core.command import CommandArguments, Option
from py_rules.core.import_form import ImportForm
from py_rules.core.transaction import Answers, Transaction
from py_rules.core.view_builders import create_choice
from py_rules.errors import UserError
from py_rules.i18n.message import Message, create_message
from py_rules.importing.entries import ImportEntry
from py_rules.importing.matching import (
    get_mechanic,
    get_source_key,
    has_subtitle_in_name,
    index_by_source_id,
    match_by_name,
)
from py_rules.importing.sheet_sync import record_import
from py_rules.importing.sheet_types import AnyParsedCharacter
from py_rules.mechanics.dcc.rules.sheet import DccSheet
from py_rules.mechanics.registry import MECHANICS
from py_rules.model import records
from py_rules.model.card import AnyRow
from py_rules.model.character import AnyCharacter, Character
from py_rules.model.names import normalize_name
from py_rules.parsing.parsed_character import ParsedCharacter
from py_rules.parsing.text import clean_name

_MOB_COUNT_OPTION = Option("number", 1, limits.MOB_SIZE)


class SheetOutcome:
    """What becomes of one parsed character."""

    def __init__(self, parsed: AnyParsedCharacter) -> None:
        self.parsed = parsed
        self.before: AnyCharacter | None = None
        """The character that it updates."""
        self.namesake: AnyCharacter | None = None
        """The character that it updates if the GM says that they are the same."""
        self.after: AnyCharacter | None = None


class EntryOutcome:
    def __init__(self, entry: ImportEntry, answers: Answers | None) -> None:
        self.entry = entry
        self.form = ImportForm(answers)
        self.sheets = [SheetOutcome(parsed) for parsed in entry.characters]
        self.is_included = bool(self.sheets and self.form.answers.get("include", True))
        self.is_matched_by_id = False
        self.is_name_split = False
        """True if the `name` answer has already been applied, without any count in it."""
        self.problem = entry.problem

    def set_characters(self, characters: Iterable[AnyParsedCharacter]) -> None:
        self.entry = self.entry._replace(characters=tuple(characters))
        self.sheets = [SheetOutcome(parsed) for parsed in self.entry.characters]

    @property
    def is_open(self) -> bool:
        """Whether the GM must answer a question, or exclude the entry, before the import."""
        return self.is_included and (self.form.is_open or self.problem is not None)


def apply_entries(
    transaction: Transaction,
    entries: Iterable[ImportEntry],
    answers: Mapping[str, Answers] | None = None,
    bulk_answers: Answers | None = None,
) -> list[EntryOutcome]:
    """Write every included entry that has no open question.

    `answers` is by entry key, and overrides `bulk_answers`. If it is None there is no preview:
    only a source id matches an existing character, and any problem raises `UserError`.
    """
    defaults = bulk_answers or {}
    outcomes = [
        EntryOutcome(entry, None if answers is None else {**defaults, **answers.get(entry.key, {})})
        for entry in entries
    ]
    included = [outcome for outcome in outcomes if outcome.is_included]
    for outcome in included:
        _apply_mob_count(outcome)
    claims = _match_by_id(transaction, included)
    if answers is not None:
        _match_by_target(transaction, included, claims)
        _match_by_name(transaction, included, claims)
    factory = CharacterFactory(transaction)
    for outcome in included:
        try:
            _apply_entry(transaction, factory, outcome)
        except UserError as error:
            if answers is None:
                raise
            outcome.problem = error.message
    return outcomes


def _apply_mob_count(outcome: EntryOutcome) -> None:
    """Expand a stat line whose count the GM gives, as a number or as part of a doubtful name."""
    parsed, form = outcome.sheets[0].parsed, outcome.form
    doubts = {doubt.field: doubt for doubt in parsed.doubts}
    is_dcc_npc = parsed.is_npc and get_mechanic(parsed).system == "dcc"
    if outcome.entry.is_mob or not is_dcc_npc or doubts.keys().isdisjoint(("name", "count")):
        return
    from py_rules.mechanics.dcc.parsers.mob_count import (
        MobHeading,
        create_members,
        parse_mob_heading,
    )

    try:
        mob = MobHeading(parsed.group, doubt=doubts.get("count"))
        if "name" in doubts and not mob.doubt:
            mob = parse_mob_heading(clean_name(str(form.answers.get("name", ""))))
        count: int | None = mob.size
        if doubt := mob.doubt:
            count = form.ask_number("count", _MOB_COUNT_OPTION, doubt.reason, doubt.suggestions)
        if count and mob.name:
            if "name" in doubts:
                outcome.is_name_split = True
                parsed = parsed._replace(name=mob.single_name or mob.name)
            template = cast("ParsedCharacter[DccSheet]", parsed)
            outcome.set_characters(create_members(template, MobHeading(mob.name, count)))
    except UserError as error:
        outcome.problem = error.message


def _match_by_id(transaction: Transaction, outcomes: list[EntryOutcome]) -> dict[str, str]:
    """Return the name of the entry that has claimed each character, by character id."""
    exports = [outcome for outcome in outcomes if outcome.sheets[0].parsed.source_id]
    characters = index_by_source_id(transaction.list_characters()) if exports else {}
    first_copies: dict[tuple[str, str], SheetOutcome] = {}
    claims: dict[str, str] = {}
    for outcome in exports:
        sheet = outcome.sheets[0]
        key = get_source_key(sheet.parsed)
        if first_copies.setdefault(key, sheet) is not sheet:
            outcome.problem = create_message("import.repeated", name=outcome.entry.name)
        elif character := characters.get(key):
            sheet.before, outcome.is_matched_by_id = character, True
            claims[character.id] = outcome.entry.name
    return claims


def _match_by_target(
    transaction: Transaction, outcomes: list[EntryOutcome], claims: dict[str, str]
) -> None:
    """Apply the `target` answers. An empty one means that the GM has yet to choose."""
    for outcome in outcomes:
        form, sheet = outcome.form, outcome.sheets[0]
        if "target" not in form.answers or outcome.is_matched_by_id or outcome.entry.is_mob:
            continue
        character = transaction.find_character(str(form.answers["target"]))
        if character and character.system != get_mechanic(sheet.parsed).system:
            character = None
        # The host lists the other choices once for all entries.
        choices = [create_choice(character.id, character.name)] if character else []
        form.ask_choice("target", create_message("import.target"), choices)
        if character and character.id in claims:
            problem = create_message(
                "import.claimed", name=character.name, other=claims[character.id]
            )
            form.reject_answer("target", problem)
        elif character:
            sheet.before, claims[character.id] = character, outcome.entry.name


def _match_by_name(
    transaction: Transaction, outcomes: list[EntryOutcome], claims: dict[str, str]
) -> None:
    sheets: list[SheetOutcome] = []
    for outcome in outcomes:
        if not (outcome.is_matched_by_id or outcome.problem or "target" in outcome.form.questions):
            _apply_typed_name(outcome)
            sheets += [] if outcome.form.is_open else outcome.sheets
    unclaimed = (other for other in transaction.list_characters() if other.id not in claims)
    parsed_by_index = {index: sheet.parsed for index, sheet in enumerate(sheets)}
    for index, character in match_by_name(parsed_by_index, unclaimed).items():
        sheets[index].namesake = character
    for outcome in outcomes:
        namesake = next((sheet.namesake for sheet in outcome.sheets if sheet.namesake), None)
        if namesake and _ask_if_same(outcome, namesake):
            for sheet in outcome.sheets:
                sheet.before = sheet.namesake


def _apply_typed_name(outcome: EntryOutcome) -> None:
    form, parsed = outcome.form, outcome.sheets[0].parsed
    doubt = next((doubt for doubt in parsed.doubts if doubt.field == "name"), None)
    if not (doubt or parsed.is_unnamed or "name" in form.answers):
        return
    reason, suggestions = (doubt.reason, doubt.suggestions) if doubt else (None, ())
    try:
        name = clean_name(form.ask_text("name", create_message("field.name"), reason, suggestions))
    except UserError as error:
        form.reject_answer("name", error.message)
        return
    for sheet in outcome.sheets if name and not outcome.is_name_split else ():
        if outcome.entry.is_mob:
            suffix = split_name_suffix(sheet.parsed.name)[1]
            sheet.parsed = sheet.parsed._replace(name=name + suffix, group=name)
        else:
            sheet.parsed = sheet.parsed._replace(name=name)


def _ask_if_same(outcome: EntryOutcome, namesake: AnyCharacter) -> bool:
    """There is no default, because a funnel often has several characters of one occupation."""
    name = split_name_suffix(namesake.name)[0] if outcome.entry.is_mob else namesake.name
    choices = [
        create_choice("update", create_message("import.update", name=name)),
        create_choice("new", create_message("import.another")),
    ]
    return outcome.form.ask_choice("as", create_message("field.as"), choices) != "new"


def _apply_entry(
    transaction: Transaction, factory: CharacterFactory, outcome: EntryOutcome
) -> None:
    if outcome.problem:
        return
    values = _read_stated_values(outcome.sheets[0].parsed, outcome.form)
    if values is None:
        return
    for sheet in outcome.sheets:
        sheet.after = _apply_sheet(transaction, sheet, values, outcome.form)
    if outcome.is_open:
        return
    for sheet, original in zip(outcome.sheets, outcome.entry.characters, strict=True):
        assert sheet.after
        if transaction.host.has_read_only_sheets and original.source_id:
            sheet.after = record_import(sheet.after, original)
        if sheet.before:
            _record_update_reads(transaction, sheet.before)
            sheet.after = _remove_subtitle_from_name(factory, sheet.after, sheet.parsed)
            transaction.update_character(sheet.after)
        else:
            sheet.after = factory.add_character(sheet.after)


def _read_stated_values(parsed: AnyParsedCharacter, form: ImportForm) -> dict[str, int] | None:
    """Return the `/unnerved set` options that the text or the GM gives. None if one is missing."""
    stated = {"total": parsed.stated_total, "tally": parsed.current_tally}
    answers = {
        doubt.field: form.ask_number(
            doubt.field,
            get_mechanic(parsed).edits.options[doubt.field],
            doubt.reason,
            doubt.suggestions,
        )
        for doubt in parsed.doubts
        if doubt.field not in ("name", "count")
    }
    if None in answers.values():
        return None
    return {name: value for name, value in (stated | answers).items() if value is not None}


def _apply_sheet(
    transaction: Transaction, sheet: SheetOutcome, values: Mapping[str, int], form: ImportForm
) -> AnyCharacter:
    """Return the updated character, or a new one that has no id yet."""
    parsed, mechanic = sheet.parsed, get_mechanic(sheet.parsed)
    character = sheet.before or Character(
        "",
        mechanic.system,
        parsed.name,
        0,
        parsed.sheet,
        mechanic.default_state,
        is_npc=parsed.is_npc,
        group=parsed.group,
    )
    is_subtitle_the_name = normalize_name(parsed.subtitle) == normalize_name(parsed.name)
    character = character._replace(
        sheet=parsed.sheet,
        source_id=parsed.source_id or character.source_id,
        subtitle=("" if is_subtitle_the_name else parsed.subtitle) or character.subtitle,
    )
    character = mechanic.imports.apply_sheet(transaction, character, sheet.before, values, form)
    return _apply_immunity(transaction, character, parsed, form)


def _apply_immunity(
    transaction: Transaction, character: AnyCharacter, parsed: AnyParsedCharacter, form: ImportForm
) -> AnyCharacter:
    if character.immunity and character.immune_until is None:
        return character
    reason = parsed.immunity
    if parsed.suggested_immunity and not reason:
        label = create_message("import.immune", reason=parsed.suggested_immunity)
        if form.ask_switch("immune", label, default=False):
            reason = parsed.suggested_immunity
    if not reason:
        return character
    immune = character._replace(immunity=reason, immune_until=None)
    if not character.immunity:
        return immune
    # The mechanic may have state for the timed immunity that this one replaces.
    arguments = CommandArguments([], {"immune": reason})
    return get_mechanic(parsed).edits.apply_edit(transaction, immune, arguments)


def _remove_subtitle_from_name(
    factory: CharacterFactory, character: AnyCharacter, parsed: AnyParsedCharacter
) -> AnyCharacter:
    if not has_subtitle_in_name(character, parsed):
        return character
    is_named_by_group = character.group == split_name_suffix(character.name)[0]
    group = parsed.group if is_named_by_group else character.group
    return character._replace(name=factory.reserve_unique_name(parsed.name), group=group)


def _record_update_reads(transaction: Transaction, character: AnyCharacter) -> None:
    """A new sheet replaces spendable values, such as Luck, instead of adding to them."""
    transaction.record_character_reads([character], records.RULE_PATHS)
    spendable_paths = MECHANICS[character.system].spendable_paths
    key = records.get_character_key(character.id)
    transaction.record_read(key, *spendable_paths, mode="overwrite")


def report_import(
    transaction: Transaction, outcomes: Sequence[EntryOutcome], *, skip_open: bool = False
) -> list[str]:
    """Post the card of the entries that `apply_entries` wrote, and return the characters' names."""
    rows: dict[str, AnyRow] = {}
    for outcome in outcomes:
        if outcome.is_open and not skip_open:
            problem = outcome.problem or create_message("import.open", name=outcome.entry.name)
            raise UserError("fact.typed", text=problem)
        for sheet in outcome.sheets if outcome.is_included and not outcome.is_open else ():
            assert sheet.after
            summary = MECHANICS[sheet.after.system].imports.summarize_character(sheet.after)
            notes: list[Message] = [*sheet.parsed.notes, *outcome.form.assumptions]
            rows[sheet.after.id] = create_import_row(
                sheet.after, summary, *notes, is_update=bool(sheet.before)
            )
    if not rows:
        raise UserError("import.nobody")
    transaction.report_private_action("", create_message("title.add"), rows)
    return [row.name for row in rows.values()]


def import_characters(
    transaction: Transaction, parsed_characters: Iterable[AnyParsedCharacter]
) -> list[str]:
    """Import all of the characters without a preview, or raise `UserError`. Return their names."""
    entries = (ImportEntry("", "", (parsed,)) for parsed in parsed_characters)
    return report_import(transaction, apply_entries(transaction, entries))
