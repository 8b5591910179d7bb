"""A damaged record costs only that record, and a campaign that cannot be opened is kept."""

import json

import pytest
from playwright.sync_api import Error, expect

from tests.browser.page.sheets import create_dcc_sheet
from tests.support.axe import find_accessibility_violations

# Stores `value` as the document `key` of the default campaign, and resolves to the previous value.
REPLACE_DOCUMENT_SCRIPT = """([key, value]) => new Promise((resolve) => {
    indexedDB.open("unnerved").onsuccess = ({target: {result: database}}) => {
        const transaction = database.transaction("documents", "readwrite");
        const previous = transaction.objectStore("documents").get(["first", key]);
        transaction.objectStore("documents").put(value, ["first", key]);
        transaction.oncomplete = () => resolve(previous.result);
    };
})"""


@pytest.fixture
def gm(gm):
    gm.add_characters(create_dcc_sheet("Ada"), create_dcc_sheet("Cy"))
    gm.run_command("/morale Ada", 2)
    return gm


def replace_document(gm, key, value):
    previous_text = gm.page.evaluate(REPLACE_DOCUMENT_SCRIPT, [key, value])
    assert isinstance(previous_text, str), key
    return previous_text


def export_text(gm):
    gm.open_campaigns_dialog()
    text = gm.export_campaign(gm.dialog).path().read_text()
    gm.close_dialog()
    return text


def test_campaign_with_damaged_records_opens_exports_and_loads(gm):
    values_by_key = {"card/3": '{"id":3,"tit', "log/1": None, "character/c2": [7], "index": ""}
    for key, value in values_by_key.items():
        replace_document(gm, key, value)
    gm.page.reload()
    expect(gm.notice).to_contain_text("set aside")
    assert gm.get_status("Ada")["fear"] == 1
    exported_text = export_text(gm)  # a log entry is first read by the export
    expect(gm.notice.get_by_role("listitem")).to_have_count(len(values_by_key))
    for key in values_by_key:
        expect(gm.notice).to_contain_text(f"({key})")
    assert find_accessibility_violations(gm.page) == []
    gm.click_button("Dismiss", gm.notice)
    expect(gm.notice).to_have_count(0)

    gm.run_command("/morale Ada", 2)
    gm.page.reload()
    assert gm.get_status("Ada")["fear"] == 2
    expect(gm.notice).to_have_count(0)

    gm.drop_file("backup.json", exported_text)
    expect(gm.get_tile("Ada")).to_contain_text("d16")
    assert gm.get_status("Ada")["fear"] == 1


def test_imported_file_reports_its_missing_record_on_the_new_campaign_only(gm):
    campaign = json.loads(export_text(gm))
    del campaign["documents"]["character/c2"]
    gm.drop_file("backup.json", json.dumps(campaign))
    expect(gm.notice).to_contain_text("The record of Cy is missing")
    expect(gm.tiles).to_have_count(1)

    gm.open_campaigns_dialog()
    gm.click_button("Open: My campaign")
    expect(gm.tiles).to_have_count(2)
    expect(gm.notice).to_have_count(0)


def test_campaign_with_newer_format_is_exportable_and_not_modified(gm):
    documents = json.loads(export_text(gm))["documents"]
    documents["index"]["format"] = 99
    index_text = replace_document(gm, "index", json.dumps(documents["index"]))
    gm.page.reload()
    expect(gm.notice).to_contain_text("newer version")
    with pytest.raises(Error, match="newer version"):
        gm.add_characters(create_dcc_sheet("Di"))
    exported_campaign = json.loads(gm.export_campaign(gm.notice).path().read_text())
    assert (exported_campaign["format"], exported_campaign["documents"]) == (99, documents)

    gm.create_campaign("Second")
    expect(gm.notice).to_have_count(0)
    assert json.loads(replace_document(gm, "index", index_text))["format"] == 99
    gm.open_campaigns_dialog()
    gm.click_button("Open: My campaign")
    expect(gm.get_tile("Ada")).to_contain_text("d16")
