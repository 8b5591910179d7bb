"""Imports cost start-up time, so a parser is loaded only for input that needs it."""

import subprocess
import sys

import pytest

from tests.support.sheets import TEXT_FIXTURES, create_dcc_actor, serialize_input

SCRIPT = """
import sys
from py_rules import Table
Table().add(sys.stdin.read())
print(*sys.modules)
"""
DCC_TEXT = "py_rules.mechanics.dcc.parsers.text"
DCC_FOUNDRY = "py_rules.mechanics.dcc.parsers.foundry"
RISUS_TEXT = "py_rules.mechanics.risus.parsers.text"


@pytest.mark.parametrize(
    ("source", "expected_module"),
    [
        (TEXT_FIXTURES["stat-lines"], DCC_TEXT),
        (TEXT_FIXTURES["risus"], RISUS_TEXT),
        (create_dcc_actor(), DCC_FOUNDRY),
    ],
    ids=["stat lines", "Risus text", "DCC actor"],
)
def test_add_loads_only_required_parser(source, expected_module):
    output = subprocess.check_output(
        [sys.executable, "-X", "utf8", "-c", SCRIPT],
        input=serialize_input(source),
        encoding="utf-8",
    )
    assert {DCC_TEXT, DCC_FOUNDRY, RISUS_TEXT} & set(output.split()) == {expected_module}
