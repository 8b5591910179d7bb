"""The rolls with which a player makes a sanity check, with or without a pump."""

from collections.abc import Iterator

from py_rules import limits
from py_rules.core.player_rolls import PlayerRoll
from py_rules.core.transaction import Transaction
from py_rules.i18n.message import create_message
from py_rules.mechanics.risus.rules.sanity import DIE_FACES, SanityCard, limit_pump
from py_rules.mechanics.risus.rules.state import RisusCharacter, get_sanity_status
from py_rules.mechanics.risus.views.forecast import MAX_CHARTED_PUMP


def list_player_rolls(
    transaction: Transaction, card: SanityCard, character_ids: list[str]
) -> dict[str, list[PlayerRoll]]:
    waiting_ids = [key for key in character_ids if card.rows[key].tone == "waiting"]
    return {
        character.id: list(_list_check_rolls(card, character))
        for character in transaction.find_characters(waiting_ids)
    }


def _list_check_rolls(card: SanityCard, character: RisusCharacter) -> Iterator[PlayerRoll]:
    """Yield the roll as it was requested, and then one for each other size of pump."""
    cliche = get_sanity_status(character).current_cliche
    pump = limit_pump(card.parameters.pump, character)
    command = f"/unnerved answer @{character.id} card={card.id}"
    if dice_count := cliche + pump.bonus_dice:
        label = create_message("playerRoll.sanity", count=dice_count)
        if pump.cost:
            label = create_message("playerRoll.pump", pump=pump.cost, count=dice_count)
        yield PlayerRoll(character, label, command, dice_count, DIE_FACES, "sanity")
    else:
        yield PlayerRoll(character, create_message("line.noDice"), command, 1, 1)
    sizes = [size for size in range(cliche - pump.double + 1) if size != pump.single]
    for size in sizes:
        dice_count = cliche + pump._replace(single=size).bonus_dice
        if dice_count >= limits.DICE_IN_A_ROLL:
            return
        yield PlayerRoll(
            character,
            create_message("playerRoll.pump", pump=size + pump.double, count=dice_count),
            f"{command} pump={size}",
            dice_count,
            DIE_FACES,
            "sanity",
            code=f"p{size}",
            is_listed=size <= MAX_CHARTED_PUMP,
            is_variant=size != sizes[0],
        )
