"""A browser's import is rejected before its Worker times out. The clock is a fake."""

from itertools import count

import pytest

from py_rules import Table
from py_rules.importing import entries
from py_rules.parsing import deadline
from tests.support.rpc_client import RequestRejectedError, RpcClient

STAT_LINE = "Eel: Init +1; AC 12; SV Will +1.\n\n"


@pytest.fixture
def clock(monkeypatch):
    """Each reading is a tenth of a second later than the previous one."""
    readings = count(1)
    monkeypatch.setattr(deadline, "process_time", lambda: next(readings) / 10)
    entries.clear_parsed_sources()
    return readings


@pytest.mark.parametrize("operation", ["preview_import", "import_characters"])
@pytest.mark.parametrize(
    "text",
    [
        STAT_LINE * 1_000,
        "Bo\nPilot (4)\n\n" * 5_000,
        "a: 1\n" * 10_000,
        "Name,Will\n" + "Eel,1\n" * 1_000,
    ],
    ids=["stat lines", "Risus", "no character", "spreadsheet"],
)
def test_slow_text_is_rejected_and_the_next_is_read(clock, operation, text):
    client = RpcClient()
    with pytest.raises(RequestRejectedError, match="15 seconds"):
        client.request(operation, texts=[{"text": text}])
    assert client.request("import_characters", texts=[{"text": STAT_LINE}])["names"] == ["Eel"]


def test_very_long_slow_text_is_rejected_by_a_sample(clock):
    with pytest.raises(RequestRejectedError, match="15 seconds"):
        RpcClient().request("preview_import", texts=[{"text": "a: 1\n" * 300_000}])
    assert next(clock) < 20


def test_python_table_has_no_time_limit(clock):
    assert len(Table().add(STAT_LINE * 200)) == 200


def test_unchanged_file_is_not_parsed_again(clock, monkeypatch):
    client, file = RpcClient(), {"name": "eel.txt", "text": STAT_LINE}
    client.request("preview_import", texts=[file])
    parsed_texts = []
    monkeypatch.setattr(entries, "parse_entries", lambda text: parsed_texts.append(text) or [])
    client.request("preview_import", texts=[file, {"text": "Typed"}])
    entries.clear_parsed_sources()
    assert parsed_texts == ["Typed"]
