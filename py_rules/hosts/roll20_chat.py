"""Decides what Roll20's chat shows of a command, and to whom.

A posted message cannot be edited, so a changed card is reported as its difference from the stored
card. A public message is built only from the players' views. The GM is whispered whatever it lacks.
"""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from py_rules.core.transaction import Transaction
from py_rules.core.view_models import CardView, RowView
from py_rules.errors import UserError
from py_rules.history.commit import CommitResult
from py_rules.hosts.roll20_chat_buttons import (
    OFFER_COMMANDS,
    create_chat_button,
    has_command,
    list_card_buttons,
    list_hints,
    list_row_buttons,
)
from py_rules.hosts.roll20_chat_rows import RowLayout
from py_rules.i18n.message import Message, create_message
from py_rules.mechanics.registry import MECHANICS
from py_rules.model.card import AnyCard
from py_rules.storage.codec import serialize_json
from py_rules.views.card import create_card_view
from py_rules.views.projection import PlayerProjection

if TYPE_CHECKING:
    from py_rules.hosts import protocol

HOPELESS_KEYS = ("odds.hopelessMorale", "odds.hopelessSanity")


class _CardVersions(NamedTuple):
    """One audience's view of a card, after and before the command."""

    current: CardView
    previous: CardView | None = None
    """None if the audience has not seen the card, or if it is posted again in full."""


class _CardChange(NamedTuple):
    gm: _CardVersions
    public: _CardVersions | None
    """None if the players see none of the card."""

    @property
    def is_new(self) -> bool:
        return self.gm.current["revision"] <= 1


def create_chat_report(result: CommitResult, *, is_import: bool) -> protocol.ChatReport:
    """Call this before `result.changes` are stored, because it reads the previous cards."""
    # A refreshed card differs only in what chat does not show, such as its buttons.
    result = result._replace(cards=[card for card in result.cards if not card.is_refreshed])
    is_help = any(card.view["title"]["key"] == "title.help" for card in result.cards)
    # Help is too long for chat, and the host whispers each cue to its player.
    is_silent = is_help or is_import or result.transaction.cues or not result.cards
    return {
        "messages": [] if is_silent else _list_command_messages(result),
        "should_show_results": is_help or any("recap" in card.view for card in result.cards),
    }


def get_card_chat_messages(
    transaction: Transaction, request: protocol.CardRequest
) -> protocol.ChatMessages:
    card = transaction.find_card(request["id"])
    if card is None:
        raise UserError("error.cardGone", id=request["id"])
    change = _create_change(transaction, card, create_card_view(transaction, card))
    return {"messages": list(_create_messages(transaction, change))}


def list_sheet_question_messages(transaction: Transaction) -> list[protocol.ChatMessage]:
    """Return a whisper to the GM for each character whose sheet raises a question."""
    messages: list[protocol.ChatMessage] = []
    for character in transaction.list_characters():
        rows: list[protocol.ChatRow] = [
            {
                "label": create_message("roll20.card.note"),
                "lines": [question["label"]],
                "buttons": list(map(create_chat_button, question["buttons"])),
            }
            for question in MECHANICS[character.system].imports.list_sheet_questions(character)
        ]
        if rows:
            title = create_message("fact.typed", text=character.name)
            messages.append({"is_public": False, "title": title, "facts": [], "rows": rows})
    return messages


def _list_command_messages(result: CommitResult) -> list[protocol.ChatMessage]:
    transaction = result.transaction
    stored_state = transaction.create_stored_state()
    changes = [
        _create_change(transaction, card, view, stored_state)
        for card, view, _ in result.cards
        if not _is_title_only(view)
    ]
    messages = [
        message
        for change in _remove_repeated_rows(changes)
        for message in _create_messages(transaction, change)
    ]
    return messages or _list_fallback_messages(result)


def _list_fallback_messages(result: CommitResult) -> list[protocol.ChatMessage]:
    """Acknowledge a command that changed no row, with an undo's title or the waiting cards."""
    cards = [(card, view) for card, view, _ in result.cards if _is_title_only(view)]
    cards = cards or [(card, view) for card, view, _ in result.cards if _has_waiting_row(view)]
    if not cards:
        note_row = _create_note_row([create_message("roll20.card.same")])
        title = create_message("page.name")
        return [{"is_public": False, "title": title, "facts": [], "rows": [note_row]}]
    changes = (_create_change(result.transaction, card, view) for card, view in cards)
    return [
        message for change in changes for message in _create_messages(result.transaction, change)
    ]


def _is_title_only(view: CardView) -> bool:
    return view["id"] is None and not view["rows"]


def _has_waiting_row(view: CardView) -> bool:
    return any(row["tone"] == "waiting" for row in view["rows"])


def _create_change(
    transaction: Transaction,
    card: AnyCard | None,
    gm_view: CardView,
    stored_state: Transaction | None = None,
) -> _CardChange:
    """`card` is None for a transient card. Without `stored_state`, the whole card counts as new."""
    public_view = card and PlayerProjection(transaction).create_card_view(card)
    gm, public = _CardVersions(gm_view), _CardVersions(public_view) if public_view else None
    if not (card and stored_state and (stored_card := stored_state.find_card(card.id))):
        return _CardChange(gm, public)
    # A card that is too old for the panel to list is posted in full, to whoever sees it change.
    is_recent = card.id in stored_state.get_visible_card_ids()
    if is_recent:
        gm = gm._replace(previous=create_card_view(stored_state, stored_card))
    if public:
        previous_view = PlayerProjection(stored_state).create_card_view(stored_card)
        compared_public = public._replace(previous=previous_view)
        _, changed_rows = _diff_card(compared_public)
        if is_recent or not changed_rows:
            public = compared_public
    return _CardChange(gm, public)


def _remove_repeated_rows(changes: list[_CardChange]) -> Iterator[_CardChange]:
    """Omit a character from older cards if the same audience gets their result on a new card."""
    new_changes = [change for change in changes if change.is_new and change.gm.current["id"]]
    gm_ids = _get_result_ids(change.gm for change in new_changes)
    public_ids = _get_result_ids(change.public for change in new_changes if change.public)
    for change in changes:
        gm, public = change
        if change.is_new:
            yield change
        else:
            yield _CardChange(_omit_rows(gm, gm_ids), public and _omit_rows(public, public_ids))


def _get_result_ids(cards: Iterable[_CardVersions]) -> set[str]:
    rows = (row for card in cards for row in card.current["rows"])
    return {row["who"] for row in rows if row["tone"] != "waiting"}


def _omit_rows(card: _CardVersions, character_ids: set[str]) -> _CardVersions:
    """A row that has just become an insanity stays, since a new card does not report that."""
    failed_ids = {who for who, row in _index_rows(card.previous).items() if row["tone"] == "fail"}
    rows = [
        row
        for row in card.current["rows"]
        if row["who"] not in character_ids or (row["tone"] == "mad" and row["who"] in failed_ids)
    ]
    return card._replace(current={**card.current, "rows": rows})


def _create_messages(
    transaction: Transaction, change: _CardChange
) -> Iterator[protocol.ChatMessage]:
    """Yield the card's public message and then its whisper, each only if it has content."""
    gm, public = change
    if public:
        title, rows = _diff_card(public)
        if rows:
            chat_rows = RowLayout(transaction, is_public=True).create_rows(public.current, rows, {})
            message = _create_message(public.current, title, chat_rows, is_public=True)
            if any(row["tone"] == "waiting" for row in rows):
                message["is_request"] = True
            yield message
    whisper = _create_whisper(transaction, gm, _index_rows(public.current if public else None))
    is_new_without_rows = not (gm.previous or gm.current["rows"])
    if whisper["rows"] or is_new_without_rows:
        yield whisper


def _create_whisper(
    transaction: Transaction, card: _CardVersions, public_rows: dict[str, RowView]
) -> protocol.ChatMessage:
    """Report what the public rows lack, and whatever waits for the GM."""
    view, (title, rows) = card.current, _diff_card(card)
    private_rows, buttons_by_id = [], {}
    for row in rows:
        public_row = public_rows.get(row["who"])
        if buttons := list_row_buttons(row, is_public=public_row is not None):
            buttons_by_id[row["who"]] = buttons
        if public_row is None or not (view["undone"] or _is_fully_public(row, public_row)):
            private_rows.append(row)
    chat_rows = RowLayout(transaction, is_public=False).create_rows(
        view, private_rows, buttons_by_id
    )
    private_ids = {row["who"] for row in private_rows}
    for row in rows:
        if row["who"] in buttons_by_id and row["who"] not in private_ids:
            lines = [create_message("verdict.offered")] if has_command(row, OFFER_COMMANDS) else []
            buttons = buttons_by_id[row["who"]]
            chat_rows.append({"label": row["name"], "lines": [*lines], "buttons": buttons})
    is_new = not (card.previous or view["undone"])
    is_request = any(row["tone"] == "waiting" for row in public_rows.values())
    is_newly_asked = is_request and card.previous is not None and card.previous["secret"]
    notes = [*(view["notes"] if is_new else ()), *list_hints(view, rows, is_new=is_new)]
    if is_newly_asked:
        notes.append(create_message("roll20.card.waiting"))
    buttons = list_card_buttons(view) if is_new or is_newly_asked else []
    if notes or buttons:
        chat_rows.append({**_create_note_row(notes), "buttons": buttons})
    return _create_message(view, title, chat_rows, is_public=False)


def _is_fully_public(row: RowView, public_row: RowView) -> bool:
    """The odds of a requested roll are not worth a second message, unless it is hopeless."""
    if row["tone"] == public_row["tone"] == "waiting":
        return not any(line["key"] in HOPELESS_KEYS for line in row["lines"])
    return _has_same_result(row, public_row)


def _diff_card(card: _CardVersions) -> tuple[Message, list[RowView]]:
    """Return the message's title, and the rows that the audience has not seen."""
    current, previous = card
    if current["undone"]:
        rows = [] if previous and previous["undone"] else current["rows"]
        return create_message("title.undone", title=current["title"]), rows
    previous_rows = _index_rows(previous)
    changed_rows, is_amended = [], False
    for row in current["rows"]:
        previous_row = previous_rows.get(row["who"])
        if previous_row is None:
            changed_rows.append(row)
        elif not _has_same_result(row, previous_row):
            changed_rows.append(_omit_unchanged_cue(row, previous_row))
            is_amended |= previous_row["tone"] != "waiting"
    if is_amended:
        return create_message("roll20.card.updated", title=current["title"]), changed_rows
    return current["title"], changed_rows


def _index_rows(view: CardView | None) -> dict[str, RowView]:
    return {row["who"]: row for row in view["rows"]} if view else {}


def _is_same_json(left: object, right: object) -> bool:
    """A message that was decoded from the store has lists where a new one may have tuples."""
    return left == right or serialize_json(left) == serialize_json(right)


def _has_same_result(left: RowView, right: RowView) -> bool:
    keys = ("verdict", "roll", "sum", "lines")
    return all(_is_same_json(left.get(key), right.get(key)) for key in keys)


def _omit_unchanged_cue(row: RowView, previous_row: RowView) -> RowView:
    row = row.copy()
    if _is_same_json(row.get("cue"), previous_row.get("cue")):
        row.pop("cue", None)
    return row


def _create_note_row(notes: list[Message]) -> protocol.ChatRow:
    return {"label": create_message("roll20.card.note"), "lines": [*notes]}


def _create_message(
    view: CardView, title: Message, rows: list[protocol.ChatRow], *, is_public: bool
) -> protocol.ChatMessage:
    return {"is_public": is_public, "title": title, "facts": view["facts"], "rows": rows}
