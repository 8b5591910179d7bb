"""Parse one Risus character from a spreadsheet row, by rewriting it as labeled text."""

import re
from collections.abc import Iterator, Sequence

from py_rules.errors import UserError
from py_rules.i18n.message import create_message
from py_rules.importing.sheet_types import Entry
from py_rules.mechanics.risus.parsers import text as risus_text
from py_rules.mechanics.risus.parsers.label_spellings import list_spellings
from py_rules.mechanics.risus.parsers.labels import is_empty_value
from py_rules.mechanics.risus.parsers.patterns import CLICHE
from py_rules.parsing.integers import parse_integer
from py_rules.parsing.parsed_character import RejectedEntry
from py_rules.parsing.spelling import fold_words
from py_rules.parsing.spreadsheet import is_error_value
from py_rules.parsing.text import clean_excerpt

_PLAYER_WORDS = "player joueur spieler spielername jugador giocatore gracz gracza 玩家"
# A column has the first of these labels that its header names. "Dice" rates the previous cliche.
_HEADERS = (
    ("", _PLAYER_WORDS.split()),
    ("", [spelling for spelling in list_spellings("sanity") if re.search(CLICHE, spelling)]),
    ("Sanity Tally", list_spellings("tally")),
    ("Total", list_spellings("total")),
    ("Sanity Tally", list_spellings("sanity")),
    ("Lucky Shots", ["lucky", *list_spellings("lucky_shots")]),
    ("Questing Dice", ["questing", *list_spellings("questing_dice")]),
    ("Sidekick", list_spellings("sidekick")),
    ("Dice", ["dice", "rating", "rank", "würfel", "dados", "dadi", "kostki", "骰", "等级"]),
    ("Clichés", list_spellings("cliches")),
    ("Hook", list_spellings("hook")),
    ("Tale", list_spellings("tale")),
    ("Name", ["character", "pc", *list_spellings("name")]),
)
_NEGATIVE_CELL = re.compile(r"(?i)n|0|-++")


def _fold_phrase(text: str) -> str:
    """Return the singular words of `text` between spaces, for a whole-word substring test."""
    return f" {' '.join(word.removesuffix('s') for word in fold_words(text))} "


_PHRASES = [(_fold_phrase(text), label) for label, texts in _HEADERS for text in texts]
# Only as a whole header, because it folds to the "de" of "Date de naissance".
_FRENCH_DICE = _fold_phrase("dés")


def get_column_labels(header: Sequence[str]) -> list[str]:
    """Return the Risus label of each cell of `header`, or "" if the column is not used."""
    labels = []
    for cell in header:
        words = "" if re.search(r"[(\[]\d|:\s*\S", cell) else _fold_phrase(cell)
        matches = (label for phrase, label in _PHRASES if phrase in words)
        labels.append("Dice" if words == _FRENCH_DICE else next(matches, ""))
    return labels


def parse_row(labels: Sequence[str], cells: Sequence[str], source_text: str) -> Iterator[Entry]:
    """Yield the character in `cells`. `labels` has the same length."""
    cliches: list[str] = []
    values: dict[str, str] = {}
    for label, cell in zip(labels, cells, strict=True):
        is_empty = _NEGATIVE_CELL.fullmatch(cell) or is_empty_value(cell)
        if label == "Clichés" and not is_empty:
            cliches += [line.strip(" ,;") for line in cell.split("\n") if line]
        elif label == "Dice" and cliches and not is_empty and not cliches[-1].endswith((")", "]")):
            cliches[-1] += f" {cell}" if cell[0] in "([" else f" ({cell})"
        elif label in ("Hook", "Tale"):
            if not is_error_value(cell):
                values.setdefault(label, "none" if is_empty else cell)
        elif cell and (not is_empty or label in ("Name", "Sanity Tally")):
            values.setdefault(label, cell)
    if "Name" not in values:
        raise UserError("sheet.error.nameless_risus", text=clean_excerpt(", ".join(cliches)))
    values |= {"Clichés": ", ".join(cliches)}
    # Text needs both numbers of "7/12", but a column says which of the two it holds.
    tally, total = values.get("Sanity Tally", ""), values.get("Total", "")
    current_tally = None
    if tally.isdecimal() and total.isdecimal():
        values["Sanity Tally"] = f"{tally}/{total}"
    elif tally.isdecimal() and (current_tally := parse_integer(tally)) is not None:
        del values["Sanity Tally"]
    order = (
        "Name",
        "Clichés",
        "Lucky Shots",
        "Questing Dice",
        "Sidekick",
        "Sanity Tally",
        "Hook",
        "Tale",
    )
    text = "\n".join(
        f"{label}: {' '.join(values[label].split())}" for label in order if label in values
    )
    for entry in risus_text.parse_characters(text):
        if isinstance(entry, RejectedEntry):
            yield entry._replace(source_text=source_text)
        else:
            yield entry._replace(
                source_text=source_text,
                format_label=create_message("sheet.form.spreadsheet"),
                current_tally=entry.current_tally if current_tally is None else current_tally,
            )
