"""The GM's direct edits: `/unnerved set` and `/unnerved remove`."""

from py_rules.core.command import (
    LONG_TEXT,
    NULL_WORDS,
    SHORT_TEXT,
    SWITCH,
    SWITCH_VALUES,
    CommandArguments,
    Option,
    OptionValue,
)
from py_rules.core.effects import create_identical_rows
from py_rules.core.transaction import Transaction
from py_rules.errors import UserError
from py_rules.i18n.message import Message, MessageValue, create_message
from py_rules.mechanics.registry import MECHANICS
from py_rules.model import records
from py_rules.model.card import AnyRow, Row
from py_rules.model.character import IMMUNE_WITHOUT_REASON, AnyCharacter, Character
from py_rules.model.clock import TIME_UNITS, get_unit_seconds
from py_rules.model.names import normalize_name

# Any other text is a reason for immunity, so these include `value.yes` and `value.no` of each
# translation, normalized.
IMMUNITY_SWITCH_VALUES = {
    **SWITCH_VALUES,
    **dict.fromkeys(("oui", "ja", "si", "tak", "是"), True),
    **dict.fromkeys((*NULL_WORDS, "non", "nein", "nie", "否"), False),
}
COMMON_OPTIONS = {
    "name": SHORT_TEXT,
    "subtitle": SHORT_TEXT,
    "group": SHORT_TEXT,
    "player": SHORT_TEXT,
    "dead": SWITCH,
    "immune": SHORT_TEXT,
    "for": Option("choice", choices=TIME_UNITS, label_namespace="span"),
    "note": LONG_TEXT,
    "npc": SWITCH,
    "hidden": SWITCH,
}
OPTIONS = COMMON_OPTIONS | {
    name: option
    for mechanic in MECHANICS.values()
    for name, option in mechanic.edits.options.items()
}
HOST_OWNED_OPTIONS = ("name", "subtitle", "npc", "hidden")
# Setting a value depends on it, because an edit that changed nothing leaves no change to record.
READ_PATHS_BY_OPTION = {
    "name": ("name",),
    "subtitle": ("subtitle",),
    "group": ("group",),
    "player": ("player",),
    "dead": ("dead",),
    "immune": ("immune", "immune_until"),
    "for": ("immune", "immune_until"),
    "note": ("note",),
    "npc": ("npc",),
    "hidden": ("hidden",),
}


def edit_characters(transaction: Transaction, arguments: CommandArguments) -> None:
    if not arguments.options:
        raise UserError("error.nothingToSet", choices=list(OPTIONS)).with_options(*OPTIONS)
    if "name" in arguments.options:
        _validate_new_name(transaction, arguments)
    options = dict(arguments.options)
    if "group" in options:
        options["group"] = _resolve_group(transaction, arguments)
    arguments = arguments._replace(options=options)
    read_paths = [path for name in options for path in READ_PATHS_BY_OPTION.get(name, ())]
    transaction.record_character_reads(arguments.characters, *read_paths)
    lines = {name: _describe_edit(name, value) for name, value in options.items()}
    rows: dict[str, AnyRow] = {}
    for character in arguments.characters:
        edits = MECHANICS[character.system].edits
        for name in options:
            if name not in COMMON_OPTIONS and name not in edits.options:
                raise UserError("error.noSuchValue", name=character.name, option=name)
            if name in HOST_OWNED_OPTIONS and transaction.host.system:
                raise UserError("error.hostsOwn", option=name)
        edited = _apply_common_options(transaction, character, arguments)
        transaction.update_character(edited := edits.apply_edit(transaction, edited, arguments))
        if "immune" in options:
            lines["immune"] = _describe_immunity_edit(transaction, edited)
        row_lines = create_message("verdict.edited"), *lines.values()
        rows[character.id] = Row(character.name, lines=row_lines)
    transaction.report_private_action("", create_message("title.edit"), rows)
    if "dead" in options:
        _post_death_prompts(transaction, arguments)


def _post_death_prompts(transaction: Transaction, arguments: CommandArguments) -> None:
    is_dead = arguments.options["dead"]
    changed_ids = [target.id for target in arguments.characters if target.is_dead != is_dead]
    changed = transaction.find_characters(changed_ids)
    for system, mechanic in MECHANICS.items():
        if characters := [character for character in changed if character.system == system]:
            mechanic.post_death_prompts(transaction, characters)


def _resolve_group(transaction: Transaction, arguments: CommandArguments) -> str:
    group, name_index = arguments.get_option("group", ""), transaction.store.get_name_index()
    normalized_group = normalize_name(group)
    if normalized_group in NULL_WORDS:
        return ""
    namesake_ids = [reference.id for reference in name_index.by_name.get(normalized_group, ())]
    is_own_name = namesake_ids == [character.id for character in arguments.characters]
    if namesake_ids and not is_own_name and normalized_group not in name_index.by_group:
        raise UserError("error.nameTaken", name=group).with_options("group")
    return group


def _apply_common_options(
    transaction: Transaction, character: AnyCharacter, arguments: CommandArguments
) -> AnyCharacter:
    player = arguments.get_option("player", character.player).strip()
    character = character._replace(
        name=arguments.get_option("name", character.name),
        subtitle=arguments.get_option("subtitle", character.subtitle),
        group=arguments.get_option("group", character.group),
        player="" if normalize_name(player) in NULL_WORDS else player,
        note=arguments.get_option("note", character.note),
        is_dead=arguments.get_option("dead", character.is_dead),
        is_npc=arguments.get_option("npc", character.is_npc),
        is_hidden=arguments.get_option("hidden", character.is_hidden),
    )
    unit = arguments.find_choice("for", TIME_UNITS)
    if not (unit or "immune" in arguments.options):
        return character
    text = arguments.get_option("immune", character.immunity or IMMUNE_WITHOUT_REASON)
    duration = unit and get_unit_seconds(unit, transaction.host.day_seconds)
    return character._replace(
        immunity=_parse_immunity(text),
        immune_until=None if duration is None else transaction.get_deadline(duration),
    )


def _parse_immunity(text: str) -> str:
    word = normalize_name(text)
    if word in IMMUNITY_SWITCH_VALUES:
        return IMMUNE_WITHOUT_REASON if IMMUNITY_SWITCH_VALUES[word] else ""
    return text


def _validate_new_name(transaction: Transaction, arguments: CommandArguments) -> None:
    name = arguments.require_option("name", str)
    if len(arguments.characters) > 1:
        raise UserError("error.oneName")
    [character], name_index = arguments.characters, transaction.store.get_name_index()
    normalized_name = normalize_name(name)
    if any(other.id != character.id for other in name_index.by_name.get(normalized_name, ())):
        raise UserError("error.nameTaken", name=name).with_options("name")
    if normalized_name != normalize_name(character.name) and any(
        member.id != character.id for member in name_index.by_group.get(normalized_name, ())
    ):
        raise UserError("error.groupsName", name=name).with_options("name")


def _describe_immunity_edit(transaction: Transaction, character: AnyCharacter) -> Message:
    if character.immunity in ("", IMMUNE_WITHOUT_REASON):
        return _describe_edit("immune", bool(character.immunity))
    label = MECHANICS[character.system].views.describe_immunity(transaction, character)
    return create_message("line.set", option=create_message("field.immune"), value=label)


def _describe_edit(option_name: str, value: OptionValue) -> Message:
    label: MessageValue
    if isinstance(value, bool):
        label = create_message("value.yes" if value else "value.no")
    elif isinstance(value, Character):
        label = value.name
    elif namespace := OPTIONS[option_name].label_namespace:
        label = create_message(f"{namespace}.{value}")
    else:
        label = create_message("value.none") if value is None or value == "" else value
    return create_message("line.set", option=create_message(f"field.{option_name}"), value=label)


def remove_characters(transaction: Transaction, arguments: CommandArguments) -> None:
    transaction.record_character_reads(arguments.characters, "note")
    for character in arguments.characters:
        if transaction.host.system:  # the host keeps the character, so only the state is reset
            transaction.update_character(_reset_character(character))
        else:
            transaction.writes[records.get_character_key(character.id)] = None
    verdict = create_message("verdict.forgotten" if transaction.host.system else "verdict.removed")
    rows = create_identical_rows(arguments.characters, verdict)
    transaction.report_private_action("", create_message("title.remove"), rows)


def _reset_character(character: AnyCharacter) -> AnyCharacter:
    return character._replace(
        state=MECHANICS[character.system].default_state,
        note="",
        immunity="",
        immune_until=None,
        last_check_id=None,
        lifted_check_id=None,
    )
