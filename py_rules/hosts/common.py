"""The operations and the response fields that every browser host shares."""

from collections.abc import Callable
from operator import truediv
from typing import TYPE_CHECKING

from py_rules.core.dice import DiceSource, HostDiceSource, create_dice_source
from py_rules.core.mechanic import Status
from py_rules.core.probability import Probability
from py_rules.core.transaction import Sender, Transaction
from py_rules.core.view_models import CharacterDetail, Forecast, HistoryPage, RecapExport
from py_rules.errors import UserError
from py_rules.history.commit import CommitResult, finalize_transaction
from py_rules.importing.ruleset import export_ruleset, import_ruleset
from py_rules.model.records import JsonValue
from py_rules.queries.completion import complete_command
from py_rules.queries.forecast import create_forecast, get_odds
from py_rules.queries.status import get_status_by_name
from py_rules.views.character import create_character_detail
from py_rules.views.history import create_history_page
from py_rules.views.player_summary import list_summary_lines
from py_rules.views.projection import PlayerProjection
from py_rules.views.recap import create_recap, list_markdown_lines

if TYPE_CHECKING:
    from py_rules.hosts import protocol

# A request as decoded from JSON. Its `op` determines which request type it has.
type RawRequest = JsonValue
type OperationHandler = Callable[[Transaction, RawRequest], object]


def get_dice_source(request: RawRequest, sender: Sender) -> DiceSource:
    dice = request.get("dice")
    if isinstance(dice, dict):
        return HostDiceSource(dice, is_player=not sender.is_gm)
    return create_dice_source(dice)


def create_commit_response(
    result: CommitResult, writes: protocol.Writes, *, include_player_view: bool
) -> protocol.BaseCommitResponse:
    transaction, projection = result.transaction, PlayerProjection(result.transaction)
    cards: list[protocol.CardViews] = [
        {
            "gm": view,
            "open": projection.create_card_view(card) if card and include_player_view else None,
            "is_refreshed": is_refreshed,
        }
        for card, view, is_refreshed in result.cards
    ]
    return {
        "id": result.action_id,
        "writes": writes,
        "cards": cards,
        "clock": transaction.clock,
        "cues": transaction.cues,
    }


def _get_character_detail(
    transaction: Transaction, request: protocol.DetailRequest
) -> CharacterDetail:
    character = transaction.find_character(request["id"])
    if character is None:
        raise UserError("error.gone")
    return create_character_detail(transaction, character)


def _get_player_summary(
    transaction: Transaction, request: protocol.SummaryRequest
) -> protocol.PlayerSummary:
    return {"lines": list_summary_lines(transaction, request["ids"])}


def _get_forecast(transaction: Transaction, request: protocol.CommandRequest) -> Forecast:
    return create_forecast(transaction, request["command"])


def _get_status(transaction: Transaction, request: protocol.StatusRequest) -> Status:
    return get_status_by_name(transaction, request.get("name", ""))


def _get_odds(transaction: Transaction, request: protocol.OddsRequest) -> dict[str, Probability]:
    return get_odds(transaction, request.get("command", ""), request.get("checks", 1), truediv)


def _get_history(transaction: Transaction, request: protocol.HistoryRequest) -> HistoryPage:
    return create_history_page(
        transaction, request.get("before"), request.get("character", ""), request.get("session", 0)
    )


def _export_ruleset(
    transaction: Transaction, _request: protocol.EmptyRequest
) -> protocol.TextPayload:
    return {"text": export_ruleset(transaction)}


def commit_ruleset(transaction: Transaction, request: protocol.TextPayload) -> CommitResult:
    import_ruleset(transaction, request["text"])
    return finalize_transaction(transaction)


def _complete_command(
    transaction: Transaction, request: protocol.TextPayload
) -> protocol.CompletionResponse:
    return {"choices": complete_command(transaction, request["text"])}


def _get_recap(transaction: Transaction, _request: protocol.EmptyRequest) -> RecapExport:
    return {"markdown": list_markdown_lines(create_recap(transaction)), "offers_export": False}


QUERY_HANDLERS: dict[str, OperationHandler] = {
    "get_character_detail": _get_character_detail,
    "get_player_summary": _get_player_summary,
    "get_forecast": _get_forecast,
    "get_status": _get_status,
    "get_odds": _get_odds,
    "get_recap": _get_recap,
    "get_history": _get_history,
    "export_ruleset": _export_ruleset,
    "complete_command": _complete_command,
}
