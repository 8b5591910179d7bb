"""The inner contest, settled at once or played round by round.

`Table.run` rejects a dice list that is too long or too short, so a scripted list also asserts the
number of dice on each side.
"""

import pytest

from tests.support.tables import (
    assert_command_rejected,
    assert_status,
    create_risus_text,
    create_table,
)

RETAINED_CARD_COUNT = 200


@pytest.fixture
def table():
    return create_table(create_risus_text(), create_risus_text("Cy"))


def create_winning_dice(horror_dice, own_dice=3):
    """Return the dice of a contest in which the character wins every round."""
    return [face for count in range(horror_dice, 0, -1) for face in [1] * count + [6] * own_dice]


def create_losing_dice(horror_dice, own_dice=3):
    """Return the dice of a contest in which the character loses every round."""
    return [face for count in range(own_dice, 0, -1) for face in [6] * horror_dice + [1] * count]


def test_horror_has_one_die_per_point_lost_this_session(table):
    for session_loss in (1, 2, 3):
        table.run("/sanity Bo 30", dice=[1, 1, 1, *create_winning_dice(session_loss)])
    assert_status(table, "Bo", tally=9, session_loss=3, insane=None)


def test_lower_sum_loses_a_die_for_the_contest_only_and_tie_costs_nothing(table):
    tied_round, lost_round, won_round = [3, 1, 1, 1], [4, 1, 1, 1], [2, 2, 1]
    table.run("/sanity lose Bo", dice=[*tied_round, *lost_round, *won_round])
    assert_status(table, "Bo", insane=None, cliche_now=3)


def test_lost_contest_causes_insanity_without_further_contests_until_recovery(table):
    table.run("/sanity lose Bo", dice=create_losing_dice(1))
    table.run("/sanity Bo 10", dice=[1, 1, 1])
    for command in ("/sanity lose Bo", "/sanity rest Bo", "/unnerved time days=999"):
        table.run(command, dice=[])
    assert_status(table, "Bo", tally=9, session_loss=3, cliche_now=3, insane="temporary")
    table.run("/sanity recover Bo")
    assert_status(table, "Bo", tally=9, insane=None)
    table.run("/sanity lose Bo", dice=create_winning_dice(4))
    assert_status(table, "Bo", tally=8, insane=None)


def test_each_lost_point_starts_a_contest_until_one_is_lost(table):
    table.run("/sanity lose Bo 4", dice=[*create_winning_dice(1), *create_losing_dice(2)])
    assert_status(table, "Bo", tally=8, session_loss=4, insane="temporary")


def test_horror_shrinks_with_new_session_and_not_with_restored_tally(table):
    table.run("/sanity lose Bo 2 contest=no")
    table.run("/sanity gain Bo 2")
    table.run("/sanity lose Bo", dice=create_winning_dice(3))
    table.run("/sanity session")
    table.run("/sanity lose Bo", dice=create_winning_dice(1))
    assert_status(table, "Bo", tally=10, session_loss=1)


def test_contest_can_be_played_round_by_round(table):
    table.run("/sanity Bo 10 contest=rounds", dice=[1, 1, 1])
    assert_status(table, "Bo", tally=11, contest={"horror": 1, "own": 3})
    table.run("/sanity round Bo", dice=[3, 1, 1, 1])
    assert_status(table, "Bo", contest={"horror": 1, "own": 3})
    table.run("/sanity round Bo", dice=[4, 1, 1, 1])
    assert_status(table, "Bo", contest={"horror": 1, "own": 2}, cliche_now=3, insane=None)
    table.run("/sanity settle Bo", dice=create_losing_dice(1, 2))
    assert_status(table, "Bo", contest=None, insane="temporary")
    assert_command_rejected(table, "/sanity round Bo", "not in an inner contest")


def test_pump_in_a_round_adds_dice_and_costs_them_afterward(table):
    table.run("/unnerved set Bo session-loss=1")
    table.run("/sanity lose Bo contest=rounds")
    assert_command_rejected(table, "/sanity round Bo pump=4", "cannot pump 4")
    table.run("/sanity round Bo pump=1", dice=[1, 1, 6, 6, 6, 6])
    assert_status(table, "Bo", contest={"horror": 1, "own": 2}, cliche_now=2)


@pytest.mark.parametrize(("earlier_loss", "expected_insanity"), [(0, None), (1, "temporary")])
def test_pumping_last_dice_loses_unless_horror_is_defeated_that_round(
    table, earlier_loss, expected_insanity
):
    table.run(f"/unnerved set Bo session-loss={earlier_loss}")
    table.run("/sanity lose Bo contest=rounds")
    table.run("/sanity round Bo pump=3", dice=[1] * (earlier_loss + 1) + [6] * 6)
    assert_status(table, "Bo", contest=None, cliche_now=0, insane=expected_insanity)


def test_multiple_lost_points_queue_their_contests(table):
    table.run("/sanity lose Bo 2 contest=rounds", dice=[])
    table.run("/sanity round Bo", dice=create_winning_dice(1))
    assert_status(table, "Bo", tally=10, contest={"horror": 2, "own": 3})


def test_unfinished_contest_is_settled_before_the_next_check(table):
    table.run("/sanity lose Bo contest=rounds")
    table.run("/sanity Bo 10", dice=[*create_losing_dice(1), 1, 1, 1])
    assert_status(table, "Bo", tally=10, contest=None, insane="temporary")


def test_loss_without_contest_leaves_unfinished_contest_unchanged(table):
    table.run("/sanity lose Bo contest=rounds")
    table.run("/sanity lose Bo contest=no", dice=[])
    assert_status(table, "Bo", tally=10, contest={"horror": 1, "own": 3})


def test_contest_can_be_settled_after_its_card_is_evicted(table):
    [card] = table.run("/sanity lose Bo contest=rounds")["cards"]
    for _ in range(RETAINED_CARD_COUNT):
        table.run("/sanity rest Cy")
    assert f'"card/{card["id"]}"' not in table.dumps()
    result = table.run("/sanity settle Bo", dice=create_winning_dice(1))
    assert "Wins the inner contest" in result["text"]


@pytest.mark.parametrize("command", ["/sanity round Bo", "/sanity settle Bo"])
def test_dead_character_rolls_no_rounds(table, command):
    table.run("/sanity Bo 10 contest=rounds", dice=[1, 1, 1])
    table.run("/unnerved set Bo dead=yes")
    assert "Bo: Dead" in table.run(command, dice=[])["text"]
    assert_status(table, "Bo", contest={"horror": 1, "own": 3})
