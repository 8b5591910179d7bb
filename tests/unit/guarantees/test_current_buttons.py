"""The cards that a host holds are current, and each of their buttons is accepted."""

import random

from hypothesis import strategies as st
from hypothesis.stateful import precondition, rule

from tests.support.buttons import build_command, find_buttons
from tests.support.property_testing import STEP_COUNT
from tests.support.rpc_client import RequestRejectedError
from tests.support.state_machine import CampaignMachine, run_state_machine


class HostCardsMachine(CampaignMachine):
    """Holds each card as the last response sent it, as a page and a chat log do."""

    def __init__(self):
        super().__init__()
        self.generator = random.Random(0)
        self.gm_cards = {card["id"]: card for card in self.client.get_gm_view()["cards"]}
        self.player_cards, self.state_buttons = {}, []

    def check_step(self, step):
        for views in step.result["cards"] if step.result else ():
            self.gm_cards[views["gm"]["id"]] = views["gm"]
            self.player_cards[views["gm"]["id"]] = views["open"]
        reloaded = self.client.copy()
        gm_cards = reloaded.get_gm_view()["cards"]
        player_cards = reloaded.get_player_view()["cards"]
        assert [self.gm_cards[card["id"]] for card in gm_cards] == gm_cards, step.command
        held_player_cards = [self.player_cards.get(card["id"]) for card in gm_cards]
        assert list(filter(None, held_player_cards)) == player_cards, step.command
        buttons = list(find_buttons([gm_cards, player_cards]))
        self.state_buttons = [button for button in buttons if " undo " not in button["command"]]
        for candidates in (self.state_buttons, buttons):
            for button in self.generator.sample(candidates, min(1, len(candidates))):
                self.assert_accepted(build_command(button))

    def assert_accepted(self, command):
        client = self.client.copy()
        try:
            client.run_with_host_dice(command, self.generator)
            return
        except RequestRejectedError as error:
            offers, message = error.buttons, str(error)
        assert offers, f"{command}: {message}"  # only an undo may answer with an offer
        client.run_command(offers[0]["command"])

    @precondition(lambda self: self.state_buttons and self.commands_since_reload % 3 == 1)
    @rule(button_index=st.integers(0, 2**16), dice_seed=st.integers(0, 2**16))
    def press_button(self, button_index, dice_seed):
        button = self.state_buttons[button_index % len(self.state_buttons)]
        self.run_command(build_command(button), dice_seed)


def test_held_cards_equal_reloaded_cards_and_their_buttons_are_accepted():
    refreshed_cards = []

    class CountingMachine(HostCardsMachine):
        def check_step(self, step):
            super().check_step(step)
            cards = step.result["cards"] if step.result else ()
            refreshed_cards.extend(views for views in cards if views["is_refreshed"])

    run_state_machine(CountingMachine, STEP_COUNT // 4)
    assert len(refreshed_cards) > 20
