"""Worlds that version 1.0.0 saved must open, render, continue and undo the same.

Each fixture holds a world's `documents` and, in `expected`, what version 1.0.0 showed for them.
Later versions may add status keys, sentences and buttons, so those are compared as subsets.
"""

import json

import pytest
from playwright.sync_api import expect

from py_rules.model.records import FORMAT_VERSION
from tests.browser.foundry.actors import create_ada, create_twelve_dice_character
from tests.browser.foundry.helpers import (
    click_button,
    get_status,
    locate_cards,
    run_command,
    wait_for_writer,
)
from tests.browser.foundry.journal import get_journal_records
from tests.browser.foundry.saved_worlds import assert_state, click_card_button
from tests.support.recordings import load_fixture, select_keys

# The user, a text that identifies the card, the button's label, and the scripted dice.
BUTTON_CLICKS = {
    "dcc": [
        ("alice", "The Howl", "Burn 3 Luck", []),
        ("alice", "The Door", "Roll for my characters", [2]),
        ("gm", "due again", "Roll for all", [3]),
        ("gm", "first of them", "One die for all", [2]),
        ("gm", "Time passes", "Give 1 Luck", []),
        ("gm", "Whispers", "Undo", []),
    ],
    "risus": [
        ("gm", "The Mirror", "Play a round", [6, 1, 1]),
        ("gm", "The Mirror", "Settle it", [6, 1]),
        ("gm", "Permanently insane", "Tell the table", []),
        ("bob", "The Cellar", "Roll for my", [1, 1, 1, 1, 6, 6, 6]),
    ],
}

READ_CHAT_SCRIPT = r"""
const getTexts = (parent, selector) =>
  Array.from(parent.querySelectorAll(selector), ({ textContent }) =>
    textContent.replace(/\s+/g, " ").trim());
return Array.from(document.querySelectorAll("#chat .message-content"), (content) => ({
  outline: {
    title: getTexts(content, "h3"),
    is_undone: Boolean(content.querySelector("[data-undone]")),
    rows: Array.from(content.querySelectorAll(".un-row"), (row) =>
      getTexts(row, ".un-name, .un-face, .un-verdict").join(" ")),
  },
  sentences: getTexts(content, ":scope > p, .un-facts, .un-line, .un-note"),
  buttons: getTexts(content, "button:not(.un-row-head)"),
}));
"""


def open_saved_world(start_world, name):
    """Return the world of fixture `foundry-{name}` and its expected observations."""
    fixture = load_fixture(1, f"foundry-{name}")
    return start_world(**fixture["world"]), fixture["expected"]


def assert_chat(client, expected_messages):
    messages = client.run_script(READ_CHAT_SCRIPT)
    expected_outlines = [message["outline"] for message in expected_messages]
    assert [message["outline"] for message in messages] == expected_outlines
    for message, expected in zip(messages, expected_messages, strict=True):
        assert set(expected["sentences"]) <= set(message["sentences"])
        assert set(expected["buttons"]) <= set(message["buttons"])


def list_flag_formats(world):
    tokens = [token for scene in world.get_documents("Scene") for token in scene["tokens"]]
    actors = world.get_documents("Actor") + [token.get("delta") or {} for token in tokens]
    flags = (actor.get("flags", {}).get("unnerved", {}).get("state") for actor in actors)
    return {json.loads(flag)["format"] for flag in flags if flag}


def get_journal_format(world):
    return json.loads(get_journal_records(world)["index"])["format"]


@pytest.mark.parametrize("name", ["dcc", "risus", "pending-check", "pending-burn"])
def test_saved_world_is_migrated_at_start_and_shows_and_undoes_the_same(start_world, name):
    world, expected = open_saved_world(start_world, name)
    gm, alice = world.log_in("gm"), world.log_in("alice")
    world.wait_until(lambda: list_flag_formats(world) == {FORMAT_VERSION})
    assert get_journal_format(world) == FORMAT_VERSION
    if name == "dcc":  # Porter failed a secret check against "Whispers"
        flag = json.loads(world.get_actor("Porter")["flags"]["unnerved"]["state"])
        assert "Whispers" in str(flag.pop("record"))
        assert "Whispers" not in str(flag)
    if name.startswith("pending"):
        world.wait_until(lambda: "finished saving" in "".join(gm.get_notifications()))

    wait_for_writer(gm)
    state = expected["state"]
    assert_state(gm, state)
    assert_chat(gm, expected["gm_chat"])
    assert_chat(alice, expected["player_chat"])
    for actor_name, player_status in expected["player_statuses"].items():
        assert select_keys(get_status(alice, actor_name), player_status) == player_status
    assert {token: alice.get_token_icons(token) for token in expected["icons"]} == expected["icons"]
    alice.close_page()

    for undo in expected["undos"]:
        assert undo["text"] in run_command(gm, "/unnerved undo")["text"]
        state = state | undo["changes"]
        assert_state(gm, state)


@pytest.mark.parametrize("name", BUTTON_CLICKS)
def test_saved_card_buttons_give_same_results(start_world, name):
    world, expected = open_saved_world(start_world, name)
    users = dict.fromkeys(["gm", *(user for user, *_ in BUTTON_CLICKS[name])])
    clients = {user: world.log_in(user) for user in users}
    state = expected["state"]
    for click, changes in zip(BUTTON_CLICKS[name], expected["clicks"], strict=True):
        user, card_text, label, dice = click
        card = locate_cards(clients[user]).filter(has_text=card_text)
        click_card_button(clients[user], card, label, dice)
        state = state | changes
        assert_state(clients["gm"], state)


def test_interrupted_migration_is_completed_by_next_writer(start_world):
    world, expected = open_saved_world(start_world, "dcc")
    fault = world.fail_write("Actor", is_persistent=True)
    gm = world.log_in("gm")
    world.wait_until(lambda: "partly saved" in "".join(gm.get_notifications()))
    gm.close_page()
    gm.clear_errors()
    assert (get_journal_format(world), min(list_flag_formats(world))) == (FORMAT_VERSION, 1)
    world.socket_server.faults.remove(fault)
    next_gm = world.log_in("gm2")
    world.wait_until(lambda: list_flag_formats(world) == {FORMAT_VERSION})
    assert_state(next_gm, expected["state"])


def test_saved_penalties_apply_without_gm(start_world):
    world, _ = open_saved_world(start_world, "dcc")
    bob = world.log_in("bob")
    bob.run_script("""for (const id of ["frt", "ref"]) await getActor("Brand").rollSavingThrow(id);
        await getActor("Brand").rollAbilityCheck("str");""")
    assert [roll["dice"][0]["faces"] for roll in bob.get_rolls()] == [16, 14, 12]
    expect(bob.open_sheet("Brand").locator(".unnerved-strip")).to_contain_text("Twitches")


def test_saved_custom_event_can_be_rolled(start_world):
    world, _ = open_saved_world(start_world, "risus")
    result = run_command(world.log_in("gm"), "/sanity Cy event=the-drowned-choir", 6, 6, 6)
    assert "The drowned choir, TN 14" in result["text"]


def test_saved_archive_page_appears_in_history(start_world):
    world, expected = open_saved_world(start_world, "archive")
    gm = world.log_in("gm")
    assert_state(gm, expected["state"])
    gm.send_chat("/unnerved board")
    board = gm.page.locator("#unnerved-board")
    click_button(board, "History")
    entries = board.locator(".un-entry")
    expect(entries.first).to_contain_text("The Last Door")
    older_button, entry_count = board.get_by_role("button", name="Older"), entries.count()
    while older_button.count():
        first_entry = entries.first.element_handle()
        older_button.click()
        first_entry.wait_for_element_state("hidden")
        entry_count += entries.count()
    assert entry_count == 200
    expect(entries.last).to_contain_text("The First Door")


@pytest.mark.parametrize(
    ("system", "create_actor"), [("dcc", create_ada), ("risus", create_twelve_dice_character)]
)
def test_saved_actor_flag_opens_without_journal(start_world, system, create_actor):
    fixture = load_fixture(1, "actor-flags")[system]
    actor = create_actor(flags={"unnerved": {"state": fixture["flag"]}})
    gm = start_world(system=system, actors=[actor]).log_in("gm")
    assert fixture["status"].items() <= get_status(gm, actor["name"]).items()
