"""Finds the read-only data that only unreachable functions use.

The wasm records neither where an object ends nor which integers are addresses, so any integer may
be one, and one reference proves nothing. But the linker keeps each object file's data together.
Data is dead only inside a long run of dead references that no live reference interrupts.
"""

from collections.abc import Set
from itertools import groupby

# This many references at each end of a run are not trusted: they may be integers that happen to
# point into a live neighbour.
LEADING_MARGIN = 8
TRAILING_MARGIN = 2
# Related integers, such as flags or consecutive function pointers, also form runs. Those runs are
# short or low, so both kinds are kept.
MIN_RUN_SIZE = 4096
MIN_ADDRESS = 0x10000


def clear_dead_runs(
    memory: bytearray, live_addresses: Set[int], dead_addresses: Set[int]
) -> bytearray:
    cleared_memory = memory.copy()
    addresses = sorted(
        address
        for address in live_addresses | dead_addresses
        if MIN_ADDRESS <= address < len(memory)
    )
    for is_live, group in groupby(addresses, key=live_addresses.__contains__):
        run = list(group)[LEADING_MARGIN:-TRAILING_MARGIN]
        if run and not is_live and run[-1] - run[0] >= MIN_RUN_SIZE:
            cleared_memory[run[0] : run[-1]] = bytes(run[-1] - run[0])
    return cleared_memory


def clear_dead_data(
    memory: bytearray, live_constants: Set[int], dead_constants: Set[int], read_only_size: int
) -> bytearray:
    """Return `memory` with zeros for its dead data, given the constants in live and dead code.

    Only the first `read_only_size` bytes change. They hold no pointers, because the code is
    position-independent.
    """

    def read_pointers(data: bytearray) -> set[int]:
        return set(memoryview(data).cast("I")[read_only_size // 4 :])

    # The references from code show which pointers in the data are dead. Then all of them count.
    live_pointers = read_pointers(clear_dead_runs(memory, live_constants, dead_constants))
    cleared_memory = clear_dead_runs(
        memory, live_constants | live_pointers, dead_constants | read_pointers(memory)
    )
    return cleared_memory[:read_only_size] + memory[read_only_size:]
