"""Builds `library.bin`: a snapshot of Python's memory or, without that step, the library's zip."""

import gzip
import zipfile
from pathlib import Path

from unnerved.compiler.cache import run_cached_step
from unnerved.compiler.interpreter import build_interpreter
from unnerved.compiler.library import build_library
from unnerved.compiler.node import run_node_script
from unnerved.compiler.project import COMPILER_DIRECTORY, PROJECT_ROOT, WEB_DIRECTORY
from unnerved.compiler.steps import PyodideChangedError, list_enabled_steps
from unnerved.errors import CliError

SCRIPT_PATHS = [
    Path(__file__),
    COMPILER_DIRECTORY / "run-snapshot.js",
    WEB_DIRECTORY / "engine/emscripten-loader.js",
    WEB_DIRECTORY / "engine/python.js",
    WEB_DIRECTORY / "engine/snapshot-loader.js",
    WEB_DIRECTORY / "engine/system-calls.js",
]


def take_snapshot(interpreter_directory: Path, zip_path: Path, snapshot_path: Path) -> None:
    with zipfile.ZipFile(zip_path) as library_zip:
        zip_listing = "\n".join(library_zip.namelist())
    parameters = {
        "snapshotPath": snapshot_path,
        "interpreterDirectory": interpreter_directory,
        "zipPath": zip_path,
        "zipListing": zip_listing,
    }
    try:
        run_node_script("run-snapshot.js", parameters)
    except CliError as error:
        if "PythonError: Traceback" in str(error):  # Python runs, and the rules raised an exception
            raise
        raise PyodideChangedError("snapshot", f"Python did not run. {error}") from error


def build_snapshot(source_root: Path = PROJECT_ROOT) -> Path:
    """Return a directory with `library.bin`."""
    is_enabled = "snapshot" in list_enabled_steps()
    interpreter_directory = build_interpreter()
    zip_path = build_library(source_root) / "library.zip"

    def write_output(output_directory: Path) -> None:
        output_path = output_directory / "library.bin"
        if is_enabled:
            take_snapshot(interpreter_directory, zip_path, output_path)
        content = (output_path if is_enabled else zip_path).read_bytes()
        output_path.write_bytes(gzip.compress(content, compresslevel=7, mtime=0))

    return run_cached_step(
        "snapshot",
        write_output,
        # The directory's name is a hash of its inputs, the enabled steps included.
        inputs=[*SCRIPT_PATHS, interpreter_directory.name, zip_path],
        progress_message="Taking a snapshot of Python" if is_enabled else "Compressing the rules",
    )
