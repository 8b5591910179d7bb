"""Rolling a madness, and ending one."""

from typing import NamedTuple

from py_rules.core.dice import CharacterDice
from py_rules.mechanics.dcc.rules.house_rules import DccSettings, MadnessEntry
from py_rules.mechanics.dcc.rules.luck import award_luck, can_earn_luck
from py_rules.mechanics.dcc.rules.penalties import get_current_scores
from py_rules.mechanics.dcc.rules.sheet import ABILITY_FIELDS
from py_rules.mechanics.dcc.rules.state import (
    OBJECT_IS_COMMON,
    AbilityScores,
    DccCharacter,
    LuckOffer,
    Madness,
    MadnessList,
)
from py_rules.model.character import replace_state
from py_rules.model.clock import get_unit_seconds

SUBTABLE_DICE = {"phobia": 6, "mania": 6, "dementia": 4, "illness": 3}
# The abilities that dementia affects, by subtable roll.
DEMENTIA_ABILITIES = {1: ("intelligence",), 2: ("personality",), 3: ("luck",), 4: ABILITY_FIELDS}
ABILITY_LOSS_DIE = 6
# The dice of laying on hands, and the total of restore vitality, that cure a madness.
CURE_THRESHOLDS = {"hands": 4, "vitality": 34}

# By the severity of an imaginary illness.
AFFLICTIONS = {
    1: (
        *("headaches", "insomnia", "stomach", "breath", "cough"),
        *("moods", "guilt", "worth", "voices"),
    ),
    2: ("palsy", "weakness", "lethargy", "hallucinations", "fear", "doom"),
    3: ("blindness", "deafness", "muteness", "amnesia", "personalities"),
}
# The objects of a phobia or a mania that is about something common.
COMMON_OBJECTS = {
    "phobia": ("spaces", "dark", "noise", "heights", "water", "fire", "blood", "crowds"),
    "mania": ("insects", "hair", "stars", "teeth", "keys", "candles", "mirrors", "numbers"),
}


class RolledDie(NamedTuple):
    purpose: str
    faces: int
    result: int


class MadnessRoll(NamedTuple):
    madness: Madness
    dice: tuple[RolledDie, ...]


class MadnessContext(NamedTuple):
    """When and why a madness begins."""

    source: str
    action_id: int
    clock: int
    day_seconds: int
    card_id: int
    settings: DccSettings


def list_suggestions(madness: Madness) -> tuple[str, ...]:
    """Return the ids of the afflictions or the common objects that the dice leave open."""
    if madness.kind == "illness":
        return AFFLICTIONS.get(madness.subtable_roll, ())
    is_common = madness.has_object and madness.subtable_roll == OBJECT_IS_COMMON
    return COMMON_OBJECTS[madness.kind] if is_common else ()


def roll_madness(
    dice: CharacterDice,
    character: DccCharacter,
    context: MadnessContext,
    entry: MadnessEntry | None,
) -> MadnessRoll:
    """Roll the entry unless it is given, then the subtable, dementia's losses and the duration."""
    rolled_dice: list[RolledDie] = []

    def roll_dice(faces_by_purpose: dict[str, int]) -> dict[str, int]:
        results = dice.roll_single_dice(faces_by_purpose)
        for purpose, faces in faces_by_purpose.items():
            rolled_dice.append(RolledDie(purpose, faces, results[purpose]))
        return results

    table, duration = context.settings.madness_table, context.settings.duration
    entry = entry or table[roll_dice({"madness": len(table)})["madness"] - 1]
    kind = entry.kind
    subtable_die: dict[str, int] = {kind: SUBTABLE_DICE[kind]} if kind in SUBTABLE_DICE else {}
    if kind == "dementia":
        results = roll_dice(subtable_die)
        loss_dice = dict.fromkeys(DEMENTIA_ABILITIES[results[kind]], ABILITY_LOSS_DIE)
        results |= roll_dice(loss_dice | {"duration": duration.die})
    else:
        results = roll_dice(subtable_die | {"duration": duration.die})
    scores = zip(ABILITY_FIELDS, get_current_scores(character) or AbilityScores(), strict=True)
    # Dementia takes no score below 1.
    losses = (max(0, min(results.get(ability, 0), score - 1)) for ability, score in scores)
    length, state = results["duration"], character.state
    seconds = length * get_unit_seconds(duration.unit, context.day_seconds)
    used_ids = [item.id for items in (state.madnesses[-1:], state.luck_offers) for item in items]
    madness = Madness(
        id=max(context.action_id, max(used_ids, default=0) + 1),
        kind=kind,
        start_time=context.clock,
        end_time=None if length == duration.until_cured_on else context.clock + seconds,
        source=context.source,
        subtable_roll=results[kind] if subtable_die else 0,
        losses=AbilityScores(*losses),
        card_id=context.card_id,
        custom_name=entry.custom_name,
        custom_steps=entry.steps,
    )
    if suggestions := list_suggestions(madness):  # picked without a die
        index = (character.sort_order + length + len(state.madnesses)) % len(suggestions)
        madness = madness._replace(suggestion=suggestions[index])
    is_object_present = madness.is_about_source or madness.is_about_everything
    return MadnessRoll(madness._replace(is_object_present=is_object_present), tuple(rolled_dice))


def add_madness(character: DccCharacter, madness: Madness) -> DccCharacter:
    return replace_state(character, madnesses=character.state.madnesses.append_madness(madness))


def update_madnesses(character: DccCharacter, *madnesses: Madness) -> DccCharacter:
    return replace_state(character, madnesses=character.state.madnesses.replace_by_id(madnesses))


def remove_madnesses(character: DccCharacter, *madnesses: Madness) -> DccCharacter:
    """Remove them without a Luck reward."""
    removed_ids = {madness.id for madness in madnesses}
    remaining = (madness for madness in character.state.madnesses if madness.id not in removed_ids)
    return replace_state(character, madnesses=MadnessList(remaining))


def end_madnesses(character: DccCharacter, madnesses: list[Madness], card_id: int) -> DccCharacter:
    """Each was cured or wore off. It earns 1 Luck if embraced, and is offered otherwise."""
    character = remove_madnesses(character, *madnesses)
    for madness in madnesses:
        character = award_luck(character, madness.id) if madness.is_embraced else character
    if character.is_dead_or_down or not can_earn_luck(character):
        return character
    offers = [
        LuckOffer(madness.id, madness.kind, card_id, madness.custom_name)
        for madness in madnesses
        if not madness.is_embraced
    ]
    return replace_state(character, luck_offers=(*character.state.luck_offers, *offers))


def list_expired_madnesses(character: DccCharacter, clock: int) -> list[Madness]:
    return [
        madness
        for madness in character.state.madnesses
        if madness.end_time is not None and madness.end_time <= clock
    ]
