"""Real dice: the grid's cells, corrections, rolled blanks, and pools entered as a sum."""

import pytest

from py_rules.core.dice import DiceRequest
from py_rules.core.entered_dice import parse_dice_entry
from py_rules.errors import UserError
from py_rules.i18n.formatter import format_message
from py_rules.views.card_text import list_card_lines
from tests.support.rpc_client import RpcClient
from tests.support.tables import create_dcc_text, create_risus_text


class GridClient:
    """Keeps the entries of one command, as the dialog does."""

    def __init__(self, command, *character_texts):
        self.client = RpcClient(*character_texts)
        self.command, self.entries = command, {}

    def preview(self, **fields):
        grid = self.client.request(
            "preview_dice", command=self.command, dice_entries=self.entries, **fields
        )
        self.entries |= grid["rolled"]
        return grid

    def list_cells(self, name):
        return next(row["cells"] for row in self.preview()["rows"] if row["name"] == name)

    def describe_row(self, name):
        return [
            (format_message(cell["label"]), self.entries.get(cell["key"], ""))
            for cell in self.list_cells(name)
        ]

    def enter_texts(self, name, *texts, start_index=0):
        for index, text in enumerate(texts, start_index):
            self.entries[self.list_cells(name)[index]["key"]] = text

    def commit(self):
        return self.client.run_command(self.command, dice_entries=self.entries)

    def commit_as_text(self):
        return "\n".join(map(format_message, list_card_lines(self.commit()["cards"][0]["gm"])))


def test_further_dice_appear_before_other_rows_are_entered():
    grid = GridClient("/morale party", create_dcc_text(), create_dcc_text("Ben"))
    grid.enter_texts("Ben", "1")
    assert grid.describe_row("Ada") == [("morale", "")]
    assert grid.describe_row("Ben") == [("morale", "1"), ("which madness", "")]
    assert "dice_requests" in grid.commit()


def test_complete_preview_changes_nothing_until_commit():
    grid = GridClient("/morale Ada", create_dcc_text())
    campaign_before = grid.client.export_campaign()
    grid.enter_texts("Ada", "2")
    assert grid.preview()["is_complete"]
    assert grid.client.export_campaign() == campaign_before
    grid.commit()
    assert grid.client.get_status("Ada")["fear"] == 1


def test_correction_requests_changed_dice_again_and_keeps_other_rows():
    grid = GridClient("/morale party times=2", create_dcc_text(), create_dcc_text("Ben"))
    grid.enter_texts("Ada", "19", "15")
    grid.enter_texts("Ben", "18", "17")
    grid.enter_texts("Ada", "2")
    assert [cell["faces"] for cell in grid.list_cells("Ada")] == [20, 16]
    assert grid.describe_row("Ada") == [("morale", "2"), ("morale, check 2", "")]
    assert grid.describe_row("Ben") == [("morale", "18"), ("morale, check 2", "17")]


@pytest.mark.parametrize("options", ["", "once"])
def test_madness_dice_stay_with_their_check_after_correction(options):
    grid = GridClient(f"/morale Ada Ben times=2 {options}", *map(create_dcc_text, ("Ada", "Ben")))
    for _ in range(2):
        cells = [cell for row in grid.preview()["rows"] for cell in row["cells"]]
        check_key = next(cell["key"] for cell in cells if cell["key"] not in grid.entries)
        grid.entries[check_key] = "1"
        while blank_keys := [
            cell["key"]
            for row in grid.preview()["rows"]
            for cell in row["cells"]
            if cell["key"] not in grid.entries and cell["faces"] <= 10
        ]:
            grid.preview(key_to_roll=blank_keys[0])
    [_, second_key] = [
        cell["key"]
        for cell in grid.list_cells("Ada")
        if cell["faces"] == 7 and "madness" in cell["key"]
    ]
    grid.entries[next(iter(grid.entries))] = "2"
    for cell in grid.preview()["rows"][0]["cells"]:
        grid.entries.setdefault(cell["key"], "1")  # without the madness, the second die may differ
    assert [cell["key"] for cell in grid.list_cells("Ada") if "madness" in cell["key"]] == [
        second_key
    ]


def test_rolled_blanks_are_committed_as_shown():
    grid = GridClient("/sanity party tn=30", create_risus_text("Bo"), create_risus_text("Cy"))
    grid.enter_texts("Bo", "1 2 3")
    assert grid.preview(should_roll_blanks=True)["is_complete"]
    assert grid.preview(should_roll_blanks=True)["rolled"] == {}
    rolled_faces = list(map(int, grid.describe_row("Cy")[0][1].split()))
    rows = grid.commit()["cards"][0]["gm"]["rows"]
    assert {row["name"]: row["roll"]["results"] for row in rows} == {
        "Bo": [1, 2, 3],
        "Cy": rolled_faces,
    }


@pytest.mark.parametrize(
    "text", ["2", "19", "1 2", "1 2 7", "0 1 2", "1 2 3 4", "-5", "x", "9" * 5000]
)
def test_impossible_pool_is_marked_and_is_not_rolled(text):
    grid = GridClient("/sanity Bo tn=5", create_risus_text("Bo"))
    grid.enter_texts("Bo", text)
    assert not grid.preview(should_roll_blanks=True)["is_complete"]
    [cell] = grid.list_cells("Bo")
    assert format_message(cell["error"]) == "Enter a sum from 3 to 18, or 3 dice from 1 to 6."


@pytest.mark.parametrize(
    ("faces", "text", "expected"),
    [
        (1, "1", 1),
        (1, "2", None),
        (10, "0", 10),
        (20, "0", None),
        (20, "3.5", None),
        (100, "00", 100),
        (100, "100", 100),
        (100, "101", None),
    ],
)
def test_single_die_accepts_only_its_faces(faces, text, expected):
    request = DiceRequest("c1", "Ada", "morale", faces)
    if expected:
        assert parse_dice_entry(text, request) == (expected,)
    else:
        with pytest.raises(UserError, match=f"A d{faces} shows 1 to {faces}"):
            parse_dice_entry(text, request)


def test_summed_pool_shows_no_faces_after_reload():
    grid = GridClient("/sanity Bo tn=12", create_risus_text("Bo"))
    grid.enter_texts("Bo", "11", "4", "17")
    text = grid.commit_as_text()
    assert "(3d6 = 11)" in text
    assert "Round won, 17 (3d6) to 4 (4)" in text
    [row] = grid.client.copy().get_gm_view()["cards"][-1]["rows"]
    assert row["roll"] == {"faces": 6, "results": [], "count": 3}
    assert format_message(row["sum"]) == "= 11"


def test_series_mixes_sums_and_faces():
    grid = GridClient("/sanity Bo tn=5 times=2", create_risus_text("Bo"))
    grid.enter_texts("Bo", "18", "1,2+3")
    text = grid.commit_as_text()
    assert "Check 1 passed: 3d6 = 18" in text
    assert "Check 2 passed: 1 + 2 + 3 = 6" in text


def test_luck_dice_accept_their_sum():
    grid = GridClient("/morale burn Ada 2", create_dcc_text())
    grid.client.run_command("/unnerved set Ada luck-die=4")
    grid.client.run_command("/morale Ada", [3])
    grid.enter_texts("Ada", "7")
    grid.commit()
    [row] = grid.client.copy().get_gm_view()["cards"][-1]["rows"]
    assert "Burned 2 Luck for +7" in map(format_message, [*row["lines"], *row["details"]])


def test_dice_entry_accepts_full_width_digits_and_separators():
    request = DiceRequest("c1", "Bo", "sanity", 6, 5)
    assert parse_dice_entry("４，５、６＋１。２", request) == (4, 5, 6, 1, 2)
