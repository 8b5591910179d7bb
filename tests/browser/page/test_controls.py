"""Buttons, the command line, copying and large tables."""

import pytest
from playwright.sync_api import expect

from tests.browser.page.sheets import BO_RISUS_SHEET, create_dcc_sheet

ORCS_STAT_LINE = (
    "Orcs (200): Init +0; AC 11; HD 1d8; MV 30'; Act 1d20; SV Fort +1, Ref +0, Will -1; AL C."
)


@pytest.fixture
def gm(gm):
    gm.add_characters(create_dcc_sheet("Ada"), create_dcc_sheet("Cy"), BO_RISUS_SHEET)
    return gm


def test_form_keeps_input_on_error(gm):
    gm.click_button("Pass time")
    gm.page.get_by_label("Days").fill("12345678901")
    gm.page.keyboard.press("Enter")
    expect(gm.page.locator(".un-actions .un-error")).to_contain_text("digits")
    expect(gm.page.get_by_label("Days")).to_have_value("12345678901")
    gm.page.keyboard.press("Escape")
    expect(gm.page.get_by_role("button", name="Pass time")).to_be_focused()

    gm.click_button("Ada", gm.get_tile("Ada"))
    gm.click_button("Edit", gm.dialog)
    gm.dialog.get_by_label("Will save").fill("3")
    gm.run_command("/morale Ada", 2)
    gm.submit_form()
    status = gm.get_status("Ada")
    assert (status["will"], status["fear"]) == (3, 1)


def test_refreshed_card_updates_in_place_without_announcement(gm):
    gm.run_command("/morale Ada source=Idol", 9)
    burn_button = gm.cards.filter(has_text="Idol").get_by_role("button", name="Burn 2 Luck: Ada")
    expect(burn_button).to_be_visible()
    result = gm.run_command("/morale Ada source=Ghost", 15)
    assert len(result["cards"]) == 1
    expect(burn_button).to_have_count(0)
    expect(gm.cards.locator(".un-facts")).to_contain_text(["Ghost", "Idol"])
    expect(gm.announcement).to_contain_text("Holds")
    expect(gm.announcement).not_to_contain_text("Afraid")

    gm.run_command("/unnerved undo")
    expect(burn_button).to_be_visible()
    gm.page.route("**/*.wasm", lambda route: route.abort())
    gm.page.reload()
    expect(gm.notice).to_contain_text("could not be loaded")
    expect(burn_button).to_be_visible()  # from the cached view


def test_keyboard_check_is_announced_and_keeps_focus(gm):
    def press_until_focused(target, key="Tab"):
        for _ in range(60):
            gm.page.keyboard.press(key)
            if target.evaluate("(element) => element === document.activeElement"):
                return
        pytest.fail(f"{target} was not focused after 60 presses of {key}")

    press_until_focused(gm.page.get_by_role("checkbox", name="Select Ada"))
    gm.page.keyboard.press("Space")
    press_until_focused(gm.page.get_by_label("DC", exact=True), "Shift+Tab")
    gm.page.keyboard.type("40")
    gm.page.keyboard.press("Enter")
    expect(gm.page.locator(".app > [role=status]")).to_contain_text("Morale check · Ada: ")

    press_until_focused(gm.page.get_by_role("button", name="Safe: Ada"))
    gm.page.keyboard.press("Enter")
    expect(gm.get_tile("Ada").locator(".un-panel")).to_be_focused()
    assert gm.get_status("Ada")["fear"] == 0


def test_command_line_completes_words_shows_errors_and_recalls_history(gm):
    completions = gm.page.get_by_role("listbox").get_by_role("option")
    for prefix, expected_completion in (("/sanity lo", "lose"), ("b", "Bo")):
        gm.command_input.press_sequentially(prefix)
        expect(completions).to_contain_text([expected_completion])
        expect(completions).to_have_count(1)
        gm.command_input.press("Tab")
    gm.command_input.press_sequentially("2 contest=no")
    gm.command_input.press("Enter")
    expect(gm.get_tile("Bo")).to_contain_text("10/12")

    gm.command_input.fill("/morale Adda")
    gm.command_input.press("Enter")
    expect(gm.page.locator(".command-line .un-error")).to_contain_text("Ada")
    expect(gm.command_input).to_have_value("/morale Adda")
    gm.roll_check()
    expect(gm.page.locator(".command-line .un-error")).to_have_count(0)
    gm.page.reload()
    gm.command_input.press("ArrowUp")
    expect(gm.command_input).to_have_value("/sanity lose Bo 2 contest=no")


def test_copy_writes_player_version_of_card_unless_labeled_gm_only(gm):
    gm.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    gm.add_characters(ORCS_STAT_LINE.replace("Orcs (200)", "Lurker"))
    gm.run_command("/unnerved set Lurker hidden=yes")
    gm.run_command("/morale Ada Cy Lurker dc=13 source=Idol", 15, 4, 4)
    expect(gm.get_row("Lurker")).to_be_visible()
    gm.click_button("Copy", gm.cards.first)
    expect(gm.cards.first).to_contain_text("Copied")
    assert gm.page.evaluate("navigator.clipboard.readText()").splitlines() == [
        "Morale check · Idol · DC 13",
        "Cy: Afraid (d20: 4 +0 = 4) · Should flee, but may stay at the penalty · "
        "Actions and saves on d16",
        "Ada: Holds (d20: 15 +0 = 15)",
    ]
    gm.run_command("/morale Ada source=Whisperer secret", 15)
    gm.click_button("Copy (GM only)", gm.cards.first)
    expect(gm.cards.first).to_contain_text("Copied")
    assert "Whisperer" in gm.page.evaluate("navigator.clipboard.readText()")
    gm.run_command('/unnerved cue Bo text="The sea is listening."')
    gm.click_button("Copy", gm.page.locator(".pending-cue"))
    expect(gm.page.locator(".pending-cue")).to_contain_text("Copied")
    assert gm.page.evaluate("navigator.clipboard.readText()") == "The sea is listening."


def test_amended_row_stays_visible_on_collapsed_card(gm):
    gm.add_characters("\n".join(create_dcc_sheet(f"Serf {number}") for number in range(12)))
    gm.run_command("/morale party", *[10] * 14)
    gm.click_button("Burn 1 Luck: Ada")
    expect(gm.cards.first.locator(".un-row").last).to_contain_text("Ada")
    expect(gm.cards.first.locator(".un-expand-toggle")).to_contain_text("Afraid ×5")


def test_large_roster_supports_paging_search_and_bulk_actions(gm):
    gm.add_characters(ORCS_STAT_LINE)
    expect(gm.tiles).to_have_count(48)
    gm.select_characters("Orcs")
    gm.click_button("Roll for 200 characters")
    expect(gm.cards.first).to_contain_text("Morale check")
    gm.cards.first.get_by_role("button", name="Show 192 more").click()
    expect(gm.cards.first.locator(".un-row")).to_have_count(108)
    gm.click_button("Next")
    expect(gm.tiles.first).to_contain_text("Orcs#46")
    gm.page.get_by_role("searchbox").fill("orcs#200")
    expect(gm.tiles).to_have_count(1)

    gm.page.get_by_role("searchbox").fill("")
    gm.click_button("Remove")
    gm.submit_form()
    expect(gm.tiles).to_have_count(3)
    gm.select_characters("Ada", "Bo")
    gm.click_button("Put in a group")
    gm.page.keyboard.type("Alice")
    gm.submit_form()
    gm.select_characters("Alice")
    gm.click_button("Mark dead")
    gm.click_button("Graveyard")
    expect(gm.tiles.filter(has_text="Dead").locator(".un-name")).to_have_text(["Ada", "Bo"])
    expect(gm.page.locator(".un-selection-bar")).to_have_count(0)


def test_feed_node_count_is_constant_after_repeated_checks(gm):
    run_checks_and_count_nodes = """async () => {
        for (let index = 0; index < 20; index++) await unnerved.run("/morale Ada", {dice: [20]});
        const walker = document.createTreeWalker(document.querySelector(".feed"));
        let nodeCount = 0;
        while (walker.nextNode()) nodeCount++;
        return nodeCount;
    }"""
    assert gm.page.evaluate(run_checks_and_count_nodes) == gm.page.evaluate(
        run_checks_and_count_nodes
    )
