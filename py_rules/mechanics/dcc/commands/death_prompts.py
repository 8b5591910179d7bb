"""What a death calls for: a group's morale check, and a new employer for the hirelings."""

from collections import Counter

from py_rules.core.transaction import Transaction
from py_rules.i18n.message import create_message
from py_rules.mechanics.dcc.commands.repeat_prompts import post_prompt
from py_rules.mechanics.dcc.queries import find_dcc_character, get_default_parameters
from py_rules.mechanics.dcc.rules.state import SYSTEM, DccCharacter
from py_rules.mechanics.dcc.views.employer import has_dead_employer
from py_rules.model import records
from py_rules.model.card import AnyRow, Row
from py_rules.model.character import replace_state
from py_rules.model.names import normalize_name


def post_death_prompts(transaction: Transaction, characters: list[DccCharacter]) -> None:
    """A host with a combat tracker prompts for its groups from that."""
    if not transaction.host.system:
        _prompt_groups(transaction, characters)
    _ask_for_employers(transaction, {character.id for character in characters})


def _get_group_key(character: DccCharacter) -> str:
    is_foe = character.is_npc and not character.state.employer_id
    return normalize_name(character.group) if is_foe else ""


def _prompt_groups(transaction: Transaction, changed: list[DccCharacter]) -> None:
    """Each survivor stores the number of deaths, so removing a dead character changes nothing.

    A new member's count is 0, so the group then starts again at its present size.
    """
    loss_counts: Counter[str] = Counter()
    for character in filter(_get_group_key, changed):
        loss_counts[_get_group_key(character)] += 1 if character.is_dead else -1
    if not loss_counts:
        return
    paths = "dead", "npc", "group", "state.employer", "state.fallen"
    transaction.record_read(records.ANY_CHARACTER_KEY, *paths)
    survivors_by_key: dict[str, list[DccCharacter]] = {}
    for character in transaction.list_characters(SYSTEM):
        if (key := _get_group_key(character)) in loss_counts and not character.is_dead:
            survivors_by_key.setdefault(key, []).append(character)
    revived_ids = {character.id for character in changed}
    for key, survivors in survivors_by_key.items():
        unchanged = (survivor for survivor in survivors if survivor.id not in revived_ids)
        old_count = min((member.state.group_death_count for member in unchanged), default=0)
        new_count = max(0, old_count + loss_counts[key])
        survivors = [replace_state(survivor, group_death_count=new_count) for survivor in survivors]
        for survivor in survivors:
            transaction.update_character(survivor)
        size, group = len(survivors) + new_count, survivors[0].group
        if old_count * 2 < size <= new_count * 2:
            prompt = create_message("prompt.half", group=group, down=new_count, size=size)
        elif old_count == 0 < new_count:
            prompt = create_message("prompt.death", group=group)
        else:
            continue
        post_prompt(transaction, survivors, get_default_parameters(transaction), prompt)


def _ask_for_employers(transaction: Transaction, employer_ids: set[str]) -> None:
    """Each hireling is asked about once for each death."""
    rows: dict[str, AnyRow] = {}
    transaction.record_read(records.ANY_CHARACTER_KEY, "state.employer")
    for hireling in transaction.list_characters(SYSTEM):
        state = hireling.state
        if state.employer_id not in employer_ids:
            continue
        transaction.record_character_reads([hireling], "dead", "state.card")
        employer = find_dcc_character(transaction, state.employer_id)
        if not (employer and has_dead_employer(transaction, hireling)):
            if state.employer_card_id:
                transaction.update_character(replace_state(hireling, employer_card_id=None))
        elif not state.employer_card_id:
            card_id = transaction.next_card_id
            transaction.update_character(replace_state(hireling, employer_card_id=card_id))
            line = create_message("fact.deadEmployer", name=employer.name)
            rows[hireling.id] = Row(hireling.name, lines=(line,), is_secret=True)
    if rows:
        title, prompt = create_message("title.whoEmploys"), create_message("condition.whoEmploys")
        card = transaction.create_card(SYSTEM, title, rows, prompt=prompt)
        transaction.update_card(card._replace(is_private=True))
