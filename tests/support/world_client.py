"""A client of the JSON protocol that stores a world's records and actors, as Foundry does."""

import json
from copy import deepcopy

from py_rules.i18n.formatter import format_message
from tests.support.rpc_client import send_request
from tests.support.tables import SECONDS_PER_DAY, get_row_names

DCC_ACTOR_DATA = {
    "abilities": {ability: {"value": 10, "max": 10} for ability in ("int", "per", "lck")},
    "saves": {"wil": {"value": 0}},
    "config": {"actionDice": "1d20"},
}
DEFAULT_NPC_NAMES = ("Ogre", "Orc1", "Orc2", "Orc3", "Orc4", "Orc5")
MAXIMUM_HIT_POINTS = 8
PRELOADED_KEYS = ("index", "settings/dcc", "settings/risus", "sessions")


class WorldClient:
    """Each actor's id is its initial name. `actors` has the world actors and unlinked tokens."""

    def __init__(self, system, sheet_data, *, is_open_play=False):
        self.system, self.is_open_play, self.clock = system, is_open_play, 0
        self.sheet_data, self.history_id = sheet_data, "history"
        self.records, self.actors = {"index": None}, {}
        self.party_actors, self.linked_tokens, self.deleted_ids = [], [], []
        self.prototype_names = {}

    def add_actor(self, name, actor_type, *, has_player_owner=False, token_visibility=()):
        """Add a world actor. `token_visibility` has an entry for each linked token on the scene."""
        self.actors[name] = {
            "name": name,
            "type": actor_type,
            "has_player_owner": has_player_owner,
            "is_dead": False,
            "hit_points": [MAXIMUM_HIT_POINTS, MAXIMUM_HIT_POINTS],
            "token": None,
            "base_flag": None,
            "data": {"name": name, "type": actor_type, "system": self.sheet_data},
            "flag": None,
        }
        self.linked_tokens += [
            {"actor_id": name, "name": None, "is_hidden": not is_visible}
            for is_visible in token_visibility
        ]

    def add_token(self, token_id, base_id, *, name=None, is_hidden=False, is_on_scene=True):
        """Add an unlinked token of the world actor `base_id`."""
        self.actors[token_id] = self.actors[base_id] | {
            "name": name or token_id,
            "token": {"base_id": base_id, "is_hidden": is_hidden, "is_on_scene": is_on_scene},
            "flag": None,
        }

    def add_party_actor(self, name, member_names):
        self.add_actor(name, "Party")
        self.party_actors.append({"name": name, "member_ids": member_names})

    def _describe_token(self, token_id, name, base_id, is_hidden, is_on_scene, *, is_linked):
        base_actor = self.actors[base_id]
        return {
            "id": token_id,
            "name": name or base_actor["name"],
            "is_linked": is_linked,
            "is_hidden": is_hidden,
            "is_on_scene": is_on_scene,
            "base_id": base_id,
            "base_name": base_actor["name"],
            "base_type": base_actor["type"],
            "is_base_player_owned": base_actor["has_player_owner"],
        }

    def _list_tokens(self):
        """Return the scene's tokens and those with a flag, and update each token's actor."""
        tokens = [
            self._describe_token(
                f"linked{index}",
                token["name"],
                token["actor_id"],
                token["is_hidden"],
                True,
                is_linked=True,
            )
            for index, token in enumerate(self.linked_tokens)
            if token["actor_id"] in self.actors
        ]
        for token_id, actor in self.actors.items():
            if token := actor["token"]:
                placement = token["base_id"], token["is_hidden"], token["is_on_scene"]
                token |= self._describe_token(token_id, actor["name"], *placement, is_linked=False)
                actor["base_flag"] = self.actors[token["base_id"]]["flag"]
                if token["is_on_scene"] or actor["flag"]:
                    tokens.append(token)
        return tokens

    def create_snapshot(self):
        world_actors = {name: actor for name, actor in self.actors.items() if not actor["token"]}
        return {
            "system": self.system,
            "clock": self.clock,
            "day": SECONDS_PER_DAY,
            "is_open_play": self.is_open_play,
            "is_in_combat": False,
            "world_actors": {
                "ids": list(world_actors),
                "names": [actor["name"] for actor in world_actors.values()],
                "types": [actor["type"] for actor in world_actors.values()],
                "player_owned_ids": [
                    name for name, actor in world_actors.items() if actor["has_player_owner"]
                ],
                "prototype_names": self.prototype_names,
            },
            "party_actors": self.party_actors,
            "tokens": self._list_tokens(),
            "record_keys": [key for key, text in self.records.items() if text],
            "flagged_ids": [name for name, actor in self.actors.items() if actor["flag"]],
            "history_id": self.history_id,
            "records": self.records,
            "actors": dict.fromkeys(self.deleted_ids) | self.actors,
        }

    def request(self, operation, owned_ids=None, **fields):
        """Send a request as the GM, or as the player who owns `owned_ids`, and store its writes."""
        sender = {"name": "Somebody", "owns": owned_ids}
        result = send_request(
            operation, world=self.create_snapshot(), sender=sender, write_id="write", **fields
        )
        if "missing_keys" in result:  # every record was sent, so these do not exist
            for key in result["missing_keys"]:
                if key.startswith("character/"):
                    self.deleted_ids.append(key.removeprefix("character/"))
                else:
                    self.records[key] = None
            return self.request(operation, owned_ids, **fields)
        self._store_writes(result)
        return result

    def request_on_demand(self, operation, **fields):
        """Send a GM's request with only the records and actors that it asks for, as Foundry does.

        Return the result, and the keys that each earlier attempt was missing.
        """
        world, key_batches = self.create_snapshot() | {"records": {}, "actors": {}}, []
        fields |= {
            "world": world,
            "sender": {"name": "Somebody", "owns": None},
            "write_id": "write",
        }
        keys = PRELOADED_KEYS
        while True:
            for key in keys:
                if (actor_id := key.removeprefix("character/")) == key:
                    world["records"][key] = self.records.get(key)
                else:
                    world["actors"][actor_id] = self.actors.get(actor_id)
            result = send_request(operation, should_validate_messages=False, **fields)
            if not (keys := result.get("missing_keys")):
                self._store_writes(result)
                return result, key_batches
            key_batches.append(keys)

    def _store_writes(self, result):
        self.records |= result.get("writes", {})
        for change in result.get("actors", ()):
            self.actors[change["id"]]["flag"] = change["flag"]

    def run_command(self, command, dice=None, owned_ids=None, **fields):
        return self.request("run_command", owned_ids, command=command, dice=dice, **fields)

    def get_status(self, name):
        return self.request("get_status", name=name)

    def advance_clock(self, seconds):
        """Advance the clock, and notify the engine only if a flag's next event time has passed."""
        self.clock += seconds
        flags = (json.loads(actor["flag"] or "{}") for actor in self.actors.values())
        event_times = [flag["wake"] for flag in flags if flag.get("wake") is not None]
        if any(event_time <= self.clock for event_time in event_times):
            return self.request("sync_clock")
        return {"id": None, "writes": {}, "actors": [], "cards": []}

    def create_combat(self, combat_id, round_number, hit_points_by_name):
        """Set the hit points of the named actors, and return a combat of them."""
        for name, hit_points in hit_points_by_name.items():
            if name in self.actors:
                self.actors[name]["hit_points"] = [hit_points, MAXIMUM_HIT_POINTS]
        return {"id": combat_id, "round": round_number, "actor_ids": list(hit_points_by_name)}

    def sync_combat(self, round_number, **hit_points_by_name):
        """Report a combat, and return the reason and the row names of each resulting prompt."""
        combat = self.create_combat("combat", round_number, hit_points_by_name)
        result = self.request("sync_combats", combats=[combat], include_triggers=True)
        prompts = (views["gm"] for views in result["cards"] if not views["is_refreshed"])
        return [(format_message(prompt["notes"]), get_row_names(prompt)) for prompt in prompts]

    def duplicate_actor(self, name, copy_name):
        """Copy an actor or an unlinked token with its flag."""
        self.actors[copy_name] = deepcopy(self.actors[name]) | {"name": copy_name}

    def move_actor(self, name, new_name):
        """Give an actor or an unlinked token a new id, as a JSON import or a teleport does."""
        self.duplicate_actor(name, new_name)
        del self.actors[name]


def create_dcc_world(party_names=("Ada", "Ben"), npc_names=DEFAULT_NPC_NAMES):
    """Every NPC is visible. One whose name ends in digits is a token of the actor without them."""
    world = WorldClient("dcc", DCC_ACTOR_DATA)
    for name in party_names:
        world.add_actor(name, "Player", has_player_owner=True)
    for name in npc_names:
        base_name = name.rstrip("0123456789")
        if base_name == name:
            world.add_actor(name, "NPC", token_visibility=[True])
            continue
        if base_name not in world.actors:
            world.add_actor(base_name, "NPC")
        world.add_token(name, base_name)
    return world


def create_risus_world(biography="Pilot (6), Nurse (6)", *, is_open_play=False):
    world = WorldClient("risus", {"biography": biography}, is_open_play=is_open_play)
    world.add_actor("Bo", "character", has_player_owner=True)
    return world
