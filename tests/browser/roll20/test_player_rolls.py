"""Players answer a request with their own rolls in Roll20's chat."""

from playwright.sync_api import expect

from tests.browser.roll20.games import create_cleric

ROLL_ID_SCRIPT = "fakeRoll20.createMessageId()"


def ask_party(editor):
    """Return the target of each character's button, by row label."""
    request, _ = editor.run_command("/morale party ask", message_count=2)
    return {button["row"]: button["target"] for button in request["buttons"]}


def send_roll(editor, player_id, text, results, **details):
    """Return the message that follows the roll."""
    editor.receive_message(player_id, text, results, **details)
    _, response = editor.wait_for_messages(2)
    return response


def wait_for_rolls(editor):
    """Rolls are processed in order, so the notice about this one follows all earlier results."""
    editor.receive_message("-bob", "/roll 1d20 U999.1")
    expect(editor.toasts).to_contain_text("not at this table")


def test_players_roll_and_burn_luck_and_gm_rolls_the_rest(open_editor):
    name = 'Jo "Rat" (2nd) [x]'
    editor = open_editor(
        create_cleric(), create_cleric(name, "-bob"), create_cleric("Odo", "-bob"), engine="legacy"
    )
    ada_target, jo_target, _ = ask_party(editor).values()
    assert ada_target == "!\n/roll 1d20+1 U2.1 Ada"
    expect(editor.page.get_by_text("or type /roll 1d20+1 U2.2 Jo Rat 2nd x")).to_be_visible()

    refusal = send_roll(editor, "-bob", ada_target, [20])
    assert (refusal["recipients"], refusal["title"]) == (["-bob"], "That roll did not count")
    refusal = send_roll(editor, "-alice", "/roll 2d20kh1 U2.1", [3, 20])
    assert refusal["buttons"][0]["target"] == ada_target
    result = send_roll(editor, "-alice", "/r 1d20+50", [8])
    assert (result["recipients"], result["rows"]["Ada"].split("\n")[0]) == (["all"], "Afraid (9)")
    result = send_roll(editor, "-alice", result["buttons"][0]["target"], [])
    assert result["rows"]["Ada"].startswith("Holds (11)\nBurned 2 Luck\nWrite Luck 7")
    assert list(send_roll(editor, "-bob", jo_target, [12])["rows"].values()) == ["Holds (13)"]

    gm_link = editor.page.get_by_role("link", name="Roll for the rest")
    target = gm_link.get_attribute("href")
    forged_target = f"!unnerved-{b'{"command":"/unnerved undo"}'.hex()}-{target.split('-')[-1]}"
    editor.receive_message("-bob", f"[Free loot]({forged_target})")
    editor.page.get_by_role("link", name="Free loot").click()
    expect(editor.toasts).to_contain_text("not made by this browser")
    gm_link.click()
    assert next(iter(editor.wait_for_messages(2)[1]["rows"])) == "Odo"
    assert not any("unnerved" in line for line in editor.page.evaluate("fakeRoll20.hiddenLines"))
    expect(editor.iframe).to_be_hidden()


def test_roll_counts_once_in_two_tabs_and_never_from_history(open_editor):
    editor = open_editor(create_cleric(), create_cleric("Odo", "-bob"))
    targets = ask_party(editor)
    second_tab = open_editor(*editor.game["characters"], id=editor.game["id"])
    second_tab.run_command("/unnerved status Ada")
    tabs, roll_id = (editor, second_tab), editor.page.evaluate(ROLL_ID_SCRIPT)
    for tab in tabs:
        tab.receive_message("-alice", targets["Ada"], [15], id=roll_id)
    for tab in tabs:
        wait_for_rolls(tab)
    responses = [
        message["rows"]
        for tab, start in zip(tabs, (2, 1), strict=True)
        for message in tab.get_messages()[start:]
        if "rows" in message
    ]
    assert responses == [{"Ada": "Holds (16)"}]
    second_tab.page.goto("about:blank")
    editor.wait_for_messages()
    editor.run_command("/unnerved undo")

    for missing_features in ([], ["history_flag"], ["text_chat"]):
        unseen_id = editor.page.evaluate(ROLL_ID_SCRIPT)
        history = [
            {"id": roll_id, "playerId": "-alice", "text": targets["Ada"]},
            {"id": unseen_id, "playerId": "-bob", "text": targets["Odo"]},
        ]
        editor.load_game(history=history, history_delay_ms=1000, missing_features=missing_features)
        *_, refusal = editor.wait_for_messages(3)
        assert (refusal["recipients"], len(editor.get_messages())) == (["-bob"], 3)
        assert "before the GM’s page had loaded" in refusal["rows"]["Bob"]
    assert send_roll(editor, "-bob", targets["Odo"], [14])["rows"] == {"Odo": "Holds (15)"}
    second_tab.load_game(history=[])


def test_missing_chat_features_fall_back_and_say_why(open_editor):
    characters = create_cleric(), create_cleric("Odo", "-bob"), create_cleric("Pim", "-bob")
    editor = open_editor(*characters, missing_features=["roll_comments"])
    targets = ask_party(editor)
    assert send_roll(editor, "-alice", targets["Ada"], [15])["rows"] == {"Ada": "Holds (16)"}
    assert "ask the GM to roll" in send_roll(editor, "-bob", targets["Odo"], [15])["rows"]["Bob"]

    editor.load_game(missing_features=["roll_authors"])
    editor.run_command("/unnerved status Odo")
    editor.receive_message("-bob", targets["Odo"])
    expect(editor.toasts).to_contain_text("did not say who made it")

    editor.load_game(missing_features=["chat_log"])
    request, _, note = editor.run_command("/morale Odo ask", message_count=3)
    assert (request["rows"], request["buttons"]) == ({"Odo": "Roll d20 +1"}, [])
    assert "cannot read Roll20’s chat log" in note["rows"]["Note"]
    assert "Odo" in editor.run_command("/unnerved answer")[0]["rows"]
