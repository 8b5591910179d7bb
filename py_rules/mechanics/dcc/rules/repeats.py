"""When a repeating check is due."""

from collections.abc import Collection

from py_rules.mechanics.dcc.rules.state import DccCharacter, MoraleParameters, Repeat, RepeatList
from py_rules.model.character import replace_state
from py_rules.model.clock import get_unit_seconds


def is_cancelled_repeat(character: DccCharacter, parameters: MoraleParameters) -> bool:
    """Return whether `parameters` are of a repeat that has since stopped for `character`."""
    repeats = character.state.repeats
    return parameters.is_repeat and parameters._replace(times=1) not in repeats.prompt_parameters


def count_due_checks(character: DccCharacter, repeat: Repeat, clock: int, day_seconds: int) -> int:
    """Return how often `repeat` has come due by `clock`, except during an immunity that ended."""
    interval = get_unit_seconds(repeat.parameters.repeat_unit or "round", day_seconds)
    immune_seconds = (character.immune_until or 0) - repeat.due_time
    was_immune = character.immunity and character.immune_until is not None and immune_seconds > 0
    skipped_count = -(-immune_seconds // interval) if was_immune else 0
    return max(0, (clock - repeat.due_time) // interval + 1 - skipped_count)


def reschedule_repeats(
    character: DccCharacter, due_repeats: Collection[Repeat], clock: int, day_seconds: int
) -> DccCharacter:
    """Move each to its first due time after `clock`, so that any jump gives one prompt."""

    def reschedule_repeat(repeat: Repeat) -> Repeat:
        interval = get_unit_seconds(repeat.parameters.repeat_unit or "round", day_seconds)
        return repeat._replace(due_time=clock + interval - (clock - repeat.due_time) % interval)

    repeats = character.state.repeats
    return replace_state(
        character,
        repeats=RepeatList(
            reschedule_repeat(repeat) if repeat in due_repeats else repeat for repeat in repeats
        ),
    )


def get_next_event_time(character: DccCharacter) -> int | None:
    """Return the earliest time at which a madness ends or a repeat is due."""
    state = character.state
    times = [madness.end_time for madness in state.madnesses if madness.end_time is not None]
    if not character.is_dead:
        times += [repeat.due_time for repeat in state.repeats]
    return min(times, default=None)
