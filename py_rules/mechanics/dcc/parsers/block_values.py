"""Copy the values of a block into a record, and account for the text that has no known label."""

import re
from collections.abc import Iterator

from py_rules.i18n.message import Message, create_message
from py_rules.mechanics.dcc.parsers.blocks import Block, Boundary, find_value_ends
from py_rules.mechanics.dcc.parsers.labels import (
    FIELDS_BY_LABEL,
    FREE_TEXT_FIELDS,
    IDENTITY_FIELDS,
    IMMUNE,
    SAVE_FIELDS,
    is_near_label,
)
from py_rules.mechanics.dcc.parsers.record import Record
from py_rules.mechanics.dcc.parsers.statistic_scanner import (
    ADJACENT,
    BRACKETS,
    RAW_VALUE,
    Statistic,
)
from py_rules.mechanics.dcc.rules.sheet import ABILITY_FIELDS
from py_rules.parsing.spelling import LETTER, WORD, fold_words
from py_rules.parsing.text import clean_excerpt

_SAVE_GROUP_FIELDS = SAVE_FIELDS | {"saves"}
_DICE_FIELDS = ("initiative", "hit_dice", "hit_points", "luck_die", *FREE_TEXT_FIELDS)
_DETACHING_BOUNDARIES = (Boundary.FINISHED_PARAGRAPH, Boundary.NAME_PARAGRAPH, Boundary.HEADING)
_MAX_GAP_LENGTH = 2_000
# One or two words at the start of a field, and what follows them.
_UNKNOWN_FIELD = re.compile(
    rf"(?:^|(?<=[\n;,.:|/)\d])) ?"
    rf"(?P<label>{LETTER}{{2,20}}+(?: {LETTER}{{2,20}}+(?=[ :]{{1,2}}[-+\d]))?)"
    rf"\.?(?P<colon> ?:)?\s?(?=(?P<value>{RAW_VALUE})(?P<end> ?(?:[;,.(|/\n]|$))?)"
)
_FINAL_MODIFIER = re.compile(r"(?m)(?<![\d+-])[-+] ?\d++ ?(?:[;,./|]|$)")
_THREE_MODIFIERS = re.compile(rf"(?:(?:\b{LETTER}{{1,20}}+:? ?)?[-+]\d++[,/ ]{{0,3}}+){{3}}")
# On a character sheet, a die this small without a known label is usually a weapon's damage.
_DAMAGE_DIE = re.compile(r"(?i)\d?[dwk](?:\d|1[02])")
# Purple Sorcerer states a thief's die in a sentence.
_EXPENDED_LUCK_DIE = re.compile(r"(?i)expending\sluck,\sroll\s(1?d\d++)")
# The saves by their initials, in any order: "F +2 R +3 W +1".
_SAVE_INITIALS = re.compile(r"(?:\b[FRW]:? ?[-+]\d\d?\b[,;/ ]{0,3}+){3}")
_UNLABELED_ACTION_DIE = re.compile(
    rf"(?im)(?:^(?: ?: )?|[;,.] ?)((?:{WORD}\.?(?: ?:)? ?){{0,4}})"
    r"((?:\d?[dwk]\d\d?\+?)++) ?(?:[;,.(]|$)"
)


def extract_free_text(text: str, statistic: Statistic, max_end: int) -> str:
    """Return the value of a field such as "Occupation:", which ends with its line."""
    value = text[statistic.end : min(max_end, statistic.end + _MAX_GAP_LENGTH)]
    value = re.split(r"[\n;|]", value, maxsplit=1)[0]
    is_next_field = text[statistic.end - 1] == "\n" and ":" in value
    return "" if is_next_field else value.strip(" ,_")


def collect_values(record: Record, text: str, block: Block, start: int, end: int) -> None:
    """Fill in `record` from `block`. The text of the character spans `start` to `end`."""
    for statistic, max_end in find_value_ends(block, end):
        if statistic.field in IDENTITY_FIELDS:
            if value := statistic.value or extract_free_text(text, statistic, max_end):
                record.add_value(statistic.field, value)
        elif statistic.field in ("action", "max_luck", "luck_die", *ABILITY_FIELDS):
            # Prose such as "drains Luck: 1" never competes with the real field.
            has_delimited_duplicate = any(
                other.field == statistic.field and other.is_delimited for other in block.statistics
            )
            if statistic.is_delimited or not has_delimited_duplicate:
                record.add_value(statistic.field, statistic.value)
    if luck_die := _EXPENDED_LUCK_DIE.search(text, block.start, end):
        record.add_value("luck_die", luck_die[1])
    _collect_will(record, text, block)
    score_fields = ABILITY_FIELDS if record.values.keys() & ABILITY_FIELDS else ()
    missing_fields = [
        field for field in ("will", "action", *score_fields) if field not in record.values
    ]
    if not missing_fields:
        return
    gaps = list(_iterate_gaps(text, block, start, end))
    has_saves = not block.fields.isdisjoint(_SAVE_GROUP_FIELDS)
    for field in missing_fields:
        _collect_near_spellings(record, gaps, field, has_saves=has_saves)
    if "will" not in record.values:
        _collect_will_initial(record, gaps)
    if "will" not in record.values:
        excerpt = _find_possible_will(record, text, block, gaps)
        if excerpt or has_saves:
            record.unexplained_texts.setdefault("will", excerpt)
    if "action" not in record.values and (excerpt := _find_possible_action_die(record, gaps)):
        record.unexplained_texts["action"] = excerpt


def _collect_will(record: Record, text: str, block: Block) -> None:
    """Prefer a Will next to the other saves to one by itself, which may be a power's effect."""
    statistics = block.statistics
    grouped: list[Statistic] = []
    separate: list[Statistic] = []
    for index, statistic in enumerate(statistics):
        if statistic.field == "saves" and statistic.value and "will" not in block.fields:
            grouped.append(statistic)
        if statistic.field != "will":
            continue
        previous, following = (
            statistics[max(0, index - 1)],
            statistics[min(index + 1, len(statistics) - 1)],
        )
        is_grouped = (
            index > 0
            and previous.field in _SAVE_GROUP_FIELDS
            and ADJACENT.fullmatch(text, previous.end, statistic.start)
        ) or (
            following is not statistic
            and following.field in SAVE_FIELDS
            and statistic.is_delimited
            and ADJACENT.fullmatch(text, statistic.end, following.start)
        )
        is_detached = index > 0 and block.boundaries[index] in _DETACHING_BOUNDARIES
        is_marked = statistic.has_colon or not statistic.value.isdecimal() or not record.is_npc
        if is_grouped:
            grouped.append(statistic)
        elif statistic.is_delimited and is_marked and not (is_detached and record.is_npc):
            separate.append(statistic)
        else:
            record.unexplained_texts["will"] = text[statistic.start : statistic.end]
    # Where "AC - 12" has a dash for a colon, "Will - 2" may be +2 or -2.
    has_dash_separator = any(
        statistic.value.startswith("-")
        and statistic.field not in (*SAVE_FIELDS, "initiative", "saves")
        for statistic in statistics
    )
    for statistic in grouped or separate:
        if not statistic.value or (
            has_dash_separator and re.search(r"\w ?- ?\d", text[statistic.start : statistic.end])
        ):
            record.unexplained_texts["will"] = text[block.start : statistic.end][-40:]
        else:
            record.add_value("will", statistic.value)
    for statistic in separate if grouped else ():
        excerpt = clean_excerpt(text[statistic.start : statistic.end])
        record.notes.append(create_message("sheet.note.unused", text=excerpt))


def _collect_will_initial(record: Record, gaps: list[str]) -> None:
    for match in filter(None, map(_SAVE_INITIALS.search, gaps)):
        saves = dict(re.findall(r"([FRW]):? ?([-+]\d++)", match[0]))
        if len(saves) == len(SAVE_FIELDS):
            record.add_value("will", saves["W"])


def _iterate_gaps(text: str, block: Block, start: int, end: int) -> Iterator[str]:
    """Yield the text before, between and after the statistics that belongs to none of them."""
    yield text[max(start, block.start - _MAX_GAP_LENGTH) : block.start]
    for statistic, max_end in find_value_ends(block, end):
        gap = text[statistic.end : min(max_end, statistic.end + _MAX_GAP_LENGTH)]
        if statistic.field in FREE_TEXT_FIELDS | IDENTITY_FIELDS:
            # In a run-in stat line, a line break does not end the value.
            is_run_in = ";" in text[max(0, statistic.start - 2) : statistic.start]
            value = re.match(
                rf"(?:{BRACKETS}|[^;.]|\.(?!\s))*+" if is_run_in else rf"(?:{BRACKETS}|[^;\n])*+",
                gap,
            )
            gap = gap[value.end() if value else 0 :]
        yield gap


def _collect_near_spellings(
    record: Record, gaps: list[str], field: str, *, has_saves: bool
) -> None:
    """Use a misspelled label of `field`, or its exact label with a value that is no number."""
    for gap in gaps:
        for match in _UNKNOWN_FIELD.finditer(re.sub(f" ?{BRACKETS}", "", gap)):
            words, value = fold_words(match["label"]), match["value"].strip()
            has_number = bool(re.search(r"\d", value) or re.fullmatch(IMMUNE, value))
            is_exact = FIELDS_BY_LABEL.get(words) == field
            if not (is_exact or (has_number and is_near_label(words, field))):
                continue
            excerpt = f"{match['label']} {value}"
            if not has_number:
                if (
                    value
                    and field != "action"
                    and (match["colon"] or (has_saves and field == "will"))
                ):
                    record.add_value(field, value)
            elif field == "action":
                if re.search(r"(?i)d\d", value) and match["end"] is not None and "+" not in value:
                    record.add_value(field, value)
                    record.notes.append(_create_spelling_note(field, excerpt))
                elif is_exact or re.search(r"(?i)d\d", value):
                    record.unexplained_texts[field] = excerpt
            elif match["end"] is None or (field == "will" and not has_saves):
                record.unexplained_texts[field] = excerpt
            else:
                record.add_value(field, value)
                record.notes.append(_create_spelling_note(field, excerpt))


def _create_spelling_note(field: str, excerpt: str) -> Message:
    field_label = create_message(f"sheet.field.{field}")
    return create_message("sheet.note.spelling", field=field_label, text=clean_excerpt(excerpt))


def _find_possible_will(record: Record, text: str, block: Block, gaps: list[str]) -> str:
    """Return any text that may give the Will save, in which case there is no default."""
    block_text = text[block.start : block.end] + gaps[-1]
    if modifiers := _THREE_MODIFIERS.search(block_text):
        return modifiers[0]
    for match in re.finditer(
        rf"({LETTER}++)[:= ]{{0,3}}[-+] ?\d++(?= ?(?:[;,.)\n]|$))", block_text
    ):
        if is_near_label(fold_words(match[1]), "will"):
            return match[0]
    if not record.is_npc:
        return ""  # A character sheet never has a default, and has many other numbers.
    *inner_gaps, last_gap = (re.sub(BRACKETS, "", gap) for gap in gaps)
    last_sentence = re.split(r"\.\s|\n\n", last_gap, maxsplit=1)[0]
    for gap in (*inner_gaps[1:], last_sentence):
        # Text before the first delimiter continues the previous value: "MV 30' or fly 60'".
        if unknown_field := re.search(rf"[;,\n] ?({LETTER}[^;\n]{{0,60}}\d)", gap):
            return unknown_field[1]
    for gap in (*inner_gaps, last_gap):
        if modifier := _FINAL_MODIFIER.search(gap):
            return re.split(r"[;\n]", gap[: modifier.end()].rstrip(";,."))[-1][-40:]
    return ""


def _find_possible_action_die(record: Record, gaps: list[str]) -> str:
    for index, gap in enumerate(gaps):
        # "Act special (2d16)".
        for match in re.finditer(rf"(?:^|[;,\n]) ?({LETTER}++)\b[^;\n.]{{0,60}}d\d++", gap):
            if (
                FIELDS_BY_LABEL.get(fold_words(match[1])) == "action"
                and "attack" not in match[1].lower()
            ):
                return match[0].strip(";,\n ")
        for match in _UNLABELED_ACTION_DIE.finditer(gap):
            is_irrelevant = any(
                FIELDS_BY_LABEL.get((word,)) == "irrelevant" for word in fold_words(match[1])
            )
            is_irrelevant = (
                is_irrelevant or FIELDS_BY_LABEL.get(fold_words(match[1])) in _DICE_FIELDS
            )
            is_in_stat_line = record.is_npc and 0 < index < len(gaps) - 1
            is_damage = not is_in_stat_line and _DAMAGE_DIE.fullmatch(match[2])
            is_default = re.fullmatch(r"(?i)1?[dwk]20", match[2])
            if not is_default and not is_irrelevant and not is_damage:
                return match[1] + match[2]
    return ""
