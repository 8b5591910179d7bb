"""The build steps that run inside Pyodide, because bytecode must match its Python version.

`library.py` calls them through `run-pyodide.js`, and mounts the directories named below.
"""

import ast
import importlib
import shutil
import sys
import sysconfig
import zipfile
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import CodeType

# Inside Pyodide, this directory is on `sys.path` and the `unnerved` package is not.
from stdlib_pruning import prune_stdlib  # type: ignore[import-not-found]

PYODIDE_DIRECTORY = Path("/pyodide")
TOOLS_DIRECTORY = Path("/tools")
OUTPUT_DIRECTORY = Path("/output")
SITE_PACKAGES = Path(sysconfig.get_path("purelib"))
# `py-compile` imports too little of these packages to repay compiling them.
UNCOMPILED_WHEEL_PREFIXES = ("pygments", "markdown", "mdurl")


async def install_wheels(wheel_paths: list[Path]) -> None:
    sys.path.append(str(next(TOOLS_DIRECTORY.glob("micropip-*.whl"))))
    micropip = importlib.import_module("micropip")
    await micropip.install([f"emfs:{wheel_path}" for wheel_path in wheel_paths], deps=False)
    importlib.invalidate_caches()


def compile_archive(archive_path: Path, output_directory: Path) -> None:
    """Compile a wheel or zip into `output_directory` with `pyodide py-compile`."""
    copy_path = shutil.copy(archive_path, output_directory)  # the command replaces its input
    command = importlib.import_module("pyodide_build.cli.py_compile").main
    command([str(copy_path), "--silent", "--compression-level=0"], standalone_mode=False)


def remove_function_annotations(node: ast.AST) -> None:
    """Each function's annotations compile to a second function. The rules read only a class's."""
    if isinstance(node, ast.FunctionDef):
        node.returns = None
        for child in ast.iter_child_nodes(node.args):
            if isinstance(child, ast.arg):
                child.annotation = None
    for statement in getattr(node, "body", ()):
        remove_function_annotations(statement)


def compile_source(_loader: object, source: bytes, path: str, *_: object, **__: object) -> CodeType:
    module = ast.parse(source, path)
    remove_function_annotations(module)
    return compile(module, path, "exec", dont_inherit=True)


async def compile_tools() -> None:
    """Compile the standard library and the tools' wheels, so that `compile_rules` starts fast."""
    wheel_paths = list(TOOLS_DIRECTORY.glob("*.whl"))
    await install_wheels(wheel_paths)
    compile_archive(PYODIDE_DIRECTORY / "python_stdlib.zip", OUTPUT_DIRECTORY)
    for wheel_path in wheel_paths:
        if wheel_path.name.startswith(UNCOMPILED_WHEEL_PREFIXES):
            shutil.copy(wheel_path, OUTPUT_DIRECTORY)
        else:
            compile_archive(wheel_path, OUTPUT_DIRECTORY)


async def compile_rules() -> None:
    """Write `library.zip`: the compiled rules wheel, and the standard modules that it imports."""
    sys.path += map(str, TOOLS_DIRECTORY.glob("*.whl"))
    wheel_directory = Path("/tmp/rules")
    wheel_directory.mkdir()
    # `py-compile` compiles through this method.
    SourceFileLoader.source_to_code = compile_source  # type: ignore[assignment]
    compile_archive(next(OUTPUT_DIRECTORY.glob("*.whl")), wheel_directory)
    await install_wheels(list(wheel_directory.glob("*.whl")))

    rules_paths = [*SITE_PACKAGES.glob("*.pyc"), *SITE_PACKAGES.glob("py_rules/**/*.pyc")]
    rules_files = {str(path.relative_to(SITE_PACKAGES)): path.read_bytes() for path in rules_paths}
    with zipfile.ZipFile(TOOLS_DIRECTORY / "python_stdlib.zip") as stdlib_zip:
        pyc_names = [name for name in stdlib_zip.namelist() if name.endswith(".pyc")]
        stdlib_files = {name: stdlib_zip.read(name) for name in pyc_names}
    library_files = rules_files | prune_stdlib(stdlib_files, rules_files)
    with zipfile.ZipFile(OUTPUT_DIRECTORY / "library.zip", "w") as library_zip:
        for name, bytecode in sorted(library_files.items()):
            library_zip.writestr(zipfile.ZipInfo(name), bytecode)
