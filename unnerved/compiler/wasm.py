"""Reads and writes the sections of a WebAssembly binary."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from enum import IntEnum
from io import BytesIO
from typing import NamedTuple

from unnerved.compiler.steps import PyodideChangedError

HEADER_SIZE = 8
I32_CONST = b"\x41"
END = b"\x0b"
# Shorter runs of zeros cost less than the header of another segment, once compressed.
DATA_SEGMENT_PATTERN = re.compile(rb"[^\0]+(?:\0{1,255}[^\0]+)*")


class Section(IntEnum):
    IMPORT = 2
    GLOBAL = 6
    EXPORT = 7
    ELEMENT = 9
    CODE = 10
    DATA = 11
    DATA_COUNT = 12


class Kind(IntEnum):
    FUNCTION = 0
    GLOBAL = 3


class Export(NamedTuple):
    kind: int
    item_index: int


def read_leb128(stream: BytesIO) -> int:
    number = shift = 0
    while (byte := stream.read(1)[0]) & 0x80:
        number, shift = number | (byte & 0x7F) << shift, shift + 7
    return number | byte << shift


def read_signed_leb128(stream: BytesIO) -> int:
    start_offset = stream.tell()
    number = read_leb128(stream)
    bit_count = 7 * (stream.tell() - start_offset)
    return number - (1 << bit_count) if number >> (bit_count - 1) else number


def encode_leb128(number: int, *, is_signed: bool = False) -> bytes:
    """Encode `number`, which must not be negative."""
    if number < (0x40 if is_signed else 0x80):
        return bytes([number])
    return bytes([number & 0x7F | 0x80]) + encode_leb128(number >> 7, is_signed=is_signed)


def read_bytes(stream: BytesIO) -> bytes:
    return stream.read(read_leb128(stream))


def encode_bytes(content: bytes) -> bytes:
    return encode_leb128(len(content)) + content


def read_vector[Item](stream: BytesIO, read_item: Callable[[BytesIO], Item]) -> list[Item]:
    return [read_item(stream) for _ in range(read_leb128(stream))]


def encode_vector(items: Sequence[bytes]) -> bytes:
    return encode_leb128(len(items)) + b"".join(items)


def read_constant(stream: BytesIO) -> int:
    """Read a constant expression, which must be one `i32.const`."""
    opcode, value, terminator = stream.read(1), read_signed_leb128(stream), stream.read(1)
    if (opcode, terminator) != (I32_CONST, END):
        raise PyodideChangedError("wasm", "a global or a segment's offset is not an i32 constant")
    return value


def encode_constant(value: int) -> bytes:
    return I32_CONST + encode_leb128(value, is_signed=True) + END


def read_sections(wasm: bytes) -> Iterator[tuple[int, bytes]]:
    """Yield the id and the content of each section."""
    stream = BytesIO(wasm[HEADER_SIZE:])
    while section_id := stream.read(1):
        yield section_id[0], read_bytes(stream)


def read_section[Item](
    wasm: bytes, section: Section, read_item: Callable[[BytesIO], Item]
) -> list[Item]:
    return read_vector(BytesIO(dict(read_sections(wasm))[section]), read_item)


def replace_sections(wasm: bytes, contents: Mapping[int, bytes]) -> bytes:
    return wasm[:HEADER_SIZE] + b"".join(
        bytes([section_id]) + encode_bytes(contents.get(section_id, content))
        for section_id, content in read_sections(wasm)
    )


def count_imports(wasm: bytes, kind: Kind) -> int:
    """Imported functions and globals have the first indexes of their kind."""

    def read_kind(stream: BytesIO) -> int:
        _module_name, name, import_kind = read_bytes(stream), read_bytes(stream), stream.read(1)[0]
        if import_kind == Kind.FUNCTION:
            read_leb128(stream)  # its type
        elif import_kind == Kind.GLOBAL:
            stream.read(2)  # its type and mutability
        else:
            raise PyodideChangedError("wasm", f"the import {name!r} is not a function or a global")
        return import_kind

    return read_section(wasm, Section.IMPORT, read_kind).count(kind)


def read_exports(wasm: bytes) -> dict[str, Export]:
    def read_export(stream: BytesIO) -> tuple[str, Export]:
        return read_bytes(stream).decode(), Export(stream.read(1)[0], read_leb128(stream))

    return dict(read_section(wasm, Section.EXPORT, read_export))


def encode_exports(exports: Mapping[str, Export]) -> bytes:
    return encode_vector(
        [
            encode_bytes(name.encode()) + bytes([kind]) + encode_leb128(item_index)
            for name, (kind, item_index) in exports.items()
        ]
    )


def read_data_symbols(wasm: bytes) -> dict[str, int]:
    """Return the address of each exported data symbol. Each is exported as a global."""

    def read_global(stream: BytesIO) -> int:
        stream.read(2)  # its type and mutability
        return read_constant(stream)

    values = [0] * count_imports(wasm, Kind.GLOBAL) + read_section(
        wasm, Section.GLOBAL, read_global
    )
    exports = read_exports(wasm).items()
    return {name: values[index] for name, (kind, index) in exports if kind == Kind.GLOBAL}


def read_segments[Content](
    wasm: bytes, section: Section, read_content: Callable[[BytesIO], Content]
) -> list[tuple[int, Content]]:
    """Return the offset and the content of each data or element segment."""

    def read_segment(stream: BytesIO) -> tuple[int, Content]:
        if read_leb128(stream) != 0:
            raise PyodideChangedError("wasm", f"a segment of section {section.name} is not active")
        return read_constant(stream), read_content(stream)

    return read_section(wasm, section, read_segment)


def encode_segment(offset: int, encoded_content: bytes) -> bytes:
    return b"\0" + encode_constant(offset) + encoded_content


def read_table(wasm: bytes) -> dict[int, int]:
    """Return the function index in each slot of the table. A C function pointer is a slot."""
    segments = read_segments(wasm, Section.ELEMENT, lambda stream: read_vector(stream, read_leb128))
    return {
        slot: function_index
        for offset, function_indexes in segments
        for slot, function_index in enumerate(function_indexes, offset)
    }


def encode_table(table: Mapping[int, int]) -> bytes:
    """Return the element section. A slot that `table` lacks is null, so calling it traps."""
    runs: dict[int, list[bytes]] = {}
    for slot, function_index in sorted(table.items()):
        if slot - 1 not in table:
            run = runs[slot] = []
        run.append(encode_leb128(function_index))
    return encode_vector([encode_segment(slot, encode_vector(run)) for slot, run in runs.items()])


def read_memory(wasm: bytes) -> bytearray:
    """Return the initial memory, up to the last aligned word that has data."""
    segments = read_segments(wasm, Section.DATA, read_bytes)
    size = max(offset + len(content) for offset, content in segments)
    memory = bytearray(size + -size % 4)
    for offset, content in segments:
        memory[offset : offset + len(content)] = content
    return memory


def encode_memory(memory: bytearray) -> dict[int, bytes]:
    """Return the sections that initialize the memory to `memory`."""
    segments = [
        encode_segment(match.start(), encode_bytes(match[0]))
        for match in DATA_SEGMENT_PATTERN.finditer(memory)
    ]
    return {Section.DATA: encode_vector(segments), Section.DATA_COUNT: encode_leb128(len(segments))}
