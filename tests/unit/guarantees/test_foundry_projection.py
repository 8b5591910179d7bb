"""What the players of a Foundry world receive does not depend on any secret text."""

import json
import random

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from tests.support.property_testing import STEP_COUNT, create_settings
from tests.support.rpc_client import RequestRejectedError
from tests.support.world_client import create_dcc_world, create_risus_world

# The ids of the player's characters, and of the actors whose name is the secret.
OWNED_IDS = ["Ada", "Porter", "Bo"]
SECRET_NAME_IDS = ["Lurker", "Lord", "Orc"]

COMMON_GM_COMMANDS = [
    "/unnerved set party note={secret}",
    '/unnerved set party immune="is the {secret}" for=day',
    "/unnerved set party immune=no",
    "/unnerved time days=2",
    "/unnerved answer",
    "/unnerved ask",
    "/unnerved undo",
]
GM_COMMANDS = {
    "dcc": [
        "/morale party source={secret} secret=yes",
        "/morale Ada Porter source={secret} dc=20 every=day secret=yes",
        "/morale Ada @Lurker @Lord @Orc1",
        "/morale Ada Porter @Lurker @Lord ask=yes",
        "/morale @Lurker source={secret}",
        "/morale @Lurker @Orc1 @Orc2 once=yes",
        "/morale @Orc1 @Orc2 once=yes",
        "/morale Ada source=Idol",
        "/fear safe party source={secret}",
        "/fear safe party",
        "/madness choose Ada kind=phobia",
        "/madness add @Lord @Orc1 kind=paranoia",
        "/unnerved set Ada fear=2 source={secret}",
        "/unnerved set Porter employer=@Lurker",
        "/unnerved set Porter employer=@Lord",
    ],
    "risus": [
        "/sanity Bo tn=16 source={secret} secret=yes",
        "/sanity event name={secret} tn=9",
        "/sanity Bo @Lurker @Lord @Orc1 tn=12",
        "/sanity Bo @Lurker @Lord tn=9 ask=yes",
        "/sanity gain Bo",
        "/sanity recover Bo",
    ],
}
PLAYER_COMMANDS = {
    "dcc": ["/morale burn Ada amount=1", "/unnerved status Ada Porter", "/morale burn @Lurker"],
    "risus": ["/unnerved status Bo"],
}
COMMON_PLAYER_COMMANDS = ["/unnerved answer", "/unnerved status @Lord", "/unnerved status Vampir"]
ODDS_COMMANDS = {"dcc": "/morale Porter", "risus": "/sanity Bo tn=10"}


def create_world(system, secret):
    """Return a world with a hidden NPC, a disguised linked NPC, and two disguised tokens."""
    if system == "dcc":
        world = create_dcc_world(["Ada"], [])
        world.add_actor("Porter", "NPC", has_player_owner=True)
    else:
        world = create_risus_world(is_open_play=True)
    world.add_actor("Lurker", "NPC", token_visibility=[False])
    world.add_actor("Lord", "NPC", token_visibility=[True])
    world.linked_tokens = [{"actor_id": "Lord", "name": "Old beggar", "is_hidden": False}]
    world.add_actor("Orc", "NPC")
    for token_name in ("Orc1", "Orc2"):
        world.add_token(token_name, "Orc")
    for actor_id in SECRET_NAME_IDS:
        actor = world.actors[actor_id]
        actor["name"] = f"{secret} {actor_id}"
        actor["data"] = actor["data"] | {"name": actor["name"]}
    return world


def run_with_dice(world, command, owned_ids, generator):
    """Return the result of `command`, and its public dice requests, which players see animated."""
    dice, public_requests = {}, []
    while "dice_requests" in (
        result := world.run_command(command, dice, owned_ids, include_text=True)
    ):
        for request in result["dice_requests"]:
            faces = [
                1 if generator.random() < 0.35 else generator.randint(1, request["faces"])
                for _ in range(request["count"])
            ]
            dice[request["key"]] = {"faces": request["faces"], "results": faces}
            if owned_ids or not request["secret"]:
                public_requests.append(request)
    return result, public_requests


def query_as_player(world, operation, **fields):
    try:
        return world.request(operation, OWNED_IDS, **fields)
    except RequestRejectedError as error:
        return str(error)


def collect_outputs(world, command, is_player, generator):
    """Run `command`, and return all that then reaches a player's client for display."""
    try:
        result, dice_requests = run_with_dice(
            world, command, OWNED_IDS if is_player else None, generator
        )
    except RequestRejectedError as error:
        return is_player and (str(error), error.buttons)
    cards, audiences = result["cards"], result["audiences"]
    summary = audiences["players"] or {"views": [], "actors": []}
    references = summary["views"] + (audiences["sender"] if is_player else [])
    flags = {key: json.loads(actor["flag"] or "{}") for key, actor in world.actors.items()}
    return {
        "messages": [views["open"] for views in cards if views["open"]],
        "delivered": [cards[index][view_name] for index, view_name in references],
        "actors": summary["actors"],
        "text": is_player and result["card_lines"],
        "dice": dice_requests,
        "icons": {key: flag.get("marks") for key, flag in flags.items()},
        "flags": [flags.get(key, {}) | {"record": None} for key in OWNED_IDS],
        "statuses": [query_as_player(world, "get_status", name=name) for name in OWNED_IDS],
        "odds": query_as_player(world, "get_odds", command=ODDS_COMMANDS[world.system]),
    }


def play_with_secret(system, steps, dice_seed, secret):
    world, generator = create_world(system, secret), random.Random(dice_seed)
    with pytest.MonkeyPatch.context() as patch:
        # Python rolls the secret dice of a player's request from the system's entropy.
        patch.setattr("py_rules.core.dice.os.urandom", random.Random(dice_seed).randbytes)
        outputs = [
            collect_outputs(world, command.replace("{secret}", secret), is_player, generator)
            for command, is_player in steps
        ]
    return outputs, world.request("get_board", selection=SECRET_NAME_IDS)


@pytest.mark.parametrize("system", GM_COMMANDS)
def test_player_outputs_do_not_depend_on_secret_text(system):
    gm_steps = [(command, False) for command in GM_COMMANDS[system] + COMMON_GM_COMMANDS]
    player_steps = [(command, True) for command in PLAYER_COMMANDS[system] + COMMON_PLAYER_COMMANDS]
    all_steps = gm_steps + player_steps

    @create_settings(max_examples=STEP_COUNT // 90)
    @given(st.lists(st.sampled_from(all_steps), min_size=25, max_size=25), st.integers(0, 2**16))
    @example(all_steps, 0)
    def compare_outputs(steps, dice_seed):
        first_outputs, first_board = play_with_secret(system, steps, dice_seed, "Vampire")
        second_outputs, second_board = play_with_secret(system, steps, dice_seed, "Ziggurat")
        assert first_board != second_board
        assert first_outputs == second_outputs

    compare_outputs()
