"""The grid of real dice in the panel."""

from playwright.sync_api import expect

from tests.browser.roll20.games import create_cleric


def test_chat_command_opens_hidden_grid_with_focus_and_setting_survives_reload(open_editor):
    editor = open_editor(create_cleric())
    editor.enable_real_dice()
    editor.page.get_by_role("button", name="Hide").click()
    editor.submit_chat("/morale Ada")
    expect(editor.panel.get_by_role("textbox", name="Ada: d20")).to_be_focused()
    editor.page.keyboard.type("15\n")
    expect(editor.panel.get_by_role("button", name="Confirm")).to_be_focused()
    editor.page.keyboard.press("Enter")
    [card] = editor.wait_for_messages(1)
    assert card["rows"]["Ada"] == "Holds (16)"

    editor.load_game()
    editor.submit_chat("/morale Ada")
    expect(editor.panel.get_by_role("textbox", name="Ada: d20")).to_be_visible()
