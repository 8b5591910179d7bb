"""What has been read from a host's chat."""

from typing import NamedTuple


class ChatState(NamedTuple):
    """Undo never reverts it, so an undone answer is not read again."""

    processed_roll_ids: tuple[str, ...] = ()
    """The message ids of the newest rolls that were counted or refused, oldest first."""
