"""Synchronization with the world: Active Effects, token icons, the clock and combat."""

import pytest
from playwright.sync_api import expect

from tests.browser.foundry.actors import create_ada, create_beastman
from tests.browser.foundry.helpers import (
    GENERATIONS,
    click_button,
    get_status,
    get_stored_luck,
    locate_cards,
    run_command,
    start_combat,
    wait_for_writer,
)
from tests.fakes.foundry import create_npc, create_scene, create_token, create_tokens

DAY_SECONDS = 86_400


def advance_clock(gm, seconds):
    gm.run_script("await game.time.advance(arg)", seconds)
    wait_for_writer(gm)


def mark_dead(gm, name):
    gm.run_script('await getActor(arg).toggleStatusEffect("dead", { active: true })', name)
    wait_for_writer(gm)


@pytest.mark.parametrize("generation", GENERATIONS)
def test_dementia_applies_once_across_sheet_saves_and_leaves_no_trace(start_world, generation):
    world = start_world(generation=generation, actors=[create_ada()], tokens=[create_token("Ada")])
    gm = world.log_in("gm")
    gm.open_sheet("Ada")
    gm.run_script('await getActor("Ada").sheet.submit()')
    expected_abilities = world.get_actor("Ada")["system"]["abilities"]
    run_command(gm, "/morale Ada", 1, 3, 4, 2, 6, 1, 2)
    read_modifiers_script = """const { saves, abilities } = getActor("Ada").system;
        return [+saves.wil.value, abilities.per.mod]"""
    assert gm.run_script(read_modifiers_script) == [-1, -1]
    assert gm.get_token_icons("Ada") == ["Afraid", "Madness"]
    gm.reload_page()
    hit_points_input = gm.open_sheet("Ada").locator('[name="system.attributes.hp.value"]')
    gm.run_script('await getActor("Ada").sheet.submit()')
    for hit_points in (3, 2, 1):
        hit_points_input.fill(str(hit_points))
        hit_points_input.press("Tab")
        world.wait_for_clients()
        assert world.get_actor("Ada")["system"]["attributes"]["hp"]["value"] == hit_points
    assert "−1 = 11" in run_command(gm, "/morale Ada", 12)["text"]
    assert get_status(gm, "Ada")["abilities"] == {"int": 10, "per": 7, "lck": 8}
    assert gm.run_script(read_modifiers_script) == [-1, -1]
    gm.run_script("""const ada = getActor("Ada");
        await ada.update({ "system.abilities.lck.value": ada.system.abilities.lck.value - 2 })""")
    expected_abilities["lck"]["value"] -= 2
    assert world.get_actor("Ada")["system"]["abilities"] == expected_abilities
    run_command(gm, "/fear safe Ada")
    run_command(gm, "/unnerved time days=2")
    assert gm.run_script(read_modifiers_script) == [1, 1]
    assert world.get_actor("Ada")["effects"] == []
    assert world.get_actor("Ada")["system"]["abilities"] == expected_abilities


def test_madness_expires_once_by_world_clock_on_any_scene_and_offers_luck(start_world):
    world = start_world(
        actors=[create_ada(), create_beastman()],
        tokens=[create_token("Ada")],
        scenes=[create_scene("Lair", create_tokens("Beastman", 1))],
    )
    gm, token_reference = world.log_in("gm"), f"@{world.get_actor_uuid('Beastman 1')}"
    run_command(gm, "/madness add Ada kind=catatonia", 6)
    for _ in range(2):
        run_command(gm, f"/madness add Ada {token_reference} kind=paranoia", 2, 5)
        card_count = locate_cards(gm).count()
        advance_clock(gm, 2 * DAY_SECONDS - 1)
        assert locate_cards(gm).count() == card_count
        advance_clock(gm, 7 * DAY_SECONDS)
        advance_clock(gm, -7 * DAY_SECONDS)
        assert locate_cards(gm).count() == card_count + 1
        assert [madness["kind"] for madness in get_status(gm, "Ada")["madness"]] == ["catatonia"]
        assert get_status(gm, token_reference)["madness"] == []
        assert world.get_token("Beastman 1")["delta"]["effects"] == []
    click_button(locate_cards(gm).last, "Give 1 Luck")
    world.wait_until(lambda: get_stored_luck(world, "Ada")["value"] == 10)


def test_time_command_advances_world_clock_and_undo_reverts_it(start_world):
    gm = start_world(actors=[create_ada()]).log_in("gm")
    gm.run_script("game.time.calendar.days.hoursPerDay = 20")
    run_command(gm, "/madness add Ada kind=paranoia", 1)
    run_command(gm, "/unnerved time days=1")
    assert (gm.run_script("return game.time.worldTime"), get_status(gm, "Ada")["madness"]) == (
        72_000,
        [],
    )
    run_command(gm, "/unnerved undo")
    assert (gm.run_script("return game.time.worldTime"), len(get_status(gm, "Ada")["madness"])) == (
        0,
        1,
    )


def test_repeat_prompts_once_per_round_and_once_per_long_time_jump(start_world):
    world = start_world(actors=[create_ada()], tokens=[create_token("Ada")])
    gm, alice = world.log_in("gm"), world.log_in("alice")
    start_combat(gm, "Ada")
    run_command(gm, "/morale Ada source=Idol every=round", 20)
    run_command(gm, "/morale Ada source=Depths every=day", 20)
    for method_name in ("nextRound", "previousRound", "nextRound"):
        gm.run_script(f"await game.combat.{method_name}()")
        wait_for_writer(gm)
    expect(locate_cards(gm)).to_have_count(3)
    expect(locate_cards(alice)).to_have_count(2)
    assert gm.get_rolls() == []
    gm.script_dice(2)
    click_button(locate_cards(gm).last, "Roll for all")
    expect(locate_cards(alice).last).to_contain_text("Afraid")
    advance_clock(gm, 30 * DAY_SECONDS)
    expect(locate_cards(gm)).to_have_count(4)
    expect(locate_cards(gm).last).to_contain_text("Depths")
    click_button(locate_cards(gm).last, "Ask the players")
    expect(locate_cards(alice).last).to_contain_text("Roll for my")
    mark_dead(gm, "Ada")
    expect(locate_cards(alice).last).not_to_contain_text("Roll for my")
    advance_clock(gm, DAY_SECONDS)
    expect(locate_cards(gm)).to_have_count(4)


def test_combat_and_death_of_employer_prompt_once_per_trigger_and_never_roll(start_world):
    scene_tokens = [create_token("Ogre"), create_token("Porter"), *create_tokens("Beastman", 6)]
    world = start_world(
        actors=[create_ada(), create_beastman(), create_npc("Ogre", hp=20), create_npc("Porter")],
        tokens=scene_tokens,
    )
    gm = world.log_in("gm")
    run_command(gm, "/unnerved set Porter employer=Ada")
    start_combat(gm, *(token["name"] for token in scene_tokens))
    notes = locate_cards(gm).locator(".un-note")
    for hit_points in (11, 10, 4):
        gm.run_script(
            'await getActor("Ogre").update({"system.attributes.hp.value": arg})', hit_points
        )
        wait_for_writer(gm)
        assert notes.count() == (1 if hit_points == 11 else 2)
    gm.run_script('await getActor("Beastman 1").update({"system.attributes.hp.value": 0})')
    expect(notes.last).to_contain_text("first of them")
    mark_dead(gm, "Beastman 2")
    gm.run_script('await getToken("Beastman 3").combatant.update({ defeated: true })')
    wait_for_writer(gm)
    mark_dead(gm, "Beastman 4")
    gm.reload_page()
    wait_for_writer(gm)
    expect(notes).to_contain_text(["first combat", "half hit points", "first of them", "3 of 6"])
    assert (notes.count(), gm.get_rolls()) == (4, [])
    gm.script_dice(2)
    click_button(locate_cards(gm).last, "One die for all")
    world.wait_until(lambda: gm.get_token_icons("Beastman 6") == ["Fleeing"])
    assert not get_status(gm, "Beastman 4")["fleeing"]
    mark_dead(gm, "Ada")
    expect(locate_cards(gm)).to_have_count(6)
    expect(locate_cards(gm).last).to_contain_text("employ")


def test_deleted_combatants_count_as_defeated_and_running_clock_prompts_once(start_world):
    scene_tokens = create_tokens("Beastman", 4)
    world = start_world(actors=[create_ada(), create_beastman()], tokens=scene_tokens)
    gm = world.log_in("gm")
    start_combat(gm, *(token["name"] for token in scene_tokens))
    mark_dead(gm, "Beastman 1")
    for name in ("Beastman 1", "Beastman 2"):
        gm.run_script("await getToken(arg).combatant.delete(); await getToken(arg).delete()", name)
        wait_for_writer(gm)
    expect(locate_cards(gm).locator(".un-note")).to_contain_text(["first of them", "2 of 4"])
    gm.run_script("await game.combat.delete()")
    run_command(gm, "/morale Ada source=Idol every=round", 20)
    for _ in range(3):
        advance_clock(gm, 10)
    expect(locate_cards(gm)).to_have_count(4)
    assert "Morale check" in run_command(gm, "/unnerved undo")["text"]


def test_prompts_setting_disables_combat_prompts(start_world):
    scene_tokens = create_tokens("Beastman", 2)
    world = start_world(
        actors=[create_ada(), create_beastman()],
        tokens=scene_tokens,
        settings={"unnerved.prompts": False},
    )
    gm = world.log_in("gm")
    start_combat(gm, "Beastman 1", "Beastman 2")
    mark_dead(gm, "Beastman 1")
    assert locate_cards(gm).count() == 0
    gm.run_script('await game.settings.set("unnerved", "prompts", true)')
    gm.run_script("await game.combat.nextRound()")
    expect(locate_cards(gm)).to_have_count(1)


@pytest.mark.parametrize(
    "batch_behavior",
    [{"can_create_embedded_in_update": False}, {"has_stale_deltas": True}],
    ids=str,
)
def test_icons_appear_and_uninstall_removes_them_for_any_batch_behavior(
    start_world, batch_behavior
):
    scene_tokens = [create_token("Ada"), *create_tokens("Beastman", 2)]
    world = start_world(
        generation=13,
        actors=[create_ada(), create_beastman()],
        tokens=scene_tokens,
        **batch_behavior,
    )
    gm = world.log_in("gm")
    run_command(gm, "/morale Ada Beastman", 1, 3, 2, 4, 6, 2, 20)
    assert [gm.get_token_icons(token["name"]) for token in scene_tokens] == [
        ["Afraid", "Madness"],
        ["Fleeing"],
        [],
    ]
    run_command(gm, "/unnerved uninstall")
    wait_for_writer(gm)
    assert (
        world.get_actor("Ada")["effects"] == world.get_token("Beastman 1")["delta"]["effects"] == []
    )
    assert "Removed 4" in gm.get_notifications()[-1]


def test_moved_token_stays_one_group_member_and_round_0_ends_no_combat(start_world):
    world = start_world(
        actors=[create_ada(), create_beastman()],
        tokens=[create_token("Ada"), *create_tokens("Beastman", 4)],
        scenes=[create_scene("Pit")],
    )
    gm = world.log_in("gm")
    kill_script = 'await getActor(arg).update({ "system.attributes.hp.value": 0 })'
    gm.start_combat("Ada", *(f"Beastman {number}" for number in range(1, 5)))
    run_command(gm, "/morale Ada", 2)
    gm.run_script(kill_script, "Beastman 1")
    expect(locate_cards(gm).last).to_contain_text("the first of them has died")
    gm.run_script("""const token = getToken("Beastman 2");
        const { _id, ...data } = token.toObject();
        const { combatant } = token;
        const [moved] = await game.scenes.getName("Pit").createEmbeddedDocuments("Token", [data]);
        await token.delete();
        await combatant.update({ sceneId: moved.parent.id, tokenId: moved.id });
        await game.combat.previousRound()""")
    wait_for_writer(gm)
    expect(locate_cards(gm)).to_have_count(2)
    gm.run_script(kill_script, "Beastman 3")
    expect(locate_cards(gm).last).to_contain_text("2 of 4 are down")
