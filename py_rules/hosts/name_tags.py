"""Tags that distinguish the characters that share a name, as in "Beastman#K7".

A tag is derived from the character's id. A serial number would change when a token is deleted, and
would tell the players how many tokens they have yet to see.
"""

from binascii import crc32
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from py_rules.model.names import NameIndex, normalize_name

TAG_SEPARATOR = "#"
# These omit I, O, 0 and 1, which are easily confused.
TAG_LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZ"
TAG_SYMBOLS = f"{TAG_LETTERS}23456789"


class NamedCharacter(NamedTuple):
    id: str
    name: str
    is_hidden: bool


def _derive_tag(character_id: str) -> str:
    """Foundry's scene id is omitted, because a token that is cut and pasted keeps only its own."""
    checksum = crc32(character_id.rpartition("Token.")[2].encode())
    quotient, letter_index = divmod(checksum, len(TAG_LETTERS))
    return TAG_LETTERS[letter_index] + TAG_SYMBOLS[quotient % len(TAG_SYMBOLS)]


def create_tagged_names(characters: Iterable[NamedCharacter]) -> dict[str, str]:
    """Return the name of each character that needs a tag, by id.

    A hidden character never affects the name of a visible one.
    """
    namesakes_by_name: dict[str, list[NamedCharacter]] = {}
    for character in characters:
        namesakes_by_name.setdefault(normalize_name(character.name), []).append(character)
    tagged_names = {}
    for namesakes in namesakes_by_name.values():
        if len(namesakes) == 1:
            continue
        visible = [character for character in namesakes if not character.is_hidden]
        hidden = [character for character in namesakes if character.is_hidden]
        tag_counts: Counter[str] = Counter()
        for character in (visible if len(visible) > 1 else []) + hidden:
            tag = _derive_tag(character.id)
            tag_counts[tag] += 1
            collision_suffix = tag_counts[tag] if tag_counts[tag] > 1 else ""
            tagged_names[character.id] = f"{character.name}{TAG_SEPARATOR}{tag}{collision_suffix}"
    return tagged_names


class TaggedNameIndex(NameIndex):
    def find_by_prefix(self, prefix: str) -> list[str]:
        """Omit a tagged name if its untagged form matches, so that "Beast" is not ambiguous."""
        names = dict.fromkeys(super().find_by_prefix(prefix))
        return [name for name in names if name.rpartition(TAG_SEPARATOR)[0] not in names]
