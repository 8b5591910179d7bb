"""Pasted text with copy artifacts, several formats in one paste, and the size limits."""

import json
import re
import textwrap

import pytest

from py_rules import limits
from py_rules.importing.formats import parse_characters
from tests.support.sheets import (
    PURPLE_SORCERER_JSON,
    TEXT_FIXTURES,
    create_dcc_actor,
    get_parse_error,
    parse_character,
    serialize_input,
)


def parse_values(text):
    """Parse `text`, and omit the one field that repeats its layout."""
    return [character._replace(source_text="") for character in parse_characters(text)]


def create_wrapper(width):
    return lambda text: "\n".join(textwrap.fill(line, width) for line in text.split("\n"))


def create_replacer(old, new):
    return lambda text: text.replace(old, new)


# Transformations that any file may undergo, including JSON.
FILE_TRANSFORMS = {
    "byte-order mark": lambda text: "\ufeff" + text,
    "CRLF": create_replacer("\n", "\r\n"),
    "CR": create_replacer("\n", "\r"),
    "no-break spaces": create_replacer(" ", "\xa0"),
    "en dashes": create_replacer("-", "\u2013"),
    "minus signs": create_replacer("-", "\u2212"),
    "indented": lambda text: textwrap.indent(text, "\t"),
    "title": lambda text: f"The Sunken Crypt\n\n{text}",
    "footer": lambda text: f"{text}\n\nPage 3",
    "code fence": lambda text: f"```\n{text}\n```",
    "terminal colors": lambda text: f"\x1b[32m{text}\x1b[0m",
}
# Transformations that only formatted text undergoes.
FORMATTING_TRANSFORMS = {
    "curly quotes": create_replacer("'", "\u2019"),
    "ligatures": lambda text: text.replace("fi", "\ufb01").replace("ft", "f\xadt"),
    "decomposed accents": create_replacer("é", "e\u0301"),
    "double spacing": create_replacer("\n", "\n\n"),
    "bullets": lambda text: re.sub(r"(?m)^(?=.)", "- ", text),
    "BBCode": lambda text: re.sub(r"(?m)^([^:\n]+:?)", r"[color=red][B]\1[/B][/color]", text),
    "escaped brackets": lambda text: re.sub(r"[\[\]]", r"\\\g<0>", text),
    "quoted": lambda text: re.sub(r"(?m)^", "> ", text),
    "bold": lambda text: re.sub(r"(?m)^([^:\n]+:)", r"**\1**", text),
} | {f"wrapped at {width}": create_wrapper(width) for width in (24, 31, 40, 57, 72)}


@pytest.mark.parametrize("transform_name", FILE_TRANSFORMS | FORMATTING_TRANSFORMS)
@pytest.mark.parametrize("fixture_name", TEXT_FIXTURES)
def test_text_parses_identically_after_copy_artifacts(fixture_name, transform_name):
    text = TEXT_FIXTURES[fixture_name]
    transform = (FILE_TRANSFORMS | FORMATTING_TRANSFORMS)[transform_name]
    assert parse_values(transform(text)) == parse_values(text)


@pytest.mark.parametrize("transform_name", FILE_TRANSFORMS)
def test_json_parses_identically_after_file_artifacts(transform_name):
    text = FILE_TRANSFORMS[transform_name](serialize_input(PURPLE_SORCERER_JSON))
    assert parse_character(text) == parse_character(PURPLE_SORCERER_JSON)


@pytest.mark.parametrize("convert_case", [str.upper, str.lower])
@pytest.mark.parametrize("fixture_name", TEXT_FIXTURES)
def test_letter_case_affects_only_names(fixture_name, convert_case):
    text = TEXT_FIXTURES[fixture_name]
    assert repr(parse_values(convert_case(text))).lower() == repr(parse_values(text)).lower()


def test_paste_may_mix_all_formats():
    parts = [
        TEXT_FIXTURES["purple"],
        TEXT_FIXTURES["risus"],
        serialize_input(create_dcc_actor()),
        TEXT_FIXTURES["stat-lines"],
    ]
    parts += [
        "Cy\nDiver (4), Cook (3), Poet (3)",
        TEXT_FIXTURES["purple"],
        "Di\n\nClichés: Poet (1)",
    ]
    expected = [character for part in parts for character in parse_values(part)]
    assert parse_values("\n\n".join(parts)) == expected


@pytest.mark.parametrize("fixture_name", ["purple", "stat-lines"])
@pytest.mark.parametrize(
    "item_list",
    [
        "Spells known\nMagic missile (1), Sleep (1)",
        "Spells\n\nMagic missile (1)\nSleep (1)",
        "Backpack\nTorches (5), Rations (3), Iron spikes (6)",
        "Ada's gear:\nTorches (4), Rations (3), Iron spikes (3)",
        "Treasure: potions (2), daggers (3), rope.",
        "The chest in the corner holds potions (2), daggers (3), rope.",
    ],
)
def test_item_list_in_dcc_text_is_ignored(fixture_name, item_list):
    text = TEXT_FIXTURES[fixture_name]
    assert parse_values(f"{text}\n\n{item_list}\n\n{text}") == parse_values(text) * 2


@pytest.mark.parametrize(
    "risus_text",
    [
        "Cy\nDiver (2)\nHook: debt",
        "Cy\n\nDiver (4)\n\nCook (3)\n\nPoet (3)",
        "Cy\n\nDiver (4), Cook (3), Poet (3).",
        "Cy\nClichés: Diver (2)",
    ],
)
def test_unambiguous_risus_character_in_dcc_text_is_parsed(risus_text):
    assert (
        parse_values(f"{TEXT_FIXTURES['stat-lines']}\n\n{risus_text}")[-1]
        == parse_values(risus_text)[0]
    )


@pytest.mark.parametrize(
    "ambiguous_list", ["Saddlebags\nTorches (5), Rations (5)", "Cy\nDiver (2)"]
)
def test_ambiguous_list_in_dcc_text_is_rejected(ambiguous_list):
    text = f"{TEXT_FIXTURES['purple']}\n\n{ambiguous_list}"
    assert "a Risus character or a list of things" in get_parse_error(text)


@pytest.mark.parametrize("template", ["[%s,%s]", "%s\n%s", "%s%s", "%s,\n%s", "[%s]\n[%s]"])
def test_consecutive_json_documents_are_all_parsed(template):
    text = template % (json.dumps(create_dcc_actor()), json.dumps(PURPLE_SORCERER_JSON))
    assert [character.name for character in parse_values(text)] == ["Ada", "Chandler"]


def test_name_is_normalized_but_keeps_markup():
    name = " Zoë\t <b>McRae</b>\x00\u202e\ud800 [[1d6]] "
    assert parse_character(PURPLE_SORCERER_JSON | {"name": name}).name == "Zoë <b>McRae</b> [[1d6]]"
    assert parse_character(f"Name: {name}\nPilot (4)").name == "Zoë <b>McRae</b> [[1d6]]"


def test_paste_may_contain_one_thousand_characters():
    texts = [TEXT_FIXTURES["purple"], TEXT_FIXTURES["stat-lines"], TEXT_FIXTURES["risus"]]
    assert len(parse_values("\n".join(texts * 100))) == 1000


@pytest.mark.parametrize(
    ("text", "expected_message"),
    [
        ("", "No character"),
        ("Dear Tom,\n\nSee you on Friday at 7.", "No character"),
        ("[]", "No character"),
        ("x" * limits.CHARACTER_TEXT_LENGTH, "10 MB"),
        ("é" * (limits.CHARACTER_TEXT_LENGTH // 2), "10 MB"),
        ("The mill stood for 9 years and then nobody came to it any more. " * 150_000, "prose"),
        ("Orc: Will +1. " + "Init " * 1_000_000, "without a number"),
        ("Init +1 " * 1_000_000, "more than 20,000 characters"),
        ("1\n\n" * 300_000, "paragraphs"),
        ("Eels (1000): Init +1; SV Will +1.\n" * 21, "more than 20,000 characters"),
        (f"Name: {'a' * 201}\nPilot (4)", "longer than 200"),
        (f"{'Eel ' * 300}: Init +1; SV Will +1.", "longer than 200"),
        ("Bo\nClichés: Pilot (4)\nEel: Init +1; SV Will +1.", "both DCC statistics and Risus"),
        ("Eel: Init +1; SV Will +1.\nBo\nPilot (4), Cook (2)\nHook: debt", "both DCC statistics"),
        ('{"a":' * 10_000, "nested more than 100"),
        ('{"saveWill": NaN}', "NaN"),
        (
            serialize_input(PURPLE_SORCERER_JSON | {"saveWill": 1}).replace(": 1\n", ": 1e999\n"),
            "not a whole",
        ),
        (serialize_input(PURPLE_SORCERER_JSON)[:-9], "stops short"),
        ('{\n"occTitle": "Cook",,\n}', "damaged at line 2"),
        ('{"luckScore": ' + "9" * 5000 + "}", "damaged"),
        (serialize_input([PURPLE_SORCERER_JSON, {"name": "Map"}]), "“Map” is not a character"),
    ],
    ids=lambda value: value[:30],
)
def test_invalid_or_oversized_paste_is_rejected(text, expected_message):
    assert expected_message in get_parse_error(text)
