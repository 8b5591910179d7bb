"""What cards show at a glance, and the text for one player."""

import pytest
from playwright.sync_api import expect

from tests.browser.page.driver import PHONE_VIEWPORT
from tests.browser.page.sheets import create_dcc_sheet
from tests.support.axe import find_accessibility_violations
from tests.support.tables import PARANOIA

NAMES = [f"Serf {letter}" for letter in "ABCDEFGHIJKLMNOPQRST"]
# Serf T goes mad, and seven others fail.
PARTY_DICE = (*[2] * 7, *[20] * 12, 1, PARANOIA, 1)


@pytest.fixture
def gm(gm):
    gm.add_characters("\n".join(map(create_dcc_sheet, NAMES)))
    return gm


def test_card_leads_with_verdict_die_and_cue_and_shows_roll_on_click(gm):
    gm.run_command("/morale party source=Idol", *PARTY_DICE)
    row = gm.get_row("Serf A")
    expect(row.locator(".un-next-die")).to_have_text("now d16")
    expect(row.locator(".un-cue")).to_be_visible()
    expect(gm.cards.first.get_by_text("Should flee").filter(visible=True)).to_have_count(1)
    expect(row.locator(".un-face")).to_be_hidden()
    row.locator(".un-row-head").click()
    expect(row.locator(".un-face")).to_be_visible()
    assert find_accessibility_violations(gm.page, ".feed") == []

    gm.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    gm.click_button("Serf A", gm.get_tile("Serf A"))
    gm.click_button("Copy for the player", gm.dialog)
    expect(gm.dialog).to_contain_text("Copied")
    lines = gm.page.evaluate("navigator.clipboard.readText()").splitlines()
    assert lines[0] == "Serf A: Actions and saves on d16"
    assert lines[-1] == f"- “{row.locator('.un-cue').inner_text()}”"


def test_stale_prompt_folds_and_rolled_prompt_shows_worst_row_on_phone(gm):
    gm.page.set_viewport_size(PHONE_VIEWPORT)
    gm.run_command("/morale party source=Idol every=round", *PARTY_DICE)
    expect(gm.page.locator(".result-summary .un-outcome")).to_contain_text("Serf T Madness")
    for _ in range(2):
        gm.run_command("/unnerved time rounds=1")
    gm.show_pane("Results")
    stale_prompt = gm.cards.filter(has=gm.page.locator(".un-closed-prompt"))
    expect(stale_prompt.locator("summary")).to_have_text("Idol · Counted on a newer prompt")
    assert stale_prompt.bounding_box()["height"] < 35

    for _ in range(6):
        gm.run_command('/morale "Serf H" source=Rat', 20)
    gm.click_button("Waiting: Morale check · Idol")
    prompt = gm.cards.filter(has=gm.page.get_by_role("button", name="Roll one", exact=True))
    expect(prompt.get_by_role("button", name="Dismiss")).to_be_in_viewport()
    prompt_id = prompt.get_attribute("data-card-id")
    gm.page.locator(".feed").evaluate("(feed) => feed.scrollTo(0, 0)")
    gm.run_command(f"/unnerved answer card={prompt_id}")
    worst_row = gm.page.locator(f'[data-card-id="{prompt_id}"] .un-row-head').first
    expect(worst_row).to_be_in_viewport(ratio=0.99)
