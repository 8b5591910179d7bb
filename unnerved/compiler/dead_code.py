"""Finds the wasm's functions that are unreachable without some built-in modules and C libraries.

Direct calls are followed exactly. A function pointer looks like any other small integer, so every
slot of the function table counts as reachable, unless link order shows that removed code owns it:
the linker lays out both the functions and the slots one object file after another.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from itertools import groupby

from unnerved.compiler.wasm import Export, Kind
from unnerved.compiler.wasm_references import References

MODULE_PREFIX = "PyInit_"
# Identical functions are merged into the first, so a small one may lie in another object file.
MIN_MARKER_SIZE = 64
# Removed code also owns slots of other code's functions. More in a row than this end its block.
MAX_SLOT_GAP = 32


def group_function_names(exports: Mapping[str, Export]) -> dict[int, list[str]]:
    names_by_index = defaultdict(list)
    for name, (kind, function_index) in exports.items():
        if kind == Kind.FUNCTION:
            names_by_index[function_index].append(name)
    return names_by_index


def find_removed_ranges(
    names_by_index: Mapping[int, list[str]], bodies: Sequence[bytes], removed_indexes: Set[int]
) -> Iterator[range]:
    """Yield the function indexes that each run of exports in `removed_indexes` spans."""

    def is_module(function_index: int) -> bool:
        return names_by_index[function_index][0].startswith(MODULE_PREFIX)

    markers = [
        index
        for index in sorted(names_by_index)
        if is_module(index) or len(bodies[index]) >= MIN_MARKER_SIZE
    ]
    for is_removed, group in groupby(markers, key=removed_indexes.__contains__):
        if is_removed:
            first_index, *_, last_index = 2 * list(group)
            # A module's code follows its init function. A library's is among its exports.
            if is_module(last_index):
                yield range(first_index, markers[markers.index(last_index) + 1])
            else:
                yield range(first_index, last_index + 1)


def find_slot_block(table: Mapping[int, int], function_range: range) -> range:
    """Return the slots that the code in `function_range` added to the table."""
    first_slots = {function_index: slot for slot, function_index in sorted(table.items())[::-1]}
    blocks: list[list[int]] = []
    for slot in sorted(first_slots[index] for index in function_range if index in first_slots):
        if not blocks or slot - blocks[-1][-1] > MAX_SLOT_GAP:
            blocks.append([])
        blocks[-1].append(slot)
    largest_block = max(blocks, key=len, default=[0])
    return range(largest_block[0], largest_block[-1] + 1)


def find_removed_slots(
    table: Mapping[int, int],
    exports: Mapping[str, Export],
    bodies: Sequence[bytes],
    removed_pattern: re.Pattern[str],
) -> set[int]:
    """Return the slots that only the exports matching `removed_pattern`, and their code, use."""
    names_by_index = group_function_names(exports)
    removed_indexes = {
        index
        for index, names in names_by_index.items()
        if all(map(removed_pattern.fullmatch, names))
    }
    ranges = list(find_removed_ranges(names_by_index, bodies, removed_indexes))
    private_indexes = {index for span in ranges for index in span if index not in names_by_index}
    return {
        slot
        for function_range in ranges
        for slot in find_slot_block(table, function_range)
        if table.get(slot) in private_indexes
    } | {
        slot
        for slot, index in table.items()
        if index in removed_indexes and any(index in span for span in ranges)
    }


def find_reachable_functions(
    references: Sequence[References], root_indexes: Iterable[int]
) -> set[int]:
    reachable_indexes: set[int] = set()
    pending_indexes = set(root_indexes)
    while pending_indexes:
        reachable_indexes.add(function_index := pending_indexes.pop())
        pending_indexes |= references[function_index].function_indexes - reachable_indexes
    return reachable_indexes
