"""The table's copy in a handout. `tests/unit/hosts/test_roll20_backup.py` has the decisions."""

from urllib.parse import unquote

import pytest
from playwright.sync_api import expect

from py_rules import Table
from tests.browser.roll20.games import create_cleric, create_game
from tests.browser.roll20.handout_server import HandoutServer


@pytest.fixture
def copied_table(connect_editor):
    server = HandoutServer()
    editor = connect_editor(create_game(create_cleric()), server)
    editor.run_command("/unnerved set Ada fear=1")
    editor.wait_for_copy()
    return editor, server


def export_table(editor):
    dialog = editor.open_campaigns_dialog()
    text = editor.download_text(dialog.get_by_role("button", name="Export to a file"))
    editor.click_panel_button("Close")
    return Table.loads(text)


def get_notices(editor):
    return editor.panel.get_by_role("region", name="Notices")


def test_reinstalled_extension_offers_copy_before_first_command(connect_editor):
    server = HandoutServer(should_escape_blobs=True)
    editor = connect_editor(create_game(create_cleric(), create_cleric("Ben", "-bob")), server)
    editor.run_command("/unnerved set party fear=2")
    editor.run_command("/unnerved remove Ben")
    editor.wait_for_copy()
    [(handout_id, attributes)] = server.attributes.items()
    assert (attributes["inplayerjournals"], attributes["controlledby"]) == ("", "")

    attributes["name"] = "Do not touch"
    server.edit_by_hand(handout_id, f"Mine: {unquote(server.get_text(handout_id))}")
    editor.remove_game_storage()
    editor.load_game()
    expect(editor.toasts).to_contain_text("this browser has no table")
    editor.submit_chat("/unnerved set party fear=1")
    dialog = editor.panel.get_by_role("dialog", name="Choose a table")
    expect(dialog).to_contain_text("GM: Judge.")
    editor.click_panel_button("Close")
    expect(editor.chat_input).to_have_value("/unnerved set party fear=1")
    assert editor.get_messages() == []

    editor.chat_input.press("Enter")
    dialog.get_by_role("button", name="Load this copy").click()
    assert "Ben" not in str(editor.wait_for_messages())
    editor.run_command("/unnerved undo")
    assert export_table(editor).status("Ada")["fear"] == 2


def test_rolls_count_after_gm_who_asked_has_left(connect_editor):
    game = create_game(create_cleric(), create_cleric("Ben", "-bob"))
    editor = connect_editor(game, HandoutServer())
    second_gm = {"id": "-gm2", "displayname": "Second GM"}

    def ask_and_change_browser(name, players):
        request, _ = editor.run_command(f"/morale {name} ask", message_count=2)
        editor.wait_for_copy()
        editor.remove_game_storage()
        editor.load_game(players=players)
        editor.open_panel()
        editor.click_panel_button("Load this copy")
        editor.wait_for_copy(2)
        return request["buttons"][0]["target"]

    # Roll20 does not say that the first GM has left, so the second is asked.
    target = ask_and_change_browser("Ada", [second_gm, *game["players"]])
    editor.receive_message("-alice", target, [16])
    editor.click_panel_button("Count them here")
    assert editor.wait_for_messages(2)[1]["rows"] == {"Ada": "Holds (17)"}

    target = ask_and_change_browser("Ben", [*game["players"], second_gm | {"online": False}])
    editor.receive_message("-bob", target, [15])
    assert editor.wait_for_messages(2)[1]["rows"] == {"Ben": "Holds (16)"}


def test_second_gm_catches_up_and_chooses_after_divergence(limited_context, connect_editor):
    server, game = HandoutServer(), create_game(create_cleric())
    first = connect_editor(game, server)
    first.run_command("/unnerved set Ada fear=1")
    first.wait_for_copy()
    second_gm = {"id": "-gm2", "displayname": "Second GM"}
    second_game = game | {"players": [second_gm, *game["players"]]}
    second = connect_editor(second_game, server, limited_context)
    second.open_panel()
    second.click_panel_button("Load this copy")
    second.wait_for_copy(2)

    # Both browsers see a player's roll, and only the one that asked for it answers.
    request, _ = first.run_command("/morale Ada ask", message_count=2)
    first.wait_for_copy()
    second.receive_handouts()
    for editor in (second, first):
        editor.receive_message("-alice", request["buttons"][0]["target"], [16], id="-Roll")
    first.wait_for_messages(2)
    first.wait_for_copy()
    second.receive_handouts()
    _, status = second.run_command("/unnerved status Ada", message_count=2)
    assert status["title"] == "Status"

    # Each browser syncs a changed sheet by itself, which is no divergence.
    first.edit_sheet("Ada", will_save=3)
    first.run_command("/unnerved status Ada")
    second.run_command("/unnerved set Ada fear=2")
    second.wait_for_copy()
    first.receive_handouts()
    first.run_command("/unnerved status Ada")
    expect(get_notices(first)).to_contain_text("made in another browser")
    assert export_table(first).status("Ada")["fear"] == 2

    first.run_command("/unnerved set Ada fear=3")
    second.run_command("/unnerved set Ada fear=4")
    first.wait_for_copy()
    second.wait_for_copy()
    second.receive_handouts()
    second.submit_chat("/unnerved undo")
    dialog = second.panel.get_by_role("dialog", name="Choose a table")
    expect(dialog).to_contain_text("only this copy has: 1. Changes that only this browser has: 1.")
    dialog.get_by_role("button", name="Load this copy").click()
    expect(second.chat_input).to_have_value("/unnerved undo")
    assert export_table(second).status("Ada")["fear"] == 3
    second.wait_for_copy(2)

    # The first GM is not asked about the history that the second gave up.
    first.receive_handouts()
    first.run_command("/unnerved status Ada")
    dialog = second.open_campaigns_dialog()
    kept_table = dialog.get_by_role("listitem").filter(has_text=f"{game['name']} (replaced on")
    text = second.download_text(kept_table.get_by_role("button", name="Export"))
    assert Table.loads(text).status("Ada")["fear"] == 4
    dialog.get_by_role("button", name="Load this copy").click()
    second.click_panel_button("Replace")
    expect(kept_table).to_have_count(2)
    second.click_panel_button("Close")
    assert export_table(second).status("Ada")["fear"] == 4


def test_shared_damaged_or_deleted_handout_is_replaced(copied_table):
    editor, server = copied_table
    [shared_id] = server.attributes

    server.attributes[shared_id]["inplayerjournals"] = "all"
    editor.receive_handouts()
    editor.run_command("/unnerved set Ada fear=2")
    expect(get_notices(editor)).to_contain_text("was shared with players")
    editor.wait_for_copy()
    _, damaged_id = server.attributes
    assert server.get_text(shared_id) == "UNNERVED-EMPTY"

    text = server.get_text(damaged_id)
    server.edit_by_hand(damaged_id, text[:100] + text[104:])
    damaged_text = server.get_text(damaged_id)
    editor.run_command("/unnerved set Ada fear=3")
    expect(get_notices(editor)).to_contain_text("cannot be read")
    editor.wait_for_copy()
    assert server.get_text(damaged_id) == damaged_text

    server.handle_request("destroy", list(server.attributes)[2])
    editor.receive_handouts()
    editor.run_command("/unnerved set Ada fear=4")
    editor.wait_for_copy()
    assert len(server.attributes) == 3


def test_lost_write_is_reported_and_repeated(copied_table):
    editor, server = copied_table
    [handout_id] = server.attributes
    first_text = server.get_text(handout_id)

    # The write reads back at first, and is then reverted.
    editor.run_command("/unnerved set Ada fear=2")
    editor.wait_for_copy()
    server.blobs[handout_id]["gmnotes"] = first_text
    editor.skip_delays()
    expect(get_notices(editor)).to_contain_text("Roll20 did not keep the copy")
    editor.submit_chat("/unnerved doctor")
    expect(editor.panel.get_by_role("dialog")).to_contain_text("MISSING: A verified copy")

    # The next visit makes up for what a closed tab had not written.
    server.should_drop_writes = True
    editor.load_game()
    expect(get_notices(editor)).to_contain_text("Roll20 did not keep the copy")
    server.should_drop_writes = False
    editor.skip_delays()
    editor.wait_for_copy()
    editor.skip_delays()
    expect(editor.open_campaigns_dialog()).to_contain_text("were read back from the handout")
    expect(get_notices(editor)).to_have_count(0)
    assert list(server.attributes) == [handout_id]

    editor.click_panel_button("Delete this table from this browser")
    editor.click_panel_button("Delete")
    editor.panel.get_by_role("dialog").get_by_role("button", name="Load this copy").click()
    expect(editor.panel.get_by_role("dialog")).to_contain_text("It matches")
    editor.click_panel_button("Close")
    assert export_table(editor).status("Ada")["fear"] == 2


def test_commands_run_when_no_copy_can_be_written(open_editor):
    editor = open_editor(create_cleric(), missing_globals=["Campaign.handouts"])
    editor.run_command("/unnerved set Ada fear=1")
    editor.open_panel()
    expect(get_notices(editor)).to_contain_text("cannot use Roll20’s handouts")

    editor.load_game(missing_globals=[], missing_handout_methods=["updateBlobs"])
    expect(get_notices(editor)).to_contain_text("cannot use Roll20’s handouts")
    editor.run_command("/unnerved set Ada fear=2")

    header_key = f"table/{editor.game['id']}"
    header = editor.read_storage()[header_key]
    header["shelves"].append(f"{header_key}/damaged/large")
    editor.write_storage({header_key: header, header["shelves"][-1]: "A" * 8_000_000})
    editor.load_game(missing_handout_methods=[])
    expect(get_notices(editor)).to_contain_text("too large for a handout")
    assert editor.page.evaluate("Campaign.handouts.models.length") == 0
