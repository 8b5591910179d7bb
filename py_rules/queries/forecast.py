"""The odds of a check that has not been rolled."""

from py_rules import limits
from py_rules.commands.dispatcher import resolve_command
from py_rules.core.command import CommandArguments
from py_rules.core.mechanic import Mechanic
from py_rules.core.probability import Divide, Probability
from py_rules.core.transaction import Transaction
from py_rules.core.view_models import Forecast, ForecastRow, RollOdds
from py_rules.errors import UserError
from py_rules.mechanics.registry import MECHANICS
from py_rules.views.projection import PlayerProjection


def _resolve_check(transaction: Transaction, line: str) -> tuple[Mechanic, CommandArguments]:
    command, arguments = resolve_command(transaction, line, is_query=True)
    mechanic = MECHANICS.get(command.system or "")
    if mechanic is None or command is not mechanic.checks.command:
        raise UserError("odds.notCheck", command=command.name)
    return mechanic, arguments


def get_odds(
    transaction: Transaction, line: str, check_count: int, divide: Divide
) -> dict[str, Probability]:
    """Return the odds of one character's check, repeated `check_count` times."""
    if type(check_count) is not int or not 1 <= check_count <= limits.FORECAST_CHECKS:
        raise UserError("odds.checks", maximum=limits.FORECAST_CHECKS)
    if not transaction.sender.is_gm:
        transaction = PlayerProjection(transaction).transaction
    mechanic, arguments = _resolve_check(transaction, line)
    if transaction.is_projected and not mechanic.projection.has_public_status(transaction):
        raise UserError("line.gmKeeps")
    parameters = mechanic.checks.parse_parameters(transaction, arguments)
    if len(arguments.characters) > 1:
        raise UserError("odds.oneCharacter")
    character = arguments.characters[0]
    return mechanic.checks.get_odds(transaction, character, parameters, check_count, divide)


def create_forecast(transaction: Transaction, line: str) -> Forecast:
    mechanic, arguments = _resolve_check(transaction, line)
    checks, characters = mechanic.checks, arguments.characters
    parameters = checks.parse_parameters(transaction, arguments)
    odds_by_id: dict[str, RollOdds] = {
        character.id: {"roll": skip_reason, "pass": None, "harm": None}
        for character in characters
        if (skip_reason := checks.get_skip_reason(transaction, character, parameters))
    }
    rolling_characters = [character for character in characters if character.id not in odds_by_id]
    is_shared_die = arguments.get_option("once", False)
    odds_by_id |= checks.forecast_rolls(transaction, rolling_characters, parameters, is_shared_die)
    rows: list[ForecastRow] = [
        {"who": character.id, "name": character.name, **odds_by_id[character.id]}
        for character in characters
    ]
    facts = checks.describe_parameters(parameters)
    return {"system": mechanic.system, "facts": facts, "rows": rows}
