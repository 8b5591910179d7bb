"""Builds the library: the rules and the standard modules that they import, as bytecode."""

import subprocess
import sys
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

from unnerved.compiler.cache import run_cached_step
from unnerved.compiler.node import run_node_script
from unnerved.compiler.project import (
    COMPILER_DIRECTORY,
    PROJECT_ROOT,
    PYODIDE_DIRECTORY,
    WEB_DIRECTORY,
    get_project_version,
    get_pyodide_python_version,
    get_pyodide_requirements,
)
from unnerved.errors import CliError

ENGINE_MODULE_PATHS = sorted(WEB_DIRECTORY.glob("engine/*.py"))
PYODIDE_STEP_INPUTS = [
    PYODIDE_DIRECTORY / "package.json",
    COMPILER_DIRECTORY / "pyodide_steps.py",
    COMPILER_DIRECTORY / "run-pyodide.js",
]


def run_pyodide_step(
    function_name: str, output_directory: Path, *, tools_directory: Path, stdlib_directory: Path
) -> None:
    """Call `function_name` of `pyodide_steps.py` inside Pyodide."""
    parameters = {
        "functionName": function_name,
        "stdlibPath": stdlib_directory / "python_stdlib.zip",
        "mounts": {
            "/compiler": COMPILER_DIRECTORY,
            "/pyodide": PYODIDE_DIRECTORY,
            "/tools": tools_directory,
            "/output": output_directory,
        },
    }
    run_node_script("run-pyodide.js", parameters)


def download_tools() -> Path:
    """Return a directory with the wheels of pyproject.toml's `pyodide` dependency group."""
    requirements = get_pyodide_requirements()

    def write_output(output_directory: Path) -> None:
        command = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps"]
        command += ["--only-binary=:all:", f"--python-version={get_pyodide_python_version()}"]
        command += [f"--dest={output_directory}", *requirements]
        process = subprocess.run(command, capture_output=True, text=True)
        if process.returncode:
            raise CliError(f"pyodide-build and micropip could not be fetched:\n{process.stderr}")

    return run_cached_step(
        "wheels",
        write_output,
        inputs=requirements,
        progress_message="Fetching pyodide-build and micropip",
    )


def compile_tools() -> Path:
    """Return a directory with the tools' wheels and `python_stdlib.zip`, as bytecode."""

    def write_output(output_directory: Path) -> None:
        run_pyodide_step(
            "compile_tools",
            output_directory,
            tools_directory=download_tools(),
            stdlib_directory=PYODIDE_DIRECTORY,
        )

    return run_cached_step(
        "tools",
        write_output,
        inputs=[*PYODIDE_STEP_INPUTS, *get_pyodide_requirements()],
        progress_message="Compiling Python's standard library (once only)",
    )


def write_rules_wheel(source_root: Path, output_directory: Path) -> None:
    """Write a wheel of `py_rules` without its message catalog: JavaScript formats the messages."""
    wheel_config = {
        "include": ["/py_rules/**/*.py"],
        "force-include": {str(path): path.name for path in ENGINE_MODULE_PATHS},
    }
    config = {
        "project": {"name": "py-rules", "version": get_project_version()},
        "tool": {"hatch": {"build": {"targets": {"wheel": wheel_config}}}},
    }
    builder = WheelBuilder(str(source_root), config=config)
    list(builder.build(directory=str(output_directory), versions=["standard"]))


def build_library(source_root: Path = PROJECT_ROOT) -> Path:
    """Return a directory with the wheel of `source_root/py_rules`, and `library.zip`."""

    def write_output(output_directory: Path) -> None:
        write_rules_wheel(source_root, output_directory)
        tools_directory = compile_tools()
        run_pyodide_step(
            "compile_rules",
            output_directory,
            tools_directory=tools_directory,
            stdlib_directory=tools_directory,
        )

    step_paths = [*PYODIDE_STEP_INPUTS, COMPILER_DIRECTORY / "stdlib_pruning.py", Path(__file__)]
    rules_paths = sorted(source_root.glob("py_rules/**/*.py"))
    source_paths = [*ENGINE_MODULE_PATHS, *rules_paths]
    # A file's hash omits its directory.
    module_paths = [path.relative_to(source_root).as_posix() for path in rules_paths]
    return run_cached_step(
        "rules",
        write_output,
        inputs=[*step_paths, *source_paths, *module_paths, get_project_version()],
        progress_message="Compiling the rules",
    )
