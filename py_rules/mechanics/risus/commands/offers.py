"""Declines what the board offers: to count a sheet's new dice, or to reveal a status."""

from py_rules.core.command import CommandArguments, Option
from py_rules.core.effects import create_identical_rows
from py_rules.core.transaction import Transaction
from py_rules.i18n.message import create_message
from py_rules.mechanics.risus.rules.state import RisusCharacter
from py_rules.mechanics.risus.rules.tally import count_new_dice
from py_rules.model.character import replace_state

OPTIONS = {"offer": Option("choice", choices=("dice", "status"))}


def _decline_dice(character: RisusCharacter) -> RisusCharacter:
    new_dice = count_new_dice(character, character.sheet)
    return replace_state(character, counted_dice=character.state.counted_dice + new_dice)


def _decline_reveal(character: RisusCharacter) -> RisusCharacter:
    is_unrevealed = character.state.player_visible_status is not None
    return replace_state(character, is_status_withheld=is_unrevealed)


def decline_offers(transaction: Transaction, arguments: CommandArguments) -> None:
    offer = arguments.require_option("offer", str)
    decline_offer = _decline_dice if offer == "dice" else _decline_reveal
    read_paths = ("sheet", "state") if offer == "dice" else ("state.known",)
    transaction.record_character_reads(arguments.characters, *read_paths)
    for character in arguments.characters:
        transaction.update_character(decline_offer(character))
    rows = create_identical_rows(arguments.characters, create_message(f"verdict.declined.{offer}"))
    transaction.report_private_action("", create_message("title.declineOffer"), rows)
