"""The buttons that burn Luck on a failed check: the character's own, or a halfling ally's."""

from collections.abc import Iterator

from py_rules import limits
from py_rules.core.mechanic import CharacterChanges
from py_rules.core.transaction import Transaction
from py_rules.core.view_builders import (
    create_button,
    create_choice,
    create_field,
    describe_probability,
)
from py_rules.core.view_models import Button, Field
from py_rules.i18n.message import Message, create_message
from py_rules.mechanics.dcc.queries import list_party_members
from py_rules.mechanics.dcc.rules.class_luck import (
    can_burn_for_allies,
    get_luck_bonus,
    get_luck_die,
)
from py_rules.mechanics.dcc.rules.luck import get_burnable_luck
from py_rules.mechanics.dcc.rules.morale import MoraleCard, MoraleRoll, has_rolled_luck_dice
from py_rules.mechanics.dcc.rules.odds import list_burn_probabilities
from py_rules.mechanics.dcc.rules.state import SYSTEM, DccCharacter, is_party_member
from py_rules.model.character import AnyCharacter

MAX_LISTED_HELPERS = 4


def list_helpers(transaction: Transaction) -> list[DccCharacter]:
    """Return the party's halflings who can burn Luck now, those with the most first."""
    helpers = [
        member
        for member in list_party_members(transaction)
        if can_burn_for_allies(member.sheet) and not (member.is_down or member.is_hidden)
        if member.name  # the player projection marks a hidden character by removing the name
    ]
    return sorted(helpers, key=get_burnable_luck, reverse=True)[:MAX_LISTED_HELPERS]


def list_eligible_helpers(
    character: DccCharacter, helpers: list[DccCharacter]
) -> list[DccCharacter]:
    """Halflings burn Luck only for another member of the party."""
    if not is_party_member(character) or character.is_hidden:
        return []
    return [helper for helper in helpers if helper.id != character.id]


def list_helped_card_ids(transaction: Transaction, changes: CharacterChanges) -> Iterator[int]:
    """If a halfling has changed, yield every card that may offer their Luck."""

    def is_helper(character: AnyCharacter | None) -> bool:
        return bool(
            character and character.system == SYSTEM and can_burn_for_allies(character.sheet)
        )

    # A host that has deleted a character no longer knows their class.
    if any(is_helper(old) or is_helper(new) or not (old or new) for old, new in changes.values()):
        characters = transaction.list_characters(SYSTEM)
        yield from filter(None, (character.last_check_id for character in characters))


def _create_button(
    transaction: Transaction, spender: DccCharacter, label: Message, options: str, *fields: Field
) -> Button:
    if transaction.is_projected:
        command = f"/morale burn {options}"
        return create_button(label, command, *fields, primary=True, owned=[spender.id])
    return create_button(label, f"/morale burn @{spender.id} {options}", *fields, primary=True)


def create_luck_dice_field(
    character: DccCharacter, roll: MoraleRoll, shortfall: int
) -> Field | None:
    """Offer each amount that can pass, and suggest the smallest that is likely to."""
    if has_rolled_luck_dice(roll):
        return None
    faces = get_luck_die(character.sheet)
    max_points = min(get_burnable_luck(character), limits.DICE_IN_A_ROLL - 1)
    probabilities = list_burn_probabilities(faces, shortfall, max_points)
    odds = {points: chance for points, chance in enumerate(probabilities, 1) if chance}
    if not odds:
        return None
    choices = [
        create_choice(
            str(points),
            create_message(
                "odds.burn", points=points, faces=faces, chance=describe_probability(chance)
            ),
        )
        for points, chance in odds.items()
    ]
    suggested = next((points for points, chance in odds.items() if chance >= 0.5), max(odds))
    return create_field(
        "amount", "choice", "points", value=str(suggested), choices=choices, required=True
    )


def get_burn_cost(spender: DccCharacter, shortfall: int) -> int | None:
    """Return the fewest points that pass, or None if `spender` does not have them."""
    points = -(-shortfall // get_luck_bonus(spender.sheet))
    return points if points <= get_burnable_luck(spender) else None


def list_burn_buttons(
    transaction: Transaction,
    character: DccCharacter,
    card: MoraleCard,
    roll: MoraleRoll,
    helpers: list[DccCharacter],
) -> list[Button]:
    """For a failure that Luck can still change."""
    shortfall, options, buttons = roll.get_shortfall(card.parameters), f"card={card.id}", []
    if get_luck_die(character.sheet):
        if field := create_luck_dice_field(character, roll, shortfall):
            label = create_message("button.burnDice")
            buttons.append(_create_button(transaction, character, label, options, field))
    elif points := get_burn_cost(character, shortfall):
        label = create_message("button.burn", points=points)
        buttons.append(_create_button(transaction, character, label, f"{options} amount={points}"))
    for helper in list_eligible_helpers(character, helpers):
        if points := get_burn_cost(helper, shortfall):
            label = create_message("button.burnForAlly", name=helper.name, points=points)
            ally_options = f"{options} amount={points} ally=@{character.id}"
            buttons.append(_create_button(transaction, helper, label, ally_options))
    return buttons
