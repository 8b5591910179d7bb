"""The sanity check, losing Tally, and the inner contest that each lost point starts."""

from typing import Annotated, Literal, NamedTuple

from py_rules.core.dice import CharacterDice, validate_dice_count
from py_rules.errors import UserError
from py_rules.limits import DICE_IN_A_ROLL, Count
from py_rules.mechanics.risus.rules.state import (
    INSANITY_FORM_COUNT,
    Contest,
    ContestMode,
    InsanityForm,
    Pump,
    RisusCharacter,
    SanityParameters,
    SanityStatus,
    get_sanity_status,
)
from py_rules.model.card import Card, Row
from py_rules.model.character import replace_state
from py_rules.model.stored_names import stored_as

DIE_FACES = 6

# The faces of a pool, or its sum in the form of `create_summed_results`.
type PoolResults = tuple[Annotated[int, range(DIE_FACES * DICE_IN_A_ROLL)], ...]


@stored_as(horror_results="horror", own_results="own")
class ContestRound(NamedTuple):
    horror_results: PoolResults
    own_results: PoolResults

    @property
    def outcome(self) -> Literal["won", "lost", "tied"]:
        """For the character."""
        horror_sum, own_sum = map(sum, self)
        return "won" if own_sum > horror_sum else "lost" if own_sum < horror_sum else "tied"


@stored_as(results="faces", lost_points="lost", has_lost_contest="broke", is_unrevealed="untold")
class SanityRoll(NamedTuple):
    """The outcome of one check, or of one loss of Tally without a roll."""

    results: PoolResults = ()
    pump: Pump = Pump()
    lost_points: Count = 0
    tally: Count = 0
    total: Count = 0
    rounds: tuple[ContestRound, ...] = ()
    contests_won: Count = 0
    has_lost_contest: bool = False
    is_unrevealed: bool = False
    """It took the last point of Tally, and the GM has not told the players."""
    further_results: tuple[PoolResults, ...] = ()
    """The dice of each check after the first, when several are made at once."""
    insanity_form: InsanityForm = 0
    player_status: SanityStatus | None = None
    """Only for a check that a player started: the status that the players know after it."""


type SanityCard = Card[SanityParameters, SanityRoll]
type SanityRow = Row[SanityRoll]


def validate_pump_cost(character_name: str, pump: Pump, available_dice: int) -> None:
    if pump.cost > available_dice:
        error = UserError("error.pump", name=character_name, cost=pump.cost, dice=available_dice)
        raise error.with_options(*_list_option_names(pump._replace(lucky=0)))


def _list_option_names(pump: Pump) -> list[str]:
    counts = {"pump": pump.single, "double": pump.double, "lucky": pump.lucky}
    return [name for name, count in counts.items() if count]


def limit_pump(pump: Pump, character: RisusCharacter) -> Pump:
    """Reduce the pump of a request to what the character can still pay when it is rolled."""
    cliche = get_sanity_status(character).current_cliche
    double = min(pump.double, cliche)
    return pump._replace(single=min(pump.single, cliche - double), double=double)


def count_check_dice(character: RisusCharacter, pump: Pump) -> int:
    cliche = get_sanity_status(character).current_cliche
    validate_pump_cost(character.name, pump, cliche)
    try:
        validate_dice_count(character.name, cliche + pump.bonus_dice)
    except UserError as error:
        raise error.with_options(*_list_option_names(pump)) from None
    return cliche + pump.bonus_dice


def is_passing(results: PoolResults, parameters: SanityParameters) -> bool:
    """A check with no dice fails, whatever the TN."""
    return bool(results) and sum(results) >= (parameters.tn or 0)


def advance_known_status(status: SanityStatus, roll: SanityRoll) -> SanityStatus:
    """Apply a public `roll` to a `status` that omits secret checks. Only the GM reveals Tally 0."""
    return status._replace(
        tally=max(1, status.tally - roll.lost_points),
        pumped_dice=status.pumped_dice + roll.pump.cost,
        session_loss=status.session_loss + roll.lost_points,
        is_temporarily_insane=status.is_temporarily_insane or roll.has_lost_contest,
        insanity_form=roll.insanity_form or status.insanity_form,
    )


class SanityResolver:
    """Applies a check, a loss and its contests to `character`, and records them in `roll`."""

    def __init__(
        self,
        dice: CharacterDice,
        character: RisusCharacter,
        roll: SanityRoll,
        *,
        is_open_play: bool,
    ) -> None:
        self._dice = dice
        # The horror's dice count the points lost this session, which secret play does not show.
        self._contest_dice = dice._replace(is_secret=dice.is_secret or not is_open_play)
        self.character = character
        self.roll = roll

    def roll_checks(self, card: SanityCard, pump: Pump, check_count: int) -> None:
        """The pump is for the first check. None is made once the Tally is 0."""
        for index in range(check_count):
            if not get_sanity_status(self.character).tally:
                return
            check_pump = Pump() if index else pump
            count = count_check_dice(self.character, check_pump)
            results = self._dice.roll_pools(DIE_FACES, {"sanity": count})[0] if count else ()
            if index:
                self.roll = self.roll._replace(
                    further_results=(*self.roll.further_results, results)
                )
            else:
                self.roll = SanityRoll(results, pump)
            self._pay_pump(check_pump)
            if not is_passing(results, card.parameters):
                self.lose_tally(1, card.id, card.parameters.contest_mode)

    def lose_tally(self, points: int, card_id: int, contest_mode: ContestMode) -> None:
        """`card_id` is the card that shows the contests."""
        remaining_points = min(points, get_sanity_status(self.character).tally)
        while remaining_points:
            status = get_sanity_status(self.character)
            is_contested = contest_mode != "no" and not status.is_temporarily_insane
            loss = 1 if is_contested else remaining_points
            remaining_points -= loss
            self._update_state(tally=status.tally - loss, session_loss=status.session_loss + loss)
            self.roll = self.roll._replace(lost_points=self.roll.lost_points + loss)
            if status.tally == loss:
                self.roll = self.roll._replace(insanity_form=0)
                self._update_state(is_temporarily_insane=False, insanity_form=0, contest=None)
            elif is_contested:
                horror_dice = status.session_loss + 1 + self.character.state.horror_bonus
                self._start_contest(horror_dice, card_id)
                if contest_mode == "yes":
                    self.settle_contest()

    def settle_contest(self) -> None:
        while self.character.state.contest:
            self.play_round(Pump())

    def play_round(self, pump: Pump) -> None:
        contest = self.character.state.contest
        assert contest
        validate_pump_cost(self.character.name, pump, contest.own_dice)
        pools = {"horror": contest.horror_dice, "contest": contest.own_dice + pump.bonus_dice}
        contest_round = ContestRound(*self._contest_dice.roll_pools(DIE_FACES, pools))
        self.roll = self.roll._replace(rounds=(*self.roll.rounds, contest_round))
        self._pay_pump(pump)
        horror_sum, own_sum = map(sum, contest_round)
        self._update_contest(
            contest._replace(
                horror_dice=contest.horror_dice - (horror_sum < own_sum),
                own_dice=max(0, contest.own_dice - (own_sum < horror_sum) - pump.cost),
            )
        )

    def _pay_pump(self, pump: Pump) -> None:
        if pump.cost:
            self._update_state(pumped_dice=self.character.state.pumped_dice + pump.cost)

    def _start_contest(self, horror_dice: int, card_id: int) -> None:
        if contest := self.character.state.contest:
            validate_dice_count(self.character.name, horror_dice)
            queued_horrors = (*contest.queued_horrors, horror_dice)
            self._update_state(contest=contest._replace(queued_horrors=queued_horrors))
        else:
            own_dice = get_sanity_status(self.character).current_cliche
            self._update_contest(Contest(horror_dice, own_dice, card_id))

    def _update_contest(self, contest: Contest) -> None:
        """The horror loses its die in the round, before a pump takes the character's last one."""
        if contest.horror_dice == 0:
            self.roll = self.roll._replace(contests_won=self.roll.contests_won + 1)
            self._update_state(contest=None)
            if queued := contest.queued_horrors:
                own_dice = get_sanity_status(self.character).current_cliche
                self._update_contest(Contest(queued[0], own_dice, contest.card_id, queued[1:]))
        elif contest.own_dice == 0:
            # The form is picked without a die.
            form = (self.character.sort_order + contest.card_id) % INSANITY_FORM_COUNT + 1
            self.roll = self.roll._replace(has_lost_contest=True, insanity_form=form)
            self._update_state(contest=None, is_temporarily_insane=True, insanity_form=form)
        else:
            validate_dice_count(self.character.name, max(contest.horror_dice, contest.own_dice))
            self._update_state(contest=contest)

    def _update_state(self, **changes: object) -> None:
        self.character = replace_state(self.character, **changes)
