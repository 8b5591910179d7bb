"""Reads the messages that the engine creates for Roll20's chat."""

from py_rules.i18n.formatter import format_message


def format_rows(message):
    """Return each row as its label and its lines."""
    return [list(map(format_message, [row["label"], *row["lines"]])) for row in message["rows"]]


def list_buttons(message):
    """Return the label and the command of each of the players' rolls and the GM's buttons."""
    return [
        (format_message(button["label"]), button["command"])
        for row in message["rows"]
        for button in (*row.get("rolls", ()), *row.get("buttons", ()))
    ]


def create_game(controllers_by_name, players):
    """The characters are matched by name. The GM has the id "gm"."""
    return {
        "gm_id": "gm",
        "players": [{"id": player_id, "name": name} for player_id, name in players.items()],
        "journal": [
            {"source": f"roll20:{name}", "name": name, "controller_ids": controller_ids.split()}
            for name, controller_ids in controllers_by_name.items()
        ],
    }
