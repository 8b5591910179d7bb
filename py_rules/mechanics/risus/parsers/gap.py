"""Decide whether the lines between two lists of cliches start another character."""

import re
from collections.abc import Sequence

from py_rules.mechanics.risus.parsers.entry import Entry, create_named_entry
from py_rules.mechanics.risus.parsers.headings import (
    Heading,
    may_continue_previous_line,
    select_heading,
)
from py_rules.mechanics.risus.parsers.labels import may_be_item_label
from py_rules.mechanics.risus.parsers.line import CLICHE_LABEL_KINDS, Line
from py_rules.mechanics.risus.parsers.names import (
    has_lowercase_words,
    has_sidekick_remark,
    is_description,
    is_group_name,
    is_name,
    is_title,
    split_heading,
)
from py_rules.mechanics.risus.parsers.patterns import CLICHE
from py_rules.mechanics.risus.parsers.ratings import RATING, count_ratings, estimate_dice_total
from py_rules.mechanics.risus.rules.sheet import CREATION_DICE, MAX_STARTING_DICE

# The "Bo: " of "Bo: Pilot (4)", or the "Bo [" of "Bo [Pilot (4)]".
_RUN_IN_NAME = re.compile(
    r"(?P<name>[^:]{1,200}?)(?P<delimiter> ?: | [-=] | ?-- ?|(?<=[a-z]{4})\. "
    r"| [\[(](?=[^()\[\]]+$))(?=\S)"
)
_SINGULAR_LABEL = re.compile(rf"(?i){CLICHE}\b(?!\(s)")
_MIN_CHARACTER_DICE = CREATION_DICE - 3
"""A list with this many dice is more likely a whole character than part of one."""
_MIN_WRAPPED_LENGTH = 30


class Gap:
    """The lines between the last list of `entry` and the list or cliche label at index `end`."""

    def __init__(self, lines: Sequence[Line], start: int, end: int, entry: Entry | None) -> None:
        self._lines, self._start, self._end, self._entry = lines, start, end, entry
        self._next_line = lines[end]
        self._gap_lines = lines[start:end]
        self._next_lists = _get_consecutive_lists(lines, end)
        self._next_dice = sum(estimate_dice_total(line.text) for line in self._next_lists)
        self._can_merge = bool(entry and entry.dice + self._next_dice <= MAX_STARTING_DICE)
        """True if one starting character could have the dice of both `entry` and the next list."""

    def find_next_entry(self) -> tuple[Entry, int] | None:
        """Return the entry that starts here and its first index, or None if `entry` continues."""
        entry, lines = self._entry, self._lines
        if entry and not self._gap_lines and lines[self._start - 1].kind in CLICHE_LABEL_KINDS:
            return None
        heading = select_heading(lines, self._start, self._end)
        if heading and entry and entry.last_list and not entry.heading:
            # In "Clichés: Pilot (4)" above "Name: Bo", the name follows its cliches.
            line = lines[heading.line_index]
            if line.kind == "name" and not line.is_paragraph_start:
                heading = select_heading(lines, heading.line_index + 1, self._end)
        if run_in_entry := self._find_run_in_entry(heading):
            return run_in_entry, self._end
        if not entry:
            return self._create_entry(heading)
        is_second_label = self._next_line.kind == "cliches" and entry.has_cliches_label
        if not heading and _SINGULAR_LABEL.match(self._next_line.source):
            is_second_label = False  # Each cliche has its own label.
        if heading and (is_second_label or self._is_clear_boundary(heading, entry)):
            return self._create_entry(heading)
        if not is_second_label and self._is_same_list(heading, entry):
            return None
        if not is_second_label or self._can_merge:
            first_lines = [lines[heading.line_index]] if heading else []
            entry.disputed_lines = first_lines + self._next_lists
        return self._create_entry(heading and heading._replace(is_certain=False))

    def _create_entry(self, heading: Heading | None) -> tuple[Entry, int]:
        lines = self._lines
        if not heading:
            index = self._end if self._entry else self._start
            entry = Entry("", lines[index].start)
            entry.add_lines(lines[index : self._end + 1])
            return entry, index
        entry, body_start = create_named_entry(lines, heading.line_index, self._end + 1)
        is_possible_label = bool(self._entry) and may_be_item_label(entry.heading)
        if is_possible_label and not (entry.has_name_label or self._next_line.kind == "cliches"):
            heading = heading._replace(
                is_certain=heading.is_certain and self._next_dice >= CREATION_DICE
            )
        entry.is_in_compact_roster = (
            bool(self._entry)
            and heading.is_certain
            and not lines[heading.line_index].is_paragraph_start
        )
        if heading.subtitle_index:
            entry.subtitle = lines[heading.subtitle_index].text
        if heading.skipped_index is not None:
            entry.skipped_heading = lines[heading.skipped_index].text
        if not heading.is_certain:
            alternatives = (lines[index].text for index in heading.alternatives)
            entry.name_suggestions = (entry.heading, *alternatives)
            entry.source_start = lines[min((heading.line_index, *heading.alternatives))].start
        indexes = range(body_start, self._end + 1)
        entry.add_lines([lines[index] for index in indexes if index != heading.subtitle_index])
        return entry, heading.line_index

    def _find_run_in_entry(self, heading: Heading | None) -> Entry | None:
        """Return the entry of a line such as "Bo: Pilot (4)", unless "Bo" is not a name."""
        entry, line = self._entry, self._next_line
        run_in = _match_run_in_name(line)
        if not run_in or (heading and self._lines[heading.line_index].kind == "name"):
            return None
        is_whole = count_ratings(line.text) > 1 and self._next_dice >= _MIN_CHARACTER_DICE
        suggestions: tuple[str, ...] | None = None
        heading_text = self._lines[heading.line_index].text if heading else ""
        if heading and not (is_title(heading_text) or is_group_name(heading_text)):
            # The words before the colon may be a category, as in "Bo" above "Work: Pilot (4)".
            is_attached = heading.line_index + 1 == self._end and not line.is_paragraph_start
            is_roster = self._has_second_run_in_name()
            if not (is_whole or is_roster or line.is_paragraph_start):
                return None
            is_separate = is_roster and line.is_paragraph_start
            if not is_separate and not (is_whole and (is_roster or not is_attached)):
                suggestions = (run_in["name"], heading_text)
        elif entry and not heading:
            is_sibling = entry.has_run_in_name and not run_in.string[run_in.end()].islower()
            is_other_list = run_in["delimiter"].strip() == ":" or line.is_paragraph_start
            if not is_sibling and not (is_whole and is_other_list and entry.last_list):
                return None
            if not is_sibling and self._next_dice < CREATION_DICE:
                return None
        if is_title(run_in["name"]) or (run_in["name"][0].islower() and not line.text.islower()):
            suggestions = suggestions or (run_in["name"],)
        line.text = line.text[run_in.end() :]
        next_entry = Entry(run_in["name"], line.start)
        next_entry.name_suggestions, next_entry.has_run_in_name = suggestions, True
        next_entry.add_lines([line])
        return next_entry

    def _has_second_run_in_name(self) -> bool:
        following_lines = self._lines[self._end + 1 : self._end + CREATION_DICE]
        next_list = next((line for line in following_lines if line.kind == "list"), None)
        return bool(next_list and _match_run_in_name(next_list))

    def _is_clear_boundary(self, heading: Heading, entry: Entry) -> bool:
        """Return true if `heading` cannot be a cliche without a rating, a remark or a wrap."""
        lines, index = self._lines, heading.line_index
        line = lines[index]
        if line.kind == "name":
            return True
        if has_sidekick_remark(line.text):
            return False
        if line.text.endswith(":") and not entry.heading.endswith(":"):  # "Pets:".
            return self._next_dice >= _MIN_CHARACTER_DICE and not self._can_merge
        if self._next_line.kind == "cliches":
            return True
        is_possible_running_header = (
            line.is_page_start or self._next_line.is_page_start or is_title(line.text)
        )
        if is_possible_running_header and self._can_merge and index + 1 == self._end:
            return line.is_paragraph_start and not self._next_line.is_paragraph_start
        has_remarks = self._is_remark_style(entry)
        if any(gap_line.is_paragraph_start for gap_line in lines[self._start : index + 1]):
            return not (has_remarks and is_description(line.text))
        if any(gap_line.is_label for gap_line in self._gap_lines):
            return not (has_remarks and may_continue_previous_line(lines, index))
        if not entry.last_list or self._is_wrapped_cliche(index):
            return False
        is_uppercase_style = all(
            split_heading(text)[0].isupper() for text in (line.text, entry.heading)
        )
        if is_uppercase_style and not entry.last_list.text.isupper():
            return True
        if _is_closed_inline_list(entry.last_list):
            return True
        is_only_line = entry.dice == estimate_dice_total(entry.last_list.text)
        is_next_in_roster = entry.is_in_compact_roster and (
            is_only_line or self._is_ascending(entry)
        )
        if is_next_in_roster and not (has_remarks or is_description(line.text)):
            return True
        is_complete = entry.dice >= CREATION_DICE
        if is_description(line.text):
            return is_complete and not (has_remarks or self._can_merge)
        return is_complete or not (has_remarks or self._can_merge)

    def _is_wrapped_cliche(self, index: int) -> bool:
        line, next_line = self._lines[index], self._lines[index + 1]
        is_lowercase = next_line.text[:1].islower() and not line.text.islower()
        is_long = line.is_full_width and len(line.text) >= _MIN_WRAPPED_LENGTH
        is_lowercase_list = self._lines[self._start - 1].text[:1].islower()
        entry = self._entry
        is_ascending = bool(entry and entry.dice >= CREATION_DICE and self._is_ascending(entry))
        return next_line.is_continuation or (
            (is_long or (is_lowercase and not is_lowercase_list)) and not is_ascending
        )

    def _is_ascending(self, entry: Entry) -> bool:
        """Cliches are usually in descending order, so a higher rating suggests a new list."""
        if not (entry.last_list and self._next_lists):
            return False
        last_rating = list(RATING.finditer(entry.last_list.text))[-1]
        next_rating = RATING.search(self._next_lists[0].text)
        assert next_rating
        return estimate_dice_total(next_rating[0]) > estimate_dice_total(last_rating[0])

    def _is_remark_style(self, entry: Entry) -> bool:
        """Return true if a remark follows each cliche, so that text does not end the list."""
        if not entry.last_list:
            return False
        last_rating = list(RATING.finditer(entry.last_list.text))[-1]
        has_inline_remark = len(entry.last_list.text) - last_rating.end() > 3
        recent_lines = entry.lines[-CREATION_DICE:]
        kinds = "".join("L" if line.kind == "list" else "t" for line in recent_lines)
        return has_inline_remark or "LtL" in re.sub("t+", "t", kinds)

    def _is_same_list(self, heading: Heading | None, entry: Entry) -> bool:
        """Return true if the next list continues `entry`, or is for `build_sheet` to report."""
        last_list, line = entry.last_list, self._next_line
        if heading and not self._is_wrapped_cliche(heading.line_index):
            text = self._lines[heading.line_index].text
            is_phrase = is_description(text) and (
                text.count(" ") > 2 or self._is_remark_style(entry)
            )
            if not is_phrase:
                return False
        if not last_list or line.kind != "list":
            return True
        next_rating_count = sum(count_ratings(other.text) for other in self._next_lists)
        if self._can_merge:
            texts = [other for other in self._gap_lines if other.kind == "text"]
            is_interrupted = any(other.is_paragraph_start for other in texts) or (
                bool(texts) and texts[0] is self._gap_lines[0] and _is_closed_inline_list(last_list)
            )
            is_single = next_rating_count == 1 and entry.dice == estimate_dice_total(last_list.text)
            return not is_interrupted or is_single or self._is_remark_style(entry)
        is_inline = count_ratings(line.text) > 1
        if not self._gap_lines and not line.is_paragraph_start:
            is_whole = min(entry.dice, estimate_dice_total(line.text)) >= _MIN_CHARACTER_DICE
            return not (is_whole and is_inline and _is_closed_inline_list(last_list))
        if next_rating_count == 1 and not heading:
            line_above = self._gap_lines[-1] if self._gap_lines else None
            may_be_name = line_above and line_above.kind == "text" and not line_above.may_wrap
            is_new_list = entry.dice >= CREATION_DICE and self._is_ascending(entry)
            return not (may_be_name and is_new_list) or self._is_remark_style(entry)
        if last_list.text.endswith(",") and not self._gap_lines:
            return True
        is_unbroken = not any(other.is_paragraph_start for other in (*self._gap_lines, line))
        has_label = any(other.is_label for other in self._gap_lines)
        if not is_unbroken or has_label or _is_closed_inline_list(last_list):
            return self._next_dice < _MIN_CHARACTER_DICE - 2 and not is_inline
        return not self._is_ascending(entry) or entry.dice < CREATION_DICE - 2


def _get_consecutive_lists(lines: Sequence[Line], start: int) -> list[Line]:
    """Return the lists from index `start`, up to other text or a second run-in name."""
    lists: list[Line] = []
    for line in lines[start : start + CREATION_DICE]:
        if line.kind == "list" and not (lists and ":" in line.text and _match_run_in_name(line)):
            lists.append(line)
        elif line is not lines[start]:
            break
    return lists


def _is_closed_inline_list(line: Line) -> bool:
    """Return true if `line` has several items and ends with the last of them."""
    ratings = list(RATING.finditer(line.text))
    return len(ratings) > 1 and line.text[ratings[-1].end() :] in ("", ".")


def _match_run_in_name(line: Line) -> re.Match[str] | None:
    rating = RATING.search(line.text) if line.kind == "list" else None
    run_in = rating and _RUN_IN_NAME.match(line.text, 0, rating.start())
    if not run_in or (run_in["delimiter"] == ". " and has_lowercase_words(run_in["name"])):
        return None
    return run_in if is_name(run_in["name"]) else None
