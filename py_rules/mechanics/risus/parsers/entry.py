"""The lines of Risus text that belong to one character."""

from collections.abc import Sequence

from py_rules.mechanics.risus.parsers.line import Line
from py_rules.mechanics.risus.parsers.ratings import estimate_dice_total


class Entry:
    def __init__(self, heading: str, source_start: int) -> None:
        self.heading = heading
        """The name, with any tags and subtitle. Empty if there is none."""
        self.subtitle = ""
        self.skipped_heading = ""
        """A line above `heading` that has the form of a name, and was taken for a title."""
        self.name_suggestions: tuple[str, ...] | None = None if heading else ()
        """The headings that may be the name, or None if `heading` is certain."""
        self.source_start, self.source_end = source_start, source_start + 1
        self.lines: list[Line] = []
        """The lines below the heading."""
        self.disputed_lines: list[Line] = []
        """The start of the next entry, if it may instead belong to this one."""
        self.has_run_in_name = False
        self.is_in_compact_roster = False
        """True if no blank line separates `heading` from the previous character."""
        self.has_name_label = False
        self.has_cliches_label = False
        self.dice = 0
        self.last_list: Line | None = None

    def add_lines(self, lines: Sequence[Line]) -> None:
        for line in lines:
            self.lines.append(line)
            self.source_end = line.end
            self.has_cliches_label |= line.kind == "cliches"
            if line.kind == "list":
                self.dice += estimate_dice_total(line.text)
                self.last_list = line


def create_named_entry(lines: Sequence[Line], index: int, end: int) -> tuple[Entry, int]:
    """Return the entry whose heading is `lines[index]`, and the index of its first other line."""
    line = lines[index]
    entry = Entry(line.text, line.start)
    entry.has_name_label = line.kind == "name"
    if line.is_empty_label and index + 1 < end and lines[index + 1].kind == "text":
        entry.heading, entry.name_suggestions = lines[index + 1].text, None
        return entry, index + 2
    return entry, index + 1
