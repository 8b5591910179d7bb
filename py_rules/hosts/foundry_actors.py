"""Classifies a Foundry world's characters: names, the roster, the party, NPCs and hidden ones."""

from functools import cached_property
from operator import itemgetter
from typing import TYPE_CHECKING, NamedTuple

from py_rules.hosts.foundry_identity import IdentityIndex
from py_rules.hosts.name_tags import NamedCharacter, create_tagged_names
from py_rules.model.names import normalize_name

if TYPE_CHECKING:
    from py_rules.hosts.foundry_protocol import ActorData, TokenData, WorldSnapshot

NON_CHARACTER_TYPES = ("Party", "group", "_template")
DCC_NPC_TYPE = "NPC"


class RosterEntry(NamedTuple):
    id: str
    name: str
    group: str


class ActorClassification(NamedTuple):
    """The values of a character that depend on the world, and not on its sheet or flag."""

    name: str
    sort_order: int
    default_group: str
    is_npc: bool
    is_hidden: bool


class ActorIndex:
    """Each list is computed on first use, because a world can have thousands of actors."""

    def __init__(self, world: WorldSnapshot) -> None:
        self._world = world
        self._actors = world["world_actors"]
        self.identities = IdentityIndex(world)

    @cached_property
    def party_ids(self) -> list[str]:
        """The player-owned world actors that are not NPCs or, if there is none, every non-NPC."""
        eligible_types = {
            actor_type
            for actor_type in set(self._actors["types"])
            if actor_type not in NON_CHARACTER_TYPES and not self._is_npc_type(actor_type)
        }
        candidate_ids = [
            actor_id
            for actor_id, actor_type in zip(self._actors["ids"], self._actors["types"], strict=True)
            if actor_type in eligible_types
        ]
        owned_ids = self._player_owned_ids
        return [actor_id for actor_id in candidate_ids if actor_id in owned_ids] or candidate_ids

    @cached_property
    def roster_names(self) -> dict[str, str]:
        """The untagged name of each character that a command can name, by id, in sort order.

        The tokens on the sender's scene replace their base actor, unless it is in the party.
        """
        actors, tokens = self._actors, self._independent_scene_tokens
        names = dict(self._actor_names)
        if not set(actors["types"]).isdisjoint(NON_CHARACTER_TYPES):
            for actor_id, actor_type in zip(actors["ids"], actors["types"], strict=True):
                if actor_type in NON_CHARACTER_TYPES:
                    del names[actor_id]
        token_names = {token["id"]: token["name"] for token in tokens if token["base_id"] in names}
        if token_names:
            for base_id in {token["base_id"] for token in tokens}.difference(self.party_ids):
                if base_id in self._token_names:  # it also has a linked token
                    names[base_id] = self._token_names[base_id]
                else:
                    names.pop(base_id, None)
        names |= token_names
        return names

    @cached_property
    def flagged_ids(self) -> list[str]:
        """The characters that have a flag, and the scene's tokens that inherit from one."""
        character_ids = self.identities.character_ids
        own_flag_ids = dict.fromkeys(
            character_ids.get(actor_id, actor_id) for actor_id in self._world["flagged_ids"]
        )
        inheriting_ids = (
            token["id"]
            for token in self._independent_scene_tokens
            if token["base_id"] in own_flag_ids
        )
        return list(own_flag_ids | dict.fromkeys(inheriting_ids))

    def list_roster(self, group_overrides: dict[str, str]) -> list[RosterEntry]:
        """`group_overrides` replaces the default group of the ids that it has."""
        token_groups = {token["id"]: token["base_name"] for token in self._independent_scene_tokens}
        groups = self._party_actor_names | token_groups | group_overrides
        names = self.roster_names
        roster = [
            RosterEntry(character_id, name, groups.get(character_id, ""))
            for character_id, name in names.items()
        ]
        # A character also answers to the name on its token, and to its tagged name.
        roster += [
            RosterEntry(character_id, alias, "")
            for character_id, alias in (*self._token_names.items(), *self._tagged_names.items())
            if character_id in names
            and normalize_name(alias) != normalize_name(names[character_id])
        ]
        if not self._prototype_names:
            return roster
        # A renamed duplicate's prototype token still has the name of the original.
        used_names = {
            normalize_name(name) for entry in roster for name in (entry.name, entry.group)
        }
        return roster + [
            RosterEntry(actor_id, alias, "")
            for actor_id, alias in self._prototype_names.items()
            if actor_id in names and normalize_name(alias) not in used_names
        ]

    def filter_playable_ids(self, owned_ids: list[str]) -> frozenset[str]:
        """Return those of a player's actors that their commands may target."""
        flagged_ids = set(self.flagged_ids)
        return frozenset(
            actor_id
            for actor_id in owned_ids
            if actor_id in self.roster_names or actor_id in flagged_ids
        )

    def get_default_group(self, character_id: str, actor: ActorData) -> str:
        token = actor["token"]
        return token["base_name"] if token else self._party_actor_names.get(character_id, "")

    def classify_actor(self, character_id: str, actor: ActorData) -> ActorClassification:
        token = actor["token"]
        name = token["name"] if token else self._get_public_name(character_id, actor["name"])
        return ActorClassification(
            name=self._tagged_names.get(character_id, name),
            sort_order=self._sort_orders.get(character_id, len(self._sort_orders)),
            default_group=self.get_default_group(character_id, actor),
            is_npc=self._is_npc(actor),
            is_hidden=self._is_token_hidden(token, actor["has_player_owner"])
            if token
            else self._is_actor_hidden(character_id, actor["type"]),
        )

    @cached_property
    def _actor_names(self) -> dict[str, str]:
        return dict(zip(self._actors["ids"], self._actors["names"], strict=True))

    @cached_property
    def _player_owned_ids(self) -> set[str]:
        return set(self._actors["player_owned_ids"])

    @cached_property
    def _independent_scene_tokens(self) -> list[TokenData]:
        return [token for token in self.identities.independent_tokens if token["is_on_scene"]]

    @cached_property
    def _token_names(self) -> dict[str, str]:
        """The name on each world actor's token on the scene, preferring the first visible one."""
        names = {}
        for character_id, tokens in self.identities.scene_tokens.items():
            named_tokens = [token for token in tokens if token["name"]]
            if named_tokens and tokens[0]["base_id"] == character_id:
                names[character_id] = min(named_tokens, key=itemgetter("is_hidden"))["name"]
        return names

    @cached_property
    def _prototype_names(self) -> dict[str, str]:
        """The prototype token's name of each unowned actor that has no token on the scene.

        DCC needs none, because there such an NPC is hidden.
        """
        names = {} if self._world["system"] == "dcc" else self._actors["prototype_names"]
        return {
            actor_id: name
            for actor_id, name in names.items()
            if name and actor_id not in self._player_owned_ids and actor_id not in self._token_names
        }

    def _get_public_name(self, actor_id: str, actor_name: str) -> str:
        """Players know an unowned actor by its token's name, which may disguise it."""
        if actor_id in self._player_owned_ids:
            return actor_name
        return self._token_names.get(actor_id) or self._prototype_names.get(actor_id, actor_name)

    @cached_property
    def _tagged_names(self) -> dict[str, str]:
        """Only the characters in play are compared: owned actors, and those with a listed token."""
        actor_types = {
            token["base_id"]: token["base_type"]
            for character_id, [token, *_] in self.identities.scene_tokens.items()
            if token["base_id"] == character_id
        }
        owned_party_ids = filter(self._player_owned_ids.__contains__, self.party_ids)
        actors = (
            NamedCharacter(
                actor_id,
                self._get_public_name(actor_id, self._actor_names[actor_id]),
                self._is_actor_hidden(actor_id, actor_types.get(actor_id, "")),
            )
            for actor_id in dict.fromkeys([*owned_party_ids, *actor_types])
        )
        tokens = (
            NamedCharacter(
                token["id"],
                token["name"],
                self._is_token_hidden(token, token["is_base_player_owned"]),
            )
            for token in self.identities.independent_tokens
        )
        return create_tagged_names([*actors, *tokens])

    @cached_property
    def _sort_orders(self) -> dict[str, int]:
        return dict(zip(self.roster_names, range(len(self.roster_names)), strict=True))

    @cached_property
    def _party_actor_names(self) -> dict[str, str]:
        """The name of each member's DCC Party actor, by the member's id."""
        return {
            member_id: party_actor["name"]
            for party_actor in self._world["party_actors"]
            for member_id in party_actor["member_ids"]
        }

    def _is_npc_type(self, actor_type: str) -> bool:
        if self._world["system"] == "dcc":
            return actor_type == DCC_NPC_TYPE
        return actor_type.lower() == "npc"

    def _is_npc(self, actor: ActorData) -> bool:
        """A free-form system may have no NPC type, so there an unowned token is also an NPC."""
        is_unowned_token = actor["token"] is not None and not actor["has_player_owner"]
        is_free_form = self._world["system"] != "dcc"
        return self._is_npc_type(actor["type"]) or (is_free_form and is_unowned_token)

    @staticmethod
    def _is_token_hidden(token: TokenData, has_player_owner: bool) -> bool:
        return token["is_hidden"] or not (token["is_on_scene"] or has_player_owner)

    @cached_property
    def _has_visible_token(self) -> dict[str, bool]:
        """For each base actor of a token on the scene."""
        tokens = [token for token in self._world["tokens"] if token["is_on_scene"]]
        visible_ids = {token["base_id"] for token in tokens if not token["is_hidden"]}
        return {token["base_id"]: token["base_id"] in visible_ids for token in tokens}

    def _is_actor_hidden(self, actor_id: str, actor_type: str) -> bool:
        """An NPC with no token on the sender's scene is also hidden, unless a player owns it."""
        if actor_id in self._player_owned_ids:
            return False
        return not self._has_visible_token.get(actor_id, not self._is_npc_type(actor_type))
