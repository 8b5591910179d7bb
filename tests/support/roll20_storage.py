"""Decodes the Roll20 extension's storage without a browser."""

import base64
import json
import zlib

from tests.support.paths import FIXTURES


def decode_table(storage, game_id):
    """Return the documents of the game's table, by key."""
    documents = {}
    for shard_key in storage[f"table/{game_id}"]["shelves"]:
        documents |= json.loads(zlib.decompress(base64.b64decode(storage[shard_key])))
    return documents


def read_fixture_documents():
    """Return the documents of the table that version 1.0.0 stored."""
    fixture = json.loads((FIXTURES / "format-1/roll20-storage.json").read_bytes())
    return decode_table(fixture["storage"], fixture["game"]["id"])
