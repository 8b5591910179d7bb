"""Shortcuts, and the visibility of the focused control."""

import pytest
from playwright.sync_api import expect

from tests.browser.page.driver import PHONE_VIEWPORT
from tests.support.axe import find_accessibility_violations
from tests.support.long_campaigns import create_dcc_campaign

LAPTOP_VIEWPORT = {"width": 1280, "height": 720}
# Records each focused control whose center is off screen or behind another element.
WATCH_FOCUS_SCRIPT = """() => {
    window.focusLog = { controls: new Set(), covered: [] };
    addEventListener("keyup", ({ target }) => {
        if (target === document.body) return;
        focusLog.controls.add(target);
        const [{ x, y, width, height }] = target.getClientRects();
        const topElement = document.elementFromPoint(x + width / 2, y + height / 2);
        if (!target.contains(topElement) && !topElement?.closest("label")?.contains(target)) {
            focusLog.covered.push(target.outerHTML.slice(0, 200));
        }
    });
}"""


@pytest.fixture
def gm(gm):
    gm.open_campaigns_dialog()
    gm.import_campaign_file("funnel.json", create_dcc_campaign().dumps())
    expect(gm.tiles.first).to_be_visible()
    expect(gm.dialog).to_have_count(0)
    return gm


def press_shortcut(gm, letter):
    gm.page.keyboard.press("F2")
    gm.page.keyboard.press(letter)


def test_each_main_action_takes_two_keys_even_from_text_field(gm):
    page, newest_card = gm.page, gm.cards.first
    page.set_viewport_size(PHONE_VIEWPORT)
    press_shortcut(gm, "c")
    page.keyboard.type("rnd/")
    page.keyboard.press("Control+/")
    assert find_accessibility_violations(page) == []
    page.keyboard.press("n")
    dismiss_button = gm.cards.get_by_role("button", name="Dismiss")
    expect(dismiss_button).to_have_count(1)
    expect(gm.command_input).to_be_focused()
    expect(gm.command_input).to_have_value("rnd/")
    press_shortcut(gm, "x")
    expect(dismiss_button).to_have_count(0)
    press_shortcut(gm, "n")
    expect(dismiss_button).to_have_count(1)
    press_shortcut(gm, "w")
    expect(dismiss_button).to_have_count(0)
    for letter, title in (("a", "Morale check"), ("s", "Safety"), ("u", "Undone: Safety")):
        press_shortcut(gm, letter)
        expect(gm.announcement).to_contain_text(title)
    press_shortcut(gm, "d")
    expect(page.locator(".clock")).to_contain_text("Day 28")

    press_shortcut(gm, "f")
    expect(page.locator(".un-check :focus")).to_have_count(1)
    page.get_by_label("Source").fill("Bell")
    press_shortcut(gm, "r")
    expect(newest_card).to_contain_text("Bell")
    expect(newest_card.locator(".un-row-head").first).to_be_in_viewport()
    press_shortcut(gm, "l")
    expect(newest_card).to_be_focused()

    press_shortcut(gm, "g")
    page.keyboard.type("hild\n")
    expect(gm.dialog).to_have_accessible_name("Hildegarde Thistlewood the Younger")
    for letter, title in (("i", "Add characters"), ("h", "Help")):
        page.keyboard.press("Escape")
        expect(gm.dialog).to_have_count(0)
        press_shortcut(gm, letter)
        expect(gm.dialog).to_have_accessible_name(title)
    expect(gm.dialog.locator("kbd")).to_have_count(15)
    page.keyboard.press("Escape")
    press_shortcut(gm, "e")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator(".un-recap h4").last).to_have_text("Where everyone stands")


@pytest.mark.parametrize("viewport", [PHONE_VIEWPORT, LAPTOP_VIEWPORT], ids=["phone", "laptop"])
def test_focused_control_is_never_covered(gm, viewport):
    page = gm.page
    page.set_viewport_size(viewport)
    gm.select_characters("Maud", "Osric")
    page.evaluate(WATCH_FOCUS_SCRIPT)
    if viewport == PHONE_VIEWPORT:
        gm.click_button("Menu")
    for _ in range(180):
        page.keyboard.press("Tab")
    page.get_by_role("button", name="Graveyard").focus()
    for _ in range(60):
        page.keyboard.press("Shift+Tab")
    assert page.evaluate("focusLog.covered") == []
    assert page.evaluate("focusLog.controls.size") > 50
