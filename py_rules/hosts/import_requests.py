"""The requests of the import preview, for the page and Roll20."""

from typing import TYPE_CHECKING

from py_rules.core.transaction import Transaction
from py_rules.i18n.message import Message
from py_rules.importing import preview
from py_rules.importing.character_import import apply_entries, import_characters, report_import
from py_rules.importing.entries import ImportEntry, clear_parsed_sources, parse_sources
from py_rules.importing.formats import limit_parsing_time, parse_characters
from py_rules.importing.sheet_sync import sync_sheets

if TYPE_CHECKING:
    from py_rules.hosts import protocol

DEFAULT_VISIBLE_COUNT = 40


def _parse_texts(texts: list[protocol.SourceText]) -> tuple[ImportEntry, ...]:
    return parse_sources(tuple((source.get("name", ""), source["text"]) for source in texts))


def _find_moved_keys(request: protocol.PreviewRequest) -> dict[str, str]:
    from py_rules.importing.entry_tracking import find_moved_keys  # deferred: it imports difflib

    old_entries = _parse_texts(request["previous_texts"])
    return find_moved_keys(old_entries, _parse_texts(request["texts"]))


def preview_import(
    transaction: Transaction, request: protocol.PreviewRequest
) -> protocol.ImportPreview:
    old_answers = request.get("answers", {})
    moved_keys = _find_moved_keys(request) if old_answers and "previous_texts" in request else {}
    stale_keys = {*moved_keys, *moved_keys.values()}
    answers = {key: values for key, values in old_answers.items() if key not in stale_keys}
    answers |= {new: old_answers[old] for new, old in moved_keys.items() if old in old_answers}

    targets, entries = preview.list_targets(transaction), _parse_texts(request["texts"])
    outcomes = apply_entries(transaction, entries, answers, request.get("bulk_answers"))
    window = preview.PreviewWindow(
        request.get("visible_count", DEFAULT_VISIBLE_COUNT),
        request.get("search", ""),
        request.get("only_questions", False),
    )
    matching = preview.filter_outcomes(outcomes, window)
    visible = matching[: window.visible_count]
    open_outcomes = [outcome for outcome in outcomes if outcome.is_open]
    character_count = sum(len(outcome.sheets) for outcome in outcomes if outcome.is_included)
    return {
        "answers": answers,
        "candidates": [preview.create_candidate(transaction, outcome) for outcome in visible],
        "hidden_count": len(matching) - len(visible),
        "entry_count": sum(bool(entry.content) for entry in entries),
        "rejected_count": sum(not entry.characters for entry in entries),
        "question_count": sum(map(preview.has_questions, outcomes)),
        "open_count": len(open_outcomes),
        "first_open_index": next(
            (
                index
                for index, outcome in enumerate(filter(preview.has_questions, outcomes))
                if outcome.is_open
            ),
            None,
        ),
        "character_count": character_count,
        "ready_count": character_count - sum(len(outcome.sheets) for outcome in open_outcomes),
        "bulk_questions": preview.list_bulk_questions(outcomes),
        "targets": targets,
    }


def apply_import(transaction: Transaction, request: protocol.ImportRequest) -> list[str]:
    """Return the names of the characters that were added or updated."""
    if "answers" not in request:
        texts = [source["text"] for source in request["texts"]]
        with limit_parsing_time(texts):
            characters = [character for text in texts for character in parse_characters(text)]
        return import_characters(transaction, characters)
    entries = _parse_texts(request["texts"])
    outcomes = apply_entries(transaction, entries, request["answers"], request.get("bulk_answers"))
    names = report_import(transaction, outcomes, skip_open=request.get("skip_open", False))
    clear_parsed_sources()
    return names


def apply_sheet_sync(transaction: Transaction, request: protocol.SheetsRequest) -> list[Message]:
    """Return the problems. An invalid text does not block the others."""
    entries = _parse_texts(request["texts"])
    characters = (parsed for entry in entries for parsed in entry.characters)
    problems = [entry.problem for entry in entries if entry.problem]
    return problems + sync_sheets(transaction, characters)
