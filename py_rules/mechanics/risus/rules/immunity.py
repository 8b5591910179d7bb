"""An immunity covers every sanity check, or only the events and the categories that it lists."""

import re

from py_rules.mechanics.risus.rules.events import RisusSettings, index_events
from py_rules.mechanics.risus.rules.state import RisusCharacter, SanityParameters
from py_rules.model.events import normalize_event_id


def split_immunity(immunity: str) -> list[str]:
    """Return the comma-separated parts of `immunity`, normalized as event ids."""
    return [normalize_event_id(part) for part in re.split("[,，、]", immunity) if part.strip()]


def covers_check(
    character: RisusCharacter, parameters: SanityParameters, settings: RisusSettings
) -> bool:
    """Return whether the character's immunity, if it is active, covers a check."""
    listed = set(split_immunity(character.immunity))
    is_limited = character.state.has_event_immunity or listed <= index_events(settings).by_id.keys()
    return not is_limited or parameters.event_id in listed or parameters.category in listed
