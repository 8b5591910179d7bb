"""House rules, rulesets, game sessions, and what players do for themselves."""

import json

from playwright.sync_api import expect

from tests.browser.foundry.actors import create_ada
from tests.browser.foundry.helpers import (
    API,
    click_button,
    get_status,
    get_stored_luck,
    locate_cards,
    run_command,
    submit_form,
)
from tests.fakes.foundry import create_player

DREAD_SONG = {"kind": "dread-song", "name": "Dread song", "steps": {"will": 2}}
RULESET = {
    "unnerved": "ruleset",
    "format": 1,
    "dcc": {
        "dc": 12,
        "madness": [DREAD_SONG, {"kind": "phobia"}, {"kind": "paranoia"}],
        "events": [{"name": "The Idol", "every": "day"}],
    },
}


def open_board(gm):
    gm.send_chat("/unnerved board")
    return gm.page.locator("#unnerved-board")


def create_classed_player(name, class_name, *, luck_die="1d3", **options):
    actor = create_player(name, level=1, **options)
    actor["system"]["class"] |= {"className": class_name, "luckDie": luck_die}
    actor["system"]["details"]["sheetClass"] = class_name
    return actor


def test_imported_ruleset_steps_real_dice_and_outlives_the_journal(start_world):
    world = start_world(actors=[create_ada()])
    writer, gm = world.log_in("gm"), world.log_in("gm2")
    board = open_board(gm)
    click_button(board, "Prepare")
    file = {"name": "a.json", "mimeType": "text/plain", "buffer": json.dumps(RULESET).encode()}
    board.locator("input[type=file]").set_input_files(file)
    expect(board).to_contain_text("The Idol, Every day")
    run_command(gm, "/morale Ada event=idol", 1, 1, 3)
    gm.run_script('await getActor("Ada").rollSavingThrow("wil")')
    assert gm.get_rolls()[-1]["dice"][0]["faces"] == 12
    click_button(board.locator(".un-frights"), "Everyone safe")
    expect(board.locator(".un-frights")).to_have_count(0)
    text = gm.run_script(f"return {API}.exportRuleset()")
    writer.run_script("await game.journal.contents[0].delete()")
    with gm.page.expect_download() as download:
        click_button(board.locator(".un-ruleset"), "Export")
    assert download.value.path().read_text() == text
    assert json.loads(text)["dcc"]["dc"] == 12
    gm.run_script(f"await {API}.importRuleset(arg)", json.dumps(RULESET | {"dcc": {"dc": 9}}))
    assert "DC 9" in run_command(gm, "/morale Ada", 10)["text"]


def test_ended_session_gives_players_a_recap_and_history_can_be_filtered(start_world):
    world = start_world(actors=[create_ada(), create_player("Brand", owner="bob")])
    gm, alice = world.log_in("gm"), world.log_in("alice")
    run_command(gm, '/morale Ada source="<b>Idol [[1d6]]"', 2)
    run_command(gm, "/morale Brand source=Traitor secret", 2)
    board = open_board(gm)
    click_button(board, "End session")
    submit_form(board.locator(".unnerved-board-bar"))
    expect(locate_cards(gm).last).to_contain_text("Save as journal entry")
    run_command(gm, "/morale Ada", 15)
    click_button(board, "History")
    board.locator(".un-history").get_by_label("Character").select_option(label="Ada")
    board.locator(".un-history").get_by_role("combobox", name="session").select_option("1")
    expect(board.locator(".un-entry")).to_have_count(1)
    expect(board.locator(".un-entry")).to_contain_text("Idol")
    click_button(board, "Close Window")
    click_button(locate_cards(gm), "Save as journal entry")
    name = world.wait_until(
        lambda: alice.run_script("return game.journal.find(({ visible }) => visible)?.name")
    )
    page_content = alice.open_journal(name).locator(".journal-page-content")
    expect(page_content).to_contain_text("Idol")
    expect(page_content).not_to_contain_text("Traitor")
    expect(page_content.locator("a, b")).to_have_count(0)
    assert "Ada" in alice.run_script(f"return {API}.getRecap()")
    assert len(alice.run_script(f"return {API}.getPlayerView()")["cards"]) == 2


def test_players_burn_luck_by_class_and_for_an_ally(start_world):
    thief = create_classed_player("Wren", "Thief", owner="alice")
    halfling = create_classed_player("Pip", "Halfling", owner="bob", lck=1)
    world = start_world(actors=[thief, halfling])
    gm, alice, bob = map(world.log_in, ("gm", "alice", "bob"))
    run_command(gm, "/morale Wren", 7)
    ally_button = locate_cards(bob).get_by_role("button", name="Pip")
    expect(locate_cards(bob)).to_have_count(1)
    expect(ally_button).to_have_count(0)
    bob.run_script('await getActor("Pip").update({ "system.abilities.lck.value": 5 })')
    ally_button.click()
    world.wait_until(lambda: get_stored_luck(world, "Pip")["value"] == 3)
    assert get_status(gm, "Wren")["fear"] == 0
    run_command(gm, "/morale Wren", 10)
    alice.script_dice(3)
    expect(locate_cards(alice).last).to_contain_text("Afraid")
    click_button(locate_cards(alice).last, "Burn Luck")
    submit_form(locate_cards(alice).last)
    world.wait_until(lambda: get_stored_luck(world, "Wren")["value"] == 9)
    assert alice.get_rolls()[-1]["dice"][0]["faces"] == 3


def test_owner_switches_own_phobia_on_the_sheet(start_world):
    world = start_world(actors=[create_ada()])
    gm, alice = world.log_in("gm"), world.log_in("alice")
    run_command(gm, "/morale Ada source=Idol", 1, 1, 2, 3)
    assert get_status(alice, "Ada")["dice"]["action"] == 16
    alice.open_sheet("Ada").locator(".unnerved-strip").get_by_role("button").click()
    world.wait_until(lambda: get_status(alice, "Ada")["dice"]["action"] == 14)
