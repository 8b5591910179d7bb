"""Stop parsing before a browser's timeout terminates the Worker.

Parsing takes linear time, but the factor varies a hundredfold with the text and the processor, so
no size limit can bound it without rejecting ordinary bestiaries.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import cycle
from time import process_time

_deadline: float | None = None
_should_read_clock = cycle((True, *[False] * 63))


class DeadlineError(Exception):
    """It is no `UserError`, so that a parser cannot take it for one unreadable entry."""


@contextmanager
def limit_duration(seconds: float) -> Iterator[None]:
    """Make `check_deadline` raise after `seconds` of processor time, or at an outer deadline."""
    global _deadline
    outer_deadline, deadline = _deadline, process_time() + seconds
    _deadline = min(deadline, outer_deadline or deadline)
    try:
        yield
    finally:
        _deadline = outer_deadline


def check_deadline() -> None:
    if _deadline is not None and process_time() > _deadline:
        raise DeadlineError


def iterate_until_deadline[Item](items: Iterable[Item]) -> Iterator[Item]:
    """Wrap each loop over a whole text. Reading the clock is slow, so only some items do."""
    for item in items:
        if next(_should_read_clock):
            check_deadline()
        yield item
