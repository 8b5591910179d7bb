"""What the players know of a Risus character and their checks."""

from py_rules.core.transaction import Transaction
from py_rules.i18n.message import create_message
from py_rules.mechanics.risus.queries import is_open_play
from py_rules.mechanics.risus.rules.sanity import SanityRoll, SanityRow
from py_rules.mechanics.risus.rules.state import RisusCharacter, RisusState
from py_rules.model.card import Row


def project_state(transaction: Transaction, character: RisusCharacter) -> RisusState:
    state = character.state
    if not is_open_play(transaction):  # only what a player needs in order to choose a pump
        return RisusState(state.total, state.total, state.pumped_dice)
    if visible_status := state.player_visible_status:
        return RisusState(**visible_status._asdict(), horror_bonus=state.horror_bonus)
    return RisusState(
        total=state.total,
        tally=state.tally,
        pumped_dice=state.pumped_dice,
        session_loss=state.session_loss,
        is_temporarily_insane=state.is_temporarily_insane,
        contest=state.contest,
        horror_bonus=state.horror_bonus,
        insanity_form=state.insanity_form,
    )


def project_row(transaction: Transaction, row: SanityRow) -> SanityRow:
    """The true Tally and the contests' dice would count the secret losses.

    They are omitted in secret play, and from a check that a player started.
    """
    roll = row.result
    assert roll
    if roll.is_unrevealed:
        return Row(row.name, lines=(create_message("verdict.withGm"),))
    is_open = is_open_play(transaction)
    if is_open and not roll.player_status:
        return row
    public_roll = SanityRoll(
        results=roll.results,
        pump=roll.pump,
        contests_won=min(1, roll.contests_won),
        has_lost_contest=roll.has_lost_contest,
        further_results=roll.further_results,
        insanity_form=roll.insanity_form,
    )
    if is_open and (status := roll.player_status):
        public_roll = public_roll._replace(
            lost_points=roll.lost_points, tally=status.tally, total=status.total
        )
    return row._replace(result=public_roll)
