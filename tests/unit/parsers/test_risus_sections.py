"""Risus text as supplements print it: headings, subtitles, prose, page furniture and doubts."""

import json

import pytest

from py_rules import Table
from py_rules.importing.formats import parse_entries
from py_rules.mechanics.risus.rules.sheet import MAX_HOOK_LENGTH
from py_rules.parsing.parsed_character import RejectedEntry
from tests.support.player_outputs import ChatClient
from tests.support.sheets import (
    format_notes,
    get_parse_error,
    import_status_values,
    parse_character,
)

CLICHES = "Pilot (4), Nurse (3), Cook (2), Poet (1)"

SECTION = """\
Chapter 4: The Harbour

Sample Characters
Any of these people can be met on the quay. Each of them would lose a fight with a
Drunken Sailor (3), and knows it.

1. (V) Odile Marsh, ferry captain
(Submitted by Sam Reed)
Clichés:
Ferry Captain (4): steering, shouting, reading the weather from the colour of
the water
Card Sharp [2]
Radio Ham (2)

17
https://example.org/harbour.html 2/3

Hook: Will not leave the boat
after dark.
Known Associates
Harbour Master (3)
Fence (2)

2. (M) Pim
Pim was found in the engine room as a baby, and has seen no reason to go anywhere
else. The engine likes him.
Engine Whisperer (4), Cook of Things Found
in the Bilge (3), Stowaway
(2); Lucky Shots x3
Doctor Sallow - struck off in three countries
Disgraced Surgeon (4), Gambler (2), Flirt (1)

Running the Harbour

Let the players wander. Sooner or later they will need a boat.
"""


def get_doubts(text):
    return [
        {doubt.field: doubt.suggestions for doubt in entry.doubts} for entry in parse_entries(text)
    ]


def test_section_of_supplement_gives_only_its_characters():
    assert import_status_values(SECTION, "total") == {
        "Odile Marsh": 11,
        "Pim": 10,
        "Doctor Sallow": 7,
    }
    odile, _, sallow = parse_entries(SECTION)
    assert odile.sheet.hook_text == "Will not leave the boat after dark."
    assert sallow.source_text == (
        "Doctor Sallow - struck off in three countries\n"
        "Disgraced Surgeon (4), Gambler (2), Flirt (1)"
    )


def test_side_by_side_columns_are_read_in_order():
    left = ["Bo", "Pilot (4), Nurse (3),", "Cook (2), Poet (1)", "Hook: debt"]
    right = ["Cy", "Diver (4), Spy (2),", "Baker (1)", ""]
    text = "\n".join(f"{first:34}{second}" for first, second in zip(left, right, strict=True))
    assert import_status_values(text, "total") == {"Bo": 11, "Cy": 7}


def test_aligned_ratings_are_not_a_second_column():
    text = "Bo\n" + "\n".join(f"{name:30}(2)" for name in ("Pilot", "Nurse", "Cook", "Poet"))
    assert import_status_values(text, "total") == {"Bo": 8}


@pytest.mark.parametrize(
    ("heading", "expected_subtitle"),
    [
        ("Bo Marsh, brine shaman", "brine shaman"),
        ("Bo Marsh (wise, caring, and tall)", "wise, caring, and tall"),
        ("Bo Marsh – Terror of the Ferries", "Terror of the Ferries"),
        ("Name: Bo Marsh, brine shaman", "brine shaman"),
        ("Bo Marsh\nFerry pilot of Innsmouth", "Ferry pilot of Innsmouth"),
        ("NPC #3: Bo Marsh", ""),
        ("Bo Marsh (played by Sam)", ""),
        ("The Dockside Gang\nBo Marsh", ""),
    ],
)
def test_subtitle_and_tags_are_kept_out_of_name(heading, expected_subtitle):
    character = parse_character(f"{heading}\n{CLICHES}")
    assert (character.name, character.subtitle) == ("Bo Marsh", expected_subtitle)


@pytest.mark.parametrize(
    "lines",
    [
        "Clichés : Pilote (4), Cuisinière (3)\nCoups de bol : 9\nAmorce : dettes\nHistorique : née",
        "Clichees: Pilot (4), Cook (3)\nLuky Shots: 9\nHok: debt\nTael: born at sea",
        "Pilot (4), Cook (3)\nShield mate: Crew (6)\nQuest: revenge 5/5\nHook: debt\nTale: born",
    ],
)
def test_french_and_misspelled_labels_are_recognized(lines):
    assert import_status_values(f"Bo\n{lines}", "total") == {"Bo": 12}


@pytest.mark.parametrize("label", ["Contacts", "\nContacts", "\nKnown Associates:", "\nEnnemis :"])
def test_list_of_other_people_is_not_a_character(label):
    character = parse_character(f"Bo\n{CLICHES}\n{label}\nHarbour Master (3)\nFence (2)")
    assert character.sheet.spent_dice == 10
    assert "Harbour Master (3)" in format_notes(character)


@pytest.mark.parametrize("lines", ["Cook, Poet", "Cook\nPoet\nDiver", "Clichés: Cook, Poet"])
def test_character_without_ratings_is_rejected_and_parsing_continues(lines):
    rejected, character = parse_entries(f"Al\n{lines}\n\nBo\n{CLICHES}")
    assert isinstance(rejected, RejectedEntry)
    assert rejected.source_text == f"Al\n{lines}"
    assert (character.name, character.doubts) == ("Bo", ())


@pytest.mark.parametrize("line", ["Sanity Tally: 7/12", "Tally 7 of 12", "Sanity: 7 / 12"])
def test_stated_tally_is_kept(line):
    character = parse_character(f"Bo\n{CLICHES}\n{line}")
    assert (character.current_tally, character.stated_total) == (7, 12)


@pytest.mark.parametrize(
    ("text", "expected_doubts"),
    [
        (CLICHES, [{"name": ()}]),
        ("Wolf (2)", [{"name": ("Wolf",)}]),
        ("Bo\nParson (3) with a Dark Side (4), Gambler (1)", [{"total": ("4", "8")}]),
        (f"Harbour District\nBo\n{CLICHES}", [{"name": ("Bo", "Harbour District")}]),
        (f"Bo\n{CLICHES}\nSanity Tally: 7", [{"tally": ("7", "10")}]),
        (f"Bo\n{CLICHES}\nTotal: 14", [{"total": ("10", "14")}]),
        (f"Bo\n{CLICHES}\nHook: debt\nLoan Shark (3)", [{"total": ("11", "14")}]),
        (f"Bo\n{CLICHES}\nTail: born at sea", [{"total": ("10", "11")}]),
        ("Bo\nPilot (4)\nNurse\nCook (2)", [{"total": ("4", "6")}, {"name": ("Nurse",)}]),
    ],
)
def test_undetermined_value_is_a_doubt_with_suggestions(text, expected_doubts):
    assert get_doubts(text) == expected_doubts


@pytest.mark.parametrize(
    ("text", "expected_word"),
    [
        ("Old Tom\nMindless Shambler (3)", "mindless"),
        ("Old Tom, undead sexton\nGrave Digger (3)", "undead"),
        ("Old Tom\nUndead Hunter (3)", ""),
    ],
)
def test_immunity_is_suggested_for_mindless_or_undead(text, expected_word):
    assert parse_character(text).suggested_immunity == expected_word


def test_long_hook_is_truncated():
    hook_text = parse_character(f"Bo\n{CLICHES}\nHook: {'debt ' * 500}").sheet.hook_text
    assert (len(hook_text), hook_text[-1]) == (MAX_HOOK_LENGTH, "…")


def test_hook_is_shown_to_gm_only():
    text = f"Bo\n{CLICHES}\nHook: secretly a werewolf"
    assert "secretly a werewolf" in json.dumps(ChatClient(text).get_gm_view())
    table = Table()
    table.add(text)
    table.run("/sanity mode open")
    player_view = json.dumps(table.get_player_view())
    assert "Bo" in player_view
    assert "werewolf" not in player_view


@pytest.mark.parametrize(
    ("lines", "expected_total"),
    [
        ("Pilot (4)\nEnthusiastic scholar exploring the dullest parts of\nhis creed (3)", 7),
        ("Pilot (4)\nLucky Shots x3\nHer Boat (bought as a sidekick)\nLeaky Tub (3)", 6),
        ("Cliché: Pilot (4)\nTools: goggles\nCliché: Nurse (3)", 7),
        ("Clichés:\n12\nPilot (4)\nLucky Shots:\n3", 5),
        ("Pilot - 4\nNurse - 3\nHook: debt", 8),
        ("Clichés Dice Good For\nPilot (4) Flying, landing\nNurse (3) Bandages", 7),
    ],
)
def test_supplement_layout_gives_expected_total(lines, expected_total):
    assert import_status_values(f"Bo\n{lines}", "total") == {"Bo": expected_total}


@pytest.mark.parametrize(
    ("text", "expected_message"),
    [
        ("Bo: " + "a, " * 40_000, "a line of more than 100,000"),
        ("Bo:\n" + "no dice on this line\n" * 30_000, "without a number"),
        ("Bo:\n" + "no dice on these 2 lines\n" * 30_000, "without a cliché"),
        ("Bo\n" + "Pilot (4)\n" * 260_000, "more than 200,000 lines"),
        ("Bo\n" + "Pilot (4), Cook (1)\n" * 60_000, "more than 100,000 ratings"),
    ],
    ids=["line", "digitless", "unrated", "lines", "ratings"],
)
def test_oversized_text_is_rejected(text, expected_message):
    assert expected_message in get_parse_error(text)


@pytest.mark.parametrize(
    ("headings", "expected_names"),
    [
        (["Horse, Draft"], ["Horse, Draft"]),
        (["Horse, Arabian", "Horse, Shire"], ["Horse, Arabian", "Horse, Shire"]),
        (["Walker", "Walker (Armed)"], ["Walker", "Walker (Armed)"]),
        (["Bo, Pilot", "Cy, Pilot"], ["Bo", "Cy"]),
    ],
)
def test_words_that_distinguish_a_kind_stay_in_the_name(headings, expected_names):
    text = "\n\n".join(f"{heading}\n{CLICHES}" for heading in headings)
    assert Table().add(text) == expected_names


def test_two_characters_side_by_side_below_prose_are_separate():
    prose = "The ferry leaves at dusk, and nobody who lives on the quay will say where it goes to."
    rows = [("Bo:", "The Eel:"), ("Pilot (4), Nurse (3)", "Terror (10), Swimmer (4)")]
    text = "\n".join((prose, "", *(f"{left:40}{right}" for left, right in rows), "", prose))
    assert import_status_values(text, "total") == {"Bo": 7, "The Eel": 14}


@pytest.mark.parametrize(
    "text",
    [
        "BOG HAG\n\nREED MAN\n\nDescription: She lives in the peat.\n\n"
        f"Description: Reed Men are thin.\n\nClichés: {CLICHES}",
        f"BOG HAG\n\nREED MAN\nClichés: {CLICHES}\n\nClichés: Reed (4), Whisperer (3)",
        "Growing Old\n" + "A year passes, and the years are never kind.\n" * 21 + CLICHES,
        "Salves\nDifficulty = dice of the effect (e.g. Soothing Balm (3) )",
        "7S - Newt (1)",
        "RIFLES\nCarbine(3)\n200 7/2 $15.00\nMusket(4)\n90 1/5 $4.00",
        "Drowned\nKing\n(7)",
        "Main Cliché: Pilot (4), Nurse (3)",
    ],
    ids=["descriptions", "names", "rules", "formula", "card table", "price list", "map", "label"],
)
def test_heading_that_may_not_own_the_ratings_is_asked(text):
    doubts = get_doubts(text)
    assert doubts
    assert all("name" in entry_doubts for entry_doubts in doubts)


def test_list_joined_to_that_of_the_next_column_is_asked():
    text = "Bo\nPilot (4), Nurse (3) Terror (6), Swimmer (4)"
    assert get_doubts(text) == [{"total": ("17", "7")}]
