"""Requesting a check with `ask`, and answering it."""

import pytest

from py_rules.i18n.formatter import format_message
from tests.support.tables import (
    assert_command_rejected,
    assert_status,
    create_dcc_text,
    create_risus_text,
    create_table,
    get_status_values,
)


@pytest.fixture
def table():
    return create_table(create_dcc_text(), create_dcc_text("Ben"), create_risus_text())


def test_request_shows_odds_and_rolls_no_dice(table):
    [card] = table.run("/morale Ada Ben dc=15 ask", dice=[])["cards"]
    chances = [row["lines"][0]["values"]["chance"] for row in card["rows"]]
    assert format_message(chances) == "30%, 30%"


def test_each_row_is_answered_only_once(table):
    [card] = table.run("/morale Ada Ben dc=15 ask")["cards"]
    table.run("/unnerved answer Ada", dice=[14])
    assert_command_rejected(table, f"/unnerved answer Ada card={card['id']}", "first answer stands")
    table.run("/unnerved answer", dice=[15])
    assert get_status_values(table, "fear", "Ada", "Ben") == [1, 0]
    assert_command_rejected(table, "/unnerved answer", "No check is waiting")


def test_answer_rolls_the_current_die(table):
    table.run("/morale Ada ask")
    table.run("/unnerved set Ada fear=1")
    assert_command_rejected(table, "/unnerved answer", "d16 cannot show 17", dice=[17])


def test_answer_applies_to_newest_request_pending_for_the_character(table):
    table.run("/morale Ada ask")
    table.run("/sanity Bo 10 ask")
    table.run("/unnerved answer Ada", dice=[2])
    table.run("/unnerved answer pump=1", dice=[3, 3, 3, 1])
    assert_status(table, "Ada", fear=1)
    assert_status(table, "Bo", tally=12, cliche_now=2)


def test_answer_rejects_options_of_the_other_system(table):
    table.run("/morale Ada ask")
    table.run("/sanity Bo 10 ask")
    assert_command_rejected(table, "/unnerved answer Ada pump=1", "“pump” does not apply")
    assert_command_rejected(table, "/unnerved answer Bo once", "“once” does not apply")


@pytest.mark.parametrize("check_command", ["/morale Ada", "/sanity Bo 10"])
def test_secret_check_cannot_be_requested(table, check_command):
    assert_command_rejected(table, f"{check_command} ask secret", "would give it away")


def test_undone_answer_is_pending_again_until_the_request_is_undone(table):
    table.run("/morale Ada ask")
    table.run("/unnerved answer", dice=[2])
    table.run("/unnerved undo")
    assert "Ada: To roll" in table.run("/unnerved requests")["text"]
    table.run("/unnerved undo")
    assert_command_rejected(table, "/unnerved answer", "No check is waiting")
    assert_status(table, "Ada", fear=0)


def test_morale_request_warns_if_dc_is_unreachable(table):
    assert "Hopeless" not in table.run("/morale Ada 20 ask")["text"]
    assert "Hopeless" in table.run("/morale Ada 21 ask")["text"]


def test_sanity_request_warns_if_tn_is_unreachable(table):
    assert "Hopeless" not in table.run("/sanity Bo 18 ask")["text"]
    assert "Hopeless" in table.run("/sanity Bo 19 ask")["text"]
