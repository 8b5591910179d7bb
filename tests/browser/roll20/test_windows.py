"""Play across windows: a popped-out chat, a second tab, a second GM, and a replaced table."""

from playwright.sync_api import expect

from py_rules import Table
from tests.browser.compatibility.webdriver import wait_until
from tests.browser.roll20.driver import ROLL20_ORIGIN
from tests.browser.roll20.games import (
    create_cleric,
    create_game,
    create_monster,
    create_tabletop,
    create_token,
)
from tests.browser.roll20.handout_server import HandoutServer

POPOUT_URL = f"{ROLL20_ORIGIN}/editor/popoutchat"
STALL_SAVE_SCRIPT = """() => {
  const { local } = chrome.storage;
  const { set } = local;
  local.set = async (items) => {
    if (Object.keys(items).some((key) => key.startsWith("table/"))) {
      local.set = set;
      await new Promise((resolve) => { window.resumeSave = resolve; });
    }
    return set.call(local, items);
  };
}"""
HAS_PENDING_LOCK_SCRIPT = "async () => (await navigator.locks.query()).pending.length > 0"
HAS_MARKERS_SCRIPT = """(expected) =>
  fakeRoll20.tabletop.listTokens().map((token) => token.statusmarkers).join("|") === expected"""


def test_popped_out_chat_takes_commands_rolls_and_buttons(open_editor):
    editor = open_editor(create_cleric(), create_cleric("Odo", "-bob"))
    context = editor.page.context
    with (
        context.route(
            POPOUT_URL, lambda route: route.fulfill(content_type="text/html", body="<p>")
        ),
        editor.page.expect_popup() as popup,
    ):
        editor.page.get_by_role("button", name="Pop out").click()
        popout = popup.value
        chat_input, messages = popout.get_by_label("Chat"), popout.locator(".message")
        chat_input.fill("/morale Ada secret source=Idol dc=1")
    chat_input.press("Enter")
    expect(messages.first).to_contain_text("(To GM)")

    chat_input.fill("/morale Odo Ada ask")
    popout.get_by_role("button", name="Send").click()
    gm_link = popout.get_by_role("link", name="Roll for the rest")
    gm_link.wait_for()
    editor.receive_message("-bob", "/roll 1d20", [15])
    expect(messages.last).to_contain_text("Holds (16)")
    gm_link.click()
    expect(messages.last).to_contain_text("Ada")
    public_texts = [item["text"] for item in editor.get_messages() if "all" in item["recipients"]]
    assert not any("Idol" in text or "/morale" in text for text in public_texts)
    assert editor.page.evaluate("fakeRoll20.hiddenLines") == []

    chat_input.fill("/morale Nobody")
    chat_input.press("Enter")
    expect(editor.toasts).to_be_in_viewport()
    expect(chat_input).to_have_value("/morale Nobody")
    popout.close()


def test_roll_counts_once_when_second_tab_overtakes_stalled_save(open_editor):
    editor = open_editor(create_cleric())
    request, _ = editor.run_command("/morale Ada ask", message_count=2)
    second_tab = open_editor(*editor.game["characters"], id=editor.game["id"])
    second_tab.run_command("/unnerved status Ada")
    roll = "-alice", request["buttons"][0]["target"], [15]
    roll_id = editor.page.evaluate("fakeRoll20.createMessageId()")

    editor.panel_frame.evaluate(STALL_SAVE_SCRIPT)
    editor.receive_message(*roll, id=roll_id)
    wait_until(lambda: editor.panel_frame.evaluate("'resumeSave' in window"), "the first save")
    second_tab.receive_message(*roll, id=roll_id)
    wait_until(lambda: editor.page.evaluate(HAS_PENDING_LOCK_SCRIPT), "the second save")
    editor.panel_frame.evaluate("resumeSave()")
    assert editor.wait_for_messages(2)[1]["rows"] == {"Ada": "Holds (16)"}
    _, status = second_tab.run_command("/unnerved status Ada", message_count=2)
    assert status["title"] == "Status"


def test_command_waits_for_copy_that_other_gm_has_announced(limited_context, connect_editor):
    server, game = HandoutServer(), create_game(create_cleric())
    first_gm, *players = game["players"]
    second_gm = {"id": "-gm2", "displayname": "Second GM"}
    first = connect_editor(game | {"players": [first_gm, second_gm, *players]}, server)
    first.run_command("/unnerved set Ada fear=1")
    first.wait_for_copy()
    [first_id] = server.attributes
    second = connect_editor(
        game | {"players": [second_gm, first_gm, *players]}, server, limited_context
    )
    second.open_panel()
    second.panel.get_by_role("button", name="Load this copy").press("Enter")
    second.wait_for_copy(2)
    first.receive_handouts()

    # The first GM's upload is slow: only the announcement arrives before the next command.
    first.page.evaluate("fakeRoll20.pauseAfterNextSave()")
    first.run_command("/unnerved set Ada fear=3")
    stamps = server.attributes[first_id]
    wait_until(lambda: first.get_messages() and stamps["notes"] > stamps["gmnotes"], "a save")
    second.receive_handouts()
    second.submit_chat("/unnerved status Ada")
    first.page.evaluate("fakeRoll20.resumeRequests()")
    wait_until(lambda: second.receive_handouts() or second.get_messages(), "the status")
    assert "on d12" in second.get_messages()[0]["rows"]["Ada"]


def test_pasted_token_is_a_question_and_replaced_table_leaves_no_marker(open_editor):
    ada, beastman = create_cleric(), create_monster("Beastman")
    tokens = [create_token(ada), create_token(beastman), create_token(beastman)]
    editor = open_editor(ada, beastman, tabletop=create_tabletop(*tokens))
    editor.page.wait_for_function("(id) => fakeRoll20.tabletop.isLoaded(id)", arg=tokens[0]["id"])
    editor.run_command("/unnerved set Beastman note=Wounded")
    editor.page.evaluate("(id) => fakeRoll20.tabletop.pasteToken(id, '-copy')", tokens[1]["id"])
    editor.page.evaluate("(id) => fakeRoll20.tabletop.deleteToken(id)", tokens[1]["id"])
    editor.submit_chat("/unnerved status Beastman")
    editor.panel.get_by_role("button", name="Yes, keep their conditions").press("Enter")
    assert editor.wait_for_messages()[0]["text"].count("Wounded") == 2

    editor.run_command("/unnerved set Ada fear=2")
    editor.page.wait_for_function(HAS_MARKERS_SCRIPT, arg="screaming@2||")
    file = {"name": "empty.json", "mimeType": "", "buffer": Table().dumps().encode()}
    editor.open_campaigns_dialog().get_by_label("Import a file").set_input_files(file)
    editor.click_panel_button("Replace")
    expect(editor.panel.get_by_text("bring in the party now")).to_be_visible()
    stored_tokens = editor.page.evaluate("fakeRoll20.tabletop.listTokens()")
    editor.load_game(tabletop=create_tabletop(*stored_tokens))
    editor.run_command("/unnerved status Ada")
    editor.page.wait_for_function(HAS_MARKERS_SCRIPT, arg="||")
