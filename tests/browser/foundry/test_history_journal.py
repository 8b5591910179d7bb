"""The history journal is deleted, duplicated, shared or overwritten."""

import pytest
from playwright.sync_api import expect

from tests.browser.foundry.actors import create_ada, create_twelve_dice_character
from tests.browser.foundry.helpers import (
    click_button,
    get_status,
    locate_cards,
    run_command,
    wait_for_writer,
)

DELETE_SCRIPT = "await game.journal.contents[0].delete()"
DUPLICATE_SCRIPT = "await JournalEntry.create(game.journal.contents[0].toObject())"
SHARE_SCRIPT = "await game.journal.contents[0].update({ ownership: { default: 3 } })"
RESTORE_SCRIPT = """const { flags } = exportedEntry;
    await game.journal.contents[0].update({ flags }, { diff: false, recursive: false })"""
# Another world's export differs in its ids, and may have as many cards as this world's chat.
IMPORT_SCRIPT = """const { flags } = game.journal.contents[0].toObject();
    Object.assign(flags.unnerved, { entry: "otherWorldsEntry", claim: null });
    await game.journal.contents[0].update({ flags }, { diff: false, recursive: false })"""


def start_with_two_checks(start_world):
    """`exportedEntry` is the journal entry after the first check."""
    world = start_world(actors=[create_ada()])
    gm = world.log_in("gm")
    run_command(gm, "/morale Ada source=First", 20)
    gm.run_script("window.exportedEntry = game.journal.contents[0].toObject()")
    run_command(gm, "/morale Ada source=Second", 2)
    return world, gm


@pytest.mark.parametrize(
    "script",
    [
        pytest.param(DELETE_SCRIPT, id="deleted"),
        pytest.param(f"await JournalEntry.create(exportedEntry); {DELETE_SCRIPT}", id="copied"),
        pytest.param(RESTORE_SCRIPT, id="restored"),
        pytest.param(IMPORT_SCRIPT, id="imported"),
    ],
)
def test_card_of_lost_history_does_not_act_on_newer_check(start_world, script):
    world, gm = start_with_two_checks(start_world)
    gm.run_script(script)
    for source in ("Third", "Fourth"):
        run_command(gm, f"/morale Ada source={source}", 2)
    old_card = locate_cards(gm).filter(has_text="Second")
    click_button(old_card, "Undo")
    expect(old_card).to_contain_text("another history")
    assert get_status(gm, "Ada")["fear"] == 3
    assert len(world.get_documents("ChatMessage")) == 4
    assert "earlier cards" in "".join(gm.get_notifications())


def test_duplicating_and_sharing_journal_are_reported_and_keep_history(start_world):
    world, gm = start_with_two_checks(start_world)
    alice = world.log_in("alice")
    for script, notice in ((DUPLICATE_SCRIPT, "is a copy"), (SHARE_SCRIPT, "was shared")):
        gm.run_script(script)
        world.wait_until(lambda notice=notice: notice in "".join(gm.get_notifications()))
        assert not alice.run_script("return game.journal.some((entry) => entry.visible)")
    assert run_command(gm, "/morale Ada source=Third", 16)["id"] == 3
    gm.reload_page()
    assert "Undone: Morale check: Third" in run_command(gm, "/unnerved undo")["text"]
    click_button(locate_cards(gm).filter(has_text="Second"), "Undo")
    world.wait_until(lambda: get_status(gm, "Ada")["fear"] == 0)


@pytest.mark.parametrize("script", [DELETE_SCRIPT, RESTORE_SCRIPT], ids=["deleted", "restored"])
def test_custom_event_survives_loss_of_journal(start_world, script):
    world = start_world(system="risus", actors=[create_twelve_dice_character()])
    gm = world.log_in("gm")
    run_command(gm, "/unnerved time days=1")
    gm.run_script("window.exportedEntry = game.journal.contents[0].toObject()")
    run_command(gm, '/sanity event name="The drowned choir" tn=14')
    gm.run_script(script)
    gm.reload_page()
    wait_for_writer(gm)
    result = run_command(gm, "/sanity Bo event=the-drowned-choir", 6, 6, 6)
    assert "The drowned choir, TN 14" in result["text"]
    assert "damaged" not in "".join(gm.get_notifications())
    # Foundry's settings window shows each setting that has `config`.
    assert not gm.run_script("""return [...game.settings.settings.values()]
        .some(({ config, key, namespace }) =>
          config && JSON.stringify(game.settings.get(namespace, key)).includes("choir"))""")
