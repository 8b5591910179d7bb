"""Lays out a card's rows for Roll20's narrow chat: worst first, and one fact to a line."""

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from py_rules.core.player_rolls import PlayerRoll
from py_rules.core.transaction import Transaction
from py_rules.core.view_models import Button, CardView, Panel, RowView
from py_rules.hosts.roll20_roll_syntax import format_roll_command
from py_rules.i18n.message import Message, MessageValue, create_message
from py_rules.mechanics.registry import MECHANICS
from py_rules.model.character import AnyCharacter
from py_rules.storage.codec import serialize_json
from py_rules.views.card_outline import DICE_KEYS, list_shared_lines
from py_rules.views.character import create_panel
from py_rules.views.projection import PlayerProjection, is_on_shared_screen

if TYPE_CHECKING:
    from py_rules.hosts import protocol

# Enough for a whole funnel. Further rows and names are only counted, and the panel shows them.
MAX_LISTED_ROWS = 30
CONTEST_WIN_KEYS = ("line.contestsWon.one", "line.contestsWon.other")
ROUND_KEYS = {
    "round.won": "roll20.round.won",
    "round.lost": "roll20.round.lost",
    "round.tied": "roll20.round.tied",
}
# These are said once for all the rows that have them.
ADVICE_KEYS = ("line.mayStay", "line.earnsLuck", "line.untold", "line.newCharacter")


def list_player_rolls(
    projected: Transaction, card_id: int | None, character_ids: list[str]
) -> dict[str, list[PlayerRoll]]:
    """Return what players can roll on these rows of a card, by character id."""
    card = projected.find_card(card_id)
    if card is None or card.parameters is None or card.is_undone or not character_ids:
        return {}
    return MECHANICS[card.system].checks.list_player_rolls(projected, card, character_ids)


def create_chat_roll(
    roll: PlayerRoll, card_id: int, row_character: AnyCharacter
) -> protocol.ChatRoll:
    command = format_roll_command(roll, card_id, row_character.sort_order)
    return {"label": roll.label, "command": command, "is_variant": roll.is_variant}


def _get_total(row: RowView) -> MessageValue | None:
    return row["sum"]["values"]["total"] if "sum" in row else None


def _append_total(subject: MessageValue, row: RowView) -> MessageValue:
    total = _get_total(row)
    return (
        subject if total is None else create_message("roll20.card.total", of=subject, total=total)
    )


def _omit_dice(line: Message) -> Message | None:
    """Return `line` without its individual dice, or None if it has nothing else."""
    values = line.get("values", {})
    items = values.get("items")
    if isinstance(items, list) and all(_has_key(item, "line.die") for item in items):
        return None
    if line["key"] in ROUND_KEYS:
        return create_message(ROUND_KEYS[line["key"]], own=values["own"], horror=values["horror"])
    return line


def _has_key(value: MessageValue, key: str) -> bool:
    return isinstance(value, dict) and value["key"] == key


def _count_contests(lines: list[Message]) -> list[Message]:
    """Replace a win and a loss by their counts, unless the audience is not told of the losses."""
    lines_by_key = {line["key"]: line for line in lines}
    win_line = next((lines_by_key[key] for key in CONTEST_WIN_KEYS if key in lines_by_key), None)
    if not (win_line and {"line.contestLost", "line.loses"} <= lines_by_key.keys()):
        return lines
    summary = create_message("roll20.card.contests", won=win_line["values"]["count"])
    return [
        summary if line is win_line else line for line in lines if line["key"] != "line.contestLost"
    ]


class RowLayout:
    """Creates chat rows for the GM or, if `is_public`, for the players."""

    def __init__(self, transaction: Transaction, *, is_public: bool) -> None:
        self._transaction = transaction
        self._is_public = is_public
        self._projection = PlayerProjection(transaction)

    @cached_property
    def _stored_layout(self) -> RowLayout:
        return RowLayout(self._transaction.create_stored_state(), is_public=self._is_public)

    def create_rows(
        self,
        view: CardView,
        rows: list[RowView],
        buttons_by_id: dict[str, list[protocol.AnyChatButton]],
    ) -> list[protocol.ChatRow]:
        """`rows` are those of `view` that the message reports."""
        rows = [self._simplify_row(view, row) for row in rows]
        shared_lines = [
            shared for shared in list_shared_lines(rows) if shared["line"]["key"] in ADVICE_KEYS
        ]
        shared_keys = {shared["line"]["key"] for shared in shared_lines}
        rolls_by_id = self._list_chat_rolls(view, rows) if self._is_public else {}
        # Rows that say the same share an entry. A dict keeps the order, worst first.
        entries: dict[str, list[RowView]] = {}
        for row in rows:
            row["lines"] = [line for line in row["lines"] if line["key"] not in shared_keys]
            who = row["who"]
            has_own_lines = row["lines"] and not _can_share_lines(row)
            is_alone = has_own_lines or "cue" in row or who in rolls_by_id or who in buttons_by_id
            key = who if is_alone else serialize_json([row["verdict"], *row["lines"]])
            entries.setdefault(key, []).append(row)
        chat_rows: list[protocol.ChatRow] = []
        overflow_rows: list[RowView] = []
        for index, group in enumerate(entries.values()):
            who = group[0]["who"]
            if len(group) > 1:
                chat_rows.append(_create_group_row(group))
            elif index < MAX_LISTED_ROWS or who in rolls_by_id:
                chat_rows += _create_own_rows(
                    group[0], rolls_by_id.get(who), buttons_by_id.get(who)
                )
            else:
                overflow_rows += group
        if overflow_rows:
            chat_rows.append(_create_overflow_row(overflow_rows))
        for shared in shared_lines:
            chat_rows.append({"label": shared["subject"], "lines": [shared["line"]]})
        return chat_rows

    def find_panel(self, character_id: str) -> Panel | None:
        if (character := self._transaction.find_character(character_id)) is None:
            return None
        if self._is_public:
            return self._projection.create_shared_panel(character)
        return create_panel(self._transaction, character)

    def _simplify_row(self, view: CardView, row: RowView) -> RowView:
        """Return a copy of `row` with only the lines and the cue that chat shows."""
        row, who = row.copy(), row["who"]
        panel, previous_panel = self.find_panel(who), self._stored_layout.find_panel(who)
        if view["undone"]:
            row.pop("sum", None)
            row["tone"], row["verdict"] = "plain", create_message("ui.card.undone")
            row["lines"] = list(_describe_restored_conditions(panel, previous_panel))
        # The GM reads a secret row's cue in order to pass it on.
        is_cue_needed = (
            row.get("secret") and "cue" in row and any(map(_is_cue_button, row["buttons"]))
        )
        if view["undone"] or (row.get("is_cue_collapsed") and not is_cue_needed):
            row.pop("cue", None)
        elif is_cue_needed and view["secret"]:  # a chat button sends it with no chance to edit it
            row["cue"] = _omit_source(row["cue"])
        row["lines"] = list(filter(None, map(_omit_dice, row["lines"])))
        row["lines"] = _count_contests(_update_dice_line(row, panel, previous_panel))
        if view["undone"] and row["lines"]:
            row["verdict"], *row["lines"] = row["lines"]
        return row

    def _list_chat_rolls(
        self, view: CardView, rows: list[RowView]
    ) -> dict[str, list[protocol.ChatRoll]]:
        """Only the party gets buttons."""
        projected, card_id = self._projection.transaction, view["id"]
        characters = projected.find_characters(row["who"] for row in rows)
        party = {item.id: item for item in characters if is_on_shared_screen(item)}
        return {
            who: [create_chat_roll(roll, card_id, party[who]) for roll in rolls if roll.is_listed]
            for who, rolls in list_player_rolls(projected, card_id, list(party)).items()
            if rolls and card_id
        }


def _can_share_lines(row: RowView) -> bool:
    """Return whether `row` has only the odds of a roll that waits, or the dice after safety."""
    is_safe = row["verdict"]["key"] == "verdict.safe"
    return row["tone"] == "waiting" or (is_safe and len(row["lines"]) == 1)


def _omit_source(cue: Message) -> Message:
    values = cue.get("values", {})
    if "source" not in values:
        return cue
    return {"key": cue["key"], "values": {**values, "source": create_message("source.unnamed")}}


def _is_cue_button(button: Button) -> bool:
    return button["command"].startswith("/unnerved cue ")


def _update_dice_line(
    row: RowView, panel: Panel | None, previous_panel: Panel | None
) -> list[Message]:
    """Roll20's sheets cannot apply a die penalty, so an affected character's row ends with it."""
    if not (panel and "dice" in panel) or panel["tone"] == "skipped":
        return row["lines"]
    lines = [line for line in row["lines"] if line["key"] not in DICE_KEYS]
    has_changed = previous_panel and previous_panel.get("dice") != panel["dice"]
    has_penalty = any(die["now"] != die["base"] for die in panel["dice"].values())
    is_about_penalty = row["tone"] in ("fail", "mad") or len(lines) < len(row["lines"])
    if row["verdict"]["key"] not in DICE_KEYS and (
        has_changed or (has_penalty and is_about_penalty)
    ):
        lines.append(_describe_penalized_dice(panel) if has_penalty else panel["summary"])
    return lines


def _describe_penalized_dice(panel: Panel) -> Message:
    """Leave out the rolls that are unaffected."""
    faces = {kind: die["now"] for kind, die in panel["dice"].items() if die["now"] != die["base"]}
    if len(faces) == len(panel["dice"]):
        return panel["summary"]
    items = [create_message(f"roll20.die.{kind}", faces=count) for kind, count in faces.items()]
    return create_message("line.list", items=items)


def _describe_restored_conditions(
    panel: Panel | None, previous_panel: Panel | None
) -> Iterator[Message]:
    if not (panel and previous_panel):
        return
    previous_labels = [serialize_json(item["label"]) for item in previous_panel["conditions"]]
    for condition in panel["conditions"]:
        if (label := serialize_json(condition["label"])) in previous_labels:
            previous_labels.remove(label)
        elif condition["kind"] != "note":
            yield create_message("roll20.card.restored", condition=condition["label"])


def _create_own_rows(
    row: RowView,
    rolls: list[protocol.ChatRoll] | None,
    buttons: list[protocol.AnyChatButton] | None,
) -> Iterator[protocol.ChatRow]:
    lines = [_append_total(row["verdict"], row), *row["lines"]]
    chat_row: protocol.ChatRow = {"label": row["name"], "lines": lines}
    if rolls:
        chat_row["rolls"] = rolls
        if row["tone"] == "waiting":
            chat_row["lines"], chat_row["lines_without_rolls"] = [], [rolls[0]["label"]]
    if buttons:
        chat_row["buttons"] = buttons
    yield chat_row
    if "cue" in row:
        cue_row: protocol.ChatRow = {
            "label": create_message("roll20.card.cue"),
            "lines": [row["cue"]],
        }
        if row.get("secret"):
            cue_row["buttons"] = [
                {"label": button["label"], "command": button["command"], "text": row["cue"]}
                for button in filter(_is_cue_button, row["buttons"])
            ]
        yield cue_row


def _create_group_row(rows: list[RowView]) -> protocol.ChatRow:
    names = [_append_total(row["name"], row) for row in rows[:MAX_LISTED_ROWS]]
    if unlisted_count := len(rows) - len(names):
        names.append(create_message("roll20.card.more", count=unlisted_count))
    return {"label": rows[0]["verdict"], "lines": [names, *rows[0]["lines"]]}


def _create_overflow_row(rows: list[RowView]) -> protocol.ChatRow:
    groups: dict[str, list[RowView]] = {}
    for row in rows:
        groups.setdefault(serialize_json(row["verdict"]), []).append(row)
    return {
        "label": create_message("roll20.card.more", count=len(rows)),
        "lines": [
            create_message("roll20.card.count", verdict=group[0]["verdict"], count=len(group))
            for group in groups.values()
        ],
    }
