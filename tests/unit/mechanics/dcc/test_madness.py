"""The seven madnesses: their effects, durations and cures, and the Luck reward."""

import json

import pytest

from py_rules import Table
from tests.support.tables import (
    CATATONIA,
    DEMENTIA,
    ILLNESS,
    MANIA,
    PARANOIA,
    PHOBIA,
    SECONDS_PER_DAY,
    TWITCHES,
    UNTIL_CURED,
    assert_command_rejected,
    assert_status,
    create_dcc_text,
    create_stat_line,
    create_table,
    get_dice,
    get_luck,
    get_madness_kinds,
    get_stored_documents,
)

# Each ends a madness of Ada's that lasts one day.
ENDING_COMMANDS = ["/madness cure Ada hands=4", "/unnerved time days=1"]


@pytest.fixture
def table():
    return create_table(
        create_dcc_text(will=2, personality=13, intelligence=12, luck=4), create_stat_line()
    )


def add_madness(table, kind, *dice, name="Ada"):
    """Give `name` a madness. `dice` are its subtable rolls, if any, and then its duration."""
    table.run(f"/madness add {name} kind={kind}", dice=list(dice))


def get_action_die(table, name):
    return table.status(name)["dice"]["action"]


@pytest.mark.parametrize(
    ("madness_dice", "expected_kind", "expected_dice"),
    [
        ([PHOBIA, 5], "phobia", (16, 20, 20, 20)),
        ([MANIA, 5], "mania", (16, 20, 20, 20)),
        ([DEMENTIA, 1, 3], "dementia", (20, 20, 20, 20)),
        ([PARANOIA], "paranoia", (20, 20, 20, 16)),
        ([CATATONIA], "catatonia", (14, 20, 20, 20)),
        ([TWITCHES], "twitches", (16, 20, 16, 20)),
        ([ILLNESS, 1], "illness", (16, 16, 16, 16)),
        ([ILLNESS, 2], "illness", (14, 14, 14, 14)),
        ([ILLNESS, 3], "illness", (20, 20, 20, 20)),
    ],
)
def test_natural_one_adds_rolled_madness_even_to_fleeing_npc(
    table, madness_dice, expected_kind, expected_dice
):
    table.run("/morale Orc", dice=[1, *madness_dice, 2])
    expected_madness = [{"kind": expected_kind, "ends": 2 * SECONDS_PER_DAY}]
    assert_status(table, "Orc", fleeing=True, madness=expected_madness)
    assert get_dice(table, "Orc") == expected_dice


@pytest.mark.parametrize(
    ("madness_dice", "die_size"),
    [([8], 7), ([PHOBIA, 7, 1], 6), ([DEMENTIA, 5], 4), ([ILLNESS, 4, 1], 3), ([PARANOIA, 7], 6)],
)
def test_each_madness_roll_uses_its_own_die(table, madness_dice, die_size):
    expected_message = f"d{die_size} cannot show {die_size + 1}"
    assert_command_rejected(table, "/morale Ada", expected_message, dice=[1, *madness_dice])


def test_madness_penalties_stack_with_each_other_and_with_fear(table):
    table.run("/morale Ada", dice=[1, TWITCHES, 1])
    add_madness(table, "catatonia", 1)
    add_madness(table, "catatonia", 1)
    assert get_dice(table, "Ada") == (7, 16, 14, 16)


def test_add_without_kind_rolls_madness_and_adds_no_fear(table):
    table.run("/madness add Ada", dice=[CATATONIA, UNTIL_CURED])
    assert_status(table, "Ada", fear=0, madness=[{"kind": "catatonia", "ends": None}])


@pytest.mark.parametrize("kind", ["phobia", "mania"])
def test_object_starts_present_only_if_it_is_the_source_or_everything(kind):
    names_by_face = {face: f"P{face}" for face in range(1, 7)}
    table = create_table(*map(create_dcc_text, names_by_face.values()))
    for face, name in names_by_face.items():
        add_madness(table, kind, face, 1, name=name)
    action_dice = [get_action_die(table, name) for name in names_by_face.values()]
    assert action_dice == [16, 20, 20, 20, 16, 20]


def test_phobia_of_source_follows_safety_and_checks_against_that_source(table):
    table.run("/morale Orc source=Fire", dice=[1, PHOBIA, 1, UNTIL_CURED])
    for command, dice, expected_action_die in [
        ("/fear safe Orc source=Ghost", [], 16),
        ("/fear safe Orc source=Fire", [], 20),
        ("/morale Orc source=Ghost", [20], 20),
        ("/morale Orc source=fire", [20], 16),
        ("/fear safe Orc", [], 20),
    ]:
        table.run(command, dice=dice)
        assert get_action_die(table, "Orc") == expected_action_die, command


def test_phobia_of_everything_is_always_present(table):
    add_madness(table, "phobia", 5, 1)
    table.run("/madness present Ada off")
    table.run("/fear safe Ada")
    assert get_action_die(table, "Ada") == 16


def test_present_toggles_every_phobia_and_mania_unless_kind_is_given(table):
    add_madness(table, "phobia", 4, 1)
    add_madness(table, "mania", 2, 1)
    table.run("/madness present Ada on")
    table.run("/fear safe Ada")
    assert get_dice(table, "Ada") == (14, 20, 20, 20)
    table.run("/madness present Ada off kind=mania")
    assert get_action_die(table, "Ada") == 16


def test_present_requires_on_or_off(table):
    add_madness(table, "phobia", 4, 1)
    assert_command_rejected(table, "/madness present Ada", "Say “on” or “off”")


def test_present_is_rejected_without_phobia_or_mania(table):
    assert_command_rejected(table, "/madness present Orc on", "no such phobia or mania")


@pytest.mark.parametrize(
    ("dementia_dice", "expected_scores"),
    [
        ([1, 5], (7, 13, 4)),
        ([2, 5], (12, 8, 4)),
        ([3, 2], (12, 13, 2)),
        ([3, 3], (12, 13, 1)),
        ([3, 4], (12, 13, 1)),
        ([4, 1, 2, 3], (11, 11, 1)),
    ],
)
def test_dementia_lowers_scores_to_no_less_than_one_until_it_ends(
    table, dementia_dice, expected_scores
):
    add_madness(table, "dementia", *dementia_dice, 1)
    assert tuple(table.status("Ada")["abilities"].values()) == expected_scores
    table.run("/unnerved time days=1")
    assert_status(table, "Ada", abilities={"int": 12, "per": 13, "lck": 4})


def test_second_dementia_is_capped_by_the_remaining_score(table):
    add_madness(table, "dementia", 3, 2, 1)
    add_madness(table, "dementia", 3, 6, 2)
    assert get_luck(table, "Ada") == 1
    table.run("/unnerved time days=1")
    assert get_luck(table, "Ada") == 3


@pytest.mark.parametrize(("personality_loss", "expected_will"), [(1, 1), (4, 1), (5, 0)])
def test_dementia_personality_modifier_carries_into_will(table, personality_loss, expected_will):
    add_madness(table, "dementia", 2, personality_loss, 1)
    assert_status(table, "Ada", will=expected_will)
    table.run("/morale Ada", dice=[11 - expected_will])
    table.run("/morale Ada", dice=[10 - expected_will])
    assert_status(table, "Ada", fear=1)


def test_fixed_will_save_ignores_dementia(table):
    campaign = json.loads(table.dumps())
    campaign["documents"]["character/c1"]["sheet"]["fixed_will"] = True
    table = Table.loads(json.dumps(campaign))
    add_madness(table, "dementia", 2, 6, 1)
    assert_status(table, "Ada", will=2)


def test_dementia_on_npc_without_scores_rolls_dice_and_is_only_described(table):
    text = table.run("/madness add Orc kind=dementia", dice=[4, 6, 6, 6, 1])["text"]
    assert "Dementia (Intelligence, Personality and Luck)" in text
    assert_status(table, "Orc", abilities=None, will=0)


def test_madness_ends_exactly_when_clock_reaches_its_end_time(table):
    table.run("/unnerved time hours=1")
    add_madness(table, "paranoia", 5)
    add_madness(table, "twitches", 1)
    add_madness(table, "catatonia", UNTIL_CURED)
    end_times = [madness["ends"] for madness in table.status("Ada")["madness"]]
    assert end_times == [5 * SECONDS_PER_DAY + 3_600, SECONDS_PER_DAY + 3_600, None]
    table.run("/unnerved time hours=23 turns=5 rounds=59")
    assert get_madness_kinds(table, "Ada") == ["paranoia", "twitches", "catatonia"]
    table.run("/unnerved time rounds=1")
    assert get_madness_kinds(table, "Ada") == ["paranoia", "catatonia"]
    table.run("/unnerved time days=999999999")
    assert get_madness_kinds(table, "Ada") == ["catatonia"]


@pytest.mark.parametrize(
    ("weak_cure", "sufficient_cure"), [("hands=3", "hands=4"), ("vitality=33", "vitality=34")]
)
def test_cure_ends_oldest_madness_only_at_its_threshold(table, weak_cure, sufficient_cure):
    add_madness(table, "paranoia", UNTIL_CURED)
    add_madness(table, "twitches", 1)
    assert "Not cured" in table.run(f"/madness cure Ada {weak_cure}")["text"]
    assert get_madness_kinds(table, "Ada") == ["paranoia", "twitches"]
    table.run(f"/madness cure Ada {sufficient_cure}")
    assert get_madness_kinds(table, "Ada") == ["twitches"]


def test_cure_with_kind_ends_only_that_kind(table):
    add_madness(table, "paranoia", 1)
    add_madness(table, "twitches", 1)
    table.run("/madness cure Ada hands=5 kind=twitches")
    assert "no madness of that kind" in table.run("/madness cure Ada hands=5 kind=mania")["text"]
    assert get_madness_kinds(table, "Ada") == ["paranoia"]


def test_cure_requires_exactly_one_non_negative_method(table):
    add_madness(table, "paranoia", 1)
    assert_command_rejected(table, "/madness cure Ada", "hands=DICE")
    assert_command_rejected(table, "/madness cure Ada hands=4 vitality=34", "not both")
    assert_command_rejected(table, "/madness cure Ada hands=-4", "at least 0")


@pytest.mark.parametrize("ending_command", ENDING_COMMANDS)
def test_embraced_madness_gives_one_luck_once_when_it_ends(table, ending_command):
    add_madness(table, "paranoia", 1)
    table.run("/madness embrace Ada")
    table.run("/madness embrace Ada")
    assert get_luck(table, "Ada") == 4
    table.run(ending_command)
    assert get_luck(table, "Ada") == 5
    assert_command_rejected(table, "/madness embrace Ada", "no Luck point on offer")


@pytest.mark.parametrize("ending_command", ENDING_COMMANDS)
@pytest.mark.parametrize(("subcommand", "expected_luck"), [("embrace", 5), ("decline", 4)])
def test_unembraced_madness_offers_luck_once_when_it_ends(
    table, ending_command, subcommand, expected_luck
):
    add_madness(table, "paranoia", 1)
    buttons = table.run(ending_command)["cards"][0]["rows"][0]["buttons"]
    assert get_luck(table, "Ada") == 4
    table.run(next(button["command"] for button in buttons if subcommand in button["command"]))
    assert get_luck(table, "Ada") == expected_luck
    assert_command_rejected(table, "/madness embrace Ada", "no Luck point on offer")


def test_embrace_applies_to_oldest_madness_unless_kind_is_given(table):
    for kind, day_count in (("paranoia", 3), ("twitches", 1), ("catatonia", 2)):
        add_madness(table, kind, day_count)
    table.run("/madness embrace Ada")
    table.run("/madness embrace Ada kind=catatonia")
    for expected_luck in (4, 5, 6):
        table.run("/unnerved time days=1")
        assert get_luck(table, "Ada") == expected_luck


@pytest.mark.parametrize(("maximum", "expected_maximum"), [(4, 5), (5, 5), (9, 9)])
def test_luck_reward_raises_maximum_only_if_exceeded(table, maximum, expected_maximum):
    table.run(f"/unnerved set Ada lck-max={maximum}")
    add_madness(table, "paranoia", 1)
    table.run("/madness embrace Ada")
    table.run("/unnerved time days=1")
    assert get_stored_documents(table)["character/c1"]["sheet"]["luck_max"] == expected_maximum


def test_veto_removes_newest_madness_without_reward_and_keeps_fear(table):
    add_madness(table, "twitches", 1)
    table.run("/morale Ada", dice=[1, DEMENTIA, 3, 2, 1])
    table.run("/madness embrace Ada kind=dementia")
    table.run("/madness veto Ada")
    assert (get_madness_kinds(table, "Ada"), get_luck(table, "Ada")) == (["twitches"], 4)
    assert_status(table, "Ada", fear=1)
    assert_command_rejected(table, "/madness embrace Ada kind=dementia", "no Luck point on offer")


def test_veto_is_rejected_without_a_matching_madness(table):
    add_madness(table, "twitches", 1)
    assert_command_rejected(table, "/madness veto Ada kind=mania", "no madness of that kind")
    assert_command_rejected(table, "/madness veto Orc", "Orc has no madness")


def test_set_names_the_affliction(table):
    add_madness(table, "illness", 2, UNTIL_CURED)
    assert "Imaginary illness (palsy)" in table.run("/madness set Ada text=palsy")["text"]


def test_set_changes_the_duration(table):
    add_madness(table, "illness", 2, UNTIL_CURED)
    assert_command_rejected(table, "/madness set Ada lasting=no", "“days”")
    table.run("/madness set Ada lasting=no days=9")
    assert_status(table, "Ada", madness=[{"kind": "illness", "ends": 9 * SECONDS_PER_DAY}])
    table.run("/madness set Ada lasting=yes")
    assert_status(table, "Ada", madness=[{"kind": "illness", "ends": None}])


def test_all_madnesses_count_although_only_newest_twelve_are_listed(table):
    for _ in range(14):
        add_madness(table, "paranoia", UNTIL_CURED)
    assert len(get_madness_kinds(table, "Ada")) == 14
    assert "2 older madnesses" in table.run("/unnerved status Ada")["text"]
