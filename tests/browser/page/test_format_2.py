"""What version 2.0.0 left in IndexedDB and localStorage opens with its preferences.

`tests/unit/test_format_2.py` replays the whole recording of each campaign.
"""

from playwright.sync_api import expect

from tests.browser.page.saved_storage import assert_statuses, open_campaign, open_saved_page
from tests.support.recordings import apply_changes, load_fixture

FIXTURE = load_fixture(2, "page-storage")
LAST_CAMPAIGN = "The Idol"


def assert_recorded_statuses(gm, observations):
    statuses = (value for key, value in observations.items() if key.startswith("status "))
    assert_statuses(gm, {status["name"]: status for status in statuses})


def test_format_2_storage_restores_preferences_and_campaigns(create_context, site):
    gm = open_saved_page(create_context(), site, FIXTURE)
    expect(gm.campaign_name).to_have_text(LAST_CAMPAIGN)
    expect(gm.page.locator("html")).to_have_attribute("lang", "de")
    gm.page.evaluate("localStorage.removeItem('unnerved.language')")
    gm.page.reload()
    expect(gm.page.locator("body")).to_have_attribute("data-theme", "dark")
    expect(gm.page.get_by_role("button", name="Real dice", pressed=True)).to_be_visible()
    gm.command_input.press("ArrowUp")
    expect(gm.command_input).to_have_value("/morale Ada ask")

    for name in sorted(FIXTURE["expected"], key=lambda name: name != LAST_CAMPAIGN):
        expected = FIXTURE["expected"][name]
        open_campaign(gm, name, LAST_CAMPAIGN)
        [step] = expected["continuation"]
        gm.run_command(step["command"], *step["dice"])
        assert_recorded_statuses(gm, apply_changes(expected["opened"], step["changes"]))
        gm.run_command("/unnerved undo")
        assert_recorded_statuses(gm, expected["opened"])
