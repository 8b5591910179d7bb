"""The list of all commands. The parser, help, completion and the manual read it."""

from functools import partial

from py_rules.commands.general import (
    cue,
    edit,
    markers,
    requests,
    reveal,
    session,
    status,
    time,
    undo,
)
from py_rules.core.command import CARD_OPTION, LONG_TEXT, TIMES_OPTION, Command, CommandArguments
from py_rules.core.transaction import Transaction
from py_rules.core.view_builders import create_row_view, create_transient_card
from py_rules.errors import UserError
from py_rules.i18n.message import create_message
from py_rules.mechanics.registry import MECHANICS
from py_rules.model.card import Row


def _show_help(transaction: Transaction, _arguments: CommandArguments) -> None:
    host_system, rows = transaction.host.system, []
    for command in COMMANDS:
        is_allowed = transaction.sender.is_gm or command.allows_players
        if is_allowed and (not host_system or command.system in (None, host_system)):
            row = create_row_view(command.name, Row(command.name, lines=(command.summary,)))
            row["details"] = [create_message("fact.typed", text=command.usage)]
            rows.append(row)
    title, note = create_message("title.help"), create_message("line.who")
    transaction.transient_cards.append(create_transient_card(title, rows, [note]))


def _reject_outside_foundry(_transaction: Transaction, _arguments: CommandArguments) -> None:
    """Foundry's module handles these commands itself, without calling Python."""
    raise UserError("error.foundryOnly")


def _reject_outside_tabletop(_transaction: Transaction, _arguments: CommandArguments) -> None:
    """Foundry's module and Roll20's extension each intercept this command."""
    raise UserError("error.tabletopOnly")


_define_command = partial(Command, "unnerved")

COMMANDS = (
    *(command for mechanic in MECHANICS.values() for command in mechanic.commands),
    Command("sanity", "session", session.end_session, targets="none", system="risus"),
    _define_command(
        "answer",
        requests.answer_request,
        requests.OPTIONS,
        "optional",
        allows_players=True,
        read_paths=(),
    ),
    _define_command("ask", requests.ask_players, CARD_OPTION | TIMES_OPTION, "none"),
    _define_command("requests", requests.repost_requests, targets="none"),
    _define_command(
        "reveal", reveal.reveal_card, reveal.OPTIONS, "none", required_options=("card",)
    ),
    _define_command("set", edit.edit_characters, edit.OPTIONS, read_paths=()),
    _define_command("remove", edit.remove_characters),
    _define_command(
        "cue", cue.send_cue, {"text": LONG_TEXT}, required_options=("text",), read_paths=()
    ),
    _define_command("time", time.advance_time, time.OPTIONS, "none"),
    _define_command("session", session.end_session, session.OPTIONS, "none"),
    _define_command("recap", session.show_recap, targets="none", allows_players=True),
    _define_command("undo", undo.undo_requested_action, undo.OPTIONS, "none"),
    _define_command("status", status.show_status, allows_players=True),
    _define_command(
        "markers", markers.switch_markers, markers.OPTIONS, "none", required_options=("on", "off")
    ),
    _define_command("board", _reject_outside_foundry, targets="none"),
    _define_command("doctor", _reject_outside_tabletop, targets="none"),
    _define_command("uninstall", _reject_outside_foundry, targets="none"),
    _define_command("help", _show_help, targets="none", allows_players=True),
)
REGISTRY = {
    word: {command.subcommand: command for command in COMMANDS if command.word == word}
    for word in dict.fromkeys(command.word for command in COMMANDS)
}
