"""The dice total of a Risus sheet."""

import pytest

from py_rules import Table
from tests.support.tables import (
    assert_command_rejected,
    assert_status,
    create_risus_text,
    create_table,
)


@pytest.mark.parametrize(
    ("cliches", "bonus_options", "expected_total"),
    [
        ("A (4), B (3), C (2), D (1)", "", 10),
        ("A (4), B (3), C (2), D (1)", "hook=yes", 11),
        ("A (4), B (3), C (2), D (1)", "hook=yes tale=yes", 12),
        ("A (4), B (4), C (2), D (2)", "hook=yes tale=yes", 12),
        ("A (4), B (4), C (3), D (2)", "hook=yes tale=yes", 13),
        ("A (4), B (3)", "tale=yes", 8),
        ("A [3], B (4)", "", 10),
        ("A [4], B (4), C (1)", "hook=yes", 13),
        ("A (3d10), B (3d8)", "", 9),
        ("A (2d8), B (1)", "", 3),
        ("A (2d8), B (1d8)", "", 4),
        ("A (4d12), B (4d12)", "hook=yes tale=yes", 12),
    ],
)
def test_total_is_maximum_of_spent_dice_and_price_plus_bonuses(
    cliches, bonus_options, expected_total
):
    table = Table()
    table.run(f'/sanity new name=Bo cliches="{cliches}" {bonus_options}')
    assert_status(table, "Bo", total=expected_total, tally=expected_total)


@pytest.mark.parametrize(
    ("extra_line", "expected_total"),
    [
        ("Lucky Shots: 2", 12),
        ("Lucky Shots: 3", 13),
        ("Questing Dice: 4", 12),
        ("Questing Dice: 5", 13),
    ],
)
def test_three_lucky_shots_or_five_questing_dice_count_as_one_die(extra_line, expected_total):
    table = create_table(create_risus_text(cliches=f"A (4), B (4), C (4)\n{extra_line}"))
    assert_status(table, "Bo", total=expected_total)


def test_new_explains_the_calculated_total():
    result = Table().run('/sanity new name=Bo cliches="A (6), B (4)" hook=yes tale=yes')
    assert "10 dice + Hook + Tale = 12" in result["text"]


def test_new_accepts_an_explicit_total():
    table = Table()
    table.run("/sanity new name=Cy total=9")
    assert_status(table, "Cy", total=9, tally=9, cliche=2)


def test_new_requires_cliches_or_total():
    assert_command_rejected(Table(), "/sanity new name=Di", "“cliches”")
