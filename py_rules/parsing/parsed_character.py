"""The result types of every character parser."""

from typing import NamedTuple

from py_rules.errors import UserError
from py_rules.i18n.message import Message


class Doubt(NamedTuple):
    """A value that the input does not determine. The preview asks, and `Table.add` rejects it."""

    field: str
    """Either "name", "count" or a numeric option of `/unnerved set`, such as "will" or "total"."""
    reason: Message
    """A sentence that names the character and quotes the doubtful text."""
    suggestions: tuple[str, ...] = ()
    """The plausible readings, most likely first."""

    def convert_to_error(self) -> UserError:
        return UserError(self.reason["key"], **self.reason.get("values", {}))


class ParsedCharacter[Sheet](NamedTuple):
    name: str
    """Not necessarily unique: two unnamed blacksmiths are both "Blacksmith"."""
    sheet: Sheet
    format_label: Message
    """The name of the detected input format, shown in the import preview."""
    is_npc: bool = False
    group: str = ""
    source_id: str = ""
    """The character's ID in the source application, which matches a later import to this one."""
    notes: tuple[Message, ...] = ()
    """One message per default applied or value ignored, so that no number is a hidden guess."""
    is_unnamed: bool = False
    """True if the input has no name, in which case `name` is the occupation or class."""
    source_text: str = ""
    """The part of a text input that describes this character. Empty for a JSON export."""
    subtitle: str = ""
    """A description that follows the name, such as "brine shaman"."""
    doubts: tuple[Doubt, ...] = ()
    """The name or sheet has a placeholder for each of these."""
    immunity: str = ""
    """The reason, if the input states that the character makes no checks ("Will Immune")."""
    suggested_immunity: str = ""
    """The input's word that suggests an immunity, such as "un-dead". The preview offers it."""
    current_tally: int | None = None
    stated_total: int | None = None
    """The two numbers of a Risus sheet's "Sanity Tally: 7/12"."""


class RejectedEntry(NamedTuple):
    """A part of the input that describes a character but cannot be parsed. Parsing continues."""

    source_text: str
    error: UserError
