"""Switching, exporting, importing and deleting campaigns."""

import json
import re

import pytest
from playwright.sync_api import Error, expect

from py_rules.storage.campaign_file import Campaign, serialize_campaign
from py_rules.storage.store import MemoryStore
from tests.browser.page.sheets import BO_RISUS_SHEET, create_dcc_sheet
from tests.support.axe import find_accessibility_violations
from tests.support.rpc_client import RpcClient

GRANT_PERSISTENCE_SCRIPT = """
const getIsGranted = async () => Boolean(localStorage.isGranted);
Object.assign(navigator.storage ?? {}, {persist: getIsGranted, persisted: getIsGranted});
"""


def create_campaign_text(name):
    store = MemoryStore(RpcClient(create_dcc_sheet("Ada")).documents)
    return serialize_campaign(Campaign(store, name))


def delete_campaign(gm, name):
    gm.open_campaigns_dialog()
    gm.click_button(f"Delete: {name}")
    gm.click_button("Delete", gm.dialog)
    expect(gm.dialog.get_by_role("button", name=f"Delete: {name}")).to_have_count(0)
    gm.close_dialog()


def test_campaigns_are_isolated_and_round_trip_through_export(gm):
    gm.add_characters(create_dcc_sheet("Ada"))
    gm.run_command("/morale Ada", 1, 4, 3)
    gm.open_campaigns_dialog()
    gm.dialog.get_by_label("This campaign").fill("The Idol")
    gm.click_button("Rename")
    expect(gm.page.locator(".campaign")).to_contain_text("The Idol")
    download = gm.export_campaign(gm.dialog)
    assert download.suggested_filename == "The Idol.unnerved.json"
    exported_text = download.path().read_text()

    newer_format_text = json.dumps(json.loads(exported_text) | {"format": 99})
    invalid_files = ((exported_text[:-40], "damaged"), (newer_format_text, "newer version"))
    for invalid_text, expected_error in invalid_files:
        gm.import_campaign_file("Bad.unnerved.json", invalid_text)
        expect(gm.dialog.get_by_role("alert")).to_contain_text(expected_error)
        assert len(gm.get_status("Ada")["madness"]) == 1

    gm.close_dialog()
    gm.create_campaign("Second")
    expect(gm.page.locator(".welcome")).to_be_visible()
    gm.add_characters(BO_RISUS_SHEET)
    expect(gm.tiles).to_have_count(1)

    gm.open_campaigns_dialog()
    gm.import_campaign_file("Copy.unnerved (1).json", exported_text)
    expect(gm.get_tile("Ada")).to_be_visible()
    gm.open_campaigns_dialog()
    assert gm.export_campaign(gm.dialog).path().read_text() == exported_text
    gm.click_button("Delete: The Idol")
    gm.click_button("Delete", gm.dialog)
    expect(gm.dialog.locator(".un-listed")).to_have_count(1)
    assert find_accessibility_violations(gm.page) == []
    gm.click_button("Open: Second")
    expect(gm.get_tile("Bo")).to_be_visible()
    gm.page.reload()
    assert gm.get_status("Bo")["tally"] == 12


def test_campaign_is_recognized_by_content_and_opens_under_its_name(gm):
    def assert_campaign_opened(name):
        expect(gm.campaign_name).to_have_text(name)
        expect(gm.get_tile("Ada")).to_be_visible()
        expect(gm.dialog).to_have_count(0)

    gm.drop_file("backup.json", create_campaign_text("Dropped"))
    assert_campaign_opened("Dropped")
    gm.paste_text(create_campaign_text("Pasted"))
    assert_campaign_opened("Pasted")
    gm.drop_file("Unnamed.unnerved (1).json", create_campaign_text(""))
    assert_campaign_opened("Unnamed")

    gm.open_campaigns_dialog()
    gm.import_campaign_file("notes.txt", create_campaign_text("Chosen"))
    assert_campaign_opened("Chosen")
    gm.open_campaigns_dialog()
    gm.paste_text(create_campaign_text("Pasted in dialog"))
    assert_campaign_opened("Pasted in dialog")

    gm.click_tool("Add characters")
    gm.set_import_text(create_campaign_text("Typed"))
    gm.click_button("Open it as a campaign")
    assert_campaign_opened("Typed")

    gm.drop_file("bo.unnerved.json", BO_RISUS_SHEET)
    expect(gm.dialog.locator(".candidate")).to_contain_text("Bo")
    gm.drop_file("backup", create_campaign_text("Dropped on draft"))
    expect(gm.dialog).to_contain_text("backup is a whole campaign")
    expect(gm.dialog.locator(".candidate")).to_contain_text("Bo")
    gm.click_button("Open it as a campaign")
    assert_campaign_opened("Dropped on draft")


def test_export_date_is_shown_unless_storage_is_persistent(open_page, create_context):
    context = create_context(locale="en-GB", timezone_id="UTC")
    context.add_init_script(GRANT_PERSISTENCE_SCRIPT)
    context.clock.set_fixed_time("2030-03-04T12:00:00Z")
    gm = open_page(context)
    export_status = gm.page.locator(".export-status")
    gm.add_characters(BO_RISUS_SHEET)
    expect(export_status).to_contain_text("Never exported")
    with gm.page.expect_download():
        gm.click_button("Export", export_status)
    expect(export_status).to_contain_text("Last exported 4 Mar 2030")
    gm.page.reload()
    expect(export_status).to_contain_text("Last exported 4 Mar 2030")

    gm.create_campaign("Second")
    gm.page.evaluate("localStorage.isGranted = 1")
    gm.drop_file("third.json", create_campaign_text("Third"))
    expect(export_status).to_contain_text("Never exported")
    gm.run_command("/morale Ada", 2)
    expect(export_status).to_have_count(0)


def test_tab_leaves_campaign_that_another_tab_deletes(gm, open_page):
    gm.add_characters(create_dcc_sheet("Ada"))
    other_tab = open_page(gm.page.context)
    other_tab.create_campaign("Second")
    other_tab.add_characters(create_dcc_sheet("Cy"))
    gm.click_tool("Real dice")
    gm.roll_check()
    expect(gm.dialog).to_contain_text("Ada")

    delete_campaign(other_tab, "My campaign")
    expect(gm.notice).to_contain_text("My campaign has been deleted")
    expect(gm.campaign_name).to_have_text("Second")
    expect(gm.get_tile("Cy")).to_be_visible()
    expect(gm.dialog).to_have_count(0)
    gm.click_button("Dismiss", gm.notice)
    expect(gm.notice).to_have_count(0)


@pytest.mark.parametrize("next_action", ["command", "reload"])
def test_background_tab_does_not_recreate_deleted_campaign(gm, open_page, next_action):
    gm.add_characters(create_dcc_sheet("Ada"))
    gm.page.evaluate("Object.defineProperty(document, 'hidden', {value: true})")
    other_tab = open_page(gm.page.context)
    other_tab.create_campaign("Second")
    delete_campaign(other_tab, "My campaign")

    if next_action == "reload":
        gm.page.reload()
    else:
        with pytest.raises(Error, match="My campaign has been deleted"):
            gm.add_characters(BO_RISUS_SHEET)
    expect(gm.notice).to_contain_text("This tab has opened Second")
    expect(gm.page.locator(".welcome")).to_be_visible()
    gm.create_campaign("Third")
    gm.open_campaigns_dialog()
    expect(gm.dialog.locator(".un-listed .un-name")).to_have_text(["Second"])


def test_empty_page_on_loopback_host_explains_storage_per_port(gm, open_page, site):
    welcome = gm.page.locator(".welcome")
    expect(welcome).to_contain_text(f"this is {gm.page.evaluate('location.host')}")
    gm.create_campaign("Second")
    expect(welcome).not_to_contain_text("Missing a campaign?")

    remote_page = open_page(url=re.sub(r"//[^:/]+", "//insecure.test", site.url)).page
    expect(remote_page.locator(".welcome")).not_to_contain_text("Missing a campaign?")
