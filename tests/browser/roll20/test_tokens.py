"""Selected tokens and status markers, on both of Roll20's engines and with each feature absent."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.roll20.games import create_cleric, create_monster, create_tabletop, create_token
from tests.support.real_dice import enter_dice


def control_tabletop(editor, method, *arguments):
    script = "([method, args]) => fakeRoll20.tabletop[method](...args)"
    return editor.page.evaluate(script, [method, arguments])


def select_tokens(editor, *tokens):
    token_ids = [token["id"] for token in tokens]
    editor.page.wait_for_function(
        "(ids) => ids.every((id) => window.fakeRoll20?.tabletop.isLoaded(id))", arg=token_ids
    )
    control_tabletop(editor, "selectTokens", token_ids)


def wait_for_markers(editor, *expected_markers):
    """`expected_markers` has an item for each of the game's stored tokens."""
    editor.page.wait_for_function(
        """(expected) => expected ===
          fakeRoll20.tabletop.listTokens().map((token) => token.statusmarkers).join("|")""",
        arg="|".join(expected_markers),
    )


def reload_with_tokens(editor):
    tokens = control_tabletop(editor, "listTokens")
    editor.load_game(tabletop=editor.game["tabletop"] | {"tokens": tokens})


@pytest.mark.parametrize("engine", ["legacy", "jumpgate"])
def test_selected_mob_is_checked_marked_and_cleared(open_editor, engine):
    ada, beastman = create_cleric(), create_monster("Beastman")
    tokens = [
        create_token(ada, statusmarkers="skull@3"),
        create_token(beastman),
        create_token(beastman, statusmarkers="tread"),
        create_token(beastman, name="Lurker", layer="gmlayer"),
        create_token(None, name="Torch"),
        create_token(None, layer="map"),
    ]
    editor = open_editor(ada, beastman, tabletop=create_tabletop(*tokens), engine=engine)
    editor.enable_real_dice()
    select_tokens(editor, *tokens[:5])
    editor.submit_chat("/morale")
    select_tokens(editor)  # The command keeps the selection that it was given with.
    enter_dice(editor.panel, [5, 5, 5, 5])
    note, card, whisper = editor.wait_for_messages(3)
    assert (note["recipients"], card["recipients"]) == (["gm"], ["all"])
    assert "Torch" in note["text"]
    assert len(set(re.findall(r"Beastman\W\w\w", card["text"]))) == 2
    assert "Lurker" not in card["text"]
    assert (whisper["recipients"], "Lurker" in whisper["text"]) == (["gm"], True)
    wait_for_markers(editor, "skull@3,screaming@1", "tread", "tread", "", "", "")

    editor.run_command("/unnerved undo")
    wait_for_markers(editor, "skull@3", "", "tread", "", "", "")
    editor.run_command("/unnerved set Beastman fleeing=yes")
    editor.run_command("/unnerved set Ada fear=2")
    wait_for_markers(editor, "skull@3,screaming@2", "tread", "tread", "", "", "")
    control_tabletop(editor, "pasteToken", tokens[1]["id"], "-copy")
    wait_for_markers(editor, "skull@3,screaming@2", "tread", "tread", "", "", "", "")

    editor.game["tabletop"]["page_ids"].reverse()  # The marked page is now not loaded.
    reload_with_tokens(editor)
    editor.run_command("/unnerved markers off")
    wait_for_markers(editor, "skull@3", "", "tread", "", "", "", "")


def test_token_without_sheet_is_typed_in_once(open_editor):
    tokens = [create_token(None, name="Zombie") for _ in range(2)]
    editor = open_editor(tabletop=create_tabletop(*tokens))
    select_tokens(editor, *tokens)
    editor.submit_chat("/unnerved status")
    dialog = editor.panel.get_by_role("dialog")
    expect(dialog).to_contain_text("represents no sheet: Zombie")
    editor.click_panel_button("Type in: DCC")
    dialog.get_by_label("Will save").fill("4")
    dialog.get_by_label("Will save").press("Enter")
    assert editor.wait_for_messages(2)[1]["text"].count("Will +4") == 2


def test_each_absent_feature_falls_back_and_says_why(open_editor):
    ada = create_cleric()
    token = create_token(ada)
    editor = open_editor(ada)

    def load_without(*missing):
        editor.load_game(tabletop=create_tabletop(token, missing=missing))

    for feature in ("d20", "pages", "activePage"):
        load_without(feature)
        select_tokens(editor, token)
        editor.submit_chat("/morale")
        expect(editor.toasts).to_contain_text("cannot read which tokens are selected")
        assert "Ada" in editor.run_command("/unnerved status Ada")[0]["text"]

    load_without("save")
    editor.run_command("/unnerved set Ada fear=1")
    expect(editor.toasts).to_contain_text("did not let Unnerved change")
    editor.submit_chat("/unnerved doctor")
    expect(editor.panel.get_by_role("dialog")).to_contain_text(
        "MISSING: Changing a token’s markers"
    )

    load_without("playerpageid", "token_markers", "fullyLoadPage")
    editor.run_command("/unnerved status Ada")
    wait_for_markers(editor, "screaming@1")
