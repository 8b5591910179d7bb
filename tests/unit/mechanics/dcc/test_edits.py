"""Creating a DCC character by command, and editing one."""

import pytest

from py_rules import Table
from tests.support.tables import (
    assert_command_rejected,
    assert_status,
    create_dcc_text,
    create_risus_text,
    create_stat_line,
    create_table,
    get_dice,
)


@pytest.fixture
def table():
    return create_table(create_dcc_text(), create_stat_line(), create_risus_text())


def test_edited_personality_carries_into_will(table):
    table.run("/unnerved set Ada int=3 per=16 lck=18")
    assert_status(table, "Ada", abilities={"int": 3, "per": 16, "lck": 18}, will=2)


def test_explicit_will_overrides_personality_in_the_same_edit(table):
    table.run("/unnerved set Ada will=-1 per=18")
    assert_status(table, "Ada", will=-1)


def test_edited_action_die_leaves_saves_unchanged(table):
    table.run("/unnerved set Ada action=24")
    assert get_dice(table, "Ada") == (24, 20, 20, 20)


def test_npc_scores_must_be_set_all_together(table):
    assert_command_rejected(table, "/unnerved set Orc per=16", "together")
    table.run("/unnerved set Orc int=7 per=8 lck=9")
    assert_status(table, "Orc", abilities={"int": 7, "per": 8, "lck": 9}, will=0)


def test_fear_is_set_per_source(table):
    table.run("/unnerved set Ada fear=2 source=Dark")
    table.run("/unnerved set Ada fear=3 source=Idol")
    assert_status(table, "Ada", fear=5)


def test_lowering_total_fear_keeps_the_oldest_sources_steps(table):
    table.run("/unnerved set Ada fear=2 source=Dark")
    table.run("/unnerved set Ada fear=3 source=Idol")
    table.run("/unnerved set Ada fear=3")
    table.run("/fear safe Ada source=Dark")
    assert_status(table, "Ada", fear=1)


def test_fleeing_and_cornered_are_mutually_exclusive(table):
    table.run("/unnerved set Orc fleeing=yes")
    table.run("/unnerved set Orc cornered=yes")
    assert_status(table, "Orc", fleeing=False, cornered=True, fear=1)
    table.run("/unnerved set Orc fleeing=yes fear=0")
    assert_status(table, "Orc", fleeing=True, cornered=False, fear=0)
    table.run("/unnerved set Orc fleeing=no")
    assert_status(table, "Orc", fleeing=False)


def test_fleeing_npc_made_player_character_takes_penalty_instead(table):
    table.run("/morale Orc", dice=[2])
    table.run("/unnerved set Orc npc=no")
    assert_status(table, "Orc", npc=False, fleeing=False, cornered=False, fear=1)


@pytest.mark.parametrize(
    ("arguments", "expected_message"),
    [
        ("Ada employer=ada", "their own employer"),
        ("Ada employer=Bo", "not a DCC character"),
        ("Ada employer=Zed", "Nobody here is called"),
        ("Ada fleeing=yes", "only their player decides"),
        ("Ada cornered=yes", "only their player decides"),
        ("Orc cornered=yes fleeing=yes", "not both"),
        ("Ada fear=-1", "at least 0"),
        ("Ada source=Dark", "“fear”"),
        ("Ada tally=3", "the other game"),
    ],
)
def test_invalid_edit_is_rejected(table, arguments, expected_message):
    assert_command_rejected(table, f"/unnerved set {arguments}", expected_message)


def test_new_creates_player_character():
    table = Table()
    table.run('/morale new name="Old Tom" will=2 int=9 per=13 lck=7')
    assert_status(table, "Old Tom", npc=False, will=2, abilities={"int": 9, "per": 13, "lck": 7})


def test_new_creates_npc_without_scores():
    table = Table()
    table.run("/morale new name=Rat will=-1 action=16 npc=yes")
    assert_status(table, "Rat", npc=True, will=-1, abilities=None)


def test_new_requires_will():
    assert_command_rejected(Table(), "/morale new name=Ada", "“will”")
