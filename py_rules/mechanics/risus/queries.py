"""Lookups in the table that both commands and views need."""

from py_rules.core.transaction import Transaction
from py_rules.i18n.message import Message, create_message
from py_rules.mechanics.risus.rules.events import RisusSettings
from py_rules.mechanics.risus.rules.state import SYSTEM, RisusCharacter
from py_rules.model import records

SETTINGS_KEY = records.SETTINGS_PREFIX + SYSTEM


def get_settings(transaction: Transaction) -> RisusSettings:
    return transaction.read_record(SETTINGS_KEY) or RisusSettings()


def get_event_settings(transaction: Transaction) -> RisusSettings:
    """Return the settings, for an action that depends on their events."""
    transaction.record_read(SETTINGS_KEY, "events")
    return get_settings(transaction)


def is_open_play(transaction: Transaction) -> bool:
    transaction.record_read(SETTINGS_KEY, "open")
    host_setting = transaction.host.is_open_play
    return get_settings(transaction).is_open_play if host_setting is None else host_setting


def get_out_of_play_reason(character: RisusCharacter) -> Message | None:
    """The dead and the permanently insane are skipped by checks, losses, gains and advances."""
    if character.is_dead:
        return create_message("skip.dead")
    return create_message("skip.lost") if character.state.tally == 0 else None
