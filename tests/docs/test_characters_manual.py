"""The examples in docs/characters.md."""

import re
from pathlib import Path

from py_rules.importing.formats import parse_characters

MANUAL_PATH = Path(__file__).parents[2] / "docs" / "characters.md"


def test_examples_yield_documented_names():
    manual = MANUAL_PATH.read_text(encoding="utf-8")
    examples = re.findall(r"```text\n([^`]+)```\n\nGives (.+)", manual)
    assert len(examples) == manual.count("```text") > 0
    for text, result_sentence in examples:
        expected_names = re.findall(r"\*\*(.+?)\*\*", result_sentence)
        assert [character.name for character in parse_characters(text)] == expected_names
