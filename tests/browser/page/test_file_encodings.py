"""Files in each supported encoding, and when the encoding detector is downloaded."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.page.sheets import create_dcc_sheet
from tests.support.translations import get_translation

ENCODINGS = ("utf-8", "utf-8-sig", "cp1252", "utf-16-le", "utf-16-be")
DETECTOR_FILE = "encoding-detector.js"


def choose_files(gm, *contents):
    gm.dialog.get_by_label("Choose files").set_input_files(
        [
            {"name": f"{index}.txt", "mimeType": "text/plain", "buffer": content}
            for index, content in enumerate(contents)
        ]
    )


def test_single_file_page_decodes_every_encoding_offline(
    open_page, create_context, single_file_page
):
    gm = open_page(create_context(offline=True), single_file_page.as_uri())
    variants = [("", encoding) for encoding in ENCODINGS]
    variants += [("\ufeff", "utf-16-le"), ("\ufeff", "utf-16-be")]
    names = [f"Renée d'{letter}" for letter in "ABCDEFG"]
    contents = [
        f"{mark}{name} ×2: Init +1; AC 12; MV 30’; Act 1d20; SV Will –2.".encode(encoding)
        for name, (mark, encoding) in zip(names, variants, strict=True)
    ]
    gm.click_tool("Add characters")
    choose_files(gm, *contents)
    gm.click_button("Bring in 14 characters")
    expect(gm.dialog).to_have_count(0)
    assert [gm.get_status(f"{name}#2")["will"] for name in names] == [-2] * len(names)


@pytest.mark.parametrize(
    ("language", "encoding", "names"),
    [("pl", "cp1250", ["Łucja Żak", "Michał"]), ("zh", "gbk", ["王小明", "李雷"])],
)
def test_legacy_encoding_follows_the_language(open_page, create_context, language, encoding, names):
    gm = open_page(create_context(locale=language))
    gm.click_button(get_translation(language, "page.tool.add"), gm.page.locator(".tools"))
    gm.dialog.locator("[type=file]").set_input_files(
        [
            {"name": name, "mimeType": "", "buffer": create_dcc_sheet(name).encode(file_encoding)}
            for name, file_encoding in zip(names, (encoding, "utf-8"), strict=True)
        ]
    )
    for name in names:
        expect(gm.dialog.get_by_role("group", name=name)).to_be_visible()


def test_utf8_campaign_is_decoded_when_its_first_accent_is_late(gm):
    gm.add_characters(create_dcc_sheet("Zoë"))
    gm.open_campaigns_dialog()
    campaign = json.loads(gm.export_campaign(gm.dialog).path().read_text("utf-8"))
    gm.close_dialog()
    gm.run_command("/unnerved remove Zoë")
    gm.drop_file("backup.json", "{" + " " * 300_000 + json.dumps(campaign, ensure_ascii=False)[1:])
    expect(gm.tiles.locator(".un-name")).to_have_text(["Zoë"])


def test_legacy_encoding_is_decoded_offline_after_one_visit(open_page, create_context, site):
    gm = open_page(create_context(service_workers="allow"))
    gm.page.wait_for_function("navigator.serviceWorker.controller")
    site.missing_files.add(DETECTOR_FILE)
    gm.click_tool("Add characters")
    choose_files(gm, create_dcc_sheet("Chloé").encode("cp1252"))
    expect(gm.dialog.get_by_role("group", name="Chloé")).to_be_visible()


def test_missing_detector_blocks_only_files_that_need_it_and_is_retried(gm, site):
    site.missing_files.add(DETECTOR_FILE)
    gm.add_characters(create_dcc_sheet("Ren\ufffde"))
    gm.open_campaigns_dialog()
    campaign_text = gm.export_campaign(gm.dialog).path().read_text("utf-8")
    gm.close_dialog()
    gm.run_command("/unnerved remove Ren\ufffde")
    gm.drop_file("backup.json", json.dumps(json.loads(campaign_text), ensure_ascii=False))
    expect(gm.tiles.locator(".un-name")).to_have_text(["Ren\ufffde"])

    gm.click_tool("Add characters")
    choose_files(gm, create_dcc_sheet("Zoë").encode("utf-16"))
    expect(gm.dialog.get_by_role("group", name="Zoë")).to_be_visible()
    windows_file = create_dcc_sheet("Chloé").encode("cp1252")
    choose_files(gm, windows_file)
    expect(gm.dialog.get_by_role("alert")).to_contain_text("0.txt is not UTF-8")
    site.missing_files.clear()
    choose_files(gm, windows_file)
    expect(gm.dialog.get_by_role("group", name="Chloé")).to_be_visible()
