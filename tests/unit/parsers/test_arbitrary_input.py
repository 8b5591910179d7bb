"""For any input, the parsers either return sheets within the limits or raise `UserError`."""

import copy
import json
from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from py_rules import limits
from py_rules.errors import UserError
from py_rules.i18n.formatter import format_message
from py_rules.importing.formats import parse_characters
from py_rules.mechanics.dcc.parsers import foundry as dcc_foundry
from py_rules.mechanics.dcc.rules.sheet import DccSheet
from py_rules.mechanics.risus.parsers import foundry as risus_foundry
from tests.support.sheets import (
    OFFICIAL_SHEET,
    ORIGINAL_SHEET,
    PURPLE_SORCERER_JSON,
    RISUS_ACTORS,
    TABBED_SHEET,
    TEXT_FIXTURES,
    create_dcc_actor,
    create_effect,
    create_roll20_export,
)

SEEDED_SETTINGS = settings(max_examples=250, derandomize=True, database=None, deadline=None)

SYNTAX_TOKENS = [*"()[]{}:;,.-+/d01 \n", "\n\n", "9" * 12, "(3)", '{"a":']
RISUS_TOKENS = ["Name:", "Clichés:", "Hook:", "Lucky Shots", "Sidekick:"]
DCC_TOKENS = [": Init +1;", "SV Will ", "Act ", "Will:", "0-level Occupation:"]
TOKENS = st.text(st.characters(), max_size=4) | st.sampled_from(
    SYNTAX_TOKENS + RISUS_TOKENS + DCC_TOKENS
)
JSON_VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.lists(TOKENS).map("".join),
    lambda values: st.lists(values, max_size=2) | st.dictionaries(TOKENS, values, max_size=2),
    max_leaves=3,
)
EFFECTS = [
    create_effect("abilities.per.value", 1, "1.5"),
    create_effect("saves.wil.otherBonus", "add", "@system.abilities.lck.mod"),
    create_effect("attributes.actionDice.value", "diceChain", "-1"),
]
FOUNDRY_ACTORS = [
    create_dcc_actor(effects=EFFECTS),
    create_dcc_actor(actor_type="NPC"),
    *RISUS_ACTORS.values(),
]
ROLL20_EXPORTS = [
    create_roll20_export(attributes)
    for attributes in (OFFICIAL_SHEET, TABBED_SHEET, ORIGINAL_SHEET, {"cliche1": (1, 2)})
]


@st.composite
def generate_mutated_text(draw):
    text = draw(st.sampled_from(list(TEXT_FIXTURES.values())))
    for _ in range(draw(st.integers(1, 4))):
        index = draw(st.integers(0, len(text)))
        text = text[:index] + draw(TOKENS) + text[index + draw(st.integers(0, 30)) :]
    return text


def iterate_locations(data):
    """Yield the container and the key or index of every value nested in `data`."""
    keys = data if isinstance(data, dict) else range(len(data)) if isinstance(data, list) else ()
    for key in keys:
        yield data, key
        yield from iterate_locations(data[key])


@st.composite
def generate_mutated_document(draw, documents):
    document = copy.deepcopy(draw(st.sampled_from(documents)))
    for _ in range(draw(st.integers(1, 3))):
        locations = list(iterate_locations(document))
        container, key = locations[draw(st.integers(0, len(locations) - 1))]
        container[key] = draw(JSON_VALUES)
    return document


def assert_encodable(text):
    """Fail with `UnicodeEncodeError` if `text` contains a lone surrogate."""
    text.encode()


def assert_valid_sheet(sheet):
    if isinstance(sheet, DccSheet):
        assert abs(sheet.will) < 2**53
        assert sheet.action_dice
        face_counts = sheet.action_dice
        counts = [sheet.intelligence, sheet.personality, sheet.luck, sheet.max_luck]
        counts = [] if counts == [None] * 4 else counts
    else:
        face_counts = [cliche.faces for cliche in sheet.cliches]
        counts = [sheet.lucky_shots, sheet.questing_dice, sheet.sidekick_dice, sheet.spent_dice]
        assert all(0 <= cliche.dice <= limits.DICE_IN_A_ROLL for cliche in sheet.cliches)
    assert all(type(count) is int and 0 <= count < 2**53 for count in counts)
    assert all(1 <= face_count <= 1000 for face_count in face_counts)
    assert_encodable(json.dumps(sheet, ensure_ascii=False))


def assert_valid_or_rejected(text):
    try:
        characters = parse_characters(text)
    except UserError as error:
        assert_encodable(str(error))
        return
    assert characters
    for character in characters:
        assert 0 < len(character.name) <= limits.NAME_LENGTH
        assert character.name == " ".join(character.name.split())
        assert_encodable(character.name)
        assert_encodable(format_message([character.format_label, *character.notes]))
        assert_valid_sheet(character.sheet)


@SEEDED_SETTINGS
@given(st.lists(TOKENS, max_size=25).map("".join) | generate_mutated_text())
def test_arbitrary_text_is_valid_or_rejected(text):
    assert_valid_or_rejected(text)


@SEEDED_SETTINGS
@given(generate_mutated_document([PURPLE_SORCERER_JSON, *FOUNDRY_ACTORS, *ROLL20_EXPORTS]))
def test_mutated_export_is_valid_or_rejected(document):
    assert_valid_or_rejected(json.dumps(document))


@SEEDED_SETTINGS
@given(generate_mutated_document(FOUNDRY_ACTORS))
def test_mutated_live_actor_is_valid_or_rejected(actor):
    assert_valid_sheet(risus_foundry.parse_live_actor(actor))
    with suppress(UserError):
        assert_valid_sheet(dcc_foundry.parse_live_actor(actor))
