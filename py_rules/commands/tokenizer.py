"""Splits a command line into tokens."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from py_rules import limits
from py_rules.core.command import replace_unprintable
from py_rules.errors import UserError, truncate_input
from py_rules.model.names import normalize_name

# The quotation marks of other languages. Some close with the mark that others open with.
CLOSING_QUOTES = {
    "«": "»",
    "»": "«",
    "‹": "›",
    "›": "‹",
    "「": "」",
    "『": "』",
    "＂": "＂",
    "”": "”",
}
# Chinese has no space after its commas, so each of them is a token.
CHINESE_COMMAS = "，、"
_QUOTED_TEXT = "|".join(f"{start}[^{start}{end}]*+{end}" for start, end in CLOSING_QUOTES.items())
TOKEN_PATTERN = re.compile(
    rf"""(?=\S) (?: (?P<option>[^\W\d][\w-]*+) (?:\s++[=＝]\s*+|[=＝]) )?
        (?: "(?P<straight>(?:[^"\\]++|\\.)*+)"
          | [“„](?P<curly>[^"“”]*+)["“”]
          | ['‘](?P<single>[^'‘’]*+)['’](?=\s|$)
          | (?P<enclosed>{_QUOTED_TEXT}) (?![^\s,{CHINESE_COMMAS}])
          | (?P<bare>(?(option) \S*+ | (?:[^\s{CHINESE_COMMAS}]++|.) )) )""",
    re.VERBOSE | re.DOTALL,
)
JOURNAL_LINK_PATTERN = re.compile(r"\[\[(.*)\]\](?:\{[^{}]*+\})?", re.DOTALL)
ESCAPE_PATTERN = re.compile(r'\\(["\\])')
# `\d` matches the decimal digits of any script, but not superscripts or enclosed digits.
INTEGER_PATTERN = re.compile(r"[-+−–‐—]?\d+")


class Token(NamedTuple):
    option_name: str
    """Empty unless the token is `name=text`."""
    text: str
    is_quoted: bool = False
    source: str = ""
    """The token as it was typed."""
    ends_name: bool = False
    """The next token cannot be part of the same name."""

    @property
    def bare_word(self) -> str:
        """The normalized text, or "" if the token is quoted or has an option name."""
        return "" if self.option_name or self.is_quoted else normalize_name(self.text)

    @property
    def is_bare_integer(self) -> bool:
        return bool(self.bare_word and INTEGER_PATTERN.fullmatch(self.text))


def validate_command_text(text: object) -> None:
    if not isinstance(text, str):
        raise UserError("error.notText")
    if len(text) >= limits.COMMAND_LENGTH:
        raise UserError("error.commandLength", maximum=limits.COMMAND_LENGTH)


def tokenize_command(line: str) -> list[Token]:
    validate_command_text(line)
    line = replace_unprintable(line).strip()
    link = JOURNAL_LINK_PATTERN.fullmatch(line)
    tokens: list[Token] = []
    for token in _scan_tokens(link[1] if link else line):
        if token.option_name or token.text not in (",", *CHINESE_COMMAS):
            tokens.append(token)
        elif tokens:
            tokens[-1] = tokens[-1]._replace(ends_name=True)
    return tokens


def _scan_tokens(line: str) -> Iterator[Token]:
    for match in TOKEN_PATTERN.finditer(line):
        quoting = match.lastgroup or "bare"
        text = match[quoting]
        if quoting == "straight":
            text = ESCAPE_PATTERN.sub(r"\1", text)
        elif quoting == "enclosed":
            text = text[1:-1]
        if quoting == "bare" and text.startswith(('"', "“", "„")):
            rest = line[match.start(quoting) :]
            raise UserError("error.unclosedQuote", text=truncate_input(rest))
        option_name = normalize_name(match["option"] or "").replace("_", "-")
        yield Token(option_name, text.strip(), quoting != "bare", match[0])
