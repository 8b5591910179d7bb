"""The sentences of the history and the recap."""

import pytest

from py_rules.i18n.formatter import format_message
from tests.support.rpc_client import RpcClient
from tests.support.tables import create_dcc_text, create_risus_text, create_table


def get_newest_history_text(client):
    return format_message(client.request("get_history")["lines"][0]["lines"])


@pytest.mark.parametrize(
    ("commands", "expected"),
    [
        (
            [("/morale Ada", [5])],
            "Ada rolled 5 on d20 (+0 = 5) and took fright. Actions and saves on d16.",
        ),
        ([("/sanity Bo 5", [1, 2, 3])], "Bo rolled 1 + 2 + 3 = 6 on 3d6 and held firm."),
        ([("/unnerved set Ada dead=yes", [])], "Ada died."),
        ([("/fear safe Ada source=Idol", [])], "Ada: Skipped. Was not afraid of Idol."),
        ([("/unnerved set Ada player=Sam", [])], "The GM made a change to Ada. Player: Sam."),
        ([("/unnerved cue Bo text=Hush.", [])], "Bo got a private cue: “Hush.”"),
        ([("/sanity advance Bo", [])], "Bo earned 1 die. Tally 13 of 13, Cliché 3."),
        (
            [("/madness add Ada kind=paranoia", [1]), ("/unnerved time days=1", [])],
            "Ada got over a madness: Paranoia. Actions and saves on d20.",
        ),
        (
            [("/morale Ada", [5]), ("/morale reroll Ada", [15])],
            "Ada rolled 15 on d20 (+0 = 15) and held firm.",
        ),
    ],
)
def test_history_line_is_in_plain_sentences(commands, expected):
    client = RpcClient(create_dcc_text(), create_risus_text("Bo"))
    for command, dice in commands:
        client.run_command(command, dice)
    assert get_newest_history_text(client) == expected


def test_contest_round_does_not_repeat_the_loss_or_earlier_rounds():
    client = RpcClient(create_risus_text("Bo"))
    client.run_command("/sanity Bo 10 contest=rounds", [1, 1, 1])
    for _ in range(2):
        client.run_command("/sanity round Bo", [3, 1, 1, 1])
        assert get_newest_history_text(client) == "Bo: Round tied, 3 (1 + 1 + 1) to 3 (3)."


def test_recap_joins_the_names_of_one_result():
    table = create_table(*map(create_dcc_text, ("Ada", "Ben", "Cat")))
    table.run("/morale party", [5, 5, 5])
    assert "- Ada, Ben and Cat took fright.\n" in table.get_recap()


def test_recap_omits_the_recovery_of_a_dead_character():
    table = create_table(create_dcc_text())
    table.run("/madness add Ada kind=paranoia", [1])
    table.run("/unnerved set Ada dead=yes")
    table.run("/unnerved time days=1")
    assert "got over" not in table.get_recap()


def test_recap_omits_a_result_that_the_gm_has_not_revealed():
    table = create_table(create_risus_text("Bo"))
    table.run("/sanity mode open")
    table.run("/sanity lose Bo 12 contest=no")
    assert "Tally lost" not in table.get_recap()
    table.run("/sanity reveal Bo")
    assert "Bo went insane for good" in table.get_recap()


def test_series_without_a_failure_says_that_all_passed():
    result = create_table(create_dcc_text()).run("/morale Ada times=2", [20, 20])
    assert "Passed 2 of 2" in result["text"]


def test_edit_names_its_values_with_messages():
    table = create_table(create_risus_text())
    text = table.run("/unnerved set Bo immune=on for=hour insane=temporary")["text"]
    for line in ("Immune: yes", "For how long: An hour", "Insanity: Temporarily insane"):
        assert line in text
