"""The table's DCC settings: house rules and prepared frights."""

from functools import lru_cache
from typing import NamedTuple

from py_rules.limits import Count, Faces
from py_rules.mechanics.dcc.rules.state import MADNESS_KINDS, CustomSteps
from py_rules.model.clock import TimeUnit
from py_rules.model.events import EventIndex
from py_rules.model.stored_names import stored_as


@stored_as(custom_name="name")
class Fright(NamedTuple):
    """A prepared morale check. Its name is the source."""

    id: str
    custom_name: str = ""
    dc: Count | None = None
    """None for the table's default."""
    every: TimeUnit | None = None
    cue: str = ""


class Duration(NamedTuple):
    """A madness lasts one `unit` for each point on the `die`."""

    die: Faces = 6
    unit: TimeUnit = "day"
    until_cured_on: Faces | None = 6


@stored_as(custom_name="name")
class MadnessEntry(NamedTuple):
    """A face of the madness die. A built-in madness has only its `kind`."""

    kind: str
    custom_name: str = ""
    steps: CustomSteps = CustomSteps()
    cues: tuple[str, ...] = ()


STANDARD_TABLE = tuple(map(MadnessEntry, MADNESS_KINDS))


@stored_as(default_dc="dc", madness_table="madness", custom_events="events")
class DccSettings(NamedTuple):
    default_dc: Count = 11
    duration: Duration = Duration()
    madness_table: tuple[MadnessEntry, ...] = STANDARD_TABLE
    custom_events: tuple[Fright, ...] = ()


def is_valid_settings(settings: DccSettings) -> bool:
    table = settings.madness_table
    return bool(table) and all(entry.kind in MADNESS_KINDS or entry.custom_name for entry in table)


@lru_cache(maxsize=1)
def index_frights(frights: tuple[Fright, ...]) -> EventIndex[Fright]:
    return EventIndex(frights)


def index_entries(table: tuple[MadnessEntry, ...]) -> dict[str, MadnessEntry]:
    """Return each madness by kind. The GM can give a built-in one even if `table` lacks it."""
    return {entry.kind: entry for entry in (*STANDARD_TABLE, *table)}
