"""Ending a fear: the offer after a combat, and an icon that is removed by hand."""

import pytest
from playwright.sync_api import expect

from tests.browser.foundry.actors import create_ada, create_beastman
from tests.browser.foundry.helpers import (
    GENERATIONS,
    click_button,
    get_status,
    locate_cards,
    run_command,
    start_combat,
    wait_for_writer,
)
from tests.fakes.foundry import create_party, create_token, create_tokens

TOGGLE_STATUS = "await getActor(arg[0]).toggleStatusEffect(arg[1])"


def locate_offers(client):
    return locate_cards(client).filter(has_text="Out of danger?")


def start_scene(start_world, **options):
    tokens = [create_token("Ada"), create_token("Delvers"), *create_tokens("Beastman", 2)]
    actors = [create_ada(), create_beastman(), create_party("Delvers", "Ada")]
    return start_world(actors=actors, tokens=tokens, **options)


def test_defeated_group_and_ended_combat_offer_safety_to_gm_only(start_world):
    world = start_scene(start_world, settings={"unnerved.prompts": False})
    gm, alice = world.log_in("gm"), world.log_in("alice")
    start_combat(gm, "Delvers", "Beastman 1", "Beastman 2")
    for source in ("Beastmen", "Darkness"):
        run_command(gm, f"/morale Ada source={source}", 2)
    for name in ("Beastman 1", "Beastman 2"):
        wait_for_writer(gm)
        expect(locate_offers(gm)).to_have_count(0)
        gm.run_script('await getActor(arg).update({ "system.attributes.hp.value": 0 })', name)
    click_button(locate_offers(gm), "Safe from Beastmen")
    expect(locate_offers(gm).get_by_role("button")).to_have_count(0)
    gm.run_script("await game.combat.endCombat()")
    expect(locate_offers(gm)).to_have_count(2)
    gm.reload_page()
    click_button(locate_offers(gm).last, "Safe")
    world.wait_until(lambda: alice.get_token_icons("Ada") == [])
    assert (locate_offers(gm).count(), locate_offers(alice).count()) == (2, 0)


@pytest.mark.parametrize("generation", GENERATIONS)
def test_icon_removed_by_gm_is_safety_that_undo_reverts(start_world, generation):
    world = start_scene(start_world, generation=generation)
    writer, gm = world.log_in("gm"), world.log_in("gm2")
    run_command(gm, '/morale Ada "Beastman 1"', 2, 2)
    removals = [
        ("Beastman 1", "Fleeing", 'actor.toggleStatusEffect("unnerved-fleeing")'),
        ("Ada", "Afraid", "actor.effects.contents[0].delete()"),
        ("Ada", "Afraid", "actor.effects.contents[0].delete({ noHook: true })"),
        ("Ada", "Afraid", "actor.effects.contents[0].update({ disabled: true })"),
    ]
    for card_count, (name, icon, script) in enumerate(removals, 2):
        gm.run_script(f"const actor = getActor(arg); await {script}", name)
        expect(locate_cards(gm)).to_have_count(card_count)
        wait_for_writer(writer)
        status = get_status(gm, name)
        assert (status["fear"], status["fleeing"], gm.get_token_icons(name)) == (0, False, [])
        click_button(locate_cards(gm).last, "Undo")
        expect(locate_cards(gm).last).to_have_attribute("data-undone", "")
        assert gm.get_token_icons(name) == [icon]
    gm.run_script(TOGGLE_STATUS, ["Beastman 2", "unnerved-afraid"])
    expect(gm.page.locator("#unnerved-check")).to_contain_text("Roll for Beastman 2")
    assert (gm.get_token_icons("Beastman 2"), gm.get_notifications()) == ([], [])


def test_icon_removed_by_player_stays_and_asks_gm_if_one_is_connected(start_world):
    world = start_scene(start_world)
    gm, alice = world.log_in("gm"), world.log_in("alice")
    run_command(gm, "/morale Ada", 2)
    alice.run_script(TOGGLE_STATUS, ["Ada", "unnerved-afraid"])
    expect(locate_offers(gm)).to_contain_text("tried to remove")
    assert "GM has been asked" in world.wait_until(alice.get_notifications)[0]
    gm.close_page()
    alice.run_script(TOGGLE_STATUS, ["Ada", "unnerved-afraid"])
    assert "No GM" in world.wait_until(lambda: alice.get_notifications("error"))[0]
    assert (alice.get_token_icons("Ada"), get_status(alice, "Ada")["fear"]) == (["Afraid"], 1)


def test_uninstall_keeps_icons_off_until_module_is_used_again(start_world):
    world = start_scene(start_world)
    writer, gm = world.log_in("gm"), world.log_in("gm2")
    run_command(gm, "/morale Ada", 2)
    run_command(gm, "/unnerved uninstall")
    gm.run_script('await getActor("Ada").update({ "system.attributes.hp.value": 1 })')
    wait_for_writer(writer)
    assert (gm.get_token_icons("Ada"), get_status(gm, "Ada")["fear"]) == ([], 1)
    run_command(gm, '/morale "Beastman 1"', 2)
    world.wait_until(lambda: gm.get_token_icons("Ada") and gm.get_token_icons("Beastman 1"))
    run_command(gm, "/unnerved uninstall")
    writer.reload_page()
    world.wait_until(lambda: gm.get_token_icons("Ada") == ["Afraid"])
