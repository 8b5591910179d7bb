"""The rows and buttons of a card that offers safety. They are computed from the current state."""

from py_rules.core.transaction import Transaction
from py_rules.core.view_builders import create_button, create_row_view
from py_rules.core.view_models import Button, RowView
from py_rules.i18n.message import create_message
from py_rules.mechanics.dcc.queries import prefetch_last_checks
from py_rules.mechanics.dcc.rules.fear import get_fear
from py_rules.mechanics.dcc.rules.safety import list_active_sources
from py_rules.mechanics.dcc.rules.state import DccCharacter
from py_rules.mechanics.dcc.views.frights import format_safety_command
from py_rules.mechanics.dcc.views.messages import describe_source
from py_rules.model.card import AnyCard, AnyRow, Row
from py_rules.model.names import normalize_source

MAX_SOURCE_BUTTONS = 6

# By character id: the offered sources that still apply, by their normalized form.
type PendingSources = dict[str, dict[str, str]]


def find_pending_sources(transaction: Transaction, card: AnyCard) -> PendingSources:
    """A check that is newer than `card` means that its source is present again."""
    offered_keys = set(map(normalize_source, card.offered_sources))
    characters = transaction.find_characters(card.rows)
    prefetch_last_checks(transaction, characters)
    later_checks, pending_sources = transaction.find_cards(card.later_check_ids), {}
    for character in characters:
        # A check is linked to `card` only after the commit's views are rendered.
        keys = offered_keys - {
            normalize_source(check.parameters.source)
            for check in (*later_checks, transaction.find_card(character.last_check_id))
            if check and check.id > card.id and _has_rolled(check, character.id)
        }
        sources = {key: text for key, text in list_active_sources(character).items() if key in keys}
        if sources and not character.is_dead:
            pending_sources[character.id] = sources
    return pending_sources


def is_offer_affected(offer: AnyCard, check: AnyCard) -> bool:
    return normalize_source(check.parameters.source) in map(normalize_source, offer.offered_sources)


def _has_rolled(check: AnyCard, character_id: str) -> bool:
    row = check.rows.get(character_id)
    return row is not None and row.result is not None and not check.is_undone


def render_safety_offer(
    transaction: Transaction, card: AnyCard
) -> tuple[list[RowView], list[Button]]:
    pending_sources = find_pending_sources(transaction, card)
    rows = []
    for character_id, stored_row in card.rows.items():
        character = transaction.find_character(character_id)
        if character is None:
            row: AnyRow = Row(stored_row.name, "skipped", (create_message("skip.gone"),))
        elif sources := pending_sources.get(character_id):
            row = _create_pending_row(character, list(sources.values()))
        else:
            row = _create_resolved_row(character, card)
        rows.append(create_row_view(character_id, row))
    return rows, _list_buttons(transaction, pending_sources)


def _create_pending_row(character: DccCharacter, sources: list[str]) -> AnyRow:
    fears = [get_fear(character, source) for source in sources]
    if any(fear.is_fleeing for fear in fears):
        verdict = create_message("safety.fleeing")
    else:
        is_afraid = any(fear.steps for fear in fears)
        verdict = create_message("safety.afraid" if is_afraid else "safety.near")
    line = create_message("line.list", items=[describe_source(source) for source in sources])
    return Row(character.name, "fail", (verdict, line))


def _create_resolved_row(character: DccCharacter, card: AnyCard) -> AnyRow:
    if character.is_dead:
        return Row(character.name, "skipped", (create_message("skip.dead"),))
    if (
        list_active_sources(character)
        .keys()
        .isdisjoint(map(normalize_source, card.offered_sources))
    ):
        return Row(character.name, "pass", (create_message("verdict.safe"),))
    return Row(character.name, "skipped", (create_message("safety.checkedAgain"),))


def _list_buttons(transaction: Transaction, pending_sources: PendingSources) -> list[Button]:
    """One button ends every source, unless that would also end a source that is not offered."""
    if not pending_sources:
        return []
    can_end_all = all(
        len(list_active_sources(character)) == len(pending_sources[character.id])
        for character in transaction.find_characters(pending_sources)
    )
    sources = {key: text for pending in pending_sources.values() for key, text in pending.items()}
    buttons = []
    if can_end_all:
        buttons.append(create_button("safe", format_safety_command(pending_sources), primary=True))
    if can_end_all and len(sources) == 1:
        return buttons
    for key, source in list(sources.items())[:MAX_SOURCE_BUTTONS]:
        character_ids = [
            character_id for character_id, pending in pending_sources.items() if key in pending
        ]
        label = create_message("safety.button.from", source=describe_source(source))
        command = format_safety_command(character_ids, source)
        buttons.append(create_button(label, command, primary=not can_end_all))
    return buttons
