"""Completing a partly typed command."""

import pytest

from tests.support.rpc_client import RpcClient
from tests.support.tables import create_dcc_text, create_risus_text


@pytest.mark.parametrize(
    ("partial_command", "expected_completion"),
    [
        ("/mo", "/morale "),
        ("/fear s", "/fear safe "),
        ("/morale ol", '/morale "Old Tom" '),
        ("/morale Old sou", "/morale Old source="),
        ("/morale Old every=w", "/morale Old every=week "),
        ("/sanity Bo event=dh", "/sanity Bo event=dholes "),
    ],
)
def test_completion_extends_the_last_token(partial_command, expected_completion):
    client = RpcClient(create_dcc_text("Old Tom"), create_risus_text())
    choices = client.request("complete_command", text=partial_command)["choices"]
    assert [choice["text"] for choice in choices] == [expected_completion]
