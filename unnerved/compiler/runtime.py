"""The runtime that every host ships: the Worker's script, Pyodide's wasm, and the library."""

import shutil
from pathlib import Path

from unnerved.compiler.bundler import create_module_source
from unnerved.compiler.cache import hash_inputs
from unnerved.compiler.interpreter import build_interpreter, build_worker
from unnerved.compiler.project import PROJECT_ROOT, get_project_version
from unnerved.compiler.snapshot import build_snapshot


def build_runtime_files(source_root: Path = PROJECT_ROOT) -> dict[str, Path]:
    """Return the path of each runtime file by its role. The rules are `source_root/py_rules`."""
    return {
        "worker": build_worker() / "worker.js",
        "wasm": build_interpreter() / "pyodide.wasm",
        "library": build_snapshot(source_root) / "library.bin",
    }


def get_hashed_name(path: Path) -> str:
    """Return the name under which the file ships. It includes a hash of the file's content."""
    return f"{path.stem}-{hash_inputs([path])}{path.suffix}"


def write_runtime(output_directory: Path, source_root: Path = PROJECT_ROOT) -> None:
    for path in build_runtime_files(source_root).values():
        shutil.copyfile(path, output_directory / get_hashed_name(path))


def create_build_module(source_root: Path = PROJECT_ROOT) -> str:
    """Return the source of `unnerved:build`: the version, and the runtime's file names."""
    runtime_files = build_runtime_files(source_root)
    file_names = {role: get_hashed_name(path) for role, path in runtime_files.items()}
    return create_module_source(version=get_project_version(), runtime=file_names)
