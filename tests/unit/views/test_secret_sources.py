"""A secret check's source, an immunity's reason, and revealing them."""

import json

import pytest

from py_rules import Table
from py_rules.i18n.formatter import format_message
from tests.support.buttons import find_buttons
from tests.support.paths import FIXTURES
from tests.support.tables import (
    PHOBIA,
    assert_command_rejected,
    create_dcc_text,
    create_risus_text,
    create_stat_line,
    create_table,
    get_row_names,
)

SOURCE = "The Doppelganger"
SECRET_CHECK = f'/morale party source="{SOURCE}" secret'
# Ada gets a phobia of the source for two days, and Ben passes.
SECRET_CHECK_DICE = [1, PHOBIA, 1, 2, 20]


@pytest.fixture
def table():
    texts = create_dcc_text(), create_dcc_text("Ben"), create_stat_line("Lurker")
    table = create_table(*texts, create_risus_text())
    table.run("/unnerved set Lurker hidden=yes")
    return table


def is_shown(table, text):
    return text in json.dumps(table.get_player_view())


def get_public_labels(table, panel_index=0):
    panel = table.get_player_view()["board"]["panels"][panel_index]
    return [format_message(condition["label"]) for condition in panel["conditions"]]


def find_command(card, label):
    [button] = (item for item in find_buttons(card) if format_message(item["label"]) == label)
    return button["command"]


def test_players_see_the_penalty_without_the_source(table):
    table.run(SECRET_CHECK, SECRET_CHECK_DICE)
    assert get_public_labels(table) == ["Afraid", "Phobia (the horror)"]


@pytest.mark.parametrize(
    "command",
    [
        "/unnerved time days=2",
        f'/fear safe party source="{SOURCE}"',
        "/madness present Ada off",
        "/madness embrace Ada",
        "/madness cure Ada hands=4",
        "/madness veto Ada",
        f'/madness add Ben kind=mania source="{SOURCE}"',
    ],
)
def test_later_open_card_does_not_name_a_secret_source(table, command):
    table.run(SECRET_CHECK, SECRET_CHECK_DICE)
    table.run(command)
    assert not is_shown(table, SOURCE)


@pytest.mark.parametrize(
    "command", [f'/fear reveal source="{SOURCE}"', f'/morale Ben source="{SOURCE.upper()}"']
)
def test_source_is_public_once_revealed_or_named_by_an_open_check(table, command):
    table.run(SECRET_CHECK, SECRET_CHECK_DICE)
    table.run(command)
    assert get_public_labels(table) == [f"Afraid of {SOURCE}", f"Phobia ({SOURCE})"]


def test_one_button_reveals_a_secret_card_and_its_source_until_undone(table):
    [card] = table.run(SECRET_CHECK, SECRET_CHECK_DICE)["cards"]
    table.run(find_command(card, "Show players"))
    assert get_row_names(table.get_player_view()["cards"][-1]) == ["Ada", "Ben"]
    assert get_public_labels(table)[0] == f"Afraid of {SOURCE}"
    table.run("/unnerved undo")
    assert not is_shown(table, SOURCE)


def test_revealing_a_card_keeps_a_hidden_character_secret_unless_confirmed(table):
    [card] = table.run("/morale Ada Lurker secret", [2, 2])["cards"]
    [card] = table.run(find_command(card, "Show players"))["cards"]
    assert [row.get("secret", False) for row in card["rows"]] == [False, True]
    assert not is_shown(table, "Lurker")
    table.run(find_command(card, "Show hidden rows"))
    assert is_shown(table, "Lurker")


@pytest.mark.parametrize("command", ["/unnerved set Ada note=Spy", "/unnerved cue Ada text=Spy"])
def test_private_card_cannot_be_revealed(table, command):
    [card] = table.run(command)["cards"]
    assert_command_rejected(table, f"/unnerved reveal card={card['id']}", "nothing that can be")


def test_immunity_reason_is_shown_to_the_gm_alone(table):
    table.run('/unnerved set Ada immune="she is the doppelganger"')
    assert "she is the doppelganger" in table.run("/morale party", [20])["text"]
    assert not is_shown(table, "doppelganger")
    assert format_message(table.get_player_view()["cards"][0]["rows"][1]["verdict"]) == "Immune"


def test_requested_check_in_secret_play_does_not_show_the_horror_dice(table):
    table.run("/sanity lose Bo 4 contest=no")
    table.run("/sanity Bo tn=10 ask")
    table.run("/unnerved answer", [1, 1, 1, *[6] * 5, 1, 1, 1, *[6] * 5, 1, 1, *[6] * 5, 1])
    [row] = table.get_player_view()["cards"][-1]["rows"]
    assert (row["tone"], row["roll"]["results"], row["details"]) == ("mad", [1, 1, 1], [])


def test_prompt_is_not_badged_secret_and_loses_its_note_once_rolled(table):
    table.run("/morale Ada every=day", [20])
    prompt = table.run("/unnerved time days=1")["cards"][-1]
    assert prompt["prompt"]
    [rolled] = table.run("/unnerved answer", [20])["cards"]
    assert (rolled["secret"], rolled["notes"]) == (False, [])


def test_format_1_source_is_secret_if_its_check_was():
    """Version 1.0.0 wrote the file: a secret check against `SOURCE`, then an open one."""
    text = (FIXTURES / "format-1/campaign-secret-source.json").read_text(encoding="utf-8")
    table = Table.loads(text)
    assert get_public_labels(table) == ["Afraid of The Idol", "Afraid", "Phobia (the horror)"]
    assert SOURCE in table.run("/unnerved status Ada")["text"]
    for _ in range(5):
        assert not is_shown(table, "oppelganger")
        table.run("/unnerved undo")
        table = Table.loads(table.dumps())
    assert get_public_labels(table) == []


@pytest.mark.parametrize("dice", [[6] * 5, [1] * 5])
def test_open_commands_look_the_same_with_and_without_a_secret_pumped_check(table, dice):
    table.run("/sanity mode open")
    control = Table.loads(table.dumps())
    table.run("/sanity Bo 10 pump=2 contest=no secret", dice)
    control.run("/unnerved set Ada note=Limps")  # it also takes one card id
    for command in ("/unnerved time days=1", "/sanity advance Bo", "/sanity rest Bo"):
        assert table.get_player_view() == control.get_player_view()
        table.run(command)
        control.run(command)
    assert table.get_player_view() == control.get_player_view()


def test_hidden_member_does_not_shrink_the_die_that_a_mob_shares(table):
    table.run("/unnerved set Lurker fear=2")
    [card] = table.run("/morale Ada Lurker once", [20])["cards"]
    assert card["rows"][0]["roll"]["faces"] == 20
