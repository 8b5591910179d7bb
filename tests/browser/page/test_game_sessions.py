"""Complete game sessions through the UI, on the site and the single file, offline and reloaded."""

import re

import pytest
from playwright.sync_api import expect

from py_rules import Table
from tests.browser.page.driver import PHONE_VIEWPORT


@pytest.fixture
def single_file_gm(create_context, open_page, single_file_page):
    context = create_context(offline=True, viewport=PHONE_VIEWPORT)
    return open_page(context, single_file_page.as_uri())


@pytest.fixture
def offline_site_gm(create_context, open_page, site):
    context = create_context(service_workers="allow")
    gm = open_page(context)
    gm.page.wait_for_function("navigator.serviceWorker.controller")
    context.set_offline(True)
    site.missing_files.update((".html", ".css", ".js", ".wasm", ".bin"))
    context.new_cdp_session(gm.page).send("Network.clearBrowserCache")
    gm.page.reload()
    return gm


def test_dcc_session_plays_in_single_file_on_phone_across_reload(single_file_gm):
    gm = single_file_gm
    gm.click_button("Try the sample funnel")
    gm.click_button("Hesper stares back")
    expect(gm.get_row("Hesper")).to_have_attribute("data-tone", "mad")
    gm.click_button("Undo", gm.cards.first)
    gm.click_button("Dismiss", gm.page.locator(".scene-bar"))

    gm.click_tool("Real dice")
    gm.select_characters("Osric", "Maud", "Tibby")
    gm.roll_check()
    expect(gm.dialog).to_contain_text("Osric")
    gm.enter_dice(9, 1, 18, 4, 2)
    expect(gm.cards.first.locator(".un-name")).to_have_text(["Maud", "Osric", "Tibby"])
    expect(gm.get_row("Maud")).to_contain_text("Paranoia")
    gm.click_button("Burn 2 Luck: Osric")
    expect(gm.get_row("Osric")).to_contain_text("Holds")

    gm.select_characters("Tallow cultists")
    gm.select_characters("Osric", "Maud", "Tibby", checked=False)
    gm.show_pane("Check")
    gm.click_button("One die for all")
    gm.enter_dice(3)
    expect(gm.get_row("Tallow cultists#1")).to_be_visible()  # a sent check switches the pane
    gm.show_pane("Characters")
    gm.click_button("Tallow cultists#1", gm.get_tile("Tallow cultists#1"))
    gm.click_button("Cornered: Tallow cultists#1", gm.dialog)
    gm.close_dialog()
    expect(gm.get_tile("Tallow cultists#1")).to_contain_text("d16")

    gm.page.reload()
    expect(gm.get_tile("Osric")).to_contain_text("Luck 11")
    expect(gm.get_tile("Tallow cultists#2")).to_contain_text("Fleeing")
    gm.click_button("Safe: Maud")
    gm.click_button("A day passes")
    expect(gm.get_tile("Maud")).to_contain_text("1 day left")
    gm.click_button("Maud", gm.get_tile("Maud"))
    gm.click_button("Well played: Maud", gm.dialog)
    gm.click_button("Lay on hands: Maud", gm.dialog)
    gm.submit_form()
    expect(gm.dialog.locator(".un-verdict")).to_have_text("Cured")
    gm.close_dialog()
    expect(gm.get_tile("Maud")).to_contain_text("Luck 11")
    assert gm.get_status("Maud")["dice"] == {"action": 20, "fort": 20, "ref": 20, "will": 20}

    gm.show_pane("Results")
    gm.click_button("Copy", gm.cards.first)
    expect(gm.cards.first).to_contain_text("Copied")
    gm.command_input.press("ControlOrMeta+v")
    expect(gm.command_input).to_have_value(re.compile("Maud: Cured"))
    gm.open_campaigns_dialog()
    table = Table.loads(gm.export_campaign(gm.dialog).path().read_text("utf-8"))
    assert table.status("Maud") == gm.get_status("Maud")


def test_risus_session_plays_on_offline_site_across_reload(offline_site_gm):
    gm = offline_site_gm
    gm.click_button("Try the sample party")
    gm.click_button("The ground opens under Silas")
    expect(gm.get_row("Silas Crake")).to_contain_text("Tally 11 of 12")

    gm.click_tool("Real dice")
    gm.select_characters("Tom Okafor")
    event_select = gm.page.get_by_label("Event")
    event_select.select_option("cthulhu")
    expect(gm.page.locator(".un-warning")).to_contain_text("Hopeless")
    event_select.select_option("ghoul-feast")
    expect(gm.page.locator(".un-odds")).to_contain_text("62%")
    expect(gm.page.locator(".un-chart")).to_have_count(0)
    gm.click_button("Show chart")
    expect(gm.page.locator("table.un-chart tbody tr")).to_have_count(4)
    gm.page.get_by_text("More options").click()
    gm.page.get_by_label("Inner contest").select_option("rounds")
    gm.page.get_by_text("More options").click()
    expect(gm.page.locator("summary .un-changed-fields")).to_have_text("Round by round")
    gm.roll_check()
    gm.enter_dice(1, 2, 3)
    expect(gm.get_row("Tom Okafor")).to_contain_text("3d6 against the horror's 1d6")

    gm.page.reload()
    gm.page.set_viewport_size(PHONE_VIEWPORT)
    gm.show_pane("Results")
    for character_dice_count in (3, 2, 1):
        gm.click_button("Play a round: Tom Okafor", gm.cards.first)
        gm.enter_dice(6, *[1] * character_dice_count)
    expect(gm.get_row("Tom Okafor")).to_contain_text("Temporarily insane")

    gm.show_pane("Characters")
    gm.click_button("End it: Tom Okafor", gm.get_tile("Tom Okafor"))
    expect(gm.get_tile("Tom Okafor")).to_contain_text("1 lost this session")
    gm.click_button("End session")
    gm.submit_form()
    expect(gm.page.get_by_role("button", name="Export the campaign")).to_be_visible()
    status = gm.get_status("Tom")
    assert (status["tally"], status["session_loss"], status["insane"]) == (11, 0, None)

    gm.show_pane("Check")
    pump_input = gm.page.get_by_label("Pump", exact=True)
    pump_input.fill("1")
    gm.roll_check()
    gm.dialog.get_by_role("button", name="Roll the ").click()
    gm.dialog.get_by_role("button", name="Confirm").press("Enter")
    expect(gm.cards.first).to_contain_text("Pumped")
    expect(pump_input).to_have_value("")
