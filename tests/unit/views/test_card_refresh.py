"""A card that a host already shows follows the state, with no reload."""

import pytest

from py_rules.i18n.formatter import format_message
from tests.support.buttons import find_buttons
from tests.support.rpc_client import RpcClient
from tests.support.tables import PARANOIA, PHOBIA, create_dcc_text


class CardHolder:
    """Holds each card as the last response sent it."""

    def __init__(self):
        self.client = RpcClient(create_dcc_text(), create_dcc_text("Ben"))
        self.cards = {}

    def run_command(self, command, dice=None):
        """Return the id of the first card in the response."""
        cards = [views["gm"] for views in self.client.run_command(command, dice)["cards"]]
        self.cards |= {card["id"]: card for card in cards}
        return cards[0]["id"]

    def get_labels(self, card_id):
        buttons = find_buttons(self.cards[card_id]["rows"])
        return {format_message(button["label"]) for button in buttons} - {"Send a cue"}

    def get_verdicts(self, card_id):
        return {row["name"]: format_message(row["verdict"]) for row in self.cards[card_id]["rows"]}


@pytest.fixture
def host():
    return CardHolder()


def test_amendment_buttons_go_with_a_later_check_and_return_when_it_is_undone(host):
    card_id = host.run_command("/morale Ada", [9])
    host.run_command("/morale Ada", [15])
    assert host.get_labels(card_id) == set()
    host.run_command("/unnerved undo")
    assert host.get_labels(card_id) == {"Burn 2 Luck", "Reroll"}


@pytest.mark.parametrize("command", ["/fear safe Ada", "/unnerved set Ada lck=1"])
def test_burn_is_not_offered_once_it_could_change_nothing(host, command):
    card_id = host.run_command("/morale Ada", [9])
    host.run_command(command)
    assert host.get_labels(card_id) == {"Reroll"}


def test_each_madness_that_ends_has_its_own_offer_until_it_is_settled_elsewhere(host):
    for kind in ("paranoia", "twitches"):
        host.run_command(f"/madness add Ada kind={kind}", [1])
    card_id = host.run_command("/unnerved time days=1")
    assert {"Give 1 Luck: Paranoia", "Give 1 Luck: Twitches"} <= host.get_labels(card_id)
    for _ in range(2):
        host.run_command("/madness embrace Ada")
    assert host.get_labels(card_id) == set()


def test_waiting_card_follows_a_rename_a_removal_and_its_undo(host):
    card_id = host.run_command("/morale Ada Ben ask")
    host.run_command("/unnerved set Ada name=Adah")
    host.run_command("/unnerved remove Ben")
    assert host.get_verdicts(card_id) == {"Adah": "To roll", "Ben": "No longer at the table"}
    host.run_command("/unnerved undo")
    assert host.get_verdicts(card_id) == {"Adah": "To roll", "Ben": "To roll"}


def test_undone_request_has_nobody_left_to_roll(host):
    card_id = host.run_command("/morale Ada ask")
    host.run_command("/unnerved undo")
    assert host.get_verdicts(card_id) == {"Ada": "Not rolled"}


def test_cured_phobia_keeps_its_name_on_the_card_of_its_check(host):
    card_id = host.run_command("/morale Ada", [1, PHOBIA, 4, 6])
    host.run_command("/madness set Ada text=Moths")
    host.run_command("/madness cure Ada hands=4")
    [card] = (card for card in host.client.copy().get_gm_view()["cards"] if card["id"] == card_id)
    assert "Phobia (Moths)" in format_message(card["rows"][0]["lines"])


def test_card_of_several_rows_shows_only_the_cues_of_madness(host):
    card_id = host.run_command("/morale Ada Ben", [1, PARANOIA, 1, 2])
    assert [row.get("is_cue_collapsed") for row in host.cards[card_id]["rows"]] == [None, True]
