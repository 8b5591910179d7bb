"""Looks up a Roll20 game's tokens, and the sheet that each one uses."""

from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from py_rules.core.character_factory import split_name_suffix
from py_rules.model.character import AnyCharacter
from py_rules.model.names import normalize_name
from py_rules.model.tokens import TokenIdentity
from py_rules.parsing.text import clean_label

if TYPE_CHECKING:
    from py_rules.hosts import protocol

# Players cannot see the GM layer or the lighting layer, and take the map layer for scenery.
TOKEN_LAYER = "objects"
# Leaves room for a tag within the limit of a character's name.
MAX_NAME_LENGTH = 100


class Token(NamedTuple):
    id: str
    page_id: str
    source_id: str
    name: str
    is_on_token_layer: bool
    markers: list[str]
    controller_ids: tuple[str, ...]
    """Empty if the token represents a sheet, which overrides them."""


class SheetKey(NamedTuple):
    """Identifies a sheet by its source id or, if it was typed in or pasted, by its name."""

    source_id: str
    normalized_name: str = ""


def get_sheet_name(character: AnyCharacter, identity: TokenIdentity | None) -> str:
    own_name = identity.sheet_name if identity else split_name_suffix(character.name)[0]
    return character.last_imported_name or own_name


@lru_cache(maxsize=4096)
def _clean_token_name(text: str) -> str:
    return clean_label(text)[:MAX_NAME_LENGTH].rstrip()


def _create_token(page_id: str, data: protocol.GraphicData) -> Token:
    return Token(
        data["id"],
        page_id,
        data["source"],
        _clean_token_name(data["name"]),
        data["layer"] == TOKEN_LAYER,
        data["markers"].split(",") if data["markers"] else [],
        () if data["source"] else tuple(data["controller_ids"]),
    )


class TokenIndex:
    def __init__(
        self,
        snapshot: protocol.TokenSnapshot,
        journal: list[protocol.TokenSheet],
        characters: list[AnyCharacter],
        identities: dict[str, TokenIdentity],
    ) -> None:
        self.snapshot = snapshot
        self.tokens = {
            data["id"]: _create_token(page["id"], data)
            for page in snapshot["pages"]
            for data in page["tokens"]
        }
        # A page that is still loading has no tokens either.
        self.unloaded_page_ids = {page["id"] for page in snapshot["pages"] if not page["tokens"]}
        self.journal_names = {entry["source"]: entry["name"] for entry in journal}
        self._journal = journal
        self._keys_by_name: dict[str, SheetKey] = {}
        self._keys_by_token: dict[tuple[str, str], SheetKey | None] = {}
        self.character_ids: dict[SheetKey, list[str]] = {}
        self.keys_by_character: dict[str, SheetKey] = {}
        for character in characters:
            self.add_character(character, identities.get(character.id))

    def add_character(self, character: AnyCharacter, identity: TokenIdentity | None) -> None:
        name = normalize_name(get_sheet_name(character, identity))
        key = SheetKey(character.source_id) if character.source_id else SheetKey("", name)
        self._keys_by_name.setdefault(name, key)
        self.character_ids.setdefault(key, []).append(character.id)
        self.keys_by_character[character.id] = key

    def find_sheet_key(self, token: Token) -> SheetKey | None:
        """A token that represents no sheet uses the character or the sheet that has its name."""
        lookup = token.source_id, token.name
        if lookup not in self._keys_by_token:
            self._keys_by_token[lookup] = self._resolve_sheet_key(*lookup)
        return self._keys_by_token[lookup]

    def _resolve_sheet_key(self, source_id: str, token_name: str) -> SheetKey | None:
        if SheetKey(source_id) in self.character_ids:
            return SheetKey(source_id)
        if source_id in self.journal_names:  # its sheet may have been unreadable, and typed in
            typed_key = SheetKey("", normalize_name(self.journal_names[source_id]))
            return typed_key if typed_key in self.character_ids else SheetKey(source_id)
        if not (name := normalize_name(token_name)):
            return None
        return self._keys_by_name.get(name) or self._journal_keys.get(name) or SheetKey("", name)

    @cached_property
    def _journal_keys(self) -> dict[str, SheetKey | None]:
        """By normalized name. None if several sheets have it."""
        keys: dict[str, SheetKey | None] = {}
        for source_id, name in self.journal_names.items():
            normalized_name = normalize_name(name)
            keys[normalized_name] = None if normalized_name in keys else SheetKey(source_id)
        return keys

    @cached_property
    def controlled_keys(self) -> set[SheetKey | None]:
        """The sheets that a player controls, in the journal or through a token."""
        sources = (entry["source"] for entry in self._journal if entry["is_controlled"])
        tokens = (token for token in self.tokens.values() if token.controller_ids)
        return {self._resolve_sheet_key(source_id, "") for source_id in sources} | {
            self.find_sheet_key(token) for token in tokens
        }
