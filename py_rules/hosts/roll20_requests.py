"""The operations on the open campaign that only Roll20's panel uses."""

from typing import TYPE_CHECKING

from py_rules.core.transaction import Transaction
from py_rules.history.commit import finalize_transaction
from py_rules.hosts.common import (
    OperationHandler,
)
from py_rules.hosts.import_requests import apply_sheet_sync
from py_rules.hosts.roll20 import find_unimported_characters
from py_rules.hosts.roll20_chat import get_card_chat_messages, list_sheet_question_messages
from py_rules.hosts.roll20_players import get_player_names, route_cues
from py_rules.hosts.roll20_rolls import preview_chat_roll, process_chat_roll
from py_rules.hosts.standalone_commit import commit_result

if TYPE_CHECKING:
    from py_rules.hosts import protocol


def _process_chat_roll(
    transaction: Transaction, request: protocol.ChatRollRequest
) -> protocol.CommitResponse | protocol.IgnoredRoll:
    result, refusal, notice = process_chat_roll(transaction, request)
    if result is None:
        return {"notice": notice}
    response = commit_result(result, {"include_chat_report": True})
    if refusal:
        response["chat_report"] = {"messages": [refusal], "should_show_results": False}
    return response


def _sync_sheets(
    transaction: Transaction, request: protocol.SheetsRequest
) -> protocol.SyncSheetsResponse:
    problems = apply_sheet_sync(transaction, request)
    questions = list_sheet_question_messages(transaction)
    response = commit_result(finalize_transaction(transaction), request)
    return {**response, "problems": problems, "question_messages": questions}


def _sync_tokens(
    transaction: Transaction, request: protocol.TokenRequest
) -> protocol.TokenResponse | protocol.TokenCommitResponse:
    from py_rules.hosts.roll20_tokens import sync_tokens  # only Roll20 needs it

    tokens = sync_tokens(transaction, request)
    if not transaction.writes:  # the host then has nothing to save or to render
        return {"tokens": tokens}
    response: protocol.TokenCommitResponse = {
        **commit_result(finalize_transaction(transaction), {}),
        "tokens": tokens,
    }
    return response


def _get_source_ids(transaction: Transaction, _request: protocol.EmptyRequest) -> dict[str, str]:
    characters = transaction.list_characters()
    return {character.id: character.source_id for character in characters if character.source_id}


ROLL20_HANDLERS: dict[str, OperationHandler] = {
    "sync_sheets": _sync_sheets,
    "sync_tokens": _sync_tokens,
    "find_unimported_characters": find_unimported_characters,
    "process_chat_roll": _process_chat_roll,
    "preview_chat_roll": preview_chat_roll,
    "route_cues": route_cues,
    "get_card_chat_messages": get_card_chat_messages,
    "get_player_names": get_player_names,
    "get_source_ids": _get_source_ids,
}
