"""The buttons that appear on both a Risus character's panel and their row on a card."""

from py_rules.core.view_builders import create_button, create_choices, create_field
from py_rules.core.view_models import Button, Field
from py_rules.mechanics.risus.rules.state import RisusCharacter


def _format_arguments(character: RisusCharacter, card_id: int | None) -> str:
    return f"@{character.id}" + (f" card={card_id}" if card_id else "")


def create_contest_field() -> Field:
    return create_field("contest", "choice", choices=create_choices("contest", ["rounds", "no"]))


def list_contest_buttons(character: RisusCharacter, card_id: int | None = None) -> list[Button]:
    contest, arguments = character.state.contest, _format_arguments(character, card_id)
    assert contest
    if character.is_dead:
        return []
    pump = create_field("pump", "number", value=1, min=0, max=contest.own_dice, required=True)
    return [
        create_button("round", f"/sanity round {arguments}", primary=True),
        create_button("settle", f"/sanity settle {arguments}", primary=True),
        create_button("pumpRound", f"/sanity round {arguments}", pump),
    ]


def create_reveal_button(character: RisusCharacter, card_id: int | None = None) -> Button:
    command = f"/sanity reveal {_format_arguments(character, card_id)}"
    return create_button("reveal", command, primary=character.state.tally == 0)
