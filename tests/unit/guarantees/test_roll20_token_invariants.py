"""After any edits of Roll20's tokens, NPC tokens are distinct and only our markers have changed."""

import random
from contextlib import suppress

import pytest

from tests.support.roll20_game import create_sample_game
from tests.support.rpc_client import RequestRejectedError

COMMANDS = (
    "/unnerved set fear=2",
    "/morale dc=99",
    "/morale dc=99 secret",
    "/fear safe",
    "/unnerved undo",
    "/unnerved remove",
    "/unnerved set dead=yes",
    "/unnerved time days=9",
    "/morale Beastman dc=99",
)
GM_MARKERS = ("", "", "blue", "screaming", "skull@3")


def perform_random_step(game, generator, gm_markers):
    """`gm_markers` has the marker that the GM gave each token, and is kept up to date."""
    token_id = generator.choice(list(gm_markers))
    game.time += generator.choice([1, 200])
    match generator.choice(["command"] * 4 + ["add", "copy", "cut", "delete", "edit", "page"]):
        case "command":
            selected = generator.sample(list(gm_markers), min(3, len(gm_markers)))
            with suppress(RequestRejectedError):
                game.run_command(generator.choice(COMMANDS), selected=selected)
        case "add":
            marker, sheet_name = generator.choice(GM_MARKERS), generator.choice(["Ada", "Beastman"])
            gm_markers[game.add_token(sheet_name, markers=marker)] = marker
        case "copy":
            gm_markers[game.paste_token(game.tokens[token_id])] = gm_markers[token_id]
        case "cut":
            token = game.delete_token(token_id)
            game.move_everyone(generator.choice(game.page_ids))
            marker = gm_markers.pop(token_id)
            gm_markers[game.paste_token(token)] = marker
        case "delete" if len(gm_markers) > 1:
            game.delete_token(token_id)
            del gm_markers[token_id]
        case "edit":
            layer, name = (
                generator.choice(["objects", "gmlayer"]),
                generator.choice(["Ada", "Tom", ""]),
            )
            game.edit_token(token_id, layer=layer, name=name)
        case _:
            game.client = game.client.copy()
            game.move_everyone(generator.choice(game.page_ids))


@pytest.mark.parametrize("seed", range(12))
def test_random_token_edits_keep_characters_and_markers_consistent(seed):
    game, generator = create_sample_game(), random.Random(seed)
    gm_markers = dict.fromkeys([game.add_token("Ada"), *game.add_tokens("Beastman", 3)], "")
    game.list_targets("Ada")
    for _ in range(40):
        perform_random_step(game, generator, gm_markers)
        game.sync_tokens()
        assert "writes" not in game.client.request("sync_tokens", **game.create_request())
        names = game.list_table_names()
        assert len(names) == len(set(names))

    npc_ids = [key for key in gm_markers if game.tokens[key]["source"] == "roll20:Beastman"]
    assert not npc_ids or len(game.list_targets(selected=npc_ids)) == len(npc_ids)
    game.run_command("/unnerved markers off")
    assert game.get_markers(*gm_markers) == list(gm_markers.values())
