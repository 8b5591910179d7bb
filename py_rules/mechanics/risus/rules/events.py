"""The events that call for a sanity check, with their TNs, and the table's stored settings."""

from functools import lru_cache
from typing import Literal, NamedTuple, get_args

from py_rules.limits import Count
from py_rules.model.events import EventIndex
from py_rules.model.stored_names import stored_as

DEFAULT_TN = 10

type Category = Literal["creature", "text", "willworking", "atrocity"]
CATEGORIES: tuple[Category, ...] = get_args(Category.__value__)


@stored_as(custom_name="typed_name")
class Event(NamedTuple):
    id: str
    tn: Count
    custom_name: str = ""
    category: Category | None = None
    """None gives a standard event its usual category."""
    cue: str = ""


STANDARD_EVENTS = {
    event.id: event
    for event in (
        Event("minor-willworking", 5, category="willworking"),
        Event("deep-one", 6, category="creature"),
        Event("minor-text", 8, category="text"),
        Event("ghoul-feast", 10, category="creature"),
        Event("significant-willworking", 12, category="willworking"),
        Event("atrocity", 15, category="atrocity"),
        Event("major-willworking", 17, category="willworking"),
        Event("cthonian", 20, category="creature"),
        Event("dholes", 25, category="creature"),
        Event("necronomicon", 30, category="text"),
        Event("cthulhu", 30, category="creature"),
    )
}
# The text of each `event.*.name` message. Commands are English, and a browser's Python has no
# catalog.
STANDARD_NAMES = {
    "minor-willworking": "A minor Willworking",
    "deep-one": "Seeing a Deep One",
    "minor-text": "Reading a minor Mythos text",
    "ghoul-feast": "A ghoul feast",
    "significant-willworking": "A significant Willworking",
    "atrocity": "An unbelievable atrocity",
    "major-willworking": "A major Willworking",
    "cthonian": "An enraged adult Cthonian",
    "dholes": "A nest of Dholes",
    "necronomicon": "Reading the Necronomicon",
    "cthulhu": "Cthulhu",
}


@stored_as(is_open_play="open", custom_events="events")
class RisusSettings(NamedTuple):
    is_open_play: bool = False
    custom_events: tuple[Event, ...] = ()
    """The GM's own events, and the standard ones that the GM has changed."""


def get_category(event: Event) -> Category | None:
    return event.category or STANDARD_EVENTS.get(event.id, event).category


@lru_cache(maxsize=2)
def index_events(settings: RisusSettings) -> EventIndex[Event]:
    """Return the standard and custom events, ordered by TN."""
    events = STANDARD_EVENTS | {event.id: event for event in settings.custom_events}
    return EventIndex(sorted(events.values(), key=lambda event: event.tn), STANDARD_NAMES)


def project_settings(settings: RisusSettings) -> RisusSettings:
    """Players know the standard events, and roll against the TNs that the GM has given those."""
    changed_events = tuple(
        Event(event.id, event.tn, category=event.category)
        for event in settings.custom_events
        if event.id in STANDARD_EVENTS
    )
    return RisusSettings(settings.is_open_play, changed_events)
