"""The measurements that `rules.py` runs inside Pyodide. Each returns its metrics by name."""

import gc
import json
import tracemalloc
from collections.abc import Callable
from fractions import Fraction
from statistics import median
from time import perf_counter
from typing import Any

import icepool

from py_rules.hosts.rpc import handle_request
from py_rules.mechanics.risus.rules.odds import get_contest_loss_probability

# After this many commands, every retained undo record, card and recap archive is a traced one.
TRACING_WARM_UP_COMMAND_COUNT = 1_300


def time_call[Value](function: Callable[[], Value]) -> tuple[float, Value]:
    """Return the duration of `function()` in milliseconds, and its result."""
    start_time = perf_counter()
    value = function()
    return (perf_counter() - start_time) * 1000, value


def compute_icepool_loss_probability(horror_dice: int, character_dice: int) -> Fraction:
    def play_round(horror_dice: int, character_dice: int) -> Any:
        if not (horror_dice and character_dice):
            return horror_dice, character_dice
        margin_sign = (horror_dice @ icepool.d6 - character_dice @ icepool.d6).sign()
        return margin_sign.map(
            {
                1: (horror_dice, character_dice - 1),
                -1: (horror_dice - 1, character_dice),
                0: (horror_dice, character_dice),
            }
        )

    initial_state: Any = icepool.Die([(horror_dice, character_dice)])
    final_states = initial_state.map(play_round, repeat="inf", star=True)
    probability: Fraction = final_states.marginals[1].probability(0)
    return probability


def measure_contest_odds() -> dict[str, float]:
    gc.collect()
    duration_ms, probability = time_call(lambda: get_contest_loss_probability(12, 6, Fraction))
    icepool_ms, expected_probability = time_call(lambda: compute_icepool_loss_probability(12, 6))
    assert probability == expected_probability
    return {"odds": duration_ms, "icepool_odds": icepool_ms}


def call_operation(operation: str, **request: object) -> Any:
    return json.loads(handle_request(json.dumps({"op": operation, **request})))["result"]


def time_check(name: str, repeat_count: int) -> float:
    durations = []
    for _ in range(repeat_count):
        duration_ms, _ = time_call(lambda: call_operation("run_command", command=f"/morale {name}"))
        durations.append(duration_ms)
        call_operation("run_command", command="/unnerved undo")
    return median(durations)


def run_commands(command_count: int) -> None:
    for index in range(command_count):
        if index % 2:
            call_operation("run_command", command="/fear safe Ada")
        else:
            call_operation("run_command", command="/morale Ada", dice=[2])


def measure_sizes() -> tuple[int, int]:
    """Return the size of the traced memory and the length of the exported campaign."""
    gc.collect()
    traced_bytes, _ = tracemalloc.get_traced_memory()
    return traced_bytes, len(call_operation("export_campaign")["text"])


def measure_growth_per_command(command_count: int) -> dict[str, float]:
    tracemalloc.start()
    run_commands(TRACING_WARM_UP_COMMAND_COUNT)
    initial_memory, initial_export_length = measure_sizes()
    run_commands(command_count)
    final_memory, final_export_length = measure_sizes()
    tracemalloc.stop()
    return {
        "retained_bytes": (final_memory - initial_memory) / command_count,
        "log_bytes": (final_export_length - initial_export_length) / command_count,
    }


def measure_scaling(stat_lines: list[str], command_count: int) -> dict[str, float]:
    """Measure how a check scales. `stat_lines` are those of Ada and the groups Few and Many."""
    ada_stat_line, *group_stat_lines = stat_lines
    call_operation("import_characters", texts=[{"text": ada_stat_line}])
    metrics = {"new_campaign_check": time_check("Ada", repeat_count=50)}
    run_commands(command_count)
    metrics["long_campaign_check"] = time_check("Ada", repeat_count=50)
    metrics |= measure_growth_per_command(2 * command_count)

    call_operation("open_campaign", documents={})
    call_operation("import_characters", texts=[{"text": text} for text in group_stat_lines])
    pairs = [
        (time_check("Few", repeat_count=1), time_check("Many", repeat_count=1)) for _ in range(7)
    ]
    metrics["check_100"], metrics["check_1000"] = map(median, zip(*pairs, strict=True))
    return metrics
