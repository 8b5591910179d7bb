"""For a host in which a player can send nothing but a roll of dice."""

from typing import NamedTuple

from py_rules.i18n.message import Message
from py_rules.model.character import AnyCharacter


class PlayerRoll(NamedTuple):
    """A roll with which a player answers a check, or makes a choice about it."""

    character: AnyCharacter
    """Whose player may roll it. For a halfling's Luck, that is not the character of the row."""
    label: Message
    command: str
    """What the roll does, as a command of that player."""
    dice_count: int
    faces: int
    """With 1, the dice decide nothing, and the roll only carries the choice."""
    purpose: str = ""
    """The `DiceRequest.purpose` that the dice are for."""
    modifier: int = 0
    """It is shown, but never read back."""
    code: str = ""
    """Lowercase letters and digits that identify a choice within the row. Empty for the check."""
    is_listed: bool = True
    """False for a valid choice that is too unlikely to deserve a button."""
    is_variant: bool = False
    """It differs from an earlier roll only in its amount or its character."""
