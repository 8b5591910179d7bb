"""The welcome whisper, Help, and the self-test that runs once for each set of versions."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.foundry.actors import create_ada, create_twelve_dice_character
from tests.browser.foundry.helpers import (
    click_button,
    find_accessibility_violations,
    locate_cards,
    wait_for_writer,
)

OLD_VERSIONS = {"unnerved.testedVersions": "Unnerved 1.0.0; Foundry 13.341; dcc 0.66.47"}


def wait_for_self_test(world):
    def is_recorded():
        values = {entry["key"]: entry["value"] for entry in world.get_documents("Setting")}
        versions = json.loads(values.get("unnerved.testedVersions", "null"))
        return versions not in (None, *OLD_VERSIONS.values())

    world.wait_until(is_recorded)


@pytest.mark.parametrize(
    ("generation", "system", "create_actor"),
    [(14, "dcc", create_ada), (13, "risus", create_twelve_dice_character)],
)
def test_first_run_whispers_one_welcome_and_passing_self_test_is_silent(
    start_bare_world, module_zip, generation, system, create_actor
):
    world = start_bare_world(
        modules=["dice-so-nice", module_zip],
        generation=generation,
        system=system,
        actors=[create_actor()],
    )
    alice, gm = world.log_in("alice"), world.log_in("gm")
    wait_for_self_test(world)
    click_button(locate_cards(gm), "Help")
    guide = gm.page.locator("#unnerved-guide")
    expect(guide).to_contain_text("/morale" if system == "dcc" else "/sanity")
    assert find_accessibility_violations(gm, "#unnerved-guide .unnerved", ".un-card") == []
    click_button(guide, "Close Window")
    click_button(locate_cards(gm), "Open board")
    click_button(gm.page.locator("#unnerved-board"), "Help")
    expect(guide).to_contain_text("Call for a check")
    assert (gm.get_notifications(), gm.get_animated_rolls(), gm.get_sounds()) == ([], [], [])
    gm.reload_page()
    wait_for_writer(gm)
    assert (gm.chat_messages.count(), alice.chat_messages.count(), gm.get_rolls()) == (1, 0, [])
    assert len(world.write_requests) == 3  # the whisper and two settings


def test_self_test_reports_failure_once_after_version_change(start_world):
    breaking_module = {
        "module.json": json.dumps({"id": "breaker", "version": "1", "esmodules": ["main.js"]}),
        "main.js": b'Hooks.once("setup", () => { CONFIG.DCC.DICE_CHAIN = [2, 4]; });',
    }
    world = start_world(actors=[create_ada()], modules=[breaking_module], settings=OLD_VERSIONS)
    gm = world.log_in("gm")
    wait_for_self_test(world)
    expect(locate_cards(gm).get_by_text("Failed:")).to_have_text("Failed: DCC's dice chain is ours")
    gm.reload_page()
    wait_for_writer(gm)
    assert (gm.chat_messages.count(), gm.get_rolls()) == (1, [])
    click_button(locate_cards(gm), "Open the report")
    assert "FAILED" in gm.page.locator(".unnerved-report").input_value()
