"""Prompts the GM when a repeating check is due. A prompt never rolls by itself."""

from collections.abc import Mapping

from py_rules.core.checks import create_check_card
from py_rules.core.transaction import Transaction
from py_rules.i18n.message import Message, create_message
from py_rules.mechanics.dcc.commands.check import CHECKS
from py_rules.mechanics.dcc.rules.repeats import count_due_checks, reschedule_repeats
from py_rules.mechanics.dcc.rules.state import SYSTEM, DccCharacter, MoraleParameters, Repeat
from py_rules.model import records
from py_rules.model.card import Amendments, AnyCard
from py_rules.model.clock import get_unit_seconds

# How many checks have come due, by parameters and then by character id.
type DueChecks = dict[MoraleParameters, dict[str, int]]


def post_prompt(
    transaction: Transaction,
    characters: list[DccCharacter],
    parameters: MoraleParameters,
    prompt: Message,
    due_counts: Mapping[str, int] = {},
) -> None:
    clock = transaction.clock
    if eligible := [character for character in characters if not character.get_skip_reason(clock)]:
        create_check_card(
            transaction, CHECKS, eligible, parameters, prompt=prompt, due_counts=due_counts
        )


def post_repeat_prompts(transaction: Transaction, due_checks: DueChecks) -> None:
    """Each prompt takes over the checks of an unanswered one, so that only one counts them."""
    prompts = _index_prompts(transaction) if due_checks else {}
    amendments: Amendments = {}
    moved_lines = (create_message("skip.moved"),)
    for parameters, new_counts in due_checks.items():
        characters, due_counts = transaction.find_characters(new_counts), dict(new_counts)
        for character in characters:
            card = _find_unanswered_prompt(transaction, prompts.get(parameters, []), character)
            if card and not character.get_skip_reason(transaction.clock):
                transaction.record_read(records.get_card_key(card.id), records.RULE_PATHS)
                row = card.rows[character.id]
                due_counts[character.id] += row.due_count or 1
                moved_row = row._replace(tone="skipped", lines=moved_lines, is_secret=True)
                amendments.setdefault(card.id, {})[character.id] = moved_row
        prompt = create_message("prompt.repeat")
        post_prompt(transaction, characters, parameters, prompt, due_counts)
    transaction.apply_amendments(amendments)
    transaction.superseded_card_ids.update(amendments)


def post_clock_prompts(transaction: Transaction) -> None:
    due_checks: DueChecks = {}
    amendments: Amendments = {}
    clock, day_seconds = transaction.clock, transaction.host.day_seconds
    # A host's clock may run continuously, so it adds to an unanswered prompt and posts no other.
    prompts = _index_prompts(transaction) if transaction.is_automatic else {}
    for character in transaction.list_characters(SYSTEM):
        handled_repeats = set()
        for repeat in () if character.is_dead else character.state.repeats:
            if repeat.due_time > clock or not _is_clock_driven(transaction, repeat):
                continue
            parameters = repeat.prompt_parameters
            count = count_due_checks(character, repeat, clock, day_seconds)
            card = _find_unanswered_prompt(transaction, prompts.get(parameters, []), character)
            is_skipped = not count or character.get_skip_reason(clock)
            if not (card or is_skipped):
                due_checks.setdefault(parameters, {})[character.id] = count
            elif transaction.is_automatic and _can_defer_write(transaction, repeat):
                continue
            elif card and not is_skipped:  # this also posts it again if the chat was cleared
                row = card.rows[character.id]
                row = row._replace(due_count=(row.due_count or 1) + count)
                amendments.setdefault(card.id, {})[character.id] = row
            handled_repeats.add(repeat)
        _reschedule(transaction, character, handled_repeats)
    transaction.apply_amendments(amendments)
    post_repeat_prompts(transaction, due_checks)


def _is_clock_driven(transaction: Transaction, repeat: Repeat) -> bool:
    """In combat, the tracker drives the repeats of every round."""
    unit = repeat.parameters.repeat_unit
    return unit is not None and not (transaction.host.is_in_combat and unit == "round")


def _index_prompts(transaction: Transaction) -> dict[MoraleParameters, list[AnyCard]]:
    """Return the waiting prompts that have not been handed to the players, newest first."""
    prompts: dict[MoraleParameters, list[AnyCard]] = {}
    for card in reversed(transaction.list_waiting_cards()):
        if card.system == SYSTEM and not card.is_player_request:
            prompts.setdefault(card.parameters, []).append(card)
    return prompts


def _find_unanswered_prompt(
    transaction: Transaction, prompts: list[AnyCard], character: DccCharacter
) -> AnyCard | None:
    """Return the character's newest of `prompts`, unless they have made a check since."""
    for card in prompts:
        # An actor from another world may refer to a card id that this world has not reached.
        is_superseded = card.id <= (character.last_check_id or 0) <= transaction.index.card_count
        row = card.rows.get(character.id)
        if row and row.tone == "waiting" and not is_superseded:
            return card
    return None


def _can_defer_write(transaction: Transaction, repeat: Repeat) -> bool:
    """With no prompt to post, a repeat of every round is written at most once per turn."""
    turn_seconds = get_unit_seconds("turn", transaction.host.day_seconds)
    is_every_round = repeat.parameters.repeat_unit == "round"
    return is_every_round and transaction.clock < repeat.due_time + turn_seconds


def _reschedule(transaction: Transaction, character: DccCharacter, repeats: set[Repeat]) -> None:
    if repeats:
        clock, day_seconds = transaction.clock, transaction.host.day_seconds
        transaction.update_character(reschedule_repeats(character, repeats, clock, day_seconds))


def dismiss_prompt(transaction: Transaction, card: AnyCard) -> None:
    """Also dismiss the repeats that came due while `card` was waiting."""
    if card.parameters is None:
        return
    parameters = card.parameters._replace(times=1)
    for character in transaction.find_characters(card.rows):
        due_repeats = {
            repeat
            for repeat in (character.state.repeats if character.system == SYSTEM else ())
            if repeat.due_time <= transaction.clock and repeat.prompt_parameters == parameters
        }
        _reschedule(transaction, character, due_repeats)
