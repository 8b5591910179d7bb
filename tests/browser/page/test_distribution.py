"""The public API, and the site over plain HTTP and across an update."""

import re
import shutil

import pytest
from playwright.sync_api import Error, expect

from tests.browser.page.sheets import BO_RISUS_SHEET, create_dcc_sheet
from tests.support.paths import DOCS


def test_documented_script_runs_while_python_is_starting(gm):
    manual = (DOCS / "page.md").read_text("utf-8")
    script = re.search(r"```js\n(.*?)```", manual, re.DOTALL)[1]
    calls = [line.split(";")[0] for line in script.splitlines()]
    names, odds, run_result, status = gm.page.evaluate(f"async () => [{', '.join(calls)}]")
    assert (names, odds["pass"], status["tally"]) == (["Bo"], 0.625, 12)
    assert run_result["cards"][0]["rows"][0]["tone"] == "pass"

    with pytest.raises(Error, match=r"Zed"):
        gm.run_command("/sanity Zed tn=10")


def test_page_runs_and_copies_over_plain_http(open_page, site):
    gm = open_page(url=re.sub(r"//[^:/]+", "//insecure.test", site.url))
    assert gm.page.evaluate("isSecureContext") is False
    gm.add_characters(create_dcc_sheet("Ada"))
    gm.run_command("/morale Ada", 15)
    gm.click_button("Copy", gm.cards.first)
    expect(gm.cards.first).to_contain_text("Copied")


def test_update_waits_for_confirmation_then_replaces_cache(
    open_page, create_context, start_server, site_directory, tmp_path
):
    site_copy = shutil.copytree(site_directory, tmp_path / "site")
    gm = open_page(create_context(service_workers="allow"), start_server(site_copy).url)
    gm.add_characters(BO_RISUS_SHEET)
    gm.page.wait_for_function("navigator.serviceWorker.controller")
    (old_cache_name,) = gm.page.evaluate("caches.keys()")
    app_manifest = gm.page.context.new_cdp_session(gm.page).send("Page.getAppManifest")
    assert (app_manifest["errors"], app_manifest["manifest"]["name"]) == ([], "Unnerved")

    with gm.page.context.expect_page() as player_window:
        gm.click_tool("Players’ view")
    player_window.value.wait_for_load_state()

    worker_path, main_path = site_copy / "service-worker.js", site_copy / "main.js"
    old_version = old_cache_name.split()[-1]
    worker_path.write_text(worker_path.read_text("utf-8").replace(old_version, "newer"), "utf-8")
    main_path.write_text(main_path.read_text("utf-8") + ";window.isNewVersion = true", "utf-8")
    gm.page.evaluate(
        "navigator.serviceWorker.ready.then((registration) => void registration.update())"
    )
    expect(gm.notice).to_contain_text("new version")
    assert gm.page.evaluate("window.isNewVersion") is None

    gm.click_button("Reload now")
    for page in (gm.page, player_window.value):
        page.wait_for_function("window.isNewVersion")
    assert gm.get_status("Bo")["tally"] == 12
    assert [name.split()[-1] for name in gm.page.evaluate("caches.keys()")] == ["newer"]
