"""Bare words that could be read in more than one way."""

import pytest

from py_rules import Table
from tests.support.tables import (
    assert_command_rejected,
    assert_status,
    create_risus_text,
    create_stat_line,
    create_table,
    get_row_names,
)


def create_named_table(*names):
    table = Table()
    for name in names:
        table.run(f'/morale new name="{name}" will=0')
    return table


def request_check(table, arguments):
    """Return the names and the heading of the check that `arguments` request."""
    result = table.run(f"/morale {arguments} ask")
    return get_row_names(result["cards"][0]), result["text"].splitlines()[0]


def test_exact_name_of_several_words_is_one_character():
    table = create_named_table("Young Tom", "Tom")
    assert get_row_names(table.run("/unnerved remove Young Tom")["cards"][0]) == ["Young Tom"]
    assert_status(table, "Tom", name="Tom")


def test_digits_in_an_exact_name_are_not_an_amount():
    table = create_table(create_risus_text())
    table.run('/unnerved set Bo name="Agent 13"')
    table.run("/sanity lose Agent 13 contest=no")
    assert_status(table, "Agent 13", tally=11)
    table.run("/sanity lose Agent 13 2 contest=no")
    assert_status(table, "Agent 13", tally=9)


@pytest.mark.parametrize(
    "name", ["New Guy", "Secret Agent", "Slow Burn", "A B C D E F G H I J", "Party Animal"]
)
def test_exact_name_may_contain_a_keyword_or_many_words(name):
    assert request_check(create_named_table(name, "Ada"), name)[0] == [name]


def test_two_exact_readings_are_rejected_with_both_spellings():
    table = create_named_table("Ada", "Ben", "Ada Ben")
    assert_command_rejected(table, "/morale Ada Ben dc=9", '‘/morale "Ada Ben" dc=9’')
    assert_command_rejected(table, "/morale Ada Ben dc=9", '‘/morale "Ada" "Ben" dc=9’')
    assert request_check(table, "Ada, Ben")[0] == ["Ada", "Ben"]


def test_numbered_member_of_a_group_is_rejected_unless_the_dc_is_given():
    table = create_named_table("Beastman 1", "Beastman 2", "Beastman 3")
    table.run("/unnerved set @c1 @c2 @c3 group=Beastman")
    assert_command_rejected(table, "/morale Beastman 2", '‘/morale "Beastman 2"’')
    assert_command_rejected(table, "/morale Beastman 2", '‘/morale "Beastman" dc=2’')
    for arguments in ("Beastman 2 dc=13", "Beastman 2 13"):
        assert request_check(table, arguments) == (["Beastman 2"], "Morale check: DC 13")


def test_name_that_contains_a_subcommand_is_rejected_if_both_readings_are_exact():
    table = create_named_table("Ada", "Ada Burn")
    assert_command_rejected(table, "/morale Ada Burn 2", '‘/morale burn "Ada" amount=2’')


def test_prefix_of_a_longer_name_does_not_also_select_another_character():
    table = create_named_table("Young Tomkin", "Tom")
    assert_command_rejected(table, "/unnerved remove Young Tom", '‘/unnerved remove "Young Tom"’')


@pytest.mark.parametrize(
    ("command", "expected_spellings"),
    [
        ("/sanity lose Bo source=Room 13", ['source="Room 13"', 'source="Room" amount=13']),
        ("/sanity lose source=Room 13 Bo", ['source="Room 13"', 'source="Room" amount=13']),
        ("/sanity Bo 10 source=Dark Secret", ['source="Dark Secret"', 'source="Dark" secret']),
        ("/sanity Bo 3 source=Never Lose", ['source="Never Lose"', 'source="Never" lose']),
    ],
)
def test_number_or_capitalized_keyword_after_unquoted_text_is_rejected(command, expected_spellings):
    for spelling in expected_spellings:
        assert_command_rejected(create_table(create_risus_text()), command, f"‘{spelling}’")


def test_lower_case_flag_after_unquoted_text_is_a_flag():
    [card] = create_named_table("Ada").run("/morale Ada source=Idol secret")["cards"]
    assert card["secret"]


def test_number_after_an_event_id_is_an_option():
    assert_command_rejected(
        create_table(create_risus_text()), "/sanity Bo event=dholes 9", "not both"
    )


@pytest.mark.parametrize("digits", ["²", "1²", "①"])
def test_superscript_or_enclosed_digit_is_not_a_number(digits):
    assert_command_rejected(create_named_table("Ada"), f"/morale Ada dc={digits}", "whole number")


def test_mistyped_number_in_a_name_is_not_an_amount():
    table = create_table(create_risus_text())
    table.run('/unnerved set Bo name="Agent 13"')
    assert_command_rejected(table, "/sanity lose Agent 12", '‘"Agent 13"’ or ‘"Agent" amount=12’')


def test_number_after_a_group_is_rejected_only_if_a_member_has_it():
    table = create_table(create_stat_line("Orcs (2)"))
    assert_command_rejected(table, "/morale Orcs 2", '‘"Orcs#2"’ or ‘"Orcs" dc=2’')
    assert request_check(table, "Orcs 13") == (["Orcs#1", "Orcs#2"], "Morale check: DC 13")


@pytest.mark.parametrize("words", ["Y Tom", "Tom Young"])
def test_imprecise_name_of_two_words_is_not_two_characters(words):
    table = create_named_table("Young Tom", "Tom")
    assert_command_rejected(table, f"/unnerved remove {words}", '‘"Young Tom"’')
    assert set(request_check(table, words.replace(" ", ", "))[0]) == {"Young Tom", "Tom"}
