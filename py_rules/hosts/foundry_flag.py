"""Converts between a character and a Foundry actor: its own data, and the module's one flag."""

import json
from contextlib import suppress
from functools import lru_cache
from typing import TYPE_CHECKING, Literal

from py_rules.hosts.foundry_actors import ActorClassification
from py_rules.hosts.foundry_identity import IdentityIndex
from py_rules.mechanics.registry import MECHANICS
from py_rules.model import records
from py_rules.model.character import AnyCharacter
from py_rules.model.combat import is_out_of_hit_points
from py_rules.model.records import AnyRecord
from py_rules.model.stored_names import get_stored_names
from py_rules.queries.status import create_status
from py_rules.storage.codec import (
    DecodeError,
    TypeForm,
    encode_value,
    get_defaults,
    parse_json,
    serialize_json,
)
from py_rules.storage.migrations import JsonObject, migrate_character, validate_format_version
from py_rules.storage.paths import get_parts
from py_rules.storage.schema import decode_record
from py_rules.views.projection import PlayerProjection

if TYPE_CHECKING:
    from py_rules.hosts.foundry_protocol import ActorData

# The stored names of the character's fields that the flag holds, in addition to `state`.
FLAG_FIELDS = ("group", "player", "immune", "immune_until", "note", "last_check", "lifted_check")
# Those that an unlinked token inherits from its base actor.
INHERITED_FIELDS = ("group", "immune", "immune_until")
# The keys of a flag that Python reads. The others are derived, for clients.
READ_KEYS = ("format", "record", "id", "copy", "stamp")
# Every request reads every flagged actor, and a command is one request for each batch of dice.
# The caches are by content, so nothing in them can be stale.
CACHE_SIZE = 1024


@lru_cache(CACHE_SIZE)
def _parse_flag(text: str | None) -> JsonObject:
    """The result is shared, and must not be modified."""
    if not text:
        return {"format": records.FORMAT_VERSION, "record": {}}
    flag: JsonObject = parse_json(text)
    validate_format_version(flag.get("format") if isinstance(flag, dict) else None)
    record = flag.get("record")
    if not (isinstance(record, dict) and isinstance(record.get("state", {}), dict)):
        raise DecodeError("`record` and `record.state` must be objects.")
    return {key: flag[key] for key in READ_KEYS if key in flag}


def migrate_flag(text: str | None, table_documents: JsonObject) -> str | None:
    """Return the flag in the current format. `table_documents` are those that a step may need."""
    if not text or _parse_flag(text)["format"] == records.FORMAT_VERSION:
        return text
    flag = parse_json(text)
    migrate_character(flag["record"], table_documents, flag["format"])
    return serialize_json(flag | {"format": records.FORMAT_VERSION})


def _parse_base_record(base_flag: str | None) -> JsonObject:
    """No format has changed what a token inherits. A damaged flag is reported for its own actor."""
    with suppress(DecodeError):
        base_record: JsonObject = _parse_flag(base_flag)["record"]
        return base_record
    return {}


def _get_inherited_values(system: str, base_flag: str | None, default_group: str) -> JsonObject:
    """Return the values that apply while the actor's own flag has none."""
    base_record = _parse_base_record(base_flag)
    base_state = base_record.get("state", {})
    trait_names = (path.removeprefix("state.") for path in MECHANICS[system].trait_paths)
    return {
        "group": default_group,
        **{name: base_record[name] for name in INHERITED_FIELDS if name in base_record},
        "state": {name: base_state[name] for name in trait_names if name in base_state},
    }


def is_down(system: str, actor: ActorData) -> bool:
    """Risus has no hit points, whatever the world's game system stores."""
    return system == "dcc" and is_out_of_hit_points(*actor["hit_points"])


def read_character(
    system: str,
    character_id: str,
    actor: ActorData,
    sheet_actor: ActorData,
    classification: ActorClassification,
) -> AnyCharacter:
    """Raise `DecodeError` if the actor's flag, which must be in the current format, is damaged."""
    return _decode_character(
        system,
        character_id,
        classification,
        sheet=_parse_sheet(system, serialize_json(sheet_actor["data"])),
        flag=actor["flag"],
        base_flag=actor["base_flag"],
        is_dead=sheet_actor["is_dead"],
        has_no_hit_points=is_down(system, sheet_actor),
    )


@lru_cache(CACHE_SIZE)
def _parse_sheet(system: str, data_json: str) -> AnyRecord:
    return MECHANICS[system].edits.parse_live_actor(json.loads(data_json))


@lru_cache(CACHE_SIZE)
def _decode_character(
    system: str,
    character_id: str,
    classification: ActorClassification,
    *,
    sheet: AnyRecord,
    flag: str | None,
    base_flag: str | None,
    is_dead: bool,
    has_no_hit_points: bool,
) -> AnyCharacter:
    record = _parse_flag(flag)["record"]
    inherited = _get_inherited_values(system, base_flag, classification.default_group)
    data = {
        **inherited,
        **{name: record[name] for name in FLAG_FIELDS if name in record},
        "id": character_id,
        "system": system,
        "name": classification.name,
        "seat": classification.sort_order,
        "npc": classification.is_npc,
        "dead": is_dead,
        "down": has_no_hit_points,
        "hidden": classification.is_hidden,
        "sheet": encode_value(sheet),
        "state": inherited["state"] | record.get("state", {}),
    }
    character: AnyCharacter = decode_record(records.get_character_key(character_id), data)
    return character


def get_flag_origin(
    text: str | None, actor_id: str, identities: IdentityIndex
) -> Literal["own", "copied", "moved"]:
    """Return how the flag came to be on the actor `actor_id`.

    A flag names the actor that it was written for. While that one exists, any other actor with the
    flag is a copy. Format 1 played such a copy with its conditions, so there it keeps them.
    """
    flag = _parse_flag(text)
    if flag.get("copy"):  # set by the client that created the actor
        return "copied"
    if (original_id := str(flag.get("id", actor_id))) == actor_id:
        return "own"
    return "copied" if flag["format"] > 1 and original_id in identities.existing_ids else "moved"


def merge_characters(character: AnyCharacter, other: AnyCharacter) -> AnyCharacter:
    """Return `character` with the state and the fields that the flag of `other` adds."""
    immunity_source = character if character.immunity else other
    return character._replace(
        state=MECHANICS[character.system].merge_states(character.state, other.state),
        group=character.group or other.group,
        immunity=immunity_source.immunity,
        immune_until=immunity_source.immune_until,
        note=character.note
        if other.note in character.note
        else f"{character.note} {other.note}".strip(),
    )


def _encode_overrides(
    record: AnyRecord, stored_names: tuple[str, ...], inherited: JsonObject
) -> JsonObject:
    """Return the named values of `record` that differ from the inherited value or the default."""
    record_type: TypeForm = type(record)
    values, defaults = get_parts(record), get_defaults(record_type) or {}
    return {
        name: encode_value(values[name])
        for name in stored_names
        if (
            encode_value(values[name]) != inherited[name]
            if name in inherited
            else values[name] != defaults[name]
        )
    }


def serialize_flag(
    projection: PlayerProjection,
    character: AnyCharacter,
    actor: ActorData,
    default_group: str,
    write_id: str | None,
) -> str | None:
    """Return the flag's text, or None if there is nothing to store.

    `write_id` is given if this write also changes the sheet.
    """
    mechanic, state = MECHANICS[character.system], character.state
    inherited = _get_inherited_values(character.system, actor["base_flag"], default_group)
    record = _encode_overrides(character, FLAG_FIELDS, inherited)
    if state_overrides := _encode_overrides(
        state, get_stored_names(type(state)), inherited["state"]
    ):
        record["state"] = state_overrides
    if not (record or write_id):
        return None
    projected, panel = projection.get_character(character), projection.create_owner_panel(character)
    return serialize_json(
        {
            "format": records.FORMAT_VERSION,
            "id": character.id,
            "stamp": write_id or _parse_flag(actor["flag"]).get("stamp"),
            "record": record,
            # The rest is `DerivedFlag`.
            "panel": panel and {**panel, "facts": [], "seat": 0},
            "status": projected and create_status(projected),
            "marks": mechanic.views.list_status_icons(projected) if projected else [],
            "chain": mechanic.views.dice_chain if panel else (),
            "wake": mechanic.get_next_event_time(character),
            **mechanic.get_roll_effects(character),
        }
    )
