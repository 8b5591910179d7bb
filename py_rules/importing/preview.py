"""The views of an import that has been applied to a transaction but not committed."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple, cast

from py_rules.core.transaction import Transaction
from py_rules.core.view_builders import create_choice
from py_rules.core.view_models import (
    BulkQuestion,
    Choice,
    ImportCandidate,
    ImportResult,
    ValueChange,
)
from py_rules.errors import truncate_input
from py_rules.i18n.message import Message, MessageValue, create_message
from py_rules.importing.character_import import EntryOutcome, SheetOutcome
from py_rules.importing.matching import get_mechanic
from py_rules.mechanics.registry import MECHANICS
from py_rules.model.character import AnyCharacter
from py_rules.model.names import normalize_name
from py_rules.views.character import describe_skip_reason

MAX_SOURCE_TEXT_LENGTH = 4_000
MAX_LISTED_NAMES = 3
# For each question that can be answered for all entries at once: its two answers, by label suffix.
BULK_ANSWERS: dict[str, dict[str, str | bool]] = {
    "as": {"update": "update", "new": "new"},
    "hook": {"yes": "yes", "no": "no"},
    "tale": {"yes": "yes", "no": "no"},
    "immune": {"yes": True, "no": False},
}


class PreviewWindow(NamedTuple):
    """The part of a long preview that a host shows."""

    visible_count: int
    search: str
    only_questions: bool


def has_questions(outcome: EntryOutcome) -> bool:
    """It stays true once they are answered, so that a filtered list keeps the entry."""
    return bool(outcome.problem or outcome.form.questions)


def filter_outcomes(outcomes: Iterable[EntryOutcome], window: PreviewWindow) -> list[EntryOutcome]:
    search = normalize_name(window.search)
    return [
        outcome
        for outcome in outcomes
        if (has_questions(outcome) or not window.only_questions)
        and (not search or search in normalize_name(outcome.entry.name or outcome.entry.content))
    ]


def _format_value(value: object) -> MessageValue:
    if isinstance(value, bool):
        return create_message("value.yes" if value else "value.no")
    if value is None or value in ("", ()):
        return create_message("value.none")
    return cast("MessageValue", value) if isinstance(value, dict | list) else str(value)


def _list_values(character: AnyCharacter) -> dict[str, object]:
    """Return every value that an import can change, by the suffix of its `import.value.*` key."""
    return {
        "name": character.name,
        "subtitle": character.subtitle,
        "immunity": character.immunity,
        **character.sheet._asdict(),
        **MECHANICS[character.system].imports.describe_values(character),
    }


def _list_changes(sheet: SheetOutcome) -> list[ValueChange]:
    if not (sheet.before and sheet.after):
        return []
    old_values, new_values = _list_values(sheet.before), _list_values(sheet.after)
    return [
        {
            "label": create_message(f"import.value.{name}"),
            "old": _format_value(old_value),
            "new": _format_value(new_values[name]),
        }
        for name, old_value in old_values.items()
        if old_value != new_values[name]
    ]


def _abbreviate_names(names: list[str]) -> MessageValue:
    if len(names) <= MAX_LISTED_NAMES:
        return names
    return create_message("import.nameRange", first=names[0], last=names[-1], count=len(names))


def _describe_verdict(outcome: EntryOutcome, sheets: list[SheetOutcome]) -> Message | None:
    if sheets[0].before:
        names = _abbreviate_names([sheet.before.name for sheet in sheets if sheet.before])
        question = outcome.form.questions.get("as")
        is_undecided = question and question["is_open"]
        return create_message("import.ifSame" if is_undecided else "import.updates", name=names)
    new_names = [sheet.after.name for sheet in sheets if sheet.after]
    if outcome.is_open or new_names == [outcome.entry.name]:
        return None
    return create_message("import.adds", name=_abbreviate_names(new_names))


def _list_results(outcome: EntryOutcome) -> list[ImportResult]:
    """Return one result for each run of a mob's members to whom the same thing happens."""
    runs = groupby(
        (sheet for sheet in outcome.sheets if sheet.after and not outcome.problem),
        lambda sheet: (bool(sheet.before), _list_changes(sheet)),
    )
    return [
        {"verdict": verdict, "is_update": is_update, "changes": changes}
        for (is_update, changes), sheets in runs
        if (verdict := _describe_verdict(outcome, list(sheets)))
    ]


def create_candidate(transaction: Transaction, outcome: EntryOutcome) -> ImportCandidate:
    entry, results = outcome.entry, _list_results(outcome)
    candidate: ImportCandidate = {
        "key": entry.key,
        "name": entry.name,
        "source_text": truncate_input(entry.source_text, MAX_SOURCE_TEXT_LENGTH),
        "problem": outcome.problem,
        "is_open": outcome.is_open,
        "questions": list(outcome.form.questions.values()),
        "results": results,
        "needs_review": has_questions(outcome) or any(result["changes"] for result in results),
        "facts": [],
        "notes": [],
        "can_retarget": False,
    }
    if entry.characters:
        parsed, character = entry.characters[0], outcome.sheets[0].after
        mechanic = get_mechanic(parsed)
        candidate["system"], candidate["form"] = mechanic.system, parsed.format_label
        candidate["subtitle"], candidate["notes"] = parsed.subtitle, list(parsed.notes)
        candidate["can_retarget"] = not (outcome.is_matched_by_id or entry.is_mob)
        if character:
            candidate["facts"] = mechanic.imports.summarize_character(character)
            reason = describe_skip_reason(transaction, character)
            if reason and character.immune_until is None:
                candidate["facts"].append(reason)
    return candidate


def list_bulk_questions(outcomes: Sequence[EntryOutcome]) -> list[BulkQuestion]:
    """Return the questions that several entries ask."""
    bulk_questions: list[BulkQuestion] = []
    for name, answers in BULK_ANSWERS.items():
        forms = (outcome.form for outcome in outcomes)
        values = [form.questions[name].get("value") for form in forms if name in form.questions]
        if len(values) < 2:
            continue
        bulk_questions.append(
            {
                "name": name,
                "label": create_message(f"import.all.{name}.question", count=len(values)),
                "choices": [
                    {
                        "label": create_message(f"import.all.{name}.{suffix}"),
                        "value": answer,
                        "is_chosen": set(values) == {answer},
                    }
                    for suffix, answer in answers.items()
                ],
            }
        )
    return bulk_questions


def list_targets(transaction: Transaction) -> dict[str, list[Choice]]:
    """Return the characters that a sheet can be given to, by system, with player characters first.

    A name cannot always find the character: a generated sheet has none, and a level-up can change
    the class that replaces it.
    """
    targets: dict[str, list[Choice]] = {}
    for character in sorted(transaction.list_characters(), key=attrgetter("is_dead", "is_npc")):
        targets.setdefault(character.system, []).append(create_choice(character.id, character.name))
    return targets
