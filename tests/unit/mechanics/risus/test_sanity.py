"""The sanity check, pumping, and losing Tally."""

import pytest

from tests.support.tables import (
    assert_command_rejected,
    assert_status,
    create_risus_text,
    create_table,
    get_status_values,
)

# A contest of one round: the horror's one die, then a Cliché of 3.
WON_CONTEST_DICE = [1, 6, 6, 6]


@pytest.fixture
def table():
    return create_table(create_risus_text(), create_risus_text("Cy"))


@pytest.mark.parametrize("options", ["tn=10", "10", "tn=8 harder=2", "event=atrocity easier=5"])
def test_check_passes_at_tn_and_costs_one_tally_below_it(table, options):
    table.run(f"/sanity Bo {options}", dice=[3, 3, 4])
    assert_status(table, "Bo", tally=12, session_loss=0)
    table.run(f"/sanity Bo {options}", dice=[3, 3, 3, *WON_CONTEST_DICE])
    assert_status(
        table, "Bo", total=12, tally=11, cliche=3, cliche_now=3, session_loss=1, insane=None
    )


@pytest.mark.parametrize(
    ("total", "expected_cliche"), [(3, 0), (4, 1), (11, 2), (12, 3), (15, 3), (16, 4)]
)
def test_cliche_is_a_quarter_of_total_regardless_of_tally(table, total, expected_cliche):
    table.run(f"/unnerved set Bo total={total} tally=1")
    assert_status(table, "Bo", cliche=expected_cliche, cliche_now=expected_cliche)


def test_check_requires_either_tn_or_event(table):
    assert_command_rejected(table, "/sanity Bo", "tn=N or event=ID")
    assert_command_rejected(table, "/sanity Bo tn=5 event=dholes", "not both")


def test_check_rolls_six_sided_dice(table):
    assert_command_rejected(table, "/sanity Bo 5", "d6 cannot show 7", dice=[7, 1, 1])


@pytest.mark.parametrize(
    ("options", "dice_count", "remaining_cliche"),
    [
        ("pump=1", 4, 2),
        ("pump=3", 6, 0),
        ("double=1", 5, 2),
        ("lucky=2", 5, 3),
        ("pump=1 double=2 lucky=1", 9, 0),
    ],
)
def test_pump_adds_dice_and_lowers_cliche_even_on_a_pass(
    table, options, dice_count, remaining_cliche
):
    table.run(f"/sanity Bo {dice_count} {options}", dice=[1] * dice_count)
    assert_status(table, "Bo", tally=12, cliche=3, cliche_now=remaining_cliche)


def test_pump_cost_cannot_exceed_current_cliche(table):
    assert_command_rejected(table, "/sanity Bo 10 pump=2 double=2", "cannot pump 4")
    table.run("/sanity Bo 4 pump=1", dice=[1] * 4)
    assert_command_rejected(table, "/sanity Cy Bo 10 pump=3", "Bo cannot pump 3")
    assert_command_rejected(table, "/sanity Cy Bo 10 pump=3 ask", "Bo cannot pump 3")


def test_negative_pump_is_rejected(table):
    assert_command_rejected(table, "/sanity Bo 10 pump=-1", "at least 0")


def test_pump_cost_applies_to_the_following_contest(table):
    table.run("/sanity Bo 30 pump=2", dice=[*[1] * 5, 2, 1])
    assert_status(table, "Bo", tally=11, cliche_now=1, insane="temporary")


def test_check_without_dice_fails_and_loses_contest_without_a_roll(table):
    table.run("/unnerved set Bo pumped=3")
    table.run("/sanity Bo 0", dice=[])
    assert_status(table, "Bo", tally=11, insane="temporary")


def test_lucky_shot_gives_a_die_to_an_exhausted_cliche(table):
    table.run("/unnerved set Bo pumped=3")
    table.run("/sanity Bo 6 lucky=1", dice=[6])
    assert_status(table, "Bo", tally=12, insane=None)


def test_roll_is_limited_to_99_dice(table):
    assert_command_rejected(table, "/sanity Bo 10 lucky=97", "100 dice")
    table.run("/sanity Bo 99 lucky=96", dice=[1] * 99)
    assert_status(table, "Bo", tally=12)


def test_group_consumes_dice_in_named_order_including_contests(table):
    table.run("/sanity Cy Bo 10", dice=[1, 1, 1, *WON_CONTEST_DICE, 6, 6, 6])
    assert get_status_values(table, "tally", "Bo", "Cy") == [12, 11]


def test_waived_contest_rolls_no_dice(table):
    table.run("/sanity lose Bo contest=no", dice=[])
    table.run("/sanity lose Bo 3 contest=no", dice=[])
    table.run("/sanity Bo 10 contest=no", dice=[1, 1, 1])
    assert_status(table, "Bo", tally=7, session_loss=5, insane=None)


def test_lose_rejects_negative_amount(table):
    assert_command_rejected(table, "/sanity lose Bo -1", "at least 1")


def test_last_tally_point_taken_by_gm_starts_no_contest(table):
    table.run("/unnerved set Bo tally=2")
    table.run("/sanity lose Bo 5", dice=WON_CONTEST_DICE)
    assert_status(table, "Bo", tally=0, session_loss=2, insane="permanent")


def test_last_tally_point_lost_to_a_check_starts_no_contest(table):
    table.run("/unnerved set Bo tally=2")
    table.run("/sanity Bo 10", dice=[1, 1, 1, *WON_CONTEST_DICE])
    assert_status(table, "Bo", tally=1, insane=None)
    table.run("/sanity Bo 10", dice=[1, 1, 1])
    assert_status(table, "Bo", tally=0, insane="permanent")


@pytest.mark.parametrize("arguments", ["Bo 10", "lose Bo", "gain Bo", "advance Bo", "recover Bo"])
def test_character_at_tally_zero_is_skipped_with_reason(table, arguments):
    table.run("/sanity lose Bo 12 contest=no")
    status_before = table.status("Bo")
    assert "Bo: Insane for good" in table.run(f"/sanity {arguments}", dice=[])["text"]
    assert table.status("Bo") == status_before


@pytest.mark.parametrize(("subcommand", "expected_tally"), [("undo", 12), ("set Bo tally=3", 3)])
def test_undo_or_edit_reverses_permanent_insanity(table, subcommand, expected_tally):
    table.run("/sanity lose Bo 12 contest=no")
    table.run(f"/unnerved {subcommand}")
    assert_status(table, "Bo", tally=expected_tally, insane=None)


def test_reaching_tally_zero_ends_temporary_insanity(table):
    table.run("/unnerved set Bo insane=temporary")
    table.run("/sanity lose Bo 999999999", dice=[])
    table.run("/unnerved set Bo tally=1")
    assert_status(table, "Bo", insane=None, session_loss=12)


@pytest.mark.parametrize("options", ["dead=yes", "immune=yes", "immune=Occultist"])
def test_dead_or_immune_character_is_skipped(table, options):
    table.run(f"/unnerved set Bo {options}")
    assert table.run("/sanity Bo 30", dice=[])["cards"][0]["rows"][0]["tone"] == "skipped"


def test_immunity_covers_only_listed_events_until_it_expires(table):
    table.run('/unnerved set Bo immune="deep-one, ghoul-feast" for=hour')
    table.run("/sanity Bo event=minor-text", dice=[6, 6, 6])
    table.run("/unnerved time turns=5 rounds=59")
    table.run("/sanity Bo event=ghoul-feast", dice=[])
    table.run("/unnerved time rounds=1")
    assert_command_rejected(table, "/sanity Bo event=ghoul-feast", "Too few dice", dice=[])
