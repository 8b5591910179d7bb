"""Behavior when Roll20's page or the browser lacks something that the extension depends on."""

from playwright.sync_api import expect

from tests.browser.roll20.games import create_cleric


def test_commands_run_without_roll20_globals(open_editor):
    editor = open_editor(create_cleric())
    editor.run_command("/unnerved set Ada fear=1")

    editor.load_game(missing_globals=["BackboneFirebase"])
    expect(editor.toasts).to_contain_text("cannot find Roll20’s way of loading attributes, for Ada")

    editor.load_game(missing_globals=["Campaign", "campaign_id", "is_gm"])
    assert "on d16" in editor.run_command("/unnerved status Ada")[0]["rows"]["Ada"]
    editor.open_panel()
    for cause in ("this game’s id", "whether you are the GM", "cannot find Roll20’s journal"):
        expect(editor.panel.get_by_role("region", name="Notices")).to_contain_text(cause)


def test_unsent_message_can_be_copied_or_resent(open_editor):
    editor = open_editor(create_cleric())
    editor.run_command("/unnerved status Ada")
    editor.open_panel()
    editor.page.evaluate("document.querySelector('#textchat-input').id = 'moved'")
    editor.click_panel_button("Check")
    editor.panel.get_by_role("button", name="Roll for").click()
    notices = editor.panel.get_by_role("region", name="Notices")
    expect(notices).to_contain_text("cannot find Roll20’s chat box")

    notices.get_by_role("button", name="Copy for Roll20").click()
    expect(notices.get_by_role("button", name="Copied")).to_be_visible()
    editor.chat_input.press("ControlOrMeta+v")
    editor.chat_input.press("Enter")
    [pasted_message] = editor.wait_for_messages()
    assert pasted_message["title"] == "Morale check · DC 11"

    editor.page.evaluate("document.querySelector('#moved').id = 'textchat-input'")
    notices.get_by_role("button", name="Try again").click()
    assert editor.wait_for_messages() == [pasted_message]
    expect(notices).to_be_hidden()

    editor.click_panel_button("Results")
    editor.click_panel_button("Copy for Roll20")
    expect(editor.panel.get_by_role("button", name="Copied")).to_be_visible()
    editor.chat_input.press("ControlOrMeta+v")
    expect(editor.chat_input).to_have_value(pasted_message["text"])
