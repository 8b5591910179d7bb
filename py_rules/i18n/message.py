"""A message is a catalog key with placeholder values. Each viewer formats it."""

from collections.abc import Sequence
from typing import NotRequired, TypedDict

type MessageValue = str | int | Message | Sequence[MessageValue]


class Message(TypedDict):
    """A catalog key and the value of each `{placeholder}`. Lists are joined with commas."""

    key: str
    values: NotRequired[dict[str, MessageValue]]


def create_message(key: str, /, **values: MessageValue) -> Message:
    return {"key": key, "values": values} if values else {"key": key}


def create_plural_message(key: str, count: int, /, **values: MessageValue) -> Message:
    """Select the English form for `count`, which is also the `{count}` placeholder.

    A browser selects again, among the forms of its viewer's language.
    """
    return create_message(f"{key}.{'one' if count == 1 else 'other'}", count=count, **values)


SECRET_KEY = "line.secret"


def create_secret_message(gm: MessageValue, players: MessageValue | None = None) -> Message:
    """Return a message that reads as `gm`, and that the player projection replaces by `players`.

    Without `players`, the projection omits it.
    """
    message = create_message("line.secret", gm=gm)
    if players is not None:
        message["values"]["players"] = players
    return message
