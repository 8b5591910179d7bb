"""The Sanity Tally for Risus, as a `Mechanic`."""

from collections.abc import Mapping
from functools import partial

from py_rules.core.command import AMOUNT, CARD_OPTION, Command
from py_rules.core.events import define_event_command, describe_event_changes
from py_rules.core.mechanic import (
    EditInterface,
    Mechanic,
    ProjectionInterface,
    RulesetInterface,
    ViewInterface,
)
from py_rules.mechanics.risus.commands import check, contest, edit, offers, recovery, settings
from py_rules.mechanics.risus.commands.imports import IMPORTS
from py_rules.mechanics.risus.queries import is_open_play
from py_rules.mechanics.risus.rules.events import RisusSettings, project_settings
from py_rules.mechanics.risus.rules.identity import create_copy_state, merge_states
from py_rules.mechanics.risus.rules.sanity import SanityRoll
from py_rules.mechanics.risus.rules.sheet import RisusSheet
from py_rules.mechanics.risus.rules.state import (
    SYSTEM,
    RisusState,
    SanityParameters,
    is_valid_state,
)
from py_rules.mechanics.risus.views import edit_forms, panel, projection, status
from py_rules.mechanics.risus.views.cue_topics import get_cue_topic
from py_rules.mechanics.risus.views.immunity import describe_immunity
from py_rules.mechanics.risus.views.settings import EVENTS, list_settings, list_table_buttons
from py_rules.model.card import Card
from py_rules.model.character import Character

_define_command = partial(Command, "sanity", system=SYSTEM)

ENTRY_COMMAND = _define_command(
    "new", edit.enter_character, edit.ENTRY_OPTIONS, "none", required_options=("name",)
)
COMMANDS = (
    check.CHECKS.command,
    _define_command("round", contest.play_contest_round, contest.PUMP_OPTIONS | CARD_OPTION),
    _define_command("settle", contest.settle_contests, CARD_OPTION),
    _define_command("lose", check.take_tally, check.LOSS_OPTIONS),
    _define_command("gain", recovery.gain_tally, {"amount": AMOUNT}),
    _define_command("advance", recovery.advance_characters, {"amount": AMOUNT}),
    _define_command("rest", recovery.rest_characters),
    _define_command("recover", recovery.end_temporary_insanity),
    _define_command("reveal", recovery.reveal_status, CARD_OPTION),
    _define_command(
        "decline", offers.decline_offers, offers.OPTIONS, required_options=tuple(offers.OPTIONS)
    ),
    define_event_command(EVENTS),
    _define_command(
        "mode",
        settings.set_mode,
        settings.MODE_OPTIONS,
        "none",
        required_options=tuple(settings.MODE_OPTIONS),
    ),
    ENTRY_COMMAND,
)


def _parse_live_actor(actor: Mapping[str, object]) -> RisusSheet:
    from py_rules.mechanics.risus.parsers.foundry import parse_live_actor  # only Foundry needs it

    return parse_live_actor(actor)


RISUS = Mechanic(
    system=SYSTEM,
    sheet_type=RisusSheet,
    character_type=Character[RisusSheet, RisusState],
    card_type=Card[SanityParameters | None, SanityRoll],
    default_state=RisusState(),
    commands=COMMANDS,
    checks=check.CHECKS,
    views=ViewInterface(
        get_status=status.get_status,
        create_panel=panel.create_panel,
        list_changed_card_ids=status.list_changed_card_ids,
        list_detail_notes=panel.list_detail_notes,
        list_detail_buttons=panel.list_detail_buttons,
        list_selection_buttons=panel.list_selection_buttons,
        list_table_buttons=list_table_buttons,
        list_status_icons=status.list_status_icons,
        get_cue_topic=get_cue_topic,
        describe_immunity=describe_immunity,
        list_settings=list_settings,
    ),
    projection=ProjectionInterface(
        project_state=projection.project_state,
        project_row=projection.project_row,
        project_settings=project_settings,
        has_public_status=is_open_play,
        project_sheet=lambda sheet: sheet._replace(hook_text=""),
    ),
    edits=EditInterface(
        options=edit.EDIT_OPTIONS,
        apply_edit=edit.apply_edit,
        list_edit_fields=edit_forms.list_edit_fields,
        entry_command=ENTRY_COMMAND,
        list_entry_fields=edit_forms.list_entry_fields,
        parse_live_actor=_parse_live_actor,
        get_immunity_field_options=edit_forms.get_immunity_field_options,
    ),
    imports=IMPORTS,
    events=EVENTS,
    rules=RulesetInterface(
        settings.export_rules, settings.import_rules, partial(describe_event_changes, EVENTS)
    ),
    end_session=recovery.end_session,
    is_valid_state=is_valid_state,
    merge_states=merge_states,
    create_copy_state=create_copy_state,
    settings_type=RisusSettings,
    trait_paths=("state.narrow_immunity", "state.suspended_immunity", "state.horror_bonus"),
)
