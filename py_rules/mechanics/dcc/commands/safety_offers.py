"""Offers the GM safety after a combat, a defeat, a Region's exit or an icon's removal."""

from collections.abc import Container, Iterable, Mapping, Sequence

from py_rules.core.transaction import Transaction
from py_rules.i18n.message import Message, create_message
from py_rules.mechanics.dcc.rules.safety import list_active_sources, list_source_keys
from py_rules.mechanics.dcc.rules.state import SYSTEM, DccCharacter, MoraleParameters
from py_rules.mechanics.dcc.views.frights import format_safety_command
from py_rules.mechanics.dcc.views.safety_offer import PendingSources, find_pending_sources
from py_rules.model import records
from py_rules.model.card import AnyCard, AnyRow, Row
from py_rules.model.combat import Combat, CombatMember, PromptState, TrackedCombat
from py_rules.model.names import normalize_source

FEAR_ICONS = ("afraid", "fleeing")


def post_combat_offers(
    transaction: Transaction, combats: Sequence[Combat], names_by_id: Mapping[str, Sequence[str]]
) -> None:
    """`combats` is every combat in progress, so a tracked one that it lacks has ended.

    `names_by_id` has the host's names for each combatant that exists, such as its base actor's.
    """
    state = transaction.read_record(records.PROMPT_STATE_KEY) or PromptState()
    old_combats = {combat.id: combat for combat in state.combats}
    new_combats = tuple(
        _update_combat(transaction, old_combats.pop(combat.id, None), combat, names_by_id)
        for combat in combats
    )
    if new_combats == state.combats:
        return
    transaction.writes[records.PROMPT_STATE_KEY] = state._replace(combats=new_combats)
    fighting_ids = {combatant.id for combat in combats for combatant in combat.combatants}
    for ended_combat in old_combats.values():
        _offer_after_combat(transaction, ended_combat, fighting_ids)
    _offer_after_defeats(transaction, state.combats, new_combats)


def _update_combat(
    transaction: Transaction,
    old_combat: TrackedCombat | None,
    combat: Combat,
    names_by_id: Mapping[str, Sequence[str]],
) -> TrackedCombat:
    """A removed combatant is kept, because the GM may delete a dead or fleeing token."""
    old_members = old_combat.members if old_combat else ()
    members = {member.id: member._replace(is_removed=True) for member in old_members}
    for combatant in combat.combatants:
        if combatant.id in names_by_id and (character := transaction.find_character(combatant.id)):
            names = {character.name, character.group, *names_by_id[character.id]} - {""}
            is_defeated = character.is_dead_or_down
            members[character.id] = CombatMember(character.id, tuple(sorted(names)), is_defeated)
    return TrackedCombat(combat.id, tuple(members.values()))


def _list_defeated_keys(combats: Iterable[TrackedCombat]) -> set[str]:
    """Return the sources that refer to a defeated combatant, and to none that is still fighting."""
    members = [member for combat in combats for member in combat.members]
    defeated_names = {name for member in members if member.is_defeated for name in member.names}
    fighting_names = {
        name
        for member in members
        if not (member.is_defeated or member.is_removed)
        for name in member.names
    }
    return list_source_keys(defeated_names) - list_source_keys(fighting_names)


def _list_defeated_npc_ids(transaction: Transaction, combats: Iterable[TrackedCombat]) -> set[str]:
    ids = {member.id for combat in combats for member in combat.members if member.is_defeated}
    return ids & {character.id for character in transaction.list_characters() if character.is_npc}


def _find_sources(
    characters: Iterable[DccCharacter], keys: Container[str] | None = None
) -> PendingSources:
    """Return the active sources of the living `characters`, limited to `keys` if it is given."""
    sources_by_id = {
        character.id: {
            key: source
            for key, source in list_active_sources(character).items()
            if keys is None or key in keys
        }
        for character in characters
        if not (character.is_dead or (character.is_npc and character.is_down))
    }
    return {character_id: sources for character_id, sources in sources_by_id.items() if sources}


def _offer_after_combat(
    transaction: Transaction, combat: TrackedCombat, fighting_ids: set[str]
) -> None:
    """A character who was not in the tracker is included if they fear one of its combatants."""
    excluded_ids = fighting_ids | _list_defeated_npc_ids(transaction, [combat])
    member_ids = {member.id for member in combat.members}
    keys = list_source_keys(name for member in combat.members for name in member.names)
    characters = [
        character
        for character in transaction.list_characters(SYSTEM)
        if character.id not in excluded_ids
    ]
    members = [character for character in characters if character.id in member_ids]
    sources_by_id = _find_sources(characters, keys) | _find_sources(members)
    _post_offer(transaction, sources_by_id, create_message("safety.prompt.ended"))


def _offer_after_defeats(
    transaction: Transaction,
    old_combats: Sequence[TrackedCombat],
    new_combats: Sequence[TrackedCombat],
) -> None:
    if not (keys := _list_defeated_keys(new_combats) - _list_defeated_keys(old_combats)):
        return
    excluded_ids = _list_defeated_npc_ids(transaction, new_combats)
    characters = transaction.list_characters(SYSTEM)
    sources_by_id = _find_sources(
        (character for character in characters if character.id not in excluded_ids), keys
    )
    if not _is_already_offered(transaction, sources_by_id):
        prompt = create_message("safety.prompt.defeated", sources=_list_sources(sources_by_id))
        _post_offer(transaction, sources_by_id, prompt)


def is_near_source(character: DccCharacter, parameters: MoraleParameters) -> bool:
    return normalize_source(parameters.source) in list_active_sources(character)


def post_exit_offer(
    transaction: Transaction,
    characters: list[DccCharacter],
    parameters: MoraleParameters,
    recent_cards: Sequence[AnyCard],
) -> None:
    """If one of `recent_cards` is the same offer, add `characters` to it."""
    key, prompt = normalize_source(parameters.source), create_message("region.prompt.exited")
    sources_by_id = _find_sources(characters, {key})
    if _is_already_offered(transaction, sources_by_id):
        return
    for card in recent_cards:
        if card.prompt == prompt and key in map(normalize_source, card.offered_sources):
            transaction.update_rows(card, _create_rows(transaction, sources_by_id))
            return
    _post_offer(transaction, sources_by_id, prompt)


def end_fear_for_icons(transaction: Transaction, icons: Sequence[tuple[str, str]]) -> str | None:
    """Handle the removal of `icons`, each a character id and a status icon.

    For a GM, return the command to run. Only a GM grants safety, so for a player, post an offer.
    """
    character_ids = dict.fromkeys(
        character_id for character_id, icon in icons if icon in FEAR_ICONS
    )
    characters = [
        character
        for character in transaction.find_characters(character_ids)
        if character.state.fears
    ]
    if not characters:
        return None
    if transaction.sender.is_gm:
        return format_safety_command(character.id for character in characters)
    sources_by_id = _find_sources(characters)
    if not _is_already_offered(transaction, sources_by_id):
        prompt = create_message("safety.prompt.asked", player=transaction.sender.name)
        _post_offer(transaction, sources_by_id, prompt)
    return None


def _list_sources(sources_by_id: PendingSources) -> list[str]:
    sources = {key: text for pending in sources_by_id.values() for key, text in pending.items()}
    return list(sources.values())


def _is_already_offered(transaction: Transaction, sources_by_id: PendingSources) -> bool:
    """Return whether unanswered offers include each source of each character."""
    remaining_keys = {character_id: set(sources) for character_id, sources in sources_by_id.items()}
    for card in transaction.find_cards(transaction.index.waiting_card_ids):
        if card.is_open_offer:
            for character_id, sources in find_pending_sources(transaction, card).items():
                remaining_keys.get(character_id, set()).difference_update(sources)
    return not any(remaining_keys.values())


def _create_rows(transaction: Transaction, character_ids: Iterable[str]) -> dict[str, AnyRow]:
    return {
        character.id: Row(character.name, is_secret=True)
        for character in transaction.find_characters(character_ids)
    }


def _post_offer(transaction: Transaction, sources_by_id: PendingSources, prompt: Message) -> None:
    if not sources_by_id:
        return
    rows = _create_rows(transaction, sources_by_id)
    card = transaction.create_card(SYSTEM, create_message("safety.title"), rows, prompt=prompt)
    sources = tuple(_list_sources(sources_by_id))
    transaction.update_card(card._replace(is_private=True, offered_sources=sources))
