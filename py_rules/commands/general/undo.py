"""`/unnerved undo`: revert the newest action, one given by id, or every action of a card."""

from py_rules.core.command import BARE_NUMBER, CARD_OPTION, NUMBER, CommandArguments
from py_rules.core.transaction import Transaction
from py_rules.core.view_builders import create_row_view, create_transient_card
from py_rules.core.view_models import RowView
from py_rules.errors import Remedy, UserError
from py_rules.history.descriptions import describe_action, read_log_entry
from py_rules.history.undo import UndoSequence, get_newest_undoable_id
from py_rules.i18n.message import Message, create_message, create_plural_message
from py_rules.mechanics.registry import MECHANICS
from py_rules.model import records
from py_rules.model.card import AnyCard, Row

OPTIONS = {"id": BARE_NUMBER, **CARD_OPTION, "through": NUMBER}
MAX_LISTED_ACTIONS = 3


def undo_requested_action(transaction: Transaction, arguments: CommandArguments) -> None:
    arguments.validate_exclusive("id", "card")
    card_id, action_id = arguments.find_option("card", int), arguments.find_option("id", int)
    if card_id is not None:
        card = transaction.get_card(card_id)
        action_ids, target = _list_card_actions(transaction, card), f"card={card_id}"
    else:
        action_id = get_newest_undoable_id(transaction) if action_id is None else action_id
        action_ids, target = [action_id], f"id={action_id}"
    sequence = UndoSequence(transaction)
    for requested_id in reversed(action_ids):
        if requested_id not in sequence.undone_ids:
            sequence.undo_action(requested_id)
    dependent_ids = sorted(set(sequence.undone_ids).difference(action_ids))
    if dependent_ids and dependent_ids[-1] > arguments.get_option("through", 0):
        raise _create_dependency_error(transaction, action_ids[0], dependent_ids, target)
    if card_id is not None:
        _mark_card_undone(transaction, card)
        title = card.title
    else:
        title = read_log_entry(transaction, action_ids[0]).title
    rows = _list_sheet_changes(transaction) if transaction.host.has_read_only_sheets else []
    notes = _list_notes(transaction, sequence.undone_ids, dependent_ids)
    if rows or notes or card_id is None:
        title = create_message("title.undone", title=title)
        transaction.transient_cards.append(create_transient_card(title, rows, notes))


def _list_card_actions(transaction: Transaction, card: AnyCard) -> list[int]:
    """Return the card's actions that have not been undone, oldest first."""
    transaction.store.prefetch_records(
        key
        for action_id in card.action_ids
        for key in (records.get_log_key(action_id), records.get_undo_key(action_id))
    )
    return [
        action_id
        for action_id in card.action_ids
        if read_log_entry(transaction, action_id).undone_by is None
    ]


def _mark_card_undone(transaction: Transaction, card: AnyCard) -> None:
    transaction.update_card((transaction.find_card(card.id) or card)._replace(is_undone=True))
    if card.prompt and card.system:
        MECHANICS[card.system].dismiss_prompt(transaction, card)


def _describe_actions(transaction: Transaction, action_ids: list[int]) -> list[Message]:
    listed_ids = action_ids[:MAX_LISTED_ACTIONS]
    descriptions = [describe_action(transaction, action_id) for action_id in listed_ids]
    if unlisted_count := len(action_ids) - len(listed_ids):
        descriptions.append(create_message("undo.more", count=unlisted_count))
    return descriptions


def _create_dependency_error(
    transaction: Transaction, action_id: int, dependent_ids: list[int], target: str
) -> UserError:
    dependent_count = len(dependent_ids)
    problem = create_plural_message(
        "undo.dependents", dependent_count, later=_describe_actions(transaction, dependent_ids)
    )
    error = UserError("undo.blocked", action=describe_action(transaction, action_id), why=problem)
    label = create_plural_message("button.undoWith", dependent_count, total=dependent_count + 1)
    error.remedy = Remedy(label, f"/unnerved undo {target} through={dependent_ids[-1]}")
    return error


def _list_notes(
    transaction: Transaction, undone_ids: list[int], dependent_ids: list[int]
) -> list[Message]:
    notes = []
    if dependent_ids:
        descriptions = _describe_actions(transaction, dependent_ids)
        notes.append(create_message("undo.also", actions=descriptions))
    titles = (read_log_entry(transaction, action_id).title for action_id in undone_ids)
    if create_message("title.cue") in titles:
        notes.append(create_message("undo.cueSent"))
    return notes


def _list_sheet_changes(transaction: Transaction) -> list[RowView]:
    """Return a row for each read-only sheet on which the GM must restore a value."""
    rows = []
    for key, after in transaction.writes.items():
        if not (after and key.startswith(records.CHARACTER_PREFIX)):
            continue
        before, mechanic = transaction.store.read_record(key), MECHANICS[after.system]
        if before and (changes := mechanic.describe_sheet_changes(before, after)):
            lines = create_message("verdict.edited"), *changes
            rows.append(create_row_view(after.id, Row(after.name, lines=lines)))
    return rows
