"""Creates the stored documents of a Foundry world with a long history, by playing it in CPython."""

import json
from html import escape
from typing import Any

from bench.workload import iterate_campaign_commands
from py_rules.i18n.formatter import format_message
from py_rules.views.card_text import list_card_lines
from tests.fakes.foundry.builders import get_user_id
from tests.fakes.foundry.schema import derive_id
from tests.support.world_client import DCC_ACTOR_DATA, WorldClient

type Document = dict[str, Any]

STORE_ID = derive_id("store")
GM_ID = get_user_id("gm")
# The writer keeps the ids of this many requests.
PROCESSED_REQUEST_COUNT = 200


def create_message(number: int, lines: list[str], **fields: object) -> Document:
    content = f"<p>{'<br>'.join(map(escape, lines))}</p>"
    return {"_id": derive_id(f"message {number}"), "author": GM_ID, "content": content, **fields}


def create_other_messages(message_count: int) -> list[Document]:
    """Return chat messages that are not the module's."""
    return [
        create_message(number, [f"I search room {number}.", "Is the door trapped?"])
        for number in range(message_count)
    ]


def _create_card_message(views: Document, history_id: str) -> Document:
    gm_view, player_view = views["gm"], views["open"]
    flags = {
        "key": f"{history_id} {gm_view['id']}",
        "ledger": STORE_ID,
        "revision": gm_view["revision"],
        "refreshed": views["is_refreshed"],
        "gm": json.dumps(gm_view),
        "open": json.dumps(player_view),
    }
    lines = list(map(format_message, list_card_lines(player_view)))
    return create_message(gm_view["id"], lines, flags={"unnerved": flags})


def _create_archive_page(records: dict[str, str]) -> Document:
    keys = f" {' '.join(records)} "
    flags = {"keys": keys, "records": json.dumps(records)}
    return {"_id": derive_id(keys), "name": "Archive", "flags": {"unnerved": flags}}


def _create_store_entry(client: WorldClient, pages: list[Document]) -> Document:
    term = {
        "number": 1,
        "history": client.history_id,
        "records": {key: text for key, text in client.records.items() if text},
        "seen": [derive_id(f"request {number}") for number in range(PROCESSED_REQUEST_COUNT)],
    }
    flags = {"ledger": True, "entry": STORE_ID, "terms": {"term": term}}
    return {"_id": STORE_ID, "name": "History", "pages": pages, "flags": {"unnerved": flags}}


def create_played_documents(
    actors: list[Document], command_count: int
) -> dict[str, list[Document]]:
    """Return the documents by type, as they are after `command_count` commands for `actors`."""
    client = WorldClient("dcc", DCC_ACTOR_DATA)
    actors_by_uuid = {f"Actor.{actor['_id']}": actor for actor in actors}
    for uuid, actor in actors_by_uuid.items():
        client.add_actor(uuid, actor["type"], has_player_owner=True)
        client.actors[uuid]["name"] = actor["name"]
    views_by_card_id: dict[int, Document] = {}
    pages = []
    for command, dice in iterate_campaign_commands(command_count):
        response, _ = client.request_on_demand("run_command", command=command, dice=dice)
        views_by_card_id |= {views["gm"]["id"]: views for views in response["cards"]}
        if keys := response["keys_to_archive"]:
            pages.append(_create_archive_page({key: client.records[key] for key in keys}))
            client.records = {
                key: text for key, text in client.records.items() if text and key not in keys
            }
    return {
        "Actor": [
            actor | {"flags": {"unnerved": {"state": client.actors[uuid]["flag"]}}}
            for uuid, actor in actors_by_uuid.items()
        ],
        "JournalEntry": [_create_store_entry(client, pages)],
        "ChatMessage": [
            _create_card_message(views, client.history_id) for views in views_by_card_id.values()
        ],
    }
