"""Resolving the WHO of a command to characters."""

import pytest

from py_rules import UserError
from tests.support.tables import (
    assert_command_rejected,
    assert_status,
    create_dcc_text,
    create_risus_text,
    create_stat_line,
    create_table,
    get_row_names,
)

PLAYER_CHARACTER_NAMES = ["Al", "Alice", "Old Tom", "Zoë", "Burn", "Reroll Rick"]


@pytest.fixture
def table():
    return create_table(
        *map(create_dcc_text, PLAYER_CHARACTER_NAMES),
        create_stat_line("Orcs (2)"),
        create_stat_line("Porter"),
        create_risus_text(),
    )


def resolve_targets(table, arguments, command="/fear safe"):
    """Run `command` with `arguments`, and return the names on its card."""
    return get_row_names(table.run(f"{command} {arguments}")["cards"][0])


@pytest.mark.parametrize(
    ("arguments", "expected_names"),
    [
        ("aLiCe", ["Alice"]),
        ("ali", ["Alice"]),
        ("al", ["Al"]),
        ('"old tom"', ["Old Tom"]),
        ('"old t"', ["Old Tom"]),
        ("Old Tom Al", ["Old Tom", "Al"]),
        ("zoe", ["Zoë"]),
        ("Alice, Al, alice, @c2", ["Alice", "Al"]),
        ("@c3", ["Old Tom"]),
        ("orcs#2", ["Orcs#2"]),
        ("Orcs#2 orcs", ["Orcs#2", "Orcs#1"]),
        ("party", PLAYER_CHARACTER_NAMES),
    ],
)
def test_targets_accept_names_prefixes_ids_groups_and_party(table, arguments, expected_names):
    assert resolve_targets(table, arguments) == expected_names


def test_ambiguous_prefix_lists_the_candidates(table):
    assert_command_rejected(table, "/morale A", "Al, Alice")
    assert_command_rejected(table, "/morale Orcs#", "Orcs#1, Orcs#2")


def test_empty_name_or_unknown_id_is_rejected(table):
    assert_command_rejected(table, '/morale ""', "Nobody here")
    assert_command_rejected(table, "/morale @c99", "Nobody here has the id")


def test_unquoted_subcommand_word_is_always_the_subcommand(table):
    assert_command_rejected(table, "/morale Burn", "Say who /morale burn is for")
    assert_command_rejected(table, "/morale Al reroll", "no recent morale check")


def test_name_equal_to_a_subcommand_resolves_if_quoted_or_abbreviated(table):
    assert resolve_targets(table, '"Burn"', "/morale") == ["Burn"]
    assert resolve_targets(table, "Bur", "/morale") == ["Burn"]


def test_party_is_the_systems_living_player_characters_and_hirelings(table):
    table.run("/unnerved set Porter employer=Alice")
    table.run("/unnerved set Al dead=yes")
    assert resolve_targets(table, "party") == [*PLAYER_CHARACTER_NAMES[1:], "Porter"]
    assert resolve_targets(table, "party", "/sanity rest") == ["Bo"]


def test_group_of_the_other_system_is_rejected(table):
    assert_command_rejected(table, "/sanity rest Orcs", "applies to none")


def test_character_named_party_or_a_number_requires_quotes(table):
    table.run("/unnerved set Al name=Party")
    table.run("/unnerved set Alice name=13")
    assert resolve_targets(table, '"party" "13"') == ["Party", "13"]
    assert len(resolve_targets(table, "party")) == len(PLAYER_CHARACTER_NAMES)


def test_name_index_follows_renaming_regrouping_removal_and_undo(table):
    table.run("/unnerved set Alice name=Wendy group=Scouts")
    table.run("/unnerved set Porter group=scouts")
    assert resolve_targets(table, "Scouts") == ["Wendy", "Porter"]
    assert_command_rejected(table, "/morale Alice", "Nobody here")
    table.run("/unnerved remove Wendy")
    assert_command_rejected(table, "/morale Wendy", "Nobody here")
    table.run("/unnerved undo")
    assert resolve_targets(table, "we") == ["Wendy"]


@pytest.mark.parametrize(
    "command",
    [
        "/unnerved set Porter dead=yes note=killed Alice",
        "/unnerved cue Bo text=Watch Al",
        "/unnerved cue Bo text=Watch party",
        "/morale Al source=Giant Orcs",
        "/fear safe Al source=Giant Or",
        "/unnerved set Porter employer=Old Al",
    ],
)
def test_name_after_unquoted_text_value_is_rejected_as_ambiguous(table, command):
    assert_command_rejected(table, command, "put the whole value in quotes")


@pytest.mark.parametrize(
    "arguments",
    [
        "source=Idol Al Alice",
        'Al source="Idol" Alice',
        'Al source=Idol "Alice"',
        "Al source=Idol @c2",
        "Al source=Idol dc=3 Alice",
    ],
)
def test_name_after_a_value_is_accepted_if_unambiguous(table, arguments):
    assert resolve_targets(table, f"{arguments} ask", "/morale") == ["Al", "Alice"]


def test_imported_name_that_matches_a_group_is_numbered(table):
    assert table.add(create_stat_line("Orcs")) == ["Orcs#3"]
    assert table.add(f"{create_stat_line('Rats (2)')}\n{create_stat_line('Rats')}")[-1] == "Rats#3"
    assert resolve_targets(table, "Orcs") == ["Orcs#1", "Orcs#2"]


def test_edit_cannot_give_a_character_and_a_group_the_same_name(table):
    assert_command_rejected(table, "/unnerved set Al name=orcs", "A group is already called")
    assert_command_rejected(table, "/unnerved set Orcs group=Al", "Somebody is already called")


def test_group_that_shares_a_characters_name_requires_the_group_prefix(table):
    table.add(create_stat_line("Old Tom (2)"))
    assert_command_rejected(table, '/morale "Old Tom"', "Old Tom (@c3), group:Old Tom")
    for arguments in ('"group:Old Tom"', "group:old tom"):
        assert resolve_targets(table, arguments) == ["Old Tom#1", "Old Tom#2"]
    assert_status(table, "Old Tom", id="c3")


def test_status_rejects_party(table):
    with pytest.raises(UserError, match="“party” is a group"):
        table.status("party")


def test_group_none_removes_character_from_its_group(table):
    table.run("/unnerved set Orcs#1 group=none")
    assert_status(table, "Orcs#1", group="")
