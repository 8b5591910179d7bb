"""Helpers for commands that change each target and post a card with a row for each."""

from collections.abc import Callable
from typing import NamedTuple

from py_rules.core.command import CommandArguments
from py_rules.core.dice import run_with_batched_dice
from py_rules.core.transaction import Transaction
from py_rules.errors import UserError
from py_rules.i18n.message import Message, create_message
from py_rules.model.card import AnyRow, Row, Tone
from py_rules.model.character import AnyCharacter


class Effect(NamedTuple):
    """A character after a command, and the content of their row."""

    character: AnyCharacter
    lines: tuple[Message, ...]
    tone: Tone = "plain"
    cue: Message | None = None
    condition_ids: tuple[int, ...] = ()
    is_secret: bool = False
    """This row is secret even if the character's rows are otherwise public."""

    def create_row(self, *, is_secret: bool) -> AnyRow:
        return Row(
            self.character.name,
            self.tone,
            self.lines,
            is_secret or self.is_secret,
            self.cue,
            condition_ids=self.condition_ids,
            is_hidden=self.character.is_hidden,
        )


class NotApplicableError(UserError):
    """The command does not apply to one target. It is reported only if raised for all of them."""


def create_skipped_effect(character: AnyCharacter, *lines: Message) -> Effect:
    return Effect(character, lines, "skipped")


def create_identical_rows(characters: list[AnyCharacter], *lines: Message) -> dict[str, AnyRow]:
    return {character.id: Row(character.name, lines=lines) for character in characters}


def apply_to_eligible_characters(
    characters: list[AnyCharacter], callback: Callable[[AnyCharacter], None]
) -> None:
    """Call `callback` for each character, and skip those for whom it is not applicable."""
    errors: list[NotApplicableError] = []

    def try_callback(character: AnyCharacter) -> None:
        try:
            callback(character)
        except NotApplicableError as error:
            errors.append(error)

    run_with_batched_dice(characters, try_callback)
    if len(errors) == len(characters):
        raise errors[0]


def apply_effects(
    transaction: Transaction,
    arguments: CommandArguments,
    title: Message,
    create_effect: Callable[[AnyCharacter], Effect],
    is_row_secret: Callable[[AnyCharacter], bool],
    *,
    is_shown_on_source_card: bool = False,
) -> None:
    """Apply `create_effect` to each target, and post a card.

    With `is_shown_on_source_card`, a command sent by a card's button posts no card of its own.
    """
    rows: dict[str, AnyRow] = {}

    def apply_effect(character: AnyCharacter) -> None:
        effect = create_effect(character)
        transaction.update_character(effect.character)
        rows[character.id] = effect.create_row(is_secret=is_row_secret(effect.character))

    apply_to_eligible_characters(arguments.characters, apply_effect)
    if is_shown_on_source_card and "card" in arguments.options:
        summaries = [
            create_message("log.row", name=row.name, what=list(row.lines)) for row in rows.values()
        ]
        transaction.action_title = create_message("line.list", items=summaries)
    else:
        transaction.report_action(arguments.characters[0].system, title, rows)
