"""What a Roll20 table remembers of the game's tokens. Undo never changes it."""

from typing import NamedTuple

from py_rules.limits import Count


class TokenLink(NamedTuple):
    """A token as it was last seen. Roll20 loads a page only on demand, so it may be out of view."""

    page_id: str
    source_id: str = ""
    """Of the journal's character that the token represents."""
    name: str = ""
    is_on_token_layer: bool = True
    character_id: str = ""
    origin_id: str = ""
    """The character whose token this one was pasted from. It takes over if that one is deleted."""
    deletion_time: Count | None = None
    """In seconds of real time."""
    markers: tuple[str, ...] = ()
    """Those that Unnerved set, and has seen on the token."""
    pending_markers: tuple[str, ...] = ()
    """Those that Unnerved has asked the host to add or remove."""
    dismissed_markers: tuple[str, ...] = ()
    """Those that a user removed. They stay off until the condition changes."""
    controller_ids: tuple[str, ...] = ()
    """Empty if the token represents a sheet, because Roll20 then uses the sheet's."""
    is_paste_declined: bool = False
    """The token is deleted, and the GM has said that no later token is its character."""


class TokenIdentity(NamedTuple):
    """What a character last took from their token. A value that differs is the GM's own."""

    sheet_name: str
    token_name: str
    name: str
    """`token_name` with any tag."""
    group: str = ""
    is_hidden: bool = False
    was_hidden_by_gm: bool = False
    """The character was already hidden when `is_hidden` became true."""
    is_mob_member: bool = False
    """Another token of the same sheet has been a character at the same time."""


class TokenTable(NamedTuple):
    """Its dicts, including the shared defaults, are never modified."""

    links: dict[str, TokenLink] = {}  # noqa: RUF012
    """By token id."""
    identities: dict[str, TokenIdentity] = {}  # noqa: RUF012
    """By character id."""
    seen_token_ids: dict[str, tuple[str, ...]] = {}  # noqa: RUF012
    """By page id: the tokens that resemble a linked one, so that a later copy can be recognized."""
    removed_characters: dict[str, str] = {}  # noqa: RUF012
    """By id: the record of each mob member whose token is deleted, and may yet be pasted."""
    are_markers_off: bool = False
