"""The events of a Foundry combat that prompt a morale check."""

from copy import deepcopy

import pytest

from py_rules.i18n.formatter import format_message
from tests.support.tables import get_row_names
from tests.support.world_client import create_dcc_world


@pytest.fixture
def world():
    return create_dcc_world()


def create_orcs(*orc_numbers, hit_points=4):
    """Return the hit points of the numbered orcs by name, for `sync_combat`."""
    return {f"Orc{number}": hit_points for number in orc_numbers}


def test_lone_monster_prompts_once_at_half_hit_points(world):
    assert world.sync_combat(1, Ogre=5) == []
    assert world.sync_combat(1, Ogre=4) == [("Ogre is down to half hit points.", ["Ogre"])]
    assert world.sync_combat(2, Ogre=1) == []


def test_group_prompts_once_at_first_death_and_once_at_half_strength(world):
    def sync_deaths(death_count):
        dead_orcs = create_orcs(*range(1, death_count + 1), hit_points=0)
        return world.sync_combat(1, **create_orcs(1, 2, 3, 4, 5, hit_points=1) | dead_orcs)

    assert [len(sync_deaths(death_count)) for death_count in (0, 1, 2)] == [0, 1, 0]
    assert sync_deaths(3) == [("Orc: 3 of 5 are down.", ["Orc4", "Orc5"])]
    assert sync_deaths(4) == []


def test_deleted_dead_members_still_count_toward_the_group():
    world, prompts = create_dcc_world([], list(create_orcs(*range(12)))), []
    for orc_number in range(12):
        living_orcs = create_orcs(*range(orc_number + 1, 12))
        prompts += world.sync_combat(1, **living_orcs, **create_orcs(orc_number, hit_points=0))
        del world.actors[f"Orc{orc_number}"]
        prompts += world.sync_combat(1, **living_orcs)
    assert [(reason, len(names)) for reason, names in prompts] == [
        ("Orc: the first of them has died.", 11),
        ("Orc: 6 of 12 are down.", 6),
    ]


def test_removed_member_counts_as_defeated_only_after_the_first_death(world):
    world.sync_combat(1, **create_orcs(1, 2, 3, 4, 5))
    assert world.sync_combat(1, **create_orcs(1, 2, 3, 4)) == []
    assert len(world.sync_combat(1, **create_orcs(1, 2, 3), Orc4=0)) == 1
    prompts = world.sync_combat(1, **create_orcs(1, 2))
    assert prompts == [("Orc: 2 of 4 are down.", ["Orc1", "Orc2"])]


def test_request_that_lists_a_deleted_member_changes_nothing_until_the_next(world):
    world.sync_combat(1, **create_orcs(1, 2, 3), Orc4=0)
    del world.actors["Orc3"]
    combat = {"id": "combat", "round": 1, "actor_ids": ["Orc1", "Orc2", "Orc3", "Orc4"]}
    response = world.request("sync_combats", combats=[combat], include_triggers=True)
    assert (response["cards"], response["writes"]) == ([], {})
    prompts = world.sync_combat(1, **create_orcs(1, 2), Orc4=0)
    assert prompts == [("Orc: 2 of 4 are down.", ["Orc1", "Orc2"])]


@pytest.mark.parametrize("hit_points", [0, -2])
def test_member_without_hit_points_counts_as_down_although_never_marked_dead(world, hit_points):
    prompts = world.sync_combat(1, **create_orcs(1, 2, 3), Orc4=hit_points)
    assert prompts == [("Orc: the first of them has died.", ["Orc1", "Orc2", "Orc3"])]
    assert world.sync_combat(1, **create_orcs(1, 2, 3)) == []


def test_member_marked_dead_counts_as_down_whatever_its_hit_points(world):
    world.actors["Orc4"]["is_dead"] = True
    [(_, names)] = world.sync_combat(1, **create_orcs(1, 2, 3, 4))
    assert names == ["Orc1", "Orc2", "Orc3"]


def test_renamed_base_actor_repeats_no_prompt_and_keeps_its_deleted_members(world):
    assert len(world.sync_combat(1, **create_orcs(1, 2, 3, 4), Orc5=0)) == 1
    world.actors["Orc"]["name"] = "Hobgoblin"
    assert world.sync_combat(1, **create_orcs(1, 2, 3, 4)) == []
    prompts = world.sync_combat(1, **create_orcs(1, 2), Orc3=0, Orc4=0)
    assert prompts == [("Hobgoblin: 3 of 5 are down.", ["Orc1", "Orc2"])]


def test_unreadable_npc_is_reported_and_counted_but_stops_no_prompt(world):
    data = world.actors["Orc1"]["data"] = deepcopy(world.actors["Orc1"]["data"])
    data["system"]["saves"]["wil"]["value"] = "special"
    hit_points = create_orcs(1, 2, 3, 4) | {"Orc5": 0, "Ogre": 4}
    combats = [world.create_combat("combat", 1, hit_points)]
    result = world.request("sync_combats", combats=combats, include_triggers=True)
    prompts = [views["gm"] for views in result["cards"]]
    assert list(map(get_row_names, prompts)) == [["Orc2", "Orc3", "Orc4"], ["Ogre"]]
    [problem] = result["storage_problems"]
    assert problem.startswith("Orc1 is left out of morale prompts.")
    assert "Will" in problem
    prompts = world.sync_combat(1, **hit_points | {"Orc1": 0, "Orc2": 0})
    assert prompts == [("Orc: 3 of 5 are down.", ["Orc3", "Orc4"])]


def test_monster_with_two_entries_in_the_tracker_is_still_alone(world):
    combat = world.create_combat("combat", 1, {"Ogre": 4}) | {"actor_ids": ["Ogre", "Ogre"]}
    [views] = world.request("sync_combats", combats=[combat], include_triggers=True)["cards"]
    assert format_message(views["gm"]["notes"]) == "Ogre is down to half hit points."


def test_revived_or_regrouped_member_does_not_count_as_defeated(world):
    world.sync_combat(1, **create_orcs(1, 2, 3, 4), Orc5=0)
    world.run_command("/unnerved set Orc1 group=Turncoats")
    assert world.sync_combat(1, Orc1=8, **create_orcs(2, 3, 5), Orc4=0) == []


def test_hireling_prompts_once_in_first_combat(world):
    world.run_command("/unnerved set Ogre employer=Ada")
    assert world.sync_combat(1, Ogre=8) == [("A hireling's first combat.", ["Ogre"])]
    assert world.sync_combat(2, Ogre=1) == []


def test_repeat_prompts_in_each_new_round_and_not_in_a_revisited_one(world):
    world.run_command("/morale Ada every=round", [20])
    round_numbers = (1, 1, 2, 1, 2, 5)
    prompt_counts = [len(world.sync_combat(number, Ada=8)) for number in round_numbers]
    assert prompt_counts == [1, 0, 1, 0, 0, 1]


def test_moved_token_stays_one_member_and_repeats_no_prompt(world):
    world.run_command("/unnerved set Orc5 employer=Ada")
    assert len(world.sync_combat(1, **create_orcs(1, 2, 3, 5), Orc4=0)) == 2
    moved_ids = {"Orc1": "Orc6", "Orc5": "Orc7"}
    for old_id, new_id in moved_ids.items():
        world.move_actor(old_id, new_id)
    combat = world.create_combat("combat", 1, create_orcs(6, 2, 3, 7) | {"Orc4": 0})
    fields = {"combats": [combat], "moved_ids": moved_ids, "include_triggers": True}
    assert all(views["is_refreshed"] for views in world.request("sync_combats", **fields)["cards"])
    prompts = world.sync_combat(1, **create_orcs(6, 2, 7), Orc3=0, Orc4=0)
    assert prompts == [("Orc: 2 of 4 are down.", ["Orc6", "Orc2"])]


def test_superseded_prompt_has_nothing_to_show_to_players(world):
    world.run_command("/morale Ada every=round", [20])
    world.sync_combat(1, Ada=8)
    combats = [world.create_combat("combat", 2, {"Ada": 8})]
    _, old_views = world.request("sync_combats", combats=combats, include_triggers=True)["cards"]
    assert [format_message(button["label"]) for button in old_views["gm"]["buttons"]] == ["Dismiss"]
