"""The history, one page at a time, optionally of one character or one game session."""

from collections.abc import Iterator
from itertools import islice

from py_rules.core.transaction import Sender, Transaction
from py_rules.core.view_builders import create_button, create_choice, create_field
from py_rules.core.view_models import Field, HistoryPage, LogEntryView
from py_rules.errors import UserError
from py_rules.i18n.message import Message, create_message
from py_rules.model import records
from py_rules.model.character import AnyCharacter
from py_rules.model.sessions import SessionEnd, SessionList
from py_rules.views.recap import get_sessions
from py_rules.views.sentences import narrate_log_line

PAGE_SIZE = 50


def create_history_page(
    transaction: Transaction,
    before_id: int | None,
    character_id: str = "",
    session_number: int = 0,
) -> HistoryPage:
    """Return the newest matching actions whose id is below `before_id`."""
    if not transaction.index.action_count:
        return {"lines": [], "more": False, "filters": []}
    sessions, character = get_sessions(transaction), None
    if character_id and not (character := transaction.find_character(character_id)):
        raise UserError("error.gone")
    filters = _list_filters(transaction, sessions)  # first, so that no retry repeats the search
    oldest_id, newest_id = 1, transaction.index.action_count
    if session_number:
        number = max(1, min(session_number, sessions.current_number))
        previous_end, end = sessions.get_bounds(number, SessionEnd(newest_id))
        oldest_id, newest_id = previous_end.action_id + 1, end.action_id
    if before_id is not None:
        newest_id = min(newest_id, before_id - 1)
    entries = _read_entries(transaction, range(newest_id, oldest_id - 1, -1), character)
    page = list(islice(entries, PAGE_SIZE + 1))
    return {
        "lines": [_create_entry_view(transaction, sessions, *item) for item in page[:PAGE_SIZE]],
        "more": len(page) > PAGE_SIZE,
        "filters": filters,
    }


def _read_entries(
    transaction: Transaction, action_ids: range, character: AnyCharacter | None
) -> Iterator[tuple[int, records.LogEntry]]:
    """Each batch is larger than the last, so that a long search takes few round trips."""
    batch_size = PAGE_SIZE + 1
    while action_ids:
        batch, action_ids = action_ids[:batch_size], action_ids[batch_size:]
        transaction.store.prefetch_records(map(records.get_log_key, batch))
        for action_id in batch:
            key = records.get_log_key(action_id)
            if character and not transaction.store.may_log_character(key, character.id):
                continue
            entry = transaction.read_record(key)
            if entry and not character:
                yield action_id, entry
            elif entry and character and (lines := _select_lines(entry, character)):
                yield action_id, entry._replace(lines=lines)
        batch_size *= 4


def _select_lines(entry: records.LogEntry, character: AnyCharacter) -> tuple[Message, ...]:
    if entry.character_ids:
        pairs = zip(entry.character_ids, entry.lines, strict=False)
        return tuple(line for character_id, line in pairs if character_id == character.id)
    return tuple(
        line for line in entry.lines if line.get("values", {}).get("name") == character.name
    )


def _list_filters(transaction: Transaction, sessions: SessionList) -> list[Field]:
    characters = sorted(transaction.list_characters(), key=lambda character: character.is_npc)
    character_choices = [create_choice(character.id, character.name) for character in characters]
    session_choices = [
        create_choice(str(number), create_message("recap.session", number=number))
        for number in range(sessions.current_number, 0, -1)
    ]
    return [
        create_field("character", "choice", choices=character_choices),
        create_field("session", "choice", choices=session_choices),
    ]


def _create_entry_view(
    transaction: Transaction, sessions: SessionList, action_id: int, entry: records.LogEntry
) -> LogEntryView:
    view: LogEntryView = {
        "id": action_id,
        "clock": entry.clock,
        "by": create_message("value.gm")
        if entry.sender_name == Sender().name
        else entry.sender_name,
        "title": entry.title,
        "lines": list(map(narrate_log_line, entry.lines)),
        "session": sessions.get_number(action_id),
        "undone": entry.undone_by is not None,
    }
    if action_id in transaction.index.undoable_ids:
        view["undo"] = create_button("undo", f"/unnerved undo id={action_id}")
    return view
