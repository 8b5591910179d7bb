"""Describes checks, events, sanity and the dice total, for both cards and panels."""

from py_rules.i18n.message import Message, create_message, create_plural_message
from py_rules.mechanics.risus.rules.events import (
    STANDARD_EVENTS,
    Event,
)
from py_rules.mechanics.risus.rules.sheet import Cliche, RisusSheet
from py_rules.mechanics.risus.rules.state import (
    Contest,
    SanityParameters,
    SanityStatus,
    get_sheet_total,
)
from py_rules.mechanics.risus.rules.tally import is_total_uncertain


def describe_parameters(parameters: SanityParameters) -> list[Message]:
    facts, shift = [parameters.name] if parameters.name else [], parameters.shift
    if parameters.tn is not None:
        direction = "harder" if shift > 0 else "easier" if shift else "plain"
        facts.append(create_message(f"fact.tn.{direction}", tn=parameters.tn, by=abs(shift)))
    return facts


def _describe_custom_event(event: Event) -> Message | None:
    if event.custom_name or event.id not in STANDARD_EVENTS:
        return create_message("fact.typed", text=event.custom_name or event.id)
    return None


def describe_event_name(event: Event) -> Message:
    return _describe_custom_event(event) or create_message(f"event.{event.id}.name")


def describe_event_source(event: Event) -> Message:
    """Return what a cue calls the event."""
    return _describe_custom_event(event) or create_message(f"event.{event.id}.source")


def describe_event(event: Event) -> Message:
    return create_message("fact.event", name=describe_event_name(event), tn=event.tn)


def describe_status(status: SanityStatus) -> Message:
    return create_message(
        "line.standingPumped" if status.pumped_dice else "line.standing",
        tally=status.tally,
        total=status.total,
        cliche=status.full_cliche,
        now=status.current_cliche,
    )


def describe_insanity_form(form: int) -> Message:
    return create_message("line.insanityForm", form=create_message(f"insanityForm.{form}"))


def describe_contest(contest: Contest) -> Message:
    return create_message(
        "line.contestQueued" if contest.queued_horrors else "line.contest",
        horror=contest.horror_dice,
        own=contest.own_dice,
        more=len(contest.queued_horrors),
    )


def _format_cliche(cliche: Cliche) -> str:
    rating = f"{cliche.dice}" if cliche.faces == 6 else f"{cliche.dice}d{cliche.faces}"
    return f"{cliche.name} [{rating}]" if cliche.is_double_pump else f"{cliche.name} ({rating})"


def describe_cliches(sheet: RisusSheet) -> Message:
    if not sheet.cliches:
        return create_message("sum.noCliches")
    return create_message("line.list", items=[_format_cliche(cliche) for cliche in sheet.cliches])


def explain_total(sheet: RisusSheet, *, has_hook: bool, has_tale: bool) -> Message:
    total = get_sheet_total(sheet, has_hook=has_hook, has_tale=has_tale)
    if total == sheet.spent_dice:
        return create_message(
            "sum.spentWithExtras" if sheet.extras_cost else "sum.spent",
            dice=" + ".join(str(cliche.cost) for cliche in sheet.cliches),
            extras=sheet.extras_cost,
            total=total,
        )
    bonus = ("both" if has_tale else "hook") if has_hook else ("tale" if has_tale else "neither")
    return create_message(f"sum.{bonus}", dice=sheet.base_dice, total=total)


def summarize_sheet(sheet: RisusSheet) -> list[Message]:
    if not sheet.cliches or is_total_uncertain(sheet):
        return [describe_cliches(sheet), create_plural_message("sum.found", sheet.spent_dice)]
    has_hook, has_tale = bool(sheet.has_hook), bool(sheet.has_tale)
    return [describe_cliches(sheet), explain_total(sheet, has_hook=has_hook, has_tale=has_tale)]
