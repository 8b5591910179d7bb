"""Morale, fear and madness for Dungeon Crawl Classics, as a `Mechanic`."""

from collections.abc import Iterator, Mapping
from functools import partial

from py_rules.core.command import (
    CARD_OPTION,
    FLAG,
    NUMBER,
    SHORT_TEXT,
    SWITCH,
    Command,
    Option,
)
from py_rules.core.events import define_event_command
from py_rules.core.mechanic import (
    CharacterChanges,
    EditInterface,
    Mechanic,
    ProjectionInterface,
    RulesetInterface,
    ViewInterface,
)
from py_rules.core.transaction import Transaction
from py_rules.core.view_models import Button
from py_rules.mechanics.dcc.commands import (
    amend,
    burn,
    edit,
    fear,
    house_rules,
    madness,
    secrecy,
    session,
    written_losses,
)
from py_rules.mechanics.dcc.commands.check import CHECKS
from py_rules.mechanics.dcc.commands.combat_prompts import post_combat_prompts
from py_rules.mechanics.dcc.commands.death_prompts import post_death_prompts
from py_rules.mechanics.dcc.commands.imports import IMPORTS
from py_rules.mechanics.dcc.commands.repeat_prompts import dismiss_prompt, post_clock_prompts
from py_rules.mechanics.dcc.commands.safety_offers import (
    FEAR_ICONS,
    end_fear_for_icons,
    is_near_source,
    post_combat_offers,
    post_exit_offer,
)
from py_rules.mechanics.dcc.rules.dice_chain import DICE_CHAIN
from py_rules.mechanics.dcc.rules.house_rules import DccSettings, is_valid_settings
from py_rules.mechanics.dcc.rules.identity import merge_states
from py_rules.mechanics.dcc.rules.madness import CURE_THRESHOLDS, list_expired_madnesses
from py_rules.mechanics.dcc.rules.morale import MoraleRoll
from py_rules.mechanics.dcc.rules.repeats import get_next_event_time
from py_rules.mechanics.dcc.rules.secrecy import project_state
from py_rules.mechanics.dcc.rules.sheet import DccSheet
from py_rules.mechanics.dcc.rules.state import (
    SYSTEM,
    DccCharacter,
    DccState,
    MoraleParameters,
    is_valid_state,
)
from py_rules.mechanics.dcc.views import edit_forms, messages, panel, settings, status
from py_rules.mechanics.dcc.views.active_frights import list_active_frights
from py_rules.mechanics.dcc.views.cue_topics import get_cue_topic
from py_rules.mechanics.dcc.views.employer import list_employer_buttons, list_employer_card_ids
from py_rules.mechanics.dcc.views.frights import FRIGHTS
from py_rules.mechanics.dcc.views.luck_buttons import list_helped_card_ids
from py_rules.mechanics.dcc.views.madness_buttons import list_changed_card_ids, list_row_buttons
from py_rules.mechanics.dcc.views.safety_offer import is_offer_affected, render_safety_offer
from py_rules.model.card import AnyCard, Card
from py_rules.model.character import Character

KIND_OPTION = {"kind": house_rules.KIND}
SOURCE_OPTION = {"source": SHORT_TEXT}
FILTER_OPTIONS = {**KIND_OPTION, "id": NUMBER}
PRESENCE_OPTIONS = {"on": FLAG, "off": FLAG}
CURE_OPTIONS = dict.fromkeys(CURE_THRESHOLDS, NUMBER)
MADNESS_EDIT_OPTIONS = {
    "text": SHORT_TEXT,
    "days": Option("number", 1, 36_500),
    "lasting": SWITCH,
    "embraced": SWITCH,
}

_define_morale = partial(Command, "morale", system=SYSTEM)
_define_fear = partial(Command, "fear", system=SYSTEM)
_define_madness = partial(Command, "madness", system=SYSTEM)

ENTRY_COMMAND = _define_morale(
    "new", edit.enter_character, edit.ENTRY_OPTIONS, "none", required_options=("name",)
)
COMMANDS = (
    CHECKS.command,
    _define_morale(
        "burn",
        burn.burn_luck,
        burn.OPTIONS,
        allows_players=True,
        required_options=("amount",),
    ),
    _define_morale("reroll", amend.reroll_check, CARD_OPTION),
    define_event_command(FRIGHTS),
    _define_morale("rules", house_rules.edit_rules, house_rules.RULE_OPTIONS, "none"),
    ENTRY_COMMAND,
    _define_fear("safe", fear.grant_safety, SOURCE_OPTION),
    _define_fear("corner", fear.corner_npcs),
    _define_fear(
        "reveal", secrecy.reveal_fear_source, SOURCE_OPTION, "none", required_options=("source",)
    ),
    _define_madness(
        "present",
        madness.set_object_presence,
        PRESENCE_OPTIONS | FILTER_OPTIONS,
        allows_players=True,
        required_options=tuple(PRESENCE_OPTIONS),
    ),
    _define_madness(
        "add",
        madness.give_madness,
        KIND_OPTION | SOURCE_OPTION,
        read_paths=(
            "dead",
            "npc",
            "state.madness",
            "state.offers",
            "sheet.intelligence",
            "sheet.personality",
        ),
    ),
    _define_madness("choose", amend.replace_madness, KIND_OPTION | CARD_OPTION),
    _define_madness(
        "set", madness.edit_madness, MADNESS_EDIT_OPTIONS | FILTER_OPTIONS | CARD_OPTION
    ),
    _define_madness("veto", madness.veto_madness, FILTER_OPTIONS | CARD_OPTION),
    _define_madness("embrace", madness.embrace_madness, FILTER_OPTIONS | CARD_OPTION),
    _define_madness("decline", madness.decline_offer, FILTER_OPTIONS | CARD_OPTION),
    _define_madness(
        "cure",
        madness.cure_madness,
        CURE_OPTIONS | FILTER_OPTIONS,
        required_options=tuple(CURE_OPTIONS),
    ),
    _define_madness(
        "written",
        written_losses.confirm_written_losses,
        written_losses.OPTIONS,
        required_options=tuple(written_losses.OPTIONS),
    ),
    _define_madness("entry", house_rules.edit_madness_table, house_rules.ENTRY_OPTIONS, "none"),
)


def _parse_live_actor(actor: Mapping[str, object]) -> DccSheet:
    from py_rules.mechanics.dcc.parsers.foundry import parse_live_actor  # only Foundry needs it

    return parse_live_actor(actor)


def _list_row_buttons(
    transaction: Transaction, character: DccCharacter, card: AnyCard
) -> list[Button]:
    return list_row_buttons(character, card) + list_employer_buttons(transaction, character, card)


def _list_bystander_card_ids(
    transaction: Transaction, changes: CharacterChanges
) -> Iterator[int | None]:
    yield from list_helped_card_ids(transaction, changes)
    yield from list_employer_card_ids(transaction, changes)


DCC = Mechanic(
    system=SYSTEM,
    sheet_type=DccSheet,
    character_type=Character[DccSheet, DccState],
    card_type=Card[MoraleParameters | None, MoraleRoll],
    default_state=DccState(),
    commands=COMMANDS,
    checks=CHECKS,
    views=ViewInterface(
        get_status=status.get_status,
        create_panel=panel.create_panel,
        list_changed_card_ids=list_changed_card_ids,
        list_detail_notes=panel.list_detail_notes,
        list_detail_buttons=panel.list_detail_buttons,
        list_selection_buttons=panel.list_selection_buttons,
        list_table_buttons=panel.list_table_buttons,
        list_status_icons=status.list_status_icons,
        get_cue_topic=get_cue_topic,
        list_settings=settings.list_settings,
        list_active_frights=list_active_frights,
        list_bystander_card_ids=_list_bystander_card_ids,
        list_row_buttons=_list_row_buttons,
        render_offer=render_safety_offer,
        is_offer_affected=is_offer_affected,
        dice_chain=DICE_CHAIN,
    ),
    projection=ProjectionInterface(
        project_state=lambda _transaction, character: project_state(character),
        project_settings=lambda settings: DccSettings(settings.default_dc),
    ),
    edits=EditInterface(
        options=edit.EDIT_OPTIONS,
        apply_edit=edit.apply_edit,
        list_edit_fields=edit_forms.list_edit_fields,
        entry_command=ENTRY_COMMAND,
        list_entry_fields=edit_forms.list_entry_fields,
        parse_live_actor=_parse_live_actor,
    ),
    imports=IMPORTS,
    events=FRIGHTS,
    rules=RulesetInterface(
        house_rules.export_rules, house_rules.import_rules, settings.describe_changes
    ),
    end_session=session.end_session,
    session_options=session.OPTIONS,
    list_session_fields=session.list_session_fields,
    settings_type=DccSettings,
    is_valid_settings=is_valid_settings,
    is_valid_state=is_valid_state,
    bookkeeping_paths=("state.fallen", "state.card"),
    post_death_prompts=post_death_prompts,
    merge_states=merge_states,
    create_copy_state=lambda _state: DccState(),
    spendable_paths=("sheet.luck", "sheet.luck_max"),
    spending_limits={"sheet.luck": "sheet.luck_max"},
    clock_driven_fields={"state.repeats": "due_time"},
    trait_paths=("state.employer",),
    get_employer_id=lambda character: character.state.employer_id,
    expire_conditions=madness.expire_madnesses,
    has_expired_condition=lambda character, clock: bool(list_expired_madnesses(character, clock)),
    get_next_event_time=get_next_event_time,
    post_clock_prompts=post_clock_prompts,
    post_combat_prompts=post_combat_prompts,
    post_combat_offers=post_combat_offers,
    is_near_source=is_near_source,
    post_exit_offer=post_exit_offer,
    removable_icons=FEAR_ICONS,
    handle_removed_icons=end_fear_for_icons,
    dismiss_prompt=dismiss_prompt,
    describe_sheet_changes=messages.describe_sheet_changes,
    get_roll_effects=status.get_roll_effects,
)
