"""The trimmed Pyodide. The build and the Worker use its internals, so its version is pinned."""

import json
import re
import subprocess
import zipfile

import pytest

from tests.support.paths import FIXTURES
from unnerved.compiler import interpreter
from unnerved.compiler.dead_data import clear_dead_data
from unnerved.compiler.project import PROJECT_ROOT, PYODIDE_DIRECTORY, WEB_DIRECTORY
from unnerved.compiler.snapshot import take_snapshot
from unnerved.compiler.steps import SKIP_VARIABLE, PyodideChangedError, list_enabled_steps
from unnerved.compiler.wasm import read_exports, read_table
from unnerved.compiler.wasm_references import find_references
from unnerved.compiler.wasm_trimming import REMOVED_MODULE_PATTERN
from unnerved.errors import CliError

RUN_PYTHON_SCRIPT = """import { loadPyodide } from "pyodide";
console.log((await loadPyodide()).runPython(process.argv[1]));"""


def test_pyodide_version_is_pinned_and_named_in_notices():
    dependencies = json.loads((PROJECT_ROOT / "package.json").read_bytes())["dependencies"]
    installed_version = json.loads((PYODIDE_DIRECTORY / "package.json").read_bytes())["version"]
    assert dependencies["pyodide"] == installed_version
    assert f"Pyodide {installed_version}" in (PROJECT_ROOT / "notices/README.md").read_text("utf-8")


def test_shipped_wasm_has_exactly_the_declared_exports():
    """tsc limits the Worker to the declared exports, so the build keeps all that it can use."""
    declarations = (WEB_DIRECTORY / "engine/interpreter.d.ts").read_text("utf-8")
    [members] = re.findall(r"type PythonExports = \{(.+?)\n\}", declarations, re.DOTALL)
    wasm = (interpreter.build_interpreter() / "pyodide.wasm").read_bytes()
    assert set(re.findall(r"^  (\w+)[(:]", members, re.MULTILINE)) == read_exports(wasm).keys()


def test_kept_modules_use_no_removed_function_pointer():
    source = (FIXTURES / "list_function_pointers.py").read_text("utf-8")
    source += f"""
import json, re, sys
pattern = re.compile({REMOVED_MODULE_PATTERN.pattern!r})
names = [name for name in sys.builtin_module_names if not pattern.fullmatch(name)]
json.dumps(list_function_pointers(names))"""
    command = ["node", "--input-type=module", "--eval", RUN_PYTHON_SCRIPT, source]
    pointers = json.loads(subprocess.check_output(command, cwd=PROJECT_ROOT))
    table = read_table((interpreter.build_interpreter() / "pyodide.wasm").read_bytes())
    assert len(pointers) > 5000
    assert [(owner, name) for owner, name, slot in pointers if slot not in table] == []


@pytest.mark.parametrize(
    ("file_name", "symbol", "expected_step"),
    [
        ("pyodide.asm.mjs", b"getWasmTrampolineModule", "snapshot"),
        ("pyodide.asm.wasm", b"_PyEM_EMSCRIPTEN_TRAMPOLINE_OFFSET", "snapshot"),
        ("pyodide.asm.wasm", b"PyImport_Inittab", "wasm"),
    ],
)
def test_renamed_symbol_fails_with_step_to_skip(
    tmp_path, monkeypatch, file_name, symbol, expected_step
):
    for path in PYODIDE_DIRECTORY.glob("pyodide.asm.*"):
        path.copy_into(tmp_path)
    changed_path = tmp_path / file_name
    changed_path.write_bytes(changed_path.read_bytes().replace(symbol, symbol.swapcase()))
    monkeypatch.setattr(interpreter, "PYODIDE_DIRECTORY", tmp_path)
    with pytest.raises(PyodideChangedError, match=f"{SKIP_VARIABLE}={expected_step}"):
        interpreter.write_interpreter(tmp_path)


@pytest.mark.parametrize(
    ("dead_constants", "is_cleared"),
    [
        (range(100_000, 120_000, 500), True),
        (range(100_000, 100_040), False),
        (range(2_000, 22_000, 500), False),
        (range(100_000, 190_000, 10_000), False),
    ],
    ids=["addresses", "consecutive integers", "small integers", "few integers"],
)
def test_only_long_run_of_dead_addresses_is_cleared(dead_constants, is_cleared):
    memory = bytearray(b"\xff" * 200_000)
    cleared_memory = clear_dead_data(memory, {1_024, 70_000}, set(dead_constants), len(memory))
    assert (cleared_memory != memory) == is_cleared


def test_unknown_opcode_fails_with_its_value():
    with pytest.raises(PyodideChangedError, match="opcode 0xfd"):
        find_references(b"\x00\xfd\x0b")


def test_interpreter_that_does_not_start_fails_snapshot_step(tmp_path):
    zipfile.ZipFile(tmp_path / "empty.zip", "w").close()
    with pytest.raises(PyodideChangedError, match=r"(?s)`snapshot`.*encodings"):
        take_snapshot(interpreter.build_interpreter(), tmp_path / "empty.zip", tmp_path / "output")


def test_unknown_step_name_is_rejected(monkeypatch):
    monkeypatch.setenv(SKIP_VARIABLE, "wasm,snapshots")
    with pytest.raises(CliError, match="`snapshots`, but the steps are wasm, snapshot"):
        list_enabled_steps()
