"""Scripted and random dice, through `Table.run`."""

import random
from collections import Counter

import pytest

from tests.support.tables import (
    assert_command_rejected,
    create_dcc_text,
    create_risus_text,
    create_stat_line,
    create_table,
)


@pytest.mark.parametrize(
    ("dice", "expected_message"),
    [
        ([], "Too few dice"),
        ([1, 4], "how long it lasts"),
        ([5, 5], "Too many dice"),
        ([0], "cannot show 0"),
        ([21], "cannot show 21"),
        ([10**5000], "cannot show"),
        ([True], "cannot show True"),
        ([7.0], "cannot show 7.0"),
        (["7"], "cannot show '7'"),
        (7, "a list of faces"),
        ("7", "a list of faces"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_invalid_dice_list_is_rejected(dice, expected_message):
    table = create_table(create_dcc_text())
    assert_command_rejected(table, "/morale Ada", expected_message, dice=dice)


def test_invalid_die_for_last_character_rolls_back_the_whole_command():
    table = create_table(create_dcc_text(), create_dcc_text("Ben"))
    assert_command_rejected(table, "/morale Ada Ben", "Ben", dice=[2, 21])


def test_unused_dice_roll_back_a_command_that_needs_none():
    table = create_table(create_dcc_text())
    assert_command_rejected(table, "/unnerved time days=1", "Too many dice", dice=[3])


def test_random_dice_ignore_the_global_random_seed():
    def run_check_after_seeding():
        random.seed(1)
        return create_table(create_stat_line("Orcs (30)")).run("/morale Orcs")["text"]

    assert run_check_after_seeding() != run_check_after_seeding()


def test_random_dice_are_uniform():
    table = create_table("\n".join([create_risus_text()] * 50))
    face_counts = Counter()
    for _ in range(20):
        [card] = table.run("/sanity party tn=1 lucky=93")["cards"]  # 96d6 for each character
        face_counts.update(face for row in card["rows"] for face in row["roll"]["results"])
    assert sorted(face_counts) == [1, 2, 3, 4, 5, 6]
    # The standard deviation of each count is 115, so the tolerance is seven sigmas.
    assert all(abs(count - 16_000) < 810 for count in face_counts.values())
