"""Every way to start a check, for the actors that a world already has."""

import pytest
from playwright.sync_api import expect

from tests.browser.foundry.actors import (
    create_ada,
    create_beastman,
    create_ten_dice_character,
    create_twelve_dice_character,
)
from tests.browser.foundry.helpers import (
    GENERATIONS,
    click_button,
    get_command_error,
    get_status,
    locate_cards,
    locate_row,
    run_command,
    submit_form,
)
from tests.fakes.foundry import (
    create_custom_system_character,
    create_journal_entry,
    create_macro,
    create_party,
    create_player,
    create_token,
    create_tokens,
    create_worldbuilding_character,
)
from tests.support.paths import DOCS


@pytest.mark.parametrize("generation", GENERATIONS)
def test_morale_check_from_sheet_and_chat_persists_after_reload_without_import_or_scene(
    start_world, generation
):
    world = start_world(generation=generation, actors=[create_ada()])
    gm = world.log_in("gm")
    gm.script_dice(9, 1, 4, 3)
    sheet = gm.open_sheet("Ada")
    click_button(sheet, "Morale")
    click_button(gm.page.locator(".unnerved-pane"), "Roll for Ada")
    expect(locate_cards(gm).last).to_contain_text("+1 = 10")
    expect(sheet.locator(".unnerved-strip")).to_contain_text("Afraid of the horror")
    gm.send_chat('/morale ada source="Tom & <Jerry>"')
    expect(locate_cards(gm).last).to_contain_text("Paranoia")
    assert [roll["dice"][0]["faces"] for roll in gm.get_rolls()] == [20, 16, 7, 6]
    assert gm.get_sounds()
    gm.reload_page()
    status_after_reload = get_status(gm, "Ada")
    assert status_after_reload["dice"] == {"action": 14, "fort": 14, "ref": 14, "will": 12}
    assert status_after_reload["madness"] == [{"kind": "paranoia", "ends": 3 * 86_400}]
    expect(locate_cards(gm).last).to_contain_text("Tom & <Jerry>")


def test_sanity_check_from_sheet_and_chat_persists_after_reload(start_world):
    world = start_world(system="risus", actors=[create_ten_dice_character()])
    gm = world.log_in("gm")
    gm.script_dice(1, 2, 3, 1, 6, 6, 6, 6, 6, 6)
    gm.click_header_control(gm.open_sheet("Bo"), "Sanity")
    click_button(gm.page.locator(".unnerved-pane"), "Roll for Bo")
    click_button(gm.page.locator(".un-questions"), "Confirm")
    expect(locate_cards(gm).last).to_contain_text("Tally 11 of 12")
    expect(gm.page.locator(".un-detail")).to_contain_text("10 dice + Hook + Tale = 12")
    gm.send_chat("、sanity Bo event=atrocity")  # A Chinese IME's output for the slash key.
    expect(locate_cards(gm).last).to_contain_text("Holds")
    gm.reload_page()
    assert {"total": 12, "tally": 11, "session_loss": 1}.items() <= get_status(gm, "Bo").items()


def test_confirmation_dialog_covers_whole_group_and_cancel_changes_nothing(start_world):
    character_with_cliches = create_worldbuilding_character(
        "Cy", biography="<p>Clichés: Spy (4), Cook (3), Poet (3)</p>", owner="bob"
    )
    world = start_world(
        system="worldbuilding",
        actors=[character_with_cliches, create_worldbuilding_character("Di", owner="bob")],
    )
    gm = world.log_in("gm")
    dialog = gm.page.locator(".un-questions")
    gm.send_chat("/sanity party tn=3")
    click_button(dialog, "Cancel")
    assert not world.write_requests
    gm.send_chat("/sanity party tn=1")
    expect(dialog).to_contain_text("Spy (4)")
    dialog.get_by_label("Has a Tale").uncheck()
    dialog.get_by_label("Dice total").fill("17")
    click_button(dialog, "Confirm")
    expect(locate_cards(gm)).to_have_count(1)
    assert [get_status(gm, name)["cliche"] for name in ("Cy", "Di")] == [2, 4]
    assert len(run_command(gm, "/sanity party tn=1")["cards"]) == 1


def test_event_added_in_settings_is_offered_from_v2_sheet(start_world):
    actor = create_custom_system_character(
        "Cy", {"cliches": "Spy (4), Cook (4), Poet (4)"}, owner="bob"
    )
    gm = start_world(system="custom-system-builder", actors=[actor]).log_in("gm")
    gm.open_settings_menu("unnerved.events")
    events_window = gm.page.locator("#unnerved-events")
    click_button(events_window, "Add an event")
    events_window.get_by_label("Name").fill("The drowned choir")
    events_window.get_by_label("TN", exact=True).fill("19")
    submit_form(events_window)
    expect(events_window).to_contain_text("The drowned choir, TN 19")
    click_button(events_window, "Close Window")
    gm.click_header_control(gm.open_sheet("Cy"), "Sanity")
    window = gm.page.locator(".unnerved-pane")
    window.get_by_label("Event").select_option(label="The drowned choir, TN 19")
    expect(window).to_contain_text("Hopeless")


def test_character_window_uses_board_form_and_form_error_names_field(start_world):
    gm = start_world(actors=[create_ada()]).log_in("gm")
    gm.send_chat("/unnerved board")
    board = gm.page.locator("#unnerved-board")
    click_button(board, "Pass time")
    submit_form(board)
    expect(board.get_by_role("alert")).to_contain_text("“Rounds”: Enter how much time passes.")

    board.get_by_label("DC", exact=True).fill("17")
    board.locator("summary").click()
    board.get_by_label("Secret").check()
    click_button(board.locator(".un-panel-head"), "Ada")
    gm.script_dice(19)
    click_button(gm.page.locator(".un-detail"), "Morale: Ada")
    card_head = locate_cards(gm).last.locator(".un-card-head")
    expect(card_head).to_contain_text("DC 17")
    expect(card_head).to_contain_text("Secret")


def test_token_hud_rolls_for_selection_with_separate_state_per_unlinked_token(start_world):
    scene_tokens = [
        *create_tokens("Beastman", 12),
        create_token("Ada"),
        create_token("Ada", name="Ada again"),
    ]
    world = start_world(actors=[create_ada(), create_beastman()], tokens=scene_tokens)
    original_base_actor = world.get_actor("Beastman")
    gm = world.log_in("gm")
    gm.select_tokens(*(token["name"] for token in scene_tokens))
    gm.script_dice(*[2, 19] * 6, 20)
    click_button(gm.open_token_hud("Beastman 1"), "Morale")
    window = gm.page.locator("#unnerved-check")
    expect(window).to_contain_text("50%")
    click_button(window, "Roll for 13")
    expect(window).to_have_count(0)
    assert len(gm.get_rolls()[0]["dice"]) == 13
    are_fleeing = [get_status(gm, f"Beastman {number}")["fleeing"] for number in range(1, 13)]
    assert are_fleeing == [True, False] * 6
    assert (gm.get_token_icons("Beastman 1"), gm.get_token_icons("Beastman 2")) == (["Fleeing"], [])
    assert world.get_actor("Beastman") == original_base_actor
    expect(locate_cards(gm)).to_have_count(1)
    expect(locate_cards(gm).locator(".un-row").first).to_contain_text("Flees")


def test_token_inherits_base_actor_traits_but_not_conditions(start_world):
    world = start_world(
        actors=[create_ada(), create_beastman()], tokens=create_tokens("Beastman", 2)
    )
    gm, base_actor_reference = world.log_in("gm"), f"@Actor.{world.get_actor('Beastman')['_id']}"
    run_command(gm, f"/morale {base_actor_reference}", 2)
    run_command(gm, f"/unnerved set {base_actor_reference} immune=mindless")
    assert not get_status(gm, "Beastman 1")["fleeing"]
    assert gm.get_token_icons("Beastman 1") == []
    assert run_command(gm, "/morale Beastman")["text"].count("Immune: mindless") == 2
    run_command(gm, '/unnerved set "Beastman 2" immune=no')
    assert "Beastman 2: Flees" in run_command(gm, "/morale Beastman once", 2)["text"]


def test_journal_link_starts_check_and_has_ask_button_only_if_command_accepts_ask(start_world):
    askable = ["/morale", '/morale source="The secret, new door"', "/Sanity event=cthulhu"]
    others = [
        "/morale burn 2",
        "/morale Ada reroll",
        "/sanity lose 2",
        "/sanity event name=Choir tn=9",
        "/morale secret=yes",
        "/fear safe",
    ]
    links_html = "".join(f"<p>[[{command}]]</p>" for command in askable + others)
    idol_html = '<p>It stirs. [[/morale dc=13 source="The Idol" every=round]]</p>'
    journal = [create_journal_entry("Links", links_html), create_journal_entry("Idol", idol_html)]
    gm = start_world(actors=[create_ada()], journal=journal).log_in("gm")
    links = gm.open_journal("Links").locator(".unnerved-link:has(button + button)")
    expect(links.locator("button:first-of-type")).to_have_text(askable)

    gm.script_dice(2)
    journal_sheet = gm.open_journal("Idol")
    journal_sheet.get_by_role("button", name="/morale dc=13").dblclick()
    expect(locate_cards(gm).last).to_contain_text("The Idol · DC 13 · Every round")
    expect(locate_row(locate_cards(gm).last, "Ada")).to_contain_text("Afraid")
    click_button(gm.detach_window(journal_sheet), "Ask")
    expect(locate_cards(gm).last).to_contain_text("To roll")
    expect(locate_cards(gm)).to_have_count(2)


def test_documented_macro_returns_action_die_and_chat_macro_checks_party_actor(start_world):
    api_documentation = (DOCS / "api.md").read_text(encoding="utf-8")
    script = api_documentation.partition("```js")[2].partition("```")[0]
    world = start_world(
        actors=[
            create_ada(),
            create_player("Brand", owner="bob"),
            create_party("Delvers", "Brand"),
        ],
        macros=[create_macro("Idol", script), create_macro("Chat", "/morale Delvers dc=5", "chat")],
    )
    gm = world.log_in("gm")
    gm.script_dice(11, 20)
    assert gm.run_script('return game.macros.getName("Idol").execute()') == 16
    gm.run_script('await game.macros.getName("Chat").execute()')
    expect(locate_cards(gm).last).to_contain_text("DC 5")
    expect(locate_cards(gm).last.locator(".un-name")).to_have_text(["Brand"])


def test_invalid_command_reports_cause_and_changes_nothing(start_world):
    world = start_world(actors=[create_ada()])
    gm = world.log_in("gm")
    gm.send_chat("/morale Adda")
    world.wait_until(lambda: gm.get_notifications("error"))
    assert "Did you mean “Ada”?" in gm.get_notifications("error")[0]
    assert "DCC" in get_command_error(gm, "/sanity Ada tn=10")
    assert "select someone" in get_command_error(gm, "/morale")
    assert "own sheet" in get_command_error(gm, "/unnerved set Ada will=3")
    assert not world.write_requests
    gm.send_chat("/moralesque")
    assert "not a valid chat message command" in gm.get_notifications("error")[-1]
    gm.clear_errors()


def test_only_token_of_player_character_shares_base_actor_state(start_world):
    world = start_world(
        system="risus",
        actors=[create_twelve_dice_character(is_linked=False)],
        tokens=[create_token("Bo")],
    )
    gm = world.log_in("gm")
    gm.select_tokens("Bo")
    run_command(gm, "/sanity lose 2 contest=no")
    gm.run_script('await getToken("Bo").actor.toggleStatusEffect("dead")')
    assert "Dead" in run_command(gm, "/sanity tn=10")["text"]
    run_command(gm, "/unnerved set dead=no")
    assert gm.get_token_icons("Bo") == []
    gm.run_script('await getToken("Bo").delete()')
    assert get_status(gm, "Bo")["tally"] == 10
