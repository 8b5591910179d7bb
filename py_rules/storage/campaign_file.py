"""A whole table as one versioned JSON text, with a header line and a line for each record."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from py_rules import limits
from py_rules.errors import UserError
from py_rules.model import records
from py_rules.model.records import JsonValue
from py_rules.storage.codec import DecodeError, parse_json, quote_invalid_json, serialize_json
from py_rules.storage.migrations import (
    FIRST_FORMAT_VERSION,
    read_stated_version,
    validate_format_version,
)
from py_rules.storage.repair import describe_missing_record, list_record_numbers
from py_rules.storage.store import MemoryStore

SIGNATURE_PATTERN = r'"unnerved"\s*:\s*"campaign"'
RECORD_LINE_PATTERN = r'"([\w/]+)":(.*?),?'


class Campaign(NamedTuple):
    store: MemoryStore
    name: str = ""


def is_campaign_text(text: object) -> bool:
    """Recognize a campaign file by its content, even a damaged one."""
    if not isinstance(text, str) or not text.lstrip("\ufeff \t\r\n").startswith("{"):
        return False
    return bool(re.search(SIGNATURE_PATTERN, text))


def serialize_campaign(campaign: Campaign) -> str:
    store = campaign.store
    store.validate_records()  # one that was never read may not be JSON, and would break the file
    header = {
        "format": records.FORMAT_VERSION,
        "name": campaign.name,
        # Lets the reader detect a missing character, and name them.
        "characters": {reference.id: reference.name for reference in store.list_references()},
    }
    return _join_campaign(header, store.get_texts())


def serialize_documents(texts: Mapping[str, str], name: str) -> str:
    """Write a campaign that cannot be opened, in its stored format and without validating it."""
    version = read_stated_version(texts.get(records.INDEX_KEY)) or FIRST_FORMAT_VERSION
    json_texts = {key: quote_invalid_json(text) for key, text in texts.items()}
    return _join_campaign({"format": version, "name": name}, json_texts)


def _join_campaign(header: Mapping[str, JsonValue], texts: Mapping[str, str]) -> str:
    lines = ",\n".join(f"{serialize_json(key)}:{text}" for key, text in sorted(texts.items()))
    header_text = serialize_json({"unnerved": "campaign", **header})
    return f'{header_text[:-1]},"documents":{{\n{lines}\n}}}}\n'


def parse_campaign(text: str) -> Campaign:
    """Read every record now. The store's problems say what was set aside or is missing."""
    if not isinstance(text, str):
        raise UserError("error.notText")
    if len(text) >= limits.CAMPAIGN_LENGTH:
        raise UserError("error.campaignLength", maximum=limits.CAMPAIGN_LENGTH // 1_000_000)
    try:
        header, texts = _split_campaign(text.removeprefix("\ufeff"))
        validate_format_version(header.get("format"))
    except DecodeError as error:
        raise UserError("error.damaged") from error
    store = MemoryStore(texts)
    store.validate_records()
    if texts:
        _repair_index(store, list(texts))
        _report_missing_records(store, set(texts), header.get("characters"))
    name = header.get("name")
    return Campaign(store, name[: limits.NAME_LENGTH] if isinstance(name, str) else "")


def _split_campaign(text: str) -> tuple[dict[str, JsonValue], dict[str, str]]:
    """Return the header, and the text of each record by key."""
    try:
        campaign = parse_json(text)
    except DecodeError:
        return _split_lines(text)
    if not isinstance(campaign, dict) or campaign.get("unnerved") != "campaign":
        raise UserError("error.notCampaign")
    if not isinstance(documents := campaign.get("documents"), dict):
        raise DecodeError("`documents` must be an object.")
    return campaign, {key: serialize_json(data) for key, data in documents.items()}


def _split_lines(text: str) -> tuple[dict[str, JsonValue], dict[str, str]]:
    """Read a file that is not valid JSON line by line, so that one bad line costs one record.

    A file that is cut short is rejected, because there is no telling what it has lost.
    """
    lines = [line.strip() for line in text.strip().split("\n")]
    if len(lines) < 3 or lines[-1] != "}}" or not is_campaign_text(lines[0]):
        raise DecodeError("The file does not have a campaign's header and last line.")
    texts = {}
    for line_number, line in enumerate(lines[1:-1], 2):
        if match := re.fullmatch(RECORD_LINE_PATTERN, line):
            texts[match[1]] = match[2]
        elif line:
            texts[f"line/{line_number}"] = line
    return parse_json(lines[0] + "}}"), texts


def _repair_index(store: MemoryStore, keys: list[str]) -> None:
    """Replace an index that is well-formed but contradicts the records."""
    index: records.TableIndex = store.read_record(records.INDEX_KEY)
    newest_card_id, newest_action_id = (
        max(list_record_numbers(keys, prefix), default=0)
        for prefix in (records.CARD_PREFIX, records.LOG_PREFIX)
    )
    if not (
        0 <= index.card_count - newest_card_id <= limits.STORED_CARDS
        and 0 <= index.action_count - newest_action_id <= limits.UNDOABLE_ACTIONS
        and list(index.undoable_ids) == sorted(set(index.undoable_ids))
        and all(0 < action_id <= index.action_count for action_id in index.undoable_ids)
    ):
        store.set_aside(records.INDEX_KEY)
        store.rebuild_index()


def _report_missing_records(store: MemoryStore, keys: set[str], names_by_id: JsonValue) -> None:
    index: records.TableIndex = store.read_record(records.INDEX_KEY)
    card_ids = index.stored_card_ids
    cards = filter(None, (store.read_record(records.get_card_key(card_id)) for card_id in card_ids))
    if not isinstance(names_by_id, dict):  # format 1 has no list, so use the newest row of each
        names_by_id = {
            character_id: card.title["key"] != "title.remove" and row.name
            for card in cards
            if not card.is_undone
            for character_id, row in card.rows.items()
        }
    names_by_key = {
        records.get_character_key(character_id): name
        for character_id, name in names_by_id.items()
        if isinstance(name, str)
    }
    expected_keys = [
        *names_by_key,
        *map(records.get_card_key, card_ids),
        *map(records.get_undo_key, index.undoable_ids),
        *map(records.get_log_key, index.undoable_ids),
    ]
    # A record that was set aside has been reported, now or when the file was written.
    damaged_keys = (key for key in keys if key.startswith(records.DAMAGED_PREFIX))
    keys |= {key.removeprefix(records.DAMAGED_PREFIX).rpartition("/")[0] for key in damaged_keys}
    for key in expected_keys:
        if key not in keys:
            store.report_problem(describe_missing_record(key, names_by_key.get(key, "")))
