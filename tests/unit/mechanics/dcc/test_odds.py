"""The odds of a morale check, compared with an independent calculation in icepool."""

from fractions import Fraction

import icepool
import pytest

from py_rules import UserError
from tests.support.tables import create_dcc_text, create_stat_line, create_table

WILL_DICE = [20, 16, 14, 12, 10, 8, 7, 6, 5, 4, 3]
# The absorbing state of the Markov chain. Every other state is a number of fear steps.
MADNESS_STATE = -1


def create_will_die(fear):
    return icepool.d(WILL_DICE[min(fear, len(WILL_DICE) - 1)])


def calculate_expected_odds(modifier, dc, fear, check_count, *, can_flee=False):
    def get_next_states(state):
        if state == MADNESS_STATE:
            return MADNESS_STATE
        state_after_failure = state if can_flee else state + 1
        return create_will_die(state).map(
            lambda face: (
                MADNESS_STATE
                if face == 1
                else state_after_failure
                if face + modifier < dc
                else state
            )
        )

    states = icepool.Die([fear])
    for _ in range(check_count):
        states = states.map(get_next_states)
    pass_outcomes = create_will_die(fear).map(lambda face: face > 1 and face + modifier >= dc)
    return {"pass": pass_outcomes.probability(True), "madness": states.probability(MADNESS_STATE)}


@pytest.mark.parametrize("fear", [0, 1, 4, 10, 12])
@pytest.mark.parametrize("will", [-3, 0, 4, 12])
def test_odds_match_icepool(will, fear):
    table = create_table(create_dcc_text(will=will))
    table.run(f"/unnerved set Ada fear={fear}")
    for dc, check_count in ((2, 1), (11, 1), (11, 5), (15, 12), (24, 3), (25, 3)):
        expected_odds = calculate_expected_odds(will, dc, fear, check_count)
        assert table.odds(f"/morale Ada {dc}", check_count) == expected_odds


def test_npc_die_shrinks_only_when_cornered():
    table = create_table(create_stat_line(), create_dcc_text(personality=16))
    table.run("/unnerved set Orc employer=Ada")
    command = "/morale Orc harder=3 bonus=-1"
    assert table.odds(command, checks=6) == calculate_expected_odds(1, 14, 0, 6, can_flee=True)
    table.run("/fear corner Orc")
    assert table.odds(command, checks=6) == calculate_expected_odds(1, 14, 0, 6)


@pytest.mark.parametrize(("check_count", "expected_percent"), [(5, 27), (10, 62)])
def test_madness_odds_match_documented_percentages(check_count, expected_percent):
    odds = create_table(create_dcc_text()).odds("/morale Ada", checks=check_count)
    assert round(100 * odds["madness"]) == expected_percent


def test_odds_are_exact_fractions():
    odds = create_table(create_dcc_text()).odds("/morale Ada")
    assert odds == {"pass": Fraction(1, 2), "madness": Fraction(1, 20)}
    assert all(type(probability) is Fraction for probability in odds.values())


def test_odds_do_not_change_the_campaign():
    table = create_table(create_dcc_text())
    campaign_before = table.dumps()
    table.odds("/morale Ada")
    assert table.dumps() == campaign_before


def test_skipped_character_always_passes():
    table = create_table(create_stat_line())
    table.run("/unnerved set Orc immune=yes")
    assert table.odds("/morale Orc") == {"pass": 1, "madness": 0}


@pytest.mark.parametrize(
    ("command", "check_count", "expected_message"),
    [
        ("/morale Orcs#1", 0, "from 1 to 100"),
        ("/morale Orcs#1", 101, "from 1 to 100"),
        ("/morale Orcs#1", 1.5, "whole number"),
        ("/morale Orcs", 1, "one character"),
        ("/fear safe Orcs#1", 1, "not a check"),
    ],
)
def test_invalid_odds_query_is_rejected(command, check_count, expected_message):
    with pytest.raises(UserError, match=expected_message):
        create_table(create_stat_line("Orcs (2)")).odds(command, check_count)
