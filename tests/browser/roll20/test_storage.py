"""The extension's storage when it is full or damaged. The quota is Chromium's own."""

import re

import pytest
from playwright.sync_api import expect

from py_rules import Table
from tests.browser.roll20.driver import EditorDriver
from tests.browser.roll20.games import create_cleric, create_game
from tests.browser.roll20.handout_server import HandoutServer


def test_full_storage_is_freed_by_exporting_and_deleting_other_table(limited_context):
    old_game = create_game(create_cleric("Odo"), id=71, name="<b>Old</b> game")
    editor = EditorDriver(limited_context.new_page(), old_game)
    editor.run_command("/unnerved set Odo fear=2")
    for _ in range(3):  # so that deleting the table frees more than one check needs
        editor.run_command("/unnerved time rounds=1")
    editor.load_game(**create_game(create_cleric(), id=7))
    editor.run_command("/unnerved set Ada fear=1")

    with editor.fill_storage():
        editor.submit_chat("/morale Ada")
        expect(editor.toasts).to_contain_text(re.compile("storage is full.*To free space"))
        expect(editor.chat_input).to_have_value("/morale Ada")

        dialog = editor.open_campaigns_dialog()
        item = dialog.get_by_role("listitem").filter(has_text="Delete")
        expect(item).to_contain_text(old_game["name"])
        table = Table.loads(editor.download_text(item.get_by_role("button", name="Export")))
        assert (table.name, table.status("Odo")["fear"]) == (old_game["name"], 2)
        item.get_by_role("button", name="Delete").click()
        editor.click_panel_button("Delete")
        expect(item).to_have_count(0)
        assert not [key for key in editor.read_storage() if key.startswith("table/71")]

        editor.click_panel_button("Close")
        editor.chat_input.press("Enter")
        assert editor.wait_for_messages()[0]["title"] == "Morale check · DC 11"
        expect(editor.panel.get_by_text("storage is full")).to_have_count(0)


def test_unsaved_changes_are_copied_into_game_and_loaded_later(limited_context, connect_editor):
    server = HandoutServer()
    editor = connect_editor(create_game(create_cleric()), server, limited_context)
    editor.run_command("/unnerved set Ada fear=1")
    editor.wait_for_copy()

    def play_without_saving(command):
        editor.submit_chat(command)
        editor.click_panel_button("Carry on without saving")
        editor.run_command(command)
        editor.wait_for_copy()

    with editor.fill_storage():
        play_without_saving("/unnerved set Ada fear=2")
    editor.run_command("/unnerved time rounds=1")  # This save must continue the copy's lineage.
    editor.wait_for_copy()
    with editor.fill_storage():
        play_without_saving("/unnerved set Ada fear=3")
        editor.page.once("dialog", lambda dialog: dialog.accept())
        editor.load_game()
        expect(editor.panel.get_by_text("no space to load the game’s copy")).to_be_visible()
    assert "on d12" in editor.run_command("/unnerved status Ada")[0]["rows"]["Ada"]
    assert len(server.blobs) == 1


def test_table_with_damaged_items_opens_reports_and_exports(open_editor):
    editor = open_editor(create_cleric())
    editor.run_command("/unnerved set Ada fear=1")
    game_id = editor.game["id"]
    shard_key = f"table/{game_id}/card/"
    truncated_shard = editor.read_storage()[shard_key][:20]
    damaged_keys = ["pass", *(f"{prefix}/{game_id}" for prefix in ("table", "decided", "frame"))]
    editor.write_storage({shard_key: truncated_shard} | {key: {"a": 1} for key in damaged_keys})

    editor.load_game()
    expect(editor.toasts).to_contain_text("A card was damaged, and has been set aside")
    editor.open_panel()
    expect(editor.panel.get_by_role("region", name="Notices")).to_contain_text("set aside")
    assert "on d16" in editor.run_command("/unnerved status Ada")[0]["rows"]["Ada"]

    editor.load_game()
    dialog = editor.open_campaigns_dialog()
    text = editor.download_text(dialog.get_by_role("button", name="Export to a file"))
    with pytest.warns(UserWarning, match="A card is missing"):
        table = Table.loads(text)
    assert (table.name, table.status("Ada")["name"]) == (editor.game["name"], "Ada")
    assert truncated_shard in text


def test_table_deleted_in_another_tab_is_reported(open_editor):
    editor = open_editor(create_cleric(), name="Doomed game")
    editor.run_command("/unnerved set Ada fear=1")
    editor.page.wait_for_function(
        "() => Campaign.handouts.models[0]?._blobcache.gmnotes?.length > 99"
    )
    other_editor = open_editor(create_cleric())
    other_editor.run_command("/unnerved status Ada")
    item = other_editor.open_campaigns_dialog().get_by_role("listitem").filter(has_text="Doomed")
    item.get_by_role("button", name="Delete").click()
    other_editor.click_panel_button("Delete")
    expect(item).to_have_count(0)

    editor.open_panel()
    expect(editor.panel.get_by_text("table was deleted")).to_be_visible()
    editor.submit_chat("/unnerved status Ada")
    editor.panel.get_by_role("dialog").get_by_role("button", name="Start an empty").click()
    assert "d16" not in editor.wait_for_messages()[0]["rows"]["Ada"]
