"""The rows of a sanity check on its card."""

from py_rules.core.dice import format_pool, is_summed
from py_rules.core.transaction import Transaction
from py_rules.core.view_builders import (
    create_button,
    create_choice,
    create_field,
    create_row_view,
    create_waiting_row_view,
    describe_probability,
    describe_series_result,
)
from py_rules.core.view_models import Button, RowView
from py_rules.i18n.message import Message, create_message, create_plural_message
from py_rules.mechanics.risus.queries import is_open_play
from py_rules.mechanics.risus.rules.sanity import (
    DIE_FACES,
    ContestRound,
    SanityCard,
    SanityRoll,
    is_passing,
    limit_pump,
)
from py_rules.mechanics.risus.rules.state import SYSTEM, RisusCharacter, SanityParameters
from py_rules.mechanics.risus.views.buttons import (
    create_reveal_button,
    list_contest_buttons,
)
from py_rules.mechanics.risus.views.forecast import create_roll_odds, list_pump_odds
from py_rules.mechanics.risus.views.messages import describe_contest, describe_insanity_form


def create_sanity_row_view(
    transaction: Transaction, card: SanityCard, character_id: str
) -> RowView:
    is_gm = not transaction.is_projected
    row, character = card.rows[character_id], transaction.find_character(character_id)
    if character and character.system != SYSTEM:
        character = None
    if (roll := row.result) is None:
        if character:
            return _create_waiting_view(transaction, card, character, is_gm)
        return create_row_view(character_id, row)
    view, state = create_row_view(character_id, row), character and character.state
    if roll.results and not roll.further_results:
        view["roll"] = {"faces": DIE_FACES, "results": list(roll.results)}
        if is_summed(roll.results):
            view["roll"] = {"faces": DIE_FACES, "results": [], "count": len(roll.results)}
        view["sum"] = create_message("line.total", total=sum(roll.results))
    view["lines"] = _describe_roll(roll, card.parameters)
    series = _describe_series(roll, card.parameters)
    view["details"] = [_describe_round(contest_round) for contest_round in roll.rounds]
    if character and state and state.contest and state.contest.card_id == card.id:
        # The newest round of a contest in progress is always visible.
        view["lines"] += [*view["details"][-1:], describe_contest(state.contest)]
        del view["details"][-1:]
        view["buttons"] = list_contest_buttons(character, card.id) if is_gm else []
    view["details"][:0] = series
    if roll.is_unrevealed:
        view["lines"].append(create_message("line.untold"))
        is_last_check = character and character.last_check_id == card.id
        if (
            character
            and is_last_check
            and state
            and state.tally == 0
            and state.player_visible_status
        ):
            view["buttons"] = [create_reveal_button(character, card.id)]
    return view


def _create_waiting_view(
    transaction: Transaction, card: SanityCard, character: RisusCharacter, is_gm: bool
) -> RowView:
    pump = limit_pump(card.parameters.pump, character)
    card = card._replace(parameters=card.parameters._replace(pump=pump))
    odds = create_roll_odds(character, card.parameters) if is_gm else None
    view = create_waiting_row_view(card, character.id, odds)
    view["buttons"] += _list_pump_buttons(transaction, card, character, is_gm)
    return view


def _list_pump_buttons(
    transaction: Transaction, card: SanityCard, character: RisusCharacter, is_gm: bool
) -> list[Button]:
    # In secret play, the projection has no losses from which to derive it.
    shows_insanity = is_gm or is_open_play(transaction)
    choices = [
        create_choice(
            str(odds["pump"]),
            create_message(
                "odds.pump" if shows_insanity else "odds.pumpBlind",
                pump=odds["pump"],
                left=odds["left"],
                passing=describe_probability(odds["pass"]),
                insane=describe_probability(odds["insane"]) if shows_insanity else "",
            ),
        )
        for odds in list_pump_odds(character, card.parameters)
    ]
    if len(choices) < 2:
        return []
    field = create_field("pump", "choice", choices=choices, value="1", required=True)
    command = f"/unnerved answer card={card.id}"
    if is_gm:
        return [create_button("pump", f"{command} @{character.id}", field)]
    return [create_button("pump", command, field, owned=[character.id], primary=True)]


def _describe_round(contest_round: ContestRound) -> Message:
    horror_sum, own_sum = map(sum, contest_round)
    return create_message(
        f"round.{contest_round.outcome}",
        horror=horror_sum,
        own=own_sum,
        horrorDice=format_pool(contest_round.horror_results, DIE_FACES),
        ownDice=format_pool(contest_round.own_results, DIE_FACES),
    )


def _describe_series(roll: SanityRoll, parameters: SanityParameters) -> list[Message]:
    all_results = (roll.results, *roll.further_results) if roll.further_results else ()
    return [
        create_message(
            "line.pools.pass" if is_passing(results, parameters) else "line.pools.fail",
            number=number,
            results=format_pool(results, DIE_FACES) or "0",
            total=sum(results),
        )
        for number, results in enumerate(all_results, 1)
    ]


def _describe_roll(roll: SanityRoll, parameters: SanityParameters) -> list[Message]:
    lines = []
    if roll.further_results:
        all_results = (roll.results, *roll.further_results)
        failure_count = sum(not is_passing(results, parameters) for results in all_results)
        lines.append(describe_series_result(failure_count, len(all_results)))
    if parameters.tn is not None and not roll.results:
        lines.append(create_message("line.noDice"))
    if roll.pump.cost:
        lines.append(create_plural_message("line.pumped", roll.pump.cost))
    if roll.pump.lucky:
        lines.append(create_plural_message("line.lucky", roll.pump.lucky))
    if roll.lost_points:
        lines.append(
            create_message("line.loses", lost=roll.lost_points, tally=roll.tally, total=roll.total)
        )
    if roll.contests_won:
        lines.append(create_plural_message("line.contestsWon", roll.contests_won))
    if roll.has_lost_contest:
        lines.append(create_message("line.contestLost"))
    if roll.insanity_form:
        lines.append(describe_insanity_form(roll.insanity_form))
    return lines
