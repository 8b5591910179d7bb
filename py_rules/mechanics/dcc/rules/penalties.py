"""A character's dice, scores and Will save after fear and madness."""

from py_rules.mechanics.dcc.rules.dice_chain import step_die_down
from py_rules.mechanics.dcc.rules.sheet import DccSheet, get_ability_modifier
from py_rules.mechanics.dcc.rules.state import AbilityScores, DccCharacter

SAVE_DIE = 20


def get_base_dice(sheet: DccSheet) -> dict[str, int]:
    action_die = sheet.action_dice[0] if sheet.action_dice else SAVE_DIE
    return {"action": action_die, "fort": SAVE_DIE, "ref": SAVE_DIE, "will": SAVE_DIE}


def get_current_dice(character: DccCharacter) -> dict[str, int]:
    steps, base_dice = character.state.penalty_steps, get_base_dice(character.sheet)
    return {kind: step_die_down(faces, steps[kind]) for kind, faces in base_dice.items()}


def get_will_die(character: DccCharacter) -> int:
    return step_die_down(SAVE_DIE, character.state.penalty_steps["will"])


def get_current_scores(character: DccCharacter) -> AbilityScores | None:
    """Return the scores less dementia's losses, or None if the sheet has no scores."""
    sheet, losses = character.sheet, character.state.madnesses.losses
    if sheet.intelligence is None or sheet.personality is None or sheet.luck is None:
        return None
    return AbilityScores(
        max(0, sheet.intelligence - losses.intelligence),
        max(0, sheet.personality - losses.personality),
        max(0, sheet.luck - losses.luck),
    )


def get_will_save(character: DccCharacter) -> int:
    scores = character.state.madnesses and get_current_scores(character)
    return adjust_will_save(character.sheet, scores.personality) if scores else character.sheet.will


def adjust_will_save(sheet: DccSheet, personality: int) -> int:
    """Return the Will save that `sheet` would have with this Personality."""
    if sheet.has_fixed_will or sheet.personality is None:
        return sheet.will
    return sheet.will + get_ability_modifier(personality) - get_ability_modifier(sheet.personality)
