"""The single writer with several users: simultaneous clicks, two GMs, no GM, failed writes."""

import pytest
from playwright.sync_api import expect

from tests.browser.foundry.actors import create_ada, create_beastman
from tests.browser.foundry.helpers import (
    API,
    click_button,
    get_command_error,
    get_status,
    get_stored_luck,
    get_stored_record,
    locate_cards,
    locate_row,
    run_command,
    wait_for_writer,
)
from tests.fakes.foundry import create_npc, create_player, create_scene, create_token, create_tokens

PLAYER_NAMES = ("alice", "bob", "carol", "dave")
FUNNEL_ACTORS = [
    create_player(f"{user_name.title()} {number}", owner=user_name)
    for user_name in PLAYER_NAMES
    for number in range(1, 5)
]


def test_funnel_check_needs_two_gm_clicks_one_click_per_player_and_one_card(start_world):
    world = start_world(
        actors=[*FUNNEL_ACTORS, create_npc("Porter")], tokens=[create_token("Alice 1")]
    )
    gm = world.log_in("gm")
    players = [world.log_in(user_name, should_record_requests=True) for user_name in PLAYER_NAMES]
    run_command(gm, '/unnerved set Porter employer="Alice 1"')
    gm.run_script("await game.messages.contents[0].delete()")
    click_button(gm.page.locator("#scene-controls"), "Unnerved board")
    click_button(gm.page.locator("#unnerved-board"), "Ask the players")
    for client in players:
        client.script_dice(2, 20, 2, 20)
        expect(locate_cards(client)).to_contain_text("Roll for my characters")
    fault = world.hold_write("JournalEntry")
    for client in players:
        click_button(locate_cards(client), "Roll for my characters")
    world.wait_until(lambda: fault.is_triggered)
    fault.release_write()
    last_actor_names = [f"{user_name.title()} 4" for user_name in PLAYER_NAMES]
    world.wait_until(lambda: all(map(get_stored_record, map(world.get_actor, last_actor_names))))
    assert [len(client.get_rolls()[0]["dice"]) for client in players] == [4, 4, 4, 4]
    gm.script_dice(20)
    click_button(locate_cards(gm), "Roll for the rest")
    expect(locate_cards(gm)).not_to_contain_text("To roll")
    gm.reload_page()
    assert [get_status(gm, actor["name"])["fear"] for actor in FUNNEL_ACTORS] == [1, 0] * 8
    expect(locate_cards(gm)).to_contain_text("Holds ×9")
    assert len(world.get_documents("ChatMessage")) == 1
    assert not [url for client in players for url in client.requested_urls if "runtime" in url]


def test_simultaneous_gm_and_owner_clicks_give_one_roll_and_one_burn(start_world):
    world = start_world(actors=[create_ada()])
    gm, alice = world.log_in("gm"), world.log_in("alice")
    run_command(gm, "/morale Ada ask")
    for labels in (("Roll for all", "Roll for my"), ("Burn 3", "Burn 3")):
        fault = world.hold_write("ChatMessage")
        for client, label in zip((gm, alice), labels, strict=True):
            client.script_dice(7)
            locate_cards(client).get_by_role("button", name=label).dblclick()
        world.wait_until(lambda fault=fault: fault.is_triggered)
        fault.release_write()
        expect(locate_cards(alice).get_by_role("button", name=labels[1])).to_have_count(0)
    assert get_status(gm, "Ada")["fear"] == 0
    assert get_stored_luck(world, "Ada")["value"] == 6
    expect(locate_row(locate_cards(alice), "Ada")).to_contain_text("+4 = 11")


def test_two_gms_write_once_and_second_takes_over(start_world):
    world = start_world(actors=[create_ada()])
    gm, gm2 = world.log_in("gm"), world.log_in("gm2", should_record_requests=True)
    run_command(gm2, "/madness add Ada kind=paranoia", 1)
    run_command(gm2, "/madness add Ada kind=twitches", 2)
    gm2.run_script("await game.time.advance(86400)")
    expect(locate_cards(gm2).nth(2)).to_contain_text("Wore off")
    assert not [url for url in gm2.requested_urls if "runtime" in url]
    gm.close_page()
    gm2.run_script("await game.time.advance(86400)")
    expect(locate_cards(gm2).nth(3)).to_contain_text("Wore off")
    assert len(world.get_documents("ChatMessage")) == 4


@pytest.mark.parametrize("can_message_own_tabs", [True, False])
def test_gm_in_two_tabs_writes_once(start_world, can_message_own_tabs):
    world = start_world(actors=[create_ada()], can_message_own_tabs=can_message_own_tabs)
    first_tab = world.log_in("gm")
    run_command(first_tab, "/morale Ada", 5)
    second_tab, alice = world.log_in("gm"), world.log_in("alice")
    wait_for_writer(second_tab)
    for client in (alice, second_tab, first_tab):
        run_command(client, "/morale burn Ada 1")
    run_command(second_tab, "/morale Ada ask")
    run_command(alice, "/unnerved answer", 2)
    run_command(first_tab, "/madness add Ada kind=paranoia", 1)
    first_tab.run_script("await game.time.advance(86400)")
    expect(locate_cards(alice).last).to_contain_text("Wore off")
    wait_for_writer(second_tab)
    first_tab.close_page()
    run_command(alice, "/morale burn Ada 1")
    assert get_stored_luck(world, "Ada")["value"] == 5
    assert len(world.get_documents("ChatMessage")) == 4


def test_player_without_gm_gets_error_and_can_retry_with_gm_on_any_scene(start_world):
    world = start_world(
        actors=[create_ada()], tokens=[create_token("Ada")], scenes=[create_scene("Elsewhere")]
    )
    gm, alice = world.log_in("gm"), world.log_in("alice")
    run_command(gm, "/morale Ada", 2)
    run_command(gm, "/morale Ada ask")
    gm.close_page()
    write_count = len(world.write_requests)
    click_button(locate_cards(alice).last, "Roll for my")
    expect(locate_cards(alice).last).to_contain_text("No GM is connected")
    assert (len(world.write_requests), alice.get_rolls(), get_status(alice, "Ada")["fear"]) == (
        write_count,
        [],
        1,
    )
    world.log_in("gm").view_scene("Elsewhere")
    alice.script_dice(16)
    click_button(locate_cards(alice).last, "Roll for my")
    expect(locate_cards(alice).last).to_contain_text("Holds")


def test_player_cannot_act_for_unowned_character_or_run_gm_command(start_world):
    world = start_world(actors=[create_ada(), create_player("Brand", owner="bob")])
    gm, bob = world.log_in("gm"), world.log_in("bob")
    run_command(gm, "/morale Ada", 7)
    run_command(gm, "/morale Ada ask")
    write_count, ada_reference = len(world.write_requests), f"@{world.get_actor_uuid('Ada')}"
    assert "not yours" in get_command_error(bob, f"/morale burn {ada_reference} 3")
    assert "not yours" in get_command_error(bob, f"/unnerved answer {ada_reference}", 20)
    assert "No check is waiting" in get_command_error(bob, "/unnerved answer", 20)
    for command in ("/morale Brand", "/fear safe Brand", "/unnerved undo", "/unnerved board"):
        assert "Only the GM" in get_command_error(bob, command)
    assert bob.run_script(f'return {API}.odds("/morale Brand")') == {
        "pass": 0.5,
        "madness": pytest.approx(0.05),
    }
    assert len(world.write_requests) == write_count


def test_failed_actor_or_message_write_is_reported_and_then_completed(start_world):
    world = start_world(
        actors=[create_ada(), create_beastman()], tokens=create_tokens("Beastman", 2)
    )
    gm = world.log_in("gm")

    def count_completions():
        return sum("finished saving" in text for text in gm.get_notifications())

    for count, document_type in enumerate(["Actor", "ChatMessage"], start=1):
        fault = world.fail_write(document_type, is_persistent=True)
        assert "partly saved" in get_command_error(gm, f'/morale Ada "Beastman {count}"', 2, 2)
        fault.is_persistent = False
        world.wait_until(lambda count=count: count_completions() == count)
        assert get_status(gm, "Ada")["fear"] == count
        assert get_status(gm, f"Beastman {count}")["fleeing"]
        expect(locate_cards(gm)).to_have_count(count)


def test_rejected_batch_is_retried_per_actor_and_stuck_write_can_be_discarded(start_world):
    world = start_world(
        actors=[create_ada(), create_beastman()], tokens=create_tokens("Beastman", 1)
    )
    gm = world.log_in("gm")
    world.fail_write("Token", is_persistent=True)
    run_command(gm, "/morale Beastman", 2)
    assert gm.get_token_icons("Beastman 1") == ["Fleeing"]
    world.fail_write("Actor", is_persistent=True)
    assert "partly saved" in get_command_error(gm, "/morale Ada", 2)
    assert "/unnerved doctor" in get_command_error(gm, "/unnerved time days=1")
    gm.send_chat("/unnerved doctor")
    doctor = gm.page.locator("#unnerved-doctor")
    click_button(doctor, "Give it up")
    expect(doctor).not_to_contain_text("Give it up")
    run_command(gm, "/unnerved time days=1")
    assert gm.run_script("return game.time.worldTime") == 86_400


def test_new_writer_completes_pending_write_without_burning_luck_twice(start_world):
    world = start_world(actors=[create_ada()])
    gm = world.log_in("gm")
    run_command(gm, "/morale Ada", 7)
    world.fail_write("JournalEntry")
    assert "nothing was done" in get_command_error(gm, "/morale burn Ada 3")
    fault = world.hold_write("ChatMessage")
    gm.send_chat("/morale burn Ada 3")
    world.wait_until(lambda: get_stored_luck(world, "Ada")["value"] == 6)
    world.wait_until(lambda: fault.is_triggered)
    gm.close_page()
    gm2 = world.log_in("gm2")
    expect(locate_cards(gm2)).to_contain_text("Holds")
    assert get_status(gm2, "Ada")["abilities"]["lck"] == 6


def test_clearing_chat_and_saving_sheet_preserve_state(start_world):
    world = start_world(actors=[create_ada()])
    gm, alice = world.log_in("gm"), world.log_in("alice")
    run_command(gm, "/morale Ada", 2)
    run_command(gm, "/morale Ada ask")
    original_record = get_stored_record(world.get_actor("Ada"))
    alice.open_sheet("Ada")
    alice.run_script('await getActor("Ada").sheet.submit()')
    gm.run_script("await ChatMessage.deleteDocuments(game.messages.map(({ id }) => id))")
    assert get_stored_record(world.get_actor("Ada")) == original_record
    run_command(gm, "/unnerved requests")
    expect(locate_cards(alice)).to_contain_text("Roll for my")
    run_command(gm, "/unnerved undo id=1")
    assert get_status(gm, "Ada")["fear"] == 0
    assert not alice.run_script("return game.journal.some((entry) => entry.visible)")


def test_changed_hook_reports_only_visible_changes_to_players(start_world):
    world = start_world(actors=[create_ada()])
    gm, alice = world.log_in("gm"), world.log_in("alice")
    for client in (gm, alice):
        client.run_script("""window.changedActors = [];
            Hooks.on("unnerved.changed", (change) => changedActors.push(change.actors))""")
    run_command(gm, "/morale Ada", 2)
    run_command(gm, "/morale Ada secret", 2)
    actor_uuids = [world.get_actor_uuid("Ada")]
    gm_calls, player_calls = (client.run_script("return changedActors") for client in (gm, alice))
    assert (gm_calls, player_calls) == ([actor_uuids, actor_uuids], [actor_uuids])
