"""Asks the GM whether new tokens are pasted ones, when `TokenLinker` cannot tell.

Roll20 gives a pasted token a new id, so without a marker it looks like any new token of its sheet.
The question waits until a command needs the token, and is asked only if some state would be lost.
"""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from py_rules.hosts.character_copy import create_copy
from py_rules.hosts.roll20_token_index import Token, TokenIndex
from py_rules.hosts.roll20_token_links import TokenLinker
from py_rules.i18n.message import create_message
from py_rules.model.character import AnyCharacter

if TYPE_CHECKING:
    from py_rules.hosts import protocol


def resolve_pastes(
    index: TokenIndex,
    linker: TokenLinker,
    addressed_tokens: list[Token],
    answers: Mapping[str, bool],
) -> protocol.PasteQuestion | None:
    """Apply `answers`, by question id, and return the first question that has none."""
    for tokens in _group_unlinked_tokens(index, linker, addressed_tokens):
        originals = dict(_find_originals(index, linker, tokens))
        if not originals:
            continue
        question_id = next(iter(originals))
        if question_id not in answers:
            names = [character.name for character in originals.values()]
            text = create_message("roll20.paste.question", names=names, name=tokens[0].name)
            return {"id": question_id, "text": text}
        for original_id, character in originals.items():
            original = linker.links[original_id]
            if not answers[question_id]:
                linker.links[original_id] = original._replace(is_paste_declined=True)
            elif token := _find_successor(tokens, original.markers):
                tokens.remove(token)
                linker.link_token(token, character.id)
                linker.links[token.id] = linker.links[token.id]._replace(markers=original.markers)
                linker.restore_character(character.id)
    return None


def _group_unlinked_tokens(
    index: TokenIndex, linker: TokenLinker, addressed_tokens: list[Token]
) -> list[list[Token]]:
    """Group the tokens that the command would give new characters, by sheet and name."""
    scopes = {(index.find_sheet_key(token), token.page_id) for token in addressed_tokens}
    tokens_by_id = {token.id: token for token in addressed_tokens} | index.tokens
    groups: dict[tuple[str, str], list[Token]] = {}
    for token in tokens_by_id.values() if scopes else ():
        is_in_scope = (index.find_sheet_key(token), token.page_id) in scopes
        if is_in_scope and not linker.find_character(token.id):
            groups.setdefault((token.source_id, token.name), []).append(token)
    return list(groups.values())


def _find_successor(tokens: list[Token], markers: tuple[str, ...]) -> Token | None:
    """A pasted token has the `markers` of its original."""
    return next((token for token in tokens if set(markers).issubset(token.markers)), None)


def _find_originals(
    index: TokenIndex, linker: TokenLinker, tokens: list[Token]
) -> Iterator[tuple[str, AnyCharacter]]:
    """Yield each deleted token that one of `tokens` may succeed, the last deleted first."""
    deleted_links = [
        (token_id, link)
        for token_id, link in linker.links.items()
        if link.deletion_time is not None
        and (link.source_id, link.name) == (tokens[0].source_id, tokens[0].name)
    ]
    if not (deleted_links and (key := index.find_sheet_key(tokens[0]))):
        return
    used_ids = set(linker.group_links())
    for token_id, link in sorted(deleted_links, key=lambda item: -(item[1].deletion_time or 0)):
        if link.character_id in used_ids:
            continue
        used_ids.add(link.character_id)
        character = linker.read_character(link.character_id)
        identity = linker.identities.get(link.character_id)
        # Any other character takes the next token of their sheet.
        if not (character and identity and identity.is_mob_member):
            continue
        has_own_state = (
            character.state != create_copy(character).state
            or character.note
            or character.name != identity.name
        )
        if (
            has_own_state
            and not (link.is_paste_declined or character.is_dead_or_down)
            and not linker.follows_party(key, [character])
            and _find_successor(tokens, link.markers)
        ):
            yield token_id, character
