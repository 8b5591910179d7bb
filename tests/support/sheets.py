"""Synthetic characters built from each format's published field names, and parser test helpers."""

import json

import pytest

from py_rules import Table, UserError
from py_rules.i18n.formatter import format_message
from py_rules.importing.formats import parse_characters
from tests.support.paths import FIXTURES


def serialize_input(source):
    """Return `source` unchanged if it is a string, and otherwise as JSON."""
    return source if isinstance(source, str) else json.dumps(source, indent=2)


def parse_character(source):
    """Parse a `source` that contains exactly one character."""
    (character,) = parse_characters(serialize_input(source))
    format_label = character.format_label
    assert format_message(format_label) != format_label["key"], "the key is not in the catalog"
    return character


def import_status_values(source, status_key):
    """Add `source` to a new `Table`, and return each character's `status_key` by name."""
    table = Table()
    return {name: table.status(name)[status_key] for name in table.add(serialize_input(source))}


def get_parse_error(source):
    """Return the message of the `UserError` that parsing `source` must raise."""
    with pytest.raises(UserError) as exception_info:
        parse_characters(serialize_input(source))
    return str(exception_info.value)


def format_notes(character):
    return " ".join(map(format_message, character.notes))


def get_ratings(sheet):
    return [(cliche.name, cliche.dice) for cliche in sheet.cliches]


def create_actor(system, items=()):
    """Create a Foundry actor of a system other than DCC."""
    return {"name": "Bo", "type": "character", "system": system, "items": list(items)}


def create_dcc_actor(*, actor_type="Player", generation=14, scores=None, will=None, **overrides):
    """Create a level 3 cleric. `generation` is the major version of Foundry."""
    all_scores = dict.fromkeys(("str", "agl", "sta", "per", "int", "lck"), 10) | (scores or {})
    v14_fields = {"otherMod": 0} if generation == 14 else {}
    will_save = {"value": 0, "classBonus": "", "otherBonus": "", "override": ""} | (will or {})
    system = {
        "abilities": {
            key: {"value": score, "max": score, **v14_fields} for key, score in all_scores.items()
        },
        "saves": {"wil": will_save},
        "config": {"computeSavingThrows": True, "actionDice": "1d20"},
        "attributes": {"actionDice": {"value": "1d20"}},
        "details": {"level": {"value": 3}, "sheetClass": "Cleric"},
        "class": {"className": "Cleric"},
    }
    actor = {"name": "Ada", "type": actor_type, "system": system, "items": [], "effects": []}
    return actor | overrides


def create_effect(path, change_type, value, **overrides):
    """Create a V13 Active Effect if `change_type` is a mode number, and otherwise a V14 one."""
    change = {"key": f"system.{path}", "value": value}
    if isinstance(change_type, int):
        return {"name": "Charm", "changes": [change | {"mode": change_type}], **overrides}
    return {"name": "Charm", "system": {"changes": [change | {"type": change_type}]}, **overrides}


def create_roll20_export(attributes, **overrides):
    """Create a version 3 export. A tuple in `attributes` holds the current and maximum values."""
    attribs = []
    for name, value in attributes.items():
        current, maximum = value if isinstance(value, tuple) else (value, "")
        attribs.append({"name": name, "current": current, "max": maximum})
    character = {"name": "Ada", "oldId": "-Nx1", "bio": "", "attribs": attribs, **overrides}
    return {"schema_version": 3, "type": "character", "character": character}


TEXT_FIXTURES = {
    path.stem: path.read_text(encoding="utf-8")
    for path in sorted((FIXTURES / "sheets").glob("*.txt"))
}
PURPLE_SORCERER_JSON = {
    "occTitle": "Chandler",
    "personalityScore": "8",
    "intelligenceScore": "15",
    "luckScore": "11",
    "saveWill": "-1",
}

# The same cleric, as the attributes of each of Roll20's DCC sheets.
OFFICIAL_SHEET = {
    "personality": "15",
    "personality_total": 16,
    "personality_mod": 1,
    "intelligence": "9",
    "luck": ("11", "13"),
    "will_save": 3,
    "action_dice": "1d20+1d14",
    "class": "cleric",
    "level": "6",
}
TABBED_SHEET = {
    "maintab": "2",
    "per": "16",
    "perMod": "0",
    "int": 9,
    "luck": 11,
    "luckMax": 13,
    "WILL": "1",
    "otherBonusWillMod": "-1",
    "willLuckyRoll": "@{luckStartingMod}",
    "savingThrowsLuckyRoll": "0",
    "luckStarting": "13",
    "ActionDie": "d20",
    "actionDie2": "d14",
    "actionDie3": "0",
    "className": "Cleric",
    "Level": "6",
}
ORIGINAL_SHEET = {
    "Personality": "16",
    "Personality_mod": 2,
    "Intelligence": "9",
    "Luck": ("11", "13"),
    "WILL": "1",
    "ActionDice2": "d14",
    "Level": ("6", "Cleric"),
}

_BIOGRAPHY = (
    "<p>Born at sea (1899) &amp; proud.</p><ul><li>Pilot&nbsp;(4)</li><li>Nurse (3)</li></ul>"
)
CLICHE_ITEMS = [
    {"name": "Pilot", "type": "cliche", "system": {"dice": 4}},
    {"name": "Nurse", "type": "cliche", "system": {"dice": "3"}, "flags": {"risus": {"dice": 9}}},
    {"name": "Rope", "type": "gear", "system": {"quantity": 2}},
]
RATED_ATTRIBUTES = {
    "pilot": {"label": "Pilot", "value": 4, "dtype": "Number"},
    "nurse": {"label": "Nurse", "value": 1, "max": 3, "dtype": "Resource"},
}
_GOLD_ATTRIBUTE = {"gold": {"label": "Gold", "value": 5, "dtype": "Number"}}
# The same two cliches, Pilot (4) and Nurse (3), in each supported Foundry system.
RISUS_ACTORS = {
    "risus": create_actor({}, CLICHE_ITEMS),
    "risus before Foundry V10": {
        "name": "Bo",
        "type": "character",
        "data": {},
        "items": [
            {"name": item["name"], "type": item["type"], "data": item["system"]}
            for item in CLICHE_ITEMS
        ],
    },
    "risus with only a biography": create_actor({"details": {"biography": {"value": _BIOGRAPHY}}}),
    "risus-the-anything-rpg": create_actor(
        {
            "attributes": _GOLD_ATTRIBUTE
            | {
                "a": {"label": "Pilot", "value": 2, "max": 4, "dtype": "Cliche"},
                "b": {"label": "Nurse", "value": 3, "dtype": "Cliche"},
            }
        }
    ),
    "worldbuilding group": create_actor(
        {
            "attributes": _GOLD_ATTRIBUTE | {"g": RATED_ATTRIBUTES},
            "groups": {"g": {"label": "Clichés"}},
        }
    ),
    "worldbuilding strings": create_actor(
        {
            "attributes": {
                "cliche1": {"value": "Pilot (4)", "dtype": "String"},
                "cliche2": {"value": "Nurse (3)", "dtype": "String"},
            }
        }
    ),
    "worldbuilding list": create_actor(
        {"attributes": {"cliches": {"value": "Pilot (4), Nurse (3)", "dtype": "String"}}}
    ),
    "worldbuilding biography": create_actor(
        {"attributes": _GOLD_ATTRIBUTE, "biography": _BIOGRAPHY}
    ),
    "custom-system-builder table": create_actor(
        {
            "props": {
                "gear": {"0": {"name": "Rope", "count": 2}},
                "cliches": {
                    "0": {"$deleted": False, "name": "Pilot", "current": "1", "max": "4"},
                    "1": {"$deleted": True, "name": "Cook", "current": "2", "max": "2"},
                    "2": {"$deleted": False, "name": "Nurse", "current": "3", "max": "3"},
                },
            }
        }
    ),
    "custom-system-builder fields": create_actor(
        {
            "props": {"cliche1": "Pilot", "cliche1_dice": 4}
            | {"cliche2": "Nurse", "cliche2_dice": "3", "cliche3": "", "cliche3_dice": 0}
        }
    ),
    "custom-system-builder text": create_actor({"props": {"story": _BIOGRAPHY}}),
}
