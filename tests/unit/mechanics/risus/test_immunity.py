"""Immunity to listed events, which must never widen into immunity to every check."""

import pytest

from py_rules.mechanics.risus.rules.events import CATEGORIES, STANDARD_EVENTS
from tests.support.tables import assert_command_rejected, create_risus_text, create_table
from tests.support.translations import TRANSLATED_LANGUAGES, get_translation


@pytest.fixture
def table():
    return create_table(create_risus_text())


def is_check_skipped(table, options):
    """Return whether Bo is immune: no roll reaches the TN, so only a skipped check passes."""
    return table.odds(f"/sanity Bo {options} harder=99")["pass"] == 1


@pytest.mark.parametrize(
    ("immunity", "expected_message"),
    [
        ("deep-on", "Did you mean “deep-one”?"),
        ("Deep Ones", "Did you mean “deep-one”?"),
        ("deep-one, ghoul", "Did you mean “ghoul-feast”?"),
        ("dholes and cthulhu", "with commas"),
        ("creatures and atrocities", "with commas"),
        ("Kreaturen und Schriften", "with commas"),
        ("Wilenswerk", "Did you mean “willworking”?"),
        ("deep-one, moths", "no event “moths”"),
    ],
)
def test_misspelled_or_partly_unknown_event_list_is_rejected(table, immunity, expected_message):
    assert_command_rejected(table, f'/unnerved set Bo immune="{immunity}"', expected_message)


def set_immunity(table, text):
    return table.run(f'/unnerved set Bo immune="{text}"')["text"]


@pytest.mark.parametrize("language", TRANSLATED_LANGUAGES)
def test_translated_category_or_event_means_the_same_as_its_id(table, language):
    ids_by_key = {f"event.{event_id}.name": event_id for event_id in STANDARD_EVENTS}
    ids_by_key |= {f"event.{event_id}.source": event_id for event_id in ("deep-one", "dholes")}
    for category in CATEGORIES:
        ids_by_key |= {f"category.{category}": category, f"categories.{category}": category}
    for key, expected_id in ids_by_key.items():
        expected_text = set_immunity(table, expected_id)
        assert set_immunity(table, get_translation(language, key)) == expected_text


@pytest.mark.parametrize("text", ["all creatures", "the creatures", "toutes les créatures"])
def test_category_with_an_article_covers_only_its_events(table, text):
    set_immunity(table, text)
    assert is_check_skipped(table, "event=deep-one")
    assert not is_check_skipped(table, "event=necronomicon")


def test_event_list_accepts_custom_event_names(table):
    table.run('/sanity event id=dholes name="The Burrowers"')
    table.run('/unnerved set Bo immune="the burrowers, Deep One,"')
    assert is_check_skipped(table, "event=dholes")
    assert is_check_skipped(table, "event=deep-one")
    assert not is_check_skipped(table, "tn=9")


def test_setting_only_a_duration_keeps_the_event_list(table):
    table.run("/unnerved set Bo immune=deep-one")
    table.run("/unnerved set Bo for=day")
    assert is_check_skipped(table, "event=deep-one")
    assert not is_check_skipped(table, "tn=9")
    table.run("/unnerved time days=1")
    assert not is_check_skipped(table, "event=deep-one")


def test_removing_a_listed_event_does_not_turn_the_list_into_a_reason(table):
    table.run("/sanity event name=Moths tn=9")
    table.run("/unnerved set Bo immune=moths")
    table.run("/sanity event id=moths remove")
    assert not is_check_skipped(table, "tn=9")
    table.run("/unnerved set Bo immune=Occultist")
    assert is_check_skipped(table, "tn=9")


def test_event_list_accepts_standard_names(table):
    table.run('/unnerved set Bo immune="Seeing a Deep One"')
    assert is_check_skipped(table, "event=deep-one")
    assert not is_check_skipped(table, "tn=9")


@pytest.mark.parametrize("reason", ["enraged", "past reading", "test"])
def test_reason_may_share_a_word_with_a_standard_name(table, reason):
    table.run(f'/unnerved set Bo immune="{reason}"')
    assert f"Immune: {reason}" in table.run("/sanity Bo tn=9", dice=[])["text"]


def test_cards_name_listed_events_and_categories_only_to_the_gm(table):
    table.run("/sanity mode open")
    table.run('/sanity event name="Lamp Moths" tn=9')
    for command in (
        '/unnerved set Bo immune="creature, necronomicon, lamp-moths"',
        "/unnerved status Bo",
        "/sanity Bo event=deep-one",
    ):
        assert "Immune: creatures, the Necronomicon, Lamp Moths" in table.run(command)["text"]
    assert "Lamp Moths" not in str(table.get_player_view())
