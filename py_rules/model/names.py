"""Name normalization, and an index that finds a name without reading every character."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import Protocol

# English, French, German, Spanish and Italian. The Italian "i" is left out, as English has "I".
ARTICLE_PATTERN = re.compile(
    r"(?:the|an?|l[aeo]s?|une?|der|die|das|eine?|el|una|il|gli|uno) |(?:l|un)'(?=\w)"
)
ASCII_PUNCTUATION = {**dict.fromkeys(map(ord, "‘’"), "'"), **dict.fromkeys(map(ord, "‐–—−"), "-")}


@lru_cache(maxsize=32_768)
def normalize_name(name: str) -> str:
    """Return the form in which names are compared: no letter case, accents or typographic forms."""
    if not name.isascii():
        letters = unicodedata.normalize("NFKD", name).translate(ASCII_PUNCTUATION)
        name = "".join(letter for letter in letters if not "\u0300" <= letter <= "\u036f")
    return " ".join(name.casefold().split())


@lru_cache(maxsize=32_768)
def normalize_source(source: str) -> str:
    """Return the form in which sources of fear are compared: a name without its leading article."""
    name = normalize_name(source)
    article = ARTICLE_PATTERN.match(name)
    return name[article.end() :] if article else name


class CharacterReference(Protocol):
    """The fields of a character that name lookup needs."""

    @property
    def id(self) -> str: ...
    @property
    def name(self) -> str: ...
    @property
    def group(self) -> str: ...


class NameIndex:
    """Characters by normalized name and by normalized group name."""

    def __init__(self, references: Iterable[CharacterReference]) -> None:
        self.by_name: dict[str, list[CharacterReference]] = {}
        self.by_group: dict[str, list[CharacterReference]] = {}
        for reference in references:
            self.by_name.setdefault(normalize_name(reference.name), []).append(reference)
            if reference.group:
                self.by_group.setdefault(normalize_name(reference.group), []).append(reference)

    def __contains__(self, normalized_name: str) -> bool:
        return normalized_name in self.by_name or normalized_name in self.by_group

    @cached_property
    def _sorted_names(self) -> list[str]:
        return sorted({*self.by_name, *self.by_group})

    def has_prefix(self, prefix: str) -> bool:
        index = bisect_left(self._sorted_names, prefix)
        return index < len(self._sorted_names) and self._sorted_names[index].startswith(prefix)

    def find_by_prefix(self, prefix: str) -> list[str]:
        """Return the normalized character and group names that start with a non-empty `prefix`.

        A group stands for the characters that have its name with a tag, such as "Beastman#K7".
        """
        names = self._sorted_names
        start = end = bisect_left(names, prefix)
        while prefix and end < len(names) and names[end].startswith(prefix):
            end += 1
        matches = names[start:end]
        group_names = {
            name for name in matches if name in self.by_group and name not in self.by_name
        }
        return [name for name in matches if name.rpartition("#")[0] not in group_names]
