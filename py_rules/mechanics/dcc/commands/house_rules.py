"""`/morale rules`, `/madness entry`, and DCC's section of a ruleset file."""

from py_rules import limits
from py_rules.core.command import (
    FLAG,
    LONG_TEXT,
    NUMBER,
    SHORT_TEXT,
    CommandArguments,
    Option,
)
from py_rules.core.cues import validate_custom_cue
from py_rules.core.events import require_alias
from py_rules.core.ruleset import JsonObject, RulesetValue, export_events, import_events
from py_rules.core.transaction import Transaction
from py_rules.errors import UserError, suggest_word, truncate_input
from py_rules.i18n.message import Message, create_message
from py_rules.mechanics.dcc.queries import SETTINGS_KEY, get_settings
from py_rules.mechanics.dcc.rules.house_rules import (
    STANDARD_TABLE,
    DccSettings,
    Duration,
    MadnessEntry,
)
from py_rules.mechanics.dcc.rules.state import MADNESS_KINDS, ROLL_KINDS, SYSTEM, CustomSteps
from py_rules.mechanics.dcc.views import settings as settings_views
from py_rules.mechanics.dcc.views.frights import FRIGHTS
from py_rules.mechanics.dcc.views.messages import describe_kind
from py_rules.mechanics.dcc.views.settings import CUE_SEPARATOR, MAX_DURATION_DIE, MAX_STEPS
from py_rules.model.clock import TIME_UNITS

DURATION_OPTIONS = {
    "die": Option("number", 1, MAX_DURATION_DIE),
    "unit": Option("choice", choices=TIME_UNITS),
    "until-cured-on": Option("number", 1, MAX_DURATION_DIE, is_nullable=True),
}
RULE_OPTIONS = {"dc": NUMBER, **DURATION_OPTIONS, "reset": FLAG}
KIND = SHORT_TEXT._replace(choices=MADNESS_KINDS, is_single_word=True)
STEP_OPTIONS = dict.fromkeys(ROLL_KINDS, Option("number", 0, MAX_STEPS))
ENTRY_OPTIONS = {
    "face": Option("number", 1, limits.MADNESS_TABLE_SIZE),
    "kind": KIND,
    "name": SHORT_TEXT,
    **STEP_OPTIONS,
    "cues": Option("text", maximum=limits.COMMAND_LENGTH),
    "remove": FLAG,
}

type MadnessTable = tuple[MadnessEntry, ...]


def _edit_duration(duration: Duration, arguments: CommandArguments) -> Duration:
    """A smaller die loses a result that it cannot roll, unless the same edit gives that result."""
    die = arguments.get_option("die", duration.die)
    until_cured_on = arguments.get_option("until-cured-on", duration.until_cured_on)
    if until_cured_on and until_cured_on > die:
        if "until-cured-on" in arguments.options:
            error = UserError("error.noSuchFace", face=until_cured_on, faces=die)
            raise error.with_options("until-cured-on")
        until_cured_on = None
    return Duration(die, arguments.get_option("unit", duration.unit), until_cured_on)


def _store_settings(transaction: Transaction, settings: DccSettings, facts: list[Message]) -> None:
    transaction.writes[SETTINGS_KEY] = settings
    transaction.report_action(SYSTEM, create_message("title.houseRules"), {}, facts=tuple(facts))


def edit_rules(transaction: Transaction, arguments: CommandArguments) -> None:
    if not arguments.options:
        raise UserError("error.nothingToSet", choices=list(RULE_OPTIONS)).with_options(
            *RULE_OPTIONS
        )
    before = settings = get_settings(transaction, "dc", "duration")
    if arguments.get_option("reset", False):
        settings = DccSettings(custom_events=get_settings(transaction, "madness").custom_events)
    settings = settings._replace(
        default_dc=arguments.get_option("dc", settings.default_dc),
        duration=_edit_duration(settings.duration, arguments),
    )
    facts = settings_views.describe_changes(before, settings)
    _store_settings(transaction, settings, facts or [create_message("ruleset.unchanged")])


def _edit_entry(
    entry: MadnessEntry, arguments: CommandArguments, cues: list[str] | None
) -> MadnessEntry:
    """Apply `name` and the steps in `arguments`, and `cues` unless it is None."""
    has_values = cues is not None or not arguments.options.keys().isdisjoint(("name", *ROLL_KINDS))
    if entry.kind in MADNESS_KINDS:
        if has_values:
            raise UserError("error.builtInMadness", kind=entry.kind).with_options("name")
        return entry
    if not (name := arguments.get_option("name", entry.custom_name).strip()):
        hint = suggest_word(entry.kind, MADNESS_KINDS)
        error = UserError("error.unnamedMadness", kind=truncate_input(entry.kind), hint=hint)
        raise error.with_options("name")
    cues = list(entry.cues) if cues is None else list(filter(None, map(str.strip, cues)))
    if len(cues) > limits.CUES_PER_MADNESS or max(map(len, cues), default=0) > limits.NOTE_LENGTH:
        error = UserError(
            "error.cueLimit", count=limits.CUES_PER_MADNESS, length=limits.NOTE_LENGTH
        )
        raise error.with_options("cues")
    for cue in cues:
        validate_custom_cue(cue, "cues")
    steps = CustomSteps(*map(arguments.get_option, ROLL_KINDS, entry.steps, strict=True))
    return MadnessEntry(entry.kind, name, steps, tuple(cues))


def _remove_entry(table: MadnessTable, face: int) -> MadnessTable:
    if len(table) == 1:
        raise UserError("error.lastMadness")
    return table[: face - 1] + table[face:]


def edit_madness_table(transaction: Transaction, arguments: CommandArguments) -> None:
    """Without `face`, append an entry. An edit applies to every face that has the same kind."""
    settings = get_settings(transaction, "madness")
    table, face = settings.madness_table, arguments.find_option("face", int)
    if face and face > len(table):
        raise UserError("error.noSuchFace", face=face, faces=len(table)).with_options("face")
    if arguments.get_option("remove", False):
        face = arguments.require_option("face", int)
        name = describe_kind(table[face - 1])
        table, fact = _remove_entry(table, face), create_message("line.eventRemoved", name=name)
    else:
        entries = {entry.kind: entry for entry in table}
        is_same_kind = face and "kind" not in arguments.options
        kind = table[face - 1].kind if face and is_same_kind else require_alias(arguments, "kind")
        cue_text = arguments.find_option("cues", str)
        cues = None if cue_text is None else cue_text.split(CUE_SEPARATOR)
        entries[kind] = entry = _edit_entry(entries.get(kind, MadnessEntry(kind)), arguments, cues)
        face = face or len(table) + 1
        if face > limits.MADNESS_TABLE_SIZE:
            raise UserError("error.madnessLimit", maximum=limits.MADNESS_TABLE_SIZE)
        table = tuple(entries[other.kind] for other in (*table[: face - 1], entry, *table[face:]))
        fact = settings_views.describe_entry(face, entry)
    facts = [fact, settings_views.describe_madness_die(table)]
    _store_settings(transaction, settings._replace(madness_table=table), facts)


def _import_madness_table(value: RulesetValue) -> MadnessTable:
    """A kind may fill several faces. A later one needs only its `kind`."""
    entries: dict[str, MadnessEntry] = {}
    table = []
    for item in value.read_list(1, limits.MADNESS_TABLE_SIZE):
        members = item.read_object("kind", "name", "steps", "cues")
        steps, cue_list = members.pop("steps", None), members.pop("cues", None)
        options = {name: member.read_value(SHORT_TEXT) for name, member in members.items()}
        options |= steps.read_arguments(STEP_OPTIONS).options if steps else {}
        arguments, cues = CommandArguments([], options), None
        if cue_list:
            cue_values = cue_list.read_list(0, limits.CUES_PER_MADNESS)
            cues = [cue.read_text(LONG_TEXT) for cue in cue_values]
        with item.locate_errors():
            kind = require_alias(arguments, "kind")
            entry = _edit_entry(entries.get(kind, MadnessEntry(kind)), arguments, cues)
            if entries.setdefault(kind, entry) != entry:
                raise UserError("error.madnessTwice", kind=truncate_input(kind))
        table.append(entry)
    return tuple(table)


def import_rules(settings: DccSettings, section: RulesetValue) -> DccSettings:
    members = section.read_object("dc", "duration", "madness", "events")
    if dc := members.get("dc"):
        settings = settings._replace(default_dc=dc.read_integer(NUMBER))
    if duration := members.get("duration"):
        arguments = duration.read_arguments(DURATION_OPTIONS)
        with duration.locate_errors():
            settings = settings._replace(duration=_edit_duration(settings.duration, arguments))
    if table := members.get("madness"):
        settings = settings._replace(madness_table=_import_madness_table(table))
    if events := members.get("events"):
        settings = import_events(FRIGHTS, settings, events)
    return settings


def _export_entry(entry: MadnessEntry) -> JsonObject:
    if entry in STANDARD_TABLE:
        return {"kind": entry.kind}
    steps = {roll_kind: count for roll_kind, count in entry.steps._asdict().items() if count}
    return {"kind": entry.kind, "name": entry.custom_name, "steps": steps, "cues": entry.cues}


def export_rules(settings: DccSettings) -> JsonObject:
    return {
        "dc": settings.default_dc,
        "duration": settings.duration._asdict(),
        "madness": list(map(_export_entry, settings.madness_table)),
        "events": export_events(FRIGHTS, settings),
    }
