"""Prepared frights, and the board's list of active ones."""

import pytest

from py_rules.i18n.formatter import format_message
from tests.support.buttons import build_command, find_buttons
from tests.support.rpc_client import RpcClient
from tests.support.tables import (
    assert_command_rejected,
    assert_status,
    create_dcc_text,
    create_table,
    get_status_values,
)

IDOL = '/morale event name="The Idol" dc=13 every=round cue="{name} hears {source} hum."'


@pytest.fixture
def table():
    table = create_table(create_dcc_text(), create_dcc_text("Ben"))
    table.run(IDOL)
    return table


@pytest.fixture
def client():
    return RpcClient(create_dcc_text(), create_dcc_text("Ben"), create_dcc_text("Cat"))


def get_frights(client):
    frights = client.get_gm_view()["board"]["frights"]
    return {format_message(fright["label"]): fright for fright in frights}


def get_command(owner, label):
    [button] = [item for item in find_buttons(owner) if format_message(item["label"]) == label]
    return build_command(button)


@pytest.mark.parametrize("event", ["the-idol", '"The Idol"', "idol"])
def test_fright_gives_source_dc_repeat_and_cue(table, event):
    text = table.run(f"/morale party event={event}", dice=[12, 13])["text"]
    assert text.startswith("Morale check: The Idol, DC 13, Every round")
    assert text.count("hears The Idol hum.") == text.count("Ada hears The Idol hum.") == 1
    assert get_status_values(table, "fear", "Ada", "Ben") == [1, 0]
    assert "DC 13" in table.run("/unnerved time rounds=1")["text"]


def test_options_override_the_fright(table):
    text = table.run("/morale Ada event=idol dc=5 source=Eye every=none harder=1", dice=[6])["text"]
    assert text.splitlines()[0] == "Morale check: Eye, DC 6 (1 harder)"


def test_editing_a_fright_keeps_the_values_that_are_not_given(table):
    table.run('/morale event id=the-idol name="The Eye" dc="" every=""')
    table.run("/morale rules dc=8")
    text = table.run('/morale Ada event="the eye"', dice=[7])["text"]
    assert text.splitlines()[0] == "Morale check: The Eye, DC 8"
    assert "Ada hears The Eye hum." in text


def test_removed_fright_is_unknown_until_the_removal_is_undone(table):
    table.run("/morale event id=the-idol remove")
    assert_command_rejected(table, "/morale Ada event=the-idol", "none has been prepared")
    table.run("/unnerved undo")
    assert "DC 13" in table.run("/morale Ada event=the-idol", dice=[20])["text"]


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ('/morale event name=Pit cue="{who} falls."', "cannot fill in {who}"),
        ('/morale event name=" "', "name"),
        ('/morale event id=pit name="the idol"', "already called"),
        ("/morale Ada event=idle", "There is no event “idle”"),
    ],
)
def test_invalid_fright_is_rejected(table, command, message):
    assert_command_rejected(table, command, message)


def test_placeholder_in_a_name_stays_text(table):
    table.run('/unnerved set Ada name="{source}"')
    assert "{source} hears The Idol" in table.run("/morale @c1 event=idol", dice=[2])["text"]


def test_check_is_saved_as_a_fright_from_its_card(table):
    [card] = table.run("/morale Ada source=Pit dc=14 harder=1 every=day", dice=[20])["cards"]
    table.run(get_command(card, "Save as a fright"))
    text = table.run("/morale Ben event=pit", dice=[20])["text"]
    assert text.startswith("Morale check: Pit, DC 15, Every day")


def test_sources_match_without_case_accents_or_article(table):
    for source in ("Idol", "the idol", "An ÍDOL", "l’Idol", "das Idol"):
        table.run(f'/morale Ada source="{source}"', dice=[2])
    assert table.run("/unnerved status Ada")["text"].count("Afraid of") == 1
    table.run('/fear safe Ada source="THE IDOL"')
    assert_status(table, "Ada", fear=0)


def test_two_stored_spellings_of_a_source_are_one_fear(table):
    table.run("/morale Ada source=Idol", dice=[2])
    table.run("/morale Ada source=Other", dice=[2])
    table = type(table).loads(table.dumps().replace("Other", "the idol"))
    assert "Afraid of Idol: −2d" in table.run("/unnerved status Ada")["text"]
    table.run("/morale Ada source=Idol", dice=[2])
    assert_status(table, "Ada", fear=3)


def test_check_again_keeps_the_partys_dc_after_a_monsters_check():
    client = RpcClient(create_dcc_text(), create_dcc_text("Ogre"))
    client.run_command("/unnerved set Ogre npc=yes")
    client.run_command("/morale Ada dc=15 source=Dragon", [2])
    client.run_command("/morale Ogre dc=8 source=Dragon", [20])
    assert "dc=15" in get_command(get_frights(client)["Dragon"], "Check again")


def test_check_again_includes_those_who_passed_and_keeps_the_dc(client):
    client.run_command("/morale Ada Ben source=Ghoul dc=15 bonus=1 secret", [2, 20])
    result = client.run_command(get_command(get_frights(client)["Ghoul"], "Check again"), [13, 13])
    assert [client.get_status(name)["fear"] for name in ("Ada", "Ben", "Cat")] == [2, 1, 0]
    assert result["cards"][0]["open"] is None
    assert result["frights"] == client.get_gm_view()["board"]["frights"]


def test_each_active_fright_keeps_its_own_dc_and_ends_alone(client):
    client.run_command("/morale Ada source=Ghoul dc=15", [2])
    client.run_command("/morale Ada Ben source=Idol dc=7 every=turn", [2, 20])
    frights = get_frights(client)
    assert [format_message(fright["facts"]) for fright in frights.values()] == [
        "DC 15, Ada",
        "DC 7, Every turn, Ada, Ben",
    ]
    client.run_command(get_command(frights["Idol"], "Everyone safe"))
    assert list(get_frights(client)) == ["Ghoul"]
    assert client.get_status("Ada")["fear"] == 1
    assert client.get_player_view()["board"]["frights"] == []


def test_settings_show_only_the_game_being_played(client):
    settings = client.get_gm_view()["board"]["settings"]
    sections = list(dict.fromkeys(format_message(setting["section"]) for setting in settings))
    assert sections == ["Prepared frights", "House rules", "Madness table (d7)"]
