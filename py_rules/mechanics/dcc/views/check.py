"""The rows of a morale check on its card."""

from functools import cached_property

from py_rules.core.dice import is_summed
from py_rules.core.transaction import Transaction
from py_rules.core.view_builders import (
    create_button,
    create_row_view,
    create_waiting_row_view,
    describe_series_result,
    format_signed,
)
from py_rules.core.view_models import Button, Choice, RowView
from py_rules.i18n.message import Message, create_message
from py_rules.mechanics.dcc.queries import find_dcc_character, get_settings
from py_rules.mechanics.dcc.rules.luck import can_earn_luck
from py_rules.mechanics.dcc.rules.morale import (
    EarlierCheck,
    LuckBurn,
    MoraleCard,
    MoraleRoll,
    can_burn_luck,
    has_madness_ended,
)
from py_rules.mechanics.dcc.rules.penalties import get_will_die
from py_rules.mechanics.dcc.rules.state import DccCharacter, Madness, is_party_member
from py_rules.mechanics.dcc.views.forecast import create_roll_odds
from py_rules.mechanics.dcc.views.luck_buttons import list_burn_buttons, list_helpers
from py_rules.mechanics.dcc.views.madness_buttons import (
    add_madness_to_label,
    create_kind_field,
    list_detail_buttons,
    list_kind_choices,
)
from py_rules.mechanics.dcc.views.messages import describe_madness_with_duration


def _describe_sum(check: EarlierCheck) -> Message:
    modifier, total = format_signed(check.modifier), check.natural + check.modifier
    return create_message("line.sum", modifier=modifier, total=total)


def _describe_series(checks: tuple[EarlierCheck, ...]) -> list[Message]:
    details = []
    for number, check in enumerate(checks, 1):
        details.append(
            create_message(
                "line.series.pass" if check.is_pass else "line.series.fail",
                number=number,
                faces=check.faces,
                face=check.natural,
                sum=_describe_sum(check),
            )
        )
        details += check.madness_dice
    return details


def _describe_burn(burn: LuckBurn) -> Message:
    points, bonus = burn.points, burn.bonus
    if burn.ally_name:
        return create_message("line.burnedByAlly", name=burn.ally_name, points=points, bonus=bonus)
    if burn.results and not is_summed(burn.results):
        results = " + ".join(map(str, burn.results))
        return create_message("line.burnedDice", points=points, bonus=bonus, results=results)
    return create_message("line.burnedFor", points=points, bonus=bonus)


def _describe_burns(roll: MoraleRoll) -> list[Message]:
    plain_points = roll.burned_luck - sum(burn.bonus for burn in roll.burns)
    lines = [create_message("line.burned", points=plain_points)] if plain_points else []
    return [*lines, *map(_describe_burn, roll.burns)]


class MoraleRowRenderer:
    """Renders the rows of one card, and looks up what they share only once."""

    def __init__(self, transaction: Transaction, card: MoraleCard) -> None:
        self._transaction = transaction
        self._card = card
        self._is_gm = not transaction.is_projected

    @cached_property
    def _helpers(self) -> list[DccCharacter]:
        return list_helpers(self._transaction)

    @cached_property
    def _kind_choices(self) -> list[Choice]:
        return list_kind_choices(get_settings(self._transaction).madness_table)

    def render_row(self, character_id: str) -> RowView:
        transaction, card = self._transaction, self._card
        row, character = card.rows[character_id], find_dcc_character(transaction, character_id)
        if (roll := row.result) is None:
            odds = None
            if self._is_gm and character:
                faces = get_will_die(character)
                odds = create_roll_odds(transaction, character, card.parameters, faces)
            return create_waiting_row_view(card, character_id, odds)
        view, checks = create_row_view(character_id, row), roll.list_checks(card.parameters)
        lines = []
        if len(checks) == 1:
            view["roll"] = {"faces": roll.faces, "results": [roll.natural]}
            view["sum"] = _describe_sum(checks[0])
            view["details"] += roll.madness_dice
        else:
            failure_count = sum(not check.is_pass for check in checks)
            lines.append(describe_series_result(failure_count, len(checks)))
            view["details"] += _describe_series(checks)
        if roll.loyalty:
            will, loyalty = format_signed(roll.will), format_signed(roll.loyalty)
            view["details"].insert(0, create_message("line.loyalty", will=will, loyalty=loyalty))
        if madnesses := roll.madnesses:
            lines += map(self._describe_madness, madnesses)
            if character and can_earn_luck(character):
                view["lines"].append(create_message("line.earnsLuck"))
            if character and self._is_gm:
                view["buttons"] += self._list_madness_buttons(character, madnesses)
        view["lines"][:0] = [*lines, *_describe_burns(roll)]
        is_last_check = character and character.last_check_id == card.id
        if character and is_last_check and not character.get_skip_reason(transaction.clock):
            view["buttons"] += self._list_amendment_buttons(character, roll)
        return view

    def _describe_madness(self, madness: Madness) -> Message:
        """The row shows its source, so this shows it too."""
        madness = madness._replace(has_secret_source=False)
        day_seconds = self._transaction.host.day_seconds
        return describe_madness_with_duration(madness, madness.start_time, day_seconds)

    def _list_madness_buttons(
        self, character: DccCharacter, madnesses: list[Madness]
    ) -> list[Button]:
        buttons, card_id = [], self._card.id
        for madness in filter(character.state.madnesses.find_active, madnesses):
            command = f"/madness veto @{character.id} id={madness.id} card={card_id}"
            own_buttons = list_detail_buttons(character, madness, card_id)
            own_buttons.append(create_button("veto", command))
            if len(madnesses) > 1:
                own_buttons = [add_madness_to_label(button, madness) for button in own_buttons]
            buttons += own_buttons
        return buttons

    def _list_amendment_buttons(self, character: DccCharacter, roll: MoraleRoll) -> list[Button]:
        card, buttons = self._card, []
        if can_burn_luck(character, card, roll):
            # In Foundry, reading the party for a monster's row would cost a round trip.
            helpers = self._helpers if is_party_member(character) else []
            buttons += list_burn_buttons(self._transaction, character, card, roll, helpers)
        if self._is_gm:
            arguments = f"@{character.id} card={card.id}"
            if roll.natural == 1 and not has_madness_ended(character, roll):
                field = create_kind_field(self._kind_choices)
                buttons.append(create_button("choose", f"/madness choose {arguments}", field))
            buttons.append(create_button("reroll", f"/morale reroll {arguments}"))
        for button in buttons if roll.earlier_checks else ():
            button["label"] = create_message("button.onLastCheck", label=button["label"])
        return buttons
