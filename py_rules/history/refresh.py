"""Keeps every visible card current.

A card's view, and above all its buttons, is a function of the table's state. After each
transaction, the cards that may depend on what changed are rendered again, and those whose view
differs from the one that hosts last received get a new revision.
"""

from binascii import crc32
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from py_rules import limits
from py_rules.core.mechanic import CharacterChanges
from py_rules.core.transaction import Transaction
from py_rules.core.view_models import CardView
from py_rules.errors import UserError
from py_rules.mechanics.registry import MECHANICS
from py_rules.model import records
from py_rules.model.card import AnyCard
from py_rules.model.clock import Clock
from py_rules.storage.codec import serialize_json
from py_rules.storage.repair import list_record_numbers
from py_rules.views.card import create_card_view, resolve_rows
from py_rules.views.projection import PlayerProjection


class RenderedCard(NamedTuple):
    card: AnyCard | None
    """None for a transient card."""
    view: CardView
    """For the GM."""
    is_refreshed: bool = False
    """Its results are the same. Only its buttons, names or odds have followed the state."""


def _render_with_digest(transaction: Transaction, card: AnyCard) -> tuple[CardView, int]:
    view = create_card_view(transaction, card._replace(revision=0))
    # Only the pump choices of a request can change for the players and not for the GM.
    is_request = card.is_player_request and card.waiting_ids
    player_view = PlayerProjection(transaction).create_card_view(card) if is_request else None
    return view, crc32(serialize_json([view, player_view]).encode())


def _store_revision(
    transaction: Transaction, card: AnyCard, view: CardView, digest: int
) -> RenderedCard:
    card = card._replace(revision=card.revision + 1, view_digest=digest)
    transaction.update_card(card)
    view["revision"] = card.revision
    return RenderedCard(card, view)


def render_card(transaction: Transaction, card: AnyCard) -> RenderedCard:
    """Store `card` as a new revision, and return it with its view."""
    rendered = _store_revision(transaction, card, *_render_with_digest(transaction, card))
    return rendered._replace(is_refreshed=card.id in transaction.superseded_card_ids)


def refresh_cards(
    transaction: Transaction,
    externally_changed_ids: Iterable[str],
    stale_systems: Iterable[str],
    expired_record: records.UndoRecord | None,
    deleted_card_ids: Iterable[int],
) -> list[RenderedCard]:
    """Return the cards, apart from those already written, whose view has changed."""
    visible_ids = transaction.get_visible_card_ids()
    changes = _get_character_changes(transaction, externally_changed_ids)
    card_ids = {*_list_dependent_ids(transaction, changes), *_list_action_cards(expired_record)}
    changed_systems = {
        system for system in MECHANICS if records.SETTINGS_PREFIX + system in transaction.writes
    }.union(stale_systems)
    # Open play changes the players' view of any card, without changing the GM's.
    reprojected_systems = {
        system for system in changed_systems if _has_new_secrecy(transaction, system)
    }.union(stale_systems)
    card_ids = (
        set(visible_ids) if changed_systems else set(filter(visible_ids.__contains__, card_ids))
    )
    if transaction.host.visible_card_count >= limits.STORED_CARDS:
        card_ids.update(deleted_card_ids)  # the host keeps showing them, without their buttons
    refreshed_cards = []
    for card in transaction.find_cards_to_render(sorted(card_ids)):
        if records.get_card_key(card.id) in transaction.writes:
            continue
        try:
            view, digest = _render_with_digest(transaction, card)
        except UserError:  # a host's unreadable character must not block a command for the others
            continue
        if digest != card.view_digest or (
            card.system in reprojected_systems and card.has_public_row
        ):
            rendered = _store_revision(transaction, card, view, digest)
            is_refreshed = card.id not in visible_ids or not _has_new_eligibility(transaction, card)
            refreshed_cards.append(rendered._replace(is_refreshed=is_refreshed))
    return refreshed_cards


def _has_new_secrecy(transaction: Transaction, system: str) -> bool:
    has_public_status = MECHANICS[system].projection.has_public_status
    return has_public_status(transaction) != has_public_status(transaction.create_stored_state())


def _has_new_eligibility(transaction: Transaction, card: AnyCard) -> bool:
    """Return whether the transaction changes who has to roll on `card`."""
    if not card.waiting_ids:
        return False
    stored_state = transaction.create_stored_state()
    old_rows, new_rows = resolve_rows(stored_state, card), resolve_rows(transaction, card)
    return any(old_rows[key].tone != new_rows[key].tone for key in card.waiting_ids)


def _get_character_changes(
    transaction: Transaction, externally_changed_ids: Iterable[str]
) -> CharacterChanges:
    character_ids = [
        key.removeprefix(records.CHARACTER_PREFIX)
        for key in transaction.writes
        if key.startswith(records.CHARACTER_PREFIX)
    ]
    character_ids += externally_changed_ids
    if records.CLOCK_KEY in transaction.writes or transaction.is_automatic:
        old_clock: Clock = transaction.store.read_record(records.CLOCK_KEY) or Clock()
        earliest_time = None if transaction.is_automatic else min(old_clock.now, transaction.clock)
        character_ids += [
            character.id
            for character in transaction.list_characters()
            if character.immune_until is not None
            and (earliest_time is None or character.immune_until > earliest_time)
        ]
    transaction.prefetch_characters(character_ids)
    return {
        character_id: (
            transaction.store.read_record(records.get_character_key(character_id)),
            transaction.find_character(character_id),
        )
        for character_id in character_ids
    }


def _list_dependent_ids(transaction: Transaction, changes: CharacterChanges) -> Iterator[int]:
    """Yield the cards whose view may depend on the changed characters."""
    unlinked_ids = set()  # the characters for whom any card may have changed
    for character_id, (before, after) in changes.items():
        if not (before and after) or before.is_npc != after.is_npc:
            unlinked_ids.add(character_id)
            continue
        yield from filter(None, (before.last_check_id, after.last_check_id))
        views = MECHANICS[after.system].views
        for card_id in views.list_changed_card_ids(before.state, after.state):
            if card_id is None:
                unlinked_ids.add(character_id)
            else:
                yield card_id
    for mechanic in MECHANICS.values() if changes else ():
        yield from filter(None, mechanic.views.list_bystander_card_ids(transaction, changes))
    visible_ids = transaction.get_visible_card_ids()
    for card in transaction.find_cards(visible_ids) if unlinked_ids else ():
        if not unlinked_ids.isdisjoint(card.rows):
            yield card.id
    waiting_ids = filter(visible_ids.__contains__, transaction.index.waiting_card_ids)
    for card in transaction.find_cards(waiting_ids) if changes else ():
        if not changes.keys().isdisjoint(card.rows) or _has_changed_employer(
            transaction, card, changes
        ):
            yield card.id


def _has_changed_employer(
    transaction: Transaction, card: AnyCard, changes: CharacterChanges
) -> bool:
    """A waiting row shows odds, which include the employer's Personality."""
    try:
        characters = transaction.find_characters(card.waiting_ids)
    except UserError:  # the card cannot be rendered either
        return False
    return any(
        MECHANICS[character.system].get_employer_id(character) in changes
        for character in characters
    )


def _list_action_cards(undo_record: records.UndoRecord | None) -> list[int]:
    """Return the cards whose Undo button may include the action of `undo_record`."""
    if undo_record is None:
        return []
    changed_ids = list_record_numbers(undo_record.changes, records.CARD_PREFIX)
    return [*undo_record.created_card_ids, undo_record.source_card_id or 0, *changed_ids]
