"""Each format delivers a thief's luck die and a halfling's bonus."""

import pytest

from py_rules.mechanics.dcc.parsers.foundry import parse_live_actor
from py_rules.mechanics.dcc.rules.class_luck import get_luck_bonus, get_luck_die
from tests.support.import_preview import Preview
from tests.support.rpc_client import RpcClient
from tests.support.sheets import (
    OFFICIAL_SHEET,
    ORIGINAL_SHEET,
    PURPLE_SORCERER_JSON,
    TABBED_SHEET,
    create_dcc_actor,
    create_effect,
    create_roll20_export,
    format_notes,
    parse_character,
)

SCORES = "Per 12, Int 10, Luck 14\nWill +1"
GENERATED_SCORES = (
    "Personality: 12 (0)\nIntelligence: 10 (0)\nLuck: 14 (+1)\nRef: 1; Fort: 1; Will: 1"
)
GENERATED_THIEF = f"Neutral Thief (3rd level)\nOccupation: Beadle\n{GENERATED_SCORES}"
HEADER = "Name,Race/Class,Level,Per,Int,Luck,Will,Luck Die\n"


def get_class_luck(sheet):
    return get_luck_die(sheet), get_luck_bonus(sheet)


def create_tabbed_export(**attributes):
    return create_roll20_export(TABBED_SHEET | {"Level": "3"} | attributes)


@pytest.mark.parametrize(
    ("source", "expected_die", "expected_bonus"),
    [
        (GENERATED_THIEF, 5, 1),
        (f"{GENERATED_THIEF}\n\nThief Ability: When expending luck, roll d8 for each point", 8, 1),
        (GENERATED_THIEF.replace("Thief", "Halfling"), 0, 2),
        (f"0-level Occupation: Halfling trader\n{GENERATED_SCORES}", 0, 1),
        (PURPLE_SORCERER_JSON | {"className": "Thief", "level": "3"}, 5, 1),
        (PURPLE_SORCERER_JSON | {"className": "Halfling", "level": 2}, 0, 2),
        (PURPLE_SORCERER_JSON | {"occTitle": "Halfling trader", "level": "0"}, 0, 1),
        (f"Nix, 3rd level thief\n{SCORES}", 5, 1),
        (f"Nix, Thief 3\n{SCORES}\nLuck die: d7", 7, 1),
        (f"Name: Nix\nClass: Bard\nLevel: 1\n{SCORES}\nLuck Die 1d4", 4, 1),
        (f"Name: Nix\nOccupation: Beadle\nLevel 3 Thief\n{SCORES}", 5, 1),
        (f"Nix, voleur de niveau 3\n{SCORES}", 5, 1),
        (f"Name: Nix\nClass: Thief\n{SCORES}\nLevel 3, XP 120", 5, 1),
        (f"Name: Pim\nRace: Halfling\nLevel: 2\n{SCORES}", 0, 2),
        (f"Pim\nHalfling, level 1, Lawful\n{SCORES}", 0, 2),
        (f"Pim (Halfling 2)\n{SCORES}", 0, 2),
        (f"{HEADER}Nix,Thief,3,12,10,14,1,", 5, 1),
        (f"{HEADER}Nix,Thief,3,12,10,14,1,d6", 6, 1),
        (f"{HEADER}Pim,Halfling,2,12,10,14,1,none", 0, 2),
        (create_roll20_export(OFFICIAL_SHEET | {"class": "thief"}), 8, 1),
        (create_roll20_export(OFFICIAL_SHEET | {"class": "thief", "luck_die": "d10"}), 10, 1),
        (create_roll20_export(OFFICIAL_SHEET | {"class": "halfling", "luck_die": ""}), 0, 2),
        (create_tabbed_export(className="", Class="4", ThiefLuckDie="d0"), 5, 1),
        (create_tabbed_export(className="Burglar", Class="4"), 5, 1),
        (create_tabbed_export(className="Thief", ThiefLuckDie="d6"), 6, 1),
        (create_tabbed_export(className="Hobbit", Class="5"), 0, 2),
        (create_tabbed_export(ThiefLuckDie="d0"), 0, 1),
        (create_roll20_export(ORIGINAL_SHEET | {"Level": ("3", "Thief")}), 5, 1),
    ],
)
def test_format_delivers_class_luck(source, expected_die, expected_bonus):
    assert get_class_luck(parse_character(source).sheet) == (expected_die, expected_bonus)


@pytest.mark.parametrize(
    ("sheet_class", "class_name", "level", "luck_die", "expected"),
    [
        ("Thief", "Thief", 3, "1d5", (5, 1)),
        ("Thief", "Burglar", 3, "1d8", (8, 1)),
        ("Thief", "Burglar", 3, "", (5, 1)),
        ("", "Thief", 1, "1d4", (4, 1)),
        ("Halfling", "Hobbit", 2, "1d3", (0, 2)),
        ("Cleric", "Cleric", 3, "1d3", (0, 1)),
        ("Halfling", "Halfling", 0, "1d3", (0, 1)),
    ],
)
def test_foundry_luck_die_counts_only_for_thief(sheet_class, class_name, level, luck_die, expected):
    actor = create_dcc_actor()
    actor["system"]["details"] = {"level": {"value": level}, "sheetClass": sheet_class}
    actor["system"]["class"] = {"className": class_name, "luckDie": luck_die}
    assert get_class_luck(parse_live_actor(actor)) == expected
    assert get_class_luck(parse_character(actor).sheet) == expected


def test_level_up_shows_the_new_luck_die():
    client = RpcClient(f"Nix, Thief 3\n{SCORES}\nLuck die: d5")
    preview = Preview(client, f"Nix, Thief 4\n{SCORES}", **{"as": "update"})
    assert ("d5", "d6") in preview.get_changes().values()


def test_unreadable_luck_die_is_asked():
    preview = Preview(RpcClient(), f"{HEADER}Nix,Thief,3,12,10,14,1,d5 or d6")
    assert preview.get_questions()["luck-die"]["is_open"]
    assert preview.answer(0, luck_die="6").commit() == ["Nix"]


def test_foundry_effect_on_the_luck_die_is_applied():
    actor = create_dcc_actor(effects=[create_effect("class.luckDie", "add", "1")])
    actor["system"]["details"] = {"level": {"value": 3}, "sheetClass": "Thief"}
    actor["system"]["class"] = {"className": "Thief", "luckDie": "1d5"}
    assert get_class_luck(parse_character(actor).sheet) == (6, 1)


def test_thief_without_a_level_has_a_note_about_the_luck_die():
    assert "the luck die" in format_notes(parse_character(f"{HEADER}Nix,Thief,,12,10,14,1,"))
