"""The log of actions that the history view shows."""

import json

from py_rules.i18n.formatter import format_message
from tests.support.rpc_client import RpcClient
from tests.support.tables import PARANOIA, create_dcc_text


def test_log_entry_records_sender_action_and_dice():
    client = RpcClient(create_dcc_text())
    client.run_command("/morale Ada source=Dark", [1, PARANOIA, 3])
    entry = client.request("get_history")["lines"][0]
    assert format_message([entry["by"], entry["title"]]) == "GM, Morale check: Dark, DC 11"
    assert "Ada rolled 1 on d20 (+0 = 1) and went mad. Paranoia" in format_message(entry["lines"])
    assert "d7 for which madness: 4" in format_message(entry["lines"])


def test_character_filter_matches_whole_ids_and_entries_without_ids():
    client = RpcClient(*(create_dcc_text(f"Peasant {letter}") for letter in "ABCDEFGHIJ"))
    for character_id in ("c1", "c10", "c1"):
        client.run_command(f"/morale @{character_id}", [20])
    old_entry = json.loads(client.documents["log/11"])
    del old_entry["character_ids"]  # as in format 1
    client.documents["log/11"] = json.dumps(old_entry)
    entries = client.copy().request("get_history", character="c1")["lines"]
    assert [entry["id"] for entry in entries] == [13, 11, 1]
