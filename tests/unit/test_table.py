"""`Table.add`, `Table.status`, and the result of `Table.run`."""

import json

import pytest

from py_rules import Table, UserError
from tests.support.tables import (
    PARANOIA,
    assert_status,
    create_dcc_text,
    create_risus_text,
    create_stat_line,
    create_table,
)


@pytest.fixture
def table():
    return create_table(
        create_dcc_text(will=2, personality=16, intelligence=9, luck=11), create_risus_text()
    )


def test_command_result_and_status_survive_a_json_round_trip(table):
    result = table.run("/morale Ada", dice=[1, PARANOIA, 3])
    table.run("/sanity Bo 30 pump=1", dice=[1, 1, 1, 1, 1, 6, 6])
    for value in (result, table.status("Ada"), table.status("bo")):
        assert json.loads(json.dumps(value)) == value


def test_dcc_status_has_the_documented_values(table):
    table.run("/morale Ada", dice=[1, PARANOIA, 3])
    assert_status(table, "Ada", system="dcc", will=2, fear=1, fleeing=False)
    assert_status(table, "Ada", dice={"action": 16, "fort": 16, "ref": 16, "will": 14})
    assert_status(table, "Ada", abilities={"int": 9, "per": 16, "lck": 11})
    assert_status(table, "Ada", madness=[{"kind": "paranoia", "ends": 259200}])


def test_risus_status_has_the_documented_values(table):
    table.run("/sanity Bo 30 pump=1", dice=[1, 1, 1, 1, 1, 6, 6])
    assert_status(table, "Bo", system="risus", total=12, tally=11, cliche=3, cliche_now=2)
    assert_status(table, "Bo", session_loss=1, insane=None)


@pytest.mark.parametrize(
    ("name", "expected_message"),
    [("Ork#1", "Orcs#1"), ("Orcs", "a group"), ("", "Nobody"), (3, "as text")],
)
def test_status_requires_the_name_of_one_existing_character(name, expected_message):
    with pytest.raises(UserError, match=expected_message):
        create_table(create_stat_line("Orcs (2)")).status(name)


def test_add_makes_duplicate_names_unique():
    table = Table()
    assert table.add(create_dcc_text()) == ["Ada"]
    assert table.add(create_dcc_text("ADA")) == ["ADA#2"]


def test_add_names_an_unnamed_leveled_character_by_class():
    assert Table().add(create_dcc_text().removeprefix("Name: Ada\n")) == ["Warrior"]


def test_add_continues_the_numbering_of_an_existing_group():
    table = Table()
    assert table.add(create_stat_line("Orcs (3)")) == ["Orcs#1", "Orcs#2", "Orcs#3"]
    assert table.add(create_stat_line("Orcs (2)")) == ["Orcs#4", "Orcs#5"]
    assert_status(table, "Orcs#5", group="Orcs")


def test_add_imports_every_character_in_the_text():
    assert Table().add(f"{create_risus_text()}\n{create_risus_text('Cy')}") == ["Bo", "Cy"]


def test_add_creates_player_character_from_sheet_and_npc_from_stat_line():
    table = create_table(create_dcc_text(), create_stat_line())
    assert_status(table, "Ada", npc=False)
    assert_status(table, "Orc", npc=True, abilities=None)


@pytest.mark.parametrize(
    ("text", "expected_message"),
    [
        pytest.param("", "character", id="empty"),
        pytest.param("Once upon a time.", "character", id="prose"),
        pytest.param(b"Bo", "as text", id="bytes"),
        pytest.param(create_stat_line("Orcs (1001)"), "1000|1,000", id="group too large"),
        pytest.param(" " * 10_000_000, "10 MB", id="text too long"),
    ],
)
def test_add_rejects_invalid_text_and_changes_nothing(text, expected_message):
    table = Table()
    with pytest.raises(UserError, match=expected_message):
        table.add(text)
    assert table.dumps() == Table().dumps()
