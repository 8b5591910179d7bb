"""Changes to the dice total and the Tally outside a check."""

from py_rules.errors import UserError
from py_rules.mechanics.risus.rules.sheet import RisusSheet
from py_rules.mechanics.risus.rules.state import MAX_TOTAL, RisusCharacter, get_sanity_status
from py_rules.model.character import replace_state


def is_total_uncertain(sheet: RisusSheet) -> bool:
    """Return whether a Hook or a Tale that the sheet does not mention would change the total."""
    highest = sheet.get_total(
        has_hook=sheet.has_hook is not False, has_tale=sheet.has_tale is not False
    )
    return highest != sheet.get_total(has_hook=bool(sheet.has_hook), has_tale=bool(sheet.has_tale))


def count_new_dice(character: RisusCharacter, sheet: RisusSheet) -> int:
    """Return the dice on `sheet` that the character's total does not include yet."""
    state = character.state
    if state.total is None or state.tally == 0 or not state.counted_dice:
        return 0
    return max(0, sheet.spent_dice - state.counted_dice)


def add_earned_dice(character: RisusCharacter, dice_count: int) -> RisusCharacter:
    """Each earned die adds 1 to both the total and the Tally."""
    status, counted_dice = get_sanity_status(character), character.state.counted_dice
    total = status.total + dice_count
    if total > MAX_TOTAL:
        raise UserError("error.range", option="total", value=total, low=1, high=MAX_TOTAL)
    return replace_state(
        character,
        total=total,
        tally=status.tally + dice_count,
        counted_dice=counted_dice and counted_dice + dice_count,
    )


def restore_tally(character: RisusCharacter, points: int) -> RisusCharacter:
    status = get_sanity_status(character)
    return replace_state(character, tally=min(status.total, status.tally + points))


def reset_session(character: RisusCharacter) -> RisusCharacter:
    """A new game session resets the session's losses and returns pumped dice."""
    visible_status = character.state.player_visible_status
    visible_status = visible_status and visible_status._replace(session_loss=0, pumped_dice=0)
    return replace_state(
        character, session_loss=0, pumped_dice=0, player_visible_status=visible_status
    )
