"""`/unnerved cue`: a private line for a character's player."""

from py_rules.core.command import CommandArguments
from py_rules.core.effects import create_identical_rows
from py_rules.core.transaction import Transaction
from py_rules.i18n.message import create_message


def send_cue(transaction: Transaction, arguments: CommandArguments) -> None:
    text = arguments.require_option("text", str)
    transaction.cues += [
        {"who": character.id, "name": character.name, "text": text}
        for character in arguments.characters
    ]
    lines = create_message("verdict.cue"), create_message("line.cue", text=text)
    rows = create_identical_rows(arguments.characters, *lines)
    transaction.report_private_action("", create_message("title.cue"), rows)
