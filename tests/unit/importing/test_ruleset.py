"""Exporting and importing house rules and prepared events."""

import json

import pytest

from py_rules import Table, UserError
from tests.support.tables import (
    SECONDS_PER_DAY,
    assert_status,
    create_dcc_text,
    create_risus_text,
    create_table,
)

DCC_RULES = {
    "dc": 12,
    "duration": {"die": 4, "unit": "week", "until_cured_on": 4},
    "madness": [
        {"kind": "phobia"},
        {"kind": "paranoia"},
        {
            "kind": "dread-song",
            "name": "Dread song",
            "steps": {"action": 1, "will": 2},
            "cues": ["{name} keeps humming what {source} sang."],
        },
    ],
    "events": [{"name": "The Idol", "dc": 13, "every": "round"}],
}
RISUS_RULES = {"events": [{"name": "Mi-Go surgery", "tn": 14, "category": "creature"}]}


def create_ruleset(**sections):
    return json.dumps({"unnerved": "ruleset", "format": 1, **sections})


RULESET = create_ruleset(dcc=DCC_RULES, risus=RISUS_RULES)


@pytest.fixture
def table():
    table = create_table(create_dcc_text(), create_risus_text())
    table.import_ruleset(RULESET)
    return table


def test_imported_rules_apply(table):
    text = table.run("/morale Ada event=the-idol", dice=[1, 3, 2])["text"]
    assert "Ada keeps humming what The Idol sang." in text
    assert_status(table, "Ada", madness=[{"kind": "dread-song", "ends": 14 * SECONDS_PER_DAY}])
    assert "TN 14" in table.run("/sanity Bo event=mi-go-surgery", dice=[6, 6, 6])["text"]


def test_export_equals_the_imported_ruleset(table):
    assert json.loads(table.export_ruleset()) == json.loads(RULESET)


def test_export_of_edited_events_imports_into_another_table(table):
    table.run("/sanity event id=deep-one tn=9")
    table.run('/morale event id=the-idol name="The Eye" dc=none')
    table.run("/morale rules die=3")
    other = Table()
    other.import_ruleset("\ufeff" + table.export_ruleset())
    assert other.export_ruleset() == table.export_ruleset()


def test_import_is_one_action_that_can_be_undone(table):
    table.run("/unnerved undo")
    assert table.export_ruleset() == Table().export_ruleset()


def test_absent_keys_stay_and_events_merge_by_name(table):
    events = [{"name": "the idol", "dc": 15}, {"name": "Pit"}]
    table.import_ruleset(
        create_ruleset(dcc={"duration": {"until_cured_on": None}, "events": events})
    )
    assert json.loads(table.export_ruleset())["dcc"] == DCC_RULES | {
        "duration": {"die": 4, "unit": "week", "until_cured_on": None},
        "events": [{"name": "the idol", "dc": 15, "every": "round"}, {"name": "Pit"}],
    }


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (create_ruleset(dcc={"dc": 9, "madnes": []}), "“dcc.madnes”. Did you mean “madness”?"),
        (create_ruleset(dcc={"dc": "12"}), "“dcc.dc” must be a whole number"),
        (create_ruleset(dcc={"dc": True}), "not true"),
        (create_ruleset(dcc={"madness": []}), "“dcc.madness” must be a list of 1 to"),
        (create_ruleset(dcc={"madness": [{"kind": "phobai"}]}), "“dcc.madness[1]”: “phobai”"),
        (create_ruleset(dcc={"madness": [{"name": "A", "steps": {"luck": 1}}]}), "steps.luck"),
        (
            create_ruleset(dcc={"madness": [{"name": "A"}, {"name": "A", "steps": {"ref": 1}}]}),
            "twice",
        ),
        (create_ruleset(dcc={"duration": {"unit": "month"}}), "“dcc.duration.unit”"),
        (create_ruleset(dcc={"duration": {"until_cured_on": 5}}), "A d4 has no face 5"),
        (create_ruleset(dcc={"dc": 9}, risus={"events": [{"name": "A"}]}), "“risus.events[1]”"),
        (create_ruleset(risus=[]), "“risus” must be an object"),
        (create_ruleset(format=2, other={}), "newer version"),
        ('{"unnerved": "campaign"}', "not a ruleset"),
        ('{"unnerved": "ruleset",}', "not valid JSON"),
        ("[" * 10_000, "not valid JSON"),
    ],
)
def test_invalid_ruleset_is_rejected_with_its_cause_and_changes_nothing(table, text, message):
    campaign_before = table.dumps()
    with pytest.raises(UserError) as error_info:
        table.import_ruleset(text)
    assert message in str(error_info.value)
    assert table.dumps() == campaign_before


def test_events_are_merged_regardless_of_a_leading_article():
    table = Table()
    table.run('/morale event name="The Idol" dc=13 every=round')
    table.import_ruleset(
        '{"unnerved": "ruleset", "format": 1, "dcc": {"events": [{"name": "Idol", "dc": 9}]}}'
    )
    [event] = json.loads(table.export_ruleset())["dcc"]["events"]
    assert (event["name"], event["dc"], event["every"]) == ("Idol", 9, "round")


def test_missing_key_is_named_with_its_path():
    text = '{"unnerved": "ruleset", "format": 1, "risus": {"events": [{"name": "Moths"}]}}'
    with pytest.raises(UserError, match=r"“risus.events\[1\]” needs a value for “tn”"):
        Table().import_ruleset(text)


@pytest.mark.parametrize("character", ["\u200b", "\x01", "\ud800"], ids=ascii)
def test_unprintable_character_in_a_name_is_a_space_as_in_a_command(character):
    table, name = create_table(create_dcc_text()), f"Old{character}Idol"
    table.import_ruleset(create_ruleset(dcc={"events": [{"name": name}]}))
    assert "Old Idol" in table.run(f'/morale Ada event="{name}"', dice=[20])["text"]
    assert b'"Old Idol"' in table.export_ruleset().encode()
