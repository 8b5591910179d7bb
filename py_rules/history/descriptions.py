"""Names an action in words that the GM can find in the history."""

from py_rules.core.transaction import Transaction
from py_rules.i18n.message import Message, create_message
from py_rules.model import records

MAX_LISTED_NAMES = 3
MAX_LISTED_PARTS = 2


def read_log_entry(transaction: Transaction, action_id: int) -> records.LogEntry:
    """Return a placeholder for an entry that is missing or has been set aside as damaged."""
    log_entry = transaction.read_record(records.get_log_key(action_id))
    return log_entry or records.LogEntry(transaction.clock, "", create_message("title.unreadable"))


def describe_action(transaction: Transaction, action_id: int) -> Message:
    log_entry = read_log_entry(transaction, action_id)
    names = [name for line in log_entry.lines if (name := line.get("values", {}).get("name"))]
    if not names:
        return create_message("undo.action", title=log_entry.title)
    parts = log_entry.lines[0].get("values", {}).get("what")
    if len(names) == 1 and isinstance(parts, list) and parts:  # it tells similar actions apart
        verdict = parts[0].get("values", {}).get("verdict") if isinstance(parts[0], dict) else None
        summary = verdict or parts[:MAX_LISTED_PARTS]
        names = [create_message("log.row", name=names[0], what=summary)]
    if len(names) > MAX_LISTED_NAMES:
        names = [*names[:MAX_LISTED_NAMES], "…"]
    return create_message("undo.actionOf", title=log_entry.title, names=names)
