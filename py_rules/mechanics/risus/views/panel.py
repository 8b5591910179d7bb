"""A Risus character's panel and detail view, and the buttons for a selection."""

from py_rules.core.transaction import Transaction
from py_rules.core.view_builders import (
    create_button,
    create_field,
    create_shared_condition,
    create_times_field,
)
from py_rules.core.view_models import Button, CheckTarget, Condition, ConditionKind, PanelContent
from py_rules.i18n.message import Message, create_message, create_plural_message
from py_rules.mechanics.risus.queries import get_settings
from py_rules.mechanics.risus.rules.state import SYSTEM, RisusCharacter, get_sanity_status
from py_rules.mechanics.risus.rules.tally import count_new_dice
from py_rules.mechanics.risus.views import messages
from py_rules.mechanics.risus.views.buttons import (
    create_contest_field,
    create_reveal_button,
    list_contest_buttons,
)
from py_rules.mechanics.risus.views.immunity import list_immunity_buttons
from py_rules.mechanics.risus.views.settings import create_target_fields


def create_panel(transaction: Transaction, character: RisusCharacter, is_gm: bool) -> PanelContent:
    status, target, buttons = get_sanity_status(character), f"@{character.id}", []
    if is_gm and status.tally:
        check: CheckTarget = {"system": SYSTEM, "who": character.id}
        buttons.append(create_button("sanity", f"/sanity {target}", check=check))
        if status.pumped_dice:
            buttons.append(create_button("rest", f"/sanity rest {target}", primary=True))
        buttons += list_immunity_buttons(transaction, character)
    elif status.tally:
        buttons.append(_create_own_check_button(transaction, character))
    facts = [create_message("fact.unconfirmed")] if character.state.total is None else []
    if bonus := character.state.horror_bonus:
        facts.append(create_plural_message("fact.horrorBonus", bonus))
    return {
        "tone": "mad" if status.insanity else "fail" if status.session_loss else "plain",
        "summary": messages.describe_status(status),
        "facts": facts,
        "conditions": _list_conditions(character, is_gm),
        "tally": {
            "total": status.total,
            "tally": status.tally,
            "cliche": status.full_cliche,
            "clicheNow": status.current_cliche,
            "sessionLoss": status.session_loss,
        },
        "buttons": buttons,
    }


def _create_own_check_button(transaction: Transaction, character: RisusCharacter) -> Button:
    """A player has a panel only in open play, in which they may make their own check."""
    event, tn = create_target_fields(get_settings(transaction))
    del tn["value"]
    pump = create_field("pump", "number", min=0, max=get_sanity_status(character).current_cliche)
    fields = event, tn, pump, create_times_field()
    return create_button("sanity", "/sanity", *fields, owned=[character.id], primary=True)


def _list_reveal_offer_buttons(target_suffix: str = "") -> list[Button]:
    return [
        create_button("reveal", f"/sanity reveal{target_suffix}", primary=True),
        create_button("keepSecret", f"/sanity decline{target_suffix} offer=status", primary=True),
    ]


def _list_conditions(character: RisusCharacter, is_gm: bool) -> list[Condition]:
    state, status, target = character.state, get_sanity_status(character), f"@{character.id}"
    conditions: list[Condition] = []

    def add_condition(kind: ConditionKind, label: Message, *buttons: Button) -> None:
        conditions.append({"kind": kind, "label": label, "buttons": list(buttons) if is_gm else []})

    if status.tally == 0:
        add_condition("insanity", create_message("verdict.permanent"))
    elif status.is_temporarily_insane:
        button = create_button("recover", f"/sanity recover {target}", primary=True)
        add_condition("insanity", create_message("verdict.temporary"), button)
        if state.insanity_form:
            conditions[-1]["effect"] = messages.describe_insanity_form(state.insanity_form)
    if state.contest:
        label = messages.describe_contest(state.contest)
        add_condition("fear", label, *list_contest_buttons(character))
    if state.player_visible_status and not state.is_status_withheld:
        label = create_message("line.untold")
        add_condition("note", label, *_list_reveal_offer_buttons(f" {target}"))
        shared = create_shared_condition("untold", "note", label, *_list_reveal_offer_buttons())
        conditions[-1]["shared"] = [shared]
    if is_gm and (new_dice := count_new_dice(character, character.sheet)):
        button = create_button("advance", f"/sanity advance {target} {new_dice}", primary=True)
        refusal = create_button("noAdvance", f"/sanity decline {target} offer=dice", primary=True)
        add_condition("note", create_plural_message("condition.newDice", new_dice), button, refusal)
    if is_gm and character.sheet.hook_text:
        add_condition("note", create_message("condition.hook", text=character.sheet.hook_text))
    return conditions


def list_detail_notes(character: RisusCharacter) -> list[Message]:
    notes = [messages.describe_cliches(character.sheet)]
    if explanation := character.state.total_explanation:
        notes.append(create_message("sum.shown", sum=explanation))
    return notes


def _list_tally_buttons(target_suffix: str = "") -> list[Button]:
    points = create_field("amount", "number", "points", value=1, min=1, required=True)
    return [
        create_button("lose", f"/sanity lose{target_suffix}", points, create_contest_field()),
        create_button("gain", f"/sanity gain{target_suffix}", points),
        create_button("advance", f"/sanity advance{target_suffix}"),
    ]


def list_detail_buttons(_transaction: Transaction, character: RisusCharacter) -> list[Button]:
    state = character.state
    buttons = [] if state.tally == 0 else _list_tally_buttons(f" @{character.id}")
    if state.player_visible_status and (state.is_status_withheld or character.is_dead):
        buttons.append(create_reveal_button(character))
    return buttons


def list_selection_buttons() -> list[Button]:
    return [create_button("rest", "/sanity rest", primary=True), *_list_tally_buttons()]
