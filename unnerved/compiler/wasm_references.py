"""Decodes a wasm function's instructions, to list what it refers to."""

from io import BytesIO
from typing import NamedTuple

from unnerved.compiler.steps import PyodideChangedError
from unnerved.compiler.wasm import read_leb128, read_signed_leb128, read_vector

FUNCTION_OPCODES = {0x10, 0x12, 0xD2}  # call, return_call, ref.func
MEMORY_OPCODES = set(range(0x28, 0x3F))  # loads and stores
I32_CONST, BR_TABLE, TYPED_SELECT, TRY_TABLE, PREFIX = 0x41, 0x0E, 0x1C, 0x1F, 0xFC
FLOAT_SIZES = {0x43: 4, 0x44: 8}
# The number of LEB128 immediates of every other instruction. 0xFCnn is PREFIX and then nn.
IMMEDIATE_COUNTS = {
    **dict.fromkeys([0x00, 0x01, 0x05, 0x0A, 0x0B, 0x0F, 0x19, 0x1A, 0x1B, 0xD1], 0),
    **dict.fromkeys([*range(0x45, 0xC5), *range(0xFC00, 0xFC08)], 0),
    **dict.fromkeys([0x02, 0x03, 0x04, 0x06, 0x07, 0x08, 0x09, 0x0C, 0x0D, 0x18], 1),
    **dict.fromkeys([*range(0x20, 0x27), 0x3F, 0x40, 0x42, 0xD0, 0xFC0B], 1),
    **dict.fromkeys([0xFC0F, 0xFC10, 0xFC11], 1),
    **dict.fromkeys([0x11, 0x13, 0xFC0A, 0xFC0E], 2),
}


class References(NamedTuple):
    function_indexes: set[int]
    constants: set[int]  # with the offsets of loads and stores, since any may be an address


def skip_catch_clause(stream: BytesIO) -> None:
    has_tag = read_leb128(stream) < 2
    for _ in range(1 + has_tag):
        read_leb128(stream)


def find_references(body: bytes) -> References:
    references = References(set(), set())
    stream = BytesIO(body)
    read_vector(stream, lambda stream: (read_leb128(stream), stream.read(1)))  # the locals
    while byte := stream.read(1):
        opcode = PREFIX << 8 | read_leb128(stream) if byte[0] == PREFIX else byte[0]
        if opcode in IMMEDIATE_COUNTS:
            for _ in range(IMMEDIATE_COUNTS[opcode]):
                read_leb128(stream)
        elif opcode == I32_CONST:
            references.constants.add(read_signed_leb128(stream))
        elif opcode in MEMORY_OPCODES:
            read_leb128(stream)  # the alignment
            references.constants.add(read_leb128(stream))
        elif opcode in FUNCTION_OPCODES:
            references.function_indexes.add(read_leb128(stream))
        elif opcode in FLOAT_SIZES:
            stream.read(FLOAT_SIZES[opcode])
        elif opcode == BR_TABLE:
            read_vector(stream, read_leb128)
            read_leb128(stream)  # the default label
        elif opcode == TYPED_SELECT:
            read_vector(stream, read_leb128)
        elif opcode == TRY_TABLE:
            read_leb128(stream)  # the block type
            read_vector(stream, skip_catch_clause)
        else:
            raise PyodideChangedError("wasm", f"the opcode {opcode:#x} is unknown")
    return references
