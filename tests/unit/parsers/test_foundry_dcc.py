"""Actors of Foundry's DCC system, exported and live. All of them are synthetic."""

import pytest

from py_rules.mechanics.dcc.parsers.foundry import parse_live_actor
from py_rules.mechanics.dcc.rules.sheet import DccSheet
from tests.support.sheets import (
    create_dcc_actor,
    create_effect,
    format_notes,
    get_parse_error,
    parse_character,
)

SCORES = {"per": 16, "int": 9, "lck": 13}
WILL_BONUS_PATH = "saves.wil.otherBonus"


def create_cleric(**overrides):
    return create_dcc_actor(scores=SCORES, will={"value": 9, "classBonus": "1"}, **overrides)


@pytest.mark.parametrize(("generation", "min_luck"), [(13, 1), (14, 0)])
def test_player_will_is_computed_instead_of_read_from_stale_data(generation, min_luck):
    character = parse_character(create_cleric(generation=generation))
    assert (character.name, character.is_npc, character.source_id) == ("Ada", False, "")
    assert character.sheet == DccSheet(3, (20,), 9, 16, 13, 13, min_luck, False, "Cleric 3")


@pytest.mark.parametrize(
    ("actor_type", "save", "expected_will", "is_fixed"),
    [
        ("Player", {"override": "0"}, 0, True),
        ("Player", {"classBonus": "+1", "otherBonus": "-2 (cursed)"}, 1, False),
        ("NPC", {"value": 4, "otherBonus": "1", "override": "9"}, 5, True),
    ],
)
def test_will_combines_bonuses_and_override(actor_type, save, expected_will, is_fixed):
    sheet = parse_character(create_dcc_actor(actor_type=actor_type, scores=SCORES, will=save)).sheet
    assert (sheet.will, sheet.has_fixed_will) == (expected_will, is_fixed)


def test_will_is_read_as_stored_if_saves_are_not_computed():
    export = create_cleric()
    export["system"]["config"]["computeSavingThrows"] = False
    sheet = parse_character(export).sheet
    assert (sheet.will, sheet.has_fixed_will) == (9, True)


def test_npc_with_default_scores_has_no_scores():
    character = parse_character(create_dcc_actor(actor_type="NPC"))
    assert (character.is_npc, character.sheet.personality) == (True, None)


def test_npc_default_score_may_be_stored_as_float():
    export = create_dcc_actor(actor_type="NPC", scores={"str": 10.0})
    assert parse_character(export).sheet.personality is None


def test_npc_with_one_changed_score_has_all_scores():
    export = create_dcc_actor(actor_type="NPC", scores={"str": 18})
    assert parse_character(export).sheet.personality == 10


@pytest.mark.parametrize(
    ("configured_formula", "active_formula", "expected_dice"),
    [
        ("1d20,1d14", "1d14", (20, 14)),
        ("1d20+1d14", "1d16", (16, 14)),
        ("1d20", "2d20", (20, 20)),
        ("1d24", "1d20", (24,)),
        ("", "special", (20,)),
    ],
)
def test_action_dice_merge_configured_and_active_dice(
    configured_formula, active_formula, expected_dice
):
    export = create_cleric()
    export["system"]["config"]["actionDice"] = configured_formula
    export["system"]["attributes"]["actionDice"]["value"] = active_formula
    assert parse_character(export).sheet.action_dice == expected_dice


@pytest.mark.parametrize(
    ("effects", "expected_will"),
    [
        ([create_effect(WILL_BONUS_PATH, 2, "2")], 5),
        ([create_effect(WILL_BONUS_PATH, "subtract", 2)], 1),
        ([create_effect(WILL_BONUS_PATH, "add", "@system.abilities.lck.mod")], 4),
        ([create_effect("abilities.per.otherMod", "add", "-4")], 1),
        ([create_effect("abilities.per.value", 1, "0.5")], 0),
        ([create_effect("abilities.per.value", "upgrade", "18")], 4),
        (
            [
                create_effect(WILL_BONUS_PATH, "override", "5"),
                create_effect(WILL_BONUS_PATH, "add", "1"),
            ],
            8,
        ),
        ([create_effect(WILL_BONUS_PATH, 2, "2", disabled=True)], 3),
        ([create_effect(WILL_BONUS_PATH, "add", "2", duration={"expired": True})], 3),
        ([create_effect("abilities.per.otherMod", "add", "-6", flags={"unnerved": {}})], 3),
        ([create_effect("attributes.ac.otherMod", "add", "1d4")], 3),
    ],
)
def test_active_effects_modify_will(effects, expected_will):
    assert parse_character(create_cleric(effects=effects)).sheet.will == expected_will


@pytest.mark.parametrize(
    ("is_equipped", "is_transferred", "expected_will"),
    [(True, True, 5), (False, True, 3), (True, False, 3)],
)
def test_item_effect_applies_only_if_equipped_and_transferred(
    is_equipped, is_transferred, expected_will
):
    effects = [create_effect(WILL_BONUS_PATH, "add", "2", transfer=is_transferred)]
    item = {"system": {"equipped": is_equipped}, "effects": effects}
    character = parse_character(create_cleric(items=[item]))
    assert character.sheet.will == expected_will
    assert ("Charm" in format_notes(character)) == (is_equipped and is_transferred)


@pytest.mark.parametrize(("step_count", "expected_faces"), [("-2", 14), ("1", 24), ("-11", 20)])
def test_dice_chain_effect_steps_action_die_within_chain(step_count, expected_faces):
    export = create_cleric(
        effects=[create_effect("attributes.actionDice.value", "diceChain", step_count)]
    )
    assert parse_character(export).sheet.action_dice == (expected_faces,)


@pytest.mark.parametrize(
    ("metadata", "expected_id"),
    [
        ({"_stats": {"exportSource": {"uuid": "Actor.abc"}}}, "foundry:Actor.abc"),
        ({"flags": {"exportSource": {"uuid": "Actor.abc"}}}, "foundry:Actor.abc"),
        ({"_id": "abc"}, "foundry:Actor.abc"),
        ({"_id": None, "flags": {"exportSource": {"world": "w", "system": "dcc"}}}, ""),
    ],
)
def test_source_id_is_actor_uuid(metadata, expected_id):
    assert parse_character(create_cleric(**metadata)).source_id == expected_id


@pytest.mark.parametrize(
    ("export", "expected_message"),
    [
        (
            create_cleric(effects=[create_effect(WILL_BONUS_PATH, "add", "1d4")]),
            "Ada: cannot work out",
        ),
        (create_dcc_actor(scores={"per": None}), "Ada: Personality is missing"),
        (create_dcc_actor(scores={"per": 10.5}), "Ada: Personality is “10.5”"),
        (create_dcc_actor(actor_type="Party"), "“Ada” is not a character"),
        (create_dcc_actor(name=" "), "no name"),
    ],
)
def test_invalid_actor_is_rejected(export, expected_message):
    assert expected_message in get_parse_error(export)


@pytest.mark.parametrize(("generation", "field"), [(13, "value"), (14, "otherMod")])
def test_live_actor_excludes_dementia_penalties(generation, field):
    actor = create_dcc_actor(generation=generation, scores=SCORES, will={"value": "+0"})
    actor["ours"] = {"int": 2, "per": 8, "lck": 0}
    for key, penalty in actor["ours"].items():
        actor["system"]["abilities"][key][field] -= penalty
    sheet = parse_live_actor(actor)
    assert (sheet.will, sheet.intelligence, sheet.personality, sheet.luck) == (3, 9, 16, 13)


def test_live_actor_with_fixed_will_needs_no_dementia_correction():
    actor = create_dcc_actor(
        scores={"per": 8}, will={"value": "-2", "override": "-2"}, ours={"per": 8}
    )
    assert parse_live_actor(actor).will == -2


def test_live_npc_keeps_prepared_will():
    actor = create_dcc_actor(actor_type="NPC", will={"value": 3, "otherBonus": "1"})
    assert parse_live_actor(actor) == DccSheet(3, has_fixed_will=True)
