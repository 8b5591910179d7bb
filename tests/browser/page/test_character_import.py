"""Adding characters from files, from pasted text and through the entry form."""

import json

from playwright.sync_api import expect

from tests.browser.page.sheets import create_dcc_sheet
from tests.support.axe import find_accessibility_violations

UNNAMED_SHEET = create_dcc_sheet("", will=3).removeprefix("Name: ")


def create_roll20_export(name, *cliche_dice):
    attributes = [
        {"name": f"repeating_cliches_-row{index}_{field}", "current": value, "max": ""}
        for index, dice in enumerate(cliche_dice)
        for field, value in (("clichename", f"Trade {index}"), ("maxdice", dice))
    ]
    return json.dumps({"schema_version": 2, "oldId": "-Mx1", "name": name, "attribs": attributes})


def get_candidate(gm, name):
    return gm.dialog.get_by_role("group", name=name, exact=True)


def test_file_import_previews_and_adds_valid_files_despite_invalid_file(gm):
    gm.click_tool("Add characters")
    files = {
        "funnel.txt": "\n".join(
            [create_dcc_sheet("Zoë"), create_dcc_sheet("Cy"), UNNAMED_SHEET]
        ).encode("utf-16"),
        "shopping.txt": b"eggs, flour",
        "ines.json": create_roll20_export("Ines", 4, 3, 2, 1).encode(),
    }
    gm.dialog.get_by_label("Choose files").set_input_files(
        [{"name": name, "mimeType": "", "buffer": content} for name, content in files.items()]
    )
    expect(gm.dialog.get_by_role("alert")).to_contain_text("shopping.txt")
    expect(get_candidate(gm, "Zoë")).to_contain_text("Will +0")
    expect(gm.tiles).to_have_count(0)

    gm.dialog.get_by_role("checkbox", name="Cy").uncheck()
    get_candidate(gm, "Ines").get_by_label("Has a Hook").get_by_text("Yes").click()
    get_candidate(gm, "Ines").get_by_label("Has a Tale").get_by_text("No").click()
    get_candidate(gm, "Farmer").get_by_label("Name").fill("Old Tom")
    gm.click_button("Bring in 3 characters")
    expect(gm.tiles.locator(".un-name")).to_have_text(["Zoë", "Old Tom", "Ines"])
    gm.run_command("/sanity lose Ines 2 contest=no")

    gm.drop_file("ines.json", create_roll20_export("Ines", 4, 4, 2, 1))
    expect(get_candidate(gm, "Ines").get_by_label("as an advance")).to_be_checked()
    expect(get_candidate(gm, "Ines")).not_to_contain_text("another name")
    gm.click_button("Bring in 1 character")
    expect(gm.get_tile("Ines")).to_contain_text("10/12")


def test_reimport_requires_conflict_choice_and_preserves_fear(gm):
    names = [f"Serf {number}" for number in range(45)]
    gm.add_characters("\n".join(map(create_dcc_sheet, names)))
    expect(gm.page.locator(".app > [role=status]")).to_contain_text("Characters · Serf 0: Added")
    gm.run_command('/morale "Serf 44"', 2)
    gm.click_tool("Add characters")
    gm.set_import_text("\n".join(create_dcc_sheet(name, will=2) for name in names))
    gm.click_button("Bring in 45 characters")
    assert gm.get_status("Serf 44")["will"] == 0

    gm.click_button("Update them all")
    gm.click_button("Bring in 45 characters")
    expect(gm.dialog).to_have_count(0)
    expect(gm.tiles).to_have_count(45)
    status = gm.get_status("Serf 44")
    assert (status["will"], status["fear"]) == (2, 1)

    gm.drop_file("nameless.txt", UNNAMED_SHEET)
    gm.click_button("Already here under another name?", get_candidate(gm, "Farmer"))
    gm.dialog.get_by_label("Update the sheet of").select_option(label="Serf 44")
    gm.click_button("Bring in 1 character")
    expect(gm.dialog).to_have_count(0)
    expect(gm.tiles).to_have_count(45)
    status = gm.get_status("Serf 44")
    assert (status["will"], status["fear"]) == (3, 1)


def test_manual_entry_form_adds_consecutive_characters_and_asks_before_numbering_a_name(gm):
    gm.click_tool("Add characters")
    gm.click_button("Type in: Risus")
    gm.dialog.get_by_label("Name").fill("Bo")
    gm.dialog.get_by_label("Clichés").fill("Sailor (4)")
    gm.click_button("Add, and type another")
    expect(gm.dialog.get_by_role("status")).to_have_text("Bo is at the table.")
    gm.page.keyboard.type("Ines")
    gm.dialog.get_by_label("dice total").fill("8")
    gm.click_button("Add a Risus character")
    expect(gm.get_tile("Ines")).to_contain_text("Cliché 2")
    expect(gm.dialog).to_have_count(0)

    gm.add_characters(create_dcc_sheet("Ada"))
    gm.click_tool("Add characters")
    gm.click_button("Type in: DCC")
    gm.dialog.get_by_label("Name").fill("Ada")
    gm.page.keyboard.press("Enter")
    expect(gm.dialog.get_by_role("alert")).to_contain_text("already called")
    expect(gm.tiles).to_have_count(3)
    gm.click_button("Add as Ada#2")
    expect(gm.dialog).to_have_count(0)
    expect(gm.tiles.locator(".un-name")).to_have_text(["Bo", "Ines", "Ada", "Ada#2"])


def test_typed_names_survive_enter_edits_and_escape(gm):
    sheets = [create_dcc_sheet("", will=will).removeprefix("Name: ") for will in (1, 2)]
    gm.click_tool("Add characters")
    text_area = gm.dialog.get_by_label("Paste one character")
    name_inputs = gm.dialog.get_by_role("textbox", name="Name", exact=True)
    text_area.fill("\n".join(sheets))
    name_inputs.first.click()
    gm.page.keyboard.type("Ann\nBen\n")
    expect(gm.dialog.get_by_role("button", name="Bring in 2 characters")).to_be_focused()

    text_area.fill("\n".join([create_dcc_sheet("Cy"), *reversed(sheets)]))
    expect(gm.dialog.locator(".candidate")).to_have_count(3)
    assert [control.input_value() for control in name_inputs.all()] == ["Ben", "Ann"]

    for _ in range(2):
        gm.page.keyboard.press("Escape")
        expect(gm.page.get_by_role("dialog", name="Discard")).to_be_visible()
        gm.page.keyboard.press("Escape")
        expect(gm.page.get_by_role("dialog", name="Discard")).to_have_count(0)
    gm.click_button("Bring in 3 characters")
    expect(gm.tiles.locator(".un-name")).to_have_text(["Cy", "Ben", "Ann"])
    assert gm.get_status("Ann")["will"] == 1

    gm.paste_text(create_dcc_sheet("Di"))
    gm.close_dialog()
    gm.click_button("Discard")
    expect(gm.dialog).to_have_count(0)
    expect(gm.tiles).to_have_count(3)


def test_confirm_button_reveals_an_open_question_in_a_long_bestiary(gm):
    lines = [f"Beast {number}: Init +0; AC 9; Act 1d20; SV Will +1." for number in range(300)]
    gm.add_characters(lines[270])
    gm.paste_text("\n\n".join(lines))
    gm.click_button("Bring in 300 characters")
    expect(gm.dialog.get_by_role("button", name="The same Beast 270")).to_be_focused()
    assert find_accessibility_violations(gm.page, "dialog") == []
    gm.click_button("Bring in only the other 299")
    expect(gm.dialog).to_have_count(0)
    assert gm.get_status("Beast 299")["will"] == 1
