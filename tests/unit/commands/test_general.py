"""The `/unnerved` commands, and the usage lines of all commands."""

import json
import re

import pytest

from py_rules import UserError
from py_rules.commands.registry import COMMANDS
from tests.support.command_usage import COMMAND_WORDS, USAGE_BY_COMMAND
from tests.support.paths import ROOT
from tests.support.tables import (
    PARANOIA,
    assert_command_rejected,
    assert_status,
    create_dcc_text,
    create_risus_text,
    create_table,
)

# The commands whose usage has an option outside square brackets.
COMMANDS_WITH_REQUIRED_OPTION = [
    name
    for name, usage in USAGE_BY_COMMAND.items()
    if re.sub(r"\[.*?\]|WHO", "", usage.removeprefix(name)).strip()
]


@pytest.fixture
def table():
    return create_table(create_dcc_text(), create_risus_text())


def test_set_changes_and_clears_common_character_fields(table):
    table.run('/unnerved set Bo name="Dr Bo" group=Faculty note=Limps dead=yes npc=yes immune=yes')
    assert_status(table, "Dr Bo", group="Faculty", note="Limps", dead=True, npc=True, immune=True)
    table.run('/unnerved set Faculty note="" dead=no npc=no immune=none')
    assert_status(table, "Dr Bo", note="", dead=False, npc=False, immune=False)


@pytest.mark.parametrize(
    ("arguments", "expected_message"),
    [
        ("Ada", "Say what to change"),
        ("Ada name=BO", "already called"),
        ('Ada name=""', "“name”"),
        ("Ada Bo name=Cy", "one character at a time"),
        ("Ada Bo will=1", "the other game"),
    ],
)
def test_invalid_edit_is_rejected_atomically(table, arguments, expected_message):
    assert_command_rejected(table, f"/unnerved set {arguments}", expected_message)


def test_status_lists_each_condition_with_its_remaining_time(table):
    table.run("/morale Ada source=Dark", dice=[1, PARANOIA, 5])
    table.run("/unnerved time days=2")
    text = table.run("/unnerved status Ada Bo")["text"]
    assert "Afraid of Dark: −1d to actions and saves" in text
    assert "Paranoia: −1d to Will; for 3 days" in text
    assert "Bo: Tally 12 of 12, Cliché 3" in text


def test_status_records_no_action(table):
    table.run("/morale Ada source=Dark", dice=[1, PARANOIA, 5])
    campaign_before = table.dumps()
    assert table.run("/unnerved status Ada Bo")["id"] is None
    assert table.dumps() == campaign_before


def test_cue_shows_its_text(table):
    assert "“It hums.”" in table.run('/unnerved cue Bo text="It hums."')["text"]


def test_cue_requires_text(table):
    assert_command_rejected(table, "/unnerved cue Bo", "“text”")


@pytest.mark.parametrize("help_command", ["/unnerved help", "/unnerved"])
def test_help_lists_every_registered_command(table, help_command):
    text = table.run(help_command)["text"]
    assert all(command.usage in text for command in COMMANDS)


def test_command_words_file_matches_the_commands():
    listed_words = json.loads((ROOT / "web/protocol/command-words.json").read_bytes())
    assert sorted(listed_words) == COMMAND_WORDS


@pytest.mark.parametrize("command_name", COMMANDS_WITH_REQUIRED_OPTION)
def test_option_required_by_usage_is_enforced(table, command_name):
    target = ""
    if " WHO" in USAGE_BY_COMMAND[command_name]:
        target = "Bo" if command_name.startswith("/sanity") else "Ada"
    with pytest.raises(UserError, match=r"Say (?!who)|needs "):
        table.run(f"{command_name} {target}")
