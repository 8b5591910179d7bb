"""DCC statistics among titles, page breaks and tables."""

import pytest

from py_rules.importing.formats import parse_characters, parse_entries
from tests.support.sheets import format_notes, parse_character

STATISTICS = "Init +1; AC 12; HD 2d8; Act 1d16; SV Fort +1, Ref +0, Will -2; AL N."
SCORES_HEADER = "Name,Per,Int,Luck"


def list_names(text):
    return [character.name for character in parse_characters(text)]


@pytest.mark.parametrize(
    "title",
    [
        "CHAPTER NINE",
        "Appendix B",
        "Part II",
        "Wandering Monsters",
        "Dungeon Crawl Classics",
        "The Sunken Abbey • 14",
        "14 | The Sunken Abbey",
        "Something stirs in the font.",
    ],
)
def test_title_above_a_name_is_skipped(title):
    assert list_names(f"{title}\nEel\n{STATISTICS}") == ["Eel"]


@pytest.mark.parametrize("name", ["Page Boy", "Book Golem", "Mother of Monsters"])
def test_name_that_resembles_a_title_is_asked(name):
    (entry,) = parse_entries(f"{name}\nLoyal Servant\n{STATISTICS}")
    assert entry.doubts[0].suggestions == (name, "Loyal Servant")


def test_number_before_the_colon_is_not_a_certain_name():
    assert parse_entries(f"Guards, hp 6, 4: {STATISTICS}")[-1].doubts[0].field == "name"


def test_page_number_between_two_creatures_keeps_both_names():
    text = "Mule: Init +0; AC 11; MV 40'\n12\nOx\nAC 12; HD 3d8; SV Fort +4, Ref +0, Will +2"
    assert list_names(text) == ["Mule", "Ox"]


def test_running_header_is_skipped():
    pages = [f"The Sunken Abbey\n{name}\n{STATISTICS}" for name in ("Eel", "Pike")]
    assert list_names("\n\n".join(pages)) == ["Eel", "Pike"]
    assert parse_entries(pages[0])[0].doubts[0].suggestions == ("The Sunken Abbey", "Eel")


def test_line_with_a_count_is_the_name():
    assert list_names(f"The Sunken Abbey\nEels (2)\n{STATISTICS}") == ["Eels#1", "Eels#2"]


def test_name_wrapped_after_an_article_is_joined():
    assert list_names(f"Keeper of the\nDeeps: {STATISTICS}") == ["Keeper of the Deeps"]


@pytest.mark.parametrize(
    "page_break",
    [
        "\n23\n",
        "\n- 23 -\n",
        "\n\nPage 23\nThe Sunken Abbey\n\n",
        "\n\f24 Bestiary\nJo Doe (Order #123)\n",
    ],
)
def test_page_break_at_any_space_changes_nothing(page_break):
    words = STATISTICS.split()
    for index in range(words.index("AC"), words.index("AL")):
        statistics = " ".join(words[:index]) + page_break + " ".join(words[index:])
        eel, pike = parse_characters(f"Eel: {statistics}\nPike: {STATISTICS}")
        assert (eel.name, eel.sheet, pike.name) == ("Eel", pike.sheet, "Pike"), statistics


@pytest.mark.parametrize(
    "statistics",
    [
        "INIT +1 • AC 12 • ACT 1D16 • FORT +1 • REF +0 • WILL -2",
        "AC 12; Act 1d16; SV Fort +1, Ref +0, Will\nThe Abbey 17\n-2; AL N.",
        "Init +1; AC 12; Act 1d16; Saves R+1 W-2 F+0; AL N.",
        "Ini +0; RK 11; TW 2W8; AW 1W16; RW ZÄH +3, REF -1, WIL -2",
    ],
)
def test_other_notation_is_read(statistics):
    sheet = parse_character(f"Eel\n{statistics}").sheet
    assert (sheet.will, sheet.action_dice) == (-2, (16,))


def test_german_die_under_unknown_label_is_asked():
    (entry,) = parse_entries("Aal: Ini +0; RK 11; Handlung 1W16; RW ZÄH +3, REF -1, WIL -2")
    assert [doubt.field for doubt in entry.doubts] == ["action"]


@pytest.mark.parametrize("luck", ["16 (currently 9)", "16 (+2) (now 9)", "16 (9 left)"])
def test_current_luck_in_a_remark_is_read(luck):
    sheet = parse_character(f"Pim\nPer 12, Int 10, Luck {luck}\nWill +1").sheet
    assert (sheet.luck, sheet.max_luck) == (9, 16)


def test_other_number_beside_luck_is_asked():
    (entry,) = parse_entries("Pim\nPer 12, Int 10, Luck 16 (burned 3)\nWill +1")
    assert [doubt.field for doubt in entry.doubts] == ["lck"]


def test_table_of_class_levels_has_no_characters():
    table = "| Level | Act | Ref | Fort | Will |\n|--|--|--|--|--|\n| 1 | d20 | +0 | +1 | +1 |"
    assert list_names(f"{table}\n\nEel: {STATISTICS}") == ["Eel"]


def test_named_stat_line_is_not_joined_to_earlier_scores():
    stat_line = STATISTICS.replace("AC", "Atk bite +1; AC")
    text = f"Herb\nPersonality: 2; Intelligence: 18\n\nEel {stat_line}"
    assert parse_entries(text)[-1].name == "Eel"


@pytest.mark.parametrize(
    ("cell", "expected_will"), [("(1)", -1), ("1-", -1), ("(+1)", 1), ("(-2)", -2), ("(0)", 0)]
)
def test_formatted_will_cell_is_read(cell, expected_will):
    character = parse_character(f"{SCORES_HEADER},Will\nAda,14,9,11,{cell}")
    assert character.sheet.will == expected_will
    assert ("read as -1" in str(format_notes(character))) == (expected_will == -1)


def test_bracketed_will_cell_is_asked_if_the_row_has_a_minus_sign():
    (entry,) = parse_entries(f"{SCORES_HEADER},Ref,Will\nAda,14,9,11,-1,(1)")
    assert [doubt.field for doubt in entry.doubts] == ["will"]


@pytest.mark.parametrize(
    ("header", "cells"),
    [("Fort/Ref/Will", "+1/+0/+2"), ("Saves (F/R/W)", "1/0/2"), ("F,R,W", "1,0,2")],
)
def test_abbreviated_save_columns_are_read(header, cells):
    assert parse_character(f"{SCORES_HEADER},{header}\nAda,14,9,11,{cells}").sheet.will == 2


@pytest.mark.parametrize(
    ("text", "expected_suggestions"),
    [
        (f"{SCORES_HEADER},Luck Spent,Will\nAda,14,9,11,4,2", ("11", "7")),
        ("Who,Class,Per,Int,Luck,Will\nAda,Thief,14,9,11,2", ("Ada",)),
    ],
)
def test_column_with_an_unclear_meaning_is_asked(text, expected_suggestions):
    assert parse_entries(text)[0].doubts[0].suggestions == expected_suggestions


def test_number_column_is_a_count_only_after_the_name():
    assert list_names("Monster,No.,Will\nOrc,2,-1") == ["Orc#1", "Orc#2"]
    assert list_names("No.,Monster,Will\n2,Orc,-1") == ["Orc"]


def test_transposed_table_may_have_a_blank_corner():
    text = "\tAda\tCy\nPersonality\t14\t8\nIntelligence\t9\t17\nLuck\t11\t7\nWill\t2\t0"
    characters = parse_characters(text)
    assert [(entry.name, entry.sheet.will) for entry in characters] == [("Ada", 2), ("Cy", 0)]


def test_table_of_effects_is_not_a_character():
    text = """Eel: Init +1; AC 12; SV Fort +1, Ref +0, Will +2.

Mushrooms

| Roll | Name | Effect |
|---|---|---|
| 1 | Grey Cap | +1 Luck |
| 2 | Bog Ear | +2 Stamina |
| 3 | Owl Foot | -2 Personality |
| 4 | Bright Gill | 18 Intelligence |
"""
    assert [entry.name for entry in parse_entries(text)] == ["Eel"]
