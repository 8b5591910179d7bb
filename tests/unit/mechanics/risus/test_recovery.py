"""Restoring Tally, advancing, resting, new game sessions and direct edits."""

import pytest

from tests.support.tables import (
    assert_command_rejected,
    assert_status,
    create_risus_text,
    create_table,
    get_status_values,
)


@pytest.fixture
def table():
    table = create_table(create_risus_text(), create_risus_text("Cy"))
    table.run("/unnerved set Bo tally=8 pumped=2 session_loss=4")
    return table


def test_gain_restores_tally_up_to_the_total(table):
    for amount, expected_tally in (("", 9), ("2", 11), ("2", 12), ("", 12)):
        table.run(f"/sanity gain Bo {amount}")
        assert_status(table, "Bo", tally=expected_tally, session_loss=4)


def test_gain_rejects_negative_amount(table):
    assert_command_rejected(table, "/sanity gain Bo -2", "at least 1")


def test_advance_raises_total_and_tally_and_at_16_the_cliche(table):
    table.run("/sanity advance Bo 3")
    assert_status(table, "Bo", total=15, tally=11, cliche=3)
    table.run("/sanity advance Bo")
    assert_status(table, "Bo", total=16, tally=12, cliche=4, cliche_now=2)


def test_pumped_dice_return_after_rest_and_not_with_time(table):
    table.run("/unnerved time days=30")
    assert_status(table, "Bo", cliche_now=1, session_loss=4)
    table.run("/sanity rest Bo")
    assert_status(table, "Bo", cliche_now=3, session_loss=4, tally=8)


def test_new_session_resets_only_session_losses_and_pumped_dice(table):
    table.run("/unnerved set Bo insane=temporary")
    table.run("/unnerved set Cy tally=0 pumped=1 session-loss=12")
    assert "Cy" not in table.run("/sanity session")["text"]
    assert_status(table, "Bo", tally=8, cliche_now=3, session_loss=0, insane="temporary")
    assert_status(table, "Cy", tally=0, cliche_now=3, session_loss=0, insane="permanent")


def test_new_session_rejects_character_names(table):
    assert_command_rejected(table, "/sanity session Bo", "takes no names")


@pytest.mark.parametrize(("total", "expected_tallies"), [(16, [8, 16]), (7, [7, 7])])
def test_edited_total_moves_only_a_full_tally_and_caps_any_other(table, total, expected_tallies):
    table.run(f"/unnerved set party total={total}")
    assert get_status_values(table, "tally", "Bo", "Cy") == expected_tallies


def test_setting_permanent_insanity_updates_tally(table):
    table.run("/unnerved set Bo insane=permanent")
    assert_status(table, "Bo", tally=0, insane="permanent")
    table.run("/unnerved set Bo insane=no")
    assert_status(table, "Bo", tally=1, insane=None)


@pytest.mark.parametrize(
    ("options", "expected_message"),
    [
        ("tally=13", "the dice total is 12"),
        ("tally=-1", "at least 0"),
        ("total=0", "from 1 to"),
        ("tally=5 insane=permanent", "cannot go together"),
        ("tally=0 insane=temporary", "cannot go together"),
        ("fear=1", "the other game"),
    ],
)
def test_invalid_edit_is_rejected(table, options, expected_message):
    assert_command_rejected(table, f"/unnerved set Bo {options}", expected_message)
