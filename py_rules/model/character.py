"""A character: the sheet that was imported, and the mechanic's state beside it."""

from typing import Any, NamedTuple, cast

from py_rules.i18n.message import Message, MessageValue, create_message, create_secret_message
from py_rules.limits import Count, Signed
from py_rules.model.stored_names import Record, stored_as

# The value of `Character.immunity` when the GM gave no reason.
IMMUNE_WITHOUT_REASON = "yes"


@stored_as(
    sort_order="seat",
    is_npc="npc",
    is_dead="dead",
    is_hidden="hidden",
    is_down="down",
    immunity="immune",
    last_check_id="last_check",
    lifted_check_id="lifted_check",
    last_imported_sheet="read_sheet",
    last_imported_name="read_name",
)
class Character[Sheet, State](NamedTuple):
    id: str
    system: str
    name: str
    sort_order: Count
    sheet: Sheet
    state: State
    is_npc: bool = False
    group: str = ""
    is_dead: bool = False
    is_hidden: bool = False
    immunity: str = ""
    """The reason, or `IMMUNE_WITHOUT_REASON`. Empty for a character who makes checks."""
    immune_until: Signed | None = None
    note: str = ""
    source_id: str = ""
    """The id in the export or host that the sheet came from."""
    last_check_id: Count | None = None
    """The card id of the newest check, which is the only one that can be amended."""
    lifted_check_id: Count | None = None
    """Equals `last_check_id` once that check's fear is lifted. Amending then leaves fear as is."""
    player: str = ""
    last_imported_sheet: Sheet | None = None
    last_imported_name: str = ""
    """Sheet and name at the last import: the base of the three-way merge in `sync_sheets`."""
    subtitle: str = ""
    """A description that follows the name on the GM's panel, such as "brine shaman"."""
    is_down: bool = False
    """The host's sheet has 0 hit points or fewer."""

    @property
    def is_dead_or_down(self) -> bool:
        return self.is_dead or self.is_down

    def get_active_immunity(self, clock: int) -> str:
        return self.immunity if self.immune_until is None or clock < self.immune_until else ""

    def get_skip_reason(self, clock: int, description: MessageValue = "") -> Message | None:
        """Return why checks skip this character, or None if they do not.

        `description` is shown in place of the text of `immunity`.
        """
        if self.is_dead_or_down:
            return create_message("skip.dead" if self.is_dead else "skip.down")
        reason = self.get_active_immunity(clock)
        if not reason:
            return None
        label = create_message("skip.immune")
        if reason == IMMUNE_WITHOUT_REASON:
            return label
        gm_label = create_message("skip.immuneBecause", reason=description or reason)
        return create_secret_message(gm_label, label)


# As decoded from JSON: `system` determines the types of the sheet and the state.
type AnyCharacter = Character[Any, Any]


def replace_state[Sheet, State](
    character: Character[Sheet, State], **changes: object
) -> Character[Sheet, State]:
    """Return `character` with the named fields of its state replaced."""
    state = cast("Record", character.state)._replace(**changes)
    return character._replace(state=cast("State", state))
