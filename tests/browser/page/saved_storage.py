"""Opens the page on storage that a released version left in the browser."""

from playwright.sync_api import expect

from tests.browser.page.driver import PageDriver

RESTORE_STORAGE_SCRIPT = """({indexed_db, local_storage}) => new Promise((resolve, reject) => {
    Object.assign(localStorage, local_storage);
    const request = indexedDB.open("unnerved", 1);
    request.onupgradeneeded = () => {
        const campaigns = request.result.createObjectStore("campaigns", {keyPath: "id"});
        const documents = request.result.createObjectStore("documents");
        for (const campaign of indexed_db.campaigns) campaigns.put(campaign);
        for (const [key, text] of indexed_db.documents) documents.put(text, key);
    };
    request.onsuccess = () => resolve(request.result.close());
    request.onerror = () => reject(request.error);
})"""
GET_STATUSES_SCRIPT = "(names) => Promise.all(names.map((name) => unnerved.status(name)))"


def open_saved_page(context, site, fixture):
    """Store the `indexed_db` and the `local_storage` of `fixture`, and open the page."""
    page = context.new_page()
    page.goto(site.url + "icon.svg")  # same origin as the page, without running it
    page.evaluate(RESTORE_STORAGE_SCRIPT, fixture)
    page.goto(site.url)
    return PageDriver(page)


def open_campaign(gm, name, last_name):
    """`last_name` is the campaign that the page opens by itself."""
    expect(gm.tiles.first).to_be_visible()
    if name != last_name:
        gm.open_campaigns_dialog()
        gm.click_button(f"Open: {name}")
        expect(gm.dialog).to_have_count(0)
    expect(gm.page.locator(".campaign")).to_contain_text(name)


def assert_statuses(gm, expected_statuses):
    """Assert that the board has exactly these characters. Later versions may add status keys."""
    assert sorted(gm.tiles.locator(".un-name").all_inner_texts()) == sorted(expected_statuses)
    statuses = gm.page.evaluate(GET_STATUSES_SCRIPT, list(expected_statuses))
    for status, expected in zip(statuses, expected_statuses.values(), strict=True):
        assert {key: status[key] for key in expected} == expected
