"""What the copy of a character, such as a pasted token, keeps of the original."""

from py_rules.mechanics.registry import MECHANICS
from py_rules.model.character import AnyCharacter
from py_rules.storage.paths import get_path_value, replace_path_value


def create_copy(character: AnyCharacter) -> AnyCharacter:
    """Return the character with its traits, and without its conditions and checks."""
    mechanic = MECHANICS[character.system]
    copy = character._replace(
        state=mechanic.create_copy_state(character.state), last_check_id=None, lifted_check_id=None
    )
    for path in mechanic.trait_paths:
        copy = replace_path_value(copy, path, get_path_value(character, path))
    return copy
