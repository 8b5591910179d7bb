"""What a player's client shows of secret checks and hidden characters."""

import pytest
from playwright.sync_api import expect

from tests.browser.foundry.actors import create_ada, create_beastman, create_twelve_dice_character
from tests.browser.foundry.helpers import (
    click_button,
    get_command_error,
    get_status,
    get_stored_record,
    locate_cards,
    run_command,
    submit_form,
)
from tests.fakes.foundry import create_npc, create_scene, create_token, create_tokens

PASSING_DICE = (6, 6, 6)
# A failed check, then three lost rounds of the inner contest, with the horror's die first in each.
INSANITY_DICE = (1, 1, 1, *(6, 1, 1, 1), *(6, 1, 1), *(6, 1))


def capture_player_view(client, *token_names):
    """Return everything that the user of `client` has seen or heard."""
    client.wait_for_debounced_calls()
    script = """const { sounds, scrollingTexts, animatedRolls } = fake;
        return {
          text: document.body.innerText,
          messageCount: document.querySelectorAll("#chat .chat-message").length,
          icons: arg.map((name) => getToken(name).object.iconNames),
          ...{ sounds, scrollingTexts, animatedRolls },
        }"""
    return client.run_script(script, token_names)


@pytest.mark.parametrize("is_open_play", [False, True], ids=["run by the GM", "one secret check"])
def test_secret_sanity_check_leaves_player_view_unchanged(start_world, is_open_play):
    world = start_world(
        system="risus",
        actors=[create_twelve_dice_character()],
        tokens=[create_token("Bo")],
        modules=["dice-so-nice"],
        settings={"unnerved.open": is_open_play},
    )
    gm, alice = world.log_in("gm"), world.log_in("alice")
    run_command(gm, "/sanity rest Bo")
    run_command(gm, "/sanity gain Bo")
    sheet = alice.open_sheet("Bo")
    if is_open_play:
        alice.click_header_control(sheet, "Sanity")
        expect(alice.page.locator(".unnerved-pane")).to_contain_text("12")
    original_view = capture_player_view(alice, "Bo")
    for dice in (PASSING_DICE, INSANITY_DICE):
        gm.script_dice(*dice)
        run_command(gm, "/sanity Bo tn=10 secret" if is_open_play else "/sanity Bo tn=10")
        assert capture_player_view(alice, "Bo") == original_view
    assert get_status(gm, "Bo")["insane"] == "temporary"
    assert gm.get_animated_rolls()
    if is_open_play:
        assert (get_status(alice, "Bo")["tally"], get_status(alice, "Bo")["insane"]) == (12, None)
    else:
        assert "GM keeps" in run_command(alice, "/unnerved status Bo")["text"]
    assert not any("Bo" in message["content"] for message in world.get_documents("ChatMessage")[2:])


def test_cue_reaches_only_owner_and_gms_and_open_setting_reveals_sanity(start_world):
    world = start_world(
        system="risus", actors=[create_twelve_dice_character()], tokens=[create_token("Bo")]
    )
    _writer, gm, alice, bob = map(world.log_in, ("gm", "gm2", "alice", "bob"))
    run_command(gm, "/sanity Bo event=ghoul-feast", *INSANITY_DICE)
    locate_cards(gm).locator(".un-row-head").click()
    click_button(locate_cards(gm), "Send a cue")
    submit_form(locate_cards(gm))
    expect(alice.chat_messages).to_contain_text("the ghoul feast")
    expect(gm.chat_messages.last).to_contain_text("For Bo:")
    expect(bob.chat_messages).to_have_count(0)
    click_button(locate_cards(gm), "Send a cue")
    submit_form(locate_cards(gm))
    expect(alice.chat_messages).to_have_count(2)
    assert alice.get_token_icons("Bo") == []
    gm.run_script('await game.settings.set("unnerved", "open", true)')
    world.wait_until(lambda: alice.get_token_icons("Bo") == ["Insane"])
    assert get_status(alice, "Bo")["tally"] == 11


def test_tally_zero_is_hidden_from_players_until_revealed(start_world):
    world = start_world(
        system="risus",
        actors=[create_twelve_dice_character()],
        tokens=[create_token("Bo")],
        settings={"unnerved.open": True},
    )
    gm, alice = world.log_in("gm"), world.log_in("alice")
    run_command(gm, "/unnerved set Bo tally=1")
    run_command(gm, "/sanity Bo tn=10", 1, 1, 1)
    expect(locate_cards(gm).last).to_contain_text("Permanently insane")
    assert "insane" not in alice.get_visible_text()
    assert (alice.get_token_icons("Bo"), get_status(alice, "Bo")["tally"]) == ([], 1)
    click_button(locate_cards(gm).last, "Tell the table")
    expect(locate_cards(alice).last).to_contain_text("Permanently insane")
    assert alice.get_token_icons("Bo") == ["Insane"]


def test_secret_and_hidden_npcs_never_reach_player(start_world):
    scene_tokens = [
        create_token("Ada"),
        create_token("Beastman", name="Lurker", hidden=True),
        *create_tokens("Beastman", 1),
    ]
    world = start_world(
        actors=[create_ada(), create_beastman()],
        tokens=scene_tokens,
        scenes=[create_scene("Crypt", [])],
        modules=["dice-so-nice"],
    )
    gm, alice = world.log_in("gm"), world.log_in("alice")
    original_view = capture_player_view(alice, "Beastman 1")
    for dice in ([20], [1, 5, 6], [1, 3, 2, 4, 6]):
        gm.script_dice(*dice)
        run_command(gm, '/morale "Beastman 1" secret')
        assert capture_player_view(alice, "Beastman 1") == original_view
    run_command(gm, '/madness veto "Beastman 1" kind=dementia')
    assert capture_player_view(alice, "Beastman 1") == original_view
    gm.view_scene("Crypt")
    run_command(gm, f"/morale @{world.get_actor_uuid('Beastman 1')}", 20)
    assert capture_player_view(alice, "Beastman 1") == original_view
    gm.view_scene("Scene")
    gm.script_dice(2, 3)
    run_command(gm, "/morale Ada Lurker")
    expect(locate_cards(gm).last.locator(".un-name")).to_have_text(["Ada", "Lurker"])
    expect(locate_cards(alice).locator(".un-name")).to_have_text(["Ada"])
    assert [len(roll["dice"]) for roll in alice.get_animated_rolls()] == [1]
    assert (
        "Lurker" not in alice.get_visible_text() + world.get_documents("ChatMessage")[-1]["content"]
    )
    assert "Lurker" not in get_command_error(alice, "/unnerved status Lurke").replace("Lurke”", "")


def test_secret_morale_check_shows_only_penalty_until_card_or_source_is_revealed(start_world):
    world = start_world(actors=[create_ada()], tokens=[create_token("Ada")])
    gm, alice = world.log_in("gm"), world.log_in("alice")
    assert "cannot be asked" in get_command_error(gm, "/morale Ada ask secret")
    run_command(gm, "/morale Ada secret dc=17 source=Whispers", 9)
    strip = alice.open_sheet("Ada").locator(".unnerved-strip")
    expect(strip).to_contain_text("Afraid")
    assert "Whispers" not in alice.get_visible_text()
    assert (alice.chat_messages.count(), alice.get_token_icons("Ada")) == (0, ["Afraid"])
    assert "no recent morale check" in get_command_error(alice, "/morale burn Ada 7")

    click_button(locate_cards(gm), "Show players")
    expect(locate_cards(alice).filter(has_text="Morale check")).to_contain_text("Whispers")
    run_command(gm, "/unnerved undo")
    expect(locate_cards(alice).filter(has_text="Morale check")).to_have_count(0)
    expect(locate_cards(gm).filter(has_text="Whispers").first).to_have_attribute("data-secret", "")
    assert not any(
        "Whispers" in message["content"] for message in world.get_documents("ChatMessage")
    )

    expect(strip).not_to_contain_text("Whispers")
    click_button(gm.open_sheet("Ada"), "Reveal source")
    expect(strip).to_contain_text("Afraid of Whispers")


def test_players_read_only_token_names(start_world):
    world = start_world(
        actors=[create_ada(), create_npc("Vampire Lord", is_linked=True), create_npc("Ghoul")],
        tokens=[
            create_token("Vampire Lord", name="Old beggar"),
            create_token("Ghoul", name="Pilgrim 1"),
            create_token("Ghoul", name="Pilgrim 2"),
        ],
        modules=["dice-so-nice"],
    )
    gm, alice = world.log_in("gm"), world.log_in("alice")
    gm.script_dice(2, 1, 5, 2, 2)
    for command in ('/morale "Old beggar"', '/morale "Vampire Lord"', "/morale Ghoul once=yes"):
        run_command(gm, command)
    expect(locate_cards(alice).locator(".un-name")).to_have_text(
        ["Old beggar", "Old beggar", "Pilgrim 1", "Pilgrim 2"]
    )
    contents = [message["content"] for message in world.get_documents("ChatMessage")]
    player_text = str([capture_player_view(alice), contents])
    assert "Old beggar: morale" in player_text
    assert "Vampire" not in player_text
    assert "Ghoul" not in player_text


def test_player_client_rolls_no_secret_dice(start_world):
    world = start_world(system="risus", actors=[create_twelve_dice_character()])
    gm, alice = world.log_in("gm"), world.log_in("alice")
    run_command(gm, "/sanity Bo tn=20 ask=yes")
    alice.script_dice(1, 1, 1)
    run_command(alice, "/unnerved answer")
    assert [[die["results"] for die in roll["dice"]] for roll in alice.get_rolls()] == [[[1, 1, 1]]]
    assert get_status(gm, "Bo")["tally"] == 11


def test_same_dice_give_same_state_in_every_mode(start_world):
    world = start_world(actors=[create_ada()])
    gm, alice = world.log_in("gm"), world.log_in("alice")
    states = []
    for mode in ("", "secret", "ask"):
        roller = alice if mode == "ask" else gm
        roller.script_dice(1, 3, 2, 4, 5)
        card_id = run_command(gm, f"/morale Ada {mode}")["cards"][0]["id"]
        if mode == "ask":
            run_command(alice, "/unnerved answer")
        states.append(get_status(gm, "Ada"))
        run_command(gm, f"/unnerved undo card={card_id}")
        assert not get_stored_record(world.get_actor("Ada"))
    assert states[0]["abilities"]["per"] == 9
    assert states[0] == states[1] == states[2]


def click_context_entry(message, label):
    message.locator(".message-header").click(button="right")
    click_button(message, label)


def test_reveal_to_everyone_shows_card_and_make_private_survives_amendment(start_world):
    world = start_world(
        actors=[create_ada(), create_beastman()],
        tokens=[create_token("Beastman", name="Lurker", hidden=True)],
    )
    gm, alice = world.log_in("gm"), world.log_in("alice")
    run_command(gm, "/morale Ada secret source=Whispers", 9)
    click_context_entry(gm.chat_messages.last, "Reveal To Everyone")
    expect(locate_cards(alice)).to_contain_text("Whispers")
    click_context_entry(gm.chat_messages.last, "Make Private")
    expect(alice.chat_messages).to_have_count(0)
    run_command(gm, "/morale reroll Ada", 20)
    assert alice.chat_messages.count() == 0
    click_context_entry(gm.chat_messages.last, "Reveal To Everyone")
    expect(locate_cards(alice)).to_contain_text("Holds")

    run_command(gm, "/unnerved set Ada note=Traitor")
    click_context_entry(gm.chat_messages.last, "Reveal To Everyone")
    assert "nothing that can be shown" in world.wait_until(gm.get_notifications)[0]
    run_command(gm, "/morale Lurker", 2)
    click_context_entry(gm.chat_messages.last, "Reveal To Everyone")
    confirmation = gm.page.locator(".unnerved-pane .un-button")
    expect(confirmation).to_be_visible()
    assert alice.chat_messages.count() == 1
    confirmation.click()
    expect(locate_cards(alice).last).to_contain_text("Lurker")

    run_command(alice, "/unnerved status Ada")
    click_context_entry(alice.chat_messages.last, "Reveal To Everyone")
    expect(gm.chat_messages.last).to_contain_text("Will")


def test_formatted_secret_command_runs_and_is_never_posted(start_world):
    command = "/morale Ada secret source=Whispers"
    inputs = [
        f"<pre><code>{command}\n</code></pre>",
        f"<ul><li><p>{command}</p></li></ul>",
        f"<h2>{command}</h2><p></p><p><br></p>",
        f"<blockquote><p>{command}</p></blockquote>",
        f"<table><tbody><tr><td>{command}</td></tr></tbody></table>",
        "<p><strong>/mor</strong>ale <em>Ada</em> <code>secret</code> source=Whispers</p>",
        "<p>&nbsp;/morale&nbsp;Ada&nbsp;secret&nbsp;source=Whispers&nbsp;</p>",
        f'<p>&#8203;</p><p style="text-align:center">&#8203;{command}</p>',
        "<p>/morale Ada</p><p>secret<br>source=Whispers</p>",
        f"<p>```text</p><p>{command}</p><p>```</p>",
        f"- `{command}`",
        f"<ol><li>{command}</li><li>{command}</li></ol>",
    ]
    world = start_world(actors=[create_ada()])
    gm, alice = world.log_in("gm"), world.log_in("alice")
    gm.script_dice(*[20] * (len(inputs) + 1))
    send_input = "await ui.chat.processMessage(arg)"
    for card_count, text in enumerate(inputs, 1):
        gm.run_script(send_input, text)
        expect(locate_cards(gm)).to_have_count(card_count + (text == inputs[-1]))
    assert set(locate_cards(gm).locator(".un-facts").all_inner_texts()) == {"Whispers · DC 11"}
    gm.run_script(send_input, f"<p>Room 4</p><pre>{command}</pre>")
    [notification] = gm.get_notifications()
    assert "neither posted nor run" in notification
    assert alice.chat_messages.count() == 0
    gm.run_script(send_input, "<p>Type <code>/morale burn 2</code> now</p>")
    expect(alice.chat_messages).to_have_count(1)
