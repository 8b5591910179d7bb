"""Fear by source, flight, cornering and safety."""

import pytest

from tests.support.tables import (
    PARANOIA,
    assert_status,
    create_dcc_text,
    create_stat_line,
    create_table,
    get_dice,
    get_madness_kinds,
)

UNNAMED_SOURCE = ""


@pytest.fixture
def table():
    return create_table(create_dcc_text(action_die=24), create_stat_line())


def fail_checks(table, name, *sources):
    """Make `name` fail one morale check against each of `sources`."""
    for source in sources:
        table.run(f'/morale {name} source="{source}"', dice=[2])


def test_failure_gives_player_character_one_step_on_all_rolls_and_no_flight(table):
    fail_checks(table, "Ada", UNNAMED_SOURCE)
    assert_status(table, "Ada", fear=1, fleeing=False)
    assert get_dice(table, "Ada") == (20, 16, 16, 16)


def test_each_failure_adds_a_step_and_a_pass_removes_none(table):
    fail_checks(table, "Ada", UNNAMED_SOURCE, UNNAMED_SOURCE)
    table.run("/morale Ada", dice=[14])
    assert get_dice(table, "Ada") == (16, 14, 14, 14)


def test_penalties_accumulate_past_d3(table):
    fail_checks(table, "Ada", *["Dark"] * 3, *["Idol"] * 11)
    assert_status(table, "Ada", fear=14)
    table.run("/fear safe Ada source=Dark")
    assert get_dice(table, "Ada") == (3, 3, 3, 3)
    fail_checks(table, "Ada", *["Dark"] * 9)
    table.run("/fear safe Ada source=Idol")
    assert get_dice(table, "Ada") == (5, 4, 4, 4)


def test_safety_removes_fear_of_one_source_or_of_all(table):
    fail_checks(table, "Ada", "Dark", "Idol", "IDOL", UNNAMED_SOURCE)
    assert_status(table, "Ada", fear=4)
    table.run("/fear safe Ada source=idol")
    assert_status(table, "Ada", fear=2)
    table.run("/fear safe Ada")
    assert_status(table, "Ada", fear=0)


def test_safety_from_unknown_source_changes_nothing_and_suggests_closest_match(table):
    fail_checks(table, "Ada", "the Idol")
    assert "(did you mean “the Idol”?)" in table.run("/fear safe Ada source=the-idyl")["text"]
    assert_status(table, "Ada", fear=1)


def test_safety_does_not_end_madness(table):
    table.run("/morale Ada", dice=[1, PARANOIA, 3])
    table.run("/fear safe Ada")
    assert get_madness_kinds(table, "Ada") == ["paranoia"]
    assert get_dice(table, "Ada") == (24, 20, 20, 16)


def test_failure_makes_npc_flee_without_penalty(table):
    fail_checks(table, "Orc", "Fire", "Fire")
    assert_status(table, "Orc", fear=0, fleeing=True)
    assert get_dice(table, "Orc") == (20, 20, 20, 20)


def test_cornering_replaces_flight_with_one_step_per_source(table):
    fail_checks(table, "Orc", "Fire", "Fire", "Ghost")
    table.run("/fear corner Orc")
    assert_status(table, "Orc", fear=2, fleeing=False)


def test_cornering_twice_adds_no_steps(table):
    fail_checks(table, "Orc", "Fire", "Ghost")
    table.run("/fear corner Orc")
    table.run("/fear corner Orc")
    assert_status(table, "Orc", fear=2)


def test_cornered_npc_fails_like_a_player_character(table):
    table.run("/fear corner Orc")
    assert_status(table, "Orc", fear=0)
    fail_checks(table, "Orc", "Fire", "Fire")
    assert_status(table, "Orc", fear=2, fleeing=False)


def test_only_safety_from_all_sources_ends_cornering(table):
    table.run("/fear corner Orc")
    fail_checks(table, "Orc", "Fire")
    table.run("/fear safe Orc source=Fire")
    fail_checks(table, "Orc", "Fire")
    assert_status(table, "Orc", fear=1, fleeing=False)
    table.run("/fear safe Orc")
    fail_checks(table, "Orc", "Fire")
    assert_status(table, "Orc", fear=0, fleeing=True)


def test_npc_flees_until_safe_from_every_source(table):
    fail_checks(table, "Orc", "Fire", "Ghost")
    table.run("/fear safe Orc source=Fire")
    assert_status(table, "Orc", fleeing=True)
    table.run("/fear safe Orc source=Ghost")
    assert_status(table, "Orc", fleeing=False)


def test_cornering_a_player_character_changes_nothing(table):
    assert "chooses whether to flee" in table.run("/fear corner Ada")["text"]
    assert_status(table, "Ada", cornered=False, fear=0)
