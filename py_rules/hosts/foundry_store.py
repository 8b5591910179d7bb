"""A `RecordStore` over the part of a Foundry world that a request supplied."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from py_rules import limits
from py_rules.core.transaction import read_valid_characters
from py_rules.hosts.character_copy import create_copy
from py_rules.hosts.foundry_actors import ActorClassification, ActorIndex, RosterEntry
from py_rules.hosts.foundry_flag import (
    get_flag_origin,
    merge_characters,
    migrate_flag,
    read_character,
)
from py_rules.hosts.foundry_history import add_history_id, unlink_foreign_cards
from py_rules.hosts.name_tags import TaggedNameIndex
from py_rules.i18n.message import create_message
from py_rules.model import records
from py_rules.model.character import AnyCharacter
from py_rules.model.clock import Clock
from py_rules.model.names import NameIndex
from py_rules.model.records import AnyRecord
from py_rules.storage.codec import DecodeError, serialize_json
from py_rules.storage.migrations import UNMIGRATED_PREFIXES, JsonObject, parse_documents
from py_rules.storage.repair import create_damaged_key
from py_rules.storage.schema import create_damage_error
from py_rules.storage.store import MemoryStore

if TYPE_CHECKING:
    from py_rules.hosts.foundry_protocol import ActorData, WorldSnapshot

# As a missing key, this requests `WorldSnapshot.record_keys`.
KEY_LIST_KEY = "*"


class MissingRecordsError(Exception):
    """The request cannot finish until the host has supplied the records with these keys."""

    def __init__(self, keys: list[str]) -> None:
        self.keys = keys


class WorldStore(MemoryStore):
    def __init__(self, world: WorldSnapshot) -> None:
        self.world = world
        self.actor_index = ActorIndex(world)
        self.outdated_ids: list[str] = []
        """The characters to write, because their flag was migrated, copied, merged or set aside."""
        self.merged_token_ids: list[str] = []
        """The tokens whose flag is now part of their base actor's, and must be deleted."""
        self.has_migrated = False
        self._old_documents: JsonObject = {}
        actor_keys = map(records.get_character_key, world["actors"])
        self._supplied_keys = {records.CLOCK_KEY, *world["records"], *actor_keys}
        if not world["records"].get(records.INDEX_KEY) and world.get("record_keys") != []:
            self._list_keys()  # other records distinguish a lost index from a new world
        super().__init__({key: text for key, text in world["records"].items() if text})
        self._records[records.CLOCK_KEY] = Clock(world["clock"])

    def _list_keys(self) -> list[str]:
        """Also load every record that a migration or a new index reads."""
        if (keys := self.world.get("record_keys")) is None:
            raise MissingRecordsError([KEY_LIST_KEY])
        needed_keys = [key for key in keys if not key.startswith(UNMIGRATED_PREFIXES)]
        needed_keys += map(records.get_character_key, self.actor_index.flagged_ids)
        if missing_keys := [key for key in needed_keys if key not in self._supplied_keys]:
            raise MissingRecordsError(missing_keys)
        return keys

    def _migrate_table(self, version: int) -> None:
        """Flags are migrated now, while the cards that say which sources are secret are at hand."""
        self._list_keys()
        self._old_documents = parse_documents(self.get_texts())
        super()._migrate_table(version)
        self.get_characters()
        self.has_migrated = True

    def prefetch_records(self, keys: Iterable[str]) -> None:
        missing_keys = [
            needed_key
            for key in keys
            for needed_key in (key, *self._token_keys.get(key, ()))
            if needed_key not in self._supplied_keys and not self._is_new_card(needed_key)
        ]
        if missing_keys:
            raise MissingRecordsError(missing_keys)

    @cached_property
    def _token_keys(self) -> dict[str, list[str]]:
        """For a character's key, the keys of the tokens that are read with its actor."""
        identities, token_keys = self.actor_index.identities, {}
        for character_id in {*identities.scene_tokens, *identities.redundant_flag_ids}:
            actor_ids = {identities.get_sheet_id(character_id)} - {character_id}
            actor_ids.update(identities.redundant_flag_ids.get(character_id, ()))
            if actor_ids:
                key = records.get_character_key(character_id)
                token_keys[key] = sorted(map(records.get_character_key, actor_ids))
        return token_keys

    def resolve_character_id(self, character_id: str) -> str:
        identities = self.actor_index.identities
        if character_id in identities.character_ids:
            return identities.character_ids[character_id]
        self.prefetch_records([records.get_character_key(character_id)])
        actor = self.world["actors"][character_id]
        token = actor and actor["token"]
        return identities.get_character_id(token) if token else character_id

    def resolve_character_ids(self, actor_ids: Sequence[str]) -> list[str]:
        """Return the character of each of `actor_ids`, with one round trip for all."""
        known_ids = self.actor_index.identities.character_ids
        self.prefetch_records(
            records.get_character_key(known_ids.get(actor_id, actor_id)) for actor_id in actor_ids
        )
        return list(map(self.resolve_character_id, actor_ids))

    def get_sheet_actor(self, character_id: str) -> ActorData | None:
        """Return the actor or token that has the character's current sheet."""
        actors = self.world["actors"]
        actor = actors[character_id]
        return actor and (actors[self.actor_index.identities.get_sheet_id(character_id)] or actor)

    def list_keys_for_commit(self) -> list[str]:
        """Return the unsupplied records that, going by the index, the next commit will read."""
        index = self.read_record(records.INDEX_KEY) or records.TableIndex()
        keys, card_ids = [], list(index.waiting_card_ids)
        if len(index.undoable_ids) >= limits.UNDOABLE_ACTIONS:
            keys.append(records.get_undo_key(index.undoable_ids[0]))
        if index.card_count >= limits.STORED_CARDS:
            card_ids.append(index.card_count + 1 - limits.STORED_CARDS)
        keys += map(records.get_card_key, card_ids)
        return [key for key in keys if key not in self._supplied_keys]

    def _is_new_card(self, key: str) -> bool:
        if not key.startswith(records.CARD_PREFIX):
            return False
        index = self.read_record(records.INDEX_KEY) or records.TableIndex()
        return int(key.removeprefix(records.CARD_PREFIX)) > index.card_count

    def read_record(self, key: str) -> AnyRecord:
        if key not in self._records:
            self.prefetch_records([key])
            character_id = key.removeprefix(records.CHARACTER_PREFIX)
            actor = self.world["actors"][character_id] if character_id != key else None
            # A token that is its base actor's character has no record of its own.
            if actor and self.resolve_character_id(character_id) == character_id:
                self._records[key] = self._read_character(character_id, actor)
        return super().read_record(key)

    def _upgrade_flag(self, text: str | None) -> str | None:
        """Return the flag in the current format, citing only cards of this history."""
        history_id, migrated_text = (
            self.world["history_id"],
            migrate_flag(text, self._old_documents),
        )
        # Format 1 names no history. Its flags belong to this one only if they are migrated with it.
        if migrated_text != text and self._old_documents:
            return add_history_id(migrated_text, history_id)
        return unlink_foreign_cards(migrated_text, history_id)

    def _read_character(self, character_id: str, actor: ActorData) -> AnyCharacter:
        identities, stored_flag = self.actor_index.identities, actor["flag"]
        sheet_actor = self.get_sheet_actor(character_id) or actor
        classification = self.actor_index.classify_actor(character_id, actor)
        character = self._read_flag(character_id, actor, sheet_actor, classification)
        origin = get_flag_origin(actor["flag"] and stored_flag, character_id, identities)
        if origin == "copied":
            character = create_copy(character)
        token_ids = identities.redundant_flag_ids.get(character_id, [])
        for token_id in token_ids:
            if token_actor := self.world["actors"][token_id]:
                token_flag = token_actor["flag"] or ""
                other = self._read_flag(character_id, token_actor, sheet_actor, classification)
                character = merge_characters(character, other)
                self._keep_merged_flag(token_id, token_flag, character.name)
        if actor["flag"] != stored_flag or origin != "own" or token_ids:
            self.outdated_ids.append(character_id)
        return character

    def _read_flag(
        self,
        character_id: str,
        actor: ActorData,
        sheet_actor: ActorData,
        classification: ActorClassification,
    ) -> AnyCharacter:
        """A damaged flag is set aside, and the character starts again without its state."""
        system, stored_flag = self.world["system"], actor["flag"]
        try:
            actor["flag"] = self._upgrade_flag(stored_flag)
            return read_character(system, character_id, actor, sheet_actor, classification)
        except DecodeError:
            actor["flag"] = None
        try:
            character = read_character(system, character_id, actor, sheet_actor, classification)
        except DecodeError as error:  # the damage is in the sheet or the base actor
            raise create_damage_error(actor["name"]) from error
        key = records.get_character_key(character_id)
        self._keep_damaged_text(key, stored_flag or "", actor["name"])
        return character

    def _keep_merged_flag(self, token_id: str, flag: str, character_name: str) -> None:
        """Storing the text also makes the merge a pending write, which is completed if it fails."""
        key = create_damaged_key(records.get_character_key(token_id), flag)
        self._replace_text(key, serialize_json(flag))
        self.merged_token_ids.append(token_id)
        self.report_problem(create_message("problem.mergedToken", name=character_name))

    def read_valid_characters(self, character_ids: Iterable[str]) -> dict[str, AnyCharacter]:
        characters = read_valid_characters(self, character_ids, self.read_record)
        return {character.id: character for character in characters}

    @cached_property
    def _flagged_characters(self) -> dict[str, AnyCharacter]:
        characters = self.read_valid_characters(self.actor_index.flagged_ids).values()
        return {records.get_character_key(character.id): character for character in characters}

    @cached_property
    def _roster(self) -> list[RosterEntry]:
        # A flag may override the group.
        characters = self._flagged_characters.values()
        return self.actor_index.list_roster(
            {character.id: character.group for character in characters}
        )

    @cached_property
    def _tagged_name_index(self) -> NameIndex:
        return TaggedNameIndex(self._roster)

    def get_name_index(self) -> NameIndex:
        return self._tagged_name_index

    def list_references(self) -> Sequence[RosterEntry]:
        return self._roster

    def get_characters(self) -> dict[str, AnyCharacter]:
        return self._flagged_characters

    def list_party_ids(self) -> list[str]:
        return list(self.actor_index.party_ids)
