"""What is loaded, asked, written and deleted, given a browser's table and a game's handouts."""

import json
import random

import pytest

from py_rules.i18n.formatter import format_message
from tests.support.rpc_client import RpcClient, send_request
from tests.support.tables import create_dcc_text


def plan_backup(lineage, *handouts, **fields):
    """`lineage` maps each writer to its number of changes. The latest writer is last."""
    request = {
        "game_id": "1",
        "game_name": "The Sunless Sea",
        "author": "Judge",
        "author_id": "gm",
        "online_player_ids": ["gm"],
        "revision": f"revision {lineage}",
        "lineage": list(dict(lineage).items()),
        "dismissed_ids": [],
        "own_handout_id": None,
        "has_failed_write": False,
        "is_damaged": False,
        "handouts": handouts,
    }
    return send_request("plan_backup", **request | fields)


def create_handout(handout_id, lineage=None, summary_fields=(), **fields):
    summary = lineage and json.loads(plan_backup(lineage)["write"]["summary"])
    return {
        "id": handout_id,
        "name": f"Handout {handout_id}",
        "state": "intact",
        "is_shared": False,
        "is_original": True,
        "is_write_announced": False,
        "saved_time": 0,
        "summary": json.dumps(summary | dict(summary_fields)) if summary else "",
    } | fields


def list_offered_ids(plan):
    return [copy["id"] for copy in plan["question"]["copies"]] if plan["question"] else []


def format_sentences(messages):
    return " ".join(map(format_message, messages))


def test_browser_without_table_or_copy_does_nothing():
    plan = plan_backup({}, create_handout("h", state="empty"))
    assert not any(plan.values())


def test_new_browser_is_offered_the_latest_copy_by_lineage_and_not_by_clock():
    older = create_handout("older", {"a": 2}, saved_time=9e12)
    plan = plan_backup({}, older, create_handout("later", {"a": 2, "b": 1}))
    assert (list_offered_ids(plan), plan["successor"], plan["write"]) == (["later"], None, None)
    assert plan["question"]["copies"][0]["load"]["lineage"] == [["a", 2], ["b", 1]]


def test_new_browser_is_offered_each_diverged_history_once():
    handouts = [create_handout(name, {"a": 1, name[0]: 1}) for name in ("x1", "x2", "y")]
    assert list_offered_ids(plan_backup({}, *handouts)) == ["x1", "y"]


@pytest.mark.parametrize("state", ["damaged", "timeout"])
def test_unreadable_copy_is_a_question_only_for_a_new_browser(state):
    handout = create_handout("h", state=state)
    question = plan_backup({}, handout)["question"]
    assert [copy["load"] for copy in question["copies"]] == [None]
    assert not plan_backup({}, handout, dismissed_ids=question["dismissed_ids"])["question"]
    assert not plan_backup({"a": 1}, handout)["question"]


def test_copy_that_loads_after_it_was_declined_as_unreadable_is_offered():
    plan = plan_backup({"b": 1}, create_handout("h", {"a": 1}), dismissed_ids=["h"])
    assert list_offered_ids(plan) == ["h"]


def test_continuation_is_loaded_without_a_question():
    plan = plan_backup({"a": 2}, create_handout("h", {"a": 2, "b": 3}))
    assert (plan["successor"]["id"], plan["question"], plan["write"]) == ("h", None, None)
    assert not plan["successor"]["load"]["should_keep_table"]


@pytest.mark.parametrize("author_id", ["gm", "gm2"])
def test_author_of_loaded_copy_leads_even_if_they_are_this_gm(author_id):
    plan = plan_backup({"a": 2}, create_handout("h", {"a": 3}, {"author_id": author_id}))
    assert plan["successor"]["load"]["leader_id"] == author_id


def test_rollback_has_no_leader():
    [copy] = plan_backup({"a": 3}, create_handout("h", {"a": 2}))["copies"]
    assert copy["load"]["leader_id"] is None


@pytest.mark.parametrize(
    ("summary_fields", "fields", "expected_text", "can_load"),
    [
        ({"game_id": "2", "game_name": "Original"}, {}, "another game: Original", True),
        ({"format": 99, "future": []}, {}, "newer version", False),
        ({}, {"is_shared": True}, "Players can read or edit it", True),
    ],
)
def test_doubtful_continuation_is_a_question(summary_fields, fields, expected_text, can_load):
    plan = plan_backup({"a": 2}, create_handout("h", {"a": 3}, summary_fields, **fields))
    [copy] = plan["question"]["copies"]
    assert expected_text in format_sentences(copy["sentences"])
    assert (plan["successor"], bool(copy["load"])) == (None, can_load)


def test_diverged_copy_is_asked_about_once_for_each_writer():
    table = {"a": 5}
    question = plan_backup(table, create_handout("h", {"a": 2, "b": 1}))["question"]
    [copy] = question["copies"]
    assert "copy has: 1. Changes that only this browser has: 3" in format_sentences(
        copy["sentences"]
    )
    assert copy["load"]["should_keep_table"]

    declined = {"dismissed_ids": question["dismissed_ids"]}
    plan = plan_backup(table, create_handout("h", {"a": 2, "b": 2}), **declined)
    assert not plan["question"]
    assert plan["copies"][0]["load"]
    assert plan_backup(table, create_handout("h", {"a": 2, "b": 2, "c": 1}), **declined)["question"]


def test_history_that_a_gm_gave_up_is_offered_only_if_each_gave_up_the_other():
    chosen = create_handout("chosen", {"a": 2}, {"dismissed_ids": ["b"]})
    assert list_offered_ids(plan_backup({}, create_handout("x", {"b": 1}), chosen)) == ["chosen"]
    rival = create_handout("rival", {"b": 1}, {"dismissed_ids": ["a"]})
    assert list_offered_ids(plan_backup({}, rival, chosen)) == ["rival", "chosen"]


def test_rollback_to_older_copy_is_not_reversed():
    handouts = create_handout("older", {"a": 1}), create_handout("later", {"a": 3})
    load = plan_backup({"a": 3}, *handouts)["copies"][0]["load"]
    assert load["should_keep_table"]
    plan = plan_backup(load["lineage"], *handouts, dismissed_ids=load["dismissed_ids"])
    assert (plan["successor"], plan["question"]) == (None, None)


def test_equal_copy_can_be_loaded_only_into_a_damaged_table():
    handout = create_handout("h", {"a": 1})
    assert not plan_backup({"a": 1}, handout)["copies"][0]["load"]
    assert plan_backup({"a": 1}, handout, is_damaged=True)["copies"][0]["load"]


@pytest.mark.parametrize(
    ("lineage", "summary_fields", "fields", "expected_id"),
    [
        ({"a": 1}, {}, {}, "own"),
        (None, {}, {"state": "empty"}, "own"),
        ({"a": 1}, {}, {"is_shared": True}, None),
        (None, {}, {"state": "empty", "is_shared": True}, None),
        ({"a": 1}, {}, {"state": "edited"}, None),
        (None, {}, {"state": "damaged"}, None),
        (None, {}, {"state": "timeout"}, None),
        ({"a": 1}, {"format": 99}, {}, None),
        ({"a": 1, "b": 1}, {}, {}, None),
    ],
)
def test_own_handout_is_overwritten_only_if_private_and_outdated(
    lineage, summary_fields, fields, expected_id
):
    handout = create_handout("own", lineage, summary_fields, **fields)
    plan = plan_backup({"a": 2}, handout, own_handout_id="own")
    assert plan["write"]["handout_id"] == expected_id


def test_current_handout_is_not_written_again():
    assert not plan_backup({"a": 2}, create_handout("own", {"a": 2}), own_handout_id="own")["write"]


def test_failed_write_is_repeated_in_the_same_handout():
    handout = create_handout("own", state="damaged")
    plan = plan_backup({"a": 2}, handout, own_handout_id="own", has_failed_write=True)
    assert (plan["write"]["handout_id"], plan["warnings"]) == ("own", [])


def test_shared_copy_is_erased_only_if_the_table_has_its_changes():
    handouts = [create_handout(name, {name: 1}, is_shared=True) for name in "ab"]
    plan = plan_backup({"a": 2}, *handouts, create_handout("c", state="damaged", is_shared=True))
    assert plan["erase_ids"] == ["a"]
    for name in "bc":
        assert f"Stop sharing this handout: Handout {name}" in format_sentences(plan["warnings"])


def test_only_surplus_outdated_original_handouts_are_deleted():
    handouts = [
        *(create_handout(f"spare{time}", {"a": 1}, saved_time=time) for time in (1, 2, 3)),
        create_handout("duplicate", {"a": 1}, is_original=False),
        create_handout("edited", {"a": 1}, state="edited"),
        create_handout("diverged", {"b": 1}),
        create_handout("other game", {"a": 1}, {"game_id": "2"}),
        create_handout("newer format", {"a": 1}, {"format": 99}),
        create_handout("own", {"a": 2}),
    ]
    assert plan_backup({"a": 2}, *handouts, own_handout_id="own")["delete_ids"] == ["spare1"]
    assert plan_backup({"a": 3}, *handouts, own_handout_id="own")["delete_ids"] == []


@pytest.mark.parametrize(
    "fields",
    [{"format": "2"}, {"change_counts": []}, {"last_writer_id": "z"}, {"dismissed_ids": [1]}],
)
def test_malformed_summary_counts_as_damaged(fields):
    [copy] = plan_backup({"a": 1}, create_handout("h", {"a": 2}, fields))["copies"]
    assert "damaged" in format_sentences(copy["sentences"])


@pytest.mark.parametrize("seed", range(10))
def test_no_change_is_lost_whatever_three_browsers_do(seed):
    """Each browser sees a random part of the other browsers' handouts, as if it were offline."""
    generator = random.Random(seed)
    handouts, kept_changes, all_changes = {}, set(), set()
    browsers = [
        {"lineage": {}, "changes": set(), "dismissed_ids": [], "own_handout_id": None}
        for _ in range(3)
    ]
    for step in range(120):
        browser = generator.choice(browsers)
        if generator.random() < 0.3:
            browser["lineage"] = browser["lineage"] | {f"w{step}": 1}
            browser["changes"] = browser["changes"] | {step}
            all_changes.add(step)
        own_id = browser["own_handout_id"]
        plan = plan_backup(
            browser["lineage"],
            *(
                handout
                for handout, _ in handouts.values()
                if handout["id"] == own_id or generator.random() < 0.7
            ),
            own_handout_id=own_id,
            dismissed_ids=browser["dismissed_ids"],
        )
        offered_copies = plan["question"]["copies"] if plan["question"] else []
        if copy := plan["successor"] or generator.choice([None, *offered_copies]):
            if copy["load"]["should_keep_table"]:
                assert not plan["successor"]
                kept_changes |= browser["changes"]
            else:
                assert browser["changes"] <= handouts[copy["id"]][1]
            browser["lineage"] = dict(copy["load"]["lineage"])
            browser["dismissed_ids"] = copy["load"]["dismissed_ids"]
            browser["changes"] = handouts[copy["id"]][1]
            continue
        if plan["question"]:
            browser["dismissed_ids"] = plan["question"]["dismissed_ids"]
        for handout_id in plan["delete_ids"]:
            assert handouts.pop(handout_id)[1] <= handouts[own_id][1]
        if write := plan["write"]:
            own_id = browser["own_handout_id"] = write["handout_id"] or f"h{step}"
            assert handouts.get(own_id, (None, set()))[1] <= browser["changes"]
            handouts[own_id] = create_handout(own_id, summary=write["summary"]), browser["changes"]
    assert kept_changes.union(*(browser["changes"] for browser in browsers)) == all_changes


def test_every_action_writes_the_index():
    """The extension's store counts a write of the index as a change in the lineage."""
    client = RpcClient(create_dcc_text("Ada"))
    for command in ("/unnerved set Ada fear=1", "/unnerved time days=1", "/unnerved undo"):
        assert "index" in client.run_command(command)["writes"], command


@pytest.mark.parametrize(
    ("author_id", "is_announced", "expected"),
    [
        ("second", True, (True, ["h"])),
        ("second", False, (True, [])),
        ("absent", True, (False, [])),
        ("gm", True, (False, [])),
    ],
)
def test_command_awaits_write_announced_by_other_online_gm(author_id, is_announced, expected):
    handout = create_handout(
        "h", {"a": 1}, {"author_id": author_id}, is_write_announced=is_announced
    )
    plan = plan_backup({"a": 1}, handout, online_player_ids=["gm", "second"])
    assert (plan["has_other_gm"], plan["awaited_ids"]) == expected
