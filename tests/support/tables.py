"""Character texts, `Table` factories, and assertions on a `Table`."""

import json

import pytest

from py_rules import Table, UserError

SECONDS_PER_DAY = 86_400

# Faces of the madness d7, which follows a natural 1.
PHOBIA, MANIA, DEMENTIA, PARANOIA, CATATONIA, TWITCHES, ILLNESS = range(1, 8)
# The face of the duration d6 that makes a madness last until it is cured.
UNTIL_CURED = 6

# The rulebook's table: each ability modifier, and the scores that give it.
SCORES_BY_MODIFIER = {
    -4: range(2),
    -3: range(2, 4),
    -2: range(4, 6),
    -1: range(6, 9),
    0: range(9, 13),
    1: range(13, 16),
    2: range(16, 18),
    3: range(18, 20),
    4: range(20, 22),
    5: range(22, 24),
    6: range(24, 31),
}
MODIFIER_BY_SCORE = {
    score: modifier for modifier, scores in SCORES_BY_MODIFIER.items() for score in scores
}


def create_dcc_text(name="Ada", will=0, personality=10, intelligence=10, luck=10, action_die=20):
    """Return the text of a DCC player character."""
    scores = {"Strength": 10, "Agility": 10, "Stamina": 10}
    scores |= {"Personality": personality, "Intelligence": intelligence, "Luck": luck}
    score_lines = "".join(
        f"{ability}: {score} ({MODIFIER_BY_SCORE[score]:+})\n" for ability, score in scores.items()
    )
    return (
        f"Name: {name}\nNeutral Warrior (1st level)\nOccupation: Cooper\n{score_lines}\n"
        f"HP: 8; Speed: 30; Init: 0\nRef: 0; Fort: 0; Will: {will}\n\n"
        f"Attack Dice: 1d{action_die}; Crit Die/Table: 1d12/III\n"
    )


def create_stat_line(name="Orc", will=0):
    """Return the stat line of a DCC NPC, or of a group if `name` has a count: "Orcs (3)"."""
    return (
        f"{name}: Init +0; Atk club +1 melee (1d4); AC 11; HD 1d8; hp 5; MV 30'; Act 1d20; "
        f"SV Fort +1, Ref +0, Will {will:+}; AL C."
    )


def create_risus_text(name="Bo", cliches="Pilot (4), Nurse (3), Cook (2), Poet (1)"):
    """Return the text of a Risus character. The defaults give a Tally of 12 and a Cliché of 3."""
    return f"{name}\n{cliches}\nHook: Afraid of water\nTale: Came home alone\n"


def create_table(*character_texts):
    table = Table()
    for character_text in character_texts:
        table.add(character_text)
    return table


def get_dice(table, name):
    """Return the current die sizes for action, Fortitude, Reflex and Will."""
    return tuple(table.status(name)["dice"].values())


def get_madness_kinds(table, name):
    return [madness["kind"] for madness in table.status(name)["madness"]]


def get_luck(table, name):
    return table.status(name)["abilities"]["lck"]


def get_status_values(table, key, *names):
    """Return the status value under `key` for each of `names`."""
    return [table.status(name)[key] for name in names]


def get_stored_documents(table):
    """Return the records of the table's campaign file, by key."""
    return json.loads(table.dumps())["documents"]


def get_row_names(card):
    return [row["name"] for row in card["rows"]]


def get_undo_command(card):
    """Return the command of the card's last button, which is Undo or Dismiss."""
    return card["buttons"][-1]["command"]


def assert_status(table, name, /, **expected):
    status = table.status(name)
    assert {key: status[key] for key in expected} == expected


def assert_command_rejected(table, command, expected_message, dice=None):
    """Assert that `command` changes nothing and raises a `UserError` with `expected_message`."""
    campaign_before = table.dumps()
    with pytest.raises(UserError) as error_info:
        table.run(command, dice=dice)
    assert expected_message in str(error_info.value)
    assert table.dumps() == campaign_before
