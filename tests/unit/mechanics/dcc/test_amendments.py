"""Amending a morale check: burning Luck, rerolling, and choosing another madness."""

import pytest

from tests.support.tables import (
    DEMENTIA,
    PARANOIA,
    PHOBIA,
    assert_command_rejected,
    assert_status,
    create_dcc_text,
    create_stat_line,
    create_table,
    get_dice,
    get_luck,
    get_madness_kinds,
    get_status_values,
)

AMENDMENT_COMMANDS = ["/morale burn Ada 1", "/morale reroll Ada"]


@pytest.fixture
def table():
    return create_table(create_dcc_text(luck=6), create_dcc_text("Ben"), create_stat_line())


def test_each_burned_luck_point_adds_one_to_the_total(table):
    table.run("/morale Ada Ben", dice=[8, 8])
    table.run("/morale burn Ada 2")
    assert (get_luck(table, "Ada"), table.status("Ada")["fear"]) == (4, 1)
    table.run("/morale burn Ada 1")
    assert (get_luck(table, "Ada"), table.status("Ada")["fear"]) == (3, 0)
    assert_status(table, "Ben", fear=1)


def test_burn_reverts_only_the_last_failure_and_only_once(table):
    table.run("/morale Ada", dice=[2])
    table.run("/morale Ada", dice=[10])
    table.run("/morale burn Ada 1")
    table.run("/morale burn Ada 1")
    assert_status(table, "Ada", fear=1)


def test_burn_on_natural_one_changes_nothing_and_spends_no_luck(table):
    table.run("/morale Ada dc=3", dice=[1, PARANOIA, 1])
    assert "cannot cancel a natural 1" in table.run("/morale burn Ada 5")["text"]
    assert_status(table, "Ada", fear=1)
    assert (get_madness_kinds(table, "Ada"), get_luck(table, "Ada")) == (["paranoia"], 6)


def test_luck_lost_to_dementia_cannot_be_burned(table):
    table.run("/madness add Ada kind=dementia", dice=[3, 2, 1])
    table.run("/morale Ada", dice=[2])
    assert_command_rejected(table, "/morale burn Ada 5", "has 4 Luck")
    table.run("/morale burn Ada 4")
    table.run("/unnerved time days=1")
    assert get_luck(table, "Ada") == 2


def test_burn_is_rejected_for_npc_without_luck(table):
    table.run("/morale Orc", dice=[2])
    assert_command_rejected(table, "/morale burn Orc 1", "has 0 Luck")


def test_burn_requires_a_positive_amount(table):
    table.run("/morale Ada", dice=[2])
    assert_command_rejected(table, "/morale burn Ada -1", "at least 1")
    assert_command_rejected(table, "/morale burn Ada", "how many points")


@pytest.mark.parametrize("command", AMENDMENT_COMMANDS)
def test_amendment_is_rejected_before_any_check(table, command):
    assert_command_rejected(table, command, "no recent morale check")


@pytest.mark.parametrize("command", AMENDMENT_COMMANDS)
def test_amendment_is_rejected_after_the_check_is_undone(table, command):
    table.run("/morale Ada", dice=[2])
    table.run("/unnerved undo")
    assert_command_rejected(table, command, "no recent morale check")


def test_repeated_or_stale_burn_button_spends_no_more_luck(table):
    [card] = table.run("/morale Ada", dice=[9])["cards"]
    burn_command = card["rows"][0]["buttons"][0]["command"]
    table.run(burn_command)
    assert_command_rejected(table, burn_command, "already passes")
    table.run("/morale Ada", dice=[9])
    assert_command_rejected(table, burn_command, "another check since")
    assert get_luck(table, "Ada") == 4


def test_reroll_reverts_fear_and_madness_and_keeps_die_and_dc(table):
    table.run("/morale Ada dc=20", dice=[1, DEMENTIA, 2, 6, 1])
    table.run("/morale reroll Ada", dice=[19])
    assert_status(table, "Ada", fear=1, madness=[], will=0)
    table.run("/morale reroll Ada", dice=[20])
    assert_status(table, "Ada", fear=0)
    table.run("/morale reroll Ada", dice=[1, PARANOIA, 1])
    assert get_madness_kinds(table, "Ada") == ["paranoia"]


def test_burned_luck_counts_toward_a_reroll(table):
    table.run("/morale Ada", dice=[2])
    table.run("/morale burn Ada 3")
    table.run("/morale reroll Ada", dice=[8])
    assert (table.status("Ada")["fear"], get_luck(table, "Ada")) == (0, 3)


def test_passing_reroll_ends_flight_caused_by_that_check(table):
    table.run("/morale Orc", dice=[2])
    table.run("/morale reroll Orc", dice=[11])
    assert_status(table, "Orc", fleeing=False)


def test_passing_reroll_keeps_flight_caused_by_an_earlier_check(table):
    table.run("/morale Orc", dice=[2])
    table.run("/morale Orc", dice=[2])
    table.run("/morale reroll Orc", dice=[11])
    assert_status(table, "Orc", fleeing=True)


def test_reroll_after_cornering_reverts_the_penalty_that_replaced_flight(table):
    table.run("/morale Orc", dice=[2])
    table.run("/fear corner Orc")
    table.run("/morale reroll Orc", dice=[20])
    assert_status(table, "Orc", fear=0, fleeing=False, cornered=True)


def test_amendment_skips_dead_characters(table):
    table.run("/morale Ada Ben", dice=[2, 2])
    table.run("/unnerved set Ada dead=yes")
    assert "Ada: Dead" in table.run("/morale reroll Ada Ben", dice=[20])["text"]
    assert get_status_values(table, "fear", "Ada", "Ben") == [1, 0]


def test_choose_replaces_madness_from_the_last_check_and_keeps_fear(table):
    table.run("/morale Ada", dice=[1, PARANOIA, 1])
    table.run("/madness choose Ada kind=twitches", dice=[2])
    assert (get_madness_kinds(table, "Ada"), table.status("Ada")["fear"]) == (["twitches"], 1)


def test_choose_is_rejected_without_a_natural_one(table):
    table.run("/morale Ada Ben", dice=[1, PARANOIA, 1, 2])
    assert_command_rejected(table, "/madness choose Ben", "did not roll a natural 1")


@pytest.mark.parametrize(
    "removal_command",
    ["/fear safe Ada", "/fear safe Ada source=idol", "/unnerved set Ada fear=0"],
)
def test_amendment_leaves_fear_unchanged_once_the_checks_fear_is_removed(table, removal_command):
    table.run("/morale Ada source=Idol", dice=[10])
    table.run(removal_command)
    table.run("/morale reroll Ada", dice=[10])
    assert_status(table, "Ada", fear=0)
    table.run("/unnerved set Ada fear=2 source=Idol")
    table.run("/morale burn Ada 1")
    assert_status(table, "Ada", fear=2)
    table.run("/morale Ada source=Idol", dice=[2])
    assert_status(table, "Ada", fear=3)


def test_reroll_after_safety_can_add_madness_but_its_source_is_absent(table):
    table.run("/morale Ada", dice=[20])
    table.run("/fear safe Ada")
    table.run("/morale reroll Ada", dice=[1, PHOBIA, 1, 1])
    assert get_madness_kinds(table, "Ada") == ["phobia"]
    assert get_dice(table, "Ada") == (20, 20, 20, 20)


@pytest.mark.parametrize(
    "commands",
    [["/fear safe Ada source=Dark"], ["/fear safe Ada", "/unnerved undo"]],
    ids=["other source", "undone"],
)
def test_check_stays_amendable_after_unrelated_or_undone_safety(table, commands):
    table.run("/unnerved set Ada fear=1 source=Dark")
    table.run("/morale Ada source=Idol", dice=[10])
    for command in commands:
        table.run(command)
    fear_before = table.status("Ada")["fear"]
    table.run("/morale burn Ada 1")
    assert_status(table, "Ada", fear=fear_before - 1)
