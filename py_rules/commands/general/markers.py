"""`/unnerved markers`: whether Roll20's tokens get status markers. The host applies the change."""

from py_rules.core.command import FLAG, CommandArguments
from py_rules.core.transaction import Transaction
from py_rules.core.view_builders import create_transient_card
from py_rules.errors import UserError
from py_rules.i18n.message import create_message
from py_rules.model import records
from py_rules.model.tokens import TokenTable

OPTIONS = {"on": FLAG, "off": FLAG}


def switch_markers(transaction: Transaction, arguments: CommandArguments) -> None:
    is_on = arguments.require_toggle("on", "off")
    if not transaction.host.has_read_only_sheets:
        raise UserError("error.roll20Only")
    table: TokenTable = transaction.read_record(records.TOKENS_KEY) or TokenTable()
    transaction.writes[records.TOKENS_KEY] = table._replace(are_markers_off=not is_on)
    note = create_message("line.markersOn" if is_on else "line.markersOff")
    card = create_transient_card(create_message("title.markers"), notes=[note])
    transaction.transient_cards.append(card)
