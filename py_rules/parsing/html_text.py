"""Convert HTML, from a rich text editor or a web page's source, to plain text."""

import re

from py_rules.parsing.deadline import check_deadline
from py_rules.parsing.text import strip_markup

_INLINE_TAG = "(?:[biu]|strong|em|span|font|a|code|small)"
# A tag elsewhere, as in "Name: Zoe <b>McRae</b>", may be part of a name, which stays as typed.
_STRUCTURAL_TAG = re.compile(
    r"(?im)<(?:br|/p|/div|/li|/td|/h\d|/pre|/blockquote|/dd|p)\b[^<>]{0,500}+>"
    rf"|^[ \t]{{0,20}}+<{_INLINE_TAG}\b[^<>]{{0,500}}+>|</{_INLINE_TAG}>:|: ?</{_INLINE_TAG}>"
)
_INVISIBLE_ELEMENT = re.compile(r"(?is)<(script|style|head)\b.*?(?:</\1>|\Z)|<!--.*?(?:-->|\Z)")
_ENTITY = re.compile(r"&(?:[a-zA-Z]\w{1,30}|#\d{1,7}|#[xX][\da-fA-F]{1,6});")
# Private use characters mark the edges of elements until the whitespace around them is removed.
_CELL_END, _LINE_END, _BLOCK_END, _PARAGRAPH_END = "\ue000\ue001\ue002\ue003"


def convert_html_to_text(html: str) -> str:
    """Return the normalized text of `html`, with one line for each block element."""
    return strip_markup(_decode_entities(_remove_tags(html, paragraph_separator="\n")))


def convert_pasted_html(text: str) -> str:
    """Remove the tags of `text` if it is HTML, and decode its entities. Cells end with a tab."""
    if "<" in text and _STRUCTURAL_TAG.search(text):
        text = _remove_tags(text, paragraph_separator="\n\n")
    return _decode_entities(text)


def _remove_tags(html: str, paragraph_separator: str) -> str:
    if "<" not in html:
        return html
    text = _INVISIBLE_ELEMENT.sub("", html)
    for tags, marker in (
        (r"br", _LINE_END),
        (r"/t[dh]", _CELL_END),
        (r"/?(?:div|li|tr|dt|dd)", _BLOCK_END),
        (r"/?(?:p|h\d|hr|table|pre|blockquote)", _PARAGRAPH_END),
    ):
        check_deadline()
        text = re.sub(rf"(?i)<{tags}\b[^<>]*+>", marker, text)
    text = re.sub(r"(?i)<[/!]?[a-z][^<>]*+>", "", text)

    def replace_markers(match: re.Match[str]) -> str:
        markers = match[1]
        if markers.isspace():
            return markers
        if _PARAGRAPH_END in markers and _CELL_END not in markers:
            return paragraph_separator
        # In a table, the end of a paragraph is not the end of a row.
        last_cell = markers.rpartition(_CELL_END)[2]
        line_break_count = last_cell.count(_LINE_END) or int(_BLOCK_END in last_cell)
        return "\t" * markers.count(_CELL_END) + "\n" * line_break_count

    return re.sub(
        rf"([\s{_CELL_END}-{_PARAGRAPH_END}]{{2,}}+|[{_CELL_END}-{_PARAGRAPH_END}])",
        replace_markers,
        text,
    )


def _decode_entities(text: str) -> str:
    if "&" not in text or not _ENTITY.search(text):
        return text
    from html import unescape  # Its entity table is slow to load.

    return _ENTITY.sub(lambda entity: unescape(entity[0]), text)
