"""Reverts actions in the history, each after the later actions that depend on it."""

from py_rules import limits
from py_rules.core.transaction import Transaction
from py_rules.errors import UserError
from py_rules.history.dependencies import Action
from py_rules.history.descriptions import describe_action, read_log_entry
from py_rules.history.undo_operation import DependencyError, UndoOperation
from py_rules.model import records
from py_rules.storage.codec import DecodeError


def get_newest_undoable_id(transaction: Transaction) -> int:
    index = transaction.index
    for action_id in reversed(index.undoable_ids):
        if action_id not in index.automatic_ids:
            return action_id
    if index.action_count > limits.UNDOABLE_ACTIONS:
        raise UserError("undo.noMore", maximum=limits.UNDOABLE_ACTIONS)
    raise UserError("undo.nothing")


class UndoSequence:
    """Undoes actions in one transaction. The caller decides whether `undone_ids` is acceptable."""

    def __init__(self, transaction: Transaction) -> None:
        self._transaction = transaction
        self._actions: dict[int, Action] = {}
        self.undone_ids: list[int] = []

    def undo_action(self, action_id: int) -> None:
        """Revert the action and all that depend on it, or raise `UserError`."""
        self._validate_undoable(action_id)
        pending_ids = [action_id]
        while pending_ids:
            try:
                self._undo_alone(pending_ids[-1])
                pending_ids.pop()
            except DependencyError as error:
                pending_ids.append(error.later_id)

    def _validate_undoable(self, action_id: int) -> None:
        transaction = self._transaction
        if not 0 < action_id <= transaction.index.action_count:
            raise UserError("undo.unknown", id=action_id)
        if action_id not in transaction.index.undoable_ids:
            action = describe_action(transaction, action_id)
            if read_log_entry(transaction, action_id).undone_by is not None:
                raise UserError("undo.already", action=action)
            raise UserError("undo.old", action=action, maximum=limits.UNDOABLE_ACTIONS)

    def _undo_alone(self, action_id: int) -> None:
        transaction, index = self._transaction, self._transaction.index
        previous_writes = dict(transaction.writes)
        try:
            action, *later_actions = self._read_actions(action_id)
            UndoOperation(transaction, action, later_actions).apply()
        except DependencyError:
            transaction.writes = previous_writes
            raise
        except DecodeError as error:
            description = describe_action(transaction, action_id)
            raise UserError("undo.damaged", action=description) from error
        log_entry = read_log_entry(transaction, action_id)._replace(
            undone_by=transaction.sender.name
        )
        transaction.writes[records.get_undo_key(action_id)] = None
        transaction.writes[records.get_log_key(action_id)] = log_entry
        remaining_ids = tuple(other_id for other_id in index.undoable_ids if other_id != action_id)
        transaction.index = index._replace(undoable_ids=remaining_ids)
        self.undone_ids.append(action_id)

    def _read_actions(self, first_id: int) -> list[Action]:
        """Return the undoable actions from `first_id` on, oldest first."""
        transaction = self._transaction
        action_ids = sorted({first_id, *filter(first_id.__lt__, transaction.index.undoable_ids)})
        transaction.store.prefetch_records(map(records.get_undo_key, action_ids))
        for action_id in action_ids:
            key, action = records.get_undo_key(action_id), self._actions.get(action_id)
            record = transaction.writes.get(key) or (action and action.record)
            if not (record := record or transaction.read_record(key)):
                raise DecodeError(f"The index refers to the missing record {key!r}.")
            if not action or action.record is not record:
                self._actions[action_id] = Action(action_id, record)
        return [self._actions[action_id] for action_id in action_ids]
