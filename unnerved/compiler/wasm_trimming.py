"""Removes from Pyodide's wasm the built-in modules and C libraries that the rules do not use."""

import re
import struct
from collections.abc import Iterator, Mapping, Set

from unnerved.compiler.dead_code import MODULE_PREFIX, find_reachable_functions, find_removed_slots
from unnerved.compiler.dead_data import clear_dead_data
from unnerved.compiler.steps import PyodideChangedError
from unnerved.compiler.wasm import (
    Kind,
    Section,
    count_imports,
    encode_bytes,
    encode_exports,
    encode_memory,
    encode_table,
    encode_vector,
    read_bytes,
    read_data_symbols,
    read_exports,
    read_memory,
    read_section,
    read_table,
    replace_sections,
)
from unnerved.compiler.wasm_references import find_references

# Importing one of these raises ModuleNotFoundError. `_decimal` stays: `_pylong` needs it.
REMOVED_MODULE_PATTERN = re.compile(
    r"_asyncio|_blake2|_bz2|_codecs_\w+|_ctypes|_elementtree|_hmac|_lsprof|_lzma|_md5"
    r"|_multibytecodec|_pickle|_posixsubprocess|_queue|_random|_remote_debugging|_sha\d|_socket"
    r"|_sqlite3|_statistics|_test\w+|_xxtestfuzz|_zoneinfo|_zstd|array|cmath|fcntl|mmap|pyexpat"
    r"|select|termios|xxsubtype"
)
# The prefixes of the exports of bzip2, liblzma, SQLite and Zstandard.
REMOVED_LIBRARY_PREFIXES = (
    "BZ2_|lzma_|sqlite3|ZSTD|ZDICT_|FSE_|HUF_|HIST_|COVER_|POOL_|ERR_|divsufsort|divbwt"
)
REMOVED_SYMBOL_PATTERN = re.compile(
    rf"{MODULE_PREFIX}({REMOVED_MODULE_PATTERN.pattern})|({REMOVED_LIBRARY_PREFIXES}).*"
)
# Only the constructors use the C++ library, and they have run by the time of the snapshot.
CPP_PREFIX = "_Z"
INITIALIZERS = ["__wasm_call_ctors", "__main_argc_argv"]
REQUIRED_EXPORTS = {
    *INITIALIZERS,
    "PyImport_Inittab",
    "PyType_Type",
    "_PyImport_FrozenBootstrap",
    "_PyImport_FrozenStdlib",
}
TRAPPING_BODY = b"\x00\x00\x0b"  # no locals, `unreachable`, `end`
INITTAB_ENTRY = struct.Struct("<II")  # struct _inittab: name, initfunc
FROZEN_ENTRY = struct.Struct("<IIII")  # struct _frozen: name, code, size, is_package


def read_c_string(memory: bytearray, address: int) -> str:
    return memory[address : memory.index(0, address)].decode(errors="replace")


def read_named_entries(
    memory: bytearray, address: int, entry_format: struct.Struct
) -> Iterator[tuple[str, tuple[int, ...]]]:
    """Yield the entries of a C array that begin with a name, up to the one whose name is NULL."""
    while (entry := entry_format.unpack_from(memory, address))[0]:
        name = read_c_string(memory, entry[0])
        if not re.fullmatch(r"[\w.]+", name):
            raise PyodideChangedError("wasm", f"a table of modules has the entry {name!r:.40}")
        yield name, entry
        address += entry_format.size


def unregister_modules(wasm: bytes) -> bytes:
    """Return `wasm` without the removed modules in its table of built-in modules."""
    if missing_names := sorted(REQUIRED_EXPORTS - read_exports(wasm).keys()):
        raise PyodideChangedError("wasm", f"the wasm does not export {missing_names}")
    memory = read_memory(wasm)
    [address] = struct.unpack_from("<I", memory, read_data_symbols(wasm)["PyImport_Inittab"])
    entries = read_named_entries(memory, address, INITTAB_ENTRY)
    kept_entries = [entry for name, entry in entries if not REMOVED_MODULE_PATTERN.fullmatch(name)]
    for index, entry in enumerate([*kept_entries, (0, 0)]):
        INITTAB_ENTRY.pack_into(memory, address + index * INITTAB_ENTRY.size, *entry)
    return replace_sections(wasm, encode_memory(memory))


def clear_frozen_modules(memory: bytearray, pointer_address: int) -> None:
    [address] = struct.unpack_from("<I", memory, pointer_address)
    for _, (_, code_address, size, _) in read_named_entries(memory, address, FROZEN_ENTRY):
        memory[code_address : code_address + size] = bytes(size)


def find_read_only_size(symbols: Mapping[str, int]) -> int:
    """Return an address near the end of the read-only data, which precedes the writable data."""
    # The C++ library is linked after Python, so what it has below a type object is read-only.
    addresses = [
        address
        for name, address in symbols.items()
        if name.startswith(CPP_PREFIX) and address < symbols["PyType_Type"]
    ]
    if not addresses:
        raise PyodideChangedError("wasm", "the C++ library has no data below PyType_Type")
    return max(addresses)


def trim_wasm(wasm: bytes, snapshot_exports: Set[str] | None) -> bytes:
    """Return `wasm` with only the code and data that can be used.

    With `snapshot_exports`, the result exports only those, and can only restore a snapshot.
    No index or address changes. An unreachable function becomes one that traps.
    """
    exports, symbols, table = read_exports(wasm), read_data_symbols(wasm), read_table(wasm)
    import_count = count_imports(wasm, Kind.FUNCTION)
    bodies = [TRAPPING_BODY] * import_count + read_section(wasm, Section.CODE, read_bytes)
    references = list(map(find_references, bodies))
    if snapshot_exports:
        removed_pattern = re.compile(f"{REMOVED_SYMBOL_PATTERN.pattern}|{CPP_PREFIX}.*")
        kept_exports = {name: exports[name] for name in sorted(snapshot_exports)}
    else:
        removed_pattern, kept_exports = REMOVED_SYMBOL_PATTERN, exports

    for slot in find_removed_slots(table, exports, bodies, removed_pattern):
        del table[slot]
    root_indexes = set(table.values()) | {
        index
        for name, (kind, index) in kept_exports.items()
        if kind == Kind.FUNCTION and not removed_pattern.fullmatch(name)
    }
    live_indexes = find_reachable_functions(references, root_indexes)

    # The initializers' data stays live, because the snapshot holds pointers to it.
    root_indexes |= {exports[name].item_index for name in INITIALIZERS}
    live_constants = {symbols[name] for name in symbols if not removed_pattern.fullmatch(name)}
    for index in find_reachable_functions(references, root_indexes):
        live_constants |= references[index].constants
    all_constants = set(symbols.values()).union(*(entry.constants for entry in references))
    read_only_size = find_read_only_size(symbols)
    memory = clear_dead_data(read_memory(wasm), live_constants, all_constants, read_only_size)
    # The library has smaller copies of the standard modules, and the snapshot has loaded the rest.
    clear_frozen_modules(memory, symbols["_PyImport_FrozenStdlib"])
    if snapshot_exports:
        clear_frozen_modules(memory, symbols["_PyImport_FrozenBootstrap"])

    encoded_bodies = [
        encode_bytes(bodies[index] if index in live_indexes else TRAPPING_BODY)
        for index in range(import_count, len(bodies))
    ]
    sections = encode_memory(memory) | {
        Section.EXPORT: encode_exports(kept_exports),
        Section.ELEMENT: encode_table(table),
        Section.CODE: encode_vector(encoded_bodies),
    }
    return replace_sections(wasm, sections)
