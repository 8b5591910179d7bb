"""The `/madness` commands, and madness wearing off."""

from py_rules.core.command import CommandArguments
from py_rules.core.effects import (
    Effect,
    NotApplicableError,
    apply_effects,
    apply_to_eligible_characters,
    create_skipped_effect,
)
from py_rules.core.transaction import Transaction
from py_rules.errors import UserError
from py_rules.i18n.message import Message, create_message
from py_rules.mechanics.dcc.commands.amend import amend_vetoed_checks
from py_rules.mechanics.dcc.commands.check import pick_madness_cue, roll_new_madness
from py_rules.mechanics.dcc.commands.reporting import (
    append_changes,
    apply_dcc_effects,
    is_row_secret,
)
from py_rules.mechanics.dcc.commands.secrecy import is_source_secret
from py_rules.mechanics.dcc.queries import find_entry_option
from py_rules.mechanics.dcc.rules.house_rules import MadnessEntry
from py_rules.mechanics.dcc.rules.luck import award_luck, can_earn_luck
from py_rules.mechanics.dcc.rules.madness import (
    CURE_THRESHOLDS,
    add_madness,
    end_madnesses,
    list_expired_madnesses,
    remove_madnesses,
    update_madnesses,
)
from py_rules.mechanics.dcc.rules.morale import MoraleRoll
from py_rules.mechanics.dcc.rules.secrecy import project_state
from py_rules.mechanics.dcc.rules.state import (
    SYSTEM,
    DccCharacter,
    LuckOffer,
    Madness,
    MadnessList,
)
from py_rules.mechanics.dcc.views import messages
from py_rules.model.card import AnyRow
from py_rules.model.character import replace_state
from py_rules.model.events import normalize_event_id

EDITABLE_OPTIONS = ("text", "days", "lasting", "embraced")


def _validate_kind(transaction: Transaction, arguments: CommandArguments) -> None:
    """A target may still have a custom madness that the table no longer has."""
    if "kind" not in arguments.options:
        return
    states = (character.state for character in arguments.characters)
    items = (item for state in states for item in (*state.madnesses, *state.luck_offers))
    if not any(_has_kind(item, arguments) for item in items):
        find_entry_option(transaction, arguments)


def _has_kind(item: Madness | LuckOffer, arguments: CommandArguments) -> bool:
    kind = normalize_event_id(arguments.get_option("kind", item.kind))
    return kind in (item.kind, normalize_event_id(item.custom_name or item.kind))


def _matches_filter(item: Madness | LuckOffer, arguments: CommandArguments) -> bool:
    """Return whether `item` has the `id` and `kind` that `arguments` gives, if any."""
    return arguments.get_option("id", item.id) == item.id and _has_kind(item, arguments)


def _filter_madnesses(character: DccCharacter, arguments: CommandArguments) -> list[Madness]:
    return [madness for madness in character.state.madnesses if _matches_filter(madness, arguments)]


def _create_no_match_error(character: DccCharacter, arguments: CommandArguments) -> UserError:
    if "id" in arguments.options:
        return NotApplicableError("error.madnessOver", name=character.name)
    if "kind" not in arguments.options:
        return NotApplicableError("error.noMadness", name=character.name)
    text = arguments.get_option("kind", "")
    kind = messages.describe_kind(MadnessEntry(normalize_event_id(text), text))
    return NotApplicableError("error.noSuchMadness", name=character.name, kind=kind)


def _get_newest_match(character: DccCharacter, arguments: CommandArguments) -> Madness:
    if not (matches := _filter_madnesses(character, arguments)):
        raise _create_no_match_error(character, arguments)
    return matches[-1]


def _describe_remaining(transaction: Transaction, madness: Madness) -> Message:
    day_seconds = transaction.host.day_seconds
    return messages.describe_madness_with_duration(madness, transaction.clock, day_seconds)


def set_object_presence(transaction: Transaction, arguments: CommandArguments) -> None:
    is_present = arguments.require_toggle("on", "off")
    if transaction.sender.is_gm:  # the error lists the GM's own madnesses
        _validate_kind(transaction, arguments)

    def create_effect(character: DccCharacter) -> Effect:
        known_state = character.state if transaction.sender.is_gm else project_state(character)
        switched = [
            madness._replace(is_object_present=is_present or madness.is_about_everything)
            for madness in _filter_madnesses(character, arguments)
            if madness.has_object and known_state.madnesses.find_by_id(madness.id)
        ]
        if not switched:
            raise NotApplicableError("error.noObject", name=character.name)
        is_any_present = any(madness.is_object_present for madness in switched)
        verdict = create_message("verdict.present" if is_any_present else "verdict.absent")
        lines = verdict, *map(messages.describe_madness, switched)
        return Effect(update_madnesses(character, *switched), lines)

    apply_dcc_effects(transaction, arguments, create_message("title.present"), create_effect)


def give_madness(transaction: Transaction, arguments: CommandArguments) -> None:
    source, entry = arguments.get_option("source", ""), find_entry_option(transaction, arguments)
    is_secret_source = bool(source) and is_source_secret(transaction, source, arguments.characters)

    def create_effect(character: DccCharacter) -> Effect:
        if character.is_dead_or_down and (reason := character.get_skip_reason(transaction.clock)):
            return create_skipped_effect(character, reason)
        card_id, is_secret = transaction.next_card_id, is_row_secret(character)
        madness, dice = roll_new_madness(
            transaction, character, source, entry, card_id, is_secret=is_secret
        )
        madness = madness._replace(
            has_secret_source=is_secret_source or (is_secret and bool(source))
        )
        lines: tuple[Message, ...] = (
            create_message("verdict.madness"),
            _describe_remaining(transaction, madness),
            create_message("line.list", items=messages.describe_rolled_dice(dice)),
        )
        if can_earn_luck(character):
            lines += (create_message("line.earnsLuck"),)
        cue_source = messages.describe_madness_source(madness)
        cue = pick_madness_cue(transaction, character, madness, cue_source, is_secret=is_secret)
        return Effect(add_madness(character, madness), lines, "mad", cue, (madness.id,))

    apply_dcc_effects(transaction, arguments, create_message("title.madness"), create_effect)


def edit_madness(transaction: Transaction, arguments: CommandArguments) -> None:
    _validate_kind(transaction, arguments)
    if arguments.options.keys().isdisjoint(EDITABLE_OPTIONS):
        error = UserError("error.nothingToSet", choices=list(EDITABLE_OPTIONS))
        raise error.with_options(*EDITABLE_OPTIONS)
    is_lasting = arguments.find_option("lasting", bool)
    if is_lasting:
        arguments.validate_exclusive("days", "lasting")

    def create_effect(character: DccCharacter) -> Effect:
        madness = _get_newest_match(character, arguments)
        end_time = None if is_lasting else madness.end_time
        if "days" in arguments.options or (end_time is None and is_lasting is False):
            days = arguments.require_option("days", int)
            end_time = transaction.get_deadline(days * transaction.host.day_seconds)
        is_newly_timed = madness.end_time is None and end_time is not None
        madness = madness._replace(
            start_time=transaction.clock if is_newly_timed else madness.start_time,
            detail=arguments.get_option("text", madness.detail),
            is_embraced=arguments.get_option("embraced", madness.is_embraced),
            end_time=end_time,
        )
        line = _describe_remaining(transaction, madness)
        card_id = madness.card_id or arguments.find_option("card", int) or character.last_check_id
        _update_origin_row(transaction, character.id, madness, card_id)
        verdict = create_message("verdict.edited")
        return Effect(update_madnesses(character, madness), (verdict, line))

    title = create_message("title.describe")
    apply_effects(
        transaction, arguments, title, create_effect, is_row_secret, is_shown_on_source_card=True
    )


def _update_origin_row(
    transaction: Transaction, character_id: str, madness: Madness, card_id: int | None
) -> None:
    """Store an edited madness in the row that reports its start, which outlives it."""
    card = transaction.find_card(card_id)
    if not (card and not card.is_undone and (row := card.rows.get(character_id))):
        return
    roll = row.result
    if isinstance(roll, MoraleRoll) and MadnessList(roll.madnesses).find_active(madness):
        row = row._replace(result=roll.replace_madness(madness.id, madness))
    elif row.tone == "mad" and row.condition_ids == (madness.id,):
        line = _describe_remaining(transaction, madness)
        row = row._replace(lines=(*row.lines[:1], line, *row.lines[2:]))
    transaction.update_rows(card, {character_id: row})


def veto_madness(transaction: Transaction, arguments: CommandArguments) -> None:
    _validate_kind(transaction, arguments)
    vetoed_by_id: dict[str, Madness] = {}
    rows: dict[str, AnyRow] = {}
    instructed_ids: set[str] = set()

    def veto_newest(character: DccCharacter) -> None:
        madness = vetoed_by_id[character.id] = _get_newest_match(character, arguments)
        lines = create_message("verdict.struckOut"), messages.describe_madness_name(madness)
        effect = Effect(remove_madnesses(character, madness), lines)
        transaction.update_character(effect.character)
        effect = append_changes(transaction, character, effect)
        rows[character.id] = effect.create_row(is_secret=is_row_secret(character))
        if messages.list_sheet_instructions(transaction, character, effect.character):
            instructed_ids.add(character.id)

    apply_to_eligible_characters(arguments.characters, veto_newest)
    for character_id in amend_vetoed_checks(transaction, vetoed_by_id) - instructed_ids:
        del rows[character_id]
    transaction.action_title = create_message("title.veto")
    if rows:
        transaction.create_card(SYSTEM, transaction.action_title, rows)


def embrace_madness(transaction: Transaction, arguments: CommandArguments) -> None:
    _validate_kind(transaction, arguments)

    def create_effect(character: DccCharacter) -> Effect:
        if matches := _filter_madnesses(character, arguments):
            character = update_madnesses(character, matches[0]._replace(is_embraced=True))
            line = create_message("line.embraced", name=messages.describe_madness_name(matches[0]))
        else:
            character = award_luck(*_remove_offer(character, arguments))
            line = create_message("line.reward", points=1)
        return Effect(character, (create_message("verdict.wellPlayed"), line), "pass")

    apply_dcc_effects(transaction, arguments, create_message("title.embrace"), create_effect)


def decline_offer(transaction: Transaction, arguments: CommandArguments) -> None:
    _validate_kind(transaction, arguments)

    def create_effect(character: DccCharacter) -> Effect:
        character, _ = _remove_offer(character, arguments)
        return Effect(character, (create_message("verdict.noReward"),))

    apply_effects(
        transaction,
        arguments,
        create_message("title.embrace"),
        create_effect,
        lambda _character: True,
        is_shown_on_source_card=True,
    )


def _remove_offer(character: DccCharacter, arguments: CommandArguments) -> tuple[DccCharacter, int]:
    """Return the character without the oldest matching offer, and the id of its madness."""
    offers = character.state.luck_offers
    for index, offer in enumerate(offers):
        if _matches_filter(offer, arguments):
            return replace_state(
                character, luck_offers=offers[:index] + offers[index + 1 :]
            ), offer.id
    raise NotApplicableError("error.noOffer", name=character.name)


def cure_madness(transaction: Transaction, arguments: CommandArguments) -> None:
    _validate_kind(transaction, arguments)
    arguments.validate_exclusive("hands", "vitality")
    method = "hands" if "hands" in arguments.options else "vitality"
    if (result := arguments.find_option(method, int)) is None:
        raise UserError("error.needsCure").with_options(*CURE_THRESHOLDS)
    threshold = CURE_THRESHOLDS[method]

    def create_effect(character: DccCharacter) -> Effect:
        if not (matches := _filter_madnesses(character, arguments)):
            reason = _create_no_match_error(character, arguments).message
            return create_skipped_effect(character, create_message("verdict.skipped"), reason)
        if result < threshold:
            reason = create_message(f"line.weak.{method}", given=result, needed=threshold)
            return Effect(character, (create_message("verdict.notCured"), reason), "fail")
        return _create_ending_effect(
            transaction, character, matches[:1], create_message("verdict.cured")
        )

    apply_dcc_effects(transaction, arguments, create_message("title.cure"), create_effect)


def _create_ending_effect(
    transaction: Transaction, character: DccCharacter, madnesses: list[Madness], verdict: Message
) -> Effect:
    recovered = end_madnesses(character, madnesses, transaction.next_card_id)
    lines = [verdict, *map(messages.describe_madness_name, madnesses)]
    if points := (recovered.sheet.luck or 0) - (character.sheet.luck or 0):
        lines.append(create_message("line.reward", points=points))
    madness_ids = tuple(madness.id for madness in madnesses)
    return Effect(recovered, tuple(lines), "pass", condition_ids=madness_ids)


def expire_madnesses(transaction: Transaction) -> dict[str, AnyRow]:
    rows: dict[str, AnyRow] = {}
    clock = transaction.clock
    for character in transaction.list_characters(SYSTEM):
        if expired := list_expired_madnesses(character, clock):
            effect = _create_ending_effect(
                transaction, character, expired, create_message("verdict.woreOff")
            )
            transaction.update_character(effect.character)
            effect = append_changes(transaction, character, effect)
            is_secret = character.is_dead or is_row_secret(character)
            rows[character.id] = effect.create_row(is_secret=is_secret)
    return rows
