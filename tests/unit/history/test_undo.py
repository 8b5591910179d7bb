"""Undo, in order and out of order."""

import pytest

from py_rules import Table, UserError
from tests.support.tables import (
    PARANOIA,
    assert_command_rejected,
    assert_status,
    create_dcc_text,
    create_risus_text,
    create_stat_line,
    create_table,
    get_luck,
    get_madness_kinds,
    get_stored_documents,
    get_undo_command,
)


@pytest.fixture
def table():
    return create_table(create_dcc_text(), create_dcc_text("Ben"), create_risus_text())


def format_undo_command(action):
    """Return the command that undoes `action`, a result of `Table.run`."""
    return f"/unnerved undo id={action['id']}"


def assert_blocked(table, command, blocking_action):
    """Assert that `command` is rejected, with an offer to undo up to `blocking_action`."""
    assert_command_rejected(table, command, "cannot be undone alone")
    with pytest.raises(UserError) as error_info:
        table.run(command)
    assert error_info.value.remedy.command == f"{command} through={blocking_action['id']}"


def assert_undo_blocked(table, action, blocking_action):
    assert_blocked(table, format_undo_command(action), blocking_action)


def test_undo_reverts_newest_action_that_is_not_undone(table):
    table.run("/morale Ada", dice=[2])
    table.run("/morale Ada", dice=[1, PARANOIA, 1])
    table.run("/unnerved undo")
    assert_status(table, "Ada", fear=1, madness=[])
    table.run("/unnerved undo")
    assert_status(table, "Ada", fear=0)


def test_undone_action_cannot_be_undone_again(table):
    check = table.run("/morale Ada", dice=[2])
    table.run("/unnerved undo")
    assert_command_rejected(table, format_undo_command(check), "already been undone")


def test_undo_rejects_unknown_action_id(table):
    assert_command_rejected(table, "/unnerved undo id=99", "no action 99")


def test_undo_is_rejected_with_empty_history():
    assert_command_rejected(Table(), "/unnerved undo", "nothing to undo")


def test_action_without_changes_is_undone_like_any_other(table):
    table.run("/morale Ada", dice=[2])
    table.run("/madness cure Ada hands=1")
    table.run("/unnerved undo")
    assert_status(table, "Ada", fear=1)


def test_earlier_action_is_undone_alone_if_later_actions_changed_other_values(table):
    first_check = table.run("/morale Ada", dice=[2])
    table.run("/morale Ben", dice=[2])
    table.run("/madness add Ada kind=twitches", dice=[1])
    table.run("/unnerved set Ada name=Adah")
    table.run(format_undo_command(first_check))
    assert (table.status("Adah")["fear"], get_madness_kinds(table, "Adah")) == (0, ["twitches"])
    assert_status(table, "Ben", fear=1)


@pytest.mark.parametrize(
    ("earlier_command", "later_command", "later_dice"),
    [
        ("/unnerved set Ada fear=1", "/morale Ada", [2]),
        ("/unnerved time days=1", "/unnerved time days=1", []),
        ("/sanity lose Bo contest=no", "/sanity gain Bo", []),
        ("/morale Ada Ben ask", "/unnerved answer Ben", [20]),
        ("/unnerved set Ada fear=1", "/unnerved remove Ada", []),
        ("/morale new name=Di will=0", "/morale Di", [20]),
        ("/unnerved remove Ada", "/morale new name=Ada will=0", []),
        ("/unnerved set Ada name=Di", "/unnerved set Ben name=Ada", []),
    ],
)
def test_conflicting_later_action_blocks_undo_until_it_is_undone(
    table, earlier_command, later_command, later_dice
):
    names = ("Ada", "Ben", "Bo")
    statuses_before = [table.status(name) for name in names]
    earlier_action = table.run(earlier_command)
    later_action = table.run(later_command, dice=later_dice)
    assert_undo_blocked(table, earlier_action, later_action)
    table.run(format_undo_command(later_action))
    table.run(format_undo_command(earlier_action))
    assert [table.status(name) for name in names] == statuses_before


def test_value_changed_and_changed_back_still_blocks_undo(table):
    first_check = table.run("/morale Ada", dice=[2])
    table.run("/fear safe Ada")
    last_check = table.run("/morale Ada", dice=[2])
    assert_undo_blocked(table, first_check, last_check)


def test_undo_is_blocked_if_tally_would_exceed_total(table):
    table.run("/sanity lose Bo contest=no")
    total_edit = table.run("/unnerved set Bo total=16")
    gain = table.run("/sanity gain Bo 5")
    assert_undo_blocked(table, total_edit, gain)


def test_undo_is_blocked_if_it_would_restore_an_expired_madness(table):
    table.run("/madness add Ada kind=paranoia", dice=[1])
    cure = table.run("/madness cure Ada hands=4")
    time_advance = table.run("/unnerved time days=1")
    assert_undo_blocked(table, cure, time_advance)


def test_undo_refunds_luck_as_a_difference_and_keeps_other_spending(table):
    table.run("/morale Ada", dice=[2])
    first_burn = table.run("/morale burn Ada 2")
    table.run("/morale Ada", dice=[15])
    table.run("/morale burn Ada 3")
    table.run(format_undo_command(first_burn))
    assert get_luck(table, "Ada") == 7


def test_undoing_time_restores_madness_and_reverts_its_luck_reward(table):
    table.run("/madness add Ada kind=paranoia", dice=[1])
    table.run("/madness embrace Ada")
    status_before = table.status("Ada")
    table.run("/unnerved time days=2")
    table.run("/unnerved undo")
    table.run("/unnerved time hours=23")
    assert table.status("Ada") == status_before


def test_card_undo_also_reverts_its_amendments(table):
    [card] = table.run("/morale Ada Ben", dice=[9, 2])["cards"]
    table.run("/morale burn Ada 2")
    assert table.run(get_undo_command(card))["cards"][0]["undone"]
    assert (get_luck(table, "Ada"), table.status("Ben")["fear"]) == (10, 0)


def test_import_can_be_undone_after_checks_were_undone_out_of_order():
    table = create_table(create_stat_line("Orcs (2)"))
    checks = [table.run("/morale Orcs", dice=[20, 20]) for _ in range(2)]
    for command in (*map(format_undo_command, checks), "/unnerved undo"):
        table.run(command)
    assert_command_rejected(table, "/morale Orcs", "Nobody here")


def test_only_last_100_actions_are_undoable_and_older_ones_stay_in_the_log(table):
    edits = [table.run(f"/unnerved set Ada fear={fear}") for fear in range(1, 102)]
    table = Table.loads(table.dumps())
    assert_command_rejected(table, format_undo_command(edits[0]), "too old")
    for _ in range(100):
        table.run("/unnerved undo")
    assert_status(table, "Ada", fear=1)
    assert_command_rejected(table, "/unnerved undo", "only the last 100")
    documents = get_stored_documents(table)
    assert f"log/{edits[0]['id']}" in documents
    assert not any(key.startswith("entry/") for key in documents)


def test_undo_record_size_does_not_grow_with_character_state(table):
    record_sizes = []
    for _ in range(30):
        action_id = table.run("/madness add Ada kind=paranoia", dice=[6])["id"]
        record_sizes.append(len(str(get_stored_documents(table)[f"entry/{action_id}"])))
    assert record_sizes[-1] < record_sizes[0] + 10


@pytest.mark.parametrize(("undone_index", "expected_luck"), list(enumerate([10, 20, 3, 12])))
def test_undoing_a_luck_edit_with_the_later_ones_restores_the_luck_before_it(
    table, undone_index, expected_luck
):
    edits = [table.run(f"/unnerved set Ada lck={score}") for score in (20, 3, 12, 0)]
    table = Table.loads(table.dumps())
    table.run(f"{format_undo_command(edits[undone_index])} through={edits[-1]['id']}")
    assert get_luck(table, "Ada") == expected_luck


@pytest.mark.parametrize(
    ("timed_command", "dice"),
    [
        ("/madness add Ada kind=paranoia", [1]),
        ("/morale Ada every=hour", [20]),
        ("/unnerved set Bo immune=yes for=day", []),
    ],
)
def test_undoing_time_is_blocked_by_a_later_timed_effect(table, timed_command, dice):
    time_advance = table.run("/unnerved time days=3")
    timed_action = table.run(timed_command, dice=dice)
    table.run("/madness add Ben kind=paranoia", dice=[6])  # has no end time, so does not block
    assert_undo_blocked(table, time_advance, timed_action)
    table.run(format_undo_command(timed_action))
    table.run(format_undo_command(time_advance))


def test_card_undo_is_blocked_by_a_later_check_that_settled_its_contest(table):
    [card] = table.run("/sanity Bo 10 contest=rounds", dice=[1, 1, 1])["cards"]
    later_check = table.run("/sanity Bo 10", dice=[1, 6, 6, 6, 6, 6, 6])
    assert_blocked(table, get_undo_command(card), later_check)
