"""Standard and custom sanity events, and their TNs."""

import json

import pytest

from py_rules.i18n.formatter import load_catalog
from tests.support.tables import assert_command_rejected, create_risus_text, create_table

STANDARD_TNS = {
    "minor-willworking": 5,
    "deep-one": 6,
    "minor-text": 8,
    "ghoul-feast": 10,
    "significant-willworking": 12,
    "atrocity": 15,
    "major-willworking": 17,
    "cthonian": 20,
    "dholes": 25,
    "necronomicon": 30,
    "cthulhu": 30,
}


@pytest.fixture
def table():
    return create_table(create_risus_text())


def assert_event_tn(table, event, expected_tn):
    """Identify the TN by its odds: with 7d6, each TN from 7 to 42 has different odds."""
    table.run("/unnerved set Bo total=28")
    event_odds = table.odds(f"/sanity Bo event={event} harder=5")
    assert event_odds == table.odds(f"/sanity Bo {expected_tn + 5}")
    assert event_odds != table.odds(f"/sanity Bo {expected_tn + 4}")


@pytest.mark.parametrize(("event", "expected_tn"), STANDARD_TNS.items())
def test_standard_event_has_its_tn(table, event, expected_tn):
    assert_event_tn(table, event, expected_tn)


def test_event_lookup_ignores_case_and_separators(table):
    assert_event_tn(table, '"Deep One"', 6)


def test_misspelled_or_bare_event_gets_a_suggestion(table):
    assert_command_rejected(table, "/sanity Bo event=cthulu", "Did you mean “cthulhu”?")
    assert_command_rejected(table, "/sanity Bo cthulhu", "Did you mean “event=cthulhu”?")


def test_standard_event_tn_can_be_overridden_and_reset(table):
    table.run("/sanity event id=dholes tn=13")
    assert_event_tn(table, "dholes", 13)
    table.run("/sanity event id=dholes remove")
    assert_event_tn(table, "dholes", 25)


def test_custom_event_requires_tn(table):
    assert_command_rejected(table, "/sanity event name=Mi-Go", "“tn”")


def test_custom_event_can_be_added_renamed_and_removed(table):
    table.run("/sanity event name=Mi-Go tn=14")
    table.run('/sanity event id=mi-go name="The Whisperer"')
    assert_event_tn(table, "mi-go", 14)
    assert_event_tn(table, '"the whisperer"', 14)
    table.run("/sanity event id=mi-go remove")
    assert_command_rejected(table, "/sanity Bo event=mi-go", "no event")


def list_exported_events(table):
    return json.loads(table.export_ruleset())["risus"]["events"]


@pytest.mark.parametrize(("event", "expected_tn"), STANDARD_TNS.items())
def test_english_name_finds_and_changes_its_standard_event(table, event, expected_tn):
    name = load_catalog()[f"event.{event}.name"]
    assert_event_tn(table, f'"{name}"', expected_tn)
    table.run(f'/sanity event name="{name}" tn=13')
    assert_event_tn(table, event, 13)
    [exported] = list_exported_events(table)
    assert (exported["id"], exported.get("name")) == (event, None)
    table.run(f'/sanity event name="{name}" remove')
    assert_event_tn(table, event, expected_tn)


@pytest.mark.parametrize("name", ["A nest of Dholes", "nest of dholes", "The Nest of Dholes"])
def test_ruleset_changes_the_standard_event_that_it_names(table, name):
    section = {"events": [{"name": name, "tn": 13}]}
    table.import_ruleset(json.dumps({"unnerved": "ruleset", "format": 1, "risus": section}))
    assert [event["id"] for event in list_exported_events(table)] == ["dholes"]
    assert_event_tn(table, "dholes", 13)


def test_event_cannot_be_renamed_to_another_standard_name(table):
    command = '/sanity event id=dholes name="Seeing a Deep One"'
    assert_command_rejected(table, command, "already called")


def test_name_that_only_resembles_a_standard_id_adds_an_event(table):
    table.run('/sanity event name="The Deep One" tn=13')
    assert_event_tn(table, '"The Deep One"', 13)
    assert_event_tn(table, "deep-one", 6)


def test_stored_custom_event_with_a_standard_name_keeps_that_name(table):
    table.run("/sanity event name=Moths tn=13")
    text = table.dumps().replace("Moths", "Seeing a Deep One").replace("moths", "seeing-a-deep-one")
    table = type(table).loads(text)
    table.run('/sanity event name="Seeing a Deep One" tn=14')
    assert_event_tn(table, '"Seeing a Deep One"', 14)
    assert_event_tn(table, "deep-one", 6)
