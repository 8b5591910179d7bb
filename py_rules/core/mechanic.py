"""The interface between the engine and a mechanic. `mechanics/registry.py` lists the mechanics."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from py_rules.core.command import Command, CommandArguments, Option
from py_rules.core.events import EventInterface
from py_rules.core.import_form import ImportForm
from py_rules.core.player_rolls import PlayerRoll
from py_rules.core.probability import Divide, Probability
from py_rules.core.ruleset import JsonObject, RulesetValue
from py_rules.core.transaction import Transaction
from py_rules.core.view_models import (
    ActiveFright,
    Button,
    CheckForm,
    Condition,
    Field,
    FieldOptions,
    PanelContent,
    RollOdds,
    RowView,
    Setting,
    System,
)
from py_rules.i18n.message import Message, MessageValue
from py_rules.model.card import AnyCard, AnyRow
from py_rules.model.character import AnyCharacter
from py_rules.model.combat import Combat
from py_rules.model.records import AnyRecord

# A character's state as JSON. `docs/python.md` lists the keys.
type Status = dict[str, Any]
# A character before and after the transaction, by id.
type CharacterChanges = dict[str, tuple[AnyCharacter | None, AnyCharacter | None]]
type GetOdds = Callable[[Transaction, AnyCharacter, AnyRecord, int, Divide], dict[str, Probability]]


class CheckInterface(NamedTuple):
    """The mechanic's check. Only it reads its results and parameters, apart from their `times`."""

    command: Command
    parse_parameters: Callable[[Transaction, CommandArguments], AnyRecord]
    roll_rows: Callable[[Transaction, AnyCard, list[AnyCharacter], CommandArguments], None]
    """Roll the waiting rows of these characters."""
    get_skip_reason: Callable[[Transaction, AnyCharacter, AnyRecord], Message | None]
    is_row_secret: Callable[[Transaction, AnyCharacter, AnyRecord, bool], bool]
    """The last argument is whether the check is a request to the players."""
    describe_parameters: Callable[[AnyRecord], list[Message]]
    create_row_renderer: Callable[[Transaction, AnyCard], Callable[[str], RowView]]
    """The result returns the view of a rolled or waiting row of the card, by character id."""
    list_player_rolls: Callable[[Transaction, AnyCard, list[str]], dict[str, list[PlayerRoll]]]
    """For a projected card: what players can roll on the rows with these ids, by character id."""
    list_card_buttons: Callable[[AnyCard], list[Button]]
    """The GM's buttons for the whole check, such as saving it as an event."""
    get_odds: GetOdds
    """For the parameters, and a number of consecutive commands that have them."""
    forecast_rolls: Callable[
        [Transaction, list[AnyCharacter], AnyRecord, bool], dict[str, RollOdds]
    ]
    """By character id. The last argument is whether the characters share one die."""
    create_form: Callable[[Transaction], CheckForm]
    eligibility_paths: tuple[str, ...]
    """The values that `get_skip_reason` and `is_row_secret` read."""
    reveal_row: Callable[[Transaction, AnyCard, AnyCharacter], AnyRow]
    """Make the character's state agree with their row being public, and return that row."""
    answer_options: Mapping[str, Option]
    """The options that can still be chosen when a waiting row is rolled."""
    player_options: tuple[str, ...] = ()
    """Those of `answer_options` that a player may choose."""
    prepare_characters: Callable[[Transaction, list[AnyCharacter]], list[AnyCharacter]] = (
        lambda _transaction, characters: characters
    )
    """Resolve whatever must be known of the characters before they roll."""
    publish_parameters: Callable[[Transaction, AnyCard], None] = lambda _transaction, _card: None
    """Called when the players may have been shown what the check is against."""
    list_overdue_buttons: Callable[[AnyCard, list[str]], list[Button]] = lambda _card, _ids: []
    """For a prompt on which too many checks are due, and the ids of its waiting characters."""


class ProjectionInterface(NamedTuple):
    """The mechanic's part of `views/projection.py`. Each function copies only what is public."""

    project_state: Callable[[Transaction, AnyCharacter], AnyRecord]
    project_row: Callable[[Transaction, AnyRow], AnyRow] = lambda _transaction, row: row
    """For a public row of a check."""
    project_settings: Callable[[AnyRecord], AnyRecord] = lambda _settings: None
    has_public_status: Callable[[Transaction], bool] = lambda _transaction: True
    """Whether players get panels, statuses, odds and icons at all."""
    project_sheet: Callable[[AnyRecord], AnyRecord] = lambda sheet: sheet


class ViewInterface(NamedTuple):
    get_status: Callable[[AnyCharacter], Status]
    create_panel: Callable[[Transaction, AnyCharacter, bool], PanelContent]
    """The last argument is whether for the GM."""
    list_changed_card_ids: Callable[[AnyRecord, AnyRecord], Iterable[int | None]]
    """For a state before and after, return the cards besides the last check that show a change.

    None stands for a card that is not known.
    """
    list_detail_notes: Callable[[AnyCharacter], list[Message]]
    list_detail_buttons: Callable[[Transaction, AnyCharacter], list[Button]]
    list_selection_buttons: Callable[[], list[Button]]
    list_table_buttons: Callable[[Transaction], list[Button]]
    list_status_icons: Callable[[AnyCharacter], list[str]]
    get_cue_topic: Callable[[Transaction, AnyCharacter, AnyCard], str | None]
    """Identify the condition of the character's cue on the card. None once it has ended."""
    describe_immunity: Callable[[Transaction, AnyCharacter], MessageValue] = (
        lambda _transaction, character: character.immunity
    )
    list_settings: Callable[[Transaction], list[Setting]] = lambda _transaction: []
    list_active_frights: Callable[[Transaction], list[ActiveFright]] = lambda _transaction: []
    list_bystander_card_ids: Callable[[Transaction, CharacterChanges], Iterable[int | None]] = (
        lambda _transaction, _changes: ()
    )
    """Return the cards on which other characters' buttons depend on the changed characters."""
    list_row_buttons: Callable[[Transaction, AnyCharacter, AnyCard], list[Button]] = (
        lambda _transaction, _character, _card: []
    )
    """For the character's row on the card of a command other than a check."""
    render_offer: Callable[[Transaction, AnyCard], tuple[list[RowView], list[Button]]] = (
        lambda _transaction, _card: ([], [])
    )
    """For a card that has `offered_sources`."""
    is_offer_affected: Callable[[AnyCard, AnyCard], bool] = lambda _offer, _check: False
    """Whether `render_offer` needs a newer check, which is then listed in `later_check_ids`."""
    dice_chain: tuple[int, ...] = ()


class EditInterface(NamedTuple):
    """The mechanic's part of `/unnerved set` and manual entry."""

    options: Mapping[str, Option]
    apply_edit: Callable[[Transaction, AnyCharacter, CommandArguments], AnyCharacter]
    list_edit_fields: Callable[[Transaction, AnyCharacter], list[Field]]
    entry_command: Command
    list_entry_fields: Callable[[], list[Field]]
    parse_live_actor: Callable[[Mapping[str, object]], AnyRecord]
    """Return the sheet of an actor in a running Foundry world."""
    get_immunity_field_options: Callable[[], FieldOptions] = FieldOptions


class ImportInterface(NamedTuple):
    apply_sheet: Callable[
        [Transaction, AnyCharacter, AnyCharacter | None, Mapping[str, int], ImportForm],
        AnyCharacter,
    ]
    """Return the character, who has the new sheet, with a state to match. It writes nothing.

    It also gets the character before the import, if any, and the `/unnerved set` options that the
    text states or that the GM gave for doubtful values.
    """
    describe_values: Callable[[AnyCharacter], dict[str, object]]
    """The preview compares these and the sheet's other fields. Each needs an `import.value.*`."""
    summarize_character: Callable[[AnyCharacter], list[Message]]
    separate_written_effects: Callable[[AnyCharacter, AnyCharacter, AnyRecord], AnyCharacter] = (
        lambda character, _previous, _host_sheet: character
    )
    """Remove from a character's new values the effects that a player wrote on a read-only sheet.

    It also gets the character before the import, and the sheet as the host has it.
    """
    list_sheet_questions: Callable[[AnyCharacter], Iterable[Condition]] = lambda _character: ()
    """Ask the GM what `separate_written_effects` could not determine."""


class RulesetInterface(NamedTuple):
    """Converts between the mechanic's settings and its section of a ruleset file."""

    export_rules: Callable[[AnyRecord], JsonObject]
    import_rules: Callable[[AnyRecord, RulesetValue], AnyRecord]
    describe_changes: Callable[[AnyRecord, AnyRecord], list[Message]]


class Mechanic(NamedTuple):
    """A "path" below addresses a value in a character by stored names, such as `sheet.luck`."""

    system: System
    sheet_type: type
    character_type: type
    card_type: type
    default_state: AnyRecord
    commands: Sequence[Command]
    checks: CheckInterface
    views: ViewInterface
    projection: ProjectionInterface
    edits: EditInterface
    imports: ImportInterface
    events: EventInterface
    rules: RulesetInterface
    end_session: Callable[[Transaction, CommandArguments], dict[str, AnyRow]]
    """Return the rows for the GM's card, which the caller creates next."""
    is_valid_state: Callable[[AnyRecord], bool]
    """Whether the fields of a state are consistent with each other."""
    merge_states: Callable[[AnyRecord, AnyRecord], AnyRecord]
    """Combine two states that a host stored for one character. This must be idempotent."""
    create_copy_state: Callable[[AnyRecord], AnyRecord]
    """Return the state of a character's copy. The caller adds the values of `trait_paths`."""
    settings_type: type
    is_valid_settings: Callable[[AnyRecord], bool] = lambda _settings: True
    session_options: Mapping[str, Option] = {}
    list_session_fields: Callable[[Transaction], list[Field]] = lambda _transaction: []
    bookkeeping_paths: tuple[str, ...] = ()
    """Values that no rule reads, so that a later check does not depend on them."""
    spendable_paths: tuple[str, ...] = ()
    """Undo restores these as a difference, so that other spending survives."""
    spending_limits: Mapping[str, str] = {}
    """For a spendable path, the path of the maximum that a refund must not exceed."""
    clock_driven_fields: Mapping[str, str] = {}
    """For the path of a list, the field of its items that a host's clock advances unrecorded."""
    trait_paths: tuple[str, ...] = ()
    """The values that a token inherits from its base actor."""
    get_employer_id: Callable[[AnyCharacter], str] = lambda _character: ""
    """An NPC with an employer in the party is in the party."""
    expire_conditions: Callable[[Transaction], dict[str, AnyRow]] = lambda _transaction: {}
    """End the conditions whose time is up, and return a row for each character affected."""
    has_expired_condition: Callable[[AnyCharacter, int], bool] = lambda _character, _clock: False
    get_next_event_time: Callable[[AnyCharacter], int | None] = lambda _character: None
    post_clock_prompts: Callable[[Transaction], None] = lambda _transaction: None
    post_combat_prompts: Callable[[Transaction, Sequence[Combat], bool], None] = (
        lambda _transaction, _combats, _include_triggers: None
    )
    post_combat_offers: Callable[
        [Transaction, Sequence[Combat], Mapping[str, Sequence[str]]], None
    ] = lambda _transaction, _combats, _names_by_id: None
    is_near_source: Callable[[AnyCharacter, AnyRecord], bool] = lambda _character, _parameters: (
        False
    )
    """Whether the character has yet to reach safety from the source of a check's parameters."""
    post_exit_offer: Callable[
        [Transaction, list[AnyCharacter], AnyRecord, Sequence[AnyCard]], None
    ] = lambda _transaction, _characters, _parameters, _recent_cards: None
    """The characters have left the area of a check's source. It may extend one of the cards."""
    removable_icons: tuple[str, ...] = ()
    """The status icons whose removal by hand is passed to `handle_removed_icons`."""
    handle_removed_icons: Callable[[Transaction, Sequence[tuple[str, str]]], str | None] = (
        lambda _transaction, _icons: None
    )
    """For pairs of a character id and a status icon, return the command to run, if there is one."""
    post_death_prompts: Callable[[Transaction, list[AnyCharacter]], None] = (
        lambda _transaction, _characters: None
    )
    """Called with the characters who have died or have been revived."""
    dismiss_prompt: Callable[[Transaction, AnyCard], None] = lambda _transaction, _card: None
    describe_sheet_changes: Callable[[AnyCharacter, AnyCharacter], tuple[Message, ...]] = (
        lambda _before, _after: ()
    )
    """Return what the GM must write on a read-only sheet."""
    get_roll_effects: Callable[[AnyCharacter], dict[str, object]] = lambda _character: {}
    """Return the lookup tables for a host that rolls the character's own dice."""
