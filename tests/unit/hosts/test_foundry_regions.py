"""The prompts and offers for tokens that enter and exit a Region."""

import pytest

from py_rules.i18n.formatter import format_message
from tests.support.rpc_client import RequestRejectedError
from tests.support.tables import get_row_names
from tests.support.world_client import create_dcc_world, create_risus_world


@pytest.fixture
def world():
    world = create_dcc_world(("Ada", "Ben", "Cy"))
    world.run_command('/morale event name="The Idol" dc=13 every=turn')
    world.run_command("/morale event name=Choir")
    return world


def cross_region(world, *, entered=(), exited=(), event="the-idol", include_npcs=False, **fields):
    """Return the GM's views of the cards that were posted or extended."""
    result = world.request(
        "cross_region",
        event=event,
        region="Shrine",
        include_npcs=include_npcs,
        entered_ids=list(entered),
        exited_ids=list(exited),
        **fields,
    )
    assert (result["id"], result["actors"], result["audiences"]["players"]) == (None, [], None)
    return [views["gm"] for views in result["cards"] if not views["is_refreshed"]]


def test_entry_posts_one_unrolled_prompt_with_the_values_of_the_fright(world):
    [prompt] = cross_region(world, entered=["Ada", "Ben", "Ada"])
    assert get_row_names(prompt) == ["Ada", "Ben"]
    assert {row["tone"] for row in prompt["rows"]} == {"waiting"}
    assert list(map(format_message, prompt["facts"])) == ["The Idol", "DC 13", "Every turn"]


def test_tokens_that_enter_one_at_a_time_share_a_prompt(world):
    [first] = cross_region(world, entered=["Ada"])
    cross_region(world, entered=["Ada"], event="choir")
    [second] = cross_region(world, entered=["Ben"])
    assert (second["id"], get_row_names(second)) == (first["id"], ["Ada", "Ben"])
    world.run_command(f"/unnerved answer card={first['id']}", [2, 20])
    assert [world.get_status(name)["dice"]["action"] for name in ("Ada", "Ben")] == [16, 20]


@pytest.mark.parametrize("command", ["/morale Cy", "/unnerved answer Ada card={id}"])
def test_entry_after_another_action_posts_a_new_prompt(world, command):
    [first] = cross_region(world, entered=["Ada", "Cy"])
    world.run_command(command.format(**first), [20])
    [second] = cross_region(world, entered=["Ben"])
    assert second["id"] > first["id"]
    assert get_row_names(second) == ["Ben"]


def test_entry_skips_those_who_are_near_waiting_or_immune(world):
    world.run_command("/morale Ada event=idol", [20])
    world.run_command("/morale Ben event=idol ask")
    world.run_command("/unnerved set Cy immune=mindless")
    assert cross_region(world, entered=["Ada", "Ben", "Cy"]) == []
    world.run_command("/fear safe Ada")
    [prompt] = cross_region(world, entered=["Ada", "Ben", "Cy"])
    assert get_row_names(prompt) == ["Ada"]


def test_npcs_are_prompted_only_if_included_or_hired(world):
    assert cross_region(world, entered=["Ogre", "Orc1"]) == []
    world.run_command("/unnerved set Ogre employer=Ada")
    assert get_row_names(cross_region(world, entered=["Ogre", "Orc1"])[0]) == ["Ogre"]
    [prompt] = cross_region(world, entered=["Orc1"], include_npcs=True)
    assert get_row_names(prompt) == ["Ogre", "Orc1"]


def test_exit_offers_safety_once_from_that_source_only(world):
    world.run_command("/morale Ada Ben event=idol", [2, 20])
    world.run_command("/morale Ada source=Darkness", [2])
    [first] = cross_region(world, exited=["Ada", "Cy"])
    assert cross_region(world, exited=["Ada"]) == []
    [offer] = cross_region(world, exited=["Ben"])
    assert (offer["id"], get_row_names(offer)) == (first["id"], ["Ada", "Ben"])
    assert world.get_status("Ada")["dice"]["action"] == 14
    world.run_command(offer["buttons"][0]["command"])
    assert world.get_status("Ada")["dice"]["action"] == 16


def test_unconfigured_region_and_deleted_actor_change_nothing(world):
    assert cross_region(world, entered=["Ada"], event="") == []
    assert cross_region(world, entered=["Nobody"], include_npcs=True) == []


def test_removed_fright_is_reported_with_its_region_only_on_entry(world):
    world.run_command("/morale event name=Choir remove")
    assert cross_region(world, exited=["Ada"], event="choir") == []
    with pytest.raises(RequestRejectedError, match=r"Shrine.*choir.*no longer prepared"):
        cross_region(world, entered=["Ada"], event="choir")


def test_player_cannot_report_a_crossing(world):
    with pytest.raises(RequestRejectedError, match="GM"):
        cross_region(world, entered=["Ada"], owned_ids=["Ada"])


def test_risus_entry_prompts_the_event_and_exit_offers_nothing():
    world = create_risus_world(is_open_play=True)
    [prompt] = cross_region(world, entered=["Bo"], event="deep-one")
    assert cross_region(world, entered=["Bo"], exited=["Bo"], event="deep-one") == []
    result = world.run_command(f"/unnerved answer card={prompt['id']}", [6, 6, 6])
    assert result["cards"][0]["gm"]["rows"][0]["tone"] == "pass"
