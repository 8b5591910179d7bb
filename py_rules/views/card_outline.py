"""Decides what a card shows before it is expanded. It only adds keys to a complete view."""

from py_rules.core.view_models import CardView, RowView, SharedLine
from py_rules.i18n.message import Message, MessageValue, create_message

# These say nothing particular to a character, so a card says each once.
SHAREABLE_KEYS = (
    *("line.mayStay", "line.earnsLuck", "line.contestsWon.one", "line.contestLost"),
    *("line.untold", "line.newCharacter"),
)
DICE_KEYS = ("dice.same", "dice.saves", "dice.each")
MAX_SHARED_LINE_NAMES = 6
MAX_LEADING_CUES = 3


def _describe_subject(matching_rows: list[RowView], rows: list[RowView]) -> MessageValue | None:
    """Return the verdicts of `matching_rows` if no other row has them, or else a few names."""
    verdicts = {repr(row["verdict"]): row["verdict"] for row in matching_rows}
    if sum(repr(row["verdict"]) in verdicts for row in rows) == len(matching_rows):
        return list(verdicts.values())
    is_short = len(matching_rows) <= MAX_SHARED_LINE_NAMES
    return [row["name"] for row in matching_rows] if is_short else None


def list_shared_lines(rows: list[RowView]) -> list[SharedLine]:
    groups: dict[str, tuple[Message, list[RowView]]] = {}
    for row in rows:
        for line in row["lines"]:
            if line["key"] in SHAREABLE_KEYS:
                groups.setdefault(line["key"], (line, []))[1].append(row)
    return [
        {"subject": subject, "line": line}
        for line, matching_rows in groups.values()
        if len(matching_rows) > 1 and (subject := _describe_subject(matching_rows, rows))
    ]


def _add_row_outline(row: RowView, shared_keys: set[str]) -> None:
    collapsed_indexes = []
    for index, line in enumerate(row["lines"]):
        if line["key"] in DICE_KEYS:
            faces = line["values"]["action"]
            assert isinstance(faces, int)
            row["die"] = faces
        if line["key"] == "dice.same" or line["key"] in shared_keys:
            collapsed_indexes.append(index)
    if collapsed_indexes:
        row["collapsed_line_indexes"] = collapsed_indexes


def add_outline(view: CardView) -> None:
    rows = view["rows"]
    if shared_lines := list_shared_lines(rows):
        view["shared_lines"] = shared_lines
    shared_keys = {shared["line"]["key"] for shared in shared_lines}
    for row in rows:
        _add_row_outline(row, shared_keys)
    for row in [row for row in rows if "cue" in row][:MAX_LEADING_CUES]:
        if row.get("is_cue_collapsed"):
            row["is_cue_leading"] = True


def describe_closed_prompt(view: CardView) -> Message:
    """Return why a prompt that nobody answered no longer asks anything."""
    if view["undone"]:
        return create_message("card.dismissed")
    verdicts = {row["verdict"]["key"]: row["verdict"] for row in view["rows"]}
    return next(iter(verdicts.values())) if len(verdicts) == 1 else create_message("skip.notDue")
