"""Runs recorded commands again on a new campaign, with the same dice."""

import json
from typing import NamedTuple

from tests.support.command_strategies import CHARACTER_TEXTS
from tests.support.rpc_client import RpcClient

COUNTER_NAMES = ("entries", "cards", "seats")


class RecordedCommand(NamedTuple):
    command: str
    dice: dict
    """By request key, with the size of each die, so that a replay needs exactly the same dice."""
    counters: dict
    """The index's counters before the command, so that a replay assigns the same ids."""


def get_counters(client):
    index = json.loads(client.documents["index"])
    return {name: index.get(name, 0) for name in COUNTER_NAMES}


class CommandReplayer:
    """Keeps the campaign after each replayed command, so that a common prefix runs only once."""

    def __init__(self):
        self._commands, self._clients = [], [RpcClient(*CHARACTER_TEXTS)]

    def replay_commands(self, recorded_commands):
        """Return a client of a new campaign on which only `recorded_commands` have run."""
        while self._commands != recorded_commands[: len(self._commands)]:
            del self._commands[-1], self._clients[-1]
        for recorded in recorded_commands[len(self._commands) :]:
            client = self._clients[-1].copy()
            index = json.loads(client.documents["index"]) | recorded.counters
            client.documents["index"] = json.dumps(index)
            result = client.run_command(recorded.command, recorded.dice)
            assert "dice_requests" not in result, f"{recorded.command} needs other dice in a replay"
            self._commands.append(recorded)
            self._clients.append(client)
        return self._clients[-1]


def get_game_state(client):
    """Return the characters, the clock and the settings. An empty record equals a missing one."""
    records = client.get_records("character/", "clock", "settings/")
    return {key: record for key, record in records.items() if record}
