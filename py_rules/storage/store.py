"""A table's records in memory, each stored as a JSON text under its key."""

from collections.abc import Iterable, Mapping, Sequence

from py_rules.i18n.message import Message
from py_rules.model import records
from py_rules.model.character import AnyCharacter
from py_rules.model.names import CharacterReference, NameIndex
from py_rules.model.records import AnyRecord
from py_rules.storage.codec import DecodeError, quote_invalid_json, serialize_json
from py_rules.storage.migrations import FIRST_FORMAT_VERSION, migrate_texts, read_format_version
from py_rules.storage.repair import (
    create_damaged_key,
    create_index,
    describe_damaged_record,
    describe_missing_record,
    recover_clock,
    summarize_problems,
)
from py_rules.storage.schema import deserialize_record, serialize_record

# These records are numerous and rarely read, so only their text is kept.
UNCACHED_PREFIXES = (records.UNDO_PREFIX, records.LOG_PREFIX)
# The start of `LogEntry.character_ids` in an entry's text.
CHARACTER_IDS_JSON = '"character_ids":["'


class ChangeSet:
    """The writes of one transaction. Each record is serialized at most once."""

    def __init__(self, changed_records: dict[str, AnyRecord]) -> None:
        self.records = changed_records
        """By key. None deletes the record."""
        self._texts: dict[str, str | None] = {}

    def get_text(self, key: str) -> str | None:
        if key not in self._texts:
            record = self.records[key]
            self._texts[key] = None if record is None else serialize_record(key, record)
        return self._texts[key]

    def get_texts(self) -> dict[str, str | None]:
        return {key: self.get_text(key) for key in self.records}

    def get_characters(self) -> dict[str, AnyCharacter | None]:
        """Return the changed characters by id. None is a removed character."""
        return {
            key.removeprefix(records.CHARACTER_PREFIX): record
            for key, record in self.records.items()
            if key.startswith(records.CHARACTER_PREFIX)
        }

    @property
    def has_settings(self) -> bool:
        return any(key.startswith(records.SETTINGS_PREFIX) for key in self.records)


class MemoryStore:
    """A `RecordStore` that holds every record."""

    def __init__(self, texts: Mapping[str, str]) -> None:
        # None marks a changed record, which is serialized only when its text is needed.
        self._texts: dict[str, str | None] = dict(texts)
        self._records: dict[str, AnyRecord] = {}
        self._valid_keys: set[str] = set()
        self._name_index: NameIndex | None = None
        self._characters: dict[str, AnyCharacter] = {}
        self._are_characters_sorted = False
        # The documents that migration or repair has changed, and the host has yet to store.
        self._unsaved_texts: dict[str, str | None] = {}
        self._problems: list[Message] = []
        self._open_table()
        character_keys = [key for key in self._texts if key.startswith(records.CHARACTER_PREFIX)]
        self._characters = {
            key: record for key in character_keys if (record := self.read_record(key))
        }

    def _open_table(self) -> None:
        """Migrate an older format, and rebuild a damaged index."""
        index_text = self._texts.get(records.INDEX_KEY)
        version = read_format_version(index_text)
        is_current = version == records.FORMAT_VERSION and self.read_record(records.INDEX_KEY)
        if is_current or not self._texts:
            return
        if not self.read_record(records.INDEX_KEY):
            if index_text is None:
                self.report_problem(describe_missing_record(records.INDEX_KEY))
            self.rebuild_index()
        # A step only adds what is absent, so a table of unknown format can take every step.
        self._migrate_table(version or FIRST_FORMAT_VERSION)

    def _list_keys(self) -> list[str]:
        return list(self._texts)

    def _migrate_table(self, version: int) -> None:
        for key, text in migrate_texts(self.get_texts(), version).items():
            self._replace_text(key, text)

    def _replace_text(self, key: str, text: str | None) -> None:
        self._records.pop(key, None)
        self._valid_keys.discard(key)
        self._unsaved_texts[key] = text
        if text is None:
            self._texts.pop(key, None)
        else:
            self._texts[key] = text

    def rebuild_index(self) -> None:
        index = create_index(self._list_keys(), self.read_record)
        self._replace_text(records.INDEX_KEY, serialize_record(records.INDEX_KEY, index))

    def report_problem(self, problem: Message) -> None:
        self._problems.append(problem)

    def set_aside(self, key: str) -> None:
        """Move a damaged document to a key under which it is kept but never read."""
        text = self._texts.get(key) or ""
        self._replace_text(key, None)
        self._keep_damaged_text(key, text)
        if key == records.CLOCK_KEY:
            clock = recover_clock(self.read_record)
            self._replace_text(key, serialize_record(key, clock))

    def _keep_damaged_text(self, key: str, text: str, character_name: str = "") -> None:
        self._replace_text(create_damaged_key(key, text), serialize_json(text))
        self.report_problem(describe_damaged_record(key, text, character_name))

    def take_problems(self) -> list[Message]:
        """Return what has been set aside or found missing since the last call."""
        problems, self._problems = self._problems, []
        return summarize_problems(problems)

    def take_unsaved_texts(self) -> dict[str, str | None]:
        """Return the documents that the host must store with its next writes, before those."""
        texts, self._unsaved_texts = self._unsaved_texts, {}
        return texts

    def get_texts(self) -> dict[str, str]:
        texts = {
            key: serialize_record(key, self._records[key]) if text is None else text
            for key, text in self._texts.items()
        }
        self._texts |= texts
        return texts

    def read_record(self, key: str) -> AnyRecord:
        """A damaged record is set aside, and then reads as absent."""
        record = self._records.get(key)
        if record is None and (text := self._texts.get(key)) is not None:
            try:
                record = deserialize_record(key, text)
            except DecodeError:
                self.set_aside(key)
                return self.read_record(key)
            self._valid_keys.add(key)
            if not key.startswith(UNCACHED_PREFIXES):
                self._records[key] = record
        return record

    def may_log_character(self, log_key: str, character_id: str) -> bool:
        """Searching the text is many times faster than decoding it. Format 1 has no ids."""
        text = self._texts.get(log_key) or ""
        return CHARACTER_IDS_JSON not in text or serialize_json(character_id) in text

    def validate_records(self) -> None:
        """Read each record that has not been validated yet, so that any damage is set aside."""
        for key in [key for key in self._texts if key not in self._valid_keys]:
            if not key.startswith(records.DAMAGED_PREFIX):
                self.read_record(key)
            elif (json_text := quote_invalid_json(self._texts[key] or "")) != self._texts[key]:
                self._replace_text(key, json_text)

    def prefetch_records(self, keys: Iterable[str]) -> None:
        """Every record is already in memory."""

    def resolve_character_id(self, character_id: str) -> str:
        return character_id

    def get_characters(self) -> Mapping[str, AnyCharacter]:
        if not self._are_characters_sorted:
            items = sorted(self._characters.items(), key=lambda item: item[1].sort_order)
            self._characters, self._are_characters_sorted = dict(items), True
        return self._characters

    def list_references(self) -> Sequence[CharacterReference]:
        return list(self.get_characters().values())

    def list_party_ids(self) -> list[str]:
        characters = self.get_characters().values()
        return [character.id for character in characters if not character.is_npc]

    def get_name_index(self) -> NameIndex:
        if self._name_index is None:
            self._name_index = NameIndex(self.list_references())
        return self._name_index

    def commit_changes(self, changes: ChangeSet) -> None:
        self._valid_keys.update(changes.records)
        for key, record in changes.records.items():
            if key.startswith(records.CHARACTER_PREFIX):
                self._index_character(key, record)
            if record is None:
                self._texts.pop(key, None)
                self._records.pop(key, None)
            elif key.startswith(UNCACHED_PREFIXES):
                self._texts[key] = changes.get_text(key)
            else:
                self._texts[key], self._records[key] = None, record

    def _index_character(self, key: str, after: AnyCharacter | None) -> None:
        before = self._characters.get(key)
        if not (before and after) or (before.name, before.group) != (after.name, after.group):
            self._name_index = None
        if after:
            self._characters[key] = after
            if not before or before.sort_order != after.sort_order:
                self._are_characters_sorted = False
        elif before:
            del self._characters[key]
