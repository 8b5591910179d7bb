"""Separates dementia's losses from other changes on a sheet that only its player can write.

The stored sheet never includes dementia. A loss that the player has subtracted on the host's sheet
is recorded as a `WrittenLoss`, and added back each time that sheet is read. A change that has
another likely cause is read so that no loss counts twice, and is unconfirmed until the GM answers.
"""

from collections.abc import Iterable
from typing import NamedTuple

from py_rules.mechanics.dcc.rules.penalties import adjust_will_save
from py_rules.mechanics.dcc.rules.sheet import ABILITY_FIELDS, DccSheet
from py_rules.mechanics.dcc.rules.state import DccCharacter, WrittenLoss
from py_rules.model.character import replace_state


class ScoreVersions(NamedTuple):
    stored: int
    """Without dementia, and with any Luck that was burned or awarded here."""
    previous: int
    """On the host's sheet at the last import."""
    current: int
    """On the host's sheet now."""


def list_active_losses(character: DccCharacter) -> list[WrittenLoss]:
    """Return each loss that the player could write on the sheet now."""
    losses = [
        WrittenLoss(madness.id, field, points)
        for madness in character.state.madnesses
        for field, points in zip(ABILITY_FIELDS, madness.losses, strict=True)
        if points
    ]
    return losses + [loss._replace(field="max_luck") for loss in losses if loss.field == "luck"]


def get_expected_sheet(character: DccCharacter) -> DccSheet:
    """Return the scores that the host's sheet should have: less the written, active losses."""
    written = character.state.written_losses
    active = set(list_active_losses(character)) if written else set()
    return _subtract_losses(character.sheet, active.intersection(written))


def get_unrestored_sheet(character: DccCharacter) -> DccSheet:
    """Return the scores less every written loss, including those whose dementia has ended."""
    return _subtract_losses(character.sheet, character.state.written_losses)


def _subtract_losses(sheet: DccSheet, losses: Iterable[WrittenLoss]) -> DccSheet:
    values = sheet._asdict()
    for _, field, points in losses:
        if values[field] is not None:
            values[field] = max(0, values[field] - points)
    return DccSheet(**values)


def separate_written_losses(
    character: DccCharacter, previous: DccCharacter, host_sheet: DccSheet
) -> DccCharacter:
    """Return `character`, who has taken values from `host_sheet`, with dementia removed from them.

    `previous` is the character before that import.
    """
    active, old_written = list_active_losses(previous), previous.state.written_losses
    if not (active or old_written):
        return character
    sheets = previous.sheet, previous.last_imported_sheet or previous.sheet, host_sheet
    values, written = character.sheet._asdict(), list[WrittenLoss]()
    unconfirmed = set(previous.state.unconfirmed_losses)
    for field in (*ABILITY_FIELDS, "max_luck"):
        versions = ScoreVersions(*(getattr(sheet, field) for sheet in sheets))
        if None in versions:
            continue
        old_losses = [loss for loss in old_written if loss.field == field]
        # The maximum is lowered only together with Luck. A sheet without one repeats Luck as it.
        candidates = [
            loss
            for loss in active
            if loss.field == field
            and (
                field != "max_luck" or loss in old_losses or loss._replace(field="luck") in written
            )
        ]
        losses = _infer_written_losses(versions, old_losses, candidates)
        score = versions.current + _sum_points(losses)
        is_unchanged = score == versions.previous + _sum_points(old_losses)
        values[field] = versions.stored if is_unchanged else score
        written += losses
        toggled = set(losses).symmetric_difference(old_losses)
        unconfirmed -= toggled
        # Luck is burned and regained in play, so even a change of exactly the loss is ambiguous.
        is_ambiguous = field == "luck" or values[field] != versions.stored
        if is_ambiguous and field != "max_luck":
            unconfirmed |= toggled.intersection(active)
    sheet = DccSheet(**values)
    if sheet.personality is not None:
        # The official sheet stores Will, and may not have recomputed it from Personality yet.
        is_unchanged = (host_sheet.will, sheet.personality) == (
            sheets[1].will,
            sheets[0].personality,
        )
        will = sheets[0].will if is_unchanged else adjust_will_save(host_sheet, sheet.personality)
        sheet = sheet._replace(will=will)
    return replace_state(
        character._replace(sheet=sheet),
        written_losses=tuple(written),
        unconfirmed_losses=tuple(sorted(unconfirmed)),
    )


def confirm_losses(character: DccCharacter, field: str, *, is_written: bool) -> DccCharacter:
    """Record whether the host's sheet includes the unconfirmed losses of `field`."""
    state, sheet = character.state, character.sheet
    host_sheet = character.last_imported_sheet or sheet
    losses = [loss for loss in state.unconfirmed_losses if loss.field == field]
    toggled = [loss for loss in losses if (loss in state.written_losses) != is_written]
    # A sheet without a maximum repeats Luck as it.
    if field == "luck" and host_sheet.luck == host_sheet.max_luck:
        max_losses = (loss._replace(field="max_luck") for loss in losses)
        toggled += [loss for loss in max_losses if (loss in state.written_losses) != is_written]
    if is_written:
        written = (*state.written_losses, *toggled)
        toggled = [loss._replace(points=-loss.points) for loss in toggled]
    else:
        written = tuple(loss for loss in state.written_losses if loss not in toggled)
    new_sheet = _subtract_losses(sheet, toggled)
    if new_sheet.personality is not None:
        new_sheet = new_sheet._replace(will=adjust_will_save(sheet, new_sheet.personality))
    return replace_state(
        character._replace(sheet=new_sheet),
        written_losses=written,
        unconfirmed_losses=tuple(loss for loss in state.unconfirmed_losses if loss not in losses),
    )


def _infer_written_losses(
    score: ScoreVersions, written: list[WrittenLoss], active: list[WrittenLoss]
) -> list[WrittenLoss]:
    """Return the losses that `score.current` includes, given that `score.previous` had `written`.

    Where another change makes that uncertain, a loss is never counted twice: a large enough fall
    includes an unwritten loss, and a rise first restores the losses that have ended.
    """
    if score.current == score.previous:
        return written
    ended = [loss for loss in written if loss not in active]
    unwritten = [loss for loss in active if loss not in written]
    changes = {
        score.current - base_score: None
        for base_score in (score.stored - _sum_points(written), score.previous)
    }
    for toggleable in (ended + unwritten, written):
        toggles_by_change = _index_toggles(toggleable, written)
        for change in filter(toggles_by_change.__contains__, changes):
            toggled = toggles_by_change[change]
            return [loss for loss in written + unwritten if (loss in written) != (loss in toggled)]
    change = min(changes, key=abs)
    if change < 0:
        toggles_by_change = _index_toggles(unwritten, written)
        return [*written, *toggles_by_change[min(filter(change.__le__, toggles_by_change))]]
    remaining = [loss for loss in written if loss in active]
    for loss in ended:
        if loss.points > change:
            remaining.append(loss._replace(points=loss.points - change))
        change = max(0, change - loss.points)
    return remaining


def _index_toggles(
    losses: list[WrittenLoss], written: list[WrittenLoss]
) -> dict[int, tuple[WrittenLoss, ...]]:
    """Map each change in a score to those of `losses` that cause it, when written or erased."""
    toggles_by_change: dict[int, tuple[WrittenLoss, ...]] = {0: ()}
    for loss in losses:
        step = loss.points if loss in written else -loss.points
        for change, toggles in list(toggles_by_change.items()):
            toggles_by_change.setdefault(change + step, (*toggles, loss))
    return toggles_by_change


def _sum_points(losses: list[WrittenLoss]) -> int:
    return sum(loss.points for loss in losses)
