"""Describes checks, fear, madness and their effects, for both cards and panels."""

from collections.abc import Iterable, Iterator

from py_rules.core.dice import describe_purpose
from py_rules.core.transaction import Transaction
from py_rules.core.view_builders import format_signed
from py_rules.i18n.message import Message, create_message, create_secret_message
from py_rules.mechanics.dcc.rules.class_luck import get_luck_bonus, get_luck_die
from py_rules.mechanics.dcc.rules.house_rules import MadnessEntry
from py_rules.mechanics.dcc.rules.madness import RolledDie
from py_rules.mechanics.dcc.rules.penalties import get_current_dice
from py_rules.mechanics.dcc.rules.sheet import ABILITY_FIELDS, ABILITY_IDS, DccSheet
from py_rules.mechanics.dcc.rules.state import (
    MADNESS_KINDS,
    ROLL_KINDS,
    DccCharacter,
    LuckOffer,
    Madness,
    MoraleParameters,
    PenaltySteps,
)
from py_rules.mechanics.dcc.rules.written_losses import get_expected_sheet, get_unrestored_sheet
from py_rules.model.clock import describe_remaining_time


def describe_source(source: str) -> str | Message:
    return source or create_message("source.unnamed")


def describe_madness_source(madness: Madness) -> str | Message:
    source = describe_source(madness.source)
    return (
        create_secret_message(source, describe_source("")) if madness.has_secret_source else source
    )


def describe_parameters(parameters: MoraleParameters) -> list[Message]:
    source, dc, shift = parameters.source, parameters.dc, parameters.shift
    facts = [create_message("fact.typed", text=source)] if source else []
    if shift:
        direction = "harder" if shift > 0 else "easier"
        facts.append(create_message(f"fact.dc.{direction}", dc=dc, by=abs(shift)))
    else:
        facts.append(create_message("fact.dc.plain", dc=dc))
    if parameters.bonus:
        facts.append(create_message("fact.bonus", bonus=format_signed(parameters.bonus)))
    if parameters.repeat_unit:
        facts.append(create_message(f"every.{parameters.repeat_unit}"))
    return facts


def describe_dice(dice: dict[str, int]) -> Message:
    """`dice` has the faces for each kind of roll."""
    if dice["fort"] == dice["ref"] == dice["will"]:
        key = "dice.same" if dice["action"] == dice["will"] else "dice.saves"
        return create_message(key, action=dice["action"], saves=dice["will"])
    return create_message("dice.each", **dice)


def describe_rolled_dice(dice: Iterable[RolledDie]) -> list[Message]:
    return [
        create_message("line.die", purpose=describe_purpose(purpose), faces=faces, face=result)
        for purpose, faces, result in dice
    ]


def describe_kind(item: Madness | LuckOffer | MadnessEntry) -> Message:
    if item.kind in MADNESS_KINDS:
        return create_message(f"madness.{item.kind}")
    return create_message("fact.typed", text=item.custom_name)


def describe_suggestion(madness: Madness, suggestion: str) -> Message:
    if madness.has_object:
        return create_message(f"common.{suggestion}")
    return create_message(f"affliction.{suggestion}")


def describe_madness_name(madness: Madness) -> Message:
    kind = describe_kind(madness)
    if madness.detail:
        return create_message("line.madnessOf", kind=kind, what=madness.detail)
    if madness.suggestion:
        suggestion = describe_suggestion(madness, madness.suggestion)
        return create_message("line.madnessOf", kind=kind, what=suggestion)
    if not madness.subtable_roll or any(madness.losses):
        return kind
    detail = describe_madness_source(madness)
    if not madness.is_about_source:
        detail = create_message(f"further.{madness.kind}.{madness.subtable_roll}", source=detail)
    return create_message("line.madnessOf", kind=kind, what=detail)


def describe_madness_effect(madness: Madness) -> Message:
    if madness.has_object:
        return create_message("effect.present" if madness.is_object_present else "effect.absent")
    if madness.kind == "dementia":
        losses = [
            create_message("effect.loss", ability=describe_purpose(ability), points=points)
            for ability, points in zip(ABILITY_FIELDS, madness.losses, strict=True)
            if points
        ]
        return _join_messages(losses) or create_message("effect.none")
    fallback_key = "effect.roleplay" if madness.custom_name else "effect.affliction"
    return describe_steps(madness.penalty_steps) or create_message(fallback_key)


def describe_steps(penalty_steps: PenaltySteps) -> Message | None:
    if min(penalty_steps) == max(penalty_steps) > 0:
        return create_message("effect.all", steps=penalty_steps[0])
    penalties = [
        create_message(f"effect.{roll_kind}", steps=steps)
        for roll_kind, steps in zip(ROLL_KINDS, penalty_steps, strict=True)
        if steps
    ]
    return _join_messages(penalties)


def _join_messages(messages: list[Message]) -> Message | None:
    return create_message("line.list", items=messages) if messages else None


def describe_madness(madness: Madness) -> Message:
    name, effect = describe_madness_name(madness), describe_madness_effect(madness)
    return create_message("line.effectOf", name=name, effect=effect)


def describe_madness_with_duration(madness: Madness, clock: int, day_seconds: int) -> Message:
    return create_message(
        "line.lastingEffect",
        name=describe_madness_name(madness),
        effect=describe_madness_effect(madness),
        lasts=describe_remaining_time(clock, madness.end_time, day_seconds),
    )


def describe_scores(scores: Iterable[int | None]) -> Message | None:
    values = zip(ABILITY_IDS, scores, strict=True)
    by_id = {ability_id: score for ability_id, score in values if score is not None}
    return create_message("fact.scores", **by_id) if by_id else None


def summarize_sheet(sheet: DccSheet) -> list[Message]:
    facts = [create_message("fact.typed", text=sheet.description)] if sheet.description else []
    facts.append(create_message("fact.will", will=format_signed(sheet.will)))
    action_dice = [f"d{faces}" for faces in sheet.action_dice]
    facts.append(create_message("fact.actionDice", dice=action_dice))
    scores = describe_scores((sheet.intelligence, sheet.personality, sheet.luck))
    return [*facts, *filter(None, (scores, _describe_class_luck(sheet)))]


def _describe_class_luck(sheet: DccSheet) -> Message | None:
    if faces := get_luck_die(sheet):
        return create_message("fact.luckDie", faces=faces)
    bonus = get_luck_bonus(sheet)
    return create_message("fact.luckBonus", bonus=bonus) if bonus > 1 else None


def _describe_new_scores(before: DccSheet, after: DccSheet) -> Iterator[Message]:
    if after.intelligence not in (None, before.intelligence):
        yield create_message("line.writeIntelligence", score=after.intelligence or 0)
    if after.personality not in (None, before.personality):
        yield create_message("line.writePersonality", score=after.personality or 0)
    if after.luck is not None and after.max_luck != before.max_luck:
        yield create_message("line.writeLuckMax", luck=after.luck, most=after.max_luck or 0)
    elif after.luck is not None and after.luck != before.luck:
        yield create_message("line.writeLuck", luck=after.luck)


def describe_sheet_changes(before: DccCharacter, after: DccCharacter) -> tuple[Message, ...]:
    """Say which scores to write on a read-only sheet."""
    return tuple(_describe_new_scores(get_expected_sheet(before), get_expected_sheet(after)))


def describe_unrestored_scores(character: DccCharacter) -> Iterator[Message]:
    """Say what to write on a read-only sheet that still has the loss of an ended dementia."""
    return _describe_new_scores(get_unrestored_sheet(character), get_expected_sheet(character))


def list_sheet_instructions(
    transaction: Transaction, before: DccCharacter, after: DccCharacter
) -> tuple[Message, ...]:
    """Return what the GM must write, if the host's sheets are read-only."""
    return describe_sheet_changes(before, after) if transaction.host.has_read_only_sheets else ()


def describe_changes(
    transaction: Transaction, before: DccCharacter, after: DccCharacter
) -> tuple[Message, ...]:
    """Return the new dice if they changed, and anything to write on the sheet."""
    dice = get_current_dice(after)
    dice_lines = (describe_dice(dice),) if dice != get_current_dice(before) else ()
    return (*dice_lines, *list_sheet_instructions(transaction, before, after))
