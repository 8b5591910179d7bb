"""The odds of a sanity check for characters at the table."""

from contextlib import suppress
from operator import truediv

from py_rules.core.probability import Divide, Probability
from py_rules.core.transaction import Transaction
from py_rules.core.view_builders import MAX_CHARTED_ROWS
from py_rules.core.view_models import PumpOdds, RollOdds
from py_rules.errors import UserError
from py_rules.i18n.message import create_message
from py_rules.mechanics.risus.rules.odds import get_check_odds
from py_rules.mechanics.risus.rules.sanity import DIE_FACES, count_check_dice
from py_rules.mechanics.risus.rules.state import (
    RisusCharacter,
    SanityParameters,
    get_sanity_status,
)
from py_rules.mechanics.risus.views.immunity import get_skip_reason

MAX_CHARTED_PUMP = 8


def get_odds(
    transaction: Transaction,
    character: RisusCharacter,
    parameters: SanityParameters,
    check_count: int,
    divide: Divide,
) -> dict[str, Probability]:
    if check_count != 1:
        raise UserError("odds.oneSanityCheck")
    if get_skip_reason(transaction, character, parameters):
        return {"pass": divide(1, 1), "insane": divide(0, 1)}
    return get_check_odds(character, parameters, divide)


def list_pump_odds(character: RisusCharacter, parameters: SanityParameters) -> list[PumpOdds]:
    """Return the odds for each size of pump from 0 up, and the Cliché that it leaves."""
    cliche = get_sanity_status(character).current_cliche
    pump_odds: list[PumpOdds] = []
    with suppress(UserError):  # this size and all larger ones exceed the dice limit
        for size in range(min(cliche - parameters.pump.double, MAX_CHARTED_PUMP) + 1):
            pump = parameters.pump._replace(single=size)
            odds = get_check_odds(character, parameters._replace(pump=pump), truediv)
            pump_odds.append(
                {
                    "pump": size,
                    "left": cliche - pump.cost,
                    "pass": float(odds["pass"]),
                    "insane": float(odds["insane"]),
                }
            )
    return pump_odds


def create_roll_odds(character: RisusCharacter, parameters: SanityParameters) -> RollOdds:
    try:
        dice_count = count_check_dice(character, parameters.pump)
        odds = get_check_odds(character, parameters, truediv)
    except UserError as error:
        return {"roll": error.message, "pass": None, "harm": None}
    roll_odds: RollOdds = {
        "roll": create_message("line.d6s", dice=dice_count),
        "pass": float(odds["pass"]),
        "harm": float(odds["insane"]),
    }
    if not odds["pass"]:
        best_total, tn = DIE_FACES * dice_count, parameters.tn or 0
        roll_odds["warning"] = create_message("odds.hopelessSanity", best=best_total, tn=tn)
    return roll_odds


def forecast_rolls(
    _transaction: Transaction,
    characters: list[RisusCharacter],
    parameters: SanityParameters,
    _is_shared_die: bool,
) -> dict[str, RollOdds]:
    odds_by_id = {character.id: create_roll_odds(character, parameters) for character in characters}
    for character in characters[:MAX_CHARTED_ROWS]:
        odds_by_id[character.id]["pumps"] = list_pump_odds(character, parameters)
    return odds_by_id
