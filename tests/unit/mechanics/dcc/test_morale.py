"""The morale check: its die, its modifiers and its DC."""

import pytest

from py_rules import Table
from tests.support.tables import (
    CATATONIA,
    MODIFIER_BY_SCORE,
    PARANOIA,
    assert_command_rejected,
    assert_status,
    create_dcc_text,
    create_stat_line,
    create_table,
    get_dice,
    get_madness_kinds,
    get_status_values,
)

DICE_CHAIN = [30, 24, 20, 16, 14, 12, 10, 8, 7, 6, 5, 4, 3]


def get_penalized_action_die(die_size, step_count):
    table = Table()
    table.run(f"/morale new name=Ada will=0 action={die_size}")
    table.run(f"/unnerved set Ada fear={step_count}")
    return table.status("Ada")["dice"]["action"]


def create_table_with_hireling(employer_personality):
    table = create_table(
        create_dcc_text(personality=employer_personality), create_stat_line("Porter", will=1)
    )
    table.run("/unnerved set Porter employer=Ada")
    return table


def assert_hireling_lowest_passing_face(table, expected_face):
    table.run("/morale Porter", dice=[expected_face])
    assert_status(table, "Porter", fleeing=False)
    table.run("/morale Porter", dice=[expected_face - 1])
    assert_status(table, "Porter", fleeing=True)


def test_each_penalty_is_one_step_down_the_dice_chain_to_d3():
    die_sizes = [get_penalized_action_die(30, step_count) for step_count in range(15)]
    assert die_sizes == [*DICE_CHAIN, 3, 3]


def test_die_outside_the_chain_steps_to_next_smaller_die():
    assert [get_penalized_action_die(die_size, 1) for die_size in (100, 9, 2)] == [30, 8, 2]


def test_ability_modifiers_match_the_rulebook_table():
    table = create_table(create_dcc_text(will=0, personality=10))
    for score, expected_modifier in MODIFIER_BY_SCORE.items():
        table.run(f"/unnerved set Ada per={score}")
        assert table.status("Ada")["will"] == expected_modifier, f"score {score}"


@pytest.mark.parametrize(
    ("will", "options", "lowest_passing_face"),
    [
        (0, "", 11),
        (3, "", 8),
        (-2, "", 13),
        (0, "harder=1", 12),
        (0, "harder=4", 15),
        (0, "easier=4", 7),
        (0, "dc=18", 18),
        (0, "18", 18),
        (0, "dc=18 easier=2", 16),
        (0, "bonus=3", 8),
        (1, "bonus=-3 dc=13 harder=2", 17),
    ],
)
def test_check_passes_when_total_reaches_dc(will, options, lowest_passing_face):
    table = create_table(create_dcc_text(will=will))
    table.run(f"/morale Ada {options}", dice=[lowest_passing_face])
    assert_status(table, "Ada", fear=0)
    table.run(f"/morale Ada {options}", dice=[lowest_passing_face - 1])
    assert_status(table, "Ada", fear=1)


@pytest.mark.parametrize(
    ("options", "expected_message"),
    [
        ("harder=0", "from 1 to 4"),
        ("harder=5", "from 1 to 4"),
        ("easier=5", "from 1 to 4"),
        ("harder=1 easier=1", "not both"),
        ("+2", "harder=N or easier=N"),
        ("-2", "harder=N or easier=N"),
    ],
)
def test_invalid_dc_adjustment_is_rejected(options, expected_message):
    table = create_table(create_dcc_text())
    assert_command_rejected(table, f"/morale Ada {options}", expected_message)


def test_only_natural_one_fails_regardless_of_total():
    table = create_table(create_dcc_text(will=15))
    table.run("/morale Ada", dice=[2])
    assert_status(table, "Ada", fear=0, madness=[])
    table.run("/morale Ada", dice=[1, PARANOIA, 1])
    assert_status(table, "Ada", fear=1)
    assert get_madness_kinds(table, "Ada") == ["paranoia"]


def test_natural_twenty_is_not_an_automatic_pass():
    table = create_table(create_dcc_text())
    table.run("/morale Ada dc=20", dice=[20])
    assert_status(table, "Ada", fear=0)
    table.run("/morale Ada dc=21", dice=[20])
    assert_status(table, "Ada", fear=1)


def test_check_rolls_penalized_will_die_and_not_action_die():
    table = create_table(create_dcc_text(action_die=24))
    assert_command_rejected(table, "/morale Ada", "d20 cannot show 21", dice=[21])
    table.run("/morale Ada", dice=[2])
    assert_command_rejected(table, "/morale Ada", "d16 cannot show 17", dice=[17])
    table.run("/morale Ada", dice=[16])
    assert get_dice(table, "Ada") == (20, 16, 16, 16)


@pytest.mark.parametrize(("personality", "lowest_passing_face"), [(16, 8), (12, 10), (5, 12)])
def test_hireling_adds_employers_personality_modifier(personality, lowest_passing_face):
    table = create_table_with_hireling(personality)
    assert_hireling_lowest_passing_face(table, lowest_passing_face)


def test_hireling_uses_employers_personality_after_dementia():
    table = create_table_with_hireling(16)
    table.run("/madness add Ada kind=dementia", dice=[2, 4, 1])
    assert_hireling_lowest_passing_face(table, 10)


@pytest.mark.parametrize(
    "subcommand",
    ["set Ada dead=yes", "remove Ada", "set Porter employer=none", 'set P employer=""'],
)
def test_dead_removed_or_unset_employer_gives_no_modifier(subcommand):
    table = create_table_with_hireling(18)
    table.run(f"/unnerved {subcommand}")
    assert_hireling_lowest_passing_face(table, 10)


@pytest.mark.parametrize(
    ("options", "expected_reason"),
    [("dead=yes", "Dead"), ("immune=yes", "Immune"), ("immune=mindless", "Immune: mindless")],
)
def test_dead_or_immune_character_is_skipped_with_reason_and_no_dice(options, expected_reason):
    table = create_table(create_stat_line(), create_dcc_text())
    table.run(f"/unnerved set Orc {options}")
    assert f"Orc: {expected_reason}" in table.run("/morale Orc Ada", dice=[2])["text"]
    assert f"Orc: {expected_reason}" in table.run("/morale Orc once", dice=[])["text"]
    assert_status(table, "Orc", fleeing=False)
    assert_status(table, "Ada", fear=1)


def test_group_consumes_dice_in_named_order_and_card_lists_worst_result_first():
    table = create_table(create_dcc_text(), create_dcc_text("Ben"), create_dcc_text("Cal"))
    [card] = table.run("/morale Cal Ada Ben", dice=[20, 1, PARANOIA, 2, 5])["cards"]
    row_tones = [(row["name"], row["tone"]) for row in card["rows"]]
    assert row_tones == [("Ada", "mad"), ("Ben", "fail"), ("Cal", "pass")]


def test_mob_shares_smallest_die_and_each_member_adds_own_modifier():
    table = create_table(
        create_stat_line("Orc", will=0), create_stat_line("Ogre", will=1), create_dcc_text()
    )
    table.run("/unnerved set Ada fear=2")
    assert_command_rejected(table, "/morale Orc Ogre Ada once", "d14 cannot show 15", dice=[15])
    table.run("/morale Orc Ogre Ada once", dice=[10])
    assert get_status_values(table, "fleeing", "Orc", "Ogre") == [True, False]
    assert_status(table, "Ada", fear=3)


def test_mob_natural_one_rolls_madness_for_each_member():
    table = create_table(create_stat_line("Orcs (2)"))
    table.run("/morale Orcs once", dice=[1, PARANOIA, 1, CATATONIA, 2])
    assert get_madness_kinds(table, "Orcs#1") == ["paranoia"]
    assert get_madness_kinds(table, "Orcs#2") == ["catatonia"]


def test_mob_size_is_limited_to_1000():
    table = create_table(create_stat_line("Orcs (1000)"), create_stat_line("Ogre"))
    assert_command_rejected(table, "/morale Orcs Ogre once", "at most 1000", dice=[5])
    table.run("/morale Orcs once", dice=[20])
    table.run("/morale Orcs", dice=[20] * 999 + [2])
    assert get_status_values(table, "fleeing", "Orcs#999", "Orcs#1000") == [False, True]


def test_each_failure_has_a_different_cue_that_names_the_source():
    table = create_table(create_dcc_text())
    texts = [table.run('/morale Ada source="the Idol"', dice=[2])["text"] for _ in range(3)]
    cues = {text.splitlines()[-1] for text in texts}
    assert len(cues) == 3
    assert all("the Idol" in cue and cue.endswith("?") for cue in cues)
