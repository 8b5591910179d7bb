"""Assign each paragraph of a text that contains DCC statistics to DCC or to Risus."""

from collections.abc import Iterator
from typing import Literal

from py_rules.mechanics.dcc.parsers.detection import has_dcc_statistics
from py_rules.mechanics.risus.parsers import detection as risus_detection
from py_rules.mechanics.risus.parsers.chinese_punctuation import normalize_chinese_punctuation
from py_rules.parsing.deadline import check_deadline

type _System = Literal["dcc", "risus", "both"]


def split_by_system(text: str) -> Iterator[tuple[_System, str]]:
    """Yield each run of consecutive paragraphs with its system. The first run may be empty."""
    current_system: _System = "dcc"
    paragraphs: list[str] = []
    for paragraph in risus_detection.join_double_spaced_cliches(text).split("\n\n"):
        check_deadline()
        previous_paragraph = paragraphs[-1] if paragraphs else ""
        system = _detect_system(paragraph) or current_system
        if (current_system, system) == ("dcc", "risus") and risus_detection.is_item_list(
            paragraph, previous_paragraph
        ):
            system = "dcc"
        if system != current_system:
            has_heading = bool(paragraphs) and _is_heading(previous_paragraph, paragraph, system)
            heading = [paragraphs.pop()] if has_heading else []
            yield current_system, "\n\n".join(paragraphs)
            current_system, paragraphs = system, heading
        paragraphs.append(paragraph)
    yield current_system, "\n\n".join(paragraphs)


def _detect_system(paragraph: str) -> _System | None:
    """Return None if `paragraph` could belong to either system."""
    risus_text = normalize_chinese_punctuation(paragraph)
    has_risus_label = risus_detection.has_risus_label(risus_text)
    if has_dcc_statistics(paragraph):
        return "both" if has_risus_label else "dcc"
    return "risus" if has_risus_label or risus_detection.has_cliche_list(risus_text) else None


def _is_heading(paragraph: str, next_paragraph: str, next_system: _System) -> bool:
    """Return true if `paragraph` is the title or name of the character in `next_paragraph`."""
    if _detect_system(paragraph):
        return False
    if paragraph[:5].lower() == "name:":
        return True
    if next_system == "risus":
        return risus_detection.starts_with_cliches(next_paragraph)
    is_single_line = "\n" not in paragraph
    return is_single_line and ":" not in paragraph and not paragraph.endswith((".", ")", "]"))
