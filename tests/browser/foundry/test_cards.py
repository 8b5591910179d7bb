"""The controls on cards and on the GM's board."""

import pytest
from playwright.sync_api import expect

from tests.browser.foundry.actors import create_ada, create_beastman, create_twelve_dice_character
from tests.browser.foundry.helpers import (
    GENERATIONS,
    click_button,
    find_accessibility_violations,
    get_command_error,
    get_status,
    get_stored_luck,
    locate_cards,
    run_command,
    submit_form,
)
from tests.fakes.foundry import create_npc, create_player, create_token, create_tokens


def test_undo_of_luck_burn_restores_only_burned_points(start_world):
    world = start_world(actors=[create_ada()], tokens=[create_token("Ada")])
    gm, alice, bob = (world.log_in(user) for user in ("gm", "alice", "bob"))
    run_command(gm, "/morale Ada", 7)
    assert alice.get_token_icons("Ada") == ["Afraid"]
    expect(locate_cards(bob).get_by_role("button", name="Burn")).to_have_count(0)
    click_button(locate_cards(alice), "Burn 3 Luck")
    expect(locate_cards(bob)).to_contain_text("Holds")
    world.wait_until(lambda: alice.get_token_icons("Ada") == [])
    assert get_stored_luck(world, "Ada")["value"] == 6
    alice.run_script('await getActor("Ada").update({"system.abilities.lck.value": 4})')
    run_command(gm, "/unnerved undo id=2")
    assert (get_stored_luck(world, "Ada")["value"], get_status(gm, "Ada")["fear"]) == (7, 1)
    assert "already been undone" in get_command_error(gm, "/unnerved undo id=2")
    assert get_stored_luck(world, "Ada")["value"] == 7
    expect(locate_cards(bob)).to_have_count(1)


def test_card_buttons_reroll_choose_name_veto_and_undo_madness(start_world):
    gm = start_world(actors=[create_ada()]).log_in("gm")
    run_command(gm, "/morale Ada", 5)
    card = locate_cards(gm)
    gm.script_dice(1, 1, 4, 2, 3, 6)
    card.locator(".un-row-head").click()
    click_button(card, "Reroll")
    click_button(card, "Change its object")
    card.locator("input[list]").fill('the "dark"')
    submit_form(card)
    expect(card).to_contain_text('Phobia (the "dark")')
    click_button(card, "Change madness")
    card.locator("select").select_option("illness")
    submit_form(card)
    click_button(card, "Change affliction")
    card.locator("input[list]").fill("blindness")
    submit_form(card)
    expect(card).to_contain_text("(blindness)")
    assert get_status(gm, "Ada")["madness"] == [{"kind": "illness", "ends": None}]
    click_button(card, "Veto")
    expect(card).to_contain_text("struck out")
    assert (get_status(gm, "Ada")["madness"], get_status(gm, "Ada")["fear"]) == ([], 1)
    click_button(card, "Undo")
    expect(card).to_have_attribute("data-undone", "")
    assert get_status(gm, "Ada")["fear"] == 0


def test_player_pumps_requested_check_and_makes_own_check_and_gm_plays_contest(start_world):
    world = start_world(
        system="risus", actors=[create_twelve_dice_character()], settings={"unnerved.open": True}
    )
    gm, alice = world.log_in("gm"), world.log_in("alice")
    run_command(gm, "/sanity Bo tn=20 ask contest=rounds")
    alice.script_dice(1, 1, 1, 1)
    click_button(locate_cards(alice), "Pump")
    expect(locate_cards(alice).locator("select")).to_contain_text("leaves 2d6")
    submit_form(locate_cards(alice))
    expect(locate_cards(gm)).to_contain_text("2d6 against the horror's 1d6")
    gm.script_dice(6, 1, 1, 6, 1)
    click_button(locate_cards(gm), "Play a round")
    expect(locate_cards(alice)).to_contain_text("1d6 against the horror's 1d6")
    click_button(locate_cards(gm), "Settle it")
    expect(locate_cards(alice)).to_contain_text("Temporarily insane")
    expected_status = {"tally": 11, "cliche_now": 2, "insane": "temporary"}
    assert expected_status.items() <= get_status(alice, "Bo").items()
    alice.click_header_control(alice.open_sheet("Bo"), "Sanity")
    window = alice.page.locator(".unnerved-pane")
    expect(window).to_contain_text("Temporarily insane")

    click_button(window.locator(".un-panel"), "Sanity")
    window.get_by_label("Event").select_option("minor-willworking")
    alice.script_dice(6, 6, 6)
    submit_form(window)
    expect(locate_cards(gm).last).to_contain_text("Willworking")


def test_manual_dice_prompt_names_characters_and_does_not_block_other_commands(start_world):
    world = start_world(
        actors=[create_ada(), create_player("Brand", owner="bob")], has_manual_dice=True
    )
    gm = world.log_in("gm")
    gm.send_chat("/morale party")
    expect(gm.page.locator(".roll-resolver")).to_contain_text("Brand: morale")
    run_command(gm, "/morale Brand", 2)
    gm.enter_dice(15, 20)
    expect(gm.page.locator(".roll-resolver")).to_contain_text("1d16[Brand: morale]")
    gm.enter_dice(3)
    expect(locate_cards(gm)).to_have_count(2)
    assert [get_status(gm, name)["fear"] for name in ("Ada", "Brand")] == [0, 2]


def test_result_follows_one_animation_of_all_dice_even_if_that_fails(start_world):
    world = start_world(actors=[create_ada()], modules=["dice-so-nice"])
    gm = world.log_in("gm")
    for index, animation_mode in enumerate(["play", "fail"]):
        card_count = locate_cards(gm).count()
        gm.script_dice(1, 5, 2)
        gm.set_animation_mode("hold")
        gm.send_chat("/morale Ada")
        world.wait_until(lambda index=index: len(gm.get_animated_rolls()) == index + 1)
        assert (get_status(gm, "Ada")["fear"], locate_cards(gm).count()) == (0, card_count)
        gm.set_animation_mode(animation_mode)
        expect(locate_cards(gm).nth(card_count)).to_contain_text("Catatonia")
        run_command(gm, "/unnerved undo")

    gm.set_animation_mode("play")
    run_command(gm, "/morale Ada source=Tomb every=day", 20)
    gm.run_script("await game.time.advance(5 * 86400)")
    gm.script_dice(2, 2, 2, 2, 2)
    click_button(locate_cards(gm), "all 5")
    expect(locate_cards(gm).last).to_contain_text("Afraid")
    [roll] = gm.get_animated_rolls()[2:]
    assert [die["faces"] for die in roll["dice"]] == [20, 16, 14, 12, 10]


def test_board_runs_dcc_game_session_by_keyboard_and_mouse(start_world):
    world = start_world(
        actors=[create_ada(), create_npc("Porter", is_linked=True)], tokens=[create_token("Porter")]
    )
    gm, alice = world.log_in("gm"), world.log_in("alice")
    gm.page.keyboard.press("Shift+U")
    board = gm.page.locator("#unnerved-board")
    gm.script_dice(1, 6, 2)
    board.get_by_label("Source").fill("The Idol")
    gm.page.keyboard.press("Enter")
    expect(board.locator(".un-tile")).to_contain_text("2 days")
    expect(alice.page.get_by_role("status").filter(has_text="Twitches")).to_have_count(1)
    assert find_accessibility_violations(gm, "#unnerved-board", ".un-card") == []
    board.get_by_role("button", name="Safe: Ada").focus()
    gm.page.keyboard.press("Space")
    expect(board.locator(".un-tile")).not_to_contain_text("Afraid")
    click_button(board, "A day passes")
    expect(board.locator(".un-tile")).to_contain_text("1 day")
    click_button(board.locator(".un-panel-head"), "Ada")
    window = gm.page.locator(".unnerved-pane", has=gm.page.locator(".un-detail"))
    click_button(window, "Lay on hands")
    submit_form(window)
    click_button(window, "Give 1 Luck")
    world.wait_until(lambda: get_stored_luck(world, "Ada")["value"] == 10)
    assert get_stored_luck(world, "Ada")["max"] == 10
    click_button(window, "Close Window")
    gm.select_tokens("Porter")
    click_button(board.locator(".un-panel-head"), "Porter")
    click_button(window, "Edit")
    window.get_by_label("Employer").select_option(label="Ada")
    submit_form(window)
    expect(board).to_contain_text("Serves Ada")
    click_button(window, "Close Window")
    click_button(board, "History")
    expect(board.locator(".un-history")).to_contain_text("Employer: Ada")
    assert "Porter: Holds" in run_command(gm, "/morale party", 20, 10)["text"]


def test_counter_edits_are_logged_and_new_game_session_keeps_tally(start_world):
    gm = start_world(system="risus", actors=[create_twelve_dice_character()], theme="light").log_in(
        "gm"
    )
    gm.send_chat("/unnerved board")
    board = gm.page.locator("#unnerved-board")
    click_button(board.locator(".un-panel-head"), "Bo")
    window = gm.page.locator(".unnerved-pane", has=gm.page.locator(".un-detail"))
    click_button(window, "Edit")
    window.get_by_label("Tally", exact=True).fill("7")
    window.get_by_label("Points lost").fill("3")
    assert find_accessibility_violations(gm, ".unnerved-pane .unnerved") == []
    submit_form(window)
    expect(locate_cards(gm)).to_contain_text("Points lost this session: 3")
    click_button(window, "Close Window")
    assert get_status(gm, "Bo")["session_loss"] == 3
    click_button(board, "End session")
    submit_form(board)
    expect(locate_cards(gm)).to_have_count(3)
    expect(locate_cards(gm).last).to_contain_text("Recap of game session 1")
    assert {"tally": 7, "session_loss": 0}.items() <= get_status(gm, "Bo").items()


@pytest.mark.parametrize("generation", GENERATIONS)
def test_markup_and_foundry_syntax_in_user_text_render_as_text(start_world, generation):
    markup = "<img src=x onerror=alert(1)> [[1d6]] @UUID[Actor.x]{a} {name} $& \\"
    escaped_markup = markup.replace("\\", "\\\\")
    world = start_world(
        generation=generation,
        actors=[create_player(markup, owner="alice"), create_beastman()],
        tokens=create_tokens("Beastman", 1),
    )
    gm, alice = world.log_in("gm"), world.log_in("alice")
    gm.script_dice(2)
    gm.send_chat(f'/morale party source="{escaped_markup}"')
    expect(locate_cards(alice).locator(".un-name")).to_have_text(markup)
    expect(locate_cards(alice).locator(".un-facts")).to_contain_text(markup)
    run_command(gm, f'/unnerved cue party text="{escaped_markup}"')
    assert markup in alice.chat_messages.last.inner_text().replace("\u2060", "")
    text_options = " ".join(f'{key}="{escaped_markup}"' for key in ("note", "group", "immune"))
    run_command(gm, f"/unnerved set party {text_options}")
    gm.send_chat("/unnerved board")
    expect(gm.page.locator(".un-tile")).to_contain_text(markup)
    gm.send_chat('/morale "<b>nobody</b>"')
    world.wait_until(lambda: "<b>nobody</b>" in "".join(gm.get_notifications()))
    for client in (gm, alice):
        assert client.page.locator('img[src="x"], .inline-roll, .content-link').count() == 0
    assert len(gm.get_rolls()) == 1


def test_clock_and_its_buttons_stay_in_view_on_long_board(start_world):
    players = [create_player(f"Serf {number}", owner="alice") for number in range(40)]
    gm = start_world(actors=players).log_in("gm")
    gm.page.keyboard.press("Shift+U")
    board = gm.page.locator("#unnerved-board")
    board.locator(".un-tile").last.scroll_into_view_if_needed()
    expect(board.locator(".un-tile").first).not_to_be_in_viewport()
    expect(board.get_by_role("button", name="End session")).to_be_in_viewport(ratio=1)
