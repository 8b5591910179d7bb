"""Gives a character that no player plays the name, the group and the visibility of their token.

Each value is merged three ways, with `TokenIdentity` as the base, so that the GM's own edit stays.
"""

from collections.abc import Iterator
from typing import NamedTuple

from py_rules.core.transaction import Transaction
from py_rules.hosts.name_tags import NamedCharacter, create_tagged_names
from py_rules.hosts.roll20_token_index import SheetKey, TokenIndex, get_sheet_name
from py_rules.hosts.roll20_token_links import TokenLinker
from py_rules.model.character import AnyCharacter
from py_rules.model.names import normalize_name
from py_rules.model.tokens import TokenIdentity, TokenLink

# Roll20's red X.
DEAD_MARKER = "dead"


class _Member(NamedTuple):
    """A character of one sheet, with all but the name and the group taken from their token."""

    character: AnyCharacter
    identity: TokenIdentity
    has_default_name: bool
    scene_rank: tuple[bool, ...]
    """Orders the members by how much they are part of the GM's scene."""


def apply_token_identities(
    transaction: Transaction, index: TokenIndex, linker: TokenLinker
) -> None:
    links_by_character = linker.group_links()
    down_ids = {
        link.character_id
        for token_id, link in linker.links.items()
        if (token := index.tokens.get(token_id)) and DEAD_MARKER in token.markers
    }
    members_by_key: dict[SheetKey, list[_Member]] = {}
    namesakes = []
    for character in transaction.find_characters(index.keys_by_character):
        key, identity = index.keys_by_character[character.id], linker.identities.get(character.id)
        links = links_by_character.get(character.id, [])
        is_controlled = key in index.controlled_keys
        if identity or (links and (character.is_npc or not is_controlled)):
            member = _create_member(index, character, identity, links, is_controlled=is_controlled)
            if not any(link.page_id in index.unloaded_page_ids for link in links):
                is_down = character.is_npc and character.id in down_ids
                member = member._replace(character=member.character._replace(is_down=is_down))
            members_by_key.setdefault(key, []).append(member)
            if member.has_default_name:
                token_name, is_hidden = member.identity.token_name, member.character.is_hidden
                namesakes.append(NamedCharacter(character.id, token_name, is_hidden))
                continue
        namesakes.append(NamedCharacter(character.id, character.name, is_hidden=False))
    tagged_names = create_tagged_names(namesakes)
    for members in members_by_key.values():
        for character, identity in _apply_names(members, tagged_names):
            linker.identities[character.id] = identity
            if character != transaction.find_character(character.id):
                transaction.update_character(character)


def _create_member(
    index: TokenIndex,
    character: AnyCharacter,
    previous: TokenIdentity | None,
    links: list[TokenLink],
    *,
    is_controlled: bool,
) -> _Member:
    sheet_name, snapshot = get_sheet_name(character, previous), index.snapshot
    token_name, is_hidden, scene_rank = sheet_name, False, (False, False, False)
    if links and (character.is_npc or not is_controlled):
        active_page_id, player_page_ids = snapshot["active_page_id"], snapshot["player_page_ids"]
        link = max(links, key=lambda link: (link.page_id == active_page_id, link.is_on_token_layer))
        is_off_page = bool(player_page_ids) and all(
            link.page_id not in player_page_ids for link in links
        )
        token_name = link.name or sheet_name
        is_hidden = not link.is_on_token_layer or (
            is_off_page and character.is_npc and not is_controlled
        )
        scene_rank = True, link.page_id == active_page_id, link.is_on_token_layer
    elif previous and (character.is_npc or not is_controlled):  # the token has been deleted
        token_name, is_hidden = previous.token_name, previous.is_hidden
        token_name = sheet_name if token_name == previous.sheet_name else token_name
    # In a group of the GM's own, the sheet's name would no longer find a renamed character.
    previous = previous or TokenIdentity(
        sheet_name, token_name, "" if character.group else sheet_name
    )
    identity = previous._replace(sheet_name=sheet_name, token_name=token_name, is_hidden=is_hidden)
    if is_hidden != previous.is_hidden:
        identity = identity._replace(was_hidden_by_gm=is_hidden and character.is_hidden)
        character = character._replace(is_hidden=is_hidden or previous.was_hidden_by_gm)
    has_default_name = character.name == previous.name or token_name != previous.token_name
    return _Member(character, identity, has_default_name, scene_rank)


def _apply_names(
    members: list[_Member], tagged_names: dict[str, str]
) -> Iterator[tuple[AnyCharacter, TokenIdentity]]:
    """The sheet's name becomes the group of the members that are most present."""
    is_mob = sum(member.character.is_npc for member in members) > 1
    best_scene_rank = max(member.scene_rank for member in members)
    for character, previous, has_default_name, scene_rank in members:
        name = previous.name
        if has_default_name:
            name = tagged_names.get(character.id, previous.token_name)
        is_renamed = has_default_name and normalize_name(name) != normalize_name(
            previous.sheet_name
        )
        is_grouped = scene_rank == best_scene_rank and (is_mob or is_renamed)
        group = previous.sheet_name if is_grouped else ""
        yield (
            character._replace(
                name=name if has_default_name else character.name,
                group=group if character.group == previous.group else character.group,
            ),
            previous._replace(
                name=name, group=group, is_mob_member=is_mob or previous.is_mob_member
            ),
        )
