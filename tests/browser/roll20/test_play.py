"""End-to-end play: sheets are imported from Roll20, and results are posted to its chat."""

import re

import pytest
from playwright.sync_api import Error, expect

from tests.browser.roll20.games import (
    create_character,
    create_cleric,
    create_monster,
    create_risus_character,
)

STAT_LINE = "Renée ×2: Init +1; AC 12; Act 1d20; SV Will –2."


def list_recipients(messages):
    return [message["recipients"] for message in messages]


def test_checks_from_chat_and_panel_persist_after_reload(open_editor):
    editor = open_editor(create_cleric(), create_risus_character(), create_monster("Beastman"))
    assert editor.get_loaded_sheet_names() == []

    [card] = editor.run_command("/morale ada dc=99 source=Ghouls")
    assert (card["recipients"], card["title"]) == (["all"], "Morale check · Ghouls · DC 99")
    assert re.search(r"(?s)\(\d+\).* on d1[246]", card["rows"]["Ada"])
    assert editor.get_loaded_sheet_names() == ["Ada"]
    expect(editor.chat_input).to_have_value("")
    expect(editor.iframe).to_be_hidden()

    [card] = editor.run_command("/sanity Bo tn=30")
    assert card["recipients"] == ["gm"]
    assert "Tally 11 of 12" in card["rows"]["Bo"]

    editor.open_panel()
    editor.click_panel_button("Check")
    editor.panel.get_by_label("DC", exact=True).fill("98")
    editor.panel.get_by_role("button", name="Roll for").click()
    [card] = editor.wait_for_messages()
    assert (card["recipients"], card["title"]) == (["all"], "Morale check · DC 98")
    [status_before_reload] = editor.run_command("/unnerved status Ada Bo")

    initial_bounds = editor.iframe.bounding_box()
    editor.drag_handle("Drag to move", -200, 10)
    editor.drag_handle("Drag to resize", -50, -100)
    bounds = editor.iframe.bounding_box()
    assert bounds["x"] == initial_bounds["x"] - 250
    assert bounds["width"] == initial_bounds["width"] + 50

    editor.load_game()
    expect(editor.panel.get_by_text("Afraid of Ghouls").first).to_be_visible()
    assert editor.iframe.bounding_box() == bounds
    assert editor.run_command("/unnerved status Ada Bo") == [status_before_reload]
    # The iframe's own storage is blocked, so the table came from the extension's storage.
    with pytest.raises(Error, match="denied"):
        editor.panel_frame.evaluate("indexedDB.databases()")
    assert editor.run_command("/unnerved undo")[0]["title"] == "Undone: Morale check · DC 98"

    editor.load_game(id=987_654, name="Another game")
    [status] = editor.run_command("/unnerved status Ada")
    assert status["rows"] == {"Ada": "Actions and saves on d20\nWill +1, Luck 9"}


def test_luck_burn_posts_changed_row_and_leaves_sheet_to_gm(open_editor):
    editor = open_editor(create_cleric(), create_cleric("Odo", controlled_by="-bob"))
    editor.enable_real_dice()
    [card] = editor.run_command("/morale party", faces=[8, 15])
    assert card["rows"] == {
        "Ada": "Afraid (9)\nShould flee, but may stay at the penalty\nActions and saves on d16"
        "\n[Burn 2 Luck] or type /roll 2d1 U2.1b2 Ada",
        "Odo": "Holds (16)",
    }

    [card] = editor.run_command("/morale burn Ada 2")
    assert (card["title"], list(card["rows"])) == ("Morale check (updated) · DC 11", ["Ada"])
    assert "Write Luck 7 on the sheet\nActions and saves on d20" in card["rows"]["Ada"]
    editor.edit_sheet("Ada", will_save=2, new_name="Ada Byron")
    [status] = editor.run_command("/unnerved status Ada Byron")
    assert "Will +2, Luck 7" in status["rows"]["Ada Byron"]

    card, undo_summary = editor.run_command("/unnerved undo", message_count=2)
    assert card["recipients"] == ["all"]
    assert "Actions and saves on d16" in card["rows"]["Ada"]
    assert "Write Luck 9 on the sheet" in undo_summary["rows"]["Ada Byron"]
    editor.edit_sheet("Ada Byron", luck=4)
    assert "Luck 4" in editor.run_command("/unnerved status Ada")[0]["rows"]["Ada Byron"]


def test_public_messages_and_copied_card_contain_only_player_view(open_editor):
    editor = open_editor(create_cleric(), create_monster("Lurker"))
    editor.enable_real_dice()
    assert editor.run_command("/unnerved set Lurker hidden=yes")[0]["recipients"] == ["gm"]
    card, whisper = editor.run_command("/morale Ada Lurker", faces=[15, 3], message_count=2)
    assert (card["recipients"], list(card["rows"])) == (["all"], ["Ada"])
    assert (whisper["recipients"], list(whisper["rows"])) == (["gm"], ["Lurker"])

    editor.click_panel_button("Results")
    article = editor.panel.get_by_role("article").filter(has_text="Morale check")
    article.get_by_role("button", name="Copy", exact=True).click()
    expect(article.get_by_role("button", name="Copied")).to_be_visible()
    editor.chat_input.press("ControlOrMeta+v")
    expect(editor.chat_input).to_have_value(re.compile("Ada"))
    assert "Lurker" not in editor.chat_input.input_value()

    assert list_recipients(editor.run_command("/morale reroll Lurker", faces=[4])) == [["gm"]]
    messages = editor.run_command("/morale reroll Lurker", faces=[4])
    assert "same as before" in messages[0]["rows"]["Note"]
    assert list_recipients(editor.run_command("/morale Ada secret", faces=[2])) == [["gm"]]
    for _ in range(3):
        assert list_recipients(editor.run_command("/unnerved undo")) == [["gm"]]
    editor.run_command("/unnerved undo", message_count=2)
    for message in editor.get_messages():
        assert message["recipients"] == ["gm"] or "Lurker" not in message["text"]


def test_cue_is_whispered_only_to_unambiguous_player(open_editor):
    players = {"-gm": "Judge", "-jones": "Sam Jones", "-sam": "Sam", "-al": 'Al "Ace" [[1d6]]'}
    editor = open_editor(
        create_cleric("Ada", controlled_by="-gm,-jones"),
        create_cleric("Odo", controlled_by="-sam"),
        create_cleric("Shared", controlled_by="-jones,-sam"),
        create_cleric("Mule", controlled_by="all"),
        create_cleric("Vex*", controlled_by="-al"),
        players=players,
    )
    for name, player_id in (("Ada", "-jones"), ("Odo", "-sam")):
        [cue] = editor.run_command(f"/unnerved cue {name} text='It knows you'")
        assert (cue["recipients"], cue["rows"]) == ([player_id], {name: "It knows you"})

    editor.submit_chat("/unnerved cue Shared Mule Vex text=Run")
    expected_reasons = ("several players", "no one player", "whispers by name")
    expect(editor.toasts).to_have_text([re.compile(reason) for reason in expected_reasons])
    assert list_recipients(editor.wait_for_messages(3)) == [["gm"]] * 3
    editor.page.get_by_role("link", name="Whisper to Sam Jones").press("Enter")
    [cue] = editor.wait_for_messages()
    assert (cue["recipients"], cue["rows"]) == (["-jones"], {"Shared": "Run"})
    editor.open_panel()
    notices = editor.panel.get_by_role("region", name="Notices")
    expect(notices).to_contain_text("Mule")
    expect(notices).not_to_contain_text("Shared")
    editor.run_command("/unnerved cue Shared text=Hide")
    editor.click_panel_button("Whisper to Sam Jones")
    assert list_recipients(editor.wait_for_messages()) == [["-jones"]]


def test_characters_come_from_journal_entry_form_and_windows_1252_file(open_editor):
    editor = open_editor(
        create_cleric(),
        create_cleric("Retired"),
        create_risus_character(bio=""),
        create_character("Loot", {"gold": 3}, controlled_by="all"),
        create_character("Zed", {"dexterity": 12}),
    )
    editor.open_panel()
    for name in ("Retired", "Loot"):
        editor.panel.get_by_role("checkbox", name=name).uncheck()
    editor.click_panel_button("Bring in 2 characters")
    dialog = editor.panel.get_by_role("dialog")
    dialog.get_by_label("Has a Hook").get_by_role("button", name="Yes").click()
    dialog.get_by_label("Has a Tale").get_by_role("button", name="No").click()
    dialog.get_by_role("button", name="Bring in").click()
    expect(dialog).to_be_hidden()
    [status] = editor.run_command("/unnerved status party")
    assert list(status["rows"]) == ["Ada", "Bo"]
    assert "Tally 11 of 11" in status["rows"]["Bo"]

    editor.page.get_by_role("button", name="Hide").click()
    editor.submit_chat("/morale Zed")
    expect(dialog).to_contain_text("Zed: this Roll20 sheet is empty, or is not one of")
    editor.click_panel_button("Close")
    expect(editor.chat_input).to_have_value("/morale Zed")
    editor.chat_input.press("Enter")
    editor.click_panel_button("Type in: DCC")
    dialog.get_by_label("Will save").fill("4")
    dialog.get_by_label("Will save").press("Enter")
    assert "Zed" in editor.wait_for_messages(2)[1]["rows"]
    assert "Will +4" in editor.run_command("/unnerved status Zed")[0]["rows"]["Zed"]

    # The extension's policy restricts which scripts can load, and this file needs the detector.
    editor.click_panel_button("Menu")
    editor.click_panel_button("Add characters")
    dialog.get_by_label("Choose files").set_input_files(
        {"name": "npcs.txt", "mimeType": "text/plain", "buffer": STAT_LINE.encode("cp1252")}
    )
    editor.click_panel_button("Bring in 2 characters")
    expect(editor.panel.locator(".un-tile", has_text="Renée")).to_have_count(2)


def test_command_loads_only_named_sheets_and_party_card_is_truncated(open_editor):
    names = ["Tom", "Young Tom", *(f"Peasant {number}" for number in range(39))]
    editor = open_editor(*map(create_cleric, names), create_character("Loot", {}, "all"))
    assert list(editor.run_command("/unnerved status Tom")[0]["rows"]) == ["Tom"]
    assert editor.get_loaded_sheet_names() == ["Tom"]
    assert list(editor.run_command("/unnerved status Young Tom")[0]["rows"]) == ["Young Tom"]
    assert list(editor.run_command("/unnerved remove Young Tom")[0]["rows"]) == ["Young Tom"]

    note, card = editor.run_command("/morale party dc=99", message_count=2)
    assert note["recipients"] == ["gm"]
    assert "could not read the sheet: Loot" in note["rows"]["Note"]
    assert sum(label in names for label in card["rows"]) == 30
    assert "10 more" in card["rows"]


def test_secret_check_and_recap_become_public_only_through_their_buttons(open_editor):
    editor = open_editor(create_cleric())
    editor.enable_real_dice()
    for source in ("Ghoul", "Wight"):
        messages = editor.run_command(f"/morale Ada source={source} secret", faces=[5])
        assert list_recipients(messages) == [["gm"]]

    editor.click_panel_button("Characters")
    editor.panel.get_by_role("button", name="Reveal source").first.click()
    [message] = editor.wait_for_messages()
    assert message["recipients"] == ["all"]
    assert "It was Ghoul" in message["rows"]["Ada"]
    assert "Wight" not in message["text"]

    editor.click_panel_button("Results")
    card = editor.panel.get_by_role("article").filter(has_text="Wight")
    card.get_by_role("button", name="Show players").click()
    [message] = editor.wait_for_messages()
    assert (message["recipients"], message["title"]) == (["all"], "Morale check · Wight · DC 11")

    editor.run_command("/morale Ada source=Bats", faces=[12])
    editor.run_command("/morale Ada source=Doppelganger secret", faces=[12])
    assert list_recipients(editor.run_command("/unnerved session")) == [["gm"]]
    editor.click_panel_button("Post to everyone")
    [recap] = editor.wait_for_messages()
    assert recap["recipients"] == ["all"]
    assert "Bats" in str(recap)
    assert "Doppelganger" not in str(recap)
