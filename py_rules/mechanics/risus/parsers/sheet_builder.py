"""Build a sheet from the lines of one character. Each rating is counted, noted or doubted."""

import re
from collections.abc import Iterator, Sequence

from py_rules.errors import UserError
from py_rules.i18n.message import create_message
from py_rules.mechanics.risus.parsers.cliches import (
    add_uncounted_note,
    find_malformed_rating,
    has_only_spelled_numbers,
    parse_cliche_list,
    validate_cliche_count,
)
from py_rules.mechanics.risus.parsers.extra_dice import parse_extra_dice
from py_rules.mechanics.risus.parsers.labels import (
    ITEM_KINDS,
    STATEMENT_KINDS,
    STORY_KINDS,
    is_empty_value,
)
from py_rules.mechanics.risus.parsers.line import CLICHE_LABEL_KINDS, Line
from py_rules.mechanics.risus.parsers.parsed_sheet import ParsedSheet, UnclearText
from py_rules.mechanics.risus.parsers.ratings import (
    RATING,
    SENTENCE_ENDINGS,
    estimate_dice_total,
    get_text_before_rating,
    has_delimited_rating,
)
from py_rules.mechanics.risus.rules.sheet import Cliche, RisusSheet, create_hook_text
from py_rules.parsing.deadline import iterate_until_deadline
from py_rules.parsing.field_reader import FieldReader
from py_rules.parsing.text import clean_excerpt

_FREE_TEXT_KINDS = (*STORY_KINDS, "notes", "gear", "contacts", "sidekick")
"""The labels that end a list of cliches."""


def build_sheet(reader: FieldReader, lines: Sequence[Line], *, default: bool | None) -> ParsedSheet:
    """`default` is the value of a Hook or a Tale that `lines` do not mention."""
    builder = _SheetBuilder(reader, RisusSheet(has_hook=default, has_tale=default))
    builder.is_awaiting_label = any(line.kind == "cliches" for line in lines)
    for first_line, *other_lines in iterate_until_deadline(_group_lines(lines)):
        builder.add_group(first_line, other_lines)
    return builder.create_result()


def _group_lines(lines: Sequence[Line]) -> Iterator[list[Line]]:
    """Group each label with its value. Every other line is a group by itself."""
    group: list[Line] = []
    for line in lines:
        has_value = bool(group) and group[0].is_label and group[0].kind not in CLICHE_LABEL_KINDS
        is_awaiting_value = len(group) == 1 and group[0].is_empty_label
        is_value = line.kind == "item" or (
            line.kind == "text" and (is_awaiting_value or not line.is_paragraph_start)
        )
        if group and not (has_value and is_value):
            yield group
            group = []
        group.append(line)
    if group:
        yield group


class _SheetBuilder:
    def __init__(self, reader: FieldReader, sheet: RisusSheet) -> None:
        self.is_awaiting_label = False
        """True above a "Clichés:" label, where a list may be anything."""
        self._reader = reader
        self._sheet = sheet
        self._cliches: list[Cliche] = []
        self._unclear_texts: list[UnclearText] = []
        self._stated_lines: list[Line] = []
        self._story_kinds: set[str] = set()
        self._first_list: Line | None = None
        self._previous_line: Line | None = None
        self._wrapped_text = ""
        self._last_mention = ""
        """The previous line, if it was taken for prose but may be the start of a list."""
        self._is_list_ended = False
        self._is_beside_list = False
        self._is_in_prose = False
        self._has_remark_per_cliche = False
        self._has_categories = False

    def create_result(self) -> ParsedSheet:
        sheet = self._sheet._replace(cliches=tuple(self._cliches))
        statements = tuple((line.kind, line.source) for line in self._stated_lines)
        return ParsedSheet(sheet, tuple(self._unclear_texts), statements)

    def add_group(self, line: Line, value_lines: Sequence[Line]) -> None:
        value = "\n".join(other.text for other in (line, *value_lines))
        if line.kind == "list":
            self._add_list(line)
        elif line.kind == "text":
            self._add_text(line)
        elif line.kind in CLICHE_LABEL_KINDS:
            self.is_awaiting_label &= line.kind != "cliches"
            self._is_list_ended = False
        elif line.kind in STORY_KINDS:
            self._add_story(line, value)
        elif line.kind in ("lucky_shots", "questing_dice", "quest"):
            self._add_extra_dice(line, value)
        elif line.kind == "sidekick":
            self._add_sidekick(line, value)
        elif line.kind in STATEMENT_KINDS:
            if line.is_empty_label and value_lines:
                line.source += f" {value_lines[0].text}"
            self._stated_lines.append(line)
        elif line.kind in ITEM_KINDS and RATING.search(value):
            self._add_rated_items(line, value_lines)
        if line.kind in _FREE_TEXT_KINDS and self._cliches:
            # A remark after the first cliche implies one after each.
            is_remark = line.kind in ("notes", "gear") and not line.is_empty_label
            self._has_remark_per_cliche |= is_remark and len(self._cliches) == 1
            self._is_list_ended |= not (is_remark and self._has_remark_per_cliche)
        if line.kind != "text":
            self._wrapped_text, self._is_in_prose = "", False
            self._is_beside_list = line.kind in ("list", *CLICHE_LABEL_KINDS)
        self._previous_line = line
        last_line = value_lines[-1] if value_lines else line
        is_unfinished = last_line.kind == "text" and not last_line.text.endswith(SENTENCE_ENDINGS)
        self._last_mention = (
            last_line.text if is_unfinished and has_delimited_rating(last_line.text) else ""
        )

    def _add_rated_items(self, line: Line, value_lines: Sequence[Line]) -> None:
        """On the same line as the cliches, the label may as well be the start of a cliche."""
        previous_line = self._previous_line
        if previous_line and previous_line.kind == "list" and previous_line.end > line.start:
            self._report_stray(line.source, estimate_dice_total(line.text))
        else:
            texts = (line.source, *(value_line.text for value_line in value_lines[:1]))
            add_uncounted_note(self._reader, " ".join(texts))

    def _report_stray(self, text: str, dice: int | None = None) -> None:
        name = self._reader.character_name
        reason = create_message("sheet.error.stray", name=name, text=clean_excerpt(text))
        dice = estimate_dice_total(text) if dice is None else dice
        self._unclear_texts.append(UnclearText(reason, dice))

    def _report_unrated(self, text: str, dice: int = 0) -> None:
        name = self._reader.character_name
        reason = create_message("sheet.error.unrated", name=name, text=clean_excerpt(text))
        self._unclear_texts.append(UnclearText(reason, dice))

    def _add_list(self, line: Line) -> None:
        previous_line, first_list = self._previous_line, self._first_list
        if self._last_mention and not line.is_paragraph_start:
            self._report_stray(self._last_mention)
        has_category = ":" in get_text_before_rating(line.text)
        if not first_list:
            is_labeled = bool(previous_line and previous_line.kind in CLICHE_LABEL_KINDS)
            self._has_categories = has_category and is_labeled
        elif line.is_unbracketed != first_list.is_unbracketed:
            self._report_unrated(line.source, estimate_dice_total(line.text))
            return
        is_unknown_label = bool(first_list) and has_category and not self._has_categories
        if is_unknown_label and not estimate_dice_total(line.text):  # "Rank: Recruit (0)".
            return
        if self.is_awaiting_label or self._is_list_ended or is_unknown_label:
            self._report_stray(line.source, estimate_dice_total(line.text))
            return
        self._first_list = first_list or line
        self._add_cliches(f"{self._wrapped_text}{line.text}")

    def _add_cliches(self, text: str) -> None:
        cliches, unclear_texts = parse_cliche_list(self._reader, text)
        self._cliches += cliches
        validate_cliche_count(self._reader, self._cliches)
        for unclear_text in unclear_texts:
            report = self._report_stray if RATING.search(unclear_text) else self._report_unrated
            report(unclear_text)

    def _add_text(self, line: Line) -> None:
        """Account for the numbers in unlabeled text: prose, a remark or a wrapped cliche."""
        previous_line = self._previous_line
        is_remark = bool(
            previous_line
            and not line.is_paragraph_start
            and previous_line.may_wrap
            and not previous_line.text.endswith((")", "]"))
        )
        is_in_list = self._is_beside_list and not line.is_paragraph_start and not is_remark
        if RATING.search(line.text):
            if is_in_list and not has_only_spelled_numbers(line.text):
                self._report_stray(line.text)
            else:
                add_uncounted_note(self._reader, line.text)
        elif not (self._is_list_ended or self.is_awaiting_label or is_remark or self._is_in_prose):
            is_field = ": " in line.text and not re.search(r": \d$", line.text)
            for text in (
                [] if is_field or line.text.count(" ") > 8 else find_malformed_rating(line.text)
            ):
                self._report_unrated(text)
        self._is_beside_list &= is_remark
        self._is_in_prose |= (
            bool(self._cliches) and line.text.endswith(SENTENCE_ENDINGS) and not is_remark
        )
        is_first_words = not previous_line or previous_line.kind != "text" or self._wrapped_text
        is_wrapped = (line.may_wrap and self._cliches) or (
            previous_line and previous_line.kind in CLICHE_LABEL_KINDS
        )
        if is_wrapped and is_first_words and not (is_remark and not self._wrapped_text):
            self._wrapped_text = f"{self._wrapped_text[-200:]}{line.text} "
        else:
            self._wrapped_text = ""

    def _add_story(self, line: Line, value: str) -> None:
        is_list_item = (
            line.is_loose_label
            and line.is_empty_label
            and bool(self._previous_line and self._previous_line.end > line.start)
        )
        is_present = is_list_item or not is_empty_value(value)
        name = self._reader.character_name
        if line.kind == "possible_tale":
            if is_present:
                reason = create_message(
                    "sheet.doubt.tale", name=name, text=clean_excerpt(line.source)
                )
                self._unclear_texts.append(UnclearText(reason, 1))
            return
        kinds = ("hook", "tale") if line.kind == "hook_and_tale" else (line.kind,)
        for kind in kinds:
            if kind in self._story_kinds:
                if is_present:
                    reason = create_message("sheet.error.twice", name=name, text=kind.title())
                    self._unclear_texts.append(UnclearText(reason))
                continue
            if is_present:
                self._story_kinds.add(kind)
            if kind == "tale":
                self._sheet = self._sheet._replace(has_tale=is_present)
            else:
                hook_text = create_hook_text(value) if is_present else ""
                self._sheet = self._sheet._replace(has_hook=is_present, hook_text=hook_text)

    def _add_extra_dice(self, line: Line, value: str) -> None:
        field = "lucky_shots" if line.kind == "lucky_shots" else "questing_dice"
        try:
            count, remaining_text = parse_extra_dice(self._reader, field, value)
        except UserError as error:
            if line.kind != "quest":  # A quest need not have dice.
                self._unclear_texts.append(UnclearText(error.message))
            return
        sheet = self._sheet
        if line.kind == "lucky_shots":
            lucky_shots = self._reader.read_count(field, sheet.lucky_shots + count)
            self._sheet = sheet._replace(lucky_shots=lucky_shots)
        else:
            questing_dice = self._reader.read_count(field, sheet.questing_dice + count)
            self._sheet = sheet._replace(questing_dice=questing_dice)
        remaining_line, _, following_text = remaining_text.partition("\n")
        # Text below the count may be the heading of something else that has ratings.
        self._is_list_ended |= bool(following_text and self._cliches)
        if RATING.search(remaining_line):  # "Lucky Shots x3, Nurse (3)".
            self._add_list(Line("list", remaining_line, line.start))

    def _add_sidekick(self, line: Line, value: str) -> None:
        ratings = RATING.finditer(value)
        dice = sum(
            estimate_dice_total(rating[0]) * (1 + (rating["prefix"] == "[")) for rating in ratings
        )
        if not dice and find_malformed_rating(line.text):
            self._report_unrated(line.source)
        sidekick_dice = self._reader.read_count("sidekick", self._sheet.sidekick_dice + dice)
        self._sheet = self._sheet._replace(sidekick_dice=sidekick_dice)
