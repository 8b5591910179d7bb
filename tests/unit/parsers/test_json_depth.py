"""The JSON depth guard."""

import json

import pytest

from py_rules.parsing.json_depth import JsonDepthError, find_document_end, validate_json_depth


@pytest.mark.parametrize(
    "document", ["[[[]]]", '{"a": [{}], "b": [{}]}', r'["[[[[", "\"{{{{", "\\", [["]]]"]]]']
)
def test_depth_limit_is_inclusive_and_ignores_strings(document):
    validate_json_depth(document, max_depth=3)
    with pytest.raises(JsonDepthError):
        validate_json_depth(document, max_depth=2)


def test_document_end_ignores_surrounding_text():
    document = json.dumps({"name": 'a "}" b\\', "items": [[], {}]})
    assert find_document_end(f"[[ {document} [[[[", 3, max_depth=3) == 3 + len(document)


@pytest.mark.parametrize("text", ['{"a": [1]', '{"a": "}', '{"a": "\\'])
def test_unclosed_document_has_no_end(text):
    assert find_document_end(text, 0, max_depth=3) is None
