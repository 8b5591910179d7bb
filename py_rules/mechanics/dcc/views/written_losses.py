"""Asks the GM whether a read-only sheet includes a dementia's loss."""

from collections.abc import Iterator

from py_rules.core.view_builders import create_button
from py_rules.core.view_models import Condition
from py_rules.i18n.message import create_message
from py_rules.mechanics.dcc.rules.sheet import ABILITY_FIELDS, ABILITY_IDS
from py_rules.mechanics.dcc.rules.state import DccCharacter


def list_sheet_questions(character: DccCharacter) -> Iterator[Condition]:
    losses, host_sheet = character.state.unconfirmed_losses, character.last_imported_sheet
    if not losses or character.is_dead:
        return
    for ability_id, field in zip(ABILITY_IDS, ABILITY_FIELDS, strict=True):
        points = sum(loss.points for loss in losses if loss.field == field)
        if not points or (score := getattr(host_sheet, field, None)) is None:
            continue
        command = f"/madness written @{character.id} {ability_id}="
        yield {
            "kind": "note",
            "label": create_message(f"writtenLoss.question.{field}", score=score, points=points),
            "buttons": [
                create_button(
                    create_message(f"writtenLoss.{answer}"), command + answer, primary=True
                )
                for answer in ("yes", "no")
            ],
        }
