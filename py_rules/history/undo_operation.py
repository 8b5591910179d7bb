"""Restores the values that one action changed."""

from collections.abc import Callable

from py_rules.core.transaction import Transaction
from py_rules.errors import UserError
from py_rules.history.changes import Change, decode_change, split_change
from py_rules.history.dependencies import SPENDABLE_PATHS, SPENDING_LIMITS, Action
from py_rules.history.descriptions import describe_action
from py_rules.history.diff import CLOCK_DRIVEN_FIELDS, DEFAULT_RECORDS, EncodedChange
from py_rules.mechanics.registry import MECHANICS
from py_rules.model import records
from py_rules.model.character import AnyCharacter
from py_rules.model.names import normalize_name
from py_rules.model.records import AnyRecord
from py_rules.storage.codec import DecodeError, TypeForm, encode_value
from py_rules.storage.paths import ROOT_PATH, get_path_value, replace_path_value
from py_rules.storage.schema import decode_record, get_record_type


class DependencyError(Exception):
    """The action with `later_id` must be undone first."""

    def __init__(self, later_id: int) -> None:
        self.later_id = later_id


class UndoOperation:
    def __init__(
        self, transaction: Transaction, action: Action, later_actions: list[Action]
    ) -> None:
        """`later_actions` is oldest first."""
        self._transaction = transaction
        self._action = action
        self._later_actions = later_actions

    def apply(self) -> None:
        transaction, record = self._transaction, self._action.record
        self._raise_for_later_action(lambda later: later.depends_on(self._action))
        card_ids = filter(None, (*record.created_card_ids, record.source_card_id))
        transaction.store.prefetch_records([*record.changes, *map(records.get_card_key, card_ids)])
        previous_records = {key: transaction.read_record(key) for key in record.changes}
        if source_card := transaction.find_card(record.source_card_id):
            transaction.rerender_card(source_card)
        for card in transaction.find_cards(record.created_card_ids):
            transaction.update_card(card._replace(is_undone=True))
        for key, changes in record.changes.items():
            if ROOT_PATH in changes:
                before = split_change(changes[ROOT_PATH]).before
                transaction.writes[key] = None if before is None else decode_record(key, before)
            # An old card, or a character that the host deleted, has nothing to restore.
            elif current := transaction.read_record(key) or DEFAULT_RECORDS.get(key):
                transaction.writes[key] = self._revert_paths(key, current, changes)
        # A second pass, because these checks need the reverted clock.
        for key, changes in record.changes.items():
            character = key.startswith(records.CHARACTER_PREFIX) and transaction.read_record(key)
            if character:
                self._validate_no_missed_event(previous_records[key], character)
                if changes.keys() & {ROOT_PATH, "name"}:
                    self._validate_unique_name(character)

    def _raise_for_later_action(self, is_dependent: Callable[[Action], bool]) -> None:
        for later in reversed(self._later_actions):
            if is_dependent(later):
                raise DependencyError(later.id)

    def _revert_paths(
        self, key: str, record: AnyRecord, changes: dict[str, EncodedChange]
    ) -> AnyRecord:
        record_type = get_record_type(key, getattr(record, "system", ""))
        # A maximum is reverted before the value that it limits.
        for path in sorted(changes, key=SPENDING_LIMITS.__contains__):
            change = decode_change(record_type, path, changes[path])
            value = self._revert_value(key, record, record_type, path, change)
            record = replace_path_value(record, path, value)
        try:
            return decode_record(key, encode_value(record))
        except DecodeError:  # the restored values are inconsistent with later changes
            self._raise_for_later_action(lambda later: key in later.record.changes)
            raise self._create_error("undo.outside") from None

    def _revert_value(
        self, key: str, record: AnyRecord, record_type: TypeForm, path: str, change: Change
    ) -> AnyRecord:
        current, (before, after, start) = get_path_value(record, path), change
        if path in records.LAST_CHECK_PATHS:
            writers = (later for later in self._later_actions if later.has_written(key, path))
            if later := next(writers, None):
                self._rebase_change(later, key, path, before)
                return current
            return before if current == after else current
        is_difference = path in SPENDABLE_PATHS and not self._action.has_overwritten(key, path)
        if is_difference and None not in (current, before, after):
            return self._revert_difference(key, record, record_type, path, change)
        if key == records.CLOCK_KEY:  # the host's own clock runs between commands
            return current + before - after
        if start is None:
            if current == after:
                return before
        elif _is_same_slice(path, current[start : start + len(after)], after):
            return current[:start] + before + current[start + len(after) :]
        raise self._create_error("undo.outside")

    def _revert_difference(
        self, key: str, record: AnyRecord, record_type: TypeForm, path: str, change: Change
    ) -> AnyRecord:
        """Revert a gain or spending, and keep other spending and changes on the host's sheet."""
        current, difference = get_path_value(record, path), change.before - change.after
        for later in self._later_actions:
            if later.has_overwritten(key, path) and later.has_written(key, path):
                old_value = decode_change(record_type, path, later.record.changes[key][path]).before
                self._rebase_change(later, key, path, (old_value or 0) + difference)
                return current
        if current == change.after:
            return change.before
        maximum = get_path_value(record, SPENDING_LIMITS[path]) if path in SPENDING_LIMITS else None
        reverted = max(0, current + difference)
        return reverted if maximum is None else min(reverted, max(maximum, current))

    def _rebase_change(self, later: Action, key: str, path: str, before: int | None) -> None:
        """`later` replaced the value, so it is undoing `later` that must restore `before`."""
        undo_key = records.get_undo_key(later.id)
        record = self._transaction.writes.get(undo_key) or later.record
        change = before, split_change(record.changes[key][path]).after
        changes = record.changes | {key: record.changes[key] | {path: change}}
        self._transaction.writes[undo_key] = record._replace(changes=changes)

    def _validate_no_missed_event(
        self, previous: AnyCharacter | None, character: AnyCharacter
    ) -> None:
        """The clock must not have passed the end of a restored madness, or a restored repeat."""
        mechanic, clock = MECHANICS[character.system], self._transaction.clock
        event_time = mechanic.get_next_event_time(character)
        if event_time is None or event_time > clock:
            return
        is_expired = mechanic.has_expired_condition(character, clock)
        if is_expired or not previous or event_time != mechanic.get_next_event_time(previous):
            self._raise_for_later_action(lambda later: records.CLOCK_KEY in later.record.changes)
        if is_expired:
            description = describe_action(self._transaction, self._action.id)
            raise UserError("undo.lapsed", action=description, name=character.name)

    def _validate_unique_name(self, character: AnyCharacter) -> None:
        transaction, name = self._transaction, normalize_name(character.name)
        references = transaction.store.get_name_index().by_name.get(name, ())
        # The index is of the stored names, which this transaction may have reverted too.
        for other in transaction.find_characters(reference.id for reference in references):
            if other.id != character.id and normalize_name(other.name) == name:
                self._raise_for_later_naming(records.get_character_key(other.id))
                raise UserError("error.nameTaken", name=character.name)

    def _raise_for_later_naming(self, key: str) -> None:
        self._raise_for_later_action(
            lambda later: later.has_written(key, "name") or later.has_written(key, ROOT_PATH)
        )

    def _create_error(self, key: str) -> UserError:
        return UserError(key, action=describe_action(self._transaction, self._action.id))


def _is_same_slice(path: str, first: tuple[AnyRecord, ...], second: tuple[AnyRecord, ...]) -> bool:
    """Compare list items, ignoring the times that the host's clock advances."""
    if path not in CLOCK_DRIVEN_FIELDS:
        return first == second
    no_time = {CLOCK_DRIVEN_FIELDS[path]: None}
    return [item._replace(**no_time) for item in first] == [
        item._replace(**no_time) for item in second
    ]
