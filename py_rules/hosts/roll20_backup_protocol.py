"""The request and response of `plan_backup`. Import them only for type checking."""

from typing import Literal, TypedDict

from py_rules.i18n.message import Message

type Lineage = list[tuple[str, int]]
"""The id of each writer that changed a table, with its number of changes. The latest is last."""

type HandoutState = Literal["intact", "edited", "damaged", "empty", "timeout"]
"""An edited handout has an intact copy and other text."""


class BackupHandout(TypedDict):
    id: str
    name: str
    state: HandoutState
    is_shared: bool
    """A player can read or edit it."""
    is_original: bool
    """It has the id and the name that it was written with."""
    is_write_announced: bool
    """Its browser has saved a change that it has yet to copy."""
    saved_time: float
    """By its author's clock. It orders a list, and never decides between two histories."""
    summary: str
    """The `BackupWrite.summary` that it was written with. Empty if it has no readable copy."""


class BackupRequest(TypedDict):
    game_id: str
    game_name: str
    author: str
    author_id: str
    """The player id of this browser's user. Empty if Roll20 does not say."""
    online_player_ids: list[str]
    revision: str
    """Unique to the content of the browser's table."""
    lineage: Lineage
    """Empty if the browser has no table."""
    dismissed_ids: list[str]
    """The writers and unreadable handouts that the GM has decided against."""
    own_handout_id: str | None
    has_failed_write: bool
    """The last write to the own handout did not read back."""
    is_damaged: bool
    """A record of the browser's table was set aside, so even an equal copy may be better."""
    handouts: list[BackupHandout]


class BackupLoad(TypedDict):
    """What to store with the records of a copy that replaces the browser's table."""

    lineage: Lineage
    dismissed_ids: list[str]
    should_keep_table: bool
    """The browser's table has changes that the copy lacks, so keep it under another id."""
    leader_id: str | None
    """The GM whose browser wrote the copy, or null for a rollback. Until this browser's next
    action, that one alone answers players' rolls. If both did, their tables would diverge."""


class BackupCopy(TypedDict):
    id: str
    name: str
    saved_time: float
    sentences: list[Message]
    load: BackupLoad | None
    """Null if it cannot be loaded, or if it equals the browser's table."""


class BackupQuestion(TypedDict):
    """No command may run until the GM has answered it."""

    text: Message
    copies: list[BackupCopy]
    decline_label: Message
    dismissed_ids: list[str]
    """To store if the GM declines."""


class BackupWrite(TypedDict):
    handout_id: str | None
    """Null to create a handout."""
    summary: str


class BackupPlan(TypedDict):
    copies: list[BackupCopy]
    question: BackupQuestion | None
    successor: BackupCopy | None
    """It contains every change of the browser's table, so load it without asking."""
    write: BackupWrite | None
    erase_ids: list[str]
    """The handouts whose copy to erase now."""
    delete_ids: list[str]
    """The handouts to delete once the own handout is verified."""
    warnings: list[Message]
    has_other_gm: bool
    """Another GM who has a copy is in the game, so announce and write each change at once."""
    awaited_ids: list[str]
    """The handouts that such a GM is about to write. A command waits for them."""
