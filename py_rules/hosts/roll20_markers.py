"""Decides which status markers to add to and remove from Roll20's tokens.

Players see markers, so they come from the player projection. A marker is ours only if we asked for
exactly that text on that token, or on the one that it was pasted from.
"""

from contextlib import suppress
from itertools import chain
from typing import TYPE_CHECKING

from py_rules.core.transaction import Transaction
from py_rules.hosts.roll20_token_index import Token, TokenIndex
from py_rules.hosts.roll20_token_links import TokenLinker
from py_rules.mechanics.registry import MECHANICS
from py_rules.model import records
from py_rules.model.character import AnyCharacter
from py_rules.model.tokens import TokenLink, TokenTable
from py_rules.storage.codec import DecodeError
from py_rules.storage.schema import deserialize_record
from py_rules.views.projection import PlayerProjection

if TYPE_CHECKING:
    from py_rules.hosts import protocol

# By status icon: a marker of Roll20's default set, and the dot to use in a game without that set.
MARKER_TAGS = {
    "afraid": ("screaming", "yellow"),
    "fleeing": ("tread", "red"),
    "mad": ("broken-skull", "purple"),
    "insane": ("broken-skull", "purple"),
}
NUMBER_SEPARATOR = "@"
# The legacy engine draws one digit.
MAX_MARKER_NUMBER = 9


def inherit_markers(table: TokenTable, abandoned_texts: list[str]) -> TokenTable:
    """Return `table`, which also owns the markers of the tables that the GM has given up for it.

    `abandoned_texts` are their token records. Every marker becomes pending, because one that is
    absent from its token was then not removed by a user.
    """
    all_links = [table.links]
    for text in abandoned_texts:
        with suppress(DecodeError):
            all_links.append(deserialize_record(records.TOKENS_KEY, text).links)
    links = dict(table.links)
    for token_id, link in chain.from_iterable(item.items() for item in all_links):
        if link.deletion_time is None and (link.markers or link.pending_markers):
            own_link = links.get(token_id) or TokenLink(link.page_id, link.source_id, link.name)
            markers = dict.fromkeys(
                (*own_link.pending_markers, *link.markers, *link.pending_markers)
            )
            links[token_id] = own_link._replace(markers=(), pending_markers=tuple(markers))
    return table._replace(links=links)


def plan_markers(
    transaction: Transaction, index: TokenIndex, linker: TokenLinker, *, is_enabled: bool
) -> protocol.MarkerPlan:
    """Return the changes for the host to make, and record them in the links of `linker`."""
    plan: protocol.MarkerPlan = {"changes": [], "page_ids_to_load": []}
    projection, markers_by_character = PlayerProjection(transaction), dict[str, list[str]]()
    links_by_character = linker.group_links() if is_enabled else {}
    for character in transaction.find_characters(links_by_character):
        identity = linker.identities.get(character.id)
        # A token that only its page hides keeps its markers, by which it is known when pasted.
        is_off_page = (
            identity
            and (identity.is_hidden and not identity.was_hidden_by_gm)
            and all(link.is_on_token_layer for link in links_by_character[character.id])
        )
        if not character.is_dead and (is_off_page or not character.is_hidden):
            projected = projection.get_character(character)
            markers_by_character[character.id] = (
                _list_markers(projected, index) if projected else []
            )
    for token_id, link in linker.links.items():
        expected_markers = markers_by_character.get(link.character_id, [])
        own_markers = {*link.markers, *link.pending_markers}
        if not (expected_markers or own_markers or link.dismissed_markers):
            continue
        if token := index.tokens.get(token_id):
            linker.links[token_id], markers = _update_markers(link, token, expected_markers)
            if markers != token.markers:
                before, after = ",".join(token.markers), ",".join(markers)
                plan["changes"].append({"token_id": token_id, "before": before, "after": after})
        elif link.deletion_time is None and not own_markers.issubset(expected_markers):
            plan["page_ids_to_load"].append(link.page_id)
    plan["page_ids_to_load"] = sorted(set(plan["page_ids_to_load"]))
    return plan


def _list_markers(character: AnyCharacter, index: TokenIndex) -> list[str]:
    views, available_tags = MECHANICS[character.system].views, index.snapshot["marker_tags"]
    markers = []
    for icon in views.list_status_icons(character):
        tag, dot = MARKER_TAGS[icon]
        marker = tag if available_tags is None or tag in available_tags else dot
        if icon == "afraid":
            steps = min(views.get_status(character)["fear"], MAX_MARKER_NUMBER)
            marker += f"{NUMBER_SEPARATOR}{steps}"
        markers.append(marker)
    return markers


def _get_tag(marker: str) -> str:
    return marker.partition(NUMBER_SEPARATOR)[0]


def _update_markers(
    link: TokenLink, token: Token, expected_markers: list[str]
) -> tuple[TokenLink, list[str]]:
    """Return the new link, and all the markers that `token` should have."""
    own_markers = [item for item in (*link.markers, *link.pending_markers) if item in token.markers]
    dismissed_markers = [
        marker
        for marker in expected_markers
        if marker in (*link.markers, *link.dismissed_markers) and marker not in token.markers
    ]
    stale_markers = [marker for marker in own_markers if marker not in expected_markers]
    remaining_markers = [marker for marker in token.markers if marker not in stale_markers]
    used_tags = set(map(_get_tag, remaining_markers))
    new_markers = [
        marker
        for marker in expected_markers
        if _get_tag(marker) not in used_tags and marker not in dismissed_markers
    ]
    link = link._replace(
        markers=tuple(marker for marker in expected_markers if marker in own_markers),
        pending_markers=(*stale_markers, *new_markers),
        dismissed_markers=tuple(dismissed_markers),
    )
    return link, [*remaining_markers, *new_markers]
