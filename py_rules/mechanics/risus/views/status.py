"""A Risus character's state as data: the status, the token icons, and the cards that show it."""

from py_rules.core.mechanic import Status
from py_rules.mechanics.risus.rules.state import RisusCharacter, RisusState, get_sanity_status


def get_status(character: RisusCharacter) -> Status:
    status, contest = get_sanity_status(character), character.state.contest
    return {
        "total": status.total,
        "tally": status.tally,
        "cliche": status.full_cliche,
        "cliche_now": status.current_cliche,
        "session_loss": status.session_loss,
        "insane": status.insanity,
        "contest": contest and {"horror": contest.horror_dice, "own": contest.own_dice},
        "confirmed": character.state.total is not None,
    }


def list_status_icons(character: RisusCharacter) -> list[str]:
    return ["insane"] if get_sanity_status(character).insanity else []


def list_changed_card_ids(before: RisusState, after: RisusState) -> list[int | None]:
    """Return the cards of a contest that started, continued or ended."""
    contests = (before.contest, after.contest) if before.contest != after.contest else ()
    return [contest.card_id for contest in contests if contest]
