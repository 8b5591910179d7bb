"""The values that morale needs from a DCC character's sheet, before fear and madness."""

from bisect import bisect_right
from typing import Annotated, Literal, NamedTuple

from py_rules.limits import Count, Faces, Signed
from py_rules.model.stored_names import stored_as

# The lowest score for each modifier from -3 up.
MODIFIER_THRESHOLDS = (2, 4, 6, 9, 13, 16, 18, 20, 22, 24)
type AbilityField = Literal["intelligence", "personality", "luck"]
# The abilities that a `DccSheet` holds, in the order of its fields. Each is also the purpose of a
# die, and so part of a message key.
ABILITY_FIELDS: tuple[AbilityField, ...] = ("intelligence", "personality", "luck")
# DCC's ids for the same abilities.
ABILITY_IDS = ("int", "per", "lck")
MAX_LUCK_DIE = 100
MAX_LUCK_BONUS = 10


@stored_as(max_luck="luck_max", min_luck="least_luck", has_fixed_will="fixed_will")
class DccSheet(NamedTuple):
    will: Signed
    """The total Will save modifier, including the Personality modifier."""
    action_dice: tuple[Faces, ...] = (20,)
    intelligence: Count | None = None
    personality: Count | None = None
    luck: Count | None = None
    """All three scores are None for an NPC that has none."""
    max_luck: Count | None = None
    min_luck: Count = 0
    """The lowest Luck that the sheet can store."""
    has_fixed_will: bool = False
    """The sheet overrides Will, so a change of Personality does not affect it."""
    description: str = ""
    """Class and level, or occupation, such as "Cleric 3"."""
    luck_die: Annotated[int, range(MAX_LUCK_DIE + 1)] | None = None
    """The faces of a thief's die, or 0 for none."""
    luck_bonus: Annotated[int, range(1, MAX_LUCK_BONUS + 1)] | None = None
    """The bonus for each point. Either is None if it follows from `description`."""


def get_ability_modifier(score: int) -> int:
    return bisect_right(MODIFIER_THRESHOLDS, score) - 4
