"""DCC stat lines: layouts, names, mob counts and saves."""

import pytest

from py_rules.importing.formats import parse_characters
from py_rules.mechanics.dcc.rules.sheet import DccSheet
from tests.support.sheets import (
    TEXT_FIXTURES,
    format_notes,
    get_parse_error,
    import_status_values,
    parse_character,
)

SAVES = "SV Fort +1, Ref +2, Will +3"
SCORES = "Str 12 Agi 10 Sta 9 Per 16 Int 9 Luck 11"
STATISTICS = f"Init +1; Atk bite +2 melee (1d4); AC 12; hp 4; Act 1d16; {SAVES}; AL N."


def test_page_yields_npcs_and_mob_members():
    npcs = parse_characters(TEXT_FIXTURES["stat-lines"])
    assert [(npc.name, npc.group, npc.sheet.will, npc.sheet.action_dice) for npc in npcs] == [
        ("Bog-Sodden Ferrymen#1", "Bog-Sodden Ferrymen", -2, (20,)),
        ("Bog-Sodden Ferrymen#2", "Bog-Sodden Ferrymen", -2, (20,)),
        ("The miller's wife, much changed", "", 5, (16, 16)),
        ("Old Fluke (river giant)", "", 6, (24, 14)),
    ]
    assert all(npc.is_npc and npc.sheet.has_fixed_will and npc.sheet.luck is None for npc in npcs)


@pytest.mark.parametrize(
    "text",
    [
        f"Monsters\nDr. Eel: {STATISTICS}",
        f"Dr. Eel\n{STATISTICS}",
        f"Area 1-2: The pool is deep. Dr. Eel (1): {STATISTICS}",
        f"Dr. Eel: {STATISTICS} Equipment: hp 3 potion.",
        "Dr. Eel: " + STATISTICS.replace("; ", "\n"),
        "Dr. Eel: " + STATISTICS.replace("SV ", ""),
        "Dr. Eel: " + STATISTICS.replace(SAVES, "SV +3"),
        "Dr. Eel: " + STATISTICS.replace("Will +3", "Will +3 (+5 against fear)"),
        "Dr. Eel: " + STATISTICS.replace("Act", "SP gaze (Will +9 to resist), act first; Act"),
        "Dr. Eel: " + STATISTICS.replace("SV", "SP shell: AC 18; SV"),
        "Dr. Eel: " + STATISTICS.replace("SV", "SP saps strength: 1d4, saves +2 at night; SV"),
        "Dr. Eel:\nInit: +1\nAtk: bite\nAct: d16\nSV: Fort +1, Ref +2, Will +3",
        "Dr. Eel\nInit: +1\nAtk: bite\nAct: d16\nSV: Fort +1, Ref +2, Will +3",
        "Dr. Eel\nAC: 12\nHD: 1d8\nInit: +1\nAct: d16\nSV: Fort +1, Ref +2, Will +3",
        "Dr. Eel\nInit +1\nAC 12\nAct 1d16\nFort +1\nRef +2\nWill +3",
        "Dr. Eel\n\nInit +1\n\nAC 12\n\nAct 1d16\n\nWill +3",
        f"Name: Dr. Eel\nA river spirit\n{STATISTICS}",
        f"Name: Dr. Eel\nStats: {STATISTICS}",
        "Dr. Eel: " + STATISTICS.replace(SAVES, "Save Fort +1 Ref +2 Will +3"),
        "Dr. Eel: " + STATISTICS.replace(SAVES, "Saving Throws: Fort +1 / Ref +2 / Will +3"),
        "Dr. Eel: " + STATISTICS.replace(SAVES, "Will save +3"),
        "Dr. Eel: " + STATISTICS.replace("SV", "SP wail, Will -2 to all who hear;"),
        "Dr. Eel: " + STATISTICS.replace("SV ", "SP gaze.\n"),
        "Dr. Eel: " + STATISTICS.replace("SV", "SP gaze (Will SV DC 12); SV"),
        "Dr. Eel: " + STATISTICS.replace("SV", "SP bite, DC 9 Fort SV or sleep; SV"),
        "Dr. Eel: " + STATISTICS.replace("SV", "SP drains Strength: 1 per hit; SV"),
        "Dr. Eel: " + STATISTICS.replace("SV", "SP drains\nPersonality: 1; SV"),
        f"Its bite drains Strength: 1 a day.\n\nDr. Eel: {STATISTICS}",
    ],
)
def test_layout_variants_are_recognized(text):
    character = parse_character(text)
    assert (character.name, character.sheet.will, character.sheet.action_dice) == (
        "Dr. Eel",
        3,
        (16,),
    )


@pytest.mark.parametrize("separator", [" ", "\n", "\n\n"])
@pytest.mark.parametrize("first_statistics", [STATISTICS, STATISTICS.removesuffix(".")])
def test_adjacent_stat_lines_are_separated(first_statistics, separator):
    characters = parse_characters(f"Eel: {first_statistics}{separator}Pike: {STATISTICS}")
    assert [character.name for character in characters] == ["Eel", "Pike"]


def test_missing_will_and_action_die_default_with_notes():
    character = parse_character("Rat: Atk bite +0 melee (1), AC 11, HP 1.")
    assert (character.sheet.will, character.sheet.action_dice) == (0, (20,))
    assert "Will save" in format_notes(character)
    assert "action die" in format_notes(character)


@pytest.mark.parametrize("preceding_text", ["", "The pool is deep. "])
@pytest.mark.parametrize(
    "name",
    [
        "Guard No. 2",
        "Sir Bob, Lvl. 3 Warrior",
        "Prof. Zorn",
        "Abp. Zorn",
        "The late Gen. Kang",
        "Zorn (approx. man-sized)",
        "Cultist (level 2)",
        "Cultist (3rd level)",
        "Ogre (one-eyed)",
    ],
)
def test_name_keeps_abbreviations_and_parentheses(preceding_text, name):
    assert import_status_values(f"{preceding_text}{name}: {STATISTICS}", "will") == {name: 3}


@pytest.mark.parametrize(
    "heading", ["Eels (three)", "Eels (3, one per door)", "Eels [3]", "Eels x3", "3 Eels"]
)
def test_mob_count_variants_are_recognized(heading):
    assert list(import_status_values(f"{heading}: {STATISTICS}", "will")) == [
        "Eels#1",
        "Eels#2",
        "Eels#3",
    ]


@pytest.mark.parametrize(
    "count", ["2d4 appearing", "6 or more", "up to 12", "1 per door", "3, or 6 at night", "several"]
)
def test_ambiguous_mob_count_is_rejected(count):
    assert f"the number of them is “({count})”" in get_parse_error(f"Eels ({count}): {STATISTICS}")


def test_name_label_with_scores_yields_player_character():
    character = parse_character(f"Name: Ada\nLevel 1 Warrior\n{SCORES}\nInit +0; AC 10; Will +2")
    assert (character.name, character.is_npc) == ("Ada", False)
    assert character.sheet == DccSheet(2, (20,), 9, 16, 11, 11, description="Warrior 1")


def test_npc_keeps_scores_if_all_are_present():
    abilities = import_status_values(f"Eel: {STATISTICS} {SCORES}", "abilities")
    assert abilities == {"Eel": {"int": 9, "per": 16, "lck": 11}}


def test_mob_of_maximum_size_is_accepted():
    assert parse_characters(f"Eels (1000): {STATISTICS}")[-1].name == "Eels#1000"


@pytest.mark.parametrize(
    ("text", "expected_message"),
    [
        (f"Eels (1001): {STATISTICS}", "Eels: the number of them is “1001”"),
        (f"Eels (0): {STATISTICS}", "from 1 to 1000"),
        (f"Eels (1d6): {STATISTICS}", "“(1d6)”"),
        (f"Eels (4) and Pike (1): {STATISTICS}", "Eels and Pike: the number of them is “4 + 1”"),
        (f"Three Eels: {STATISTICS}", "the number of them is “Three”"),
        (f"Eel: {STATISTICS}\n\nGuards (2): as above", "“Guards (2)” has no statistics"),
        (f"Eel: {STATISTICS[:-1]}\nChief: same as above, but hp 9.", "“Chief” has no statistics"),
        (f"Eel: {STATISTICS}\nGuards (2): see area 3.", "“Guards (2)” has no statistics"),
        ("Eel: " + STATISTICS.replace(SAVES, "Saves B+1 D+2 M+3"), "cannot tell the Will save"),
        ("Name: Ada\nStr 9 Per 16 Int 9\nInit +0; Will +2", "Ada: Luck is missing"),
        (STATISTICS, "no clear beginning"),
        (f"Eel: {STATISTICS}\n{SAVES}.", "no clear beginning"),
        ("Eel: " + STATISTICS.replace(", Will +3", ""), "Eel: the Will save is missing"),
        ("Eel: " + STATISTICS.replace("Will +3", "Will n/a"), "“n/a”"),
        ("Eel: " + STATISTICS.replace(SAVES, "SV as a cleric"), "Eel: the Will save is missing"),
        ("Eel: " + STATISTICS.replace("1d16", "16"), "names no die"),
    ],
)
def test_invalid_stat_line_is_rejected(text, expected_message):
    assert expected_message in get_parse_error(text)
