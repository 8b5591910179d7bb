"""Converts Foundry's combats to the host-neutral model."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from py_rules.core.transaction import Transaction
from py_rules.errors import UserError
from py_rules.hosts.foundry_flag import is_down
from py_rules.hosts.foundry_store import WorldStore
from py_rules.i18n.message import create_message
from py_rules.model import records
from py_rules.model.combat import Combat, Combatant, PromptState, UnreadableCharacter

if TYPE_CHECKING:
    from py_rules.hosts.foundry_protocol import CombatData, SyncCombatsRequest


def is_request_outdated(store: WorldStore, request: SyncCombatsRequest) -> bool:
    """Return whether a combatant's actor has been deleted since the host listed it.

    Its token may have moved to another scene. The deletion causes a new request, which says so.
    """
    actor_ids = [actor_id for combat in request["combats"] for actor_id in combat["actor_ids"]]
    character_ids = store.resolve_character_ids(actor_ids)
    store.prefetch_records(map(records.get_character_key, character_ids))
    return not all(map(store.get_sheet_actor, character_ids))


def read_combats(
    transaction: Transaction, store: WorldStore, request: SyncCombatsRequest
) -> list[Combat]:
    """Return the combats in progress. One that is stepped back to round 0 is still in progress."""
    state = transaction.read_record(records.PROMPT_STATE_KEY) or PromptState()
    moved_ids = request.get("moved_ids")
    if moved_ids and (new_state := _replace_member_ids(state, moved_ids)) != state:
        transaction.writes[records.PROMPT_STATE_KEY] = new_state
    tracked_ids = {combat.id for combat in state.combats}
    return [
        _read_combat(store, combat)
        for combat in request["combats"]
        if combat["round"] > 0 or combat["id"] in tracked_ids
    ]


def _replace_member_ids(state: PromptState, new_ids: Mapping[str, str]) -> PromptState:
    """A trigger id is a list of words, one of which may be a character id."""

    def replace_ids(old_ids: Iterable[str]) -> list[str]:
        return [new_ids.get(old_id, old_id) for old_id in old_ids]

    groups = (
        group._replace(
            member_ids=tuple(sorted(set(replace_ids(group.member_ids)))),
            defeated_ids=tuple(sorted(set(replace_ids(group.defeated_ids)))),
        )
        for group in state.groups
    )
    combats = (
        combat._replace(
            members=tuple(
                member._replace(id=new_ids.get(member.id, member.id)) for member in combat.members
            )
        )
        for combat in state.combats
    )
    trigger_ids = (" ".join(replace_ids(trigger_id.split(" "))) for trigger_id in state.trigger_ids)
    return PromptState(tuple(trigger_ids), tuple(groups), tuple(combats))


def _read_combat(store: WorldStore, combat: CombatData) -> Combat:
    character_ids = dict.fromkeys(store.resolve_character_ids(combat["actor_ids"]))
    combatants = (_read_combatant(store, character_id) for character_id in character_ids)
    return Combat(combat["id"], combat["round"], tuple(combatants))


def _read_combatant(store: WorldStore, character_id: str) -> Combatant:
    """An unreadable sheet is reported to the GM."""
    actor = store.get_sheet_actor(character_id)
    assert actor
    combatant = Combatant(character_id, *actor["hit_points"], is_foe=not actor["has_player_owner"])
    try:
        store.read_record(records.get_character_key(character_id))
    except UserError as error:
        name = actor["name"]
        store.report_problem(
            create_message("problem.unreadableCombatant", name=name, cause=error.message)
        )
        group = store.actor_index.get_default_group(character_id, actor)
        is_defeated = actor["is_dead"] or is_down(store.world["system"], actor)
        return combatant._replace(unreadable=UnreadableCharacter(group, is_defeated))
    return combatant
