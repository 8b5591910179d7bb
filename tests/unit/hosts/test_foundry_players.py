"""What a player may do and learn in a Foundry world."""

from itertools import chain

import pytest

from py_rules.i18n.formatter import format_message
from tests.support.rpc_client import RequestRejectedError
from tests.support.tables import SECONDS_PER_DAY
from tests.support.world_client import create_dcc_world, create_risus_world


def test_player_answers_and_burns_luck_only_for_owned_characters():
    world = create_dcc_world()
    world.run_command("/morale party ask")
    world.run_command("/unnerved answer", [9], owned_ids=["Ada"])
    [actor_change] = world.run_command("/morale burn Ada 2", owned_ids=["Ada"])["actors"]
    assert actor_change["spent"] == {"luck": -2}
    request_card = world.run_command("/unnerved requests")["cards"][0]["gm"]
    assert [row["tone"] for row in request_card["rows"]] == ["waiting", "pass"]


@pytest.mark.parametrize(
    ("command", "expected_message"),
    [
        ("/fear safe Ada", "Only the GM"),
        ("/unnerved answer @Ben", "not yours"),
        ("/unnerved answer once", "the GM's to allow"),
        ("/unnerved status Ogr", "Nobody here is called “Ogr”.$"),
        ("/morale burn Ada 1", "no recent morale check"),
    ],
)
def test_unauthorized_player_command_is_rejected_without_leaking(command, expected_message):
    world = create_dcc_world()
    world.run_command("/morale party ask")
    world.run_command("/morale Ada secret", [2])
    with pytest.raises(RequestRejectedError, match=expected_message):
        world.run_command(command, owned_ids=["Ada"])


def test_player_can_answer_a_prompt_only_after_the_gm_asks():
    world = create_dcc_world()
    world.run_command("/morale Ada every=day", [20])
    world.advance_clock(SECONDS_PER_DAY)
    with pytest.raises(RequestRejectedError, match="No check is waiting"):
        world.run_command("/unnerved answer", [20], owned_ids=["Ada"])
    world.run_command("/unnerved ask")
    assert world.run_command("/unnerved answer", [20], owned_ids=["Ada"])["cards"][0]["open"]


@pytest.mark.parametrize("is_open_play", [False, True])
def test_player_cannot_use_lucky_shots(is_open_play):
    world = create_risus_world(is_open_play=is_open_play)
    world.run_command("/sanity Bo 4 ask")
    with pytest.raises(RequestRejectedError, match="the GM's to allow"):
        world.run_command("/unnerved answer lucky=1", owned_ids=["Bo"])


@pytest.mark.parametrize("is_open_play", [False, True])
def test_player_who_pumps_sees_tally_only_in_open_play(is_open_play):
    world = create_risus_world(is_open_play=is_open_play)
    world.run_command("/sanity Bo 4 ask")
    world.run_command("/unnerved answer pump=1", [1, 1, 1, 1], owned_ids=["Bo"])
    [card_views] = world.run_command("/unnerved status Bo", owned_ids=["Bo"])["cards"]
    assert ("Tally 12" in format_message(card_views["gm"]["rows"][0]["verdict"])) is is_open_play


def test_player_makes_their_own_sanity_check_in_open_play():
    world = create_risus_world(is_open_play=True)
    world.run_command("/sanity Bo 4", [6, 6, 6])
    command = "/sanity Bo event=minor-willworking pump=1"
    [views] = world.run_command(command, [2, 2, 2, 2], owned_ids=["Bo"])["cards"]
    assert views["open"]["rows"][0]["tone"] == "pass"


def test_players_own_sanity_check_does_not_reveal_a_secret_loss():
    def play_own_check(secret_loss):
        world = create_risus_world(is_open_play=True)
        world.run_command("/sanity Bo 4", [6, 6, 6])
        world.run_command(f"/sanity lose Bo {secret_loss} contest=no secret")
        # The horror has a die for each lost point, and loses every round.
        rounds = [[1] * count + [6, 6, 6] for count in range(secret_loss + 1, 0, -1)]
        dice = [1, 1, 1, *chain(*rounds)]
        [views] = world.run_command("/sanity Bo 10", dice, owned_ids=["Bo"])["cards"]
        [status] = world.run_command("/unnerved status Bo", owned_ids=["Bo"])["cards"]
        assert world.get_status("Bo")["tally"] == 11 - secret_loss
        return views["open"]["rows"], status["gm"]["rows"]

    [row], [status_row] = play_own_check(1)
    assert format_message(row["lines"]) == "Loses 1: Tally 11 of 12, Wins the inner contest"
    assert "Tally 11 of 12" in format_message(status_row["verdict"])
    assert play_own_check(3) == ([row], [status_row])


@pytest.mark.parametrize(
    ("is_open_play", "options", "expected_message"),
    [
        (False, "10", "only the GM can call for a check"),
        (True, "10 contest=no", "the GM's to allow"),
        (True, "10 secret", "the GM's to allow"),
        (True, "event=twist", "There is no event “twist”. The events include: (?!.*twist)"),
    ],
)
def test_players_own_sanity_check_is_limited(is_open_play, options, expected_message):
    world = create_risus_world(is_open_play=is_open_play)
    world.run_command("/sanity event name=Twist tn=2")
    with pytest.raises(RequestRejectedError, match=expected_message):
        world.run_command(f"/sanity Bo {options}", owned_ids=["Bo"])


def test_player_switches_only_their_own_phobia():
    world = create_dcc_world()
    world.run_command("/madness add party kind=phobia", [4, 6, 4, 6])
    [views] = world.run_command("/madness present Ada on", owned_ids=["Ada"])["cards"]
    assert "Actions on d16" in format_message(views["open"]["rows"][0]["lines"])
    with pytest.raises(RequestRejectedError, match="not yours"):
        world.run_command("/madness present @Ben on", owned_ids=["Ada"])
