"""Worlds that version 2.0.0 saved must open, continue and undo the same.

In `pending`, the last write was interrupted after it had reached the journal.
"""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.foundry.helpers import locate_cards, wait_for_writer
from tests.browser.foundry.saved_worlds import READ_CARDS_SCRIPT, assert_state, run_step
from tests.support.recordings import load_fixture


def assert_settings(gm, stored_settings):
    script = "return game.settings.get(...arg.split('.'))"
    for setting in stored_settings:
        assert gm.run_script(script, setting["key"]) == json.loads(setting["value"])


@pytest.mark.parametrize("name", ["dcc", "risus", "pending"])
def test_saved_world_opens_continues_and_undoes_as_recorded(start_world, name):
    fixture = load_fixture(2, f"foundry-{name}")
    world, expected = start_world(**fixture["world"]), fixture["expected"]
    clients = {user: world.log_in(user) for user in expected["cards"]}
    gm, state = clients["gm"], expected["opened"]
    if name == "pending":
        world.wait_until(lambda: "finished saving" in "".join(gm.get_notifications()))
    wait_for_writer(gm)
    assert_state(gm, state)
    cards = {user: client.run_script(READ_CARDS_SCRIPT) for user, client in clients.items()}
    assert cards == expected["cards"]
    assert "The Whisper" not in clients["alice"].get_visible_text()
    assert_settings(gm, fixture["world"]["documents"]["Setting"])
    if name == "dcc":  # its Region prompts NPCs too
        gm.run_script('await getToken("Beastman 2").update({ x: 550 })')
        expect(locate_cards(gm)).to_have_count(len(cards["gm"]) + 1)
        expect(locate_cards(gm).last).to_contain_text("The Idol")

    for step in expected["steps"]:
        run_step(clients, step)
        state = state | step["changes"]
        assert_state(gm, state)
