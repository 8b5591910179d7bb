"""`/unnerved time`, and following a host's own clock."""

from py_rules.core.command import NUMBER, CommandArguments
from py_rules.core.transaction import Transaction
from py_rules.errors import UserError
from py_rules.i18n.message import create_message, create_plural_message
from py_rules.mechanics.registry import MECHANICS
from py_rules.model import records
from py_rules.model.card import AnyRow
from py_rules.model.clock import TIME_UNITS, Clock, get_unit_seconds

UNITS_BY_OPTION = {f"{unit}s": unit for unit in reversed(TIME_UNITS)}
OPTIONS = dict.fromkeys(UNITS_BY_OPTION, NUMBER)
MAX_CLOCK = 2**52


def advance_time(transaction: Transaction, arguments: CommandArguments) -> None:
    counts = {name: arguments.get_option(name, 0) for name in OPTIONS if name in arguments.options}
    if not counts:
        raise UserError("error.needsTime").with_options(*OPTIONS)
    new_time = transaction.clock + sum(
        count * get_unit_seconds(UNITS_BY_OPTION[name], transaction.host.day_seconds)
        for name, count in counts.items()
    )
    if new_time > MAX_CLOCK:
        raise UserError("error.endOfTime").with_options(*counts)
    transaction.record_clock_read()
    transaction.writes[records.CLOCK_KEY] = Clock(new_time)
    facts = tuple(create_plural_message(f"unit.{name}", count) for name, count in counts.items())
    rows = _expire_conditions(transaction)
    transaction.report_action("", create_message("title.time"), rows, facts=facts)
    _post_prompts(transaction)
    changed_keys = [key for key in transaction.writes if key.startswith(records.CHARACTER_PREFIX)]
    for key in changed_keys:
        transaction.record_read(key, records.RULE_PATHS)


def sync_host_clock(transaction: Transaction) -> None:
    """React to a change of the host's clock. Prompts alone are not recorded in the history."""
    transaction.is_automatic = True
    if rows := _expire_conditions(transaction):
        transaction.record_character_reads(transaction.find_characters(rows), records.RULE_PATHS)
        transaction.report_action("", create_message("title.time"), rows)
    _post_prompts(transaction)


def _expire_conditions(transaction: Transaction) -> dict[str, AnyRow]:
    rows: dict[str, AnyRow] = {}
    for mechanic in MECHANICS.values():
        rows |= mechanic.expire_conditions(transaction)
    return rows


def _post_prompts(transaction: Transaction) -> None:
    for mechanic in MECHANICS.values():
        mechanic.post_clock_prompts(transaction)
