"""`/unnerved doctor` in Roll20's chat."""

from playwright.sync_api import expect

from tests.browser.roll20.games import create_cleric


def test_doctor_reports_working_and_missing_features(open_editor):
    editor = open_editor(create_cleric(), missing_globals=["BackboneFirebase"])
    editor.submit_chat("/unnerved doctor")
    lines = editor.panel.get_by_role("dialog", name="Unnerved doctor").get_by_role("listitem")
    expect(lines.first).to_contain_text("MISSING: Loading a sheet’s attributes. Open a sheet")
    expect(lines.filter(has_text="The journal’s characters")).to_contain_text("ok: ")
    expect(editor.chat_input).to_have_value("")
    assert editor.get_messages() == []

    editor.click_panel_button("Copy for a bug report")
    expect(editor.panel.get_by_role("button", name="Copied")).to_be_visible()
    editor.chat_input.press("ControlOrMeta+v")
    assert "\nok: The chat box\n" in editor.chat_input.input_value()
