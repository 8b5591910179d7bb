"""The build steps that use Pyodide's internals change no result, and each can be skipped."""

import pytest

from tests.browser.engine.calls import assert_engine_runs_check, get_result
from tests.support.harness import write_harness
from unnerved.compiler.steps import SKIP_VARIABLE

# The first needs Pyodide's JavaScript, and the second lists the other built-in modules.
UNPROBED_MODULES = {"_pyodide_core", "sys"}


@pytest.mark.parametrize("step", ["wasm", "snapshot"])
def test_build_without_step_runs_check(page, start_server, tmp_path, monkeypatch, step):
    monkeypatch.setenv(SKIP_VARIABLE, step)
    page.goto(start_server(write_harness(tmp_path)).url)
    assert_engine_runs_check(page)


def test_trimmed_wasm_computes_same_results_as_stock_wasm(
    page, start_server, fake_rules_directory, fake_source_directory, tmp_path, monkeypatch
):
    page.goto(start_server(fake_rules_directory).url)
    module_names = sorted(set(get_result(page, "list_builtin_modules")) - UNPROBED_MODULES)
    assert {"math", "unicodedata", "_decimal"} <= set(module_names)
    assert "_sqlite3" not in module_names
    checksums = get_result(page, "probe_interpreter", module_names=module_names)

    monkeypatch.setenv(SKIP_VARIABLE, "wasm")
    page.goto(start_server(write_harness(tmp_path, fake_source_directory)).url)
    assert "_sqlite3" in get_result(page, "list_builtin_modules")
    assert get_result(page, "probe_interpreter", module_names=module_names) == checksums
