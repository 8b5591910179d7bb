"""Macros and token actions give commands, but only the GM's own."""

import pytest
from playwright.sync_api import expect

from tests.browser.roll20.games import create_cleric, create_monster

SECRET_COMMAND = "/morale Ada secret source=Doppelganger"
MACROS = {
    "Dread": f"Something stirs.\n!{SECRET_COMMAND} dc=?{{DC|Easy,8|Hard,15}}",
    "Greet": "Hello",
    "Named": "/morale @{selected|token_name}",
}


def press_macro(editor, name):
    editor.page.locator("#macrobar").get_by_role("button", name=name).click()


def open_loaded_editor(open_editor, **options):
    editor = open_editor(
        create_cleric() | {"abilities": {"Trick": "/unnerved set Ada immune=yes"}},
        create_monster("Orc") | {"abilities": {"Rout": "/morale Orc"}},
        macros=MACROS,
        **options,
    )
    editor.run_command("/unnerved status Ada")
    return editor


@pytest.mark.parametrize(
    ("engine", "missing_features"), [("jumpgate", []), ("legacy", ["macro_calls"])]
)
def test_only_gms_own_macros_run_and_players_see_no_command(open_editor, engine, missing_features):
    editor = open_loaded_editor(open_editor, engine=engine, missing_features=missing_features)
    editor.page.once("dialog", lambda dialog: dialog.accept("hard"))
    press_macro(editor, "Dread")
    speech, card = editor.wait_for_messages(2)
    assert speech["text"] == "Something stirs."
    assert (card["recipients"], card["title"]) == (["gm"], "Morale check · Doppelganger · DC 15")
    press_macro(editor, "Rout")
    assert "Orc" in editor.wait_for_messages()[0]["rows"]
    press_macro(editor, "Greet")
    assert editor.wait_for_messages()[0]["text"] == "Hello"
    press_macro(editor, "Named")
    expect(editor.toasts).to_contain_text("cannot fill in @{selected|token_name}")
    editor.toasts.get_by_role("button", name="Dismiss").click()

    for text in ("/morale Orc", "!/morale Orc", "/w gm /morale Orc", "[Look](!&#13;/morale Orc)"):
        editor.receive_message("-bob", text, speaker="Judge")
    editor.page.get_by_role("link", name="Look").click()
    press_macro(editor, "Trick")
    expect(editor.toasts.filter(has_text="has not run")).to_have_count(2)
    assert len(editor.wait_for_messages(3)) == 3
    editor.toasts.filter(has_text="immune=yes").get_by_role("button", name="Run it").click()
    [edit] = editor.wait_for_messages()
    assert edit["title"] == "The GM's edit"
    assert "Doppelganger" not in str(editor.page.evaluate("fakeRoll20.hiddenLines"))

    editor.load_game(history=[{"playerId": "-gm", "text": "/morale Orc"}])
    editor.wait_for_messages()
    assert [message["title"] for message in editor.run_command("/unnerved status Orc")] == [
        "Status"
    ]


def test_macro_that_cannot_be_intercepted_is_reported_and_shown_to_nobody(open_editor):
    editor = open_editor(create_cleric(), macros=MACROS, missing_features=["text_chat"])
    expect(editor.toasts).to_contain_text("cannot find where Roll20 sends a macro")
    press_macro(editor, "Dread")
    assert [message["text"] for message in editor.wait_for_messages()] == ["Something stirs."]
    assert editor.run_command(f"!{SECRET_COMMAND}")[0]["recipients"] == ["gm"]
