"""Editing a mechanic's prepared events. DCC's frights are events too."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from py_rules import limits
from py_rules.core.command import (
    FLAG,
    LONG_TEXT,
    SHORT_TEXT,
    Command,
    CommandArguments,
    Option,
)
from py_rules.core.cues import validate_custom_cue
from py_rules.core.transaction import Transaction
from py_rules.core.view_models import Field, System
from py_rules.errors import UserError
from py_rules.i18n.message import Message, create_message, create_plural_message
from py_rules.model import records
from py_rules.model.events import EventIndex, normalize_event_id
from py_rules.model.records import AnyRecord

# A `PreparedEvent` record of the mechanic.
type AnyEvent = AnyRecord

EVENT_OPTION = {"event": SHORT_TEXT._replace(is_single_word=True)}


class EventInterface(NamedTuple):
    """A mechanic's events. Its settings record stores the GM's in the field `custom_events`."""

    system: System
    command_word: str
    title: Message
    """Of the card that reports an edit."""
    default_settings: AnyRecord
    standard_events: Mapping[str, AnyEvent]
    standard_names: Mapping[str, str]
    """The English name of each of `standard_events`, by id."""
    options: Mapping[str, Option]
    """Each sets the field of the event that has its name."""
    create_event: Callable[[str, CommandArguments], AnyEvent]
    """Return a new event with that id, or raise `UserError` if a required option is missing."""
    describe_name: Callable[[AnyEvent], Message]
    describe_event: Callable[[AnyEvent], Message]
    list_fields: Callable[[AnyEvent | None], list[Field]]
    """Return the fields for `options`, with the values of the event if there is one."""

    @property
    def settings_key(self) -> str:
        return records.SETTINGS_PREFIX + self.system

    @property
    def editable_options(self) -> dict[str, Option]:
        return {"id": SHORT_TEXT, "name": SHORT_TEXT, **self.options, "cue": LONG_TEXT}

    def get_settings(self, transaction: Transaction) -> AnyRecord:
        return transaction.read_record(self.settings_key) or self.default_settings


class EventEditor:
    """Applies any number of edits to the custom events of `settings`."""

    def __init__(self, events: EventInterface, settings: AnyRecord) -> None:
        self._events = events
        self._settings = settings
        self._custom_events = {event.id: event for event in settings.custom_events}
        all_events = (*events.standard_events.values(), *settings.custom_events)
        self._index = EventIndex(all_events, events.standard_names)

    def save_event(self, arguments: CommandArguments) -> AnyEvent:
        """Add an event, or change the given values of the event that has the id or the name."""
        events, index, alias = self._events, self._index, require_alias(arguments, "id")
        if not (event := index.find_event_to_edit(alias)):
            id_text = arguments.get_option("id", "").strip()
            event = events.create_event(alias, arguments)._replace(custom_name=id_text)
        custom_name = arguments.get_option("name", event.custom_name).strip()
        standard_name = events.standard_names.get(event.id, "")
        if normalize_event_id(custom_name) == normalize_event_id(standard_name):
            custom_name = ""  # so that the name is still translated
        names = arguments.options.keys() & {*events.options, "cue"}
        event = event._replace(
            custom_name=custom_name, **{name: arguments.options[name] for name in names}
        )
        validate_custom_cue(event.cue, "cue")
        name_alias = normalize_event_id(custom_name) or event.id
        if (index.find_event_to_edit(name_alias) or event).id != event.id:
            raise UserError("error.eventNameTaken", name=custom_name).with_options("name")
        index.add_event(event)
        self._custom_events[event.id] = event
        if len(self._custom_events) > limits.CUSTOM_EVENTS:
            raise UserError("error.eventLimit", maximum=limits.CUSTOM_EVENTS)
        return event

    def remove_event(self, arguments: CommandArguments) -> AnyEvent:
        """A standard event is reset instead."""
        event = self._index.resolve_event(require_alias(arguments, "id"))
        self._custom_events.pop(event.id, None)
        return event

    def get_settings(self) -> AnyRecord:
        return self._settings._replace(custom_events=tuple(self._custom_events.values()))


def require_alias(arguments: CommandArguments, id_option: str) -> str:
    """Return the normalized value of the option `id_option` or, without one, of `name`."""
    texts = (arguments.get_option(name, "") for name in (id_option, "name"))
    if not (alias := next(filter(None, map(normalize_event_id, texts)), "")):
        raise UserError("error.needsOption", option="name").with_options("name", id_option)
    return alias


def define_event_command(events: EventInterface) -> Command:
    def edit_event(transaction: Transaction, arguments: CommandArguments) -> None:
        transaction.record_read(events.settings_key, "events")
        editor = EventEditor(events, events.get_settings(transaction))
        if arguments.get_option("remove", False):
            event = editor.remove_event(arguments)
            key = "line.eventReset" if event.id in events.standard_events else "line.eventRemoved"
            fact = create_message(key, name=events.describe_name(event))
        else:
            fact = events.describe_event(editor.save_event(arguments))
        transaction.writes[events.settings_key] = editor.get_settings()
        transaction.report_action(events.system, events.title, {}, facts=(fact,))

    return Command(
        events.command_word,
        "event",
        edit_event,
        events.editable_options | {"remove": FLAG},
        "none",
        events.system,
        required_options=("id", "name"),
    )


def describe_event_changes(
    events: EventInterface, before: AnyRecord, after: AnyRecord
) -> list[Message]:
    """Return a fact that counts the added and changed events, if there are any."""
    count = len(set(after.custom_events).difference(before.custom_events))
    return [create_plural_message(f"fact.events.{events.system}", count)] if count else []
