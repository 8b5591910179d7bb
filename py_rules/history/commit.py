"""Finalizes a transaction: creates its undo record, change set and card views."""

from collections.abc import Iterable
from typing import NamedTuple

from py_rules import limits
from py_rules.core.transaction import Transaction
from py_rules.core.view_models import RowView
from py_rules.history.diff import create_undo_record
from py_rules.history.refresh import RenderedCard, refresh_cards, render_card
from py_rules.i18n.message import Message
from py_rules.mechanics.registry import MECHANICS
from py_rules.model import records
from py_rules.model.card import AnyCard
from py_rules.storage.store import ChangeSet
from py_rules.views.card import create_card_view
from py_rules.views.card_text import create_heading, summarize_amendment, summarize_row
from py_rules.views.recap import archive_recap_events


class CommitResult(NamedTuple):
    transaction: Transaction
    """Reads as the table will once `changes` are stored."""
    action_id: int | None
    changes: ChangeSet
    cards: list[RenderedCard]
    """The command's own cards, then the refreshed ones, then the transient ones."""


def finalize_transaction(
    transaction: Transaction,
    externally_changed_ids: Iterable[str] = (),
    stale_systems: Iterable[str] = (),
) -> CommitResult:
    """`externally_changed_ids` are characters that the host has changed or deleted.

    The cards of `stale_systems` are refreshed as if that system's settings had changed.
    """
    transaction.dice_source.validate_all_used()
    stored_index = transaction.store.read_record(records.INDEX_KEY)
    undo_record = create_undo_record(transaction) if transaction.action_title else None
    expired_record = _append_undo_record(transaction, undo_record) if undo_record else None
    own_cards = [
        render_card(transaction, card) for card in _link_written_cards(transaction, undo_record)
    ]
    if undo_record:
        log_entry = _create_log_entry(transaction, undo_record, own_cards)
        transaction.writes[records.get_log_key(transaction.action_id)] = log_entry
    previous_ids = (stored_index or records.TableIndex()).stored_card_ids
    deleted_ids = range(previous_ids.start, transaction.index.stored_card_ids.start)
    refreshed_cards = refresh_cards(
        transaction, externally_changed_ids, stale_systems, expired_record, deleted_ids
    )
    _link_checks_to_offers(transaction, [card for card, _, _ in own_cards if card])
    archive_recap_events(transaction, deleted_ids)
    transaction.writes |= dict.fromkeys(map(records.get_card_key, deleted_ids))
    _index_waiting_cards(transaction, [card for card, _, _ in own_cards if card])
    if transaction.writes and transaction.index != stored_index:
        transaction.writes[records.INDEX_KEY] = transaction.index
    transient_cards = [RenderedCard(None, view) for view in transaction.transient_cards]
    return CommitResult(
        transaction,
        transaction.action_id if undo_record else None,
        ChangeSet(transaction.writes),
        [*own_cards, *refreshed_cards, *transient_cards],
    )


def _is_created_by(card: AnyCard, undo_record: records.UndoRecord) -> bool:
    """A prompt does not count: its history starts when it is answered."""
    return card.id in undo_record.created_card_ids and not card.prompt


def _is_action_of_card(
    transaction: Transaction, card: AnyCard, undo_record: records.UndoRecord
) -> bool:
    """Return whether the card's Undo button reverts this action."""
    if card.id == undo_record.source_card_id or _is_created_by(card, undo_record):
        return True
    # A new check settles an older card's contest, but is not part of that card.
    created_cards = map(transaction.get_card, undo_record.created_card_ids)
    is_new_check = any(created_card.parameters is not None for created_card in created_cards)
    return records.get_card_key(card.id) in undo_record.changes and not is_new_check


def _link_written_cards(
    transaction: Transaction, undo_record: records.UndoRecord | None
) -> list[AnyCard]:
    """Return each written card, with this action added to those that its Undo reverts."""
    return [
        card._replace(action_ids=(*card.action_ids, transaction.action_id))
        if undo_record and _is_action_of_card(transaction, card, undo_record)
        else card
        for key, card in transaction.writes.items()
        if card and key.startswith(records.CARD_PREFIX)
    ]


def _create_log_entry(
    transaction: Transaction,
    undo_record: records.UndoRecord,
    own_cards: list[RenderedCard],
) -> records.LogEntry:
    assert transaction.action_title
    lines: list[Message] = []
    character_ids: list[str] = []
    facts = None
    for card, view, _ in own_cards:
        assert card
        is_created = _is_created_by(card, undo_record)
        changed_paths = undo_record.changes.get(records.get_card_key(card.id), ())
        if card.id in transaction.superseded_card_ids:
            continue
        rows = [row for row in view["rows"] if is_created or f"rows.{row['who']}" in changed_paths]
        is_new = card.id in undo_record.created_card_ids
        lines += map(summarize_row, rows) if is_new else _summarize_changes(transaction, card, rows)
        character_ids += [row["who"] for row in rows]
        if is_created or (changed_paths and facts is None):
            facts = view["facts"]
    title = create_heading(transaction.action_title, facts or [])
    return records.LogEntry(
        transaction.clock,
        transaction.sender.name,
        title,
        tuple(lines),
        character_ids=tuple(character_ids),
    )


def _summarize_changes(
    transaction: Transaction, card: AnyCard, rows: list[RowView]
) -> list[Message]:
    """A row that was rolled by an earlier action is summarized by what this action added to it."""
    previous_views: dict[str, RowView] = {}
    if rows and card.parameters is not None:
        stored_card = transaction.store.read_record(records.get_card_key(card.id))
        stored_rows = stored_card.rows if stored_card else {}
        rolled_rows = {
            row["who"]: stored_row
            for row in rows
            if (stored_row := stored_rows.get(row["who"])) and stored_row.result is not None
        }
        if rolled_rows:
            previous_view = create_card_view(transaction, card._replace(rows=rolled_rows))
            previous_views = {row["who"]: row for row in previous_view["rows"]}
    return [
        summarize_amendment(previous_views[row["who"]], row)
        if row["who"] in previous_views
        else summarize_row(row)
        for row in rows
    ]


def _append_undo_record(
    transaction: Transaction, undo_record: records.UndoRecord
) -> records.UndoRecord | None:
    """Return the undo record that expires to make room, if there is one."""
    action_id, index, expired_record = transaction.action_id, transaction.index, None
    transaction.writes[records.get_undo_key(action_id)] = undo_record
    undoable_ids = (*index.undoable_ids, action_id)
    if len(undoable_ids) > limits.UNDOABLE_ACTIONS:
        index, undoable_ids = index._replace(expired_action_id=undoable_ids[0]), undoable_ids[1:]
        expired_key = records.get_undo_key(index.expired_action_id)
        expired_record = transaction.read_record(expired_key)
        transaction.writes[expired_key] = None
    automatic_ids = [other_id for other_id in index.automatic_ids if other_id in undoable_ids]
    if transaction.is_automatic:
        automatic_ids.append(action_id)
    transaction.index = index._replace(
        action_count=action_id, undoable_ids=undoable_ids, automatic_ids=tuple(automatic_ids)
    )
    return expired_record


def _link_checks_to_offers(transaction: Transaction, written_cards: list[AnyCard]) -> None:
    """An offer's view then needs no search of the newer cards. Undo keeps these links."""
    if not (checks := [card for card in written_cards if card.parameters is not None]):
        return
    for card in transaction.find_cards(transaction.index.waiting_card_ids):
        if not card.offered_sources:
            continue
        is_offer_affected = MECHANICS[card.system].views.is_offer_affected
        new_ids = [
            check.id
            for check in checks
            if check.id > card.id
            and check.id not in card.later_check_ids
            and check.system == card.system
            and is_offer_affected(card, check)
        ]
        if new_ids:
            transaction.update_card(
                card._replace(later_check_ids=(*card.later_check_ids, *new_ids))
            )


def _index_waiting_cards(transaction: Transaction, written_cards: list[AnyCard]) -> None:
    index = transaction.index
    waiting_ids = set(index.waiting_card_ids) - {card.id for card in written_cards}
    waiting_ids |= {card.id for card in written_cards if card.waiting_ids or card.is_open_offer}
    stored_ids = index.stored_card_ids
    transaction.index = index._replace(
        waiting_card_ids=tuple(sorted(card_id for card_id in waiting_ids if card_id in stored_ids))
    )
