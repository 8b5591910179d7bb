"""Repeating checks, which prompt the GM and never roll automatically."""

import pytest

from tests.support.tables import (
    assert_command_rejected,
    assert_status,
    create_dcc_text,
    create_table,
    get_row_names,
    get_status_values,
    get_undo_command,
)


@pytest.fixture
def table():
    return create_table(create_dcc_text(), create_dcc_text("Ben"))


def advance_time(table, duration):
    """Advance the clock by `duration`, and return the row names of each resulting prompt."""
    _, *prompts = table.run(f"/unnerved time {duration}", dice=[])["cards"]
    return [get_row_names(prompt) for prompt in prompts]


@pytest.mark.parametrize(
    ("interval", "round_count"),
    [("round", 1), ("turn", 60), ("hour", 360), ("day", 8640), ("week", 60480)],
)
def test_repeat_prompts_after_each_interval_even_after_a_pass(table, interval, round_count):
    table.run(f"/morale Ada every={interval}", dice=[20])
    for _ in range(2):
        assert advance_time(table, f"rounds={round_count - 1}") == []
        assert advance_time(table, "rounds=1") == [["Ada"]]
    assert_status(table, "Ada", fear=0)


def test_long_time_jump_gives_one_group_prompt_with_same_dc_and_source(table):
    table.run("/morale party dc=15 source=Deep every=day", dice=[20, 20])
    assert advance_time(table, "days=365") == [["Ada", "Ben"]]
    table.run("/unnerved answer", dice=[14, 15])
    assert get_status_values(table, "fear", "Ada", "Ben") == [1, 0]
    table.run("/fear safe Ada source=Deep")
    assert_status(table, "Ada", fear=0)


@pytest.mark.parametrize(
    "command",
    [
        "/fear safe Ada",
        "/fear safe Ada source=Deep",
        "/unnerved set Ada dead=yes",
        "/unnerved set Ada immune=yes",
        "/unnerved remove Ada",
    ],
)
def test_safe_or_ineligible_character_is_skipped_in_pending_and_later_prompts(table, command):
    table.run("/morale party source=Deep every=day", dice=[20, 20])
    advance_time(table, "days=1")
    updated_prompt = table.run(command)["cards"][-1]
    assert [row["tone"] for row in updated_prompt["rows"]] == ["waiting", "skipped"]
    table.run("/unnerved answer", dice=[20])
    assert advance_time(table, "days=1") == [["Ben"]]


def test_each_source_repeats_independently(table):
    table.run("/morale Ada source=Deep every=day", dice=[20])
    table.run("/morale Ada source=Idol every=day", dice=[20])
    assert advance_time(table, "days=1") == [["Ada"], ["Ada"]]
    table.run("/fear safe Ada source=Idol")
    assert advance_time(table, "days=1") == [["Ada"]]


def test_dismissing_a_prompt_keeps_the_clock_and_the_repeat(table):
    table.run("/morale Ada every=day", dice=[20])
    _, prompt = table.run("/unnerved time days=1")["cards"]
    table.run(get_undo_command(prompt))
    assert_command_rejected(table, "/unnerved answer", "No check is waiting")
    assert advance_time(table, "hours=23") == []
    assert advance_time(table, "hours=1") == [["Ada"]]
