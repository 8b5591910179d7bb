"""Decides which character each Roll20 token is.

Every token of a player character is that character. A token of an NPC is a character of its own,
created when a command first addresses a token of that sheet on that page.
"""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress

from py_rules.core.character_factory import CharacterFactory
from py_rules.core.transaction import Transaction
from py_rules.hosts.character_copy import create_copy
from py_rules.hosts.roll20_token_index import SheetKey, Token, TokenIndex, get_sheet_name
from py_rules.mechanics.registry import MECHANICS
from py_rules.model import records
from py_rules.model.character import AnyCharacter
from py_rules.model.tokens import TokenIdentity, TokenLink, TokenTable
from py_rules.storage.codec import DecodeError
from py_rules.storage.schema import deserialize_record, serialize_record

# Roll20 gives a pasted token a new id. For this long, a token without our markers can succeed one.
PASTE_SECONDS = 120
# Of the tokens that were deleted before that, this many can still be restored or pasted.
MAX_DELETED_LINKS = 100


def _get_kind(token: Token | TokenLink) -> str:
    """Return what a token has in common with its copies."""
    return token.source_id or token.name


def _create_link(token: Token) -> TokenLink:
    link = TokenLink(token.page_id, token.source_id, token.name, token.is_on_token_layer)
    return link._replace(controller_ids=token.controller_ids)


def _has_employer(character: AnyCharacter) -> bool:
    return bool(MECHANICS[character.system].get_employer_id(character))


class TokenLinker:
    """Edits copies of the stored links and identities, and writes characters to `transaction`."""

    def __init__(self, transaction: Transaction, index: TokenIndex, stored: TokenTable) -> None:
        self._transaction = transaction
        self._index = index
        self._stored = stored
        self._removed_characters = dict(stored.removed_characters)
        self.links = dict(stored.links)
        self.identities = dict(stored.identities)

    def find_character(self, token_id: str) -> AnyCharacter | None:
        link = self.links.get(token_id)
        return self._transaction.find_character(link.character_id) if link else None

    def group_links(self) -> dict[str, list[TokenLink]]:
        """Return the links of the tokens that exist, by character id."""
        links_by_character: dict[str, list[TokenLink]] = {}
        for link in self.links.values():
            if link.character_id and link.deletion_time is None:
                links_by_character.setdefault(link.character_id, []).append(link)
        return links_by_character

    def follow_tokens(self) -> None:
        """Apply what has been moved, renamed, deleted, pasted or restored since the last call."""
        index = self._index
        for token_id, link in self.links.items():
            if token := index.tokens.get(token_id):
                self.links[token_id] = self._update_link(link, token)
            elif link.deletion_time is None and link.page_id not in index.unloaded_page_ids:
                self.links[token_id] = link._replace(deletion_time=index.snapshot["time"])
        self._link_pasted_tokens()
        linked_ids = set(self.group_links())
        for token_id, link in self.links.items():
            if link.deletion_time is not None:
                continue
            character_id = link.character_id
            if link.origin_id and link.origin_id not in linked_ids:
                linked_ids.add(character_id := link.origin_id)
                self.links[token_id] = link._replace(character_id=character_id, origin_id="")
            if character_id in self._removed_characters:
                self.restore_character(character_id)

    @staticmethod
    def _update_link(link: TokenLink, token: Token) -> TokenLink:
        if token.source_id != link.source_id:
            link = link._replace(source_id=token.source_id, character_id="", origin_id="")
        return link._replace(
            page_id=token.page_id,
            name=token.name,
            is_on_token_layer=token.is_on_token_layer,
            deletion_time=None,
            is_paste_declined=False,
            controller_ids=token.controller_ids,
        )

    def _link_pasted_tokens(self) -> None:
        """A pasted token has its original's markers, so those that we set there are ours here."""
        seen_ids = {page_id: set(ids) for page_id, ids in self._stored.seen_token_ids.items()}
        kinds = set(map(_get_kind, self.links.values()))
        new_tokens = [
            token
            for token in self._index.tokens.values()
            if token.page_id in seen_ids
            and _get_kind(token) in kinds
            and token.id not in seen_ids[token.page_id]
            and token.id not in self.links
        ]
        if not new_tokens:
            return
        own_markers: dict[str, set[str]] = {}
        originals: dict[tuple[str, str, frozenset[str]], list[str]] = {}
        for token_id, link in sorted(
            self.links.items(), key=lambda item: not item[1].deletion_time
        ):
            own_markers.setdefault(_get_kind(link), set()).update(link.markers)
            if link.character_id and (link.markers or link.deletion_time):
                lookup = link.source_id, link.name, frozenset(link.markers)
                originals.setdefault(lookup, []).append(token_id)
        for token in new_tokens:
            markers = own_markers.get(_get_kind(token), set()).intersection(token.markers)
            link = _create_link(token)._replace(markers=tuple(sorted(markers)))
            candidate_ids = originals.get((token.source_id, token.name, frozenset(markers)), [])
            for original_id in candidate_ids:
                if self._can_succeed(self.links[original_id], token):
                    link = link._replace(origin_id=self.links[original_id].character_id)
                    candidate_ids.remove(original_id)
                    break
            if link.markers or link.origin_id:
                self.links[token.id] = link

    def _can_succeed(self, original: TokenLink, token: Token) -> bool:
        is_on_other_page = original.page_id != token.page_id
        if original.deletion_time is None:
            return is_on_other_page
        character = self.read_character(original.character_id)
        if character is None or character.is_dead or original.is_paste_declined:
            return False
        return bool(original.markers) or (is_on_other_page and self._is_recently_deleted(original))

    def _is_recently_deleted(self, link: TokenLink) -> bool:
        return self._index.snapshot["time"] - (link.deletion_time or 0) <= PASTE_SECONDS

    def read_character(self, character_id: str) -> AnyCharacter | None:
        """Return the character, whether at the table or removed with their token."""
        character = self._transaction.find_character(character_id)
        if not character and (text := self._removed_characters.get(character_id)):
            with suppress(DecodeError):
                character = deserialize_record(records.get_character_key(character_id), text)
        return character

    def restore_character(self, character_id: str) -> None:
        character = self.read_character(character_id)
        self._removed_characters.pop(character_id, None)
        if character and not self._transaction.find_character(character_id):
            self._transaction.update_character(character)
            self._index.add_character(character, self.identities.get(character_id))

    def link_tokens(self, addressed_tokens: list[Token]) -> None:
        """Give each token a character of its sheet, if one is free or may be created.

        Characters are created for the sheets of `addressed_tokens`, on the pages of those tokens.
        """
        index, addressed_ids = self._index, {token.id for token in addressed_tokens}
        page_ids_by_key: dict[SheetKey | None, set[str]] = {}
        for token in addressed_tokens:
            page_ids_by_key.setdefault(index.find_sheet_key(token), set()).add(token.page_id)
        tokens_by_key: dict[SheetKey | None, list[Token]] = {}
        for token in index.tokens.values():
            tokens_by_key.setdefault(index.find_sheet_key(token), []).append(token)
        factory, links_by_character = CharacterFactory(self._transaction), self.group_links()
        for key, character_ids in index.character_ids.items():
            if not (tokens := tokens_by_key.get(key)):
                continue
            page_ids = page_ids_by_key.get(key, set())
            self._detect_mob(key, (token for token in tokens if token.page_id in page_ids))
            characters = self._transaction.find_characters(character_ids)
            tokens.sort(
                key=lambda token: (token.id not in addressed_ids, not token.is_on_token_layer)
            )
            if any(character.is_npc for character in characters):
                self._unlink_extra_tokens(key, characters, links_by_character)
                scene_page_ids = {*page_ids, index.snapshot["active_page_id"]}
                if not self.follows_party(key, characters):
                    tokens = [token for token in tokens if token.page_id in scene_page_ids]
                unlinked_tokens = self._assign_npcs(key, characters, tokens, links_by_character)
                if new_tokens := [token for token in unlinked_tokens if token.page_id in page_ids]:
                    self._create_npcs(factory, characters, new_tokens)
            else:
                for token in tokens:
                    if not self.find_character(token.id):
                        self.link_token(token, characters[0].id)

    def link_token(self, token: Token, character_id: str) -> None:
        link = self.links.get(token.id) or _create_link(token)
        self.links[token.id] = link._replace(character_id=character_id, origin_id="")

    def _detect_mob(self, key: SheetKey, tokens: Iterable[Token]) -> None:
        """Most sheets cannot mark an NPC. One that nobody plays is one if it has several tokens."""
        character, *others = self._transaction.find_characters(self._index.character_ids[key])
        identity = self.identities.get(character.id)
        is_played = character.player or key in self._index.controlled_keys
        if others or is_played or character.is_npc or (identity and identity.is_mob_member):
            return
        token_counts = Counter((token.page_id, token.is_on_token_layer) for token in tokens)
        if max(token_counts.values(), default=0) > 1:
            self._transaction.update_character(character._replace(is_npc=True))

    def follows_party(self, key: SheetKey, characters: list[AnyCharacter]) -> bool:
        """Such NPCs are copied from page to page with the party, and have a token on each."""
        return key in self._index.controlled_keys or all(map(_has_employer, characters))

    def _unlink_extra_tokens(
        self,
        key: SheetKey,
        characters: list[AnyCharacter],
        links_by_character: dict[str, list[TokenLink]],
    ) -> None:
        """A character who has become an NPC, or has left the party, keeps one token."""
        follows_party = self.follows_party(key, characters)
        active_page_id = self._index.snapshot["active_page_id"]
        for character in characters:
            if not character.is_npc or len(links_by_character.get(character.id, ())) < 2:
                continue
            token_ids = [
                token_id
                for token_id, link in self.links.items()
                if link.character_id == character.id and link.deletion_time is None
            ]
            token_ids.sort(key=lambda token_id: self.links[token_id].page_id != active_page_id)
            kept_links: dict[str, TokenLink] = {}
            for token_id in token_ids:
                link = self.links[token_id]
                if kept_links.setdefault(link.page_id if follows_party else "", link) is not link:
                    self.links[token_id] = link._replace(character_id="")
            links_by_character[character.id] = list(kept_links.values())

    def _assign_npcs(
        self,
        key: SheetKey,
        characters: list[AnyCharacter],
        tokens: list[Token],
        links_by_character: dict[str, list[TokenLink]],
    ) -> list[Token]:
        """Link `tokens` to those of `characters` that lack one. Return the tokens that remain."""
        follows_party = self.follows_party(key, characters)

        def is_free(character: AnyCharacter, page_id: str) -> bool:
            identity = self.identities.get(character.id)
            links = links_by_character.get(character.id, ())
            if identity and character.is_dead:
                return False
            if follows_party:
                return all(link.page_id != page_id for link in links)
            return not (links or (identity and identity.is_mob_member))

        unlinked_tokens, free_ids_by_page = [], dict[str, list[str]]()
        for token in tokens:
            if self.find_character(token.id):
                continue
            page_id = token.page_id if follows_party else ""
            if (free_ids := free_ids_by_page.get(page_id)) is None:
                free_ids = [item.id for item in characters if is_free(item, page_id)]
                free_ids_by_page[page_id] = free_ids
            if free_ids:
                namesake_ids = (item for item in free_ids if self._has_token_name(item, token))
                free_ids.remove(character_id := next(namesake_ids, free_ids[0]))
                self.link_token(token, character_id)
            else:
                unlinked_tokens.append(token)
        return unlinked_tokens

    def _has_token_name(self, character_id: str, token: Token) -> bool:
        identity = self.identities.get(character_id)
        return identity is not None and identity.token_name == token.name

    def _create_npcs(
        self, factory: CharacterFactory, characters: list[AnyCharacter], tokens: list[Token]
    ) -> None:
        """Each takes the sheet and traits of one of `characters`, and none of the conditions."""
        template = min(characters, key=lambda item: (not item.is_npc, _has_employer(item)))
        identity = self.identities.get(template.id)
        sheet_name = get_sheet_name(template, identity)
        has_default_group = identity and identity.group == template.group
        is_hidden_by_token = identity and identity.is_hidden and not identity.was_hidden_by_gm
        draft = create_copy(template)._replace(
            name=sheet_name,
            sheet=template.last_imported_sheet or template.sheet,
            group="" if has_default_group else template.group,
            is_hidden=template.is_hidden and not is_hidden_by_token,
            is_dead=False,
            note="",
        )
        if template.immune_until is not None:
            draft = draft._replace(immunity="", immune_until=None)
        for character in characters:
            if old_identity := self.identities.get(character.id):
                self.identities[character.id] = old_identity._replace(is_mob_member=True)
        for token in tokens:
            character = factory.add_character(draft)
            self.identities[character.id] = TokenIdentity(sheet_name, "", character.name)
            self._index.add_character(character, self.identities[character.id])
            self.link_token(token, character.id)

    def remove_tokenless_mob_members(self) -> None:
        """A hireling stays at the table, as does a member to whom the GM has given a name."""
        links_by_character = self.group_links()
        for character in self._transaction.find_characters(self.identities):
            identity, key = self.identities[character.id], records.get_character_key(character.id)
            is_anonymous = identity.is_mob_member and identity.name == character.name
            is_kept = character.id in links_by_character or _has_employer(character)
            if character.is_npc and is_anonymous and not is_kept:
                self._removed_characters[character.id] = serialize_record(key, character)
                self._transaction.writes[key] = None

    def create_table(self) -> TokenTable:
        """Return the record to store, without what can no longer matter."""
        links = self._select_links()
        character_ids = {link.character_id for link in links.values()}
        return self._stored._replace(
            links=links,
            identities={
                character_id: identity
                for character_id, identity in self.identities.items()
                if character_id in character_ids or self._transaction.find_character(character_id)
            },
            seen_token_ids=self._list_seen_tokens(links) if links else {},
            removed_characters={
                character_id: text
                for character_id, text in self._removed_characters.items()
                if character_id in character_ids
            },
        )

    def _list_seen_tokens(self, links: dict[str, TokenLink]) -> dict[str, tuple[str, ...]]:
        """An unloaded page's list is dropped once it may lack the tokens of a newly linked kind."""
        index, stored = self._index, self._stored
        kinds = set(map(_get_kind, links.values()))
        is_complete = kinds.issubset(map(_get_kind, stored.links.values()))
        token_ids = {
            page_id: list(ids)
            for page_id, ids in stored.seen_token_ids.items()
            if is_complete and page_id in index.unloaded_page_ids
        }
        for token in index.tokens.values():
            page_token_ids = token_ids.setdefault(token.page_id, [])
            if _get_kind(token) in kinds:
                page_token_ids.append(token.id)
        return {page_id: tuple(ids) for page_id, ids in token_ids.items()}

    def _select_links(self) -> dict[str, TokenLink]:
        linked_ids, links, old_ids = self.group_links(), {}, []
        for token_id, link in self.links.items():
            if link.deletion_time is None:
                if link.character_id or link.origin_id or link.markers or link.pending_markers:
                    links[token_id] = link
            elif self._is_recently_deleted(link):
                links[token_id] = link
            elif link.character_id and link.character_id not in linked_ids:
                old_ids.append(token_id)
        old_ids.sort(key=lambda token_id: self.links[token_id].deletion_time or 0)
        return links | {token_id: self.links[token_id] for token_id in old_ids[-MAX_DELETED_LINKS:]}
