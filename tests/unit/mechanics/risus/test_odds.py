"""The odds of a sanity check and its contest, compared with a calculation in icepool."""

from fractions import Fraction
from functools import cache

import pytest
from icepool import d6

from py_rules import UserError
from tests.support.tables import create_risus_text, create_table


@cache
def calculate_loss_probability(horror_dice, own_dice):
    """Return the probability that the character loses the contest."""
    if not own_dice or not horror_dice:
        return Fraction(not own_dice)
    margin = own_dice @ d6 - horror_dice @ d6
    round_win, round_loss = margin.probability(">", 0), margin.probability("<", 0)
    return (
        round_win * calculate_loss_probability(horror_dice - 1, own_dice)
        + round_loss * calculate_loss_probability(horror_dice, own_dice - 1)
    ) / (round_win + round_loss)


def create_edited_table(edit_options):
    table = create_table(create_risus_text())
    table.run(f"/unnerved set Bo {edit_options}")
    return table


@pytest.mark.parametrize("cliche", [1, 3, 6])
@pytest.mark.parametrize("session_loss", [0, 2, 5, 11])
def test_odds_match_icepool(cliche, session_loss):
    table = create_edited_table(f"total={4 * cliche} session-loss={session_loss}")
    for options, extra_dice, cost in (("", 0, 0), ("pump=1", 1, 1), ("double=1 lucky=2", 4, 1)):
        dice_count = cliche + extra_dice
        loss_probability = calculate_loss_probability(session_loss + 1, cliche - cost)
        for tn in (0, dice_count, dice_count + 1, 10, 17, 6 * dice_count, 6 * dice_count + 1):
            pass_probability = (dice_count @ d6).probability(">=", tn)
            assert table.odds(f"/sanity Bo {tn} {options}") == {
                "pass": pass_probability,
                "insane": (1 - pass_probability) * loss_probability,
            }


@pytest.mark.parametrize(("tn", "expected_probability"), [(10, Fraction(135, 216)), (20, 0)])
def test_pass_odds_of_3d6_match_known_values(tn, expected_probability):
    table = create_table(create_risus_text())
    assert table.odds(f"/sanity Bo {tn}")["pass"] == expected_probability


@pytest.mark.parametrize(
    ("horror_dice", "expected_percent", "decimal_places"),
    [(1, 0.06, 2), (2, 8.22, 2), (3, 50, 9), (4, 89.5, 1), (5, 99.34, 2)],
)
def test_contest_odds_match_documented_percentages(horror_dice, expected_percent, decimal_places):
    odds = create_edited_table(f"session-loss={horror_dice - 1}").odds("/sanity Bo 20")
    assert round(float(100 * odds["insane"]), decimal_places) == expected_percent


@pytest.mark.parametrize(
    ("edit_options", "check_options", "expected_odds"),
    [
        ("tally=1", "", {"pass": Fraction(5, 8), "insane": Fraction(3, 8)}),
        ("tally=1 insane=temporary", "", {"pass": Fraction(5, 8), "insane": Fraction(3, 8)}),
        ("tally=2 insane=temporary", "", {"pass": Fraction(5, 8), "insane": 0}),
        ("session-loss=9", "contest=no", {"pass": Fraction(5, 8), "insane": 0}),
        ("pumped=3", "easier=10", {"pass": 0, "insane": 1}),
    ],
)
def test_insane_odds_count_new_temporary_or_permanent_insanity(
    edit_options, check_options, expected_odds
):
    assert create_edited_table(edit_options).odds(f"/sanity Bo 10 {check_options}") == expected_odds


def test_insane_odds_include_losing_an_unfinished_contest_first():
    table = create_edited_table("session-loss=2")
    table.run("/sanity lose Bo contest=rounds")
    first_loss = calculate_loss_probability(3, 3)
    expected = first_loss + (1 - first_loss) * calculate_loss_probability(4, 3)
    assert table.odds("/sanity Bo 20")["insane"] == expected


@pytest.mark.parametrize(
    ("options", "check_count", "expected_message"),
    [("pump=41", 1, "cannot pump"), ("", 2, "one check at a time"), ("", 1, "too large")],
)
def test_invalid_or_oversized_odds_query_is_rejected(options, check_count, expected_message):
    table = create_edited_table("total=160 session-loss=40")
    with pytest.raises(UserError, match=expected_message):
        table.odds(f"/sanity Bo 150 {options}", check_count)
