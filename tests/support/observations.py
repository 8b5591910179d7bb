"""What a user observes of a campaign, as flat JSON that does not depend on the shape of views."""

import json

from py_rules.i18n.formatter import format_message

COMMON_STATUS_KEYS = ("system", "npc", "group", "note", "dead", "immune")
STATUS_KEYS_BY_SYSTEM = {
    "dcc": ("will", "fear", "fleeing", "cornered", "dice", "abilities", "madness"),
    "risus": ("total", "tally", "session_loss", "cliche", "cliche_now", "insane", "contest"),
}


def summarize_status(status):
    keys = (*COMMON_STATUS_KEYS, *STATUS_KEYS_BY_SYSTEM[status["system"]])
    return {key: status[key] for key in keys}


def summarize_panel(panel):
    """Return the panel's tone, summary and condition labels."""
    labels = [format_message(condition["label"]) for condition in panel["conditions"]]
    return [panel["tone"], format_message(panel["summary"]), *labels]


def summarize_row(row):
    text = f"{row['name']} ({row['tone']}): {format_message(row['verdict'])}"
    if roll := row.get("roll"):
        text += f", d{roll['faces']} {roll['results']}"
    return text


def summarize_card(card):
    """Return the card's title, then each row's name, tone, verdict and dice."""
    title = format_message(card["title"])
    if card["undone"]:
        return [f"{title} (undone)"]
    return [title, *map(summarize_row, card["rows"])]


def observe_campaign(client):
    """Return each status, and each panel and card of the GM and the players, by a readable key."""
    views = {"GM": client.get_gm_view(), "players": client.get_player_view()}
    observations = {"clock": views["GM"]["board"]["clock"]}
    for panel in views["GM"]["board"]["panels"]:
        status = client.get_status(f"@{panel['id']}")
        observations[f"status {panel['name']}"] = summarize_status(status)
    for viewer, view in views.items():
        for panel in view["board"]["panels"]:
            observations[f"{viewer} panel {panel['name']}"] = summarize_panel(panel)
        for card in view["cards"]:
            observations[f"{viewer} card {card['id']}"] = summarize_card(card)
    return observations


def summarize_history(client):
    """Return the id, title and undone flag of each log entry on the newest page."""
    return [
        [entry["id"], format_message(entry["title"]), entry["undone"]]
        for entry in client.request("get_history")["lines"]
    ]


def get_panel_state(panel):
    conditions = [condition["kind"] for condition in panel["conditions"]]
    dice = {kind: die["now"] for kind, die in panel.get("dice", {}).items()}
    return {"tone": panel["tone"], "conditions": conditions, "dice": dice}


def get_card_state(card):
    rows = [[row["name"], row["tone"], row.get("roll")] for row in card["rows"]]
    return {"is_undone": card["undone"], "is_secret": card["secret"], "rows": rows}


def observe_state(client):
    """Like `observe_campaign`, with the ruleset and the history, and without any wording."""
    gm_view, player_view = client.get_gm_view(), client.get_player_view()
    observations = {
        "clock": gm_view["board"]["clock"],
        "ruleset": json.loads(client.request("export_ruleset")["text"]),
    }
    for panel in gm_view["board"]["panels"]:
        observations[f"status {panel['name']}"] = client.get_status(f"@{panel['id']}")
    for panel in player_view["board"]["panels"]:
        observations[f"players panel {panel['name']}"] = get_panel_state(panel)
    for viewer, view in (("GM", gm_view), ("players", player_view)):
        for card in view["cards"]:
            observations[f"{viewer} card {card['id']}"] = get_card_state(card)
    for entry in client.request("get_history")["lines"]:
        observations[f"action {entry['id']}"] = [entry["clock"], entry["session"], entry["undone"]]
    return observations
