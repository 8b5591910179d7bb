"""Upgrades a table from an older stored format.

A table is migrated as a whole when it is opened, because a step may need other records. To change
the format, increase `records.FORMAT_VERSION` and add a step to `migrate_texts` and to
`migrate_character`.
"""

from collections.abc import Mapping
from contextlib import suppress

from py_rules.errors import UserError
from py_rules.model import records
from py_rules.model.records import JsonValue
from py_rules.storage.codec import DecodeError, parse_json, serialize_json

FIRST_FORMAT_VERSION = 1
UNMIGRATED_PREFIXES = (records.LOG_PREFIX, records.DAMAGED_PREFIX)

type JsonObject = dict[str, JsonValue]


def validate_format_version(version: object) -> int:
    """Raise `UserError` for a newer format, and `DecodeError` for one that never existed."""
    if type(version) is not int or version < FIRST_FORMAT_VERSION:
        raise DecodeError("`format` must be a positive integer.")
    if version > records.FORMAT_VERSION:
        raise UserError("error.newer", version=version, known=records.FORMAT_VERSION)
    return version


def read_stated_version(index_text: str | None) -> int | None:
    """Return the format that the index states, or None if it is missing or damaged."""
    with suppress(DecodeError):
        index = parse_json(index_text or "")
        version = index.get("format") if type(index) is dict else None
        if type(version) is int and version >= FIRST_FORMAT_VERSION:
            return version
    return None


def read_format_version(index_text: str | None) -> int | None:
    """Like `read_stated_version`, but raise `UserError` for a newer format."""
    version = read_stated_version(index_text)
    return version and validate_format_version(version)


def parse_documents(texts: Mapping[str, str]) -> JsonObject:
    """Return the documents that a step may read, unvalidated. No step reads the log."""
    documents = {}
    for key, text in texts.items():
        if not key.startswith(UNMIGRATED_PREFIXES):
            with suppress(DecodeError):  # it is set aside when it is read
                documents[key] = parse_json(text)
    return documents


def migrate_texts(texts: Mapping[str, str], version: int) -> dict[str, str]:
    """Return the documents that change."""
    from py_rules.storage import format_1  # needed once for each table

    documents = parse_documents(texts)
    if version < 2:
        format_1.upgrade_table(documents)
    if type(index := documents.get(records.INDEX_KEY)) is dict:
        index["format"] = records.FORMAT_VERSION
    new_texts = {key: serialize_json(data) for key, data in documents.items()}
    return {key: text for key, text in new_texts.items() if text != texts[key]}


def migrate_character(character: JsonObject, table_documents: JsonObject, version: int) -> None:
    """Upgrade, in place, a character that is stored apart from `table_documents`."""
    from py_rules.storage import format_1

    if version < 2:
        format_1.upgrade_character(character, table_documents)
