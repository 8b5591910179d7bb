"""Parse one DCC character from the cells of a spreadsheet row."""

import re
from collections.abc import Iterator, Sequence

from py_rules.i18n.message import create_message
from py_rules.mechanics.dcc.parsers.character_class import complete_class_and_level
from py_rules.mechanics.dcc.parsers.labels import FIELDS_BY_LABEL, SAVE_FIELDS, is_near_label
from py_rules.mechanics.dcc.parsers.record import Record, create_characters
from py_rules.mechanics.dcc.rules.class_luck import THIEF_NAMES
from py_rules.mechanics.dcc.rules.sheet import ABILITY_FIELDS, DccSheet
from py_rules.parsing.parsed_character import ParsedCharacter
from py_rules.parsing.spelling import create_word_set, fold_words
from py_rules.parsing.spreadsheet import is_error_value

_COLUMN_FIELDS = {
    **dict.fromkeys(create_word_set("character pc npc monster creature personnage"), "name"),
    **dict.fromkeys(create_word_set("count qty quantity"), "count"),
}
# After the name, these headers are a count. Before it, they number the rows.
_NUMBER_HEADER = re.compile(r"(?i)#|no\.?|num|number|nb")
_CLASS_HEADER_WORDS = create_word_set("class level lvl race and or")
# "(1)" and "1-" are how number formats for accounting display -1.
_ACCOUNTING_NEGATIVE = re.compile(r"\(([1-9]\d?)\)|([1-9]\d?)-")
_OTHER_SIGN_STYLE = re.compile(r"-\d++|\([-+0]\d*+\)")
_REDUNDANT_WORDS = create_word_set("score scores save saves sv current total")
_NEAR_SPELLING_FIELDS = ("will", "action", "occupation", *ABILITY_FIELDS)
_MIN_NEAR_SPELLING_LENGTH = 4
_SPENT_WORDS = create_word_set("spent burned burnt used")
_SAVES_BY_INITIAL = {"f": "fortitude", "r": "reflex", "w": "will"}
_SAVE_LIST_FIELDS = (("fortitude", "reflex", "will"), ("reflex", "fortitude", "will"))


def get_column_fields(header: Sequence[str]) -> list[str]:
    """Return the field of each cell of `header`, or "" if it is unknown."""
    fields = list(map(_get_column_field, header))
    if _SAVES_BY_INITIAL.keys() <= set(map(str.lower, header)):
        fields = [
            _SAVES_BY_INITIAL.get(cell.lower(), field)
            for cell, field in zip(header, fields, strict=True)
        ]
    for field in set(_NEAR_SPELLING_FIELDS) - set(fields):
        for index, words in enumerate(map(fold_words, header)):
            is_long = len("".join(words)) >= _MIN_NEAR_SPELLING_LENGTH
            if not fields[index] and is_long and is_near_label(words, field):
                fields[index] = field
    # The corner of a table is often blank.
    if "name" not in fields and header and not header[0]:
        first_label = next((index for index, cell in enumerate(header) if cell), 0)
        fields[max(0, first_label - 1)] = "name"
    if "name" in fields and "count" not in fields:
        for index in range(fields.index("name") + 1, len(fields)):
            if _NUMBER_HEADER.fullmatch(header[index]):
                fields[index] = "count"
    return fields


def is_level_table(header: Sequence[str]) -> bool:
    """Return true for a class's table of values by level, whose rows are not characters."""
    fields = [_get_column_field(cell) for cell in header if cell]
    has_identity = not set(fields).isdisjoint(("name", "class", "occupation", *ABILITY_FIELDS))
    return fields[:1] == ["level"] and "will" in fields and not has_identity


def _get_column_field(cell: str) -> str:
    if re.search(r"[\d:]\s*\S", cell):
        return ""  # A label with its value is part of a stat line.
    words = fold_words(cell) if not re.search(r"\d", cell) else ()
    labels = tuple(FIELDS_BY_LABEL.get((word,)) or _SAVES_BY_INITIAL.get(word) for word in words)
    if labels[-3:] in _SAVE_LIST_FIELDS:
        return "save_list"
    if "luck" in labels and not _SPENT_WORDS.isdisjoint(words):
        return "spent_luck"
    essential_words = tuple(word for word in words if word not in _REDUNDANT_WORDS)
    unbracketed_words = fold_words(cell.partition("(")[0]) if "mod" not in words and words else ()
    return (
        FIELDS_BY_LABEL.get(words)
        or FIELDS_BY_LABEL.get(essential_words)
        or FIELDS_BY_LABEL.get(unbracketed_words)
        or _COLUMN_FIELDS.get("".join(words).removesuffix("name"), "")
        or ("class" if "class" in words and _CLASS_HEADER_WORDS.issuperset(words) else "")
    )


def parse_row(
    fields: Sequence[str], cells: Sequence[str], source_text: str
) -> Iterator[ParsedCharacter[DccSheet]]:
    """Yield the character in `cells`, or each member of a mob. `fields` has the same length."""
    record = Record(source_text, "sheet.form.spreadsheet")
    for field, cell in zip(fields, cells, strict=True):
        if field in ("level", "class") and is_error_value(cell):
            record.notes.append(create_message("sheet.note.unused", text=cell))
            if field == "level" and any(other.lower() in THIEF_NAMES for other in cells):
                record.unexplained_texts["luck_die"] = cell
        elif field and cell and not (field != "will" and re.fullmatch(r"(?i)-++|n/a", cell)):
            record.add_value(field, cell)
    record.is_npc = record.values.keys().isdisjoint((*ABILITY_FIELDS, "occupation", "class"))
    if name := record.get_value("name"):
        count = record.get_value("count") if record.is_npc else ""
        record.names, record.is_name_certain = (f"{name} ({count})" if count else name,), True
    elif "name" not in fields and not fields[0] and fold_words(cells[0]):
        record.names = (cells[0],)  # Under an unknown header, this may be the player's name.
    spent_luck, luck = record.get_value("spent_luck"), record.get_value("luck")
    if re.fullmatch(r"\d\d? \d\d?", f"{luck} {spent_luck}"):
        # The Luck column may be from before or after the spending, so both values are offered.
        record.add_value("luck", str(max(0, int(luck) - int(spent_luck))))
    record.traits = " ".join(cells)
    _normalize_will(record, cells)
    if "will" not in record.values:
        # An empty cell, unlike an omitted statistic, does not mean +0.
        record.unexplained_texts["will"] = record.get_value("saves") or record.get_value(
            "save_list"
        )
        if will := re.search(r"(?i)\bwill:? ?([-+]?\d++)(?:[,;]|$)", record.get_value("saves")):
            record.add_value("will", will[1])
    unknown_cells = (cell for field, cell in zip(fields, cells, strict=True) if not field)
    if "action" not in fields and (
        dice := next(
            filter(re.compile(r"(?i)(?:\d?d(?:14|16|24|30)\+?)++").fullmatch, unknown_cells), ""
        )
    ):
        record.unexplained_texts["action"] = dice
    complete_class_and_level(record, "")
    yield from create_characters(record)


def _normalize_will(record: Record, cells: Sequence[str]) -> None:
    """Read Will from a column such as "Fort/Ref/Will", and in the number formats of accounting."""
    saves = re.split(r" ?[/,] ?", record.get_value("save_list"))
    if len(saves) == len(SAVE_FIELDS):
        record.add_value("will", saves[-1])
    for index, text in enumerate(record.values.get("will", ())):
        negative = _ACCOUNTING_NEGATIVE.fullmatch(text)
        if negative and not any(map(_OTHER_SIGN_STYLE.fullmatch, cells)):
            value = f"-{negative[1] or negative[2]}"
            record.values["will"][index] = value
            record.notes.append(create_message("sheet.note.negative", text=text, value=value))
        elif re.fullmatch(r"\((?:[-+]\d\d?|0)\)", text):
            record.values["will"][index] = text[1:-1]
