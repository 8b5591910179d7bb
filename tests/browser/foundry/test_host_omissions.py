"""What Foundry sends no Region event for, and what DCC's dialogs do not report."""

from playwright.sync_api import expect

from tests.browser.foundry.actors import create_ada
from tests.browser.foundry.helpers import click_button, locate_cards, run_command
from tests.fakes.foundry import create_player, create_token

CREATE_REGION = """const shapes = [{ x: 0, y: 0, width: 200, height: 100 }];
    const [region] = await canvas.scene.createEmbeddedDocuments("Region", [{ name: "R", shapes }]);
    await region.createEmbeddedDocuments("RegionBehavior", [{ type: "unnerved.event" }]);"""
GET_REGION = "canvas.scene.regions.contents[0]"


def test_region_prompts_tokens_inside_when_configured_and_offers_safety_when_deleted(start_world):
    actors = [create_ada(), create_player("Brand", owner="bob")]
    tokens = [create_token("Ada", x=50), create_token("Brand", x=500)]
    gm = start_world(actors=actors, tokens=tokens, generation=14).log_in("gm")
    run_command(gm, '/morale event name="The Idol" dc=13')
    gm.run_script(CREATE_REGION)
    gm.run_script(
        f'await {GET_REGION}.behaviors.contents[0].update({{"system.event": "the-idol"}})'
    )
    prompt = locate_cards(gm).filter(has_text="entered its Region")
    expect(prompt.locator(".un-name")).to_have_text(["Ada"])
    gm.script_dice(2)
    click_button(prompt, "Roll")
    expect(locate_cards(gm).last).to_contain_text("Afraid")

    gm.run_script(f"await {GET_REGION}.delete()")
    offer = locate_cards(gm).filter(has_text="left its Region")
    expect(offer.locator(".un-name")).to_have_text(["Ada"])


def test_dialogs_list_penalized_dice_and_spend_the_clicked_one_of_two_d3(start_world):
    skills = {"layOnHands": {"value": "+0", "useDisapprovalRange": True}}
    actors = [create_ada(system={"skills": skills}), create_player("Brand", owner="bob")]
    tokens = [create_token("Ada"), create_token("Brand")]
    settings = {"dcc.multipleActionDice": True}
    gm = start_world(actors=actors, tokens=tokens, settings=settings, generation=14).log_in("gm")
    gm.run_script("await getActor('Ada').update({ 'system.config.actionDice': '1d20,1d14' })")
    run_command(gm, "/unnerved set Ada fear=1")
    gm.run_script("getActor('Ada').rollGrapple({ target: getToken('Brand').object })")
    die_select = gm.page.locator('select[name="actionDie"]')
    expect(die_select.locator("option")).to_have_text(["1d16", "1d12"])
    die_select.select_option(label="1d12")
    gm.page.get_by_role("button", name="Grapple").click()
    gm.world.wait_until(lambda: [roll["dice"][0]["faces"] for roll in gm.get_rolls()] == [12, 20])

    run_command(gm, "/unnerved set Ada fear=10")
    gm.start_combat("Ada")
    gm.run_script("getActor('Ada').rollSkillCheck('layOnHands', { showModifierDialog: true })")
    dialog = gm.page.locator(".roll-modifier")
    dialog.get_by_role("button", name="1d3").nth(1).click()
    dialog.locator('[type="submit"]').click()
    spent_script = "return game.combat.combatant.flags.dcc?.actionDice?.spent"
    assert gm.world.wait_until(lambda: gm.run_script(spent_script)) == [False, True]
