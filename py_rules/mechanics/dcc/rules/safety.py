"""The sources that a character could reach safety from, and the foes that a source refers to."""

from collections.abc import Iterable

from py_rules.mechanics.dcc.rules.state import DccCharacter
from py_rules.model.names import normalize_source


def list_active_sources(character: DccCharacter) -> dict[str, str]:
    """Return each source that `character` fears, flees or is near, by its normalized form."""
    state = character.state
    if not (state.fears or state.repeats or state.madnesses):  # true of most, after every command
        return {}
    sources = [
        *(fear.source for fear in state.fears),
        *(repeat.parameters.source for repeat in state.repeats),
        *(madness.source for madness in state.madnesses.about_sources if madness.is_object_present),
    ]
    sources_by_key: dict[str, str] = {}
    for source in sources:
        sources_by_key.setdefault(normalize_source(source), source)
    return sources_by_key


def list_source_keys(names: Iterable[str]) -> set[str]:
    """Return the normalized sources that refer to a foe with `names`, regular plurals included."""
    keys = set(filter(None, map(normalize_source, names)))
    plurals = {key + suffix for key in keys for suffix in ("s", "es")}
    for ending, plural_ending in (("man", "men"), ("f", "ves"), ("y", "ies")):
        plurals |= {key[: -len(ending)] + plural_ending for key in keys if key.endswith(ending)}
    return keys | plurals
