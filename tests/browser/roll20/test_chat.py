"""The extension shares Roll20's chat input with the GM, and its page with other scripts."""

import json
import re

from playwright.sync_api import expect

from tests.browser.roll20.games import create_cleric
from tests.support.axe import find_accessibility_violations
from tests.support.paths import DOCS

MANUAL_PATH = DOCS / "roll20.md"
SYNTAX_SAMPLES = [
    "[[1d6]]",
    "@{Ada|luck} ?{Sure} %{Ada|x}",
    "x}} {{y=z",
    "/desc #macro **b** ``c``",
    "[a](https://example.test/a.png)",
    "&#91;&lbrack; %NEWLINE% <b>",
    "name",
    "7",
]


def test_chat_input_keeps_other_messages_and_drafts(open_editor):
    editor = open_editor(create_cleric())
    other_texts = ["hello /morale Ada", "/moraleboost", "/roll 1d20"]
    assert [editor.run_command(text)[0]["text"] for text in other_texts] == other_texts
    editor.submit_chat("!fear")
    assert editor.page.evaluate("fakeRoll20.hiddenLines") == ["!fear"]
    expect(editor.iframe).not_to_have_attribute("src", re.compile("."))

    editor.chat_input.fill("/morale Ada")
    editor.chat_input.press("Shift+Enter")
    editor.page.keyboard.type("It rises.")
    editor.page.get_by_label("Speaking as").select_option("Ada")
    editor.page.get_by_role("button", name="Send").click()
    editor.chat_input.fill("half a thought")
    editor.chat_input.press("Home")
    speech, card = editor.wait_for_messages(2)
    assert (speech["speaker"], speech["text"], card["speaker"]) == ("Ada", "It rises.", "Judge")
    editor.page.keyboard.type("Only ")
    expect(editor.chat_input).to_have_value("Only half a thought")
    expect(editor.page.get_by_label("Speaking as")).to_have_value("Ada")

    editor.open_panel()
    editor.click_panel_button("Results")
    command_input = editor.panel.get_by_role("combobox", name="Command")
    command_input.fill("/morale Ada")
    command_input.press("Enter")
    editor.wait_for_messages()
    expect(command_input).to_have_value("")
    editor.page.keyboard.type("/f")
    expect(command_input).to_have_value("/f")
    expect(editor.chat_input).to_have_value("Only half a thought")

    editor.submit_chat("/MORALE Adda")
    expect(editor.toasts).to_contain_text("Nobody here is called “Adda”")
    expect(editor.chat_input).to_have_value("/MORALE Adda")
    editor.chat_input.clear()
    editor.chat_input.press("ArrowUp")
    expect(editor.chat_input).to_have_value("/MORALE Adda")
    assert len(editor.get_messages()) == len(other_texts) + 3


def test_roll20_syntax_in_user_text_is_not_interpreted(open_editor):
    editor = open_editor(*map(create_cleric, [*SYNTAX_SAMPLES, "two\n/desc lines"]))
    user_text = " ".join(SYNTAX_SAMPLES)
    [card] = editor.run_command(f'/morale party dc=99 source="{user_text}"')
    [cue] = editor.run_command(f'/unnerved cue "name" text="{user_text}"')
    assert (card["interpretedSyntax"], cue["interpretedSyntax"]) == ([], [])
    assert card["title"].startswith("Morale check · ［［1d6］］ @｛Ada|luck｝")
    assert sum(" on d1" in text for text in card["rows"].values()) == len(SYNTAX_SAMPLES) + 1
    assert "%NEWLINE%" not in cue["text"]
    request, _ = editor.run_command("/morale party ask", message_count=2)
    assert request["interpretedSyntax"] == []
    assert len(request["buttons"]) == len(SYNTAX_SAMPLES) + 1
    assert editor.run_command(user_text)[0]["interpretedSyntax"]


def test_page_scripts_cannot_run_commands(open_editor):
    editor = open_editor(create_cleric())
    editor.run_command("/unnerved status Ada")
    editor.page.evaluate(
        """async () => {
          const args = ["/morale Ada dc=99"];
          const request = JSON.stringify({ id: 1, method: "runCommand", args });
          const iframe = document.querySelector("#unnerved").shadowRoot.querySelector("iframe");
          const iframeCopy = Object.assign(document.createElement("iframe"), { src: iframe.src });
          document.body.append(iframeCopy);
          await new Promise((resolve) => iframeCopy.addEventListener("load", resolve));
          for (const { contentWindow } of [iframe, iframeCopy]) {
            for (const token of [request, "", "pass", undefined]) {
              const { port1, port2 } = new MessageChannel();
              port1.onmessage = () => fakeRoll20.messages.push("unexpected response");
              contentWindow.postMessage(token, "*", [port2]);
              port1.postMessage(request);
            }
          }
          document.dispatchEvent(new CustomEvent("unnerved-editor", { detail: request }));
          document.querySelector("textarea").value = "/morale Ada dc=99";
          document.querySelector("#textchat-input button").click();
        }"""
    )
    expect(editor.toasts).to_contain_text("has not run")
    editor.toasts.get_by_role("button", name="Run it").evaluate("(button) => button.click()")
    [status] = editor.run_command("/unnerved status Ada")
    assert status["rows"]["Ada"].startswith("Actions and saves on d20")
    expect(editor.page.frame_locator("body > iframe").locator("body")).to_be_empty()


def test_extension_is_disabled_for_players(open_editor):
    editor = open_editor(create_cleric(), is_gm=False)
    expect(editor.toasts).to_contain_text("Only the GM needs Unnerved")
    editor.submit_chat("/morale Ada")
    expect(editor.toasts).to_contain_text("/morale Ada")
    expect(editor.iframe).to_have_count(0)
    assert editor.get_messages() == editor.get_loaded_sheet_names() == []


def test_panel_is_accessible_and_runs_manual_commands_help_and_shortcut(open_editor):
    editor = open_editor(create_cleric())
    editor.open_panel()
    expect(editor.panel.get_by_role("checkbox", name="Ada")).to_be_checked()
    assert find_accessibility_violations(editor.panel_frame) == []
    commands = re.findall(r"^    (/.*)", MANUAL_PATH.read_text("utf-8"), re.MULTILINE)
    assert commands
    for command in commands:
        assert editor.run_command(command)[0]["rows"], command

    editor.page.get_by_role("button", name="Hide").click()
    editor.submit_chat("/unnerved help")
    expect(editor.panel.get_by_text("/morale burn", exact=True)).to_be_visible()
    messages = editor.run_command("/unnerved status Ada")
    assert [message["title"] for message in messages] == ["Status"]  # the help is not posted

    editor.click_panel_button("Results")
    editor.panel.get_by_role("combobox", name="Command").press("F2")
    editor.page.keyboard.press("d")
    expect(editor.panel.locator(".clock")).to_contain_text("Day 2")


def test_manifest_requests_only_editor_and_storage(extension_directory):
    manifest = json.loads((extension_directory / "manifest.json").read_bytes())
    permissions = {key: value for key, value in manifest.items() if "permissions" in key}
    assert permissions == {"permissions": ["storage", "unlimitedStorage"]}
    patterns = [pattern for script in manifest["content_scripts"] for pattern in script["matches"]]
    assert all(pattern.startswith("https://app.roll20.net/editor") for pattern in patterns)
    assert manifest["content_security_policy"]["extension_pages"].startswith("default-src 'self';")


def test_rejected_undo_names_later_action_and_offers_to_undo_both(open_editor):
    editor = open_editor(create_cleric())
    editor.enable_real_dice()
    editor.run_command("/morale Ada", faces=[5])
    editor.run_command('/morale Ada source="<b>Ghouls</b>"', faces=[6])
    editor.submit_chat("/unnerved undo 2")  # action 1 imported Ada
    expect(editor.toasts).to_contain_text("<b>Ghouls</b>")
    expect(editor.chat_input).to_have_value("/unnerved undo 2")

    offer_button = editor.toasts.get_by_role("button", name="Undo both")
    offer_button.evaluate("(button) => button.click()")
    expect(editor.chat_input).to_have_value("/unnerved undo 2")
    offer_button.click()
    messages = editor.wait_for_messages(2)
    assert all(message["title"].startswith("Undone: ") for message in messages)
    assert [message["recipients"] for message in messages] == [["all"], ["all"]]
    assert messages[0]["rows"] == {"Ada": "Actions and saves on d20"}
    assert not any(message["interpretedSyntax"] for message in messages)
    expect(editor.toasts).to_have_count(0)
    expect(editor.chat_input).to_have_value("")
