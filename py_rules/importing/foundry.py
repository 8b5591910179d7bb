"""Dispatch the actor in a Foundry "Export Data" file to the parser for its game system."""

from py_rules.errors import UserError
from py_rules.importing.sheet_types import AnyParsedCharacter
from py_rules.parsing.field_reader import FieldReader
from py_rules.parsing.json_values import JsonObject, get_object, get_string
from py_rules.parsing.text import clean_label, clean_name

_NON_CHARACTER_TYPES = ("party", "group", "_template")


def parse_actor(actor: JsonObject) -> AnyParsedCharacter:
    """Parse an actor of the DCC system as DCC, and an actor of any other system as Risus."""
    name = clean_name(get_string(actor, "name"))
    actor_type = get_string(actor, "type").lower()
    if not name:
        raise UserError("sheet.error.nameless_export")
    if actor_type in _NON_CHARACTER_TYPES:
        raise UserError("sheet.error.json_unknown", text=name)
    if "system" not in actor:
        actor = {**actor, "system": actor["data"]}  # The key is `data` before Foundry V10.

    reader, is_npc = FieldReader(name), actor_type == "npc"
    character: AnyParsedCharacter
    if "lck" in get_object(actor, "system", "abilities") or _get_system_id(actor) == "dcc":
        from py_rules.mechanics.dcc.parsers import foundry as dcc_foundry

        character = dcc_foundry.parse_exported_actor(reader, actor, is_npc=is_npc)
    else:
        from py_rules.mechanics.risus.parsers import foundry as risus_foundry

        character = risus_foundry.parse_exported_actor(reader, actor, is_npc=is_npc)
    return character._replace(source_id=_get_source_id(actor))


def _get_export_source(actor: JsonObject) -> JsonObject:
    """Return the export metadata, which is in `_stats` since Foundry V13 and in `flags` before."""
    return get_object(actor, "_stats", "exportSource") or get_object(actor, "flags", "exportSource")


def _get_system_id(actor: JsonObject) -> str:
    export_source = _get_export_source(actor)
    return (
        get_string(export_source, "systemId")
        or get_string(export_source, "system")
        or get_string(actor, "_stats", "systemId")
    )


def _get_source_id(actor: JsonObject) -> str:
    # Exporting clears `_id`. Only data copied from a world or a compendium pack still has it.
    actor_id = get_string(actor, "_id")
    exported_uuid = get_string(_get_export_source(actor), "uuid")
    uuid = clean_label(exported_uuid or (actor_id and f"Actor.{actor_id}"))
    return uuid and f"foundry:{uuid}"
