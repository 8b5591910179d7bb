"""Finds the standard modules that the rules can import, by reading bytecode. Runs in Pyodide."""

import dis
import encodings
import importlib.util
import inspect
import io
import pkgutil
from collections.abc import Iterator
from types import CodeType
from typing import NamedTuple

# CPython's C code imports these: at start-up, for very large integers, and to read a zip.
INTERPRETER_IMPORTS = ["encodings", "encodings.utf_8", "_pylong", "zipimport"]
# The interpreter always contains these, so the library does not.
BOOTSTRAP_MODULES = {"importlib._bootstrap", "importlib._bootstrap_external", "zipimport"}

# Standard modules import these inside functions that the rules never call: command-line
# interfaces, introspection and traceback formatting. Following them adds most of the library.
EXCLUDED_DEFERRED_IMPORTS = {
    "argparse",
    "importlib",
    "inspect",
    "linecache",
    "subprocess",
    "tokenize",
    "traceback",
    "tracemalloc",
}
# Standard modules import these at module level, but only when run as a script, on Windows, or when
# a C accelerator is missing.
EXCLUDED_IMPORTS = {"doctest", "ntpath", "_py_abc", "_pydecimal", "encodings._win_cp_codecs"}


class Import(NamedTuple):
    module_name: str
    is_deferred: bool  # the statement is inside a function, or is a `lazy import`


def get_module_name(path: str) -> str:
    return path.removesuffix(".pyc").removesuffix("/__init__").replace("/", ".")


def get_package_name(path: str) -> str:
    return get_module_name(path.rpartition("/")[0])


def load_code(pyc: bytes) -> CodeType:
    code: CodeType = pkgutil.read_code(io.BytesIO(pyc))
    return code


def find_imports(code: CodeType, package_name: str) -> Iterator[Import]:
    """Yield the imports in `code`. `from a import b` yields `a.b` too, as it may be a module."""
    is_function = bool(code.co_flags & inspect.CO_NEWLOCALS)
    instructions = [
        instruction
        for instruction in dis.get_instructions(code)
        if instruction.opname != "EXTENDED_ARG"
    ]
    # The two instructions before IMPORT_NAME load its `level` and `fromlist` arguments.
    triples = zip(instructions, instructions[1:], instructions[2:], strict=False)
    for level, from_list, instruction in triples:
        if instruction.opname == "IMPORT_NAME":
            relative_name = "." * level.argval + instruction.argval
            module_name = importlib.util.resolve_name(relative_name, package_name)
            is_deferred = is_function or instruction.argrepr.endswith(" + lazy")
            yield Import(module_name, is_deferred)
            for member_name in from_list.argval or ():
                yield Import(f"{module_name}.{member_name}", is_deferred)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from find_imports(constant, package_name)


def find_codec_modules(code: CodeType) -> Iterator[str]:
    """Yield a module name for each string that may name a codec, as in `decode("utf-8-sig")`."""
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from find_codec_modules(constant)
        elif isinstance(constant, str) and {"encode", "decode"} & set(code.co_names):
            codec_name = encodings.normalize_encoding(constant.lower())
            yield "encodings." + encodings.aliases.aliases.get(codec_name, codec_name)


def is_excluded(module_name: str, is_deferred: bool) -> bool:
    top_level_name = module_name.partition(".")[0]
    return module_name in EXCLUDED_IMPORTS or (
        is_deferred and top_level_name in EXCLUDED_DEFERRED_IMPORTS
    )


def prune_stdlib(stdlib_files: dict[str, bytes], rules_files: dict[str, bytes]) -> dict[str, bytes]:
    """Return the `stdlib_files` that `rules_files` import, directly or transitively.

    Each dictionary maps a path to the content of its .pyc file.
    """
    pending_names = list(INTERPRETER_IMPORTS)
    for path, pyc in rules_files.items():
        code = load_code(pyc)
        pending_names += [name for name, _ in find_imports(code, get_package_name(path))]
        pending_names += find_codec_modules(code)

    stdlib_paths = {get_module_name(path): path for path in stdlib_files}
    reachable_names: set[str] = set()
    while pending_names:
        module_name = pending_names.pop()
        if module_name in reachable_names or module_name not in stdlib_paths:
            continue
        reachable_names.add(module_name)
        pending_names.append(module_name.rpartition(".")[0])  # the parent package
        path = stdlib_paths[module_name]
        imports = find_imports(load_code(stdlib_files[path]), get_package_name(path))
        pending_names += [
            name for name, is_deferred in imports if not is_excluded(name, is_deferred)
        ]

    return {
        stdlib_paths[name]: stdlib_files[stdlib_paths[name]]
        for name in reachable_names - BOOTSTRAP_MODULES
    }
