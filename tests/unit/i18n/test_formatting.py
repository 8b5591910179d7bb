"""Python's formatters against the test vectors shared with `../web/formatting.test.js`."""

import json

import pytest

from py_rules.core.view_builders import describe_probability
from py_rules.i18n.formatter import format_message
from py_rules.i18n.message import create_plural_message
from tests.support.paths import FIXTURES

VECTORS = json.loads((FIXTURES / "formatting.json").read_bytes())


@pytest.mark.parametrize("vector", VECTORS["messages"], ids=lambda vector: vector["name"])
def test_message_matches_vector(vector):
    assert format_message(vector["value"]) == vector["expected"]


@pytest.mark.parametrize("vector", VECTORS["plurals"], ids=lambda vector: str(vector["count"]))
def test_plural_matches_vector(vector):
    message = create_plural_message(vector["key"], vector["count"])
    assert format_message(message) == vector["expected"]


@pytest.mark.parametrize(
    "vector", VECTORS["percentages"], ids=lambda vector: str(vector["probability"])
)
def test_percentage_matches_vector(vector):
    assert format_message(describe_probability(vector["probability"])) == vector["expected"]
