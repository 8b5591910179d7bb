"""Maps each key to its record type, and validates a stored record against it."""

from py_rules.errors import UserError, truncate_input
from py_rules.mechanics.registry import MECHANICS
from py_rules.model import records
from py_rules.model.card import Card
from py_rules.model.chat import ChatState
from py_rules.model.clock import Clock
from py_rules.model.combat import PromptState
from py_rules.model.records import AnyRecord, JsonValue
from py_rules.model.sessions import RecapArchive, SessionList
from py_rules.model.tokens import TokenTable
from py_rules.storage.codec import (
    DecodeError,
    TypeForm,
    decode_value,
    encode_value,
    parse_json,
    serialize_json,
)

# By key prefix, and then by system. "" is for a record that belongs to neither mechanic.
RECORD_TYPES: dict[str, dict[str, TypeForm]] = {
    records.INDEX_KEY: {"": records.TableIndex},
    records.CLOCK_KEY: {"": Clock},
    records.PROMPT_STATE_KEY: {"": PromptState},
    records.CHAT_KEY: {"": ChatState},
    records.SESSIONS_KEY: {"": SessionList},
    records.TOKENS_KEY: {"": TokenTable},
    records.RECAP_PREFIX: {"": RecapArchive},
    records.UNDO_PREFIX: {"": records.UndoRecord},
    records.LOG_PREFIX: {"": records.LogEntry},
    records.CHARACTER_PREFIX: {
        system: mechanic.character_type for system, mechanic in MECHANICS.items()
    },
    records.CARD_PREFIX: {
        "": Card[None, None],
        **{system: mechanic.card_type for system, mechanic in MECHANICS.items()},
    },
    records.SETTINGS_PREFIX: {
        system: mechanic.settings_type for system, mechanic in MECHANICS.items()
    },
}


def create_damage_error(location: str) -> UserError:
    return UserError("error.damagedPart", part=truncate_input(location))


def get_record_type(key: str, system: object) -> TypeForm:
    """`system` is the record's field of that name, or "" if it has none."""
    head, separator, tail = key.partition("/")
    prefix = head + separator
    system = tail if prefix == records.SETTINGS_PREFIX else system
    if not (isinstance(system, str) and system in RECORD_TYPES.get(prefix, ())):
        raise DecodeError(f"No record type for key {key!r}.")
    return RECORD_TYPES[prefix][system]


def is_consistent_record(key: str, record: AnyRecord) -> bool:
    """Check the constraints between the fields of a decoded record, and between it and `key`."""
    if key.startswith(records.CHARACTER_PREFIX):
        is_valid_state = MECHANICS[record.system].is_valid_state(record.state)
        return is_valid_state and key == records.get_character_key(record.id)
    if key.startswith(records.CARD_PREFIX):
        is_waiting_without_check = record.parameters is None and record.waiting_ids
        return key == records.get_card_key(record.id) and not is_waiting_without_check
    if key.startswith(records.SETTINGS_PREFIX):
        return MECHANICS[key.removeprefix(records.SETTINGS_PREFIX)].is_valid_settings(record)
    if key.startswith(records.UNDO_PREFIX):
        return all(changed.startswith(records.UNDOABLE_PREFIXES) for changed in record.changes)
    return True


def decode_record(key: str, data: JsonValue) -> AnyRecord:
    """Decode `data`, which is in the current format. Raise `DecodeError` if it is invalid."""
    if type(data) is not dict:
        raise DecodeError(f"Record {key!r} must be an object, got {type(data).__name__}.")
    record = decode_value(get_record_type(key, data.get("system", "")), data)
    if not is_consistent_record(key, record):
        raise DecodeError(f"Record {key!r} has inconsistent fields.")
    return record


def deserialize_record(key: str, text: str) -> AnyRecord:
    data = parse_json(text)
    if key == records.INDEX_KEY and type(data) is dict:
        data.pop("format", None)
    return decode_record(key, data)


def serialize_record(key: str, record: AnyRecord) -> str:
    data = encode_value(record)
    # The index states the format of the whole table.
    return serialize_json(
        {"format": records.FORMAT_VERSION, **data} if key == records.INDEX_KEY else data
    )
