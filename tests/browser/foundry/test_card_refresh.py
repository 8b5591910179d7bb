"""Cards in the chat follow the world's state, with no reload and no announcement."""

import json

from playwright.sync_api import expect

from py_rules.limits import STORED_CARDS
from tests.browser.foundry.actors import create_ada, create_beastman
from tests.browser.foundry.helpers import (
    click_button,
    get_status,
    locate_cards,
    run_command,
    wait_for_writer,
)
from tests.browser.foundry.journal import get_journal_records, update_journal_term
from tests.fakes.foundry import create_npc, create_player, create_token, create_tokens


def locate_button(container, label):
    return container.get_by_role("button", name=label)


def list_message_ids(world):
    return [message["_id"] for message in world.get_documents("ChatMessage")]


def test_refresh_updates_message_in_place_and_is_not_announced(start_world):
    world = start_world(actors=[create_ada()])
    gm, alice = world.log_in("gm"), world.log_in("alice")
    run_command(gm, "/morale Ada", 7)
    message_ids, burn_button = list_message_ids(world), locate_button(locate_cards(alice), "Burn 3")
    expect(burn_button).to_have_count(1)
    alice.run_script("""document.querySelector(".unnerved-announcer").textContent = "";
        window.hookCount = 0;
        Hooks.on("unnerved.changed", () => { hookCount += 1; });""")
    for luck, button_count in ((2, 0), (9, 1)):
        alice.run_script('await getActor("Ada").update({"system.abilities.lck.value": arg})', luck)
        expect(burn_button).to_have_count(button_count)
    assert list_message_ids(world) == message_ids
    run_command(gm, "/morale Ada secret", 15)
    expect(burn_button).to_have_count(0)
    run_command(gm, "/unnerved undo")
    expect(burn_button).to_have_count(1)
    expect(alice.page.locator(".unnerved-announcer")).to_be_empty()
    assert (alice.run_script("return hookCount"), alice.get_notifications()) == (0, [])

    gm.run_script("await ChatMessage.deleteDocuments(arg)", list_message_ids(world))
    run_command(gm, "/morale Ada", 15)
    assert len(list_message_ids(world)) == 1


def test_waiting_card_follows_renamed_hidden_dead_and_deleted_characters(start_world):
    world = start_world(
        actors=[
            create_ada(),
            create_player("Brand", owner="bob"),
            create_beastman(),
            create_npc("Ogre"),
        ],
        tokens=[create_token("Ada"), create_token("Ogre"), *create_tokens("Beastman", 4)],
    )
    gm, alice = world.log_in("gm"), world.log_in("alice")
    run_command(gm, "/morale Ada Brand Beastman ask=yes")
    message_ids = list_message_ids(world)
    gm.run_script("""await getActor("Ada").update({ name: "Adelaide" });
        await getActor("Brand").delete();
        await getToken("Beastman 1").update({ name: "Chief" });
        await getToken("Beastman 2").update({ hidden: true });
        await getActor("Beastman 3").toggleStatusEffect("dead", { active: true });
        await getToken("Beastman 4").delete();""")
    waiting_names = '.un-row[data-tone="waiting"] .un-name'
    expect(locate_cards(gm).locator(waiting_names)).to_have_text(
        ["Adelaide", "Chief", "Beastman 2"]
    )
    expect(locate_cards(alice).locator(waiting_names)).to_have_text(["Adelaide", "Chief"])
    expect(locate_cards(alice)).not_to_contain_text("Beastman 2")
    gm.run_script('await game.actors.getName("Beastman").delete()')
    expect(locate_cards(gm).locator(waiting_names)).to_have_text(["Adelaide"])
    wait_for_writer(gm)
    assert (list_message_ids(world), gm.get_notifications()) == (message_ids, [])

    # Players lose the whole request while its only token is hidden.
    run_command(gm, "/morale Ogre ask=yes")
    for is_hidden, message_count in ((True, 1), (False, 2)):
        gm.run_script('await getToken("Ogre").update({ hidden: arg })', is_hidden)
        expect(alice.chat_messages).to_have_count(message_count)
        expect(locate_cards(gm)).to_have_count(2)


def test_card_beyond_newest_200_loses_buttons_and_is_not_appended_to_log(start_world):
    world = start_world(actors=[create_ada()])
    gm = world.log_in("gm")
    for source in ("First", "Second"):
        run_command(gm, f"/morale Ada source={source} ask=yes")
    index = json.loads(get_journal_records(world)["index"]) | {"cards": STORED_CARDS}
    update_journal_term(gm, {"records": {"index": json.dumps(index)}})
    run_command(gm, "/unnerved time rounds=0")
    first_card, second_card = (
        locate_cards(gm).filter(has_text=text) for text in ("First", "Second")
    )
    expect(first_card).to_contain_text("Not rolled")
    expect(first_card.locator(".un-button")).to_have_count(0)
    expect(locate_button(second_card, "Roll for all")).to_have_count(1)
    # After a reload, the log has only the newest 100 messages.
    gm.run_script("await ChatMessage.createDocuments(arg)", [{"content": "Chat"}] * 100)
    gm.reload_page()
    run_command(gm, "/unnerved time rounds=0")
    assert "Not rolled" in world.get_documents("ChatMessage")[1]["content"]
    expect(gm.chat_messages).to_have_count(101)
    expect(second_card).to_have_count(0)


def test_rejected_undo_offers_to_undo_both_on_card_in_history_and_in_chat(start_world):
    world = start_world(actors=[create_ada()])
    writer_gm, other_gm = world.log_in("gm"), world.log_in("gm2")

    def undo_on_card(gm, _action_id):
        click_button(locate_cards(gm).nth(-2), "Undo")

    def undo_in_chat(gm, action_id):
        gm.send_chat(f"/unnerved undo id={action_id}")

    def undo_in_history(gm, _action_id):
        gm.send_chat("/unnerved board")
        click_button(gm.page.locator("#unnerved-board"), "History")
        click_button(gm.page.locator(".un-entry").nth(1), "Undo")

    cases = [(writer_gm, undo_on_card), (other_gm, undo_in_chat), (other_gm, undo_in_history)]
    for gm, request_undo in cases:
        action_id = run_command(gm, "/morale Ada", 2)["id"]
        run_command(gm, "/morale Ada", 2)
        request_undo(gm, action_id)
        click_button(gm.page, "Undo both")
        world.wait_until(lambda: get_status(writer_gm, "Ada")["fear"] == 0)
        expect(locate_button(gm.page, "Undo both")).to_have_count(0)
