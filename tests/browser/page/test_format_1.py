"""Data that a format 1 page left in IndexedDB and localStorage opens, draws and undoes the same.

The fixture holds both stores and, for each campaign, what that page showed: on opening, and after
each of `steps`, which answer the pending checks and then undo the whole history.
"""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.page.saved_storage import assert_statuses, open_campaign, open_saved_page
from tests.support.paths import FIXTURES
from tests.support.recordings import apply_changes


def correct_undone_request(json_object):
    """Version 1.0.0 showed "To roll" on a request that had been undone."""
    if json_object.get("is_undone"):
        json_object["rows"] = [row.replace("To roll", "Not rolled") for row in json_object["rows"]]
    return json_object


FIXTURE = json.loads(
    (FIXTURES / "format-1/page-storage.json")
    .read_text(encoding="utf-8")
    # Version 1.0.0 showed the ids of an immunity's events, and not their names.
    .replace("Edith Immune: deep-one, ghoul-feast", "Edith Immune: the Deep One, the ghoul feast"),
    object_hook=correct_undone_request,
)

SUMMARIZE_CARDS_SCRIPT = """(cards) => cards.map((card) => {
    const getText = (element) => element.textContent.trim();
    return {
        title: getText(card.querySelector("h3")),
        is_secret: card.hasAttribute("data-secret"),
        is_undone: card.hasAttribute("data-undone"),
        rows: Array.from(card.querySelectorAll(".un-row"), (row) =>
            Array.from(row.querySelectorAll(".un-name, .un-face, .un-verdict"), getText).join(" "),
        ),
    };
})"""


@pytest.fixture
def gm(create_context, site):
    """The page, opened in a browser context that holds the fixture's storage."""
    return open_saved_page(create_context(), site, FIXTURE)


def show_all_cards(gm):
    expect(gm.cards.first).to_be_visible()
    older_button = gm.page.locator(".feed > .un-button")
    while older_button.count():
        older_button.click()


def summarize_cards(gm):
    return gm.cards.evaluate_all(SUMMARIZE_CARDS_SCRIPT)


def assert_preferences_are_restored(gm):
    expect(gm.page.locator(".campaign")).to_contain_text(FIXTURE["last_campaign"])
    expect(gm.page.locator("body")).to_have_attribute("data-theme", "dark")
    expect(gm.page.get_by_role("button", name="Real dice")).to_have_attribute(
        "aria-pressed", "true"
    )
    gm.command_input.press("ArrowUp")
    expect(gm.command_input).to_have_value("/unnerved status Bo")


@pytest.mark.parametrize("campaign_name", FIXTURE["expected"])
def test_format_1_campaign_opens_continues_and_undoes_as_recorded(gm, campaign_name):
    expected = FIXTURE["expected"][campaign_name]
    assert_preferences_are_restored(gm)
    open_campaign(gm, campaign_name, FIXTURE["last_campaign"])
    show_all_cards(gm)
    statuses = expected["statuses"]
    assert_statuses(gm, statuses)
    assert summarize_cards(gm) == expected["cards"]
    expect(gm.page.locator(".clock")).to_have_text(expected["clock"])
    for sentence in expected["sentences"]:
        expect(gm.page.locator("main")).to_contain_text(sentence)

    for step in expected["steps"]:
        previous_cards = summarize_cards(gm)
        gm.run_command(step["command"], *step["dice"])
        changed_cards = [card for card in summarize_cards(gm) if card not in previous_cards]
        assert changed_cards == step["changed_cards"], step["command"]
        statuses = apply_changes(statuses, step["changed_statuses"])
        assert_statuses(gm, statuses)
    assert statuses == {}
