"""Builds Pyodide's wasm and the Worker's script, without the parts that the rules do not use."""

import re
from pathlib import Path

from unnerved.compiler.bundler import bundle_entry_points, create_module_source
from unnerved.compiler.cache import run_cached_step
from unnerved.compiler.project import (
    COMPILER_DIRECTORY,
    PROJECT_ROOT,
    PYODIDE_DIRECTORY,
    WEB_DIRECTORY,
    get_pyodide_python_version,
)
from unnerved.compiler.steps import PyodideChangedError, list_enabled_steps
from unnerved.compiler.wasm import read_exports
from unnerved.compiler.wasm_trimming import trim_wasm, unregister_modules

# The exports that a restored snapshot uses. A test checks this list against `PythonExports`.
WORKER_EXPORTS = frozenset(
    {
        "memory",
        "__indirect_function_table",
        "_PyEM_EMSCRIPTEN_TRAMPOLINE_OFFSET",
        "_PyRuntime",
        "malloc",
        "free",
        "Py_DecRef",
        "PyBytes_AsString",
        "PyBytes_Size",
        "PyErr_PrintEx",
        "PyImport_Import",
        "PyObject_CallOneArg",
        "PyObject_GetAttr",
        "PyUnicode_FromStringAndSize",
    }
)
TRAMPOLINE_PATTERN = re.compile(r'function getWasmTrampolineModule\(\)\{[^"}]+"([0-9a-f]+)"')
NODE_ONLY_MODULES = ["node:*", "ws"]
INTERPRETER_INPUTS = [
    PYODIDE_DIRECTORY / "package.json",
    *sorted(COMPILER_DIRECTORY.glob("dead_*.py")),
    *sorted(COMPILER_DIRECTORY.glob("wasm*.py")),
    Path(__file__),
]
BUNDLER_INPUTS = [
    PROJECT_ROOT / "package-lock.json",
    COMPILER_DIRECTORY / "bundler.py",
    COMPILER_DIRECTORY / "run-esbuild.js",
]
# The Worker's script can import only from these layers of web/.
WORKER_LAYERS = ["engine", "shared", "protocol"]


def create_trampoline_module(glue: str) -> str:
    """Return the source of `unnerved:trampoline`, given Pyodide's Emscripten script."""
    if not (match := TRAMPOLINE_PATTERN.search(glue)):
        raise PyodideChangedError("snapshot", "the script has no getWasmTrampolineModule")
    return create_module_source(trampolineBytes=list(bytes.fromhex(match[1])))


def write_interpreter(output_directory: Path) -> None:
    steps = list_enabled_steps()
    wasm = bootstrap_wasm = (PYODIDE_DIRECTORY / "pyodide.asm.wasm").read_bytes()
    glue = (PYODIDE_DIRECTORY / "pyodide.asm.mjs").read_text("utf-8")
    version_export = create_module_source(pythonVersion=get_pyodide_python_version())
    (output_directory / "pyodide.mjs").write_text(f"{glue};{version_export}", "utf-8")
    if "snapshot" in steps:
        (output_directory / "trampoline.mjs").write_text(create_trampoline_module(glue), "utf-8")
        if missing_names := sorted(WORKER_EXPORTS - read_exports(wasm).keys()):
            raise PyodideChangedError("snapshot", f"the wasm does not export {missing_names}")
    if "wasm" in steps:
        bootstrap_wasm = unregister_modules(wasm)
        wasm = trim_wasm(bootstrap_wasm, WORKER_EXPORTS if "snapshot" in steps else None)
    (output_directory / "bootstrap.wasm").write_bytes(bootstrap_wasm)
    (output_directory / "pyodide.wasm").write_bytes(wasm)


def build_interpreter() -> Path:
    """Return a directory with the wasm and the virtual modules (`*.mjs`) of the Worker.

    `pyodide.wasm` ships. `bootstrap.wasm` has all of Pyodide's code, and takes the snapshot.
    """
    return run_cached_step(
        "interpreter",
        write_interpreter,
        inputs=[*INTERPRETER_INPUTS, *list_enabled_steps()],
        progress_message="Preparing Pyodide",
    )


def build_worker() -> Path:
    """Return a directory with `worker.js`."""
    module_paths = sorted(build_interpreter().glob("*.mjs"))
    loader_name = "snapshot" if "snapshot" in list_enabled_steps() else "emscripten"

    def write_output(output_directory: Path) -> None:
        bundle_entry_points(
            [WEB_DIRECTORY / f"engine/{loader_name}-worker.js"],
            output_directory,
            {path.stem: path.read_text("utf-8") for path in module_paths},
            entryNames="worker",
            external=NODE_ONLY_MODULES,
        )

    source_paths = sorted(
        path for layer in WORKER_LAYERS for path in (WEB_DIRECTORY / layer).rglob("*.js*")
    )
    return run_cached_step(
        "worker",
        write_output,
        inputs=[*BUNDLER_INPUTS, Path(__file__), loader_name, *module_paths, *source_paths],
        progress_message="Bundling the Worker",
    )
