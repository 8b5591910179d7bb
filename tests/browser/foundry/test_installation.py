"""Server configurations, engine startup failure, and the doctor's report."""

import pytest

from tests.browser.foundry.actors import create_ada
from tests.browser.foundry.helpers import GENERATIONS, get_command_error, run_command


@pytest.mark.parametrize(
    "server_options",
    [
        {"route_prefix": "/vtt/", "is_secure_context": False},
        {"is_cross_origin": True, "wasm_mime_type": "text/plain"},
    ],
    ids=["route prefix over plain HTTP", "files on another origin with a wrong MIME type"],
)
def test_module_runs_and_requests_only_own_server(start_world, server_options):
    world = start_world(actors=[create_ada()], shared_http_server=None, **server_options)
    gm = world.log_in("gm", should_record_requests=True)
    assert "Afraid" in run_command(gm, "/morale Ada", 2)["text"]
    allowed_prefixes = (world.url, world.asset_url, "blob:", "data:")
    assert all(url.startswith(allowed_prefixes) for url in gm.requested_urls)


def test_failed_engine_start_is_reported_and_next_command_retries(start_world):
    world = start_world(actors=[create_ada()], shared_http_server=None)
    wasm_paths = [path for path in world.files if path.endswith(".wasm")]
    wasm_files = {path: world.files.pop(path) for path in wasm_paths}
    gm = world.log_in("gm")
    assert "could not be loaded" in get_command_error(gm, "/morale Ada", 2)
    assert "could not be loaded" in gm.get_notifications("error")[0]
    gm.clear_errors()
    world.files |= wasm_files
    assert "Afraid" in run_command(gm, "/morale Ada", 2)["text"]


@pytest.mark.parametrize("generation", GENERATIONS)
def test_doctor_reports_passing_and_failing_assumptions(start_world, generation):
    gm = start_world(generation=generation, actors=[create_ada()]).log_in("gm")
    run_command(gm, "/morale Ada", 2)
    gm.open_sheet("Ada")
    report = gm.page.locator(".unnerved-report")
    run_command(gm, "/unnerved doctor")
    assert "FAILED" not in report.input_value()
    assert "untested" not in report.input_value()
    gm.run_script("CONFIG.DCC.DICE_CHAIN = [2, 4]")
    run_command(gm, "/unnerved doctor")
    assert [line for line in report.input_value().splitlines() if "FAILED" in line] == [
        "FAILED    DCC's dice chain is ours"
    ]
