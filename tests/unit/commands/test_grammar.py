"""Command syntax, and the error messages for invalid commands."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from py_rules import UserError
from tests.support.command_usage import USAGE_BY_COMMAND
from tests.support.property_testing import STEP_COUNT, create_settings
from tests.support.tables import (
    assert_command_rejected,
    assert_status,
    create_dcc_text,
    create_risus_text,
    create_stat_line,
    create_table,
)

KNOWN_TOKENS = sorted(
    {token for usage in USAGE_BY_COMMAND.values() for token in re.findall(r"[/a-z-]+=?", usage)}
    | {"Ada", "Bo", "Orcs", "party", "@c1", "@", "yes", "1", "-1", '"', "'", "\\", "[[", "]]", ","}
)
TOKEN_LISTS = st.lists(
    st.sampled_from(KNOWN_TOKENS) | st.just(" ") | st.text(max_size=4), max_size=10
)


@pytest.fixture
def table():
    return create_table(create_dcc_text(), create_risus_text())


@pytest.mark.parametrize(
    "command",
    [
        "/morale Ada dc=13",
        "/morale 13 Ada",
        "morale Ada 13",
        "/MORALE ADA DC=13",
        '  /morale\t"Ada"\u00a0dc="13"\r\n',
        "/morale “Ada” dc = 13",
        "/morale 'Ada' dc=+13",
        "\ufeff/morale Ada, dc=13",
        "[[/morale Ada dc=13]]",
        "[[/morale Ada dc=13]]{Face the Idol}",
    ],
)
def test_syntax_variants_parse_to_the_same_command(table, command):
    table.run(command, dice=[13])
    table.run(command, dice=[12])
    assert_status(table, "Ada", fear=1)


def test_quoted_value_keeps_spaces_escaped_quotes_and_markup(table):
    table.run(r'/unnerved set Ada note="<b>a \"safe\" \\ {name} dc=3</b>"')
    assert_status(table, "Ada", note=r'<b>a "safe" \ {name} dc=3</b>')
    assert "{name} dc=3" in table.run("/unnerved status Ada")["text"]


@pytest.mark.parametrize(
    ("command", "expected_message"),
    [
        ("", "/unnerved help"),
        ("/moral Ada", "Did you mean “/morale”?"),
        ("/fear saef Ada", "Did you mean “safe”?"),
        ("/morale rerol Ada", "Did you mean “reroll”?"),
        ("/morale Ade", "Did you mean “Ada”?"),
        ("/morale Ada sorce=x", "Did you mean “source”?"),
        ("/morale Ada every=dya", "Did you mean “day”?"),
        ("/morale Ada secrt", "Did you mean “secret”?"),
        ("/morale Ada dc 13", "Did you mean “dc=”?"),
        ("/madness add Ada phobia", "Did you mean “kind=phobia”?"),
        ("/unnerved set Ada dead=ye", "Did you mean “yes”?"),
        ("/morale", "Say who"),
        ("/morale Ada dc=1 dc=2", "twice"),
        ("/morale Ada 12 13", "twice"),
        ("/morale Ada dc=ten", "whole number"),
        ("/morale Ada dc=1.5", "whole number"),
        ('/morale Ada source="the dark', "never closed"),
        ("/morale Ada source=the dark", "put the whole value in quotes"),
        ("/sanity event name=Black Goat tn=9", "put the whole value in quotes"),
        ("/morale Bo", "Bo is a Risus character"),
        ("/sanity Ada 10", "Ada is a DCC character"),
        ("/unnerved time", "days=1"),
        ("/unnerved time days=-1", "at least 0"),
        ("/unnerved doctor", "only in Foundry VTT and Roll20"),
        (None, "as text"),
    ],
)
def test_invalid_command_error_names_cause_and_closest_match(table, command, expected_message):
    assert_command_rejected(table, command, expected_message)


def test_number_is_limited_to_nine_digits(table):
    table.run("/morale Ada dc=999999999", dice=[20])
    assert_command_rejected(table, "/morale Ada dc=1000000000", "9 digits")
    assert_command_rejected(table, f"/morale Ada {'9' * 5000}", "9 digits")


def test_command_is_limited_to_99999_characters(table):
    table.run("/morale Ada".ljust(99_999), dice=[20])
    assert_command_rejected(table, "/morale Ada".ljust(100_000), "shorter than 100,000")


def test_source_is_limited_to_200_characters(table):
    assert_command_rejected(table, f"/morale Ada source={'x' * 201}", "at most 200")


@create_settings(max_examples=STEP_COUNT // 9)
@given(command_name=st.sampled_from(list(USAGE_BY_COMMAND)), tokens=TOKEN_LISTS)
def test_arbitrary_text_succeeds_or_is_rejected_without_changes(command_name, tokens):
    table = create_table(create_dcc_text(), create_stat_line("Orcs (2)"), create_risus_text())
    campaign_before = table.dumps()
    try:
        assert "text" in table.run(f"{command_name} {''.join(tokens)}")
    except UserError:
        assert table.dumps() == campaign_before
