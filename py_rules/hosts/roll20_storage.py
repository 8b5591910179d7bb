"""The extension compresses several documents into each shard, and a shard can be damaged."""

from collections.abc import Mapping

from py_rules.model import records
from py_rules.storage.store import MemoryStore

# web/roll20/panel/shards.js passes an undecodable shard as one document with this key suffix.
UNREADABLE_KEY_SUFFIX = "?"


def set_aside_unreadable_shards(store: MemoryStore, documents: Mapping[str, str]) -> None:
    """Nothing refers to these keys, so the damage would otherwise go unreported until an export."""
    for key in documents:
        if key.endswith(UNREADABLE_KEY_SUFFIX) and not key.startswith(records.DAMAGED_PREFIX):
            store.read_record(key)
