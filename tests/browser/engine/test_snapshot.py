"""Every start restores the snapshot that the build took in Node.js."""

import pytest

from tests.browser.engine.calls import (
    assert_engine_runs_check,
    create_campaign,
    get_result,
    send_request,
)

BO = "Bo\nSailor (4), Cook (3)"
# Python calls C functions through a module that needs wasm GC. Without it, it uses JavaScript.
REJECT_GC_MODULE_SCRIPT = """WebAssembly.validate = () => {
  console.log("rejected");
  return false;
};"""


@pytest.fixture
def server(start_server, harness_directory):
    return start_server(harness_directory)


def test_snapshot_holds_no_campaign_and_does_not_repeat_dice(page, server):
    page.goto(server.url)
    rolls = set()
    for _ in range(3):
        assert send_request(page, "get_table_view") == {"error": {"key": "error.noTable"}}
        create_campaign(page, BO)
        result = get_result(page, "run_command", command="/sanity Bo tn=3 lucky=40")
        rolls.add(tuple(result["cards"][0]["gm"]["rows"][0]["roll"]["results"]))
        page.evaluate("engine.restart()")
    assert len(rolls) == 3
    assert all(len(faces) > 40 for faces in rolls)


def test_snapshot_runs_in_browser_without_wasm_gc(page, server):
    [worker_path] = server.directory.glob("runtime/worker-*.js")
    script = REJECT_GC_MODULE_SCRIPT + worker_path.read_text("utf-8")
    page.route(
        f"**/{worker_path.name}",
        lambda route: route.fulfill(body=script, content_type="text/javascript"),
    )
    with page.expect_console_message(lambda message: message.text == "rejected"):
        page.goto(server.url)
    assert_engine_runs_check(page)


def test_snapshot_that_version_1_stored_is_deleted(page, server):
    page.goto(server.url + "blank.html")
    page.evaluate("""new Promise((resolve) => {
        indexedDB.open("unnerved-engine").onsuccess = ({target}) => resolve(target.result.close());
    })""")
    page.goto(server.url)
    assert_engine_runs_check(page)
    assert page.evaluate("indexedDB.databases()") == []
