"""Check the nesting depth of JSON before it is decoded.

In a browser, deep nesting overflows the decoder's stack instead of raising `RecursionError`.
"""

import re

# Matches up to and including the next bracket outside a string. Group 1 is that bracket, or the
# empty string at the end of the text. The last string may be unterminated.
_NEXT_BRACKET = r'(?s)[^][{}"]*+(?:"[^"\\]*+(?:\\.[^"\\]*+)*+"?[^][{}"]*+)*+([][{}]|\Z)'
_DEPTH_CHANGES = {"[": 1, "{": 1, "]": -1, "}": -1, "": 0}


class JsonDepthError(ValueError):
    """A JSON document has more than `max_depth` levels of arrays and objects."""


def validate_json_depth(text: str, max_depth: int) -> None:
    """Raise `JsonDepthError` if the document at the start of `text` is deeper than `max_depth`."""
    # Counting is much faster than scanning, and most stored records have few brackets.
    if text.count("[") + text.count("{") > max_depth:
        find_document_end(text, 0, max_depth)


def find_document_end(text: str, start: int, max_depth: int) -> int | None:
    """Return the index after the array or object at `start`, or None if it is never closed.

    Raise `JsonDepthError` as soon as its depth exceeds `max_depth`.
    """
    depth = 0
    for match in re.compile(_NEXT_BRACKET).finditer(text, start):
        depth += _DEPTH_CHANGES[match[1]]
        if depth > max_depth:
            raise JsonDepthError(f"JSON depth exceeds {max_depth} at index {match.end() - 1}")
        if depth == 0:
            return match.end()
    return None
