"""The rolls with which a player makes a morale check, or burns Luck on a failed one."""

from collections.abc import Iterator

from py_rules.core.player_rolls import PlayerRoll
from py_rules.core.transaction import Transaction
from py_rules.core.view_builders import format_signed
from py_rules.i18n.message import create_message
from py_rules.mechanics.dcc.queries import find_dcc_character
from py_rules.mechanics.dcc.rules.class_luck import get_luck_die
from py_rules.mechanics.dcc.rules.morale import MoraleCard, MoraleRoll, can_burn_luck
from py_rules.mechanics.dcc.rules.penalties import get_will_die
from py_rules.mechanics.dcc.rules.state import DccCharacter
from py_rules.mechanics.dcc.views.forecast import get_modifier
from py_rules.mechanics.dcc.views.luck_buttons import (
    create_luck_dice_field,
    get_burn_cost,
    list_eligible_helpers,
    list_helpers,
)

# A thief gets a button for each amount that is this close to the suggested one.
MAX_LISTED_DISTANCE = 2


def list_player_rolls(
    transaction: Transaction, card: MoraleCard, character_ids: list[str]
) -> dict[str, list[PlayerRoll]]:
    helpers, rolls_by_id = list_helpers(transaction), {}
    for character_id in character_ids:
        row, character = card.rows[character_id], find_dcc_character(transaction, character_id)
        if character is None or character.get_skip_reason(transaction.clock):
            continue
        if row.tone == "waiting":
            rolls_by_id[character_id] = [_create_check_roll(transaction, card, character)]
        elif (
            row.result
            and character.last_check_id == card.id
            and can_burn_luck(character, card, row.result)
        ):
            rolls_by_id[character_id] = [
                *_list_own_burns(card, character, row.result),
                *_list_helper_burns(card, character, row.result, helpers),
            ]
    return rolls_by_id


def _create_check_roll(
    transaction: Transaction, card: MoraleCard, character: DccCharacter
) -> PlayerRoll:
    faces, modifier = get_will_die(character), get_modifier(transaction, character, card.parameters)
    label = create_message("playerRoll.morale", faces=faces, modifier=format_signed(modifier))
    command = f"/unnerved answer @{character.id} card={card.id}"
    return PlayerRoll(character, label, command, 1, faces, "morale", modifier)


def _create_burn(card: MoraleCard, spender: DccCharacter, points: int) -> PlayerRoll:
    label = create_message("button.burn", points=points)
    command = f"/morale burn @{spender.id} card={card.id} amount={points}"
    return PlayerRoll(spender, label, command, points, 1, code=f"b{points}")


def _list_own_burns(
    card: MoraleCard, character: DccCharacter, roll: MoraleRoll
) -> Iterator[PlayerRoll]:
    shortfall = roll.get_shortfall(card.parameters)
    if not (faces := get_luck_die(character.sheet)):
        if points := get_burn_cost(character, shortfall):
            yield _create_burn(card, character, points)
    elif field := create_luck_dice_field(character, roll, shortfall):
        suggested = int(str(field["value"]))
        amounts = [int(str(choice["value"])) for choice in field["choices"]]
        for points in sorted(amounts, key=lambda amount: amount != suggested):
            yield _create_burn(card, character, points)._replace(
                label=create_message("playerRoll.luckDice", points=points, faces=faces),
                faces=faces,
                purpose="burn",
                is_listed=abs(points - suggested) <= MAX_LISTED_DISTANCE,
                is_variant=points != suggested,
            )


def _list_helper_burns(
    card: MoraleCard, character: DccCharacter, roll: MoraleRoll, helpers: list[DccCharacter]
) -> Iterator[PlayerRoll]:
    shortfall, is_variant = roll.get_shortfall(card.parameters), False
    for helper in list_eligible_helpers(character, helpers):
        if points := get_burn_cost(helper, shortfall):
            burn = _create_burn(card, helper, points)
            yield burn._replace(
                label=create_message("button.burnForAlly", name=helper.name, points=points),
                command=f"{burn.command} ally=@{character.id}",
                code=f"{burn.code}h{helper.sort_order}",
                is_variant=is_variant,
            )
            is_variant = True
