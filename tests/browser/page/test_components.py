"""The components of `web/ui`, which every host shares, as the page shows them."""

import pytest
from playwright.sync_api import expect

from tests.browser.page.sheets import BO_RISUS_SHEET, create_dcc_sheet
from tests.support.axe import find_accessibility_violations

# Dispatched in one task, so that no command can finish between the clicks.
DOUBLE_CLICK_SCRIPT = """(button) => {
    const clicks = [1, 2].map((detail) => new MouseEvent("click", { bubbles: true, detail }));
    for (const click of clicks) button.dispatchEvent(click);
}"""
CLICK_REPEATEDLY_SCRIPT = """(button, clickCount) => {
  for (let index = 0; index < clickCount; index++) {
    button.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true, detail: 1 }));
  }
}"""


@pytest.fixture
def gm(gm):
    gm.add_characters(create_dcc_sheet("Ada"), create_dcc_sheet("Cy"), BO_RISUS_SHEET)
    return gm


def wait_for_commands(gm):
    gm.get_status("Ada")  # queued behind any command that was sent


def get_check_form(gm):
    return gm.page.locator(".un-check form:visible")


def test_rejected_undo_offers_to_undo_both_on_card_and_on_command_line(gm):
    gm.run_command("/morale Ada", 2)
    gm.run_command("/morale Ada", 2)
    first_card = gm.cards.nth(1)
    first_card.get_by_role("button", name="Undo", exact=True).click()
    expect(first_card.get_by_role("alert")).to_contain_text("cannot be undone alone")
    assert find_accessibility_violations(gm.page) == []
    gm.click_button("Undo both", first_card)
    expect(gm.page.locator(".un-error")).to_have_count(0)
    assert gm.get_status("Ada")["fear"] == 0

    first_check = gm.run_command("/morale Ada", 2)
    gm.run_command("/morale Ada", 2)
    gm.command_input.fill(f"/unnerved undo id={first_check['id']}")
    gm.command_input.press("Enter")
    gm.click_button("Undo both", gm.page.locator(".command-line"))
    expect(gm.command_input).to_have_value("")
    expect(gm.page.locator(".command-line .un-error")).to_have_count(0)
    assert gm.get_status("Ada")["fear"] == 0


def test_badges_mark_secret_rows_secret_cards_and_prompts(gm):
    gm.run_command("/unnerved set Cy hidden=yes")
    gm.run_command("/morale Ada Cy", 15, 15)
    expect(gm.get_row("Cy").locator(".un-badge")).to_have_text("GM only")
    expect(gm.cards.first.locator(".un-badge")).to_have_count(1)
    gm.run_command("/morale Ada Cy secret=yes", 15, 15)
    expect(gm.cards.first.locator(".un-badge")).to_have_text(["Secret"])
    for label in ("Show players", "Undo"):
        expect(gm.cards.first.get_by_role("button", name=label, exact=True)).to_be_visible()

    gm.run_command("/morale Ada source=Idol every=round", 15)
    gm.run_command("/unnerved time rounds=1")
    expect(gm.cards.first.locator(".un-badge")).to_have_text(["Prompt"])


def test_form_with_invalid_field_names_and_focuses_it_and_changes_nothing(gm):
    table_bar = gm.page.locator(".table-bar")
    gm.click_button("Pass time")
    table_bar.locator("[data-main]").click()
    expect(table_bar.get_by_role("alert")).to_have_text(
        "“Days”, “Hours”, “Turns”, “Rounds”: Enter how much time passes."
    )
    expect(table_bar.get_by_label("Days")).to_be_focused()

    form = get_check_form(gm)
    form.locator("summary").click()
    form.get_by_label("Bonus").fill("12345678901")
    form.locator("summary").click()
    gm.roll_check()
    expect(form.get_by_role("alert")).to_have_text("“Bonus”: A number may have at most 9 digits.")
    expect(form.get_by_label("Bonus")).to_be_focused()

    gm.run_command("/morale Ada source=Idol", 2)
    gm.select_characters("Ada")
    actions = gm.page.locator(".un-selection-bar")
    gm.click_button("More", actions)
    actions.get_by_role("button", name="Safe from").click()
    actions.get_by_label("Source").fill("  ")
    actions.locator("[data-main]").click()
    expect(actions.get_by_label("Source")).to_be_focused()
    assert gm.get_status("Ada")["fear"] == 1


def test_repeatable_button_counts_quick_clicks_but_no_double_click_or_held_key(gm):
    button, clock = gm.page.get_by_role("button", name="A day passes"), gm.page.locator(".clock")
    button.click(click_count=4, delay=300)
    expect(clock).to_have_text("Day 5, 00:00")
    button.evaluate(DOUBLE_CLICK_SCRIPT)
    wait_for_commands(gm)
    expect(clock).to_have_text("Day 6, 00:00")
    button.evaluate(CLICK_REPEATEDLY_SCRIPT, 3)
    expect(clock).to_have_text("Day 9, 00:00")
    for _ in range(3):  # a key that is already down sends auto-repeat events
        gm.page.keyboard.down("Enter")
    wait_for_commands(gm)
    expect(clock).to_have_text("Day 10, 00:00")
    gm.page.keyboard.up("Enter")

    button.click()
    clock.click()  # the first click of a double click that ends on the button
    button.hover()
    gm.page.mouse.down(click_count=2)
    gm.page.mouse.up(click_count=2)
    wait_for_commands(gm)
    expect(clock).to_have_text("Day 11, 00:00")


def test_character_check_button_uses_and_validates_check_form_and_rolls_once(gm):
    form = get_check_form(gm)
    form.get_by_label("Source").fill("Idol")
    form.get_by_label("DC", exact=True).fill("17")
    form.locator("summary").click()
    form.get_by_label("Secret").check()
    gm.click_button("Ada", gm.get_tile("Ada"))
    gm.dialog.get_by_role("button", name="Morale: Ada").dblclick()
    card = gm.dialog.locator(".un-card")
    expect(card.locator(".un-card-head .un-badge")).to_have_text("Secret")
    expect(card.locator(".un-facts")).to_contain_text("Idol · DC 17")
    expect(card.locator(".un-name")).to_have_text(["Ada"])
    wait_for_commands(gm)
    expect(gm.cards.filter(has_text="Morale check")).to_have_count(1)
    gm.close_dialog()

    gm.click_button("Sanity")
    get_check_form(gm).get_by_label("or TN").fill("-1")
    gm.click_button("Bo", gm.get_tile("Bo"))
    gm.click_button("Sanity: Bo", gm.dialog)
    expect(gm.dialog.get_by_role("alert")).to_contain_text("“or TN”: ")
    expect(gm.cards.filter(has_text="Sanity check")).to_have_count(0)


def test_page_without_webassembly_shows_cause(create_context, open_page):
    context = create_context()
    context.add_init_script("delete globalThis.WebAssembly")
    expect(open_page(context).notice).to_contain_text("The rules need WebAssembly")
