"""What the players see, and what stays secret from them."""

import json
from typing import NamedTuple

import pytest

from py_rules.i18n.formatter import format_message
from tests.support.rpc_client import RpcClient
from tests.support.tables import (
    CATATONIA,
    PARANOIA,
    PHOBIA,
    create_dcc_text,
    create_risus_text,
    create_stat_line,
    get_row_names,
)

# The dice of Bo's first sanity check against TN 10.
PASS_DICE = [6, 6, 6]
WON_CONTEST_DICE = [1, 1, 1, 1, 6, 6, 6]
LOST_CONTEST_DICE = [1, 1, 1, 6, 1, 1, 1, 6, 1, 1, 6, 1]

LAST_POINT_STEPS = "/sanity mode open", "/unnerved set Bo tally=1", ("/sanity Bo 10", [1, 1, 1])


class PlayerOutput(NamedTuple):
    posted_cards: list[dict]
    view: dict


def get_player_outputs(*steps):
    """Run each step, a command or a (command, dice) pair, and return what players see of each."""
    client = RpcClient(
        create_dcc_text(),
        create_stat_line("Porter"),
        create_stat_line("Lurker"),
        create_risus_text(),
    )
    outputs = []
    for step in steps:
        command, dice = (step, None) if isinstance(step, str) else step
        result = client.run_command(command, dice)
        view = client.get_player_view()
        assert all(views["open"] in (None, *view["board"]["panels"]) for views in result["panels"])
        posted_cards = [views["open"] for views in result["cards"] if views["open"]]
        outputs.append(PlayerOutput(posted_cards, view))
    return outputs


def get_verdicts(view):
    return [format_message(row["verdict"]) for card in view["cards"] for row in card["rows"]]


@pytest.mark.parametrize("mode", ["secret", "open"])
@pytest.mark.parametrize(
    ("tally", "failure_dice"), [(12, WON_CONTEST_DICE), (12, LOST_CONTEST_DICE), (1, [1, 1, 1])]
)
def test_secret_sanity_check_looks_the_same_for_pass_and_failure(mode, tally, failure_dice):
    setup = f"/sanity mode {mode}", f"/unnerved set Bo tally={tally}"
    check = "/sanity Bo 10 secret" if mode == "open" else "/sanity Bo 10"
    follow_up = "/sanity rest Bo", "/sanity gain Bo", "/unnerved time days=1", "/sanity session"
    pass_outputs = get_player_outputs(*setup, (check, PASS_DICE), *follow_up)
    assert get_player_outputs(*setup, (check, failure_dice), *follow_up) == pass_outputs
    assert pass_outputs[len(setup)].posted_cards == []


@pytest.mark.parametrize("failure_dice", [[2], [1, CATATONIA, 1], [1, PHOBIA, 5, 6]])
def test_secret_npc_morale_check_looks_the_same_for_pass_and_failure(failure_dice):
    setup, check = "/unnerved set Porter employer=Ada", "/morale Porter secret every=day"
    follow_up = "/fear corner Porter", "/unnerved time days=1", "/fear safe Porter"
    pass_outputs = get_player_outputs(setup, (check, [20]), *follow_up)
    assert get_player_outputs(setup, (check, failure_dice), *follow_up) == pass_outputs


def test_open_morale_check_looks_different_for_pass_and_failure():
    check = "/morale Porter"
    assert get_player_outputs((check, [2])) != get_player_outputs((check, [20]))


def test_open_sanity_check_looks_different_for_pass_and_failure():
    setup, check = "/sanity mode open", "/sanity Bo 10"
    pass_outputs = get_player_outputs(setup, (check, PASS_DICE))
    assert get_player_outputs(setup, (check, WON_CONTEST_DICE)) != pass_outputs


def test_secret_check_of_player_character_hides_card_and_shows_penalty():
    [output] = get_player_outputs(("/morale Ada secret", [2]))
    assert (output.posted_cards, output.view["cards"]) == ([], [])
    assert output.view["board"]["panels"][0]["dice"]["will"] == {"base": 20, "now": 16}


def test_hidden_npc_appears_in_no_player_output():
    outputs = get_player_outputs(
        "/unnerved set Lurker hidden=yes",
        "/unnerved set Porter employer=Lurker",
        ("/morale Ada Lurker every=day", [2, 1, PARANOIA, 1]),
        "/morale Ada Lurker ask",
        ("/unnerved answer", [2, 2]),
        "/fear corner Lurker Porter",
        "/unnerved time days=1",
        "/unnerved ask",
        "/fear safe Ada Lurker",
    )
    assert get_row_names(outputs[2].posted_cards[0]) == ["Ada"]
    assert "Lurker" not in json.dumps(outputs)
    assert "c3" not in json.dumps(outputs)  # Lurker's id


@pytest.mark.parametrize(
    ("command", "is_secret"),
    [("/sanity Bo 10", True), ("/morale Ada secret", True), ("/morale Ada", False)],
)
def test_dice_request_is_secret_if_its_check_is(command, is_secret):
    client = RpcClient(create_dcc_text(), create_risus_text())
    dice_requests = client.run_command(command, {})["dice_requests"]
    assert [request["secret"] for request in dice_requests] == [is_secret]


def test_same_dice_give_the_same_status_at_every_visibility():
    statuses = []
    for mode, option in (("secret", ""), ("open", ""), ("open", "secret"), ("secret", "ask")):
        client = RpcClient(create_risus_text())
        client.run_command(f"/sanity mode {mode}")
        if option == "ask":
            client.run_command("/sanity Bo 10 ask", [])
            client.run_command("/unnerved answer", LOST_CONTEST_DICE)
        else:
            client.run_command(f"/sanity Bo 10 {option}", LOST_CONTEST_DICE)
        statuses.append(client.get_status("Bo"))
    assert statuses == [statuses[0] | {"insane": "temporary"}] * 4


def test_tally_zero_stays_secret_until_revealed():
    *_, unrevealed, revealed = get_player_outputs(*LAST_POINT_STEPS, "/sanity reveal Bo")
    assert get_verdicts(unrevealed.view) == ["With the GM"]
    assert unrevealed.view["board"]["panels"][1]["tally"]["tally"] == 1
    assert get_verdicts(revealed.view) == ["Permanently insane"] * 2
    assert revealed.view["board"]["panels"][1]["tally"]["tally"] == 0


@pytest.mark.parametrize("command", ["/unnerved set Bo tally=3", "/unnerved remove Bo"])
def test_overruled_tally_zero_is_never_revealed(command):
    assert get_verdicts(get_player_outputs(*LAST_POINT_STEPS, command)[-1].view) == ["With the GM"]
