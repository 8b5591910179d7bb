"""Documents from the extension's storage: undecodable shards, and the tables of other games."""

import pytest

from py_rules import Table
from tests.support.rpc_client import RpcClient, send_request
from tests.support.tables import create_dcc_text


@pytest.mark.parametrize("key", ["card/?", "log/1?", "entry/?", "character/c1?", "inde?", "cloc?"])
@pytest.mark.parametrize("text", ["", "not base64"])
def test_unreadable_shard_is_reported_on_opening_and_exported(key, text):
    documents = RpcClient(create_dcc_text("Ada")).documents | {key: text}
    [problem] = send_request("open_campaign", documents=documents)["storage_problems"]
    assert f"has been set aside ({key})" in problem

    client = RpcClient(documents=documents)
    client.run_command("/morale Ada", [15])
    assert key not in client.documents
    assert list(client.get_records("damaged/").values()) == [text]
    assert Table.loads(client.export_campaign()).status("Ada")["name"] == "Ada"


def test_export_of_unopened_table_with_unreadable_shard_loads():
    documents = RpcClient(create_dcc_text("Ben")).documents | {"card/1?": "not base64"}
    text = send_request("export_documents", name="Old", documents=documents)["text"]
    with pytest.warns(UserWarning, match="set aside"):
        table = Table.loads(text)
    assert (table.name, table.status("Ben")["name"], len(table.problems)) == ("Old", "Ben", 1)
