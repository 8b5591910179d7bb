"""Campaign files of format 1 open, render, continue and undo as they did in version 1.0.0.

Version 1.0.0 wrote both campaign files, and `campaign-rich.expected.json` holds what it showed.
Never regenerate them: every later version must open them as they are.
"""

import json
import re

import pytest

from py_rules import Table, UserError
from tests.support.observations import observe_campaign, summarize_history, summarize_status
from tests.support.paths import FIXTURES
from tests.support.recordings import replay_steps
from tests.support.rpc_client import RequestRejectedError, RpcClient
from tests.support.tables import (
    SECONDS_PER_DAY,
    assert_status,
    get_dice,
    get_luck,
    get_madness_kinds,
)

BASIC_CAMPAIGN = (FIXTURES / "format-1/campaign-basic.json").read_text(encoding="utf-8")
RICH_CAMPAIGN = (FIXTURES / "format-1/campaign-rich.json").read_text(encoding="utf-8")


def remove_leaks(observations):
    """Version 1.0.0 showed players an immunity's reason, and the source of a secret check."""
    return {
        key: [re.sub(r"(?<=Immune): .*|(?<=Fleeing) the Whisper", "", line) for line in value]
        if key.startswith("players ") and value
        else value
        for key, value in observations.items()
    }


def remove_conditions_of_the_dead(observations):
    """Version 1.0.0 listed the conditions of the dead, after a panel's tone and summary."""
    return {
        key: value[:2] if " panel " in key and value and value[0] == "skipped" else value
        for key, value in observations.items()
    }


EXPECTED = json.loads(
    (FIXTURES / "format-1/campaign-rich.expected.json")
    .read_text(encoding="utf-8")
    # Version 1.0.0 showed the ids of an immunity's events, and not their names.
    .replace("Immune: deep-one, mi-go-surgery", "Immune: the Deep One, Mi-Go surgery"),
    object_hook=lambda observations: remove_conditions_of_the_dead(remove_leaks(observations)),
)


def replay_rich_campaign(steps, *, should_reload):
    client = RpcClient.from_campaign_file(RICH_CAMPAIGN)
    return replay_steps(
        client, observe_campaign, EXPECTED["opened"], steps, should_reload=should_reload
    )


def assert_recorded_statuses(table):
    for key, expected_status in EXPECTED["opened"].items():
        if key.startswith("status "):
            assert summarize_status(table.status(key.removeprefix("status "))) == expected_status


def test_rich_campaign_loads_with_recorded_statuses():
    assert_recorded_statuses(Table.loads(RICH_CAMPAIGN))


def test_rich_campaign_renders_as_recorded_for_gm_and_players():
    assert observe_campaign(RpcClient.from_campaign_file(RICH_CAMPAIGN)) == EXPECTED["opened"]


def test_rich_campaign_has_recorded_history():
    assert summarize_history(RpcClient.from_campaign_file(RICH_CAMPAIGN)) == EXPECTED["history"]


@pytest.mark.parametrize("should_reload", [False, True], ids=["in memory", "reloaded"])
def test_rich_campaign_continues_as_recorded(should_reload):
    replay_rich_campaign(EXPECTED["continuation"], should_reload=should_reload)


@pytest.mark.parametrize("should_reload", [False, True], ids=["in memory", "reloaded"])
def test_rich_campaign_undoes_every_action_as_recorded(should_reload):
    client = replay_rich_campaign(EXPECTED["undo"], should_reload=should_reload)
    assert client.get_gm_view()["board"]["panels"] == []
    with pytest.raises(RequestRejectedError, match="nothing to undo"):
        client.run_command("/unnerved undo")


def test_undoing_continuation_restores_rich_campaign_statuses():
    table = Table.loads(RICH_CAMPAIGN)
    for step in EXPECTED["continuation"]:
        table.run(step["command"], dice=step["dice"])
    table = Table.loads(table.dumps())
    for _ in EXPECTED["continuation"]:
        table.run("/unnerved undo")
    assert_recorded_statuses(table)


def test_basic_campaign_loads_with_all_its_state():
    table = Table.loads(BASIC_CAMPAIGN)
    assert_status(table, "Ada", will=0, fear=2, abilities={"int": 8, "per": 13, "lck": 10})
    assert_status(
        table,
        "Ada",
        madness=[
            {"kind": "dementia", "ends": None},
            {"kind": "phobia", "ends": 5 * SECONDS_PER_DAY},
        ],
    )
    assert get_dice(table, "Ada") == (12, 14, 14, 14)
    assert_status(table, "Ben", fear=1, madness=[], note="Limps")
    assert_status(table, "Orcs#1", fleeing=True, group="Orcs")
    assert_status(table, "Orcs#2", dead=True)
    assert_status(table, "Porter", cornered=True, immune=True)
    assert_status(table, "Bo", total=13, tally=10, cliche_now=2, contest={"horror": 1, "own": 2})
    assert_status(table, "Cy", tally=0, insane="permanent")
    assert table.odds("/sanity Bo event=moths") == table.odds("/sanity Bo 9")


def test_basic_campaign_finishes_its_request_offer_contest_and_repeat():
    table = Table.loads(BASIC_CAMPAIGN)
    table.run("/unnerved answer Ada", dice=[14])
    table.run("/madness embrace Ben")
    assert get_luck(table, "Ben") == 4
    table.run("/sanity settle Bo", dice=[1, 6, 6, 6, 6, 6, 1, 1, 6, 6, 6, 1])
    assert_status(table, "Bo", contest=None, insane="temporary")
    assert "5 checks are due" in table.run("/unnerved time days=4")["text"]
    assert get_madness_kinds(table, "Ada") == ["dementia"]


@pytest.mark.parametrize("sort_keys", [False, True])
def test_basic_campaign_undoes_every_action_in_any_key_order(sort_keys):
    table = Table.loads(json.dumps(json.loads(BASIC_CAMPAIGN), sort_keys=sort_keys))
    with pytest.raises(UserError, match="nothing to undo"):  # noqa: PT012
        for _ in range(100):
            table.run("/unnerved undo")
    assert not any(key.startswith("character/") for key in json.loads(table.dumps())["documents"])


def test_basic_campaign_renders_with_every_message_in_catalog():
    client = RpcClient.from_campaign_file(
        BASIC_CAMPAIGN
    )  # the client checks the messages of each response
    assert len(client.get_gm_view()["board"]["panels"]) == 7
    assert len(client.request("get_history")["lines"]) > 20
