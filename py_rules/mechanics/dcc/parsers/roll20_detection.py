"""Infer which of Roll20's three DCC sheets a character uses, since an export does not name it.

Any attribute may be missing, because Roll20 does not store one that has its default value.
"""

from typing import Literal

from py_rules.errors import UserError
from py_rules.parsing.integers import parse_integer
from py_rules.parsing.json_values import get_string
from py_rules.parsing.roll20_attributes import OTHER_GAME_ATTRIBUTES, Attributes, is_checked

type SheetVariant = Literal["official", "official_npc", "tabbed", "tabbed_npc", "original"]

_SHORT_ABILITY_NAMES = {"str", "agi", "sta", "per", "int"}
_LONG_ABILITY_NAMES = {"strength", "agility", "stamina", "personality", "intelligence"}
_ABILITY_NAMES = _SHORT_ABILITY_NAMES | _LONG_ABILITY_NAMES
# Attribute names that only one sheet uses.
_OFFICIAL_NAMES = {"personality_total", "personality_modifier"}
_TABBED_NAMES = {"maintab", "permod", "luckmod", "otherbonuswillmod", "actiondie2", "luckstarting"}
_ORIGINAL_NAMES = {"personality_mod", "actiondice1", "actiondice2"}
# Attribute names that other games also use. They count only together with an ability score.
_OFFICIAL_HINTS = {"will_save", "action_dice", "hit_points", "birth_augur", "luck_total"}
_DCC_HINTS = {"agi", "sta", "per", "agility", "stamina", "personality", "luck", "will"}
# The tabbed sheet's "0-level (Multi)" tab, and the repeating section that holds its characters.
_MULTI_TAB = "6"
_MULTI_PREFIX = "repeating_level0s_"


def detect_sheet_variant(character_name: str, attributes: Attributes) -> SheetVariant | None:
    """Return None if `attributes` match no DCC sheet. Raise if they are not of one character."""
    # A non-numeric "personality" is a description on another game's sheet, not an ability score.
    names = {
        name
        for name, value in attributes.items()
        if name not in _ABILITY_NAMES or parse_integer(value) is not None
    }
    short_abilities, long_abilities = names & _SHORT_ABILITY_NAMES, names & _LONG_ABILITY_NAMES
    is_other_game = names & OTHER_GAME_ATTRIBUTES or any("cliche" in name for name in names)
    is_likely_dcc = (
        not is_other_game and names & _DCC_HINTS and len(names & (_ABILITY_NAMES | _DCC_HINTS)) > 1
    )

    if is_checked(attributes, "is_npc") and (
        "act" in names or (not is_other_game and names & {"will", "fort", "ref", "hd"})
    ):
        return "official_npc"
    if names & _OFFICIAL_NAMES or (
        long_abilities and names & _OFFICIAL_HINTS and (is_likely_dcc or "personality" in names)
    ):
        return "official"
    if get_string(attributes, "maintab") == "4" and any(name.endswith("monster") for name in names):
        return "tabbed_npc"
    if get_string(attributes, "maintab") == _MULTI_TAB or (
        not (short_abilities or long_abilities)
        and any(name.startswith(_MULTI_PREFIX) for name in names)
    ):
        raise UserError("sheet.error.roll20_multi", name=character_name)
    has_sheet_specific_name = (
        names & _ORIGINAL_NAMES
        or (names & _TABBED_NAMES and not is_other_game)
        or "actiondie" in names
    )
    if not is_likely_dcc and not has_sheet_specific_name:
        return None
    if short_abilities and long_abilities:
        raise UserError("sheet.error.roll20_mixed", name=character_name)
    if short_abilities or (not long_abilities and names & _TABBED_NAMES):
        return "tabbed"
    if "class" in names and not names & {"will", "actiondie", *_ORIGINAL_NAMES}:
        return "official"
    return "original"
