"""Finds a prepared event, which DCC calls a fright, by its id or its name."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Protocol

from py_rules.errors import UserError, suggest_word, truncate_input
from py_rules.model.names import normalize_name, normalize_source

MAX_LISTED_EVENTS = 20


class PreparedEvent(Protocol):
    """The fields that the events of every mechanic have."""

    @property
    def id(self) -> str: ...
    @property
    def custom_name(self) -> str: ...
    @property
    def cue(self) -> str: ...


def normalize_event_id(text: str) -> str:
    return normalize_name(text).replace(" ", "-")


def _remove_article(alias: str) -> str:
    """`alias` is a result of `normalize_event_id`."""
    return normalize_source(alias.replace("-", " "))


class EventIndex[Event: PreparedEvent]:
    def __init__(self, events: Iterable[Event], standard_names: Mapping[str, str] = {}) -> None:
        """A later event replaces an earlier one with the same id. `standard_names` is by id."""
        self.by_id = {event.id: event for event in events}
        self._standard_names = standard_names

    @cached_property
    def ids_by_alias(self) -> dict[str, str]:
        """An alias is a normalized standard name, custom name or id. The later kind prevails."""
        names = [*self._standard_names.items()]
        names += [(event.id, event.custom_name) for event in self.by_id.values()]
        ids_by_name = {normalize_event_id(name): event_id for event_id, name in names if name}
        return ids_by_name | {event_id: event_id for event_id in self.by_id}

    @cached_property
    def _aliases_by_source(self) -> dict[str, list[str]]:
        aliases_by_source: dict[str, list[str]] = {}
        for alias in self.ids_by_alias:
            aliases_by_source.setdefault(_remove_article(alias), []).append(alias)
        return aliases_by_source

    def add_event(self, event: Event) -> None:
        """It replaces any event with the same id."""
        aliases_by_source = self._aliases_by_source
        for alias in (event.id, normalize_event_id(event.custom_name) or event.id):
            if alias not in self.ids_by_alias:
                aliases_by_source.setdefault(_remove_article(alias), []).append(alias)
            self.ids_by_alias[alias] = event.id
        self.by_id[event.id] = event

    def _list_matches(self, alias: str) -> dict[str, Event]:
        """Return the event of `alias` or else of each alias that differs only in its article."""
        is_exact = alias in self.ids_by_alias
        aliases = [alias] if is_exact else self._aliases_by_source.get(_remove_article(alias), [])
        return {match: self.by_id[self.ids_by_alias[match]] for match in aliases}

    def find_event_to_edit(self, alias: str) -> Event | None:
        """Unlike a name, an id must be exact: "The Deep One" must not overwrite `deep-one`."""
        for match, event in self._list_matches(alias).items():
            names = (event.custom_name or self._standard_names.get(event.id) or event.id, alias)
            if match in map(normalize_event_id, names):
                return event
        return None

    def resolve_event(self, text: str) -> Event:
        """A leading article may be added or left out, if only one event then matches."""
        alias = normalize_event_id(text)
        matches = {event.id: event for event in self._list_matches(alias).values()}
        if len(matches) == 1:
            return matches.popitem()[1]
        if not self.by_id:
            raise UserError("error.noEvents", event=truncate_input(text)).with_options("event")
        raise UserError(
            "error.unknownEvent",
            event=truncate_input(text),
            hint=suggest_word(alias, self.by_id),
            choices=list(self.by_id)[:MAX_LISTED_EVENTS],
        )
