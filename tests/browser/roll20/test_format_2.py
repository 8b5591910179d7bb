"""The extension's storage and the handout that version 2.0.0 wrote each give the whole table.

Ada's player has written her dementia on the sheet, and the GM has removed one token's marker.
`tests/unit/test_format_2.py` replays the whole recording.
"""

import pytest

from tests.browser.roll20.handout_server import HandoutServer
from tests.support.observations import observe_state
from tests.support.recordings import apply_changes, assert_observations, load_fixture
from tests.support.roll20_storage import decode_table
from tests.support.rpc_client import RpcClient


def observe_stored_table(editor):
    documents = decode_table(editor.read_storage(), editor.game["id"])
    return observe_state(RpcClient(documents=documents, has_read_only_sheets=True))


@pytest.mark.parametrize("source", ["storage", "handout"])
def test_format_2_table_opens_continues_and_undoes(connect_editor, source):
    fixture, server = load_fixture(2, "roll20-storage"), HandoutServer()
    game, expected = fixture["game"], fixture["expected"]
    editor = connect_editor(game | {"id": 0, "characters": []}, HandoutServer())
    editor.run_command("/unnerved time rounds=1")  # starts the panel, which can reach the storage
    editor.game = game
    editor.remove_game_storage()
    if source == "storage":
        editor.write_storage(fixture["storage"])
    editor.page.close()

    server.attributes, server.blobs = (fixture["handouts"][key] for key in ("attributes", "blobs"))
    editor = connect_editor(game, server)
    if source == "handout":
        editor.open_panel()
        editor.panel.get_by_role("button", name="Load this copy").press("Enter")
    editor.wait_for_copy(2 if source == "handout" else 1)
    editor.run_command("/unnerved status party")
    assert_observations(observe_stored_table(editor), expected["opened"])
    assert editor.page.evaluate("fakeRoll20.tabletop.listTokens()") == game["tabletop"]["tokens"]

    step = expected["continuation"][0]
    if source == "storage":
        editor.receive_message(**fixture["pending_roll"])
        editor.wait_for_messages(2)
    else:  # players' rolls are left to the browser that made the last change
        editor.enable_real_dice()
        editor.run_command(step["command"], faces=step["dice"])
    answered = apply_changes(expected["opened"], step["changes"])
    assert_observations(observe_stored_table(editor), answered, "after Ben's roll")
    editor.run_command("/unnerved undo")
    assert observe_stored_table(editor)["status Ben"]["fear"] == 0
