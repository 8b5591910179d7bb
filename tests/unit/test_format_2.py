"""Tables of format 2 open, continue and undo as they did in version 2.0.0.

Version 2.0.0 wrote the fixtures, and recorded their state without any wording. Never regenerate
them: every later version must open them as they are.
"""

from functools import partial

import pytest

from py_rules import Table
from tests.support.observations import observe_state
from tests.support.paths import FIXTURES
from tests.support.recordings import assert_observations, load_fixture, replay_steps
from tests.support.roll20_chat import create_game
from tests.support.roll20_storage import decode_table
from tests.support.rpc_client import RequestRejectedError, RpcClient

CAMPAIGN = (FIXTURES / "format-2/campaign.json").read_text(encoding="utf-8")
LONG_CAMPAIGN = (FIXTURES / "format-2/campaign-long.json").read_text(encoding="utf-8")
PAGE_FIXTURE = load_fixture(2, "page-storage")
ROLL20_FIXTURE = load_fixture(2, "roll20-storage")


def open_campaign_file():
    return RpcClient.from_campaign_file(CAMPAIGN), load_fixture(2, "campaign.expected")


def open_page_campaign(name):
    database = PAGE_FIXTURE["indexed_db"]
    [expected_id] = (item["id"] for item in database["campaigns"] if item["name"] == name)
    documents = {
        key: text
        for (campaign_id, key), text in database["documents"]
        if campaign_id == expected_id
    }
    return RpcClient(documents=documents), PAGE_FIXTURE["expected"][name]


def open_roll20_table():
    documents = decode_table(ROLL20_FIXTURE["storage"], ROLL20_FIXTURE["game"]["id"])
    return RpcClient(documents=documents, has_read_only_sheets=True), ROLL20_FIXTURE["expected"]


TABLE_OPENERS = {
    "file": open_campaign_file,
    "roll20": open_roll20_table,
    **{f"page: {name}": partial(open_page_campaign, name) for name in PAGE_FIXTURE["expected"]},
}


@pytest.fixture(params=TABLE_OPENERS)
def saved_table(request):
    """A client that has opened the table, and the table's recording."""
    return TABLE_OPENERS[request.param]()


def test_saved_table_opens_whole_with_recorded_state(saved_table):
    client, expected = saved_table
    assert_observations(observe_state(client), expected["opened"])
    assert Table.loads(client.export_campaign()).problems == []
    assert client.get_records("damaged/") == {}


def test_saved_table_continues_as_recorded(saved_table):
    client, expected = saved_table
    steps = expected["continuation"]
    replay_steps(client, observe_state, expected["opened"], steps, should_reload=True)


def test_saved_table_undoes_every_action_as_recorded(saved_table):
    client, expected = saved_table
    replay_steps(client, observe_state, expected["opened"], expected["undo"], should_reload=False)
    with pytest.raises(RequestRejectedError, match="nothing to undo"):
        client.run_command("/unnerved undo")


def test_campaign_keeps_its_name_cues_and_secrets():
    table = Table.loads(CAMPAIGN)
    assert (table.name, table.problems) == ("The Drowned Abbey", [])
    player_text = str(table.get_player_view()) + table.get_recap()
    assert "The Door" in player_text
    assert [text for text in ("The Whisper", "The Mirror", "drunk") if text in player_text] == []
    result = table.run("/morale Sly event=the-idol", dice=[2])
    assert "Sly can hear The Idol breathing." in result["text"]


def test_long_campaign_recaps_its_deleted_cards():
    table = Table.loads(LONG_CAMPAIGN)
    assert (table.problems, table.status("Ada")["fear"]) == ([], 3)
    recap = table.get_recap()
    assert recap.index("The First Door") < recap.index("The Last Door")
    assert "The Whisper" not in recap
    table.run("/unnerved undo")
    assert table.status("Ada")["fear"] == 2


def test_roll20_table_never_counts_its_counted_roll_again():
    client, _ = open_roll20_table()
    client.run_command("/unnerved undo")
    roll = ROLL20_FIXTURE["counted_roll"]
    game = create_game({"Ada": "alice"}, {"gm": "Judge", "alice": "Alice"})
    game["journal"][0]["source"] = f"roll20:{ROLL20_FIXTURE['game']['characters'][0]['id']}"
    send_roll = partial(
        client.request,
        "process_chat_roll",
        player_id="alice",
        formula=roll["text"].partition("/roll ")[2],
        results=roll["results"],
        is_history=False,
        seconds_since_request=10,
        game=game,
    )
    send_roll(id=roll["id"])
    assert client.get_status("Ada")["fear"] == 0
    send_roll(id="-AnotherRoll")
    assert client.get_status("Ada")["fear"] == 1
