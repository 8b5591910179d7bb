"""Dementia counts once, whether or not the player writes it on a Roll20 sheet."""

import json
import random

import pytest

from py_rules.i18n.formatter import format_message
from py_rules.mechanics.dcc.rules.sheet import get_ability_modifier
from tests.support.roll20_storage import read_fixture_documents
from tests.support.rpc_client import RequestRejectedError, RpcClient, find_objects

BASE_SCORES = {"int": 11, "per": 13, "lck": 8}
ATTRIBUTE_NAMES = {
    "official": {"int": "intelligence_total", "per": "personality_total", "lck": "luck_total"},
    "tabbed": {"int": "int", "per": "per", "lck": "luck"},
    "original": {"int": "Intelligence", "per": "Personality", "lck": "Luck"},
}
SCORE_NAMES = {"Intelligence": "int", "Personality": "per", "Luck": "lck"}
SUBTABLE_FACES = {"int": 1, "per": 2, "lck": 3}


class SheetDriver:
    """Ada's sheet in Roll20, and the table that reads it."""

    def __init__(self, variant, **attributes):
        self.variant, self.attributes, self.scores = variant, attributes, dict(BASE_SCORES)
        self.client = RpcClient(self.export_sheet(), has_read_only_sheets=True)

    def export_sheet(self):
        values = {ATTRIBUTE_NAMES[self.variant][key]: score for key, score in self.scores.items()}
        if self.variant == "official":
            values["will_save"] = get_ability_modifier(self.scores["per"])
        else:
            values["ActionDie"] = "d20"
        attribs = [
            {"name": name, "current": value} for name, value in (values | self.attributes).items()
        ]
        character = {"oldId": "-ada", "name": "Ada", "attribs": attribs}
        return json.dumps({"schema_version": 3, "type": "character", "character": character})

    def write_scores(self, **scores):
        """Return the rows of the questions that the GM is whispered."""
        self.scores |= scores
        response = self.client.request("sync_sheets", texts=[{"text": self.export_sheet()}])
        return [row for message in response["question_messages"] for row in message["rows"]]

    def run_command(self, command, dice=None):
        """Return the instructions on the command's cards."""
        cards = self.client.run_command(command, dice)["cards"]
        views = [card["gm"] for card in cards if not card["is_refreshed"]]
        messages = find_objects(views, lambda item: "line.write" in str(item.get("key")))
        return list(map(format_message, messages))

    def answer_question(self, question, *, is_written):
        return self.run_command(question["buttons"][0 if is_written else 1]["command"])

    def add_dementia(self, ability, points):
        self.run_command("/madness add Ada kind=dementia", [SUBTABLE_FACES[ability], points, 1])

    def get_scores(self):
        status = self.client.get_status("Ada")
        return {**status["abilities"], "will": status["will"]}


@pytest.fixture(params=ATTRIBUTE_NAMES)
def sheet(request):
    return SheetDriver(request.param, luck_max=8)


def test_written_dementia_counts_once_and_cure_says_what_to_restore(sheet):
    sheet.run_command("/madness add Ada kind=dementia", [4, 2, 6, 4, 1])
    expected_scores = {"int": 9, "per": 7, "lck": 4, "will": -1}
    assert sheet.get_scores() == expected_scores
    for ability in BASE_SCORES:
        sheet.write_scores(**{ability: expected_scores[ability]})
        assert sheet.get_scores() == expected_scores
    sheet.client = sheet.client.copy()

    instructions = [
        f"Write {name} {BASE_SCORES[key]} on the sheet" for name, key in SCORE_NAMES.items()
    ]
    assert sheet.run_command("/madness cure Ada hands=4") == instructions
    assert sheet.get_scores() == BASE_SCORES | {"will": 1}
    assert sheet.run_command("/unnerved status Ada") == instructions
    sheet.write_scores(**BASE_SCORES)
    assert sheet.get_scores() == BASE_SCORES | {"will": 1}
    assert sheet.run_command("/unnerved status Ada") == []

    sheet.run_command("/unnerved undo")
    assert sheet.get_scores() == expected_scores


def test_unwritten_dementia_ends_without_instruction(sheet):
    sheet.add_dementia("per", 6)
    sheet.write_scores(per=12)
    assert sheet.get_scores()["per"] == 6
    assert sheet.run_command("/madness cure Ada hands=4") == []
    assert sheet.get_scores()["per"] == 12


@pytest.mark.parametrize(
    ("command", "dice"),
    [
        ("/madness cure Ada hands=4", None),
        ("/madness veto Ada", None),
        ("/unnerved time days=1", None),
        ("/unnerved undo", None),
        ("/morale reroll Ada", [15]),
        ("/madness choose Ada kind=paranoia", [1]),
    ],
)
def test_every_ending_says_what_to_restore(command, dice):
    sheet = SheetDriver("tabbed")
    sheet.run_command("/morale Ada", [1, 3, 2, 6, 1])
    sheet.write_scores(per=7)
    assert sheet.run_command(command, dice) == ["Write Personality 13 on the sheet"]
    assert sheet.get_scores() == BASE_SCORES | {"will": 1}


@pytest.mark.parametrize("written_luck", [6, 4, 2], ids=["burn", "dementia", "both"])
def test_burn_and_dementia_each_count_once(sheet, written_luck):
    sheet.add_dementia("lck", 4)
    sheet.run_command("/morale Ada", [8])
    assert sheet.run_command("/morale burn Ada 2") == ["Write Luck 6 on the sheet"]
    sheet.write_scores(lck=written_luck)
    assert sheet.get_scores()["lck"] == 2
    sheet.run_command("/madness cure Ada hands=4")
    assert sheet.get_scores()["lck"] == 6


def test_burn_instruction_keeps_written_dementia(sheet):
    sheet.add_dementia("lck", 4)
    sheet.write_scores(lck=4)
    sheet.run_command("/morale Ada", [8])
    assert sheet.run_command("/morale burn Ada 2") == ["Write Luck 2 on the sheet"]


@pytest.mark.parametrize(
    ("written_scores", "expected_luck", "restored_luck"),
    [([5], 5, 7), ([6, 4], 4, 6), ([6, 9], 9, 11), ([6, 8], 6, 8), ([7], 5, 7)],
)
def test_other_change_on_sheet_survives_cure(sheet, written_scores, expected_luck, restored_luck):
    sheet.add_dementia("lck", 2)
    for score in written_scores:
        sheet.write_scores(lck=score)
    assert sheet.get_scores()["lck"] == expected_luck
    sheet.run_command("/madness cure Ada hands=4")
    assert sheet.get_scores()["lck"] == restored_luck


def test_partly_restored_score_is_not_raised(sheet):
    sheet.add_dementia("per", 6)
    sheet.write_scores(per=7)
    sheet.run_command("/madness cure Ada hands=4")
    for score in (8, 10, 13):
        sheet.write_scores(per=score)
        assert sheet.get_scores() == BASE_SCORES | {"will": 1}


def test_lowered_maximum_is_restored_with_luck():
    sheet = SheetDriver("tabbed", luck_max=8)
    sheet.add_dementia("lck", 4)
    sheet.attributes["luck_max"] = 4
    sheet.write_scores(lck=4)
    [instruction] = sheet.run_command("/madness cure Ada hands=4")
    assert instruction == "Write Luck 8, and a maximum of 8, on the sheet"


def test_will_that_sheet_recomputes_late_counts_once():
    sheet = SheetDriver("official", will_save=1)
    sheet.add_dementia("per", 6)
    for will in (1, -1):
        sheet.attributes["will_save"] = will
        sheet.write_scores(per=7)
        assert sheet.get_scores()["will"] == -1


def test_importing_again_counts_written_dementia_once(sheet):
    sheet.add_dementia("per", 6)
    sheet.scores["per"] = 7
    sheet.client.request("import_characters", texts=[{"text": sheet.export_sheet()}])
    assert sheet.get_scores() == BASE_SCORES | {"per": 7, "will": -1}


@pytest.mark.parametrize("seed", range(5))
def test_scores_do_not_depend_on_when_stacked_losses_are_written(sheet, seed):
    generator, reference = random.Random(seed), SheetDriver(sheet.variant, luck_max=8)
    undoable_count = 0
    for _ in range(25):
        step = generator.choice(["add", "add", "cure", "undo", "write", "write"])
        ability, points = generator.choice(list(BASE_SCORES)), generator.randint(1, 4)
        if step == "write":
            sheet.write_scores(**{ability: reference.get_scores()[ability]})
        elif step != "undo" or undoable_count:
            undoable_count += -1 if step == "undo" else 1
            for driver in (sheet, reference):
                if step == "add":
                    driver.add_dementia(ability, points)
                else:
                    driver.run_command(
                        "/unnerved undo" if step == "undo" else "/madness cure Ada hands=4"
                    )
        assert sheet.get_scores() == reference.get_scores()


@pytest.mark.parametrize(
    ("sheet_luck", "is_written", "expected_luck"),
    [(5, False, 3), (5, True, 5), (6, False, 4), (6, True, 6)],
)
def test_gm_decides_whether_luck_fell_by_burn_or_dementia(
    sheet, sheet_luck, is_written, expected_luck
):
    sheet.add_dementia("lck", 2)
    [question] = sheet.write_scores(lck=sheet_luck)
    assert format_message(question["lines"][0]) == (
        f"The sheet has Luck {sheet_luck}. Does that already include dementia’s loss of 2?"
    )
    sheet.client = sheet.client.copy()
    [panel] = sheet.client.get_gm_view()["board"]["panels"]
    assert question["lines"][0] in [condition["label"] for condition in panel["conditions"]]
    assert "writtenLoss" not in json.dumps(sheet.client.get_player_view())

    sheet.answer_question(question, is_written=not is_written)
    sheet.run_command("/unnerved undo")
    sheet.answer_question(question, is_written=is_written)
    assert (sheet.write_scores(), sheet.get_scores()["lck"]) == ([], expected_luck)
    with pytest.raises(RequestRejectedError, match="no open question"):
        sheet.answer_question(question, is_written=is_written)
    instructions = sheet.run_command("/madness cure Ada hands=4")
    assert sheet.get_scores()["lck"] == expected_luck + 2
    assert instructions == [f"Write Luck {expected_luck + 2} on the sheet"] * is_written


def test_luck_regained_on_sheet_can_leave_dementia_written(sheet):
    sheet.add_dementia("lck", 2)
    sheet.answer_question(*sheet.write_scores(lck=6), is_written=True)
    sheet.answer_question(*sheet.write_scores(lck=8), is_written=True)
    assert sheet.get_scores()["lck"] == 8


def test_sheet_without_maximum_follows_answer_about_luck():
    sheet = SheetDriver("original")
    sheet.add_dementia("lck", 2)
    sheet.answer_question(*sheet.write_scores(lck=6), is_written=False)
    assert sheet.run_command("/madness cure Ada hands=4") == []
    assert sheet.get_scores()["lck"] == 6


def test_only_inexact_fall_in_personality_is_a_question(sheet):
    sheet.add_dementia("per", 4)
    assert sheet.write_scores(per=9) == sheet.write_scores(per=13) == []
    sheet.answer_question(*sheet.write_scores(per=8), is_written=False)
    assert sheet.get_scores() == BASE_SCORES | {"per": 4, "will": -2}


def test_question_ends_when_sheet_is_restored(sheet):
    sheet.add_dementia("lck", 2)
    sheet.write_scores(lck=6)
    sheet.run_command("/madness cure Ada hands=4")
    assert sheet.write_scores(lck=8) == []


@pytest.mark.parametrize("is_written", [True, False])
def test_dementia_from_format_1_is_a_question(is_written):
    client = RpcClient(documents=read_fixture_documents(), has_read_only_sheets=True)
    scores = client.get_status("Cal")["abilities"]
    [message] = client.request("sync_sheets", texts=[])["question_messages"]
    assert (message["is_public"], format_message(message["title"])) == (False, "Cal")
    for row in message["rows"]:
        client.run_command(row["buttons"][0 if is_written else 1]["command"])
    losses = {"int": 6, "per": 2, "lck": 3}
    expected_scores = {key: scores[key] + points * is_written for key, points in losses.items()}
    assert client.get_status("Cal")["abilities"] == expected_scores
    assert client.request("sync_sheets", texts=[])["question_messages"] == []
