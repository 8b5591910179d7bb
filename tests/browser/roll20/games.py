"""Builders for the games and characters that the fake Roll20 editor loads."""

import itertools

DEFAULT_PLAYERS = {"-gm": "Judge", "-alice": "Alice Liddell", "-bob": "Bob"}

_id_counter = itertools.count(1)


def create_character(name, sheet, controlled_by="", bio=""):
    """`controlled_by` is a comma-separated list of player ids, or "all"."""
    return {
        "id": f"-N{next(_id_counter)}",
        "name": name,
        "controlledby": controlled_by,
        "sheet": sheet,
        "bio": bio,
    }


def create_cleric(name="Ada", controlled_by="-alice"):
    sheet = {
        "personality": 13,
        "personality_total": 13,
        "intelligence": 9,
        "luck": 9,
        "will_save": 1,
        "action_dice": "1d20",
        "class": "cleric",
        "level": 1,
    }
    return create_character(name, sheet, controlled_by)


def create_monster(name):
    return create_character(name, {"is_npc": "1", "will": "+0", "act": "1d20"})


def create_risus_character(
    name="Bo", controlled_by="-bob", bio="<p>Hook: debts</p><p>Tale: the wreck</p>"
):
    dice_by_cliche = {"Pilot": 4, "Cook": 3, "Liar": 2, "Poet": 1}
    sheet = {
        f"repeating_cliches_-M{cliche}_{field}": value
        for cliche, dice_count in dice_by_cliche.items()
        for field, value in (("clichename", cliche), ("maxdice", dice_count))
    }
    return create_character(name, sheet, controlled_by, bio)


def create_token(character, **attributes):
    """`character` is None for a token that represents no sheet."""
    return {
        "id": f"-T{next(_id_counter)}",
        "page_id": "-crypt",
        "layer": "objects",
        "name": character["name"] if character else "",
        "represents": character["id"] if character else "",
        "controlledby": "",
        "statusmarkers": "",
    } | attributes


def create_tabletop(*tokens, missing=()):
    """The GM and the players start on the first page. `tests/fakes/roll20/tabletop.js` reads it."""
    page_ids = ["-crypt", "-tower"]
    return {"page_ids": page_ids, "tokens": tokens, "missing": missing}


def create_game(*characters, players=DEFAULT_PLAYERS, **overrides):
    """The first of `players` is the current user. Each game has a new id, and so an empty table."""
    game_id = next(_id_counter)
    return {
        "id": game_id,
        "name": f"The Sunless Sea {game_id}",
        "is_gm": True,
        "characters": characters,
        "players": [{"id": player_id, "displayname": name} for player_id, name in players.items()],
        "missing_globals": [],
        "tabletop": create_tabletop(),
    } | overrides
