"""The GM's buttons that Roll20's chat shows, so that play goes on while the panel is hidden."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from py_rules.core.view_models import Button, CardView, RowView
from py_rules.i18n.message import Message, create_message

if TYPE_CHECKING:
    from py_rules.hosts import protocol

OFFER_COMMANDS = ("/madness embrace ", "/madness decline ")
CONTEST_COMMANDS = ("/sanity round ", "/sanity settle ")
# Play waits for these, so the GM gets them even if the row itself is public.
DECISION_COMMANDS = (*OFFER_COMMANDS, *CONTEST_COMMANDS, "/sanity reveal ")


def create_chat_button(button: Button) -> protocol.CommandButton:
    return {"label": button["label"], "command": button["command"]}


def has_command(row: RowView, prefixes: tuple[str, ...]) -> bool:
    return any(button["command"].startswith(prefixes) for button in row["buttons"])


def list_row_buttons(row: RowView, *, is_public: bool) -> list[protocol.AnyChatButton]:
    """Chat has no forms. The other buttons of a public row are its player's to press."""
    return [
        create_chat_button(button)
        for button in row["buttons"]
        if "fields" not in button
        if button["command"].startswith(DECISION_COMMANDS)
        or (button.get("primary") and not is_public)
    ]


def list_card_buttons(view: CardView) -> list[protocol.AnyChatButton]:
    """Return the ways to roll a card that waits, or to dismiss it."""
    return [
        # The button stays in chat while players roll, so it always means those who have not.
        {"label": create_message("button.rollRest"), "command": button["command"]}
        if button["label"]["key"] == "button.rollAll" and not view["secret"]
        else create_chat_button(button)
        for button in view["buttons"]
        if view.get("is_waiting") and "fields" not in button
        if button.get("primary") or button["label"]["key"] == "button.dismiss"
    ]


def list_hints(view: CardView, rows: list[RowView], *, is_new: bool) -> Iterator[Message]:
    """Say what to type, in case the buttons do not work. `rows` are the ones being reported."""
    due_buttons = [item for item in view["buttons"] if item["label"]["key"] == "button.rollDue"]
    if is_new and due_buttons:
        yield create_message("roll20.card.due", command=due_buttons[0]["command"])
    elif is_new and any(row["tone"] == "waiting" for row in rows):
        yield create_message("roll20.card.waiting")
    if (
        is_new
        and view["title"]["key"] == "title.whoEmploys"
        and any(row["buttons"] for row in rows)
    ):
        yield create_message("roll20.card.employer")
    if any(has_command(row, OFFER_COMMANDS) for row in rows):
        yield create_message("roll20.card.offers")
    if is_new and any(has_command(row, CONTEST_COMMANDS) for row in rows):
        yield create_message("roll20.card.contest")
