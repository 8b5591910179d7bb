"""A logical line of Risus text, with what its layout says about it."""

import re
from typing import Literal

from py_rules import limits
from py_rules.errors import UserError
from py_rules.mechanics.risus.parsers.label_spellings import LabelKind
from py_rules.mechanics.risus.parsers.ratings import SENTENCE_ENDINGS

type LineKind = LabelKind | Literal["list", "item", "text"]
"""A "list" has cliches. An "item" is a rated line that belongs to the label above it."""

CLICHE_LABEL_KINDS = ("cliches", "more_cliches")
MIN_PROSE_LENGTH = 30


class Line:
    def __init__(
        self, kind: LineKind, text: str, start: int, *, is_paragraph_start: bool = False
    ) -> None:
        self.kind = kind
        self.text = text
        """The text after the label, if there is one."""
        self.source = text
        self.start, self.end = start, start + 1
        """The range of physical lines that the logical line came from."""
        self.is_paragraph_start = is_paragraph_start
        self.is_full_width = False
        """True if the next word would not have fitted, so the text may wrap onto the next line."""
        self.is_continuation = False
        """True if the grammar shows that the line continues the previous one."""
        self.is_page_start = False
        self.is_unbracketed = False
        self.is_loose_label = False

    @property
    def is_label(self) -> bool:
        return self.kind not in ("list", "item", "text")

    @property
    def is_empty_label(self) -> bool:
        return self.is_label and not self.text.strip(" :")

    @property
    def may_wrap(self) -> bool:
        return self.is_full_width and not self.source.endswith(SENTENCE_ENDINGS)


def join_lines(line: Line, next_line: Line) -> None:
    separator = "" if re.search(r"[^\W\d]-$", line.text[-2:]) else " "
    line.text += separator + next_line.text
    line.source += separator + next_line.source
    line.end, line.is_full_width = next_line.end, next_line.is_full_width
    if line.end - line.start > limits.NOTE_LENGTH:
        raise UserError("sheet.error.wrapped_lines", most=limits.NOTE_LENGTH)
