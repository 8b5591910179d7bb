"""`/unnerved reveal`: show a card's secret rows to the players."""

from py_rules.core.command import CARD_OPTION, FLAG, CommandArguments
from py_rules.core.transaction import Transaction
from py_rules.errors import UserError
from py_rules.i18n.message import create_message
from py_rules.mechanics.registry import MECHANICS
from py_rules.model import records

OPTIONS = {**CARD_OPTION, "hidden": FLAG}


def reveal_card(transaction: Transaction, arguments: CommandArguments) -> None:
    """The rows of hidden characters are revealed only with `hidden`."""
    card = transaction.get_card(arguments.require_option("card", int))
    if not (secret_ids := card.revealable_ids):
        raise UserError("error.nothingToReveal")
    transaction.prefetch_characters(secret_ids)
    checks = None if card.parameters is None else MECHANICS[card.system].checks
    rows = {}
    for character_id in secret_ids:
        row, character = card.rows[character_id], transaction.find_character(character_id)
        key = records.get_character_key(character_id)
        transaction.record_read(key, records.RULE_PATHS, *records.LAST_CHECK_PATHS)
        is_hidden = row.is_hidden or bool(character and character.is_hidden)
        if is_hidden and not arguments.get_option("hidden", False):
            rows[character_id] = row._replace(is_hidden=True)
            continue
        if checks and character and character.system == card.system:
            row = checks.reveal_row(transaction, card, character)
        rows[character_id] = row._replace(is_secret=False)
    transaction.record_read(records.get_card_key(card.id), records.RULE_PATHS)
    transaction.update_rows(card, rows)
    if checks:
        checks.publish_parameters(transaction, transaction.get_card(card.id))
    transaction.action_title = create_message("title.revealCard", title=card.title)
