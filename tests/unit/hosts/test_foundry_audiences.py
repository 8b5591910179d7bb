"""What the sender, the GMs and the players each receive of a change in a Foundry world."""

import pytest

from py_rules import Table
from py_rules.i18n.formatter import format_message
from tests.support.tables import get_row_names
from tests.support.world_client import create_dcc_world


@pytest.fixture
def world():
    """A world with the player character Ada, and the hidden NPC Lurker."""
    world = create_dcc_world(["Ada"], [])
    world.add_actor("Lurker", "NPC", token_visibility=[False])
    return world


def list_row_names(result, references):
    """Return the names on each of the card views that `references` select from `result`."""
    return [get_row_names(result["cards"][index][view_name]) for index, view_name in references]


def format_card_lines(result):
    return ["\n".join(map(format_message, lines)) for lines in result["card_lines"]]


def test_gms_receive_every_row_and_every_changed_actor(world):
    result = world.run_command("/morale Ada Lurker", [2, 2])
    audiences = result["audiences"]
    assert list_row_names(result, audiences["sender"]) == [["Ada", "Lurker"]]
    assert list_row_names(result, audiences["gms"]["views"]) == [["Ada", "Lurker"]]
    assert audiences["gms"]["actors"] == ["Ada", "Lurker"]


def test_players_receive_neither_the_row_nor_the_id_of_a_hidden_npc(world):
    result = world.run_command("/morale Ada Lurker", [2, 2])
    summary = result["audiences"]["players"]
    assert list_row_names(result, summary["views"]) == [["Ada"]]
    assert summary["actors"] == ["Ada"]


def test_players_are_not_notified_of_a_secret_check(world):
    audiences = world.run_command("/morale Ada secret", [2])["audiences"]
    assert audiences["gms"]["actors"] == ["Ada"]
    assert audiences["players"] is None


def test_player_who_sends_a_command_receives_the_player_view_and_its_text(world):
    world.run_command("/morale Ada Lurker ask")
    result = world.run_command("/unnerved answer", [2], owned_ids=["Ada"], include_text=True)
    assert list_row_names(result, result["audiences"]["sender"]) == [["Ada"]]
    [text] = format_card_lines(result)
    assert "Ada" in text
    assert "Lurker" not in text


def test_transient_card_goes_to_the_player_who_sent_the_command_and_no_other(world):
    result = world.run_command("/unnerved status Ada", owned_ids=["Ada"])
    assert list_row_names(result, result["audiences"]["sender"]) == [["Ada"]]
    assert result["audiences"]["players"] is None


def test_card_text_is_the_same_as_in_the_python_api(world):
    table = Table()
    table.run("/morale new name=Ada will=0 int=10 per=10 lck=10")
    command, dice = "/morale Ada source=Idol", [20]
    result = world.run_command(command, dice, include_text=True)
    assert format_card_lines(result) == [table.run(command, dice)["text"]]


def test_card_text_is_omitted_unless_requested(world):
    assert world.run_command("/morale Ada", [2])["card_lines"] == []
