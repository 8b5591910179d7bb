"""Actor flags, the history journal, and the number of writes that a check needs."""

import json

import pytest
from playwright.sync_api import expect

from py_rules import Table
from py_rules.model.records import FORMAT_VERSION
from tests.browser.foundry.actors import create_ada, create_beastman
from tests.browser.foundry.helpers import (
    GENERATIONS,
    click_button,
    get_command_error,
    get_status,
    locate_cards,
    run_command,
)
from tests.browser.foundry.journal import get_journal_records, update_journal_term
from tests.fakes.foundry import create_player, create_tokens


def create_flags(state_text):
    return {"unnerved": {"state": state_text}}


def count_worker_calls(gm, command):
    gm.run_script("""window.callCount = 0;
        const { postMessage } = Worker.prototype;
        Worker.prototype.postMessage = function (message) {
          callCount += 1;
          postMessage.call(this, message);
        };""")
    run_command(gm, command)
    return gm.run_script("return callCount")


def test_group_check_needs_same_write_count_for_200_as_for_20(start_world):
    write_counts = []
    for size in (10, 100):
        peasants = [create_player(f"Peasant {index}", owner="alice") for index in range(size)]
        world = start_world(
            actors=[create_beastman(), *peasants], tokens=create_tokens("Beastman", size)
        )
        run_command(world.log_in("gm"), "/morale party Beastman", *[1, 3, 2, 4, 6, 2] * size)
        write_counts.append(len(world.write_requests))
    assert write_counts[0] == write_counts[1]


@pytest.mark.parametrize("generation", GENERATIONS)
def test_old_records_are_archived_and_recent_action_stays_undoable(start_world, generation):
    table = Table()
    for _ in range(199):
        table.run("/unnerved time rounds=0")
    documents = json.loads(table.dumps())["documents"]
    records = {key: json.dumps(record) for key, record in documents.items() if key != "clock"}
    saved_entry = {"name": "History", "flags": {"unnerved": {"ledger": True, "records": records}}}
    world = start_world(generation=generation, actors=[create_ada()], journal=[saved_entry])
    gm = world.log_in("gm")
    for note in ("kept", "undone"):
        run_command(gm, f"/unnerved set Ada note={note}")
    record_types = [key.partition("/")[0] for key in get_journal_records(world)]
    assert [record_types.count(record_type) for record_type in ("entry", "card", "log")] == [
        100,
        200,
        101,
    ]
    assert "too old" in get_command_error(gm, "/unnerved undo id=1")
    run_command(gm, "/unnerved undo")
    assert get_status(gm, "Ada")["note"] == "kept"
    run_command(gm, "/unnerved set Ada note=last")
    # An undo record and a card expire with this check, and neither costs another call.
    gm.script_dice(20)
    assert count_worker_calls(gm, "/morale Ada") == 3


def test_newer_flag_is_rejected_and_left_unchanged(start_world):
    newer_flags = create_flags(json.dumps({"format": FORMAT_VERSION + 1, "record": {}}))
    world = start_world(actors=[create_ada(flags=newer_flags), create_player("Cy")])
    gm = world.log_in("gm")
    assert "newer version" in get_command_error(gm, "/morale Ada", 2)
    assert not world.write_requests
    run_command(gm, "/morale Cy", 2)
    run_command(gm, "/unnerved time days=1")
    expect(locate_cards(gm)).to_have_count(2)
    assert (world.get_actor("Ada")["flags"], gm.get_notifications()) == (newer_flags, [])


def test_damaged_flags_are_reported_once_to_gm_and_set_aside(start_world):
    actors = [
        create_ada(flags=create_flags({"record": 7})),
        create_player("Brand", flags=create_flags("{")),
    ]
    world = start_world(actors=actors)
    alice, gm = world.log_in("alice"), world.log_in("gm")
    for name in ("Ada", "Brand"):
        run_command(gm, f"/morale {name}", 2)
        assert get_status(gm, name)["fear"] == 1
    ada_warning, brand_warning = gm.get_notifications()
    assert "The record of Ada was damaged" in ada_warning
    assert "The record of Brand was damaged" in brand_warning
    assert alice.get_notifications() == []
    assert '"{"' in get_journal_records(world).values()


def test_play_continues_with_damaged_journal_and_message_flags(start_world):
    world = start_world(actors=[create_ada()])
    gm, alice = world.log_in("gm"), world.log_in("alice")
    for _ in range(3):
        run_command(gm, "/morale Ada", 2)
    gm.run_script("""const [entry] = game.journal;
        await entry.createEmbeddedDocuments("JournalEntryPage", [
          { name: "Archive", flags: { unnerved: { keys: " log/1 ", records: "{" } } },
        ]);
        const [message] = game.messages;
        await message.update({ flags: { unnerved: { gm: "{", open: "[]" } } });""")
    records = {"index": "{", "card/3": 7, "log/1": "", "log/2": "["}
    update_journal_term(gm, {"records": records, "pending": "{", "seen": 7})
    gm.send_chat("/unnerved board")
    board = gm.page.locator("#unnerved-board")
    click_button(board, "History")
    expect(board.locator(".un-entry")).to_have_count(1)
    assert run_command(gm, "/morale Ada", 2)["id"] == 4
    expect(board.locator(".un-entry")).to_have_count(2)
    assert get_status(alice, "Ada")["fear"] == 4
    expect(alice.chat_messages).to_have_count(4)
    expect(alice.chat_messages.first).to_contain_text("Ada: Afraid")
    notifications = gm.get_notifications()
    for text in ("(index)", "card/3", "log/2", "older history", "unsaved part"):
        assert sum(text in notification for notification in notifications) == 1, notifications
    assert alice.get_notifications() == []


def test_second_check_needs_constant_worker_calls_and_one_message_update(start_world):
    world = start_world(
        actors=[create_ada(), create_beastman()], tokens=create_tokens("Beastman", 20)
    )
    gm = world.log_in("gm")
    gm.script_dice(*[20] * 40)
    run_command(gm, "/morale Beastman")
    initial_write_count = len(world.write_requests)
    # Python requests the characters, then the dice, and then commits.
    assert count_worker_calls(gm, "/morale Beastman") == 3
    # The journal twice, the tokens, the new message, and the previous check's message.
    assert len(world.write_requests) - initial_write_count == 5
