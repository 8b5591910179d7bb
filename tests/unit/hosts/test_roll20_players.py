"""To whom a cue is whispered in Roll20."""

import pytest

from py_rules.i18n.formatter import format_message
from tests.support.roll20_chat import create_game, format_rows
from tests.support.roll20_game import Roll20Game
from tests.support.rpc_client import RpcClient
from tests.support.tables import create_dcc_text

PLAYERS = {"gm": "Judge", "jones": "Sam Jones", "sam": "Sam", "al": 'Al "Ace"', "gee": "GM Bob"}


def route_cue(controller_ids, name="Ada", **game_overrides):
    client = RpcClient(create_dcc_text(name))
    cues = client.run_command("/unnerved cue party text=Run")["cues"]
    game = create_game({name: controller_ids}, PLAYERS) | game_overrides
    [route] = client.request("route_cues", cues=cues, game=game)["routes"]
    assert not route["message"]["is_public"]
    assert format_rows(route["message"])[0] == [name, "Run"]
    return route


@pytest.mark.parametrize(
    ("controller_ids", "recipient"),
    [("jones", "Sam Jones"), ("gm jones", "Sam Jones"), ("sam", "Ada"), ("al", "Ada")],
)
def test_cue_goes_to_name_that_means_only_its_player(controller_ids, recipient):
    route = route_cue(controller_ids)
    assert (route["message"]["recipient"], route["problem"]) == (recipient, None)


@pytest.mark.parametrize(
    ("controller_ids", "name", "overrides", "reason", "recipients"),
    [
        ("jones gee", "Ada", {}, "several players", ["Sam Jones", "GM Bob"]),
        ("jones sam", "Ada", {}, "several players", ["Sam Jones"]),
        ("all", "Ada", {}, "no one player", []),
        ("", "Ada", {}, "no one player", []),
        ("sam", "Sam", {}, "whispers by name", []),
        ("sam", "Gm", {}, "whispers by name", []),
        ("jones", "Ada", {"players": None}, "list of players", []),
    ],
)
def test_uncertain_cue_goes_to_gm_with_choices(controller_ids, name, overrides, reason, recipients):
    route = route_cue(controller_ids, name, **overrides)
    assert "recipient" not in route["message"]
    assert reason in format_message(route["problem"])
    assert route["message"]["rows"][-1]["buttons"] == route["choices"]
    assert [choice["whisper"]["recipient"] for choice in route["choices"]] == recipients
    assert all(len(choice["whisper"]["rows"]) == 1 for choice in route["choices"])


def test_player_names_come_from_sheet_or_token_with_one_controller():
    table = Roll20Game(RpcClient(*map(create_dcc_text, ["Ada", "Ben", "Pip"])))
    table.add_token("", name="Pip", controller_ids=["sam"])
    table.sync_tokens()
    game = create_game({"Ada": "gm jones", "Ben": "jones sam"}, PLAYERS)
    names = table.client.request("get_player_names", game=game)
    assert list(names.values()) == ["Sam Jones", "Sam"]
