"""The board of a campaign on day 27."""

from playwright.sync_api import expect

from tests.browser.page.driver import DESKTOP_VIEWPORT, PHONE_VIEWPORT
from tests.support.long_campaigns import (
    DEAD_NAMES,
    NAMES_BY_PLAYER,
    create_dcc_campaign,
    create_risus_campaign,
)

LEFT_EDGES_SCRIPT = "(items) => items.map((item) => Math.round(item.getBoundingClientRect().left))"


def open_campaign(gm, table):
    gm.open_campaigns_dialog()
    gm.import_campaign_file("Day 27.json", table.dumps())
    expect(gm.get_tile("Maud")).to_be_visible()
    expect(gm.page.locator("dialog")).to_have_count(0)


def locate_section(gm, title):
    heading = gm.page.get_by_role("heading", name=title, exact=True)
    return gm.page.locator(".un-section", has=heading)


def assert_layout_fits_each_viewport(gm):
    """Assert that the columns align, and that the first character is on the first screen."""
    for viewport in (PHONE_VIEWPORT, {"width": 1280, "height": 720}, DESKTOP_VIEWPORT):
        gm.page.set_viewport_size(viewport)
        gm.show_pane("Characters")
        expect(gm.get_tile("Maud")).to_be_in_viewport(ratio=1)
        for selector in (".un-name", ".un-dice, .un-tally", ".un-conditions"):
            assert len(set(gm.tiles.locator(selector).evaluate_all(LEFT_EDGES_SCRIPT))) == 1


def test_dcc_board_fits_viewport_keeps_clock_in_view_and_groups_by_player(gm):
    open_campaign(gm, create_dcc_campaign())
    assert_layout_fits_each_viewport(gm)
    gm.page.locator(".characters .credit").scroll_into_view_if_needed()
    expect(gm.get_tile("Maud")).not_to_be_in_viewport()
    expect(gm.page.locator(".clock")).to_be_in_viewport(ratio=1)
    expect(gm.page.get_by_role("button", name="End session")).to_be_in_viewport(ratio=1)

    titles = [*NAMES_BY_PLAYER, "NPCs", "Tallow cultists", "Skeletons", "Graveyard"]
    expect(gm.page.locator(".un-section h3")).to_have_text(titles)
    assert locate_section(gm, "Skeletons").inner_text().count("mindless") == 1
    assert locate_section(gm, "Tallow cultists").inner_text().count("d20") == 1
    assert locate_section(gm, "Priya").inner_text().count("every round") == 1

    section = locate_section(gm, "Sam")
    expect(section.get_by_role("button", name="Safe: Rook")).to_have_count(0)
    gm.click_button("All safe: Sam")
    expect(section).not_to_contain_text("Afraid")
    expect(gm.get_tile("Maud")).to_contain_text("Afraid")

    expect(gm.get_tile("Wat")).to_have_count(0)
    gm.click_button("Graveyard")
    expect(locate_section(gm, "Graveyard").locator(".un-name")).to_have_text(list(DEAD_NAMES))
    gm.click_button("Wat", gm.get_tile("Wat"))
    gm.click_button("Revive", gm.dialog)
    gm.close_dialog()
    expect(locate_section(gm, "Priya")).to_contain_text("Wat")


def test_risus_board_fits_viewport(gm):
    open_campaign(gm, create_risus_campaign())
    assert_layout_fits_each_viewport(gm)
