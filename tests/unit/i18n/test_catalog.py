"""The structure of the message catalog, and message formatting."""

import json
import re

from py_rules.i18n.formatter import format_message, load_catalog
from py_rules.i18n.message import create_message
from tests.support.paths import ROOT

PLACEHOLDER = re.compile(r"\{(\w+)(?::and)?\}")


def test_no_key_is_defined_twice():
    paths = (ROOT / "py_rules/i18n/en").glob("*.json")
    keys = [
        key for path in paths for key, _ in json.loads(path.read_bytes(), object_pairs_hook=list)
    ]
    assert sorted(keys) == sorted(load_catalog())


def test_no_key_is_a_dotted_prefix_of_another():
    prefixes = {key[: dot.start()] for key in load_catalog() for dot in re.finditer(r"\.", key)}
    assert prefixes & load_catalog().keys() == set()


def test_braces_appear_only_in_placeholders():
    keys_with_stray_braces = [
        key
        for key, template in load_catalog().items()
        if re.search("[{}]", PLACEHOLDER.sub("", template))
    ]
    assert keys_with_stray_braces == []


def test_every_cue_is_a_question_that_names_character_and_source():
    cues = [template for key, template in load_catalog().items() if key.startswith("cue.")]
    assert cues
    for cue in cues:
        assert set(PLACEHOLDER.findall(cue)) == {"name", "source"}
        assert cue.endswith("?")


def test_placeholder_syntax_in_a_value_is_not_expanded():
    message = create_message("line.set", option="{value}", value="{option}")
    assert format_message(message) == "{value}: {option}"
