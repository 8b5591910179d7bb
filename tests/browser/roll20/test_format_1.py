"""Extension storage in format 1 must open, render, continue and undo as it did when recorded.

The fixture holds every storage key, the Roll20 game, and what the recording version showed.
"""

import json
import re

from playwright.sync_api import expect

from tests.browser.roll20.games import create_cleric
from tests.support.paths import FIXTURES

FIXTURE = json.loads((FIXTURES / "format-1/roll20-storage.json").read_bytes())
# Format 2 marks the source of a secret check, which was recorded without the mark.
SECRET_FEAR = "Afraid of The Whisperer: −1d to actions and saves"
UPDATED_PHRASES = {SECRET_FEAR: f"{SECRET_FEAR}, source secret"}
# Version 1.0.0 also posted each row's dice, the odds and a hint. A status still has the dice.
OMITTED_PHRASE = re.compile(r"Actions .*on d|To roll|.*% to pass$|This check is due")
CHECK_DICE = re.compile(r"\(\d*d\d+: .* = (\d+)\)")
ROUND_DICE = re.compile(r"(?<=\d) \([\d +]+\)")


def list_expected_phrases(message, label):
    """Return the recorded facts of a row, as today's message words them."""
    if label == "To play":  # a new cue is picked from more variants than were recorded
        return []
    return [
        UPDATED_PHRASES.get(phrase, CHECK_DICE.sub(r"(\1)", ROUND_DICE.sub("", phrase)))
        for phrase in message["rows"][label].split(" · ")
        if message["title"] == "Status" or not OMITTED_PHRASE.match(phrase)
    ]


def get_row_text(message, label):
    """Return the row of `label`. A shared row has the verdict as its label, and the names first."""
    if label in message["rows"]:
        return message["rows"][label]
    [text] = [
        "\n".join([verdict + item.removeprefix(label), *lines])
        for verdict, shared_text in message["rows"].items()
        for names, *lines in [shared_text.split("\n")]
        for item in names.split(", ")
        if item.partition(" (")[0] == label
    ]
    return text


def assert_step_replays(editor, step):
    """Run `step["command"]`. Each row must contain its recorded phrases, and may add others."""
    command, expected_messages = step["command"], []
    for message in step["messages"]:
        # Version 1.0.0 whispered the odds of a public request, in rows of their own.
        is_odds = message["recipients"] == ["gm"] and "Bats" in message["title"]
        if not is_odds or "Note" in message["rows"]:
            expected_messages.append(
                message | {"rows": {"Note": "To roll"}} if is_odds else message
            )
    messages = editor.run_command(
        command, faces=step["faces"], message_count=len(expected_messages)
    )
    for message, expected in zip(messages, expected_messages, strict=True):
        assert message["recipients"] == expected["recipients"], command
        assert message["title"] == expected["title"], command
        for label in expected["rows"]:
            text = get_row_text(message, label)
            for phrase in list_expected_phrases(expected, label):
                assert phrase in text, (command, label)


def assert_fixture_replays(editor):
    # Without the campaign id, only the stored `named/` key can locate the table.
    status_step = FIXTURE["play_steps"][0]
    editor.load_game(**FIXTURE["game"] | {"missing_globals": ["campaign_id"]})
    # Version 1.0.0 did not record whether Cal's dementia was written on the sheet.
    question = {"recipients": ["gm"], "title": "Cal", "rows": {}}
    assert_step_replays(editor, status_step | {"messages": [question, *status_step["messages"]]})

    editor.load_game(**FIXTURE["game"])
    editor.wait_for_messages()
    for text in FIXTURE["board_texts"]:
        expect(editor.panel.get_by_text(text).first).to_be_visible()
    assert editor.iframe.bounding_box() == FIXTURE["iframe_bounds"]
    editor.click_panel_button("Results")
    for text in FIXTURE["card_texts"]:
        expect(editor.panel.locator(".feed")).to_contain_text(text)

    editor.enable_real_dice()
    for step in [*FIXTURE["play_steps"], *FIXTURE["undo_steps"]]:
        assert_step_replays(editor, step)


def test_format_1_storage_opens_continues_and_undoes_at_default_quota(open_editor):
    editor = open_editor(create_cleric())
    editor.run_command("/unnerved status Ada")
    editor.write_storage(FIXTURE["storage"])
    # Version 1.0.0 could fill the default quota, and the migration needs more space.
    with editor.fill_storage():
        assert editor.run_command("/unnerved remove Ada")[0]["rows"] == {"Ada": "Removed"}
        assert_fixture_replays(editor)
