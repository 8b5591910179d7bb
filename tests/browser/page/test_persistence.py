"""Storage and engine failures lose no command and apply none twice."""

import pytest
from playwright.sync_api import Error, expect

from tests.browser.page.sheets import BO_RISUS_SHEET, create_dcc_sheet
from tests.support.axe import find_accessibility_violations

# Calls `window.injectFault(transaction)` on each write after `window.remainingWrites` writes.
FAULT_INJECTION_SCRIPT = """
const originalPut = IDBObjectStore.prototype.put;
IDBObjectStore.prototype.put = function (...args) {
  if (window.remainingWrites !== undefined && window.remainingWrites-- <= 0) {
    window.injectFault(this.transaction);
  }
  return originalPut.apply(this, args);
};
"""
QUOTA_FAULT = "() => { throw new DOMException('', 'QuotaExceededError') }"
EXPOSE_WORKER_SCRIPT = """
window.Worker = class extends Worker {
  constructor(...args) { super(...args); window.worker = this; }
};
"""


def inject_write_fault(gm, fault):
    """Let one write succeed, then call the JavaScript function `fault` before each later write."""
    gm.page.evaluate(f"window.injectFault = {fault}; window.remainingWrites = 1")


def clear_write_fault(gm):
    gm.page.evaluate("delete window.remainingWrites")


def get_fear_by_name(gm):
    return {name: gm.get_status(name)["fear"] for name in ("Ada", "Cy")}


@pytest.fixture
def instrumented_gm(open_page, create_context):
    """A page that accepts injected faults, with Ada at fear 1 and Cy at fear 0."""
    context = create_context()
    context.add_init_script(FAULT_INJECTION_SCRIPT + EXPOSE_WORKER_SCRIPT)
    gm = open_page(context)
    gm.add_characters(create_dcc_sheet("Ada"), create_dcc_sheet("Cy"))
    gm.run_command("/morale Ada", 2)
    return gm


def test_concurrent_tabs_synchronize_without_lost_updates(open_page, create_context):
    context = create_context()
    first_tab, second_tab = open_page(context), open_page(context)
    first_tab.add_characters(BO_RISUS_SHEET)
    expect(second_tab.get_tile("Bo")).to_be_visible()

    start_commands_script = """() => { window.commandsFinished = (async () => {
        for (let index = 0; index < 5; index++) await unnerved.run("/sanity lose Bo 1 contest=no");
    })() }"""
    for tab in (first_tab, second_tab):
        tab.page.evaluate(start_commands_script)
    for tab in (first_tab, second_tab):
        tab.page.evaluate("window.commandsFinished")
    for tab in (first_tab, second_tab):
        expect(tab.get_tile("Bo")).to_contain_text("2/12")
        assert tab.get_status("Bo")["tally"] == 2


def test_full_store_rejects_command_and_offers_export_or_memory_only_mode(instrumented_gm):
    inject_write_fault(instrumented_gm, QUOTA_FAULT)
    with pytest.raises(Error, match="storage is full"):
        instrumented_gm.run_command("/morale Ada Cy", 2, 2)
    expect(instrumented_gm.notice).to_contain_text("storage is full")
    assert get_fear_by_name(instrumented_gm) == {"Ada": 1, "Cy": 0}
    assert "Ada" in instrumented_gm.export_campaign(instrumented_gm.notice).path().read_text()
    assert find_accessibility_violations(instrumented_gm.page) == []

    instrumented_gm.click_button("Carry on without saving")
    instrumented_gm.run_command("/morale Cy", 2)
    expect(instrumented_gm.notice).to_contain_text("Nothing is being saved")
    clear_write_fault(instrumented_gm)
    instrumented_gm.run_command("/morale Ada", 2)
    expect(instrumented_gm.notice).to_have_count(0)
    instrumented_gm.page.reload()
    assert get_fear_by_name(instrumented_gm) == {"Ada": 2, "Cy": 1}


def test_command_is_applied_once_on_retry_after_aborted_write_or_worker_crash(instrumented_gm):
    gm = instrumented_gm
    inject_write_fault(gm, "(transaction) => { transaction.commit = transaction.abort }")
    with pytest.raises(Error, match="not letting the page save"):
        gm.run_command("/morale Ada Cy", 2, 2)
    clear_write_fault(gm)
    gm.run_command("/morale Ada Cy", 2, 2)
    gm.page.reload()
    assert get_fear_by_name(gm) == {"Ada": 2, "Cy": 1}

    gm.page.evaluate("""() => { worker.postMessage = () => {
        worker.terminate();
        worker.dispatchEvent(new ErrorEvent("error", {message: "out of memory"}));
    } }""")
    with pytest.raises(Error, match="stopped running"):
        gm.run_command("/morale Cy", 2)
    expect(gm.get_tile("Cy")).to_contain_text("d16")
    gm.click_button("Try again")
    gm.run_command("/morale Cy", 2)
    assert gm.get_status("Cy")["fear"] == 2
    expect(gm.notice).to_have_count(0)


def test_tab_closed_during_write_saves_no_partial_command(instrumented_gm, open_page):
    stall_fault = """(transaction) => {
        const store = transaction.objectStore("campaigns");
        const keepAlive = () => { store.count().onsuccess = keepAlive };
        transaction.commit = () => {};
        keepAlive();
        window.isWriting = true;
    }"""
    inject_write_fault(instrumented_gm, stall_fault)
    instrumented_gm.page.evaluate("void unnerved.run('/morale Ada Cy', {dice: [2, 2]})")
    instrumented_gm.page.wait_for_function("window.isWriting")
    expect(instrumented_gm.get_tile("Cy")).not_to_contain_text("d16")
    context = instrumented_gm.page.context
    instrumented_gm.page.close()
    new_tab = open_page(context)
    assert get_fear_by_name(new_tab) == {"Ada": 1, "Cy": 0}


def test_failed_startup_shows_cached_view_and_can_be_retried(gm, site):
    gm.add_characters(create_dcc_sheet("Ada"))
    gm.run_command("/morale Ada", 2)
    gm.page.context.new_cdp_session(gm.page).send("Network.clearBrowserCache")
    site.missing_files.add(".wasm")
    gm.page.reload()
    expect(gm.notice).to_contain_text("could not be loaded")
    expect(gm.get_tile("Ada")).to_contain_text("d16")

    site.missing_files.clear()
    gm.click_button("Try again")
    gm.click_button("Safe: Ada")
    expect(gm.get_tile("Ada")).to_contain_text("d20")


def test_blocked_store_allows_memory_only_mode(open_page, create_context):
    context = create_context()
    context.add_init_script(
        "indexedDB.open = () => { throw new DOMException('', 'SecurityError') }"
    )
    gm = open_page(context)
    expect(gm.notice).to_contain_text("not letting the page save")
    with pytest.raises(Error, match="not letting the page save"):
        gm.add_characters(BO_RISUS_SHEET)
    gm.click_button("Carry on without saving")
    assert gm.add_characters(BO_RISUS_SHEET) == ["Bo"]
    assert "Sailor" in gm.export_campaign(gm.notice).path().read_text()


def test_unreadable_documents_are_not_overwritten(instrumented_gm):
    instrumented_gm.page.add_init_script("""if (!sessionStorage.isFaultCleared)
        IDBObjectStore.prototype.getAll = () => { throw new DOMException("") }""")
    instrumented_gm.page.reload()
    with pytest.raises(Error, match="not letting the page save"):
        instrumented_gm.add_characters(BO_RISUS_SHEET)
    instrumented_gm.page.evaluate("sessionStorage.isFaultCleared = 1")
    instrumented_gm.page.reload()
    assert instrumented_gm.get_status("Ada")["fear"] == 1
