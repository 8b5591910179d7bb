"""The extension in the GM's language."""

from playwright.sync_api import expect

from tests.browser.roll20.games import create_cleric
from tests.support.translations import get_translation


def test_chosen_language_reaches_the_panel_the_frame_and_chat(open_editor):
    editor = open_editor(create_cleric())
    editor.open_panel()
    for button_name in ("Menu", "Settings", "Deutsch"):
        editor.click_panel_button(button_name)
    expect(editor.panel.locator("html")).to_have_attribute("lang", "de")
    hide_label = get_translation("de", "roll20.frame.hide")
    expect(editor.page.get_by_role("button", name=hide_label)).to_be_visible()
    [message] = editor.run_command("/morale party")
    assert message["title"].startswith(get_translation("de", "title.check.dcc"))
