"""What the players know of a character's fear and madness.

A secret check hides its source from them. For an NPC, it hides the result too.
"""

from py_rules.mechanics.dcc.rules.fear import index_fears, matches_source
from py_rules.mechanics.dcc.rules.state import DccCharacter, DccState, Fear, Madness, MadnessList
from py_rules.model.character import replace_state
from py_rules.model.names import normalize_source


def project_state(character: DccCharacter) -> DccState:
    """All fear with a secret source becomes one fear, whose failures are all unnamed."""
    state, fears, unnamed_steps, has_unnamed_flight = character.state, [], 0, False
    for fear in state.fears:
        secret_count = fear.secret_failure_count if character.is_npc else 0
        known_fear = _remove_failures(fear, secret_count)
        named_fear = _remove_failures(fear, max(secret_count, fear.unnamed_count))
        if named_fear.failure_count:
            fears.append(named_fear)
        unnamed_steps += known_fear.steps - named_fear.steps
        has_unnamed_flight |= known_fear.is_fleeing and not named_fear.is_fleeing
    if unnamed_count := unnamed_steps + has_unnamed_flight:
        fears.append(Fear("", unnamed_steps, has_unnamed_flight, unnamed_count=unnamed_count))
    madnesses = MadnessList(
        _project_madness(madness)
        for madness in state.madnesses
        if not (madness.is_secret and character.is_npc)
    )
    return DccState(
        fears=tuple(fears),
        madnesses=madnesses,
        is_cornered=state.is_cornered,
        employer_id=state.employer_id,
    )


def _remove_failures(fear: Fear, count: int) -> Fear:
    """Remove `count` failures, starting with a flight."""
    steps = max(0, fear.steps - max(0, count - fear.is_fleeing))
    return Fear(fear.source, steps, fear.is_fleeing and not count)


def _project_madness(madness: Madness) -> Madness:
    return Madness(
        id=madness.id,
        kind=madness.kind,
        start_time=madness.start_time,
        end_time=madness.end_time,
        source="" if madness.has_secret_source else madness.source,
        subtable_roll=madness.subtable_roll,
        is_object_present=madness.is_object_present,
        losses=madness.losses,
        detail=madness.detail,
        is_embraced=madness.is_embraced,
        suggestion=madness.suggestion,
        custom_name=madness.custom_name,
        custom_steps=madness.custom_steps,
        card_id=madness.card_id,
    )


def has_secret_source(character: DccCharacter, source: str) -> bool:
    """Return whether a fear or a madness of `character` has `source`, unknown to the players."""
    state = character.state
    return any(
        fear.unnamed_count and matches_source(fear.source, source) for fear in state.fears
    ) or normalize_source(source) in map(normalize_source, state.madnesses.secret_sources)


def has_public_source(character: DccCharacter, source: str) -> bool:
    """Return whether the players know that `character` fears `source` or is near it."""
    state = character.state
    sources = [
        *(fear.source for fear in state.fears if fear.failure_count > fear.unnamed_count),
        *(repeat.parameters.source for repeat in state.repeats if not repeat.parameters.is_secret),
        *(
            madness.source
            for madness in state.madnesses.about_sources
            if not madness.has_secret_source
        ),
    ]
    return normalize_source(source) in map(normalize_source, sources)


def reveal_source(character: DccCharacter, source: str) -> DccCharacter:
    fears, madnesses = character.state.fears, character.state.madnesses
    return replace_state(
        character,
        fears=tuple(
            fear._replace(unnamed_count=0) if matches_source(fear.source, source) else fear
            for fear in fears
        ),
        madnesses=madnesses.replace_by_id(
            madness._replace(has_secret_source=False)
            for madness in madnesses
            if madness.has_secret_source and matches_source(madness.source, source)
        ),
    )


def mark_edited_fears(
    before: DccCharacter, after: DccCharacter, *, is_source_public: bool
) -> DccCharacter:
    """The GM's edit is secret, so it names no source that the players did not know."""
    old_fears = index_fears(before.state.fears)
    fears = []
    for fear in after.state.fears:
        old_fear = old_fears.get(normalize_source(fear.source), Fear(fear.source))
        is_named = old_fear.failure_count > old_fear.unnamed_count
        is_named |= not old_fear.unnamed_count and (is_source_public or not fear.source)
        unnamed_count = min(fear.unnamed_count, fear.failure_count)
        fears.append(fear._replace(unnamed_count=unnamed_count if is_named else fear.failure_count))
    return replace_state(after, fears=tuple(fears))


def reveal_secret_results(character: DccCharacter) -> DccCharacter:
    """An open check shows the die that the character rolls, which reveals every penalty."""
    fears, madnesses = character.state.fears, character.state.madnesses
    if not (fears or madnesses):
        return character
    return replace_state(
        character,
        fears=tuple(fear._replace(secret_failure_count=0) for fear in fears),
        madnesses=madnesses.replace_by_id(
            madness._replace(is_secret=False) for madness in madnesses if madness.is_secret
        ),
    )
