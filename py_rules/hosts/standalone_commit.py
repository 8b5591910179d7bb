"""Applies a result to the cached campaign, and says what the page must store and render again."""

from typing import TYPE_CHECKING

from py_rules.core.transaction import Transaction
from py_rules.core.view_models import Panel
from py_rules.history.commit import CommitResult
from py_rules.hosts.common import create_commit_response
from py_rules.hosts.roll20_chat import create_chat_report
from py_rules.mechanics.registry import MECHANICS
from py_rules.model import records
from py_rules.model.character import AnyCharacter
from py_rules.storage.store import MemoryStore
from py_rules.views.board import list_active_frights
from py_rules.views.character import create_panel
from py_rules.views.projection import PlayerProjection

if TYPE_CHECKING:
    from py_rules.hosts import protocol


def get_memory_store(transaction: Transaction) -> MemoryStore:
    assert isinstance(transaction.store, MemoryStore)
    return transaction.store


def keep_primary_buttons(panel: Panel) -> Panel:
    """The board shows no others, and they are most of a panel's size. The detail view has them."""
    condition_buttons = (condition["buttons"] for condition in panel["conditions"])
    for buttons in (panel["buttons"], *condition_buttons):
        buttons[:] = [button for button in buttons if button.get("primary")]
    return panel


def _list_characters_to_render(result: CommitResult) -> list[AnyCharacter]:
    """Return the changed characters, and those whose panel shows other state that changed."""
    transaction, changed = result.transaction, result.changes.get_characters()
    if result.changes.has_settings:
        return transaction.list_characters()
    characters = {
        character.id: character
        for character in changed.values()
        if character and not _has_only_new_last_check(transaction, character)
    }
    has_new_time = records.CLOCK_KEY in result.changes.records
    has_new_employer = any(_affects_hirelings(transaction, *item) for item in changed.items())
    for character in transaction.list_characters() if has_new_time or has_new_employer else ():
        if (has_new_time and character.immune_until is not None) or (
            has_new_employer and MECHANICS[character.system].get_employer_id(character)
        ):
            characters[character.id] = character
    return list(characters.values())


def _has_only_new_last_check(transaction: Transaction, after: AnyCharacter) -> bool:
    """That is all that most passes change, and a panel does not show it."""
    before: AnyCharacter | None = transaction.store.read_record(records.get_character_key(after.id))
    if not before or before.last_check_id == after.last_check_id or before.state != after.state:
        return False
    return before._replace(last_check_id=after.last_check_id) == after


def _affects_hirelings(
    transaction: Transaction, character_id: str, after: AnyCharacter | None
) -> bool:
    before = transaction.store.read_record(records.get_character_key(character_id))
    if not (before and after):
        return True
    return (before.name, before.is_dead, before.is_hidden) != (
        after.name,
        after.is_dead,
        after.is_hidden,
    )


def _affects_board_buttons(
    transaction: Transaction, character_id: str, after: AnyCharacter | None
) -> bool:
    """The board's buttons depend on which characters exist, and on their groups and players."""
    before = transaction.store.read_record(records.get_character_key(character_id))
    return not (before and after) or (before.group, before.player) != (after.group, after.player)


def _is_board_stale(result: CommitResult) -> bool:
    transaction, changed = result.transaction, result.changes.get_characters()
    if result.changes.has_settings or any(
        _affects_board_buttons(transaction, *item) for item in changed.items()
    ):
        return True
    stored_state = transaction.create_stored_state()
    if tokens := result.changes.records.get(records.TOKENS_KEY):
        old_tokens = stored_state.read_record(records.TOKENS_KEY)
        if not old_tokens or old_tokens.are_markers_off != tokens.are_markers_off:
            return True
    mechanics = (MECHANICS[system] for system in {item.system for item in changed.values() if item})
    return any(
        mechanic.list_session_fields(transaction) != mechanic.list_session_fields(stored_state)
        for mechanic in mechanics
    )


def commit_result(
    result: CommitResult, request: protocol.CommitOptions, names: list[str] | None = None
) -> protocol.CommitResponse:
    """Build the response, and then apply the changes to the cached campaign."""
    transaction, changed = result.transaction, result.changes.get_characters()
    include_player_view = request.get("include_player_view", False)
    projection, store = PlayerProjection(transaction), get_memory_store(transaction)
    panels: list[protocol.PanelViews] = [
        {
            "gm": keep_primary_buttons(create_panel(transaction, character)),
            "open": projection.create_shared_panel(character) if include_player_view else None,
        }
        for character in _list_characters_to_render(result)
    ]
    writes = result.changes.get_texts()
    response: protocol.CommitResponse = {
        **create_commit_response(result, writes, include_player_view=include_player_view),
        "panels": panels,
        "removed": [character_id for character_id, character in changed.items() if not character],
        "is_board_stale": _is_board_stale(result),
        "frights": list_active_frights(transaction),
        "names": names or [],
        "chat_report": None,
    }
    if request.get("include_chat_report"):
        response["chat_report"] = create_chat_report(result, is_import=bool(names))
    response["writes"] = store.take_unsaved_texts() | writes
    store.commit_changes(result.changes)
    return response
