"""How often a request is sent again because it lacked records."""

import pytest

from tests.support.world_client import create_dcc_world

NAMES = ("Ada", "Ben", "Cy", "Dot", "Eve", "Fay")


def count_retries(character_count, operation, **fields):
    world = create_dcc_world(NAMES[:character_count])
    for name in NAMES[:character_count]:
        world.run_command(f"/morale {name}", [20])
    _, key_batches = world.request_on_demand(operation, **fields)
    return len(key_batches)


@pytest.mark.parametrize(
    ("operation", "fields"),
    [
        ("get_recap", {}),
        ("get_player_view", {}),
        ("get_history", {"character": "Ada"}),
        ("run_command", {"command": "/unnerved recap"}),
        ("run_command", {"command": "/morale rules dc=12"}),
    ],
)
def test_retry_count_does_not_grow_with_cards_and_characters(operation, fields):
    assert count_retries(6, operation, **fields) == count_retries(2, operation, **fields)


def test_monsters_check_does_not_request_party():
    _, key_batches = create_dcc_world().request_on_demand(
        "run_command", command="/morale Ogre", dice=[2]
    )
    assert key_batches == [["character/Ogre"]]
