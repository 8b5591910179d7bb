"""`/morale`: rolls the check and stores each character's row."""

from functools import partial

from py_rules.core.checks import get_check_counts, start_check
from py_rules.core.command import (
    BARE_NUMBER,
    FLAG,
    SHORT_TEXT,
    SIGNED_NUMBER,
    TIMES_OPTION,
    Command,
    CommandArguments,
    Option,
)
from py_rules.core.dice import CharacterDice, run_with_batched_dice
from py_rules.core.events import EVENT_OPTION
from py_rules.core.mechanic import CheckInterface
from py_rules.core.transaction import Transaction
from py_rules.i18n.message import Message, create_message
from py_rules.mechanics.dcc.commands.secrecy import publish_source, reveal_morale_row
from py_rules.mechanics.dcc.queries import (
    get_default_parameters,
    get_loyalty,
    get_settings,
    get_skip_reason,
    prefetch_employers,
)
from py_rules.mechanics.dcc.rules import morale
from py_rules.mechanics.dcc.rules.fear import get_fear, must_flee, record_source_encounter
from py_rules.mechanics.dcc.rules.house_rules import Fright, MadnessEntry, index_frights
from py_rules.mechanics.dcc.rules.madness import MadnessContext, MadnessRoll, roll_madness
from py_rules.mechanics.dcc.rules.morale import MoraleCard, MoraleRoll, MoraleRow
from py_rules.mechanics.dcc.rules.penalties import get_current_dice, get_will_die, get_will_save
from py_rules.mechanics.dcc.rules.secrecy import reveal_secret_results
from py_rules.mechanics.dcc.rules.state import SYSTEM, DccCharacter, Madness, MoraleParameters
from py_rules.mechanics.dcc.views import forecast, frights, messages, player_rolls
from py_rules.mechanics.dcc.views.check import MoraleRowRenderer
from py_rules.mechanics.dcc.views.check_form import create_morale_form
from py_rules.mechanics.dcc.views.frights import REPEAT_UNIT
from py_rules.model import records
from py_rules.model.character import replace_state
from py_rules.model.clock import get_unit_seconds

# The character id in the request for a mob's shared die.
MOB_ID = ""
SHIFT = Option("number", 1, morale.MAX_DIFFICULTY_SHIFT)
OPTIONS = {
    "dc": BARE_NUMBER,
    **EVENT_OPTION,
    "harder": SHIFT,
    "easier": SHIFT,
    "source": SHORT_TEXT,
    "bonus": SIGNED_NUMBER,
    "every": REPEAT_UNIT,
    **TIMES_OPTION,
    "once": FLAG,
    "ask": FLAG,
    "secret": FLAG,
}

# A die's faces and its result.
type DieResult = tuple[int, int]


def _parse_parameters(transaction: Transaction, arguments: CommandArguments) -> MoraleParameters:
    """The options override the values of a prepared fright."""
    shift, fright = arguments.get_difficulty_shift(), Fright("")
    if (event_text := arguments.find_option("event", str)) is not None:
        custom_events = get_settings(transaction, "events").custom_events
        fright = index_frights(custom_events).resolve_event(event_text)
    if (dc := arguments.get_option("dc", fright.dc)) is None:
        dc = get_default_parameters(transaction).dc
    return MoraleParameters(
        dc=dc + shift,
        shift=shift,
        source=arguments.get_option("source", fright.custom_name or fright.id),
        bonus=arguments.get_option("bonus", 0),
        repeat_unit=arguments.get_option("every", fright.every),
        is_secret=arguments.get_option("secret", False),
        event_id=fright.id,
        cue=fright.cue,
        times=arguments.get_option("times", 1),
    )


def _is_row_secret(
    _transaction: Transaction,
    character: DccCharacter,
    parameters: MoraleParameters,
    _is_player_request: bool,
) -> bool:
    return parameters.is_secret or character.is_hidden


def _roll_rows(
    transaction: Transaction,
    card: MoraleCard,
    characters: list[DccCharacter],
    arguments: CommandArguments,
) -> None:
    prefetch_employers(transaction, characters)
    check_counts = get_check_counts(card, [character.id for character in characters], arguments)
    rolls: dict[str, MoraleRoll] = {}
    for character in characters:
        transaction.update_character(_begin_checks(transaction, card, character))

    def roll_checks(character_id: str, count: int, shared_die: DieResult | None = None) -> None:
        [character] = transaction.find_characters([character_id])
        for _ in range(count):
            previous_roll = rolls.get(character_id)
            character, roll = roll_check(transaction, card, character, shared_die)
            if previous_roll:
                roll = roll._replace(earlier_checks=previous_roll.list_checks(card.parameters))
            rolls[character_id] = roll
        transaction.update_character(character)

    if arguments.get_option("once", False):
        for index in range(max(check_counts.values(), default=0)):
            member_ids = [member_id for member_id, count in check_counts.items() if count > index]
            shared_die = _roll_mob_die(transaction, card, transaction.find_characters(member_ids))
            run_with_batched_dice(member_ids, partial(roll_checks, count=1, shared_die=shared_die))
    else:
        run_with_batched_dice(check_counts.items(), lambda item: roll_checks(*item))
    rows = {
        character.id: finalize_row(transaction, card, character, rolls[character.id])
        for character in transaction.find_characters(rolls)
    }
    transaction.update_rows(card, rows)


def _begin_checks(
    transaction: Transaction, card: MoraleCard, character: DccCharacter
) -> DccCharacter:
    """Apply what a check changes whatever its result."""
    unit, day_seconds = card.parameters.repeat_unit, transaction.host.day_seconds
    next_due_time = transaction.get_deadline(get_unit_seconds(unit, day_seconds)) if unit else None
    character = record_source_encounter(character, card.parameters, next_due_time)
    character = character._replace(last_check_id=card.id)
    if character.state.luck_rewards:
        character = replace_state(character, luck_rewards=())
    if character.is_npc and not card.rows[character.id].is_secret:
        character = reveal_secret_results(character)
    return character


def _roll_mob_die(
    transaction: Transaction, card: MoraleCard, characters: list[DccCharacter]
) -> DieResult:
    public_members = [member for member in characters if not card.rows[member.id].is_secret]
    # Players may read the die's label, and a group's name can reveal a disguise.
    label = (public_members or characters)[0].name + ", …" * (len(public_members) != 1)
    dice = CharacterDice(transaction.dice_source, MOB_ID, label, not public_members)
    return _roll_die(dice, "mob", morale.get_mob_die(characters))


def _roll_die(dice: CharacterDice, purpose: str, faces: int) -> DieResult:
    return faces, dice.roll_single_dice({purpose: faces})[purpose]


def roll_check(
    transaction: Transaction,
    card: MoraleCard,
    character: DccCharacter,
    shared_die: DieResult | None = None,
    old_roll: MoraleRoll | None = None,
) -> tuple[DccCharacter, MoraleRoll]:
    """Roll one check, and return the character after it.

    `old_roll` is reverted first, and its die is rolled again. Its burned Luck still counts.
    """
    unamended = character
    if old_roll:
        character = morale.revert_morale_roll(character, card, old_roll)
    dice = transaction.create_dice(character, is_secret=card.rows[character.id].is_secret)
    faces = old_roll.faces if old_roll else get_will_die(character)
    faces, natural = shared_die or _roll_die(dice, "morale", faces)
    will, loyalty = get_will_save(character), get_loyalty(transaction, character)
    is_fleeing = get_fear(character, card.parameters.source).is_fleeing
    roll = MoraleRoll(faces, natural, will, loyalty, was_fleeing=is_fleeing)
    if old_roll:
        roll = roll._replace(
            burned_luck=old_roll.burned_luck,
            burns=old_roll.burns,
            was_fleeing=old_roll.was_fleeing,
            earlier_checks=old_roll.earlier_checks,
        )
    if old_roll and not (old_roll.is_pass(card.parameters) or roll.is_pass(card.parameters)):
        # One failure replaces another, so the fear stays as later actions have left it.
        character = morale.revert_madness(unamended, old_roll)
        roll = roll._replace(has_added_fear=old_roll.has_added_fear)
    else:
        character, roll = morale.apply_morale_roll(character, card, roll)
    if natural == 1:
        return roll_check_madness(transaction, card, character, roll)
    return character, roll


def roll_new_madness(
    transaction: Transaction,
    character: DccCharacter,
    source: str,
    entry: MadnessEntry | None,
    card_id: int,
    *,
    is_secret: bool,
) -> MadnessRoll:
    clock, day_seconds = transaction.clock, transaction.host.day_seconds
    settings = get_settings(transaction, "madness", "duration")
    context = MadnessContext(source, transaction.action_id, clock, day_seconds, card_id, settings)
    dice = transaction.create_dice(character, is_secret=is_secret)
    madness_roll = roll_madness(dice, character, context, entry)
    if madness_roll.madness.end_time is not None:
        transaction.record_clock_read()
    if any(die.purpose == "luck" for die in madness_roll.dice):
        transaction.record_read(records.get_character_key(character.id), "sheet.luck")
    return madness_roll


def roll_check_madness(
    transaction: Transaction,
    card: MoraleCard,
    character: DccCharacter,
    roll: MoraleRoll,
    entry: MadnessEntry | None = None,
) -> tuple[DccCharacter, MoraleRoll]:
    source, is_secret = card.parameters.source, card.rows[character.id].is_secret
    madness, dice = roll_new_madness(
        transaction, character, source, entry, card.id, is_secret=is_secret
    )
    character, roll = morale.apply_madness_roll(character, card, roll, madness)
    return character, roll._replace(madness_dice=tuple(messages.describe_rolled_dice(dice)))


def pick_madness_cue(
    transaction: Transaction,
    character: DccCharacter,
    madness: Madness,
    source: str | Message,
    *,
    is_secret: bool,
) -> Message:
    """A custom madness without cues of its own has the general ones."""
    entries = get_settings(transaction).madness_table if madness.custom_name else ()
    cues = next((entry.cues for entry in entries if entry.kind == madness.kind), ())
    kind = madness.kind if cues or not madness.custom_name else "madness"
    picker = transaction.get_cue_picker(madness.card_id or character.last_check_id or 0)
    return picker.pick_cue(kind, character, source, is_secret=is_secret, custom_cues=cues)


def finalize_row(
    transaction: Transaction, card: MoraleCard, character: DccCharacter, roll: MoraleRoll
) -> MoraleRow:
    """Store `character`, and return the row that reports the worst of `roll`'s checks."""
    transaction.update_character(character)
    row = card.rows[character.id]._replace(name=character.name, result=roll)
    parameters, madnesses = card.parameters, roll.madnesses
    if roll.is_pass(parameters) and all(check.is_pass for check in roll.earlier_checks):
        return row._replace(tone="pass", lines=(create_message("verdict.holds"),), cue=None)
    reaction = "flight" if must_flee(character) else "fear"
    lines = [create_message("verdict.madness")] if madnesses else []
    lines.append(create_message(f"verdict.{reaction}"))
    if not character.is_npc:
        lines.append(create_message("line.mayStay"))
    if any(character.state.penalty_steps.values()):
        lines.append(messages.describe_dice(get_current_dice(character)))
    source, is_secret = parameters.source, row.is_secret
    if madnesses:
        cue = pick_madness_cue(transaction, character, madnesses[-1], source, is_secret=is_secret)
    else:
        custom_cues = [parameters.cue] if parameters.cue else []
        cue = transaction.get_cue_picker(card.id).pick_cue(
            reaction, character, source, is_secret=is_secret, custom_cues=custom_cues
        )
    return row._replace(tone="mad" if madnesses else "fail", lines=tuple(lines), cue=cue)


def _start_morale_check(transaction: Transaction, arguments: CommandArguments) -> None:
    start_check(transaction, CHECKS, arguments)


CHECKS = CheckInterface(
    command=Command("morale", "", _start_morale_check, OPTIONS, system=SYSTEM, read_paths=()),
    parse_parameters=_parse_parameters,
    roll_rows=_roll_rows,
    get_skip_reason=get_skip_reason,
    is_row_secret=_is_row_secret,
    describe_parameters=messages.describe_parameters,
    create_row_renderer=lambda transaction, card: MoraleRowRenderer(transaction, card).render_row,
    list_player_rolls=player_rolls.list_player_rolls,
    list_card_buttons=frights.list_card_buttons,
    list_overdue_buttons=frights.list_overdue_buttons,
    get_odds=forecast.get_odds,
    forecast_rolls=forecast.forecast_rolls,
    create_form=create_morale_form,
    eligibility_paths=("dead", "immune", "immune_until", "hidden", "state.repeats"),
    reveal_row=reveal_morale_row,
    answer_options={"once": FLAG, **TIMES_OPTION},
    publish_parameters=publish_source,
)
