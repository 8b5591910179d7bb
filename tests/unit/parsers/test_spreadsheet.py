"""Parties kept in a spreadsheet."""

import pytest

from py_rules import Table
from py_rules.importing.formats import parse_characters, parse_entries
from tests.support.sheets import get_parse_error, get_ratings, parse_character

ROWS = [
    [
        "Player",
        "Name",
        "Class",
        "Level",
        "Per",
        "Per Mod",
        "Int",
        "Luck",
        "Will Save",
        "Action Die",
    ],
    ["Sam", "Ada", "Warrior", "2", "14", "+1", "9", "11", "+2", "1d20"],
    ["Kim", "Bo", "Thief", "6", "8", "-1", "12", "7/13", "-1.0", "d20+d14"],
]


def format_rows(rows, delimiter=","):
    return "\n".join(map(delimiter.join, rows))


@pytest.mark.parametrize(
    "text",
    [
        *(format_rows(ROWS, delimiter) for delimiter in ",;\t"),
        format_rows([[f'"{cell}"' for cell in row] for row in ROWS]),
        format_rows(
            [["Party 2", "", ""], [], ROWS[0], ROWS[1], [""] * 10, [], ["Hirelings"], ROWS[2]]
        ),
        format_rows([*ROWS[:2], ROWS[0], ROWS[2], ["Total", "", "", "8"]]),
        format_rows(list(zip(*ROWS, strict=True))[1:], "\t"),
        format_rows([["", *row, ""] for row in (ROWS[0], ["---"] * 10, *ROWS[1:])], "|"),
        "".join(f"<tr><td>{'</td><td>'.join(row)}</td></tr>" for row in ROWS),
    ],
    ids=[
        "comma",
        "semicolon",
        "tab",
        "quoted",
        "titles",
        "footer",
        "transposed",
        "Markdown",
        "HTML",
    ],
)
def test_table_layouts_give_same_party(text):
    assert [
        (character.name, character.sheet.description, *character.sheet[:6])
        for character in parse_characters(text)
    ] == [
        ("Ada", "Warrior 2", 2, (20,), 9, 14, 11, 11),
        ("Bo", "Thief 6", -1, (20, 14), 12, 8, 7, 13),
    ]


def test_table_without_scores_gives_npcs_and_mobs():
    characters = parse_characters("Monster,Qty,Will\nOrc,2,+1\n\nEel: Init +1; SV Will +3.")
    assert [(npc.name, npc.is_npc, npc.sheet.will) for npc in characters] == [
        ("Orc#1", True, 1),
        ("Orc#2", True, 1),
        ("Eel", True, 3),
    ]


def test_invalid_rows_do_not_block_others():
    empty_will, extra_cell, valid = parse_entries(
        "Name,HD,Will\nOrc,1d8,\nRat, big,1d4,0\nEel,1d4,2"
    )
    assert [doubt.field for doubt in empty_will.doubts] == ["will"]
    assert "more cells than the header" in str(extra_cell.error)
    assert (valid.name, valid.sheet.will, valid.doubts) == ("Eel", 2, ())


def test_unclosed_quote_is_rejected():
    assert "each quote is closed" in get_parse_error('Name,Will\n"Orc,1\nRat,2\nEel,3')


def test_risus_table_gives_total_and_tally():
    table = Table()
    table.add("Name\tClichés\tHook\tTale\tTally\nBo\tPilot (4), Nurse (3), Cook (3)\tDebt\t\t7")
    assert (table.status("Bo")["total"], table.status("Bo")["tally"]) == (11, 7)


def test_risus_table_joins_numbered_cliches_and_dice():
    character = parse_character("Name;Cliché 1;Dice 1;Cliché 2;Dice 2\nBo;Pilot;4;Nurse;3")
    assert get_ratings(character.sheet) == [("Pilot", 4), ("Nurse", 3)]


@pytest.mark.parametrize("error_value", ["#DIV/0!", "#REF!", "#N/A", "#WERT!"])
def test_formula_error_is_not_read_as_a_value(error_value):
    (thief,) = parse_entries(f"Name,Class,Level,Per,Int,Luck,Will\nCy,Thief,{error_value},8,9,7,1")
    assert thief.sheet.description == "Thief"
    assert [doubt.field for doubt in thief.doubts] == ["luck-die"]
    (pilot,) = parse_entries(f"Name,Clichés,Hook\nBo,Pilot (4),{error_value}")
    assert pilot.sheet.has_hook is None
