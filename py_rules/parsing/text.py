"""Normalize text copied from a PDF, a web page, Markdown, a forum, a terminal or Windows."""

import re
from unicodedata import normalize

from py_rules import limits
from py_rules.errors import UserError, truncate_input

_INVISIBLE_CODE_POINTS = (
    *range(0x09),
    *range(0x0E, 0x20),
    *range(0x7F, 0x85),
    *range(0x86, 0xA0),
    *(0xAD, 0x200B, 0x200E, 0x200F, 0xFEFF),
    *range(0x202A, 0x202F),
    *range(0x2060, 0x206A),
)
_SPACE_CODE_POINTS = (0xA0, 0x202F, 0x205F, 0x3000, *range(0x2000, 0x200B))
_DASH_CODE_POINTS = (0x2212, 0xFE63, *range(0x2010, 0x2016))
_LIGATURE_CODE_POINTS = range(0xFB00, 0xFB07)
_FULL_WIDTH_CODE_POINTS = range(0xFF01, 0xFF5F)

_SPACE_TABLE = dict.fromkeys(_INVISIBLE_CODE_POINTS, "") | dict.fromkeys(_SPACE_CODE_POINTS, " ")
_GLYPH_TABLE = (
    _SPACE_TABLE
    | dict.fromkeys(_DASH_CODE_POINTS, "-")
    | dict.fromkeys((0x2018, 0x2019), "'")
    | dict.fromkeys((0x201C, 0x201D), '"')
    | {
        code_point: normalize("NFKC", chr(code_point))
        for code_point in (*_LIGATURE_CODE_POINTS, *_FULL_WIDTH_CODE_POINTS)
    }
)

_LINE_MARKUP = (
    # A code fence or a horizontal rule.
    r"(?m)^(?:```.*|[-=_*~ ]{3,}+$"
    # Quote, heading and list markers. A dash before a digit is not a marker: it is a minus sign
    # that a line break separated from "Will".
    r"|(?:>++ ?|#++ |[•◦▪●·\uf0b7] ?|\* |[-+] (?!\d)|\d\d?[.)] (?=\D)){1,4})"
)
_MARKDOWN = (
    # Bold, italic and code spans. Group 1 is the content of a span.
    _LINE_MARKUP + r"|\*\*++|(?<!\w)__|__(?!\w)|(?<![\w*])[*_`]([^*_`\n]{1,200})[*_`](?![\w*])"
)
_BBCODE_TAG = (
    r"(?i)\[/?(?:[biu]|colou?r|size|font|center|quote|code|list|spoiler|url|h\d)"
    r"(?:=[^\[\]\n]{0,200}+)?\]"
)


def normalize_spaces(text: str) -> str:
    """Replace Unicode spaces and remove invisible characters. This is safe to apply to JSON."""
    return _strip_ansi_colors(text).translate(_SPACE_TABLE)


def normalize_glyphs(text: str) -> str:
    """Normalize spaces, dashes, quotes, ligatures and full-width forms in `text`.

    The round trip through UTF-8 removes lone surrogates.
    """
    if _is_plain(text):
        return text
    return _strip_ansi_colors(text).encode(errors="ignore").decode().translate(_GLYPH_TABLE)


def _is_plain(text: str) -> bool:
    """Most names and values are, and `str.translate` is slow to start."""
    return text.isascii() and text.isprintable()


def _strip_ansi_colors(text: str) -> str:
    """Remove whole color sequences. The tables remove only ESC, which would leave "[32m"."""
    return re.sub(r"\x1b\[[\d;]*+m", "", text) if "\x1b" in text else text


def strip_markup(text: str) -> str:
    """Normalize glyphs, remove Markdown and BBCode, and collapse whitespace.

    No whitespace run in the result is longer than one blank line. The parsers' regular
    expressions rely on that bound to run in linear time.
    """
    text = normalize_glyphs(text).replace("\\[", "[").replace("\\]", "]")
    text = re.sub(_BBCODE_TAG, "", text).replace("\n[*]", "\n").replace("[*]", "\n")
    has_spans = "*" in text or "_" in text or "`" in text
    pattern, replacement = (_MARKDOWN, r"\1") if has_spans else (_LINE_MARKUP, "")
    text, marker_count = re.subn(pattern, replacement, _collapse_spaces(text))
    return re.sub(r"\n\n\n+", "\n\n", _collapse_spaces(text) if marker_count else text).strip()


def _collapse_spaces(text: str) -> str:
    return "\n".join(map(" ".join, map(str.split, text.splitlines())))


def clean_label(text: str) -> str:
    """Return `text` as one normalized line. A label is only displayed, so it may be truncated."""
    if not text:
        return ""
    # Truncate first: NFC normalization takes quadratic time on a long run of combining marks.
    line = _join_lines(text[: 4 * limits.NAME_LENGTH])
    return normalize("NFC", line)[: limits.NAME_LENGTH].rstrip()


def clean_name(text: str) -> str:
    """Return `text` as a character name. Commands refer to it, so a long name is an error."""
    name = _join_lines(text)
    if len(name) > limits.NAME_LENGTH:
        raise UserError("sheet.error.long_name", name=truncate_input(name), most=limits.NAME_LENGTH)
    return name if name.isascii() else clean_label(name)


def _join_lines(text: str) -> str:
    return " ".join(normalize_glyphs(text).replace("-\n", "-").split())


def clean_excerpt(text: str) -> str:
    """Return the normalized start of `text`, for a message that points to it."""
    return truncate_input(clean_label(text))
