"""The open campaign of the page or Roll20. The Worker caches it, and the host's store owns it."""

from typing import TYPE_CHECKING

from py_rules.commands.dispatcher import execute_command
from py_rules.core.entered_dice import EnteredDiceSource
from py_rules.core.transaction import HostCapabilities, Sender, Transaction
from py_rules.core.view_builders import create_button
from py_rules.core.view_models import Button, System, TableView
from py_rules.errors import UserError
from py_rules.history.commit import finalize_transaction
from py_rules.hosts.common import (
    QUERY_HANDLERS,
    OperationHandler,
    RawRequest,
    commit_ruleset,
    get_dice_source,
)
from py_rules.hosts.dice_grid import preview_dice
from py_rules.hosts.import_requests import apply_import, preview_import
from py_rules.hosts.roll20_doctor import create_doctor_report
from py_rules.hosts.roll20_requests import ROLL20_HANDLERS
from py_rules.hosts.roll20_storage import set_aside_unreadable_shards
from py_rules.hosts.standalone_commit import commit_result, get_memory_store, keep_primary_buttons
from py_rules.i18n.message import Message
from py_rules.importing.ruleset import is_ruleset_text
from py_rules.mechanics.registry import MECHANICS
from py_rules.storage.campaign_file import (
    Campaign,
    is_campaign_text,
    parse_campaign,
    serialize_campaign,
    serialize_documents,
)
from py_rules.storage.store import MemoryStore
from py_rules.views.board import create_board
from py_rules.views.card import create_card_view, list_recent_cards
from py_rules.views.character import create_panel
from py_rules.views.projection import PlayerProjection

if TYPE_CHECKING:
    from py_rules.hosts import protocol


class StandaloneSession:
    def __init__(self) -> None:
        self._store: MemoryStore | None = None
        self._host = HostCapabilities()

    def handle_request(self, request: RawRequest, problems: list[Message]) -> object:
        if request["op"] == "detect_campaign":
            return {
                "is_campaign": is_campaign_text(request["text"]),
                "is_ruleset": is_ruleset_text(request["text"]),
            }
        if request["op"] == "parse_campaign":
            store, name = parse_campaign(request["text"])
            problems += store.take_problems()
            return {"documents": store.get_texts(), "name": name}
        if request["op"] == "export_documents":
            return {"text": serialize_documents(request["documents"], request["name"])}
        if request["op"] == "plan_backup":
            from py_rules.hosts.roll20_backup import plan_backup  # the page never needs it

            return plan_backup(request)
        if request["op"] == "get_doctor_report":
            return create_doctor_report(request)
        if request["op"] == "open_campaign":
            self._open_campaign(request)
        if self._store is None:
            raise UserError("error.noTable")
        sender = Sender(selected_ids=tuple(request.get("selection", ())))
        dice_source, answers = get_dice_source(request, sender), request.get("answers")
        try:
            transaction = Transaction(self._store, self._host, sender, dice_source, answers)
            return HANDLERS[request["op"]](transaction, request)
        finally:
            problems += self._store.take_problems()

    def _open_campaign(self, request: protocol.OpenCampaignRequest) -> None:
        self._store = None  # if opening fails, the previous campaign must not stay open
        self._store = MemoryStore(request["documents"])
        set_aside_unreadable_shards(self._store, request["documents"])
        self._host = HostCapabilities(
            has_read_only_sheets=request.get("has_read_only_sheets", False)
        )


def _get_table_view(transaction: Transaction, request: protocol.PlayerViewOption) -> TableView:
    if request.get("include_player_view"):
        return PlayerProjection(transaction).create_table_view()
    panels = [
        keep_primary_buttons(create_panel(transaction, character))
        for character in transaction.list_characters()
    ]
    cards = [create_card_view(transaction, card) for card in list_recent_cards(transaction)]
    return {"board": create_board(transaction, panels), "cards": cards}


def _get_player_card(
    transaction: Transaction, request: protocol.CardRequest
) -> protocol.PlayerCard:
    card = transaction.find_card(request["id"])
    return {"card": card and PlayerProjection(transaction).create_card_view(card)}


def _run_command(
    transaction: Transaction, request: protocol.RunCommandRequest
) -> protocol.CommitResponse:
    if "dice_entries" in request:
        transaction.dice_source = EnteredDiceSource(request["dice_entries"])
    return commit_result(execute_command(transaction, request.get("command", "")), request)


def _import_characters(
    transaction: Transaction, request: protocol.ImportRequest
) -> protocol.CommitResponse:
    names = apply_import(transaction, request)
    return commit_result(finalize_transaction(transaction), request, names)


def _get_entry_forms(
    _transaction: Transaction, _request: protocol.EmptyRequest
) -> dict[System, Button]:
    return {
        mechanic.system: create_button(
            f"new.{system}",
            f"{mechanic.edits.entry_command.name} unique=yes",
            *mechanic.edits.list_entry_fields(),
        )
        for system, mechanic in MECHANICS.items()
    }


def _export_campaign(
    transaction: Transaction, request: protocol.ExportRequest
) -> protocol.TextPayload:
    return {
        "text": serialize_campaign(Campaign(get_memory_store(transaction), request.get("name", "")))
    }


HANDLERS: dict[str, OperationHandler] = {
    **QUERY_HANDLERS,
    **ROLL20_HANDLERS,
    "open_campaign": _get_table_view,
    "get_table_view": _get_table_view,
    "run_command": _run_command,
    "preview_dice": preview_dice,
    "preview_import": preview_import,
    "import_characters": _import_characters,
    "import_ruleset": lambda transaction, request: commit_result(
        commit_ruleset(transaction, request), request
    ),
    "get_player_card": _get_player_card,
    "get_entry_forms": _get_entry_forms,
    "export_campaign": _export_campaign,
}
