"""The preview's questions, and how its answers follow edits to the text."""

import pytest

from py_rules.i18n.formatter import format_message
from py_rules.i18n.message import create_message
from py_rules.importing import entries
from py_rules.importing.formats import parse_characters
from py_rules.parsing.parsed_character import Doubt
from tests.support.import_preview import Preview
from tests.support.paths import ROOT
from tests.support.rpc_client import RequestRejectedError, RpcClient
from tests.support.tables import create_dcc_text, create_risus_text, create_table

FUNNEL = (ROOT / "web/page/samples/dcc-funnel.txt").read_text("utf-8")
REASON = create_message("fact.typed", text="Unclear.")
GHOUL = "Ghoul: Init +1; AC 12; Act 1d20; SV Fort +1, Ref +0, Will +0."


def create_unnamed_text(will):
    return create_dcc_text("", will=will).removeprefix("Name: \n")


@pytest.fixture
def preview_parsed(monkeypatch):
    """Return a function that previews `text` as if its parser had also set `fields`."""

    def preview_parsed(client, text, **fields):
        parsed_entries = [parsed._replace(**fields) for parsed in parse_characters(text)]
        entries.clear_parsed_sources()
        monkeypatch.setattr(entries, "parse_entries", lambda _text: parsed_entries)
        return Preview(client, text)

    yield preview_parsed
    entries.clear_parsed_sources()


def test_unreadable_file_is_named_and_does_not_block_the_others():
    texts = [{"name": "notes.txt", "text": "Milk"}, {"text": create_dcc_text()}]
    client = RpcClient()
    rejected, _ = client.request("preview_import", texts=texts)["candidates"]
    assert format_message(rejected["problem"]).startswith("notes.txt: ")
    assert client.request("import_characters", texts=texts, answers={})["names"] == ["Ada"]


def test_preview_changes_nothing():
    client = RpcClient(create_dcc_text())
    campaign = client.export_campaign()
    Preview(client, create_dcc_text(will=2), GHOUL, **{"as": "update"})
    assert client.export_campaign() == campaign


@pytest.mark.parametrize(
    ("answer", "expected_problem"),
    [("two", "Enter a whole number."), ("1", "Enter a number from 2 to 100.")],
)
def test_invalid_number_keeps_its_question_open(preview_parsed, answer, expected_problem):
    preview = preview_parsed(RpcClient(), GHOUL, doubts=(Doubt("action", REASON),))
    question = preview.answer(0, action=answer).get_questions()["action"]
    assert (question["is_open"], format_message(question["problem"])) == (True, expected_problem)


def test_doubtful_number_is_hidden_and_required_until_answered(preview_parsed):
    client = RpcClient()
    preview = preview_parsed(client, GHOUL, doubts=(Doubt("will", REASON, ("2", "-2")),))
    assert [choice["value"] for choice in preview.get_questions()["will"]["choices"]] == ["2", "-2"]
    assert preview.candidates[0]["facts"] == []
    with pytest.raises(RequestRejectedError, match="question about Ghoul"):
        preview.commit()
    preview.answer(0, will="−2").commit()
    assert client.get_status("Ghoul")["will"] == -2


def test_suggested_action_die_is_a_valid_answer():
    client = RpcClient()
    preview = Preview(client, GHOUL.replace("1d20", "special (2d16)"))
    [choice] = preview.get_questions()["action"]["choices"]
    preview.answer(0, action=choice["value"]).commit()
    assert client.get_status("Ghoul")["dice"]["action"] == 16


def test_imported_immunity_that_replaces_an_event_list_covers_every_check():
    text = create_risus_text(cliches="Zombie (4), Nurse (3), Cook (2), Poet (1)")
    client = RpcClient(text)
    client.run_command("/unnerved set Bo immune=deep-one for=day")
    Preview(client, text).answer(0, as_="update", hook="no", tale="no", immune=True).commit()
    [row] = client.run_command("/sanity Bo tn=9")["cards"][0]["gm"]["rows"]
    assert format_message(row["verdict"]) == "Immune: zombie"


def test_doubtful_scores_leave_will_as_written(preview_parsed):
    client, doubts = RpcClient(), (Doubt("per", REASON), Doubt("lck", REASON))
    preview_parsed(client, create_dcc_text(will=1), doubts=doubts).answer(0, per=18, lck=7).commit()
    status = client.get_status("Ada")
    assert (status["will"], status["abilities"]["per"], status["abilities"]["lck"]) == (1, 18, 7)


def test_doubtful_mob_name_renames_the_group(preview_parsed):
    client = RpcClient()
    preview = preview_parsed(
        client, GHOUL.replace("Ghoul", "Ghouls (2)"), doubts=(Doubt("name", REASON),)
    )
    assert preview.view["open_count"] == 1
    assert preview.answer(0, name="Pack").commit() == ["Pack#1", "Pack#2"]
    assert len(client.run_command("/morale Pack", [20, 20])["cards"][0]["gm"]["rows"]) == 2


def test_open_entries_can_be_skipped():
    client = RpcClient(create_dcc_text())
    preview = Preview(client, create_dcc_text(will=3), GHOUL)
    assert (preview.view["character_count"], preview.view["ready_count"]) == (2, 1)
    assert preview.commit(skip_open=True) == ["Ghoul"]
    assert client.get_status("Ada")["will"] == 0


@pytest.mark.parametrize(
    ("fields", "answers", "expected_tone"),
    [
        ({"immunity": "Will Immune"}, {}, "skipped"),
        ({"suggested_immunity": "un-dead"}, {}, "pass"),
        ({"suggested_immunity": "un-dead"}, {"immune": True}, "skipped"),
    ],
)
def test_stated_immunity_is_applied_and_suggested_one_is_offered(
    preview_parsed, fields, answers, expected_tone
):
    client = RpcClient(create_dcc_text())
    preview_parsed(client, GHOUL, **fields).answer(0, **answers).commit()
    dice = [20, 20] if expected_tone == "pass" else [20]
    rows = client.run_command("/morale Ada Ghoul", dice)["cards"][0]["gm"]["rows"]
    assert {row["name"]: row["tone"] for row in rows}["Ghoul"] == expected_tone


def test_hook_and_tale_are_asked_and_can_be_answered_for_all():
    client, cliches = RpcClient(), "Pilot (4), Nurse (3), Cook (2), Poet (1)"
    preview = Preview(client, f"Bo\n{cliches}\n\nCy\n{cliches}")
    assert [question["name"] for question in preview.view["bulk_questions"]] == ["hook", "tale"]
    assert preview.view["open_count"] == 2
    preview.bulk_answers |= {"hook": "yes", "tale": "yes"}
    preview.answer(1, tale="no").commit()
    assert [client.get_status(name)["total"] for name in ("Bo", "Cy")] == [12, 11]


@pytest.mark.parametrize(("is_taken", "expected"), [(True, (7, 14)), (False, (12, 12))])
def test_stated_tally_is_offered_to_an_existing_character(preview_parsed, is_taken, expected):
    client = RpcClient(create_risus_text())
    preview = preview_parsed(client, create_risus_text(), current_tally=7, stated_total=14)
    preview.answer(0, as_="update", stated=is_taken).commit()
    status = client.get_status("Bo")
    assert (status["tally"], status["total"]) == expected


def test_added_text_keeps_its_stated_tally_and_immunity():
    table = create_table(
        create_risus_text() + "Sanity Tally: 7/12", GHOUL.replace("Will +0", "Will Immune")
    )
    assert [table.status("Bo")[key] for key in ("tally", "total")] == [7, 12]
    assert table.status("Ghoul")["immune"]


def test_sheet_sync_reports_a_doubt_only_after_the_sheet_changes(preview_parsed):
    client = RpcClient(has_read_only_sheets=True)
    fields = {"source_id": "ghoul", "doubts": (Doubt("will", REASON),)}
    preview_parsed(client, GHOUL, **fields).answer(0, will=3).commit()
    assert client.request("sync_sheets", texts=[{"text": GHOUL}])["problems"] == []
    texts = preview_parsed(client, GHOUL.replace("1d20", "1d16"), **fields).texts
    assert client.request("sync_sheets", texts=texts)["problems"] == [REASON]
    assert client.get_status("Ghoul")["will"] == 3


def test_rejected_entry_shows_its_text_and_does_not_block_the_others():
    preview = Preview(RpcClient(), f"{GHOUL}\n\nRats (2): as above")
    rejected = preview.candidates[1]
    assert rejected["source_text"].startswith("Rats (2)")
    assert "Rats" in format_message(rejected["problem"])
    assert preview.commit() == ["Ghoul"]


def test_subtitle_is_on_the_gms_panel_only_and_can_be_edited(preview_parsed):
    client = RpcClient()
    preview_parsed(client, create_dcc_text(), subtitle="brine shaman").commit()
    assert "brine shaman" in format_message(client.get_gm_view()["board"]["panels"][0]["facts"])
    assert "brine" not in str(client.get_player_view())
    client.run_command('/unnerved set Ada subtitle="tide witch"')
    assert "tide witch" in format_message(client.get_gm_view()["board"]["panels"][0]["facts"])


def test_name_that_includes_the_subtitle_is_matched_and_split(preview_parsed):
    client = RpcClient()
    client.run_command('/morale new name="GHOUL, brine shaman" will=3')
    preview = preview_parsed(client, GHOUL, subtitle="brine shaman").answer(0, as_="update")
    assert preview.get_changes()["Name"] == ("GHOUL, brine shaman", "Ghoul")
    assert preview.commit() == ["Ghoul"]
    assert len(client.get_gm_view()["board"]["panels"]) == 1


@pytest.mark.parametrize(
    ("new_wills", "expected_names"),
    [
        ([9, 1, 2], [None, "Ann", "Ben"]),
        ([2, 1], ["Ben", "Ann"]),
        ([2], ["Ben"]),
        ([7, 2], ["Ann", "Ben"]),
        ([7, 8], [None, None]),
    ],
    ids=["insert", "reorder", "delete", "edit", "ambiguous"],
)
def test_typed_names_follow_their_sheets(new_wills, expected_names):
    preview = Preview(RpcClient(), "\n".join(map(create_unnamed_text, [1, 2])))
    preview.answer(0, name="Ann").answer(1, name="Ben")
    preview.set_texts("\n".join(map(create_unnamed_text, new_wills)))
    assert preview.list_answers("name") == expected_names


def test_editing_one_of_two_identical_sheets_keeps_both_names():
    preview = Preview(RpcClient(), create_unnamed_text(1), create_unnamed_text(1))
    preview.answer(0, name="Ann").answer(1, name="Ben")
    preview.set_texts(create_unnamed_text(3), create_unnamed_text(1))
    assert preview.list_answers("name") == ["Ann", "Ben"]


def test_typed_name_returns_with_its_sheet_and_goes_to_no_other():
    sources = [entry["source_text"] for entry in Preview(RpcClient(), FUNNEL).candidates]
    for first in sources:
        preview = Preview(RpcClient(), first).answer(0, name="Ann")
        for second in sources:
            preview.set_texts(second)
            assert preview.list_answers("name") == ["Ann" if second == first else None]


def test_long_preview_is_windowed_and_filtered():
    client = RpcClient(GHOUL.replace("Ghoul", "Beast 777"))
    text = "\n\n".join(GHOUL.replace("Ghoul", f"Beast {number}") for number in range(1000))
    preview = Preview(client, text)
    assert (len(preview.candidates), preview.view["hidden_count"]) == (40, 960)
    for window in ({"only_questions": True}, {"search": "t 777"}):
        preview.reload(**window)
        assert [candidate["name"] for candidate in preview.candidates] == ["Beast 777"]


@pytest.mark.parametrize(
    ("system", "options"), [("dcc", "will=-2 npc=yes"), ("risus", 'cliches="Pilot (4)" hook=no')]
)
def test_entry_form_asks_before_numbering_a_name(system, options):
    client = RpcClient(create_dcc_text())
    command = client.request("get_entry_forms")[system]["command"]
    with pytest.raises(RequestRejectedError, match="already called") as error:
        client.run_command(f"{command} name=Ada {options}")
    [button] = error.value.buttons
    assert format_message(button["label"]) == "Add as Ada#2"
    expected_table = create_table(create_dcc_text())
    expected_table.run(f"{command.removesuffix(' unique=yes')} name=Ada {options}")
    client.run_command(button["command"])
    assert client.get_status("Ada#2") == expected_table.status("Ada#2")
