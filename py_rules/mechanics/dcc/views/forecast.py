"""The odds of a morale check for characters at the table."""

from operator import truediv

from py_rules import limits
from py_rules.core.probability import Divide, Probability
from py_rules.core.transaction import Transaction
from py_rules.core.view_builders import MAX_CHARTED_ROWS, format_signed
from py_rules.core.view_models import RollOdds
from py_rules.errors import UserError
from py_rules.i18n.message import create_message
from py_rules.mechanics.dcc.queries import get_loyalty, prefetch_employers
from py_rules.mechanics.dcc.rules.fear import must_flee
from py_rules.mechanics.dcc.rules.morale import get_mob_die
from py_rules.mechanics.dcc.rules.odds import count_passing_faces, list_madness_probabilities
from py_rules.mechanics.dcc.rules.penalties import get_will_die, get_will_save
from py_rules.mechanics.dcc.rules.state import DccCharacter, MoraleParameters

CHARTED_CHECK_COUNT = 10


def get_modifier(
    transaction: Transaction, character: DccCharacter, parameters: MoraleParameters
) -> int:
    return get_will_save(character) + get_loyalty(transaction, character) + parameters.bonus


def _get_steps_per_failure(character: DccCharacter) -> int:
    return 0 if must_flee(character) else 1


def get_odds(
    transaction: Transaction,
    character: DccCharacter,
    parameters: MoraleParameters,
    check_count: int,
    divide: Divide,
) -> dict[str, Probability]:
    if character.get_skip_reason(transaction.clock):
        return {"pass": divide(1, 1), "madness": divide(0, 1)}
    faces, steps = get_will_die(character), _get_steps_per_failure(character)
    target = parameters.dc - get_modifier(transaction, character, parameters)
    if (total_count := check_count * parameters.times) > limits.FORECAST_CHECKS:
        raise UserError("odds.checks", maximum=limits.FORECAST_CHECKS)
    return {
        "pass": divide(count_passing_faces(faces, target), faces),
        "madness": list_madness_probabilities(faces, target, steps, total_count, divide)[-1],
    }


def create_roll_odds(
    transaction: Transaction, character: DccCharacter, parameters: MoraleParameters, faces: int
) -> RollOdds:
    modifier, dc = get_modifier(transaction, character, parameters), parameters.dc
    odds: RollOdds = {
        "roll": create_message("line.wouldRoll", faces=faces, modifier=format_signed(modifier)),
        "pass": count_passing_faces(faces, dc - modifier) / faces,
        "harm": 1 / faces,
    }
    if parameters.times > 1:
        steps = _get_steps_per_failure(character)
        series = list_madness_probabilities(faces, dc - modifier, steps, parameters.times, truediv)
        odds["harm"] = float(series[-1])
    if not odds["pass"]:
        odds["warning"] = create_message("odds.hopelessMorale", best=faces + modifier, dc=dc)
    return odds


def forecast_rolls(
    transaction: Transaction,
    characters: list[DccCharacter],
    parameters: MoraleParameters,
    is_shared_die: bool,
) -> dict[str, RollOdds]:
    prefetch_employers(transaction, characters)
    mob_die = get_mob_die(characters) if is_shared_die and characters else None
    odds_by_id = {}
    for index, character in enumerate(characters):
        faces = mob_die or get_will_die(character)
        odds_by_id[character.id] = create_roll_odds(transaction, character, parameters, faces)
        if index < MAX_CHARTED_ROWS:
            target = parameters.dc - get_modifier(transaction, character, parameters)
            probabilities = list_madness_probabilities(
                faces, target, _get_steps_per_failure(character), CHARTED_CHECK_COUNT, truediv
            )
            odds_by_id[character.id]["repeated"] = list(map(float, probabilities))
    return odds_by_id
