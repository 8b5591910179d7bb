"""The characters, commands and files that several groups of benchmarks use."""

import json
from collections.abc import Iterator
from functools import cache
from itertools import islice, product

from tests.support.rpc_client import RpcClient

ADVANCE_ONE_YEAR = "/unnerved time days=365"
SHORT_CAMPAIGN_COMMAND_COUNT = 60  # enough to fill the card feed, as a long campaign does
# By metric, for the rows that read a long campaign.
HISTORY_LABELS = {
    "recap": "the recap of {size} commands",
    "filter": "one character's history in {size} commands",
}
SYLLABLES = ("ba", "dru", "fen", "gor", "ka", "lo", "mur", "ni", "sha", "thu")


def create_stat_line(name: str, count: int) -> str:
    """Return the stat line of a group of `count` DCC characters."""
    return f"{name} ({count}): Init +0; AC 10; HD 1d8; MV 30'; Act 1d20; SV Will +0; AL N."


def iterate_campaign_commands(command_count: int) -> Iterator[tuple[str, list[int] | None]]:
    """Yield each command with its dice.

    Ben passes one check at the start. Ada then alternately fails a check and recovers, so only
    the history grows.
    """
    yield "/morale Ben", [20]
    for index in range(command_count - 1):
        yield ("/fear safe Ada", None) if index % 2 else ("/morale Ada", [2])


@cache
def create_campaign_file(command_count: int) -> str:
    """Play a campaign in CPython, which is much faster than a browser, and return its export."""
    client = RpcClient(create_stat_line("Ada", 1), create_stat_line("Ben", 1))
    client.should_validate_messages = False
    for command, dice in iterate_campaign_commands(command_count):
        client.request("run_command", command=command, dice=dice)
    return str(client.export_campaign())


def list_names(count: int) -> list[str]:
    return ["".join(parts).title() for parts in islice(product(SYLLABLES, repeat=4), count)]


def create_bestiary(entry_count: int) -> str:
    return "\n\n".join(
        f"{name}: Init +1; Atk bite +2 melee (1d6) or claw +1 melee (1d4); AC 13; HD 2d8; MV 30'; "
        f"Act 1d20; SP infravision 60'; SV Fort +1, Ref +2, Will +{index % 5}; AL C."
        for index, name in enumerate(list_names(entry_count))
    )


def create_madness_ruleset(entry_count: int) -> str:
    entries = [
        {
            "kind": name.lower(),
            "name": name,
            "steps": {"action": 1},
            "cues": ["{name} flinches from {source}.", f"{{name}} whispers of {name}."],
        }
        for name in list_names(entry_count)
    ]
    return json.dumps({"unnerved": "ruleset", "format": 1, "dcc": {"madness": entries}})
