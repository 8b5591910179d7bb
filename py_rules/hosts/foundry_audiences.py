"""Decides what the sender, the GMs and the players each receive of a committed change.

The result refers to card views by index, so that a response holds each large view only once.
"""

from typing import TYPE_CHECKING

from py_rules.i18n.message import Message
from py_rules.views.card_text import list_card_lines

if TYPE_CHECKING:
    from py_rules.hosts.foundry_protocol import Audiences, ChangeSummary, ViewReference
    from py_rules.hosts.protocol import CardViews


def select_audiences(
    cards: list[CardViews], changed_ids: list[str], *, is_sender_gm: bool
) -> Audiences:
    gm_views: list[ViewReference] = [
        (index, "gm") for index, views in enumerate(cards) if not views["is_refreshed"]
    ]
    return {
        "sender": _select_sender_views(cards, is_sender_gm=is_sender_gm),
        "gms": {"views": gm_views, "actors": changed_ids},
        "players": _summarize_for_players(cards, changed_ids),
    }


def _select_sender_views(cards: list[CardViews], *, is_sender_gm: bool) -> list[ViewReference]:
    references: list[ViewReference] = []
    for index, views in enumerate(cards):
        if views["is_refreshed"]:
            continue
        # A transient card, which has no id, was created for its sender.
        if is_sender_gm or views["gm"]["id"] is None:
            references.append((index, "gm"))
        elif views["open"]:
            references.append((index, "open"))
    return references


def _summarize_for_players(cards: list[CardViews], changed_ids: list[str]) -> ChangeSummary | None:
    """Players learn only of the characters that have a row on a card that they can see.

    A secret action can refresh a public card, so they are not told of refreshed cards.
    """
    player_views = {
        index: views["open"]
        for index, views in enumerate(cards)
        if views["open"] and not views["is_refreshed"]
    }
    if not player_views:
        return None
    visible_ids = {row["who"] for view in player_views.values() for row in view["rows"]}
    return {
        "views": [(index, "open") for index in player_views],
        "actors": [character_id for character_id in changed_ids if character_id in visible_ids],
    }


def list_view_lines(cards: list[CardViews], references: list[ViewReference]) -> list[list[Message]]:
    """Return the text of each referenced view, as one message for each line."""
    views = (cards[index][view_name] for index, view_name in references)
    return [list_card_lines(view) for view in views if view]
