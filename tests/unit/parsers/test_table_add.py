"""The parsers as `Table.add` uses them."""

import pytest

from py_rules import Table, UserError
from tests.support.sheets import TEXT_FIXTURES


def test_add_stores_parsed_values():
    table = Table()
    assert len(table.add("\n".join(TEXT_FIXTURES.values()))) == 10
    thief = table.status("Ségolène of the Fifth Stair")
    assert (thief["will"], thief["abilities"]) == (3, {"int": 12, "per": 13, "lck": 5})
    assert table.status("Bog-Sodden Ferrymen#2")["abilities"] is None
    assert table.status("Wren")["total"] == 11


def test_add_with_one_invalid_character_changes_nothing():
    table = Table()
    original_campaign = table.dumps()
    with pytest.raises(UserError, match="Al"):
        table.add("Bo\nPilot (4)\n\nAl\nCook (3), Poet")
    assert table.dumps() == original_campaign
