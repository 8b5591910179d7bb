"""The players' account of a game session. It reads only the player projection."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from py_rules.core.transaction import Transaction
from py_rules.core.view_builders import create_transient_card
from py_rules.core.view_models import CardView, Panel, RowView
from py_rules.i18n.message import Message, MessageValue, create_message
from py_rules.model import records, sessions
from py_rules.model.sessions import RecapArchive, RecapEvent, SessionEnd, SessionList
from py_rules.views.card_text import create_heading
from py_rules.views.character import list_status_lines
from py_rules.views.projection import PlayerProjection
from py_rules.views.sentences import join_names, join_sentences, narrate_row

MARKDOWN_SYNTAX = re.compile(r"[\\`*_\[\]<>#|~&@]|^[-+=]|(?<=^\d)[.)]|(?<=^\d\d)[.)]")
# The lines that list dice, or tell the GM what to write on a sheet.
OMITTED_KEYS = re.compile(r"dice[.]\w+|line[.](write\w+|list)")


class Recap(NamedTuple):
    session_number: int
    events: list[RecapEvent]
    is_truncated: bool
    """The session began before the oldest card and archive that are stored."""
    statuses: list[Message]


def get_sessions(transaction: Transaction) -> SessionList:
    return transaction.read_record(records.SESSIONS_KEY) or SessionList()


def _narrate_rows(rows: Iterable[RowView]) -> tuple[Message, ...]:
    """Characters with the same result share a sentence."""
    groups: dict[str, tuple[list[str], Message, list[Message]]] = {}
    for row in rows:
        verdict = row["verdict"]
        if row["tone"] not in ("waiting", "skipped") and verdict["key"] != "verdict.withGm":
            lines = [line for line in row["lines"] if not OMITTED_KEYS.fullmatch(line["key"])]
            group = groups.setdefault(repr([verdict, lines]), ([], verdict, lines))
            group[0].append(row["name"])
    return tuple(
        narrate_row(join_names(names), verdict, lines) for names, verdict, lines in groups.values()
    )


def _list_events(transaction: Transaction, card_ids: Iterable[int]) -> Iterator[RecapEvent]:
    projection = PlayerProjection(transaction)
    for card in transaction.find_cards_to_render(card_ids):
        view = None if card.is_undone else projection.create_card_view(card)
        if view and (sentences := _narrate_rows(view["rows"])):
            yield RecapEvent(card.id, create_heading(view["title"], view["facts"]), sentences)


def archive_recap_events(transaction: Transaction, deleted_card_ids: range) -> None:
    """Before the first card of an archive is deleted, store the events of all of its cards."""
    for card_id in deleted_card_ids:
        number = sessions.get_archive_number(card_id)
        if number != sessions.get_archive_number(card_id - 1):
            card_ids = range(card_id, card_id + sessions.CARDS_PER_ARCHIVE)
            archive = RecapArchive(tuple(_list_events(transaction, card_ids)))
            transaction.writes[sessions.get_archive_key(number)] = archive
            if (expired_number := number - sessions.STORED_ARCHIVES) >= 0:
                transaction.writes[sessions.get_archive_key(expired_number)] = None


def _read_events(transaction: Transaction, number: int) -> tuple[list[RecapEvent], bool]:
    """Return the events of session `number`, and whether its oldest ones are lost."""
    stored_ids, index = transaction.index.stored_card_ids, transaction.index
    present = SessionEnd(index.action_count, index.card_count)
    previous_end, end = get_sessions(transaction).get_bounds(number, present)
    card_ids = range(previous_end.card_id + 1, end.card_id + 1)
    archived_ids = range(card_ids.start, min(card_ids.stop, stored_ids.start))
    numbers = range(0)
    if archived_ids:
        first, last = map(sessions.get_archive_number, (archived_ids[0], archived_ids[-1]))
        numbers = range(first, last + 1)
    # These come first, so that Foundry's retries for their records do not decode the archives.
    recent_events = list(_list_events(transaction, filter(card_ids.__contains__, stored_ids)))
    keys = list(map(sessions.get_archive_key, numbers[-sessions.STORED_ARCHIVES :]))
    transaction.store.prefetch_records(keys)
    archives: list[RecapArchive] = list(filter(None, map(transaction.read_record, keys)))
    events = [
        event for archive in archives for event in archive.events if event.card_id in archived_ids
    ]
    return [*events, *recent_events], len(archives) < len(numbers)


def _describe_status(transaction: Transaction, panel: Panel) -> Message:
    if panel["tone"] == "skipped":
        return narrate_row(panel["name"], panel["facts"][0], ())
    summary, *lines = list_status_lines(transaction, panel)
    return narrate_row(panel["name"], summary, lines)


def create_recap(transaction: Transaction, session_number: int | None = None) -> Recap:
    """By default, recap this session or, if the players have seen nothing of it, the last."""
    characters = transaction.list_characters()  # first, since Foundry retries after requesting them
    number = session_number or get_sessions(transaction).current_number
    events, is_truncated = _read_events(transaction, number)
    if not (events or is_truncated or session_number) and number > 1:
        return create_recap(transaction, number - 1)
    projection = PlayerProjection(transaction)
    panels = filter(None, map(projection.create_shared_panel, characters))
    statuses = [
        _describe_status(transaction, panel)
        for panel in panels
        if "tally" in panel or panel["conditions"] or panel["tone"] == "skipped"
    ]
    return Recap(number, events, is_truncated, statuses)


@lru_cache(maxsize=1024)  # a recap repeats a few names and sources many times
def _escape_text(text: str) -> str:
    return MARKDOWN_SYNTAX.sub(r"\\\g<0>", re.sub(r"\s", " ", text))


def _escape_markdown(value: MessageValue) -> MessageValue:
    if isinstance(value, str):
        return _escape_text(value)
    if isinstance(value, int):
        return value
    if not isinstance(value, dict):
        return list(map(_escape_markdown, value))
    if "values" not in value:
        return value
    values = {name: _escape_markdown(item) for name, item in value["values"].items()}
    return {"key": value["key"], "values": values}


def _list_notes(recap: Recap) -> list[Message]:
    if recap.is_truncated:
        return [create_message("recap.truncated")]
    return [] if recap.events else [create_message("recap.empty")]


def _list_sections(recap: Recap) -> list[tuple[Message, tuple[Message, ...]]]:
    sections = [(event.heading, event.sentences) for event in recap.events]
    if recap.statuses:
        sections.append((create_message("recap.statuses"), tuple(recap.statuses)))
    return sections


def list_markdown_lines(recap: Recap) -> list[Message]:
    blank_line = create_message("fact.typed", text="")
    title = create_message("recap.title", number=recap.session_number)
    lines = [create_message("recap.markdown.title", text=title)]
    for note in _list_notes(recap):
        lines += [blank_line, note]
    for heading, sentences in _list_sections(recap):
        heading_line = create_message("recap.markdown.heading", text=_escape_markdown(heading))
        lines += [blank_line, heading_line, blank_line]
        lines += [
            create_message("recap.markdown.item", text=_escape_markdown(sentence))
            for sentence in sentences
        ]
    return lines


def create_recap_card(recap: Recap, *, offers_export: bool) -> CardView:
    notes, sections = _list_notes(recap), _list_sections(recap)
    paragraphs = [
        create_message("recap.event", heading=heading, text=join_sentences(sentences))
        for heading, sentences in sections
    ]
    title = create_message("recap.title", number=recap.session_number)
    card = create_transient_card(title, notes=[*notes, *paragraphs])
    card["sections"] = [{"heading": None, "lines": [note]} for note in notes]
    card["sections"] += [{"heading": heading, "lines": list(lines)} for heading, lines in sections]
    card["recap"] = {"markdown": list_markdown_lines(recap), "offers_export": offers_export}
    return card
