"""DCC text as users paste it: what is read, what is asked, and what is rejected."""

import json

import pytest

from py_rules.importing.formats import parse_entries
from py_rules.parsing.parsed_character import RejectedEntry
from tests.support.sheets import (
    PURPLE_SORCERER_JSON,
    create_dcc_actor,
    format_notes,
    get_parse_error,
    parse_character,
)

SAVES = "SV Fort +1, Ref +2, Will +3"
STATISTICS = f"Init +1; AC 12; Act 1d16; {SAVES}; AL N."


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (SAVES, "SV +1 Fort, +2 Ref, +3 Will"),
        (SAVES, "SV +1 Fort +2 Ref +3 Will"),
        (SAVES, "Fort/Ref/Will +1/+2/+3"),
        ("Will", "Wlll"),
        ("Act", "Atc"),
        (", Will", "\nWlll:"),
        ("1d16", "(1d16)"),
        ("1d16", "1/2d16"),
        ("1d16", "1W16"),
        ("Init +1", "Init always last"),
        ("Init +1", "Xyz +1"),
        ("SV", "SP rage: AC 10, Will +5; SV"),
        ("SV", "SP summons a rat (Init +0; AC 9; SV Fort +0, Ref +0, Will -4); SV"),
    ],
)
def test_wording_variant_gives_same_values(old, new):
    character = parse_character(f"Eel: {STATISTICS.replace(old, new)}")
    assert (character.name, character.sheet.will, character.sheet.action_dice) == ("Eel", 3, (16,))


@pytest.mark.parametrize(
    ("text", "expected_field", "expected_suggestion"),
    [
        ("Eel: " + STATISTICS.replace(SAVES, "SV +1/+2/+3"), "will", "3"),
        ("Eel: " + STATISTICS.replace(SAVES, "Mind 4"), "will", "4"),
        ("Eel: " + STATISTICS.replace("Will +3", "Will +5 or +3"), "will", "3"),
        ("Eel: " + STATISTICS.replace("Act 1d16", "AD 1d10"), "action", "10"),
        ("Eel: " + STATISTICS.replace("1d16", "special (4d24)"), "action", "24"),
        ("Ada: AC 9; S 7, A 7, St 10, P 17, I 13, L 8", "will", "2"),
        ("Name: Ada\nPer 9\nInt 9\nLuck +1 (13)\nWill +0", "lck", "13"),
        (f"Grim Hound\nShadow Beast\n{STATISTICS}", "name", "Grim Hound"),
        (f"Common Stats: {STATISTICS}", "name", "Common Stats"),
        (f"My Notes\n\nNobody has seen one for years.\n\n{STATISTICS}", "name", "My Notes"),
    ],
)
def test_doubtful_value_is_asked_with_suggestion(text, expected_field, expected_suggestion):
    (character,) = parse_entries(text)
    assert [(doubt.field, doubt.suggestions[0]) for doubt in character.doubts] == [
        (expected_field, expected_suggestion)
    ]


def test_will_without_number_on_its_own_line_is_rejected():
    assert "“n/a”" in get_parse_error("Eel\nHD 2d8, AC 9, Init -4\nWill: n/a")


@pytest.mark.parametrize(
    ("heading", "expected_name"),
    [("Character: Edda", "Edda"), ("Edda\nName:", "Edda"), ("Level 0 Mutant", "Hunter")],
)
def test_player_character_heading_gives_name(heading, expected_name):
    text = f"{heading}\nProfession: Hunter\nPer 7\nInt 14\nLuck 16\nWill -1"
    assert parse_character(text).name == expected_name


def test_typed_player_characters_are_separated():
    text = (
        "Bob - Gongfarmer\nStr Agi Sta Per Int Luck\n12 10 9 14 8 7\nFort +0 Ref +0 Will +1\n"
        "Sue, Level 1 Thief\nSTR 12 (+0), PER 7 (-1), Inteligence 10, LCK 9/14\n"
        "Saves: Ref +2, Will -1"
    )
    bob, sue = parse_entries(text)
    assert (bob.name, bob.subtitle, bob.is_npc) == ("Bob", "Gongfarmer", False)
    assert bob.sheet[:6] == (1, (20,), 8, 14, 7, 7)
    assert (sue.name, sue.sheet.description) == ("Sue", "Thief 1")
    assert sue.sheet[:6] == (-1, (20,), 10, 7, 9, 14)
    assert "“Inteligence 10” is taken as Intelligence" in format_notes(sue)


@pytest.mark.parametrize(
    ("power", "expected"),
    [("un-dead traits", "un-dead"), ("mort-vivant", "mort-vivant"), ("turn undead", "")],
)
def test_trait_suggests_immunity(power, expected):
    character = parse_character(f"Eel: {STATISTICS.replace('SV', f'SP {power}; SV')}")
    assert (character.immunity, character.suggested_immunity) == ("", expected)


def test_rejected_entry_does_not_block_others():
    lines = [
        f"Eel: {STATISTICS}",
        f"Rats (1d6): {STATISTICS}",
        "Guards (2): as above",
        f"Pike: {STATISTICS}",
    ]
    entries = parse_entries("\n\n".join(lines))
    assert [entry.source_text for entry in entries] == lines
    assert [isinstance(entry, RejectedEntry) for entry in entries] == [False, False, True, False]


@pytest.mark.parametrize("invalid_document", ['{"name": "Map"}', '{"a": 1,,}', '{"a": [1,'])
def test_invalid_export_does_not_block_others(invalid_document):
    documents = [json.dumps(create_dcc_actor()), invalid_document, json.dumps(PURPLE_SORCERER_JSON)]
    first, rejected, last = parse_entries("\n".join(documents))
    assert (first.name, type(rejected), last.name) == ("Ada", RejectedEntry, "Chandler")


def test_repeated_export_gives_one_character_unless_it_differs():
    actor = create_dcc_actor(_id="a1")
    assert parse_character([actor, actor]).name == "Ada"
    assert "exported twice" in get_parse_error(
        [actor, create_dcc_actor(_id="a1", scores={"per": 3})]
    )


def test_html_tags_and_entities_are_removed_from_risus_text():
    character = parse_character("<p><b>Ren&eacute;e</b><br>\nPilot (4), Caf&#233; Cook (3)</p>")
    assert (character.name, character.sheet.cliches[1].name) == ("Renée", "Café Cook")


@pytest.mark.parametrize(
    ("text", "expected_message"),
    [("a, 1\n" * 800_000, "lines, cells and fields"), ("Will +1; " * 600, "in a row")],
    ids=["separators", "statistics"],
)
def test_oversized_text_is_rejected(text, expected_message):
    assert expected_message in get_parse_error(text)
