"""The operations of a Foundry world. Each request supplies its documents, and no state is kept."""

from typing import TYPE_CHECKING

from py_rules import limits
from py_rules.commands.dispatcher import execute_command
from py_rules.commands.general.time import sync_host_clock
from py_rules.core.transaction import HostCapabilities, Sender, Transaction
from py_rules.core.view_models import Board, TableView
from py_rules.errors import UserError
from py_rules.history.commit import CommitResult, finalize_transaction
from py_rules.hosts.common import (
    QUERY_HANDLERS,
    OperationHandler,
    RawRequest,
    commit_ruleset,
    create_commit_response,
    get_dice_source,
)
from py_rules.hosts.foundry_actors import ActorIndex
from py_rules.hosts.foundry_audiences import list_view_lines, select_audiences
from py_rules.hosts.foundry_combat import is_request_outdated, read_combats
from py_rules.hosts.foundry_flag import serialize_flag
from py_rules.hosts.foundry_history import add_history_id
from py_rules.hosts.foundry_regions import handle_crossing
from py_rules.hosts.foundry_safety import post_combat_offers, remove_icons
from py_rules.hosts.foundry_store import MissingRecordsError, WorldStore
from py_rules.i18n.message import Message
from py_rules.mechanics.registry import MECHANICS
from py_rules.model import records
from py_rules.model.character import AnyCharacter
from py_rules.storage.paths import get_parts, get_path_value
from py_rules.views.board import create_board
from py_rules.views.character import create_panel
from py_rules.views.projection import PlayerProjection

if TYPE_CHECKING:
    from py_rules.hosts import foundry_protocol, protocol

PLAYER_OPERATIONS = (
    "run_command",
    "remove_icons",
    "get_status",
    "get_odds",
    "get_player_view",
    "get_recap",
)


def handle_request(request: RawRequest, problems: list[Message]) -> object:
    context: foundry_protocol.WorldContext = request
    world = context["world"]
    if context["sender"]["owns"] is not None and request["op"] not in PLAYER_OPERATIONS:
        raise UserError("error.gmOnly", command=request["op"])
    store = WorldStore(world)
    sender = _create_sender(request, store.actor_index)
    host = HostCapabilities(
        world["day"],
        world["system"],
        is_open_play=world["is_open_play"],
        is_in_combat=world["is_in_combat"],
        visible_card_count=limits.STORED_CARDS,
    )
    answers = request.get("answers") if sender.is_gm else None
    transaction = Transaction(store, host, sender, get_dice_source(request, sender), answers)
    try:
        result = HANDLERS[request["op"]](transaction, request)
        if not isinstance(result, CommitResult):
            return result
        include_text = request.get("include_text", False)
        return _create_response(result, context["write_id"], include_text=include_text)
    except MissingRecordsError as error:
        if request["op"] == "run_command":  # request these in the same round trip
            error.keys += store.list_keys_for_commit()
        raise
    finally:
        problems += store.take_problems()


def _create_sender(request: RawRequest, actor_index: ActorIndex) -> Sender:
    name, owned_ids = request["sender"]["name"], request["sender"]["owns"]
    selected_ids = tuple(request.get("selection", ()))
    if owned_ids is not None:
        return Sender(name, actor_index.filter_playable_ids(owned_ids), selected_ids)
    if not selected_ids and request.get("default_to_party"):
        selected_ids = tuple(actor_index.party_ids)
    return Sender(name, None, selected_ids)


def _get_store(transaction: Transaction) -> WorldStore:
    assert isinstance(transaction.store, WorldStore)
    return transaction.store


def _create_response(
    result: CommitResult, write_id: str, *, include_text: bool
) -> foundry_protocol.WorldCommitResponse:
    transaction = result.transaction
    store = _get_store(transaction)
    writes = {
        key: result.changes.get_text(key)
        for key in result.changes.records
        if key != records.CLOCK_KEY and not key.startswith(records.CHARACTER_PREFIX)
    }
    response = create_commit_response(result, writes, include_player_view=True)
    changed_characters = result.changes.get_characters()
    cards, changed_ids = response["cards"], list(filter(changed_characters.get, changed_characters))
    characters = transaction.find_characters(dict.fromkeys([*changed_ids, *store.outdated_ids]))
    audiences = select_audiences(cards, changed_ids, is_sender_gm=transaction.sender.is_gm)
    projection = PlayerProjection(transaction)
    return {
        **response,
        "actors": [
            *(_create_actor_change(store, projection, item, write_id) for item in characters),
            *map(_create_flag_deletion, store.merged_token_ids),
        ],
        "writes": store.take_unsaved_texts() | writes,
        "keys_to_archive": _list_keys_to_archive(result.action_id or 0),
        "audiences": audiences,
        "card_lines": list_view_lines(cards, audiences["sender"]) if include_text else [],
    }


def _list_keys_to_archive(action_id: int) -> list[str]:
    """Return a batch of log entries each time that a full batch can no longer be undone."""
    batch_size, last_id = limits.UNDOABLE_ACTIONS, action_id - limits.UNDOABLE_ACTIONS
    if last_id <= 0 or last_id % batch_size:
        return []
    return list(map(records.get_log_key, range(last_id - batch_size + 1, last_id + 1)))


def _create_actor_change(
    store: WorldStore, projection: PlayerProjection, after: AnyCharacter, write_id: str
) -> foundry_protocol.ActorChange:
    before = store.read_record(records.get_character_key(after.id))
    actor = store.world["actors"][after.id]
    assert actor
    differences = {
        path.removeprefix("sheet."): difference
        for path in MECHANICS[after.system].spendable_paths
        if (difference := (get_path_value(after, path) or 0) - (get_path_value(before, path) or 0))
    }
    default_group = store.actor_index.get_default_group(after.id, actor)
    sheet_write_id = write_id if differences else None
    flag = serialize_flag(projection, after, actor, default_group, sheet_write_id)
    return {
        "id": after.id,
        "flag": add_history_id(flag, store.world["history_id"]),
        "spent": differences,
        "dead": after.is_dead if after.is_dead != before.is_dead else None,
    }


def _create_flag_deletion(token_id: str) -> foundry_protocol.ActorChange:
    return {"id": token_id, "flag": None, "spent": {}, "dead": None}


def _run_command(
    transaction: Transaction, request: foundry_protocol.WorldCommandRequest
) -> CommitResult:
    history_id = _get_store(transaction).world["history_id"]
    if request.get("history_id", history_id) != history_id:
        raise UserError("foundry.history.other")
    return execute_command(transaction, request.get("command", ""))


def _get_board(transaction: Transaction, request: foundry_protocol.BoardRequest) -> Board:
    """Return the board for the selection.

    Unless `selection_only` is set, add the party, the dead player characters that have a stored
    state, and each living character with non-default state.
    """
    character_ids = _get_store(transaction).resolve_character_ids(transaction.sender.selected_ids)
    if not request.get("selection_only"):
        roster_names = _get_store(transaction).actor_index.roster_names
        character_ids += transaction.store.list_party_ids()
        character_ids += [
            character.id
            for character in transaction.list_characters()
            if (character.is_dead and not character.is_npc)
            or (
                not character.is_dead_or_down
                and _has_state(character, character.id in roster_names)
            )
        ]
    characters = transaction.find_characters(dict.fromkeys(character_ids))
    panels = [create_panel(transaction, character) for character in characters]
    return create_board(transaction, panels)


def _has_state(character: AnyCharacter, is_on_scene: bool) -> bool:
    """Traits count only on this scene, so that a base actor is not listed with its tokens."""
    mechanic = MECHANICS[character.system]
    defaults = get_parts(mechanic.default_state)
    changed_paths = {
        f"state.{name}"
        for name, value in get_parts(character.state).items()
        if value != defaults[name]
    }
    if changed_paths.difference(mechanic.trait_paths):
        return True
    return is_on_scene and bool(changed_paths or character.immunity or character.note)


def _get_player_view(transaction: Transaction, _request: protocol.EmptyRequest) -> TableView:
    """The party is on the board even if its members have no stored state."""
    flagged_ids = (character.id for character in transaction.list_characters())
    character_ids = dict.fromkeys([*transaction.store.list_party_ids(), *flagged_ids])
    characters = transaction.find_valid_characters(list(character_ids))
    return PlayerProjection(transaction).create_table_view(characters)


def _cross_region(
    transaction: Transaction, request: foundry_protocol.RegionCrossing
) -> CommitResult:
    handle_crossing(transaction, _get_store(transaction), request)
    return finalize_transaction(transaction)


def _sync_clock(transaction: Transaction, _request: protocol.EmptyRequest) -> CommitResult:
    sync_host_clock(transaction)
    return finalize_transaction(transaction)


def _sync_combats(
    transaction: Transaction, request: foundry_protocol.SyncCombatsRequest
) -> CommitResult:
    store = _get_store(transaction)
    if not is_request_outdated(store, request):
        combats = read_combats(transaction, store, request)
        mechanic = MECHANICS[store.world["system"]]
        mechanic.post_combat_prompts(transaction, combats, request["include_triggers"])
        post_combat_offers(transaction, store, combats)
    return finalize_transaction(transaction)


def _refresh_views(
    transaction: Transaction, request: foundry_protocol.RefreshViewsRequest
) -> CommitResult:
    """Actors have changed or been deleted, so derived flags and cards may be stale."""
    store = _get_store(transaction)
    actors, moved_flags = store.world["actors"], request.get("moved_flags", {})
    character_ids = store.resolve_character_ids(request["ids"])
    for token_id, flag in moved_flags.items():
        if token_id in character_ids and (actor := actors[token_id]):
            actor["flag"] = flag
    characters = store.read_valid_characters(character_ids)
    for character in characters.values():
        if (actor := actors[character.id]) and actor["flag"]:
            transaction.update_character(character)
    MECHANICS[store.world["system"]].post_death_prompts(transaction, list(characters.values()))
    may_all_be_stale = request.get("has_changed_settings") or store.has_migrated
    stale_systems = [store.world["system"]] if may_all_be_stale else []
    deleted_ids = [character_id for character_id in character_ids if not actors[character_id]]
    return finalize_transaction(transaction, [*characters, *deleted_ids], stale_systems)


HANDLERS: dict[str, OperationHandler] = QUERY_HANDLERS | {
    "run_command": _run_command,
    "get_board": _get_board,
    "get_player_view": _get_player_view,
    "cross_region": _cross_region,
    "import_ruleset": commit_ruleset,
    "sync_clock": _sync_clock,
    "sync_combats": _sync_combats,
    "remove_icons": remove_icons,
    "refresh_views": _refresh_views,
}
