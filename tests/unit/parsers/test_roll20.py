"""Roll20 exports of the DCC and Risus sheets. All of them are synthetic."""

import pytest

from py_rules.mechanics.dcc.rules.sheet import DccSheet
from py_rules.mechanics.risus.rules.sheet import Cliche, RisusSheet
from tests.support.sheets import (
    OFFICIAL_SHEET,
    ORIGINAL_SHEET,
    TABBED_SHEET,
    create_roll20_export,
    format_notes,
    get_parse_error,
    get_ratings,
    import_status_values,
    parse_character,
)

LEVEL_0_SHEET = OFFICIAL_SHEET | {"class": "zero", "action_dice": "1d4"}
ROW_PREFIX = "repeating_cliches_-Na_b-"


@pytest.mark.parametrize("attributes", [OFFICIAL_SHEET, TABBED_SHEET, ORIGINAL_SHEET])
def test_all_dcc_sheets_yield_same_cleric(attributes):
    character = parse_character(create_roll20_export(attributes))
    assert character.sheet == DccSheet(3, (20, 14), 9, 16, 11, 13, description="Cleric 6")
    assert (character.name, character.is_npc, character.source_id) == ("Ada", False, "roll20:-Nx1")


def test_version_2_export_has_character_at_top_level():
    character = create_roll20_export(OFFICIAL_SHEET)["character"]
    assert parse_character({"schema_version": 2, **character}) == parse_character(
        create_roll20_export(OFFICIAL_SHEET)
    )


def test_version_1_export_has_no_source_id():
    character = create_roll20_export(OFFICIAL_SHEET)["character"]
    del character["oldId"]
    assert parse_character({"schema_version": 1, **character}).source_id == ""


@pytest.mark.parametrize(
    "attributes",
    [
        {"is_npc": "1", "will": "+4", "act": "2d16"},
        {"maintab": 4, "willMonster": 4, "actionDiceMonster": "2", "actionDieMonster": "d16"},
    ],
)
def test_npc_sheets_yield_fixed_will(attributes):
    character = parse_character(create_roll20_export(attributes))
    assert (character.is_npc, character.sheet) == (True, DccSheet(4, (16, 16), has_fixed_will=True))


def test_missing_attribute_uses_sheet_default_with_note():
    character = parse_character(create_roll20_export({"Personality_mod": 0, "ActionDice2": "d3"}))
    assert character.sheet == DccSheet(0, (20,), 10, 10, 10, 10)
    assert "Personality, so it is taken as 10" in format_notes(character)


@pytest.mark.parametrize(
    ("attributes", "expected_will", "expected_scores"),
    [
        ({"str": 12, "int": 15, "luck": 7, "WILL": 1, "ActionDie": "d24"}, 1, (15, 10, 7)),
        ({"str": 12, "per": 16, "int": 9, "WILL": 1, "maintab": 2}, 3, (9, 16, 10)),
        ({"str": 12, "int": 15, "luck": 7, "WILL": 1}, 1, (15, 10, 7)),
        ({"agi": 13, "per": 7, "personality": "Sour"}, -1, (10, 7, 10)),
        ({"Strength": 16, "Intelligence": 9, "Luck": 11, "WILL": 1}, 1, (9, 10, 11)),
        ({"Strength": 16, "Personality": 14}, 1, (10, 14, 10)),
        ({"is_npc": 1, "will": "+4", "fort": "+1", "ref": "+2"}, 4, None),
        ({"is_npc": 1, "hd": "2d8"}, 0, None),
    ],
)
def test_dcc_sheet_is_detected_with_any_attribute_missing(
    attributes, expected_will, expected_scores
):
    abilities = expected_scores and dict(zip(("int", "per", "lck"), expected_scores, strict=True))
    assert import_status_values(create_roll20_export(attributes), "will") == {"Ada": expected_will}
    assert import_status_values(create_roll20_export(attributes), "abilities") == {"Ada": abilities}


@pytest.mark.parametrize("name", ["Sanity", "Sanity Cliché", "Sanity Tally", "Sanity (3d6)"])
def test_sanity_row_is_not_counted_as_cliche(name):
    rows = {
        f"{ROW_PREFIX}1_clichename": "Pilot",
        f"{ROW_PREFIX}1_maxdice": 4,
        "notes": "Sanity Cliché: 3",
    }
    export = create_roll20_export(
        rows | {f"{ROW_PREFIX}2_clichename": name, f"{ROW_PREFIX}2_maxdice": 3}
    )
    assert import_status_values(export, "total") == {"Ada": 4}
    assert f"no cliché: “{name}" in format_notes(parse_character(export))


def test_official_level_0_d4_is_replaced_by_d20():
    assert parse_character(create_roll20_export(LEVEL_0_SHEET)).sheet.action_dice == (20,)


def test_official_level_0_d4_is_kept_if_overwritten():
    export = create_roll20_export(LEVEL_0_SHEET | {"action_dice_overwritten": 1})
    assert parse_character(export).sheet.action_dice == (4,)


def test_overwritten_will_is_fixed():
    export = create_roll20_export(OFFICIAL_SHEET | {"will_save_overwritten": 1})
    assert parse_character(export).sheet.has_fixed_will


def test_risus_sheet_uses_maximum_ratings():
    rows = {
        f"{ROW_PREFIX}1_clichename": "Pilot",
        f"{ROW_PREFIX}1_maxdice": "4",
        f"{ROW_PREFIX}1_current": "2",
    }
    character = parse_character(
        create_roll20_export(rows | {f"{ROW_PREFIX}2_clichename": "Cook", "notes": "Hook: debt"})
    )
    assert character.sheet == RisusSheet(
        (Cliche("Pilot", 4), Cliche("Cook", 1)), has_hook=True, hook_text="debt"
    )
    assert "“Cook” has no full rating" in format_notes(character)


def test_space_opera_sheet_yields_cliches_and_lucky_shots():
    slots = {"cliche1_name": "Pilot", "cliche1": (2, 4), "cliche3_name": "Cook", "cliche3": "3"}
    sheet = parse_character(create_roll20_export(slots | {"luckshots": "3"})).sheet
    assert sheet == RisusSheet((Cliche("Pilot", 4), Cliche("Cook", 3)), lucky_shots=3)


def test_escaped_biography_yields_cliches():
    biography = "%3Cp%3EClich%E9s%3A%20Ship%u2019s%20Cook%20%283%29%3C/p%3E"
    export = create_roll20_export({}, bio=biography)
    assert get_ratings(parse_character(export).sheet) == [("Ship's Cook", 3)]


@pytest.mark.parametrize(
    ("export", "expected_message"),
    [
        (
            create_roll20_export({"strength": 9, "intelligence": 9, "personality": "Kind"}),
            "Ada: this Roll20 sheet",
        ),
        (create_roll20_export({"luck": 50, "int": 60, "san": 45}), "Ada: this Roll20 sheet"),
        (create_roll20_export({"str": 9, "dex": 9, "int": 9, "will": 2}), "Ada: this Roll20 sheet"),
        (create_roll20_export({"is_npc": 1, "dexterity": 9, "will": 2}), "Ada: this Roll20 sheet"),
        (
            create_roll20_export({"wisdom": 9}, bio="Potions (2), arrows (20)"),
            "Ada: this Roll20 sheet",
        ),
        (create_roll20_export(TABBED_SHEET | ORIGINAL_SHEET), "both the tabbed and the original"),
        (
            create_roll20_export({"personality": 16, "intelligence": 9, "luck": 9, "class": "elf"}),
            "Will save",
        ),
        (create_roll20_export(OFFICIAL_SHEET | {"will_save": ""}), "Ada: the Will save is missing"),
        (create_roll20_export(TABBED_SHEET | {"luckStarting": ""}), "starting Luck"),
        (create_roll20_export(ORIGINAL_SHEET | {"WILL": "@{Level}/2"}), "“@{Level}/2”"),
        ({"schema_version": 3, "type": "handout", "handout": {"name": "Map"}}, "“Map” is not"),
    ],
)
def test_invalid_or_unsupported_sheet_is_rejected(export, expected_message):
    assert expected_message in get_parse_error(export)


MULTI_ROWS = {
    "repeating_level0s_-Na_level0multi_name": "Wat",
    "repeating_level0s_-Na_level0multi_per": 16,
    "repeating_level0s_-Nb_level0multi_name": "Hob",
}


@pytest.mark.parametrize(
    "attributes", [{}, {"maintab": 6}, {"maintab": 1}, TABBED_SHEET | {"maintab": "6"}]
)
def test_tabbed_sheet_with_several_level_0_characters_is_rejected(attributes):
    error = get_parse_error(create_roll20_export(MULTI_ROWS | attributes))
    assert "“0-level (Multi)”" in error


def test_funnel_survivor_is_read_despite_leftover_level_0_rows():
    export = create_roll20_export(MULTI_ROWS | TABBED_SHEET | {"maintab": 2})
    assert parse_character(export) == parse_character(create_roll20_export(TABBED_SHEET))
