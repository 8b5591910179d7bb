"""The view of a card. For the players, it is called with a card from `projection.py`."""

from collections.abc import Callable
from typing import get_args

from py_rules import limits
from py_rules.core.checks import create_unrolled_row
from py_rules.core.transaction import Transaction
from py_rules.core.view_builders import create_button, create_field, create_row_view
from py_rules.core.view_models import Button, CardView, RowView
from py_rules.i18n.message import Message, create_message
from py_rules.mechanics.registry import MECHANICS
from py_rules.model.card import AnyCard, AnyRow, Tone
from py_rules.views.card_outline import add_outline, describe_closed_prompt

TONE_RANKS = {tone: rank for rank, tone in enumerate(get_args(Tone.__value__))}


def _is_closed(transaction: Transaction, card: AnyCard) -> bool:
    """A card that is undone or no longer stored accepts no command."""
    return card.is_undone or card.id < transaction.index.stored_card_ids.start


def resolve_rows(transaction: Transaction, card: AnyCard) -> dict[str, AnyRow]:
    """Return the rows, with each waiting one as it would be if it were answered now."""
    waiting_rows = {key: row for key, row in card.rows.items() if row.tone == "waiting"}
    if not waiting_rows or transaction.is_projected:
        return card.rows
    transaction.prefetch_characters(waiting_rows)
    rows = dict(card.rows)
    for character_id, stored_row in waiting_rows.items():
        character = transaction.find_character(character_id)
        if _is_closed(transaction, card):
            row = stored_row._replace(tone="skipped", lines=(create_message("skip.notRolled"),))
        elif character is None or character.system != card.system:
            row = stored_row._replace(tone="skipped", lines=(create_message("skip.gone"),))
        else:
            checks, is_request = MECHANICS[card.system].checks, card.is_player_request
            row = create_unrolled_row(transaction, checks, character, card.parameters, is_request)
        is_secret = row.is_secret or not card.is_row_public(stored_row)
        rows[character_id] = row._replace(is_secret=is_secret, due_count=stored_row.due_count)
    return rows


def create_card_view(transaction: Transaction, card: AnyCard) -> CardView:
    is_gm, stored_card = not transaction.is_projected, card
    card = card._replace(rows=resolve_rows(transaction, card))
    transaction.prefetch_characters(card.rows)
    facts, render_check_row = list(card.facts), None
    if card.parameters is not None:
        checks = MECHANICS[card.system].checks
        render_check_row = checks.create_row_renderer(transaction, card)
        facts += checks.describe_parameters(card.parameters)
        if card.parameters.times > 1:
            facts.append(create_message("fact.times", count=card.parameters.times))
    rows = [_create_row(transaction, card, row_id, render_check_row) for row_id in card.rows]
    rows.sort(key=lambda row: TONE_RANKS[row["tone"]])
    waiting_ids = [row["who"] for row in rows if row["tone"] == "waiting"]
    view: CardView = {
        "id": card.id,
        "revision": card.revision,
        "system": MECHANICS[card.system].system if card.system else None,
        "title": card.title,
        "facts": facts,
        "rows": rows,
        "notes": _list_prompt_notes(card, waiting_ids),
        "buttons": [],
        "undone": card.is_undone,
        "secret": not card.has_public_row,
    }
    if card.offered_sources:
        return _complete_offer_view(transaction, card, view)
    add_outline(view)
    if waiting_ids:
        view["is_waiting"] = True
    elif card.prompt and all(row["tone"] == "skipped" for row in rows):
        view["closed_reason"] = describe_closed_prompt(view)
    if view["secret"] and _can_ask_players(stored_card, waiting_ids):
        view["prompt"] = True
    if card.is_undone and card.title == create_message("title.cue"):
        view["notes"] = [create_message("undo.cueSent")]
    if is_gm and not _is_closed(transaction, card):
        view["buttons"] = _list_gm_buttons(transaction, stored_card, waiting_ids)
    elif waiting_ids:
        command = f"/unnerved answer card={card.id}"
        view["buttons"] = [create_button("rollMine", command, owned=waiting_ids, primary=True)]
    return view


def _complete_offer_view(transaction: Transaction, card: AnyCard, view: CardView) -> CardView:
    rows, buttons = MECHANICS[card.system].views.render_offer(transaction, card)
    view["rows"] = sorted(rows, key=lambda row: TONE_RANKS[row["tone"]])
    view["facts"], view["prompt"] = [card.prompt] if card.prompt else [], True
    if buttons and not _is_closed(transaction, card):
        view["buttons"] = [*buttons, create_button("dismiss", f"/unnerved undo card={card.id}")]
        view["is_waiting"] = True
    else:
        view["closed_reason"] = describe_closed_prompt(view)
    return view


def list_recent_cards(transaction: Transaction) -> list[AnyCard]:
    """Return the newest cards, oldest first."""
    card_ids = transaction.get_visible_card_ids()[-limits.RECENT_CARDS :]
    return transaction.find_cards_to_render(card_ids)


def _get_due_count(card: AnyCard, waiting_ids: list[str]) -> int:
    return max((card.rows[character_id].due_count for character_id in waiting_ids), default=0)


def _list_prompt_notes(card: AnyCard, waiting_ids: list[str]) -> list[Message]:
    if not (card.prompt and waiting_ids):
        return []
    if (due_count := _get_due_count(card, waiting_ids)) <= 1:
        return [card.prompt]
    key = "prompt.overdue" if due_count > limits.CHECKS_AT_ONCE else "prompt.due"
    return [create_message(key, count=due_count)]


def _create_row(
    transaction: Transaction,
    card: AnyCard,
    character_id: str,
    render_check_row: Callable[[str], RowView] | None,
) -> RowView:
    row, character = card.rows[character_id], transaction.find_character(character_id)
    is_gm = not transaction.is_projected
    if character and character.system != (card.system or character.system):
        character = None
    if render_check_row and (row.result is not None or row.tone == "waiting"):
        view = render_check_row(character_id)
    else:
        view = create_row_view(character_id, row)
        if is_gm and character and card.parameters is None:
            views = MECHANICS[character.system].views
            view["buttons"] = views.list_row_buttons(transaction, character, card)
    if _is_closed(transaction, card):
        view["buttons"] = []
    if is_gm and row.cue and character and not character.is_npc and not card.is_undone:
        text = create_field("text", "text", "cue", value=row.cue, required=True)
        view["buttons"].append(create_button("sendCue", f"/unnerved cue @{character_id}", text))
    if "cue" in view and view["tone"] != "mad" and len(card.rows) > 1:
        view["is_cue_collapsed"] = True
    if row.is_secret:
        view["secret"] = True
    return view


def _can_ask_players(card: AnyCard, waiting_ids: list[str]) -> bool:
    return not card.is_player_request and any(
        not card.rows[character_id].is_secret for character_id in waiting_ids
    )


def _list_roll_buttons(card: AnyCard, waiting_ids: list[str]) -> list[Button]:
    """On a prompt with several checks due, every button but one rolls them all."""
    checks, due_count = MECHANICS[card.system].checks, _get_due_count(card, waiting_ids)
    buttons, options = [], f"card={card.id}"
    label = "rollAll" if len(waiting_ids) == len(card.rows) else "rollRest"
    if due_count > 1 and not card.is_player_request:
        label = "rollOne"
    buttons.append(create_button(label, f"/unnerved answer {options}", primary=True))
    if label == "rollOne" and due_count <= limits.CHECKS_AT_ONCE:
        options += f" times={due_count}"
        due_label = create_message("button.rollDue", count=due_count)
        buttons.insert(0, create_button(due_label, f"/unnerved answer {options}", primary=True))
    elif label == "rollOne":
        buttons += checks.list_overdue_buttons(card, waiting_ids)
    if "once" in checks.answer_options and 1 < len(waiting_ids) <= limits.MOB_SIZE:
        is_primary = not card.is_player_request and due_count <= 1
        command = f"/unnerved answer {options} once=yes"
        buttons.append(create_button("rollOnce", command, primary=is_primary))
    if _can_ask_players(card, waiting_ids):
        buttons.append(create_button("ask", f"/unnerved ask {options}", primary=True))
    return buttons


def _list_gm_buttons(
    transaction: Transaction, card: AnyCard, waiting_ids: list[str]
) -> list[Button]:
    buttons = _list_roll_buttons(card, waiting_ids) if waiting_ids else []
    if card.parameters is not None and not card.prompt:
        buttons += MECHANICS[card.system].checks.list_card_buttons(card)
    if card.action_ids and card.action_ids[0] <= transaction.index.expired_action_id:
        return buttons
    if secret_ids := card.revealable_ids:
        buttons.append(_create_reveal_button(card, secret_ids))
    label = "undo" if card.action_ids else "dismiss"
    return [*buttons, create_button(label, f"/unnerved undo card={card.id}")]


def _create_reveal_button(card: AnyCard, secret_ids: list[str]) -> Button:
    command = f"/unnerved reveal card={card.id}"
    if not all(card.rows[character_id].is_hidden for character_id in secret_ids):
        return create_button("revealCard", command)
    confirmation = create_message("confirm.revealHidden")
    return create_button("revealHidden", f"{command} hidden=yes", confirm=confirmation)
