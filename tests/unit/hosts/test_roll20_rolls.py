"""Which rolls in Roll20's chat answer a request, and what a player is told about the others."""

import itertools
import json
import re

import pytest

from py_rules.i18n.formatter import format_message
from tests.support.roll20_chat import create_game, format_rows, list_buttons
from tests.support.roll20_game import PC_ATTRIBUTES, Roll20Game
from tests.support.rpc_client import RpcClient
from tests.support.sheets import OFFICIAL_SHEET, create_roll20_export
from tests.support.tables import create_dcc_text, create_risus_text, create_stat_line

PLAYERS = {"gm": "Judge", "alice": "Alice", "bob": "Bob", "eve": "Eve"}
CONTROLLERS = {"Ada": "alice", "Ben": "bob", "Cal": "bob", "Mule": "all", "Bo": "bob", "Orc": ""}


class ChatTable:
    """A table whose players press the newest button with a label, or type a roll."""

    def __init__(self, *character_texts, game=None):
        self.client = RpcClient(*character_texts, has_read_only_sheets=True)
        self.game = game or create_game(CONTROLLERS, PLAYERS)
        self.messages = []
        self._roll_numbers = itertools.count()

    def run_command(self, command, dice=None):
        response = self.client.run_command(command, dice, include_chat_report=True)
        self.messages += response["chat_report"]["messages"]
        return response["chat_report"]["messages"]

    def find_formula(self, name, label_prefix="Roll"):
        commands = [
            roll["command"]
            for message in self.messages
            for row in message["rows"]
            for roll in row.get("rolls", ())
            if row["label"] == name and format_message(roll["label"]).startswith(label_prefix)
        ]
        return commands[-1].removeprefix("/roll ")

    def create_roll(self, player_id, formula, results):
        return {
            "id": f"roll{next(self._roll_numbers)}",
            "player_id": player_id,
            "formula": formula,
            "results": results,
            "is_history": False,
            "seconds_since_request": 10,
            "game": self.game,
        }

    def send_roll(self, player_id, formula, results, **overrides):
        """Return the chat's messages or, for an ignored roll, the text of the GM's notice."""
        fields = self.create_roll(player_id, formula, results)
        response = self.client.request("process_chat_roll", **fields | overrides)
        if "notice" in response:
            return response["notice"] and format_message(response["notice"])
        self.messages += response["chat_report"]["messages"]
        return response["chat_report"]["messages"]

    def get_verdict(self, player_id, formula, results, **overrides):
        """Return the name and the first line of the public result."""
        message = self.send_roll(player_id, formula, results, **overrides)[0]
        assert message["is_public"], format_rows(message)
        return tuple(format_rows(message)[0][:2])

    def get_refusal(self, player_id, formula, results, **overrides):
        """Return the reason, after asserting that only the roller is told and no card changes."""
        records = self.client.get_records("card", "character", "index")
        [message] = self.send_roll(player_id, formula, results, **overrides)
        assert (message["is_public"], message["recipient"]) == (False, PLAYERS[player_id])
        assert self.client.get_records("card", "character", "index") == records
        return format_rows(message)[0][1]


@pytest.fixture
def table():
    table = ChatTable(
        create_dcc_text("Ada", will=2),
        *map(create_dcc_text, ["Ben", "Cal", "Mule"]),
        create_stat_line("Orc"),
        create_risus_text("Bo"),
    )
    table.run_command("/morale Ada Ben Cal Mule Orc ask")
    return table


def test_players_roll_answers_for_its_character_under_their_name(table):
    assert table.find_formula("Ada") == "1d20+2 U7.1 Ada"
    assert table.get_verdict("alice", table.find_formula("Ada"), [9]) == ("Ada", "Holds (11)")
    assert table.client.request("get_history")["lines"][0]["by"] == "Alice"
    [message] = table.run_command("/unnerved answer", [15, 15, 15, 15])
    assert format_rows(message) == [["Holds", "Ben (15), Cal (15), Mule (15), Orc (15)"]]


@pytest.mark.parametrize(
    "formula", ["1d20+99 U7.1 Ada", "d20 u7.1", "1D20 + 5 - 1 Ben U7.1", "1d20[U7.1]"]
)
def test_only_die_and_tag_are_read(table, formula):
    assert table.get_verdict("alice", formula, [5]) == ("Ada", "Afraid (7)")


@pytest.mark.parametrize(
    ("formula", "results"),
    [
        ("1d30", [15]),
        ("1d16", [15]),
        ("2d20", [15, 15]),
        ("2d20kh1", [3, 15]),
        ("1d20r<10", [15]),
        ("1d20!", [15]),
        ("1d20+1d4", [15, 2]),
        ("1d20 +1 +1d4", [15, 2]),
        ("1d20", [21]),
        ("1d20", [0]),
        ("20", []),
        ("1d" + "9" * 5000, [15]),
    ],
    ids=lambda value: str(value)[:20],
)
def test_wrong_dice_are_refused_with_the_right_roll(table, formula, results):
    assert "must be 1d20" in table.get_refusal("alice", f"{formula} U7.1", results)
    assert list_buttons(table.messages[-1]) == [("Roll d20 +2", "/roll 1d20+2 U7.1 Ada")]


def test_die_that_shrank_after_the_request_is_asked_for_again(table):
    old_formula = table.find_formula("Ada")
    table.run_command("/morale Ada", [2])
    assert "must be 1d16" in table.get_refusal("alice", old_formula, [15])
    assert table.get_verdict("alice", table.find_formula("Ada"), [15]) == ("Ada", "Holds (17)")


def test_roll_counts_only_from_controller_or_gm(table):
    assert "controls Ada" in table.get_refusal("bob", table.find_formula("Ada"), [15])
    assert "controls Orc" in table.get_refusal("bob", "1d20 U7.5", [15])
    assert table.get_verdict("eve", table.find_formula("Mule"), [15])[0] == "Mule"
    assert table.get_verdict("gm", table.find_formula("Ada"), [15])[0] == "Ada"


def test_without_journal_only_gm_can_roll(table):
    table.game |= {"journal": [], "players": None}
    [refusal] = table.send_roll("alice", table.find_formula("Ada"), [15])
    assert not refusal["is_public"]
    assert "recipient" not in refusal
    assert table.get_verdict("gm", table.find_formula("Ada"), [15])[0] == "Ada"


def test_second_roll_is_refused(table):
    formula = table.find_formula("Ada")
    table.send_roll("alice", formula, [3])
    assert "first roll stands" in table.get_refusal("alice", formula, [20])


@pytest.mark.parametrize("results", [[15], [21]])
def test_message_is_processed_once_across_undo_reload_and_export(table, results):
    formula = table.find_formula("Ada")
    assert table.send_roll("alice", formula, results, id="same")
    if results == [15]:
        table.run_command("/unnerved undo")
    table.client = RpcClient.from_campaign_file(table.client.copy().export_campaign())
    for is_history in (False, True):
        assert table.send_roll("alice", formula, results, id="same", is_history=is_history) is None
    assert table.get_verdict("alice", formula, [15])[0] == "Ada"


def test_history_never_counts_and_is_explained_only_if_roll_is_still_needed(table):
    formula = table.find_formula("Ada")
    assert "roll again" in table.get_refusal("alice", formula, [15], is_history=True)
    table.send_roll("alice", formula, [15])
    for old_formula in (formula, "1d20 U99.1", "1d20", "1d20 Ben", "2d1"):
        assert table.send_roll("bob", old_formula, [15], is_history=True) is None


def test_withdrawn_request_is_refused(table):
    table.run_command("/unnerved set Ada dead=yes")
    assert "no longer asked" in table.get_refusal("alice", "1d20 U7.1", [15])
    table.run_command("/unnerved undo card=7")
    assert "no longer asked" in table.get_refusal("bob", "1d20 U7.2", [15])


@pytest.mark.parametrize(
    ("formula", "overrides", "notice"),
    [
        ("1d20 U99.1", {}, "not at this table"),
        ("1d20 U1.1", {}, "not at this table"),
        ("1d20 U7.99", {}, "not at this table"),
        ("1d20 U7.1", {"id": ""}, "did not say who"),
        ("1d1", {}, "may have tried to burn"),
    ],
)
def test_unmatched_answer_is_reported_only_to_this_gm(table, formula, overrides, notice):
    assert notice in table.send_roll("eve", formula, [1], seconds_since_request=999, **overrides)


def test_plain_roll_answers_for_players_only_waiting_character(table):
    assert "must be 1d20" in table.get_refusal("alice", "1d16", [15])
    assert table.get_verdict("alice", "1d20+2", [15])[0] == "Ada"
    assert table.send_roll("alice", "1d20", [15]) is None
    assert table.get_verdict("eve", "1d20", [15])[0] == "Mule"


def test_plain_roll_of_player_with_several_characters_needs_a_name(table):
    assert "which character" in table.get_refusal("bob", "1d20", [15])
    assert len(list_buttons(table.messages[-1])) == 2
    assert "controls Ada" in table.get_refusal("bob", "1d20 Ada", [15])
    assert table.get_verdict("bob", "1d20 cal", [15])[0] == "Cal"
    assert table.get_verdict("bob", "1d20", [15])[0] == "Ben"


@pytest.mark.parametrize(
    ("player_id", "formula", "seconds"),
    [
        ("alice", "1d20 to hit", 10),
        ("alice", "1d20 Ada attacks", 10),
        ("alice", "1d20", 301),
        ("alice", "1d20", -1),
        ("gm", "1d20", 10),
    ],
)
def test_unrelated_roll_is_ignored(table, player_id, formula, seconds):
    assert table.send_roll(player_id, formula, [15], seconds_since_request=seconds) is None


def test_preview_reports_only_a_roll_that_would_count_and_changes_nothing(table):
    def is_answer(roll):
        return table.client.request("preview_chat_roll", **roll)["is_answer"]

    roll = table.create_roll("alice", table.find_formula("Ada"), [9])
    assert [is_answer(roll), is_answer(roll)] == [True, True]
    assert not is_answer(roll | {"player_id": "bob"})
    assert not is_answer(roll | {"formula": "1d20 attack"})
    table.client.request("process_chat_roll", **roll)
    assert not is_answer(roll)


def create_namesake_table(*controller_ids):
    exports = (create_roll20_export(OFFICIAL_SHEET, name="Tom", oldId=f"-N{n}") for n in (1, 2))
    table = ChatTable(*map(json.dumps, exports))
    source_ids = table.client.request("get_source_ids").values()
    table.game["journal"] = [
        {"source": source_id, "name": "Tom", "controller_ids": [player_id]}
        for source_id, player_id in zip(source_ids, controller_ids, strict=True)
    ]
    table.run_command("/morale party ask")
    return table


def test_player_of_numbered_namesake_is_given_own_button_and_can_use_sheets_name():
    table = create_namesake_table("alice", "bob")
    [refusal] = table.send_roll("bob", table.find_formula("Tom"), [15])
    own_command = f"/roll {table.find_formula('Tom#2')}"
    assert [command for _, command in list_buttons(refusal)] == [own_command]
    assert table.get_verdict("bob", "1d20 Tom", [15])[0] == "Tom#2"


def test_repeated_name_does_not_answer_for_players_other_namesake():
    table = create_namesake_table("bob", "bob")
    assert table.get_verdict("bob", "1d20 Tom", [15])[0] == "Tom"
    assert table.send_roll("bob", "1d20 Tom", [15]) is None


def test_token_without_sheet_gives_control_unless_a_sheet_does():
    game = Roll20Game()
    table = ChatTable(game=create_game({"Ada": "alice", "Orc": ""}, PLAYERS))
    table.client = game.client
    game.add_sheet("Ada", PC_ATTRIBUTES, is_controlled=True)
    game.add_sheet("Orc")
    game.client.run_command("/morale new name=Dog will=0")
    token_ids = [game.add_token("", name=name, controller_ids=["eve"]) for name in ("Dog", "Ada")]
    token_ids.append(game.add_token("Orc", controller_ids=["eve"]))
    game.list_targets(selected=token_ids)
    table.run_command("/morale Dog Ada Orc ask")

    for name in ("Ada", "Orc"):
        assert f"controls {name}" in table.get_refusal("eve", f"1d20 {name}", [15])
    cue = {"who": game.client.get_status("Dog")["id"], "name": "Dog", "text": "Run"}
    [route] = game.client.request("route_cues", cues=[cue], game=table.game)["routes"]
    assert route["message"]["recipient"] == "Eve"
    game.edit_token(token_ids[0], controller_ids=["bob"])
    assert "controls Dog" in table.get_refusal("eve", table.find_formula("Dog"), [15])
    assert table.get_verdict("bob", "1d20", [15]) == ("Dog", "Holds (15)")


def test_funnel_of_namesakes_and_odd_names_gets_distinct_safe_lines():
    names = ["Tom", "Tom", 'Jo "Rat" (2nd) [[1d6]]', "d6+U1.2 #x @{y} %{z}", "李四", "???"]
    texts = [
        json.dumps(create_roll20_export(OFFICIAL_SHEET, name=name, oldId=f"-N{index}"))
        for index, name in enumerate(names)
    ]
    table = ChatTable(*texts)
    source_ids = table.client.request("get_source_ids")
    table.game["journal"] = [
        {"source": source_id, "name": name, "controller_ids": ["bob" if index else "alice"]}
        for index, (source_id, name) in enumerate(zip(source_ids.values(), names, strict=True))
    ]
    commands = [command for _, command in list_buttons(table.run_command("/morale party ask")[0])]
    assert all(re.fullmatch(r"/roll [\w+. -]+", command) for command in commands)
    formulas = [command.removeprefix("/roll ") for command in commands]
    assert "controls Tom" in table.get_refusal("bob", formulas[0], [20])
    for index, formula in reversed(list(enumerate(formulas))):
        table.get_verdict("bob" if index else "alice", formula, [10 + index])
    rows = table.client.get_gm_view()["cards"][-1]["rows"]
    assert {row["who"]: row["roll"]["results"][0] for row in rows} == dict(
        zip(source_ids, itertools.count(10))
    )


def test_natural_one_rolls_its_madness_at_once(table):
    assert table.get_verdict("alice", table.find_formula("Ada"), [1]) == ("Ada", "Madness (3)")
    assert len(table.client.get_status("Ada")["madness"]) == 1


def test_players_roll_is_first_of_a_series(table):
    table.run_command("/morale Ada ask times=3")
    table.send_roll("alice", table.find_formula("Ada"), [17])
    [row] = table.client.get_gm_view()["cards"][-1]["rows"]
    details = [text for text in map(format_message, row["details"]) if text.startswith("Check")]
    assert (details[0], len(details)) == ("Check 1 passed (d20: 17 +2 = 19)", 3)


def test_player_burns_offered_luck_once(table):
    table.send_roll("alice", table.find_formula("Ada"), [6])
    formula = table.find_formula("Ada", "Burn 3 Luck")
    assert "controls Ada" in table.get_refusal("bob", formula, [1, 1, 1])
    assert "not open" in table.get_refusal("alice", "1d1 U7.1b1", [1])
    assert table.get_verdict("alice", formula, [1, 1, 1]) == ("Ada", "Holds (11)")
    assert "not open" in table.get_refusal("alice", formula, [1, 1, 1])
    assert table.client.get_status("Ada")["abilities"]["lck"] == 7


def test_thief_rolls_own_luck_dice_once(table):
    table.run_command("/unnerved set Ada luck-die=4")
    table.send_roll("alice", table.find_formula("Ada"), [4])
    formula = table.find_formula("Ada", "Burn 2 Luck: 2d4")
    assert "must be 2d4" in table.get_refusal("alice", "2d6 U7.1b2", [4, 4])
    assert table.get_verdict("alice", formula, [1, 2]) == ("Ada", "Afraid (9)")
    assert "not open" in table.get_refusal("alice", formula, [4, 4])
    assert table.client.get_status("Ada")["abilities"]["lck"] == 8


def test_halflings_player_burns_for_an_ally(table):
    table.run_command("/unnerved set Ben luck-bonus=2")
    table.send_roll("alice", table.find_formula("Ada"), [5])
    formula = table.find_formula("Ada", "Ben burns 2 Luck")
    assert "controls Ben" in table.get_refusal("alice", formula, [1, 1])
    assert table.get_verdict("bob", formula, [1, 1]) == ("Ada", "Holds (11)")
    assert [table.client.get_status(name)["abilities"]["lck"] for name in ("Ada", "Ben")] == [10, 8]


def test_risus_pool_must_match_the_chosen_pump(table):
    request, _ = table.run_command("/sanity Bo tn=20 ask")
    labels = [label for label, _ in list_buttons(request)]
    assert labels == ["Roll 3d6", "Pump 1: 4d6", "Pump 2: 5d6", "Pump 3: 6d6"]
    assert "must be 3d6" in table.get_refusal("bob", "5d6 U8.6", [5] * 5)
    assert "not open" in table.get_refusal("bob", "7d6 U8.6p4", [5] * 7)
    [message] = table.send_roll("bob", table.find_formula("Bo", "Pump 2"), [5] * 5)
    assert format_rows(message) == [["Bo", "Holds (25)", "Pumped: 2 dice drained"]]


def test_character_without_dice_can_still_answer(table):
    table.run_command("/sanity Bo tn=3 pump=3", [6] * 6)
    table.run_command("/sanity Bo tn=3 ask contest=no")
    assert table.get_verdict("bob", table.find_formula("Bo", "No dice"), [1]) == ("Bo", "Shaken")


def test_secret_play_keeps_tally_and_contest_for_gm(table):
    table.run_command("/sanity Bo tn=20 ask contest=rounds")
    public_message, whisper = table.send_roll("bob", table.find_formula("Bo"), [1, 2, 3])
    assert format_rows(public_message)[0] == ["Bo", "Shaken (6)"]
    assert "Loses 1: Tally 11 of 12" in format_rows(whisper)[0]
    commands = dict(list_buttons(whisper))
    assert list(commands) == ["Play a round", "Settle it"]
    assert table.run_command(commands["Settle it"], [1, 6, 6, 6])


def test_secret_pump_changes_neither_request_nor_acceptance(table):
    table.run_command("/sanity mode open")
    table.run_command("/sanity Bo tn=3 pump=2 secret", [6] * 5)
    table.run_command("/sanity Bo tn=3 ask")
    formula = table.find_formula("Bo")
    assert formula.startswith("3d6 ")
    assert table.get_verdict("bob", formula, [4, 5, 6]) == ("Bo", "Holds (4)")


def test_hidden_row_and_secret_check_cannot_be_found_by_rolling(table):
    table.run_command("/unnerved set Ben hidden=yes")
    table.run_command("/morale Ada secret", [5])
    for formula in ("1d20 U7.2", "1d20 U9.1", "1d20 U9.1b4", "1d20 U10.1"):
        assert "not at this table" in table.send_roll("bob", formula, [15])
