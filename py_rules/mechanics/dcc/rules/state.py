"""The stored state of a DCC character: fears, repeats, madnesses and Luck offers."""

from collections.abc import Iterable
from functools import cached_property
from operator import add
from typing import Annotated, Final, Literal, NamedTuple

from py_rules.limits import CHECKS_AT_ONCE, Count, Signed
from py_rules.mechanics.dcc.rules.sheet import DccSheet
from py_rules.model.character import Character
from py_rules.model.clock import TimeUnit
from py_rules.model.stored_names import stored_as

SYSTEM: Final = "dcc"

# In the order of the standard madness table. A GM's own madness has any other kind.
MADNESS_KINDS = ("phobia", "mania", "dementia", "paranoia", "catatonia", "twitches", "illness")

ROLL_KINDS = ("action", "fort", "ref", "will")
# Results of a phobia's or mania's subtable roll.
OBJECT_IS_SOURCE = 1
OBJECT_IS_COMMON = 4
OBJECT_IS_EVERYTHING = 5

# The steps down the dice chain for each of `ROLL_KINDS`.
type PenaltySteps = tuple[int, ...]
NO_PENALTY: PenaltySteps = (0, 0, 0, 0)
MADNESS_PENALTIES: dict[str, PenaltySteps] = {
    "phobia": (1, 0, 0, 0),
    "mania": (1, 0, 0, 0),
    "dementia": NO_PENALTY,
    "paranoia": (0, 0, 0, 1),
    "catatonia": (2, 0, 0, 0),
    "twitches": (1, 0, 1, 0),
}
# By severity. A severe illness has no penalty, and is played as the affliction itself.
ILLNESS_PENALTIES: dict[int, PenaltySteps] = {1: (1, 1, 1, 1), 2: (2, 2, 2, 2)}


class AbilityScores(NamedTuple):
    intelligence: Count = 0
    personality: Count = 0
    luck: Count = 0


class CustomSteps(NamedTuple):
    """The `PenaltySteps` of a GM's own madness."""

    action: Count = 0
    fort: Count = 0
    ref: Count = 0
    will: Count = 0


@stored_as(repeat_unit="every", is_secret="secret", is_repeat="repeated", event_id="event")
class MoraleParameters(NamedTuple):
    dc: Signed = 11
    """Includes `shift`. This default is part of the stored format, whatever the house rules."""
    shift: Signed = 0
    """The Judge's `harder` (positive) or `easier` (negative)."""
    source: str = ""
    bonus: Signed = 0
    repeat_unit: TimeUnit | None = None
    is_secret: bool = False
    is_repeat: bool = False
    """The check is a repeat, which applies only to characters who are still near the source."""
    event_id: str = ""
    cue: str = ""
    """The prepared fright's own cue for a failure."""
    times: Annotated[int, range(1, CHECKS_AT_ONCE + 1)] = 1


@stored_as(
    is_fleeing="fleeing", secret_failure_count="unseen", unnamed_count="unnamed", parameters="terms"
)
class Fear(NamedTuple):
    source: str
    steps: Count = 0
    is_fleeing: bool = False
    secret_failure_count: Count = 0
    """How many of an NPC's failures were rolled in secret."""
    unnamed_count: Count = 0
    """How many of the failures have a source that the players have not been told."""
    parameters: MoraleParameters | None = None
    """Of the newest failed check, without its cue, so that the GM can call for it again."""

    @property
    def failure_count(self) -> int:
        return self.steps + self.is_fleeing


@stored_as(parameters="terms", due_time="due")
class Repeat(NamedTuple):
    parameters: MoraleParameters
    due_time: Signed

    @property
    def prompt_parameters(self) -> MoraleParameters:
        return self.parameters._replace(is_repeat=True)


class RepeatList(tuple[Repeat, ...]):
    @cached_property
    def prompt_parameters(self) -> frozenset[MoraleParameters]:
        """Cached, because each of a character's prompts looks itself up here."""
        return frozenset(repeat.prompt_parameters for repeat in self)


@stored_as(
    start_time="began",
    end_time="ends",
    subtable_roll="further",
    is_object_present="present",
    is_embraced="embraced",
    is_secret="unseen",
    has_secret_source="secret_source",
    card_id="card",
)
class Madness(NamedTuple):
    id: Count
    kind: str
    start_time: Signed
    end_time: Signed | None
    """None if it lasts until cured."""
    source: str = ""
    subtable_roll: Annotated[int, range(7)] = 0
    """A phobia's or mania's object, dementia's abilities, or an illness's severity."""
    is_object_present: bool = False
    losses: AbilityScores = AbilityScores()
    detail: str = ""
    """The object or the affliction, once the Judge has named it."""
    is_embraced: bool = False
    is_secret: bool = False
    """An NPC gained it in a secret check."""
    has_secret_source: bool = False
    card_id: Count | None = None
    """The card that reports its start. None if it began in format 1."""
    suggestion: str = ""
    """The id of the common object or the affliction that applies while `detail` is empty."""
    custom_name: str = ""
    custom_steps: CustomSteps = CustomSteps()
    """A custom madness keeps the name and the effect that it had when it was rolled."""

    @property
    def has_object(self) -> bool:
        return self.kind in ("phobia", "mania")

    @property
    def is_about_source(self) -> bool:
        return self.has_object and self.subtable_roll == OBJECT_IS_SOURCE

    @property
    def is_about_everything(self) -> bool:
        return self.has_object and self.subtable_roll == OBJECT_IS_EVERYTHING

    @property
    def penalty_steps(self) -> PenaltySteps:
        if self.kind == "illness":
            return ILLNESS_PENALTIES.get(self.subtable_roll, NO_PENALTY)
        if self.has_object and not self.is_object_present:
            return NO_PENALTY
        return MADNESS_PENALTIES.get(self.kind, self.custom_steps)


class MadnessList(tuple[Madness, ...]):
    """Oldest first. Totals are cached, so that the cost of a check does not grow with the list."""

    @cached_property
    def penalty_steps(self) -> PenaltySteps:
        penalties = (madness.penalty_steps for madness in self)
        return tuple(map(sum, zip(NO_PENALTY, *penalties, strict=True)))

    @cached_property
    def losses(self) -> AbilityScores:
        return AbilityScores(*map(sum, zip(*(madness.losses for madness in self), strict=True)))

    @cached_property
    def about_sources(self) -> list[Madness]:
        return [madness for madness in self if madness.is_about_source]

    @cached_property
    def secret_sources(self) -> frozenset[str]:
        return frozenset(madness.source for madness in self if madness.has_secret_source)

    def append_madness(self, madness: Madness) -> MadnessList:
        result = MadnessList((*self, madness))
        result.penalty_steps = tuple(
            map(add, self.penalty_steps, madness.penalty_steps, strict=True)
        )
        result.losses = AbilityScores(*map(add, self.losses, madness.losses, strict=True))
        result.about_sources = (
            [*self.about_sources, madness] if madness.is_about_source else self.about_sources
        )
        result.secret_sources = self.secret_sources | MadnessList([madness]).secret_sources
        return result

    def find_by_id(self, madness_id: int) -> Madness | None:
        return next((madness for madness in reversed(self) if madness.id == madness_id), None)

    def find_active(self, madness: Madness) -> Madness | None:
        """Return the current version of `madness`. A later one may reuse the id of an ended one."""
        active = self.find_by_id(madness.id)
        return active if active and active.card_id == madness.card_id else None

    def replace_by_id(self, replacements: Iterable[Madness]) -> MadnessList:
        by_id = {madness.id: madness for madness in replacements}
        return MadnessList(by_id.get(madness.id, madness) for madness in self) if by_id else self


@stored_as(card_id="card")
class LuckOffer(NamedTuple):
    """A madness that has ended, whose Luck point the Judge has yet to give or decline."""

    id: Count
    kind: str
    card_id: Count | None = None
    """The card that offers it. None if it ended in format 1."""
    custom_name: str = ""


@stored_as(madness_id="id", has_raised_maximum="raised")
class LuckReward(NamedTuple):
    madness_id: Count
    has_raised_maximum: bool = False


type ScoreField = Literal["intelligence", "personality", "luck", "max_luck"]


@stored_as(madness_id="id")
class WrittenLoss(NamedTuple):
    """The points of one dementia that a player has subtracted on a host's read-only sheet."""

    madness_id: Count
    field: ScoreField
    points: Count


@stored_as(
    madnesses="madness",
    luck_offers="offers",
    is_cornered="cornered",
    employer_id="employer",
    luck_rewards="rewards",
    group_death_count="fallen",
    employer_card_id="card",
    written_losses="written",
    unconfirmed_losses="unconfirmed",
)
class DccState(NamedTuple):
    fears: tuple[Fear, ...] = ()
    repeats: RepeatList = RepeatList()
    madnesses: MadnessList = MadnessList()
    luck_offers: tuple[LuckOffer, ...] = ()
    is_cornered: bool = False
    employer_id: str = ""
    luck_rewards: tuple[LuckReward, ...] = ()
    """Those given since the last check, so that amending its madness away takes one back."""
    group_death_count: Count = 0
    """How many of an NPC's group the GM has marked dead since a member last joined it."""
    employer_card_id: Count | None = None
    """The card that asks who employs this hireling, now that the employer is dead."""
    written_losses: tuple[WrittenLoss, ...] = ()
    """Each outlasts its dementia until the sheet is restored."""
    unconfirmed_losses: tuple[WrittenLoss, ...] = ()
    """Those that the sheet may or may not include. The GM is asked which."""

    @property
    def fear_steps(self) -> int:
        return sum(fear.steps for fear in self.fears)

    @property
    def is_fleeing(self) -> bool:
        return any(fear.is_fleeing for fear in self.fears)

    @property
    def penalty_steps(self) -> dict[str, int]:
        """The steps from fear and madness together, by kind of roll."""
        fear_steps = self.fear_steps
        madness_steps = zip(ROLL_KINDS, self.madnesses.penalty_steps, strict=True)
        return {roll_kind: fear_steps + steps for roll_kind, steps in madness_steps}


type DccCharacter = Character[DccSheet, DccState]


def is_valid_state(state: DccState) -> bool:
    conditions: list[Madness | LuckOffer] = [*state.madnesses, *state.luck_offers]
    are_named = all(item.kind in MADNESS_KINDS or item.custom_name for item in conditions)
    return are_named and not (state.is_cornered and state.is_fleeing)


def is_party_member(character: DccCharacter) -> bool:
    return not character.is_npc or bool(character.state.employer_id)
