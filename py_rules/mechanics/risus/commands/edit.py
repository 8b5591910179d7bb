"""Risus's options of `/unnerved set`, and `/sanity new`."""

from py_rules.core.character_factory import add_entered_character
from py_rules.core.command import LONG_TEXT, NUMBER, SHORT_TEXT, SWITCH, CommandArguments, Option
from py_rules.core.transaction import Transaction
from py_rules.errors import UserError
from py_rules.i18n.message import create_message
from py_rules.mechanics.risus.commands.immunity import edit_immunity
from py_rules.mechanics.risus.commands.total import confirm_totals, set_initial_total
from py_rules.mechanics.risus.rules.sheet import RisusSheet
from py_rules.mechanics.risus.rules.state import (
    MAX_HORROR_BONUS,
    MAX_TOTAL,
    SYSTEM,
    RisusCharacter,
    RisusState,
    get_sanity_status,
)
from py_rules.mechanics.risus.views.edit_forms import INSANITY_CHOICES
from py_rules.model import records
from py_rules.model.character import Character, replace_state

TOTAL = Option("number", 1, MAX_TOTAL)
STATUS_OPTIONS = {
    "total": TOTAL,
    "tally": NUMBER,
    "pumped": NUMBER,
    "session-loss": NUMBER,
    "insane": Option("choice", choices=INSANITY_CHOICES, label_namespace="insanity"),
}
EDIT_OPTIONS = STATUS_OPTIONS | {"horror-bonus": Option("number", 0, MAX_HORROR_BONUS)}
ENTRY_OPTIONS = {
    "name": SHORT_TEXT,
    "cliches": LONG_TEXT,
    "hook": SWITCH,
    "tale": SWITCH,
    "total": TOTAL,
    "npc": SWITCH,
    "unique": SWITCH,
}


def _get_edited_tally(character: RisusCharacter, total: int, arguments: CommandArguments) -> int:
    status, insanity = get_sanity_status(character), arguments.find_option("insane", str)
    # A full Tally follows a corrected total.
    tally = total if status.tally == status.total else min(status.tally, total)
    if insanity:
        tally = 0 if insanity == "permanent" else max(1, tally)
    tally = arguments.get_option("tally", tally)
    if insanity and (tally == 0) != (insanity == "permanent"):
        raise UserError("error.tallyAndInsanity").with_options("tally", "insane")
    if tally > total:
        error = UserError("error.tallyAboveTotal", name=character.name, tally=tally, total=total)
        raise error.with_options("tally")
    return tally


def apply_edit(
    transaction: Transaction, character: RisusCharacter, arguments: CommandArguments
) -> RisusCharacter:
    if (immunity := arguments.find_option("immune", str)) is not None:
        character = edit_immunity(transaction, character, immunity)
    if (horror_bonus := arguments.find_option("horror-bonus", int)) is not None:
        transaction.record_character_reads([character], "state.horror_bonus")
        character = replace_state(character, horror_bonus=horror_bonus)
    if arguments.options.keys().isdisjoint(STATUS_OPTIONS):
        return character
    transaction.record_character_reads([character], records.RULE_PATHS)
    if "total" not in arguments.options:
        transaction.update_character(character)
        [character] = confirm_totals(transaction, [character])
    before, state = get_sanity_status(character), character.state
    total = arguments.get_option("total", before.total)
    tally = _get_edited_tally(character, total, arguments)
    is_insane = tally > 0 and arguments.get_option("insane", before.insanity) == "temporary"
    if "total" in arguments.options:
        character = replace_state(
            character,
            total_explanation=create_message("sum.typed", total=total),
            counted_dice=character.sheet.spent_dice,
        )
    visible_status = state.player_visible_status
    if (tally == 0) != (before.tally == 0):
        visible_status = (visible_status or before) if tally == 0 else None
    return replace_state(
        character,
        total=total,
        tally=tally,
        pumped_dice=arguments.get_option("pumped", before.pumped_dice),
        session_loss=arguments.get_option("session-loss", before.session_loss),
        is_temporarily_insane=is_insane,
        insanity_form=state.insanity_form if is_insane else 0,
        contest=None if is_insane or tally == 0 else state.contest,
        player_visible_status=visible_status,
    )


def enter_character(transaction: Transaction, arguments: CommandArguments) -> None:
    from py_rules.mechanics.risus.parsers.text import parse_cliches  # parsers load on demand

    arguments.validate_exclusive("cliches", "total")
    total = arguments.find_option("total", int)
    try:
        sheet = RisusSheet() if total else parse_cliches(arguments.require_option("cliches", str))
    except UserError as error:
        raise error.with_options("cliches") from None
    sheet = sheet._replace(
        has_hook=arguments.get_option("hook", bool(sheet.has_hook)),
        has_tale=arguments.get_option("tale", bool(sheet.has_tale)),
    )
    draft = Character("", SYSTEM, arguments.require_option("name", str), 0, sheet, RisusState())
    draft = set_initial_total(draft, {"total": total or ""})
    explanation = draft.state.total_explanation
    assert explanation
    add_entered_character(transaction, arguments, "/sanity new", draft, [explanation])
