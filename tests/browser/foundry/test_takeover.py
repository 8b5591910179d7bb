"""A change of writer while writes are under way: nothing is lost or doubled."""

import pytest
from playwright.sync_api import expect

from tests.browser.foundry.actors import create_ada, create_beastman
from tests.browser.foundry.helpers import (
    API,
    get_command_error,
    get_status,
    get_stored_luck,
    locate_cards,
    locate_row,
    run_command,
    start_combat,
    wait_for_writer,
)
from tests.fakes.foundry import create_token, create_tokens

SECONDS_PER_DAY = 86_400


def start_command(client, command, *dice):
    """Send `command` without waiting for it. `get_outcome` returns "done" or the error's text."""
    script = f"""window.outcome = {API}.run(arg.command, {{ dice: arg.dice }})
      .then(() => "done", (error) => error.message)"""
    client.run_script(script, {"command": command, "dice": dice or None})


def get_outcome(client):
    return client.run_script("return fake.awaitWithTimeout(outcome, 'the command')")


def hold_command(client, document_type, command, *dice, skip_count=0):
    """Send `command`, and return the fault that holds one of its writes."""
    fault = client.world.hold_write(document_type, skip_count=skip_count)
    start_command(client, command, *dice)
    client.world.wait_until(lambda: fault.is_triggered)
    return fault


def start_with_failed_check(start_world, user_name="gm2", **options):
    """Ada has Luck 9, and has failed a check by 8 points."""
    world = start_world(actors=[create_ada()], **options)
    writer = world.log_in(user_name)
    run_command(writer, "/morale Ada", 2)
    return world, writer


def get_luck(world):
    return get_stored_luck(world, "Ada")["value"]


def test_slow_former_writer_does_not_post_card_twice(start_world):
    world, gm2 = start_with_failed_check(start_world)
    fault = hold_command(gm2, "Actor", "/morale Ada", 3)
    gm = world.log_in("gm")
    expect(locate_cards(gm)).to_have_count(2)
    fault.release_write()
    assert get_outcome(gm2) == "done"
    wait_for_writer(gm)
    assert get_status(gm, "Ada")["fear"] == 2
    assert len(world.get_documents("ChatMessage")) == 2


@pytest.mark.parametrize(
    ("document_type", "skip_count", "generation", "duplicate_id_policy"),
    [
        pytest.param("JournalEntry", 0, 14, None, id="records"),
        pytest.param("Actor", 0, 14, "reject", id="actor-v14"),
        pytest.param("Actor", 0, 13, "overwrite", id="actor-v13"),
        pytest.param("ChatMessage", 0, 14, None, id="message"),
        pytest.param("JournalEntry", 1, 13, None, id="completion"),
    ],
)
def test_late_write_of_burn_counts_once_and_keeps_later_changes(
    start_world, document_type, skip_count, generation, duplicate_id_policy
):
    world, gm2 = start_with_failed_check(
        start_world, generation=generation, duplicate_id_policy=duplicate_id_policy
    )
    fault = hold_command(gm2, document_type, "/morale burn Ada 1", skip_count=skip_count)
    gm = world.log_in("gm")
    run_command(gm, "/morale burn Ada 2")
    run_command(gm, "/morale Ada", 4)
    gm.run_script("""const ada = getActor("Ada");
        await ada.update({ "system.abilities.lck.value": ada.system.abilities.lck.value - 3 })""")
    wait_for_writer(gm)
    fault.release_write()
    assert get_outcome(gm2) == "done"
    wait_for_writer(gm)
    assert (get_luck(world), get_status(gm, "Ada")["fear"]) == (3, 2)
    expect(locate_cards(gm)).to_have_count(2)
    # A burn that was not recorded before the takeover runs afterwards, on the newer check.
    is_resent = (document_type, skip_count) == ("JournalEntry", 0)
    expect(locate_row(locate_cards(gm).first, "Ada")).to_contain_text("= 5" if is_resent else "= 6")
    for _ in range(4):
        run_command(gm, "/unnerved undo")
    assert (get_luck(world), get_status(gm, "Ada")["fear"]) == (6, 0)


@pytest.mark.parametrize("command", ["/morale Ada", "/unnerved cue Ada text=Run"])
def test_late_message_is_not_posted_twice(start_world, command):
    world = start_world(actors=[create_ada()])
    gm2, alice = world.log_in("gm2"), world.log_in("alice")
    fault = hold_command(gm2, "ChatMessage", command)
    gm = world.log_in("gm")
    expect(alice.chat_messages).to_have_count(1)
    fault.release_write()
    assert get_outcome(gm2) == "done"
    wait_for_writer(gm)
    assert (len(world.get_documents("ChatMessage")), alice.chat_messages.count()) == (1, 1)


def test_late_token_and_clock_writes_are_reverted(start_world):
    world = start_world(actors=[create_beastman()], tokens=create_tokens("Beastman", 1))
    gm2 = world.log_in("gm2")
    fault = hold_command(gm2, "Token", "/morale Beastman", 2)
    gm = world.log_in("gm")
    run_command(gm, "/unnerved undo")
    fault.release_write()
    assert get_outcome(gm2) == "done"
    wait_for_writer(gm)
    assert not get_status(gm, "Beastman")["fleeing"]
    assert gm.get_token_icons("Beastman 1") == []
    gm.close_page()
    run_command(gm2, "/unnerved time days=1")
    fault = hold_command(gm2, "Setting", "/unnerved time days=1")
    gm = world.log_in("gm")
    run_command(gm, "/unnerved time days=2")
    gm.run_script("await game.time.advance(60)")
    fault.release_write()
    assert get_outcome(gm2) == "done"
    wait_for_writer(gm)
    assert gm.run_script("return game.time.worldTime") == 4 * SECONDS_PER_DAY + 60


@pytest.mark.parametrize(
    ("document_type", "expected_outcome", "expected_luck"),
    [("JournalEntry", "nothing was done", 7), ("Actor", "done", 6)],
)
def test_write_buffered_until_other_gm_has_left_is_repaired(
    start_world, document_type, expected_outcome, expected_luck
):
    world, gm = start_with_failed_check(start_world, "gm")
    gm2 = world.log_in("gm2")
    gm.disconnect_before_write(document_type)
    start_command(gm, "/morale burn Ada 1")
    world.wait_until(lambda: gm2.run_script("return game.user.isActiveGM"))
    run_command(gm2, "/morale burn Ada 2")
    run_command(gm2, "/morale Ada", 4)
    gm2.close_page()
    gm.set_online(is_online=True)
    world.wait_until(lambda: "Reload" in "".join(gm.get_notifications()))
    assert expected_outcome in get_outcome(gm)
    assert "reload" in get_command_error(gm, "/morale Ada", 2)
    gm.reload_page()
    wait_for_writer(gm)
    assert (get_luck(world), get_status(gm, "Ada")["fear"]) == (expected_luck, 2)
    expect(locate_cards(gm)).to_have_count(2)


def test_clock_write_buffered_until_other_gm_has_left_is_reverted(start_world):
    world = start_world(actors=[create_ada()])
    gm, gm2 = world.log_in("gm"), world.log_in("gm2")
    run_command(gm, "/unnerved time days=1")
    gm.disconnect_before_write("Setting")
    start_command(gm, "/unnerved time days=1")
    world.wait_until(lambda: gm2.run_script("return game.user.isActiveGM"))
    run_command(gm2, "/unnerved time days=2")
    gm2.run_script("await game.time.advance(60)")
    wait_for_writer(gm2)
    gm2.close_page()
    gm.set_online(is_online=True)
    gm.reload_page()
    wait_for_writer(gm)
    assert gm.run_script("return game.time.worldTime") == 4 * SECONDS_PER_DAY + 60


def test_only_gm_continues_after_reconnecting(start_world):
    world, gm = start_with_failed_check(start_world, "gm")
    gm.disconnect_before_write("JournalEntry")
    start_command(gm, "/morale burn Ada 1")
    gm.page.wait_for_function("!game.socket.connected")
    assert "not connected" in get_command_error(gm, "/morale burn Ada 4")
    gm.set_online(is_online=True)
    assert get_outcome(gm) == "done"
    run_command(gm, "/morale burn Ada 2")
    assert get_luck(world) == 6


@pytest.mark.parametrize("skip_count", [0, 1], ids=["claim", "copy"])
def test_late_takeover_does_not_replace_newer_history(start_world, skip_count):
    world, gm = start_with_failed_check(start_world, "gm")
    gm2 = world.log_in("gm2")
    fault = world.hold_write("JournalEntry", skip_count=skip_count)
    gm.close_page()
    world.wait_until(lambda: fault.is_triggered)
    gm = world.log_in("gm")
    run_command(gm, "/morale burn Ada 2")
    fault.release_write()
    run_command(gm2, "/morale Ada", 4)
    for _ in range(2):
        run_command(gm, "/unnerved undo")
    assert (get_luck(world), get_status(gm, "Ada")["fear"]) == (9, 1)


@pytest.mark.parametrize("document_type", ["ActiveEffect", "Combatant"])
def test_late_dead_status_is_reverted_after_undo(start_world, document_type):
    world = start_world(actors=[create_ada()], tokens=[create_token("Ada")])
    gm2 = world.log_in("gm2")
    start_combat(gm2, "Ada")
    fault = hold_command(gm2, document_type, "/unnerved set Ada dead=yes")
    gm = world.log_in("gm")
    wait_for_writer(gm)
    read_script = "return [getActor('Ada').effects.size, game.combat.combatant.defeated]"
    assert gm.run_script(read_script) == [1, True]
    run_command(gm, "/unnerved undo")
    fault.release_write()
    assert get_outcome(gm2) == "done"
    wait_for_writer(gm)
    assert gm.run_script(read_script) == [0, False]


@pytest.mark.parametrize("is_linked", [True, False])
def test_late_burn_keeps_a_luck_edit_that_no_writer_has_stored(start_world, is_linked):
    tokens = [create_token("Ada", actorLink=is_linked)]
    world, gm2 = start_with_failed_check(start_world, tokens=tokens)
    edit_script = 'await getActor("Ada").update({ "system.abilities.lck.value": arg })'
    gm2.run_script(edit_script, 8)
    wait_for_writer(gm2)
    # An unlinked token's own Luck is written after its base actor's.
    fault = hold_command(gm2, "Actor", "/morale burn Ada 1", skip_count=0 if is_linked else 1)
    gm = world.log_in("gm")
    run_command(gm, "/morale burn Ada 2")
    read_script = "return getActor('Ada').system.abilities.lck.value"
    assert gm.run_script(read_script) == 5
    gm.close_page()
    gm2.run_script(edit_script, 3)
    fault.release_write()
    assert get_outcome(gm2) == "done"
    wait_for_writer(gm2)
    assert gm2.run_script(read_script) == 3
