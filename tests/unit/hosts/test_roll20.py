"""Characters that are in Roll20's journal and have not been imported."""

import pytest

from tests.support.rpc_client import RequestRejectedError, RpcClient
from tests.support.tables import create_dcc_text

JOURNAL = [{"source": name, "name": name, "party": False} for name in ("Brand", "Old Tom")]


def find_unimported_names(command):
    client = RpcClient(create_dcc_text(), has_read_only_sheets=True)
    return client.request("find_unimported_characters", command=command, journal=JOURNAL)["named"]


def test_journal_characters_named_in_a_command_are_found():
    assert find_unimported_names("/morale Ada bra old tom") == ["Brand", "Old Tom"]


def test_employer_none_is_not_looked_up_in_the_journal():
    assert find_unimported_names("/unnerved set Ada employer=none") == []


def test_misspelled_name_suggests_closest_journal_name():
    with pytest.raises(RequestRejectedError, match=r"“Brund”.*Did you mean “Brand”"):
        find_unimported_names("/morale Brund")


@pytest.mark.parametrize("typed_name", ["Tom", "Young Tom"])
@pytest.mark.parametrize("imported_names", [[], ["Tom"], ["Young Tom"], ["Tom", "Young Tom"]])
def test_exact_name_selects_one_character(imported_names, typed_name):
    client = RpcClient(*map(create_dcc_text, imported_names), has_read_only_sheets=True)
    journal = [{"source": name, "name": name, "party": False} for name in ("Tom", "Young Tom")]
    command = f"/morale {typed_name}"
    names = client.request("find_unimported_characters", command=command, journal=journal)["named"]
    assert names == ([] if typed_name in imported_names else [typed_name])
    for name in names:
        client.request("import_characters", texts=[{"text": create_dcc_text(name)}])
    [card] = client.run_command(command, [15])["cards"]
    assert [row["name"] for row in card["gm"]["rows"]] == [typed_name]


def test_name_with_two_readings_in_the_journal_is_rejected():
    journal = [{"source": name, "name": name, "party": False} for name in ("Young", "Young Tom")]
    with pytest.raises(RequestRejectedError, match="two ways"):
        RpcClient(create_dcc_text("Tom")).request(
            "find_unimported_characters", command="/morale Young Tom", journal=journal
        )


def test_name_of_two_journal_characters_is_rejected():
    journal = [*JOURNAL, {"source": "copy", "name": "brand", "party": False}]
    with pytest.raises(RequestRejectedError, match="2 characters in the journal are called"):
        RpcClient().request("find_unimported_characters", command="/morale Brand", journal=journal)
