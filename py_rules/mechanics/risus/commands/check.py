"""`/sanity` and `/sanity lose`: resolve the check or the loss, and store each character's row."""

from functools import partial

from py_rules.core.checks import get_check_counts, start_check
from py_rules.core.command import (
    AMOUNT,
    BARE_NUMBER,
    FLAG,
    NUMBER,
    SHORT_TEXT,
    TIMES_OPTION,
    Command,
    CommandArguments,
    Option,
)
from py_rules.core.dice import run_with_batched_dice
from py_rules.core.events import EVENT_OPTION
from py_rules.core.mechanic import CheckInterface
from py_rules.core.transaction import Transaction
from py_rules.errors import UserError
from py_rules.i18n.message import create_message
from py_rules.mechanics.risus.commands.contest import (
    PUMP_OPTIONS,
    ResolverStep,
    create_sanity_row,
    parse_pump,
    resume_contest,
)
from py_rules.mechanics.risus.commands.total import confirm_totals
from py_rules.mechanics.risus.queries import (
    get_event_settings,
    get_out_of_play_reason,
    is_open_play,
)
from py_rules.mechanics.risus.rules.events import get_category, index_events, project_settings
from py_rules.mechanics.risus.rules.sanity import (
    SanityCard,
    SanityResolver,
    SanityRoll,
    SanityRow,
    advance_known_status,
    count_check_dice,
    limit_pump,
)
from py_rules.mechanics.risus.rules.state import (
    CONTEST_MODES,
    SYSTEM,
    Pump,
    RisusCharacter,
    SanityParameters,
    get_sanity_status,
)
from py_rules.mechanics.risus.views import forecast, messages, player_rolls
from py_rules.mechanics.risus.views.check import create_sanity_row_view
from py_rules.mechanics.risus.views.check_form import create_sanity_form
from py_rules.mechanics.risus.views.immunity import get_skip_reason
from py_rules.mechanics.risus.views.settings import CATEGORY, list_card_buttons
from py_rules.model.card import Amendments, Row
from py_rules.model.character import replace_state

CONTEST_MODE = Option("choice", choices=CONTEST_MODES)
CHECK_OPTIONS = {
    "tn": BARE_NUMBER,
    **EVENT_OPTION,
    "harder": NUMBER,
    "easier": NUMBER,
    **PUMP_OPTIONS,
    "source": SHORT_TEXT,
    "category": CATEGORY,
    "contest": CONTEST_MODE,
    **TIMES_OPTION,
    "ask": FLAG,
    "secret": FLAG,
}
PLAYER_OPTIONS = ("tn", "event", "source", "pump", "times")
LOSS_OPTIONS = {"amount": AMOUNT, "contest": CONTEST_MODE, "source": SHORT_TEXT, "secret": FLAG}


def _parse_parameters(transaction: Transaction, arguments: CommandArguments) -> SanityParameters:
    arguments.validate_exclusive("tn", "event")
    shift = arguments.get_difficulty_shift()
    if (event_text := arguments.find_option("event", str)) is not None:
        settings = get_event_settings(transaction)
        settings = settings if transaction.sender.is_gm else project_settings(settings)
        event = index_events(settings).resolve_event(event_text)
        name, source = messages.describe_event_name(event), messages.describe_event_source(event)
        parameters = SanityParameters(
            event.tn + shift,
            shift,
            event.id,
            name,
            source,
            category=get_category(event),
            cue=event.cue,
        )
    elif (tn := arguments.find_option("tn", int)) is not None:
        parameters = SanityParameters(tn + shift, shift)
    else:
        raise UserError("error.needsTn").with_options("event", "tn")
    pump = parse_pump(arguments, Pump())
    parameters = _apply_loss_options(parameters, arguments)._replace(
        pump=pump,
        category=arguments.get_option("category", parameters.category),
        times=arguments.get_option("times", 1),
    )
    if arguments.get_option("ask", False):  # reject a request that could never be rolled
        for character in arguments.characters:
            if not get_skip_reason(transaction, character, parameters):
                count_check_dice(character, pump)
    return parameters


def _apply_loss_options(
    parameters: SanityParameters, arguments: CommandArguments
) -> SanityParameters:
    if source := arguments.find_option("source", str):
        label = create_message("fact.typed", text=source)
        parameters = parameters._replace(name=label, source=label)
    return parameters._replace(
        contest_mode=arguments.find_choice("contest", CONTEST_MODES) or "yes",
        is_secret=arguments.get_option("secret", False),
    )


def _is_row_secret(
    transaction: Transaction,
    character: RisusCharacter,
    parameters: SanityParameters,
    is_player_request: bool,
) -> bool:
    state = character.state
    has_unrevealed_insanity = state.tally == 0 and state.player_visible_status is not None
    if parameters.is_secret or character.is_hidden or has_unrevealed_insanity:
        return True
    return not (is_player_request or is_open_play(transaction))


def _roll_rows(
    transaction: Transaction,
    card: SanityCard,
    characters: list[RisusCharacter],
    arguments: CommandArguments,
) -> None:
    pumps = {}
    for character in characters:  # first, so that an invalid pump is rejected before any roll
        pump = parse_pump(arguments, limit_pump(card.parameters.pump, character))
        is_players_roll = card.is_player_request or not transaction.sender.is_gm
        if is_players_roll and character.state.player_visible_status:
            pump = limit_pump(pump, character)  # an error would reveal a secret pump
        count_check_dice(character, pump)
        pumps[character.id] = pump
    check_counts = get_check_counts(card, list(pumps), arguments)

    def roll_check(resolver: SanityResolver) -> None:
        character_id = resolver.character.id
        resolver.roll_checks(card, pumps[character_id], check_counts[character_id])

    _resolve_rows(transaction, card, characters, roll_check, max(check_counts.values(), default=1))


def take_tally(transaction: Transaction, arguments: CommandArguments) -> None:
    parameters = _apply_loss_options(SanityParameters(), arguments)
    points, rows, eligible = arguments.get_option("amount", 1), {}, []
    for character in confirm_totals(transaction, arguments.characters):
        reason = get_out_of_play_reason(character)
        is_secret = _is_row_secret(transaction, character, parameters, False)
        row: SanityRow = Row(character.name, "skipped", (reason,) if reason else (), is_secret)
        rows[character.id] = row._replace(is_hidden=character.is_hidden)
        if not reason:
            eligible.append(character)
    card = transaction.report_action(SYSTEM, create_message("title.lose"), rows, parameters)

    def lose_tally(resolver: SanityResolver) -> None:
        resolver.lose_tally(points, card.id, parameters.contest_mode)

    _resolve_rows(transaction, card, eligible, lose_tally)


def _resolve_rows(
    transaction: Transaction,
    card: SanityCard,
    characters: list[RisusCharacter],
    step: ResolverStep,
    check_count: int = 1,
) -> None:
    """For each character, settle any unfinished contest, apply `step`, and store the row."""
    rows: dict[str, SanityRow] = {}
    contest_amendments: Amendments = {}
    is_open = is_open_play(transaction)
    # The GM did not choose to reveal anything by this check, so secret checks stay secret.
    is_players_own = not (transaction.sender.is_gm or card.is_player_request)
    is_uncontested_loss = card.parameters.tn is None and card.parameters.contest_mode == "no"

    def resolve_character(character: RisusCharacter) -> None:
        if character.state.contest and not is_uncontested_loss:
            settle = SanityResolver.settle_contest
            character = resume_contest(transaction, character, settle, contest_amendments)
        is_secret, before = card.rows[character.id].is_secret, get_sanity_status(character)
        # The GM sees first the dice that may take the last point.
        dice = transaction.create_dice(
            character, is_secret=is_secret or before.tally <= check_count
        )
        shows_contests = is_open and not is_players_own
        resolver = SanityResolver(dice, character, SanityRoll(), is_open_play=shows_contests)
        step(resolver)
        after, visible_status = get_sanity_status(resolver.character), None
        known_status = character.state.player_visible_status or before
        player_status = None
        if after.tally == 0 or (is_secret and is_open):
            visible_status = known_status
        elif is_players_own:
            player_status = advance_known_status(known_status, resolver.roll)
            visible_status = player_status if character.state.player_visible_status else None
        resolved = replace_state(
            resolver.character, player_visible_status=visible_status, is_status_withheld=False
        )
        transaction.update_character(resolved._replace(last_check_id=card.id))
        roll = resolver.roll._replace(
            tally=after.tally,
            total=after.total,
            is_unrevealed=after.tally == 0,
            player_status=player_status,
        )
        rows[character.id] = create_sanity_row(transaction, card, character, roll)

    run_with_batched_dice(characters, resolve_character)
    transaction.update_rows(card, rows)
    transaction.apply_amendments(contest_amendments)


def _reveal_row(transaction: Transaction, card: SanityCard, character: RisusCharacter) -> SanityRow:
    """Revealing the last check tells the players where the character stands."""
    row = card.rows[character.id]
    if row.result is None:
        return row
    if character.last_check_id == card.id:
        transaction.update_character(replace_state(character, player_visible_status=None))
    return row._replace(result=row.result._replace(is_unrevealed=False, player_status=None))


def _start_sanity_check(transaction: Transaction, arguments: CommandArguments) -> None:
    if not transaction.sender.is_gm:
        if not is_open_play(transaction):
            raise UserError("error.secretPlay")
        arguments.validate_player_options(*PLAYER_OPTIONS)
    start_check(transaction, CHECKS, arguments)


CHECKS = CheckInterface(
    command=Command(
        "sanity",
        "",
        _start_sanity_check,
        CHECK_OPTIONS,
        system=SYSTEM,
        allows_players=True,
        required_options=("tn", "event"),
        read_paths=(),
    ),
    parse_parameters=_parse_parameters,
    roll_rows=_roll_rows,
    get_skip_reason=get_skip_reason,
    is_row_secret=_is_row_secret,
    describe_parameters=messages.describe_parameters,
    create_row_renderer=lambda transaction, card: partial(
        create_sanity_row_view, transaction, card
    ),
    list_player_rolls=player_rolls.list_player_rolls,
    list_card_buttons=list_card_buttons,
    get_odds=forecast.get_odds,
    forecast_rolls=forecast.forecast_rolls,
    create_form=create_sanity_form,
    eligibility_paths=(
        *("dead", "immune", "immune_until", "hidden"),
        *("state.tally", "state.known", "state.narrow_immunity", "state.total", "state.pumped"),
    ),
    reveal_row=_reveal_row,
    answer_options=PUMP_OPTIONS | TIMES_OPTION,
    player_options=("pump",),
    prepare_characters=confirm_totals,
)
