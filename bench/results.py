"""Collects samples, and formats results as a Markdown table."""

from collections import defaultdict
from statistics import median
from typing import NamedTuple

TABLE_HEADER = [
    "| Measure | Measured | Baseline | Ratio | Limit | Target | Reached |",
    "|---|--:|--:|--:|--:|--:|---|",
]
SIZE_FACTOR = 10
# At `SIZE_FACTOR` times the size, the cost is at most about that many times.
SCALING_LIMIT = 11


class Samples:
    def __init__(self) -> None:
        self._values_by_metric: defaultdict[str, list[float]] = defaultdict(list)

    def record(self, **values: float) -> None:
        for metric, value in values.items():
            self._values_by_metric[metric].append(value)

    def get_median(self, metric: str) -> float:
        return median(self._values_by_metric[metric])


class Result(NamedTuple):
    """With a `baseline`, `limit` and `target` are ratios to it. Otherwise they are in `unit`."""

    label: str
    unit: str
    measured: float
    baseline: float | None = None
    limit: float | None = None
    target: float | None = None


def compare_sizes(
    label: str, size: int, metric: str, large_samples: Samples, small_samples: Samples
) -> Result:
    """Compare a duration at `size`, which fills `{size}` in `label`, with that at one tenth."""
    return Result(
        f"{label.format(size=f'{size:,}')}, against {size // SIZE_FACTOR:,}",
        "ms",
        large_samples.get_median(metric),
        baseline=small_samples.get_median(metric),
        limit=SCALING_LIMIT,
    )


def format_number(value: float | None, unit: str = "") -> str:
    if value is None:
        return ""
    digits = f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
    return f"{digits} {unit}" if unit else digits


def format_verdict(value: float, limit: float | None, target: float | None) -> str:
    """Name the strictest threshold that `value` meets. NaN meets none."""
    if limit is None:
        return ""
    if target is not None and value <= target:
        return "target"
    return "limit" if value <= limit else "**no**"


def format_row(result: Result) -> str:
    ratio = None if result.baseline is None else result.measured / result.baseline
    compared_value, threshold_unit = (
        (result.measured, result.unit) if ratio is None else (ratio, "")
    )
    cells = [
        result.label,
        format_number(result.measured, result.unit),
        format_number(result.baseline, result.unit),
        format_number(ratio),
        format_number(result.limit, threshold_unit),
        format_number(result.target, threshold_unit),
        format_verdict(compared_value, result.limit, result.target),
    ]
    return f"| {' | '.join(cells)} |"


def format_table(results: list[Result]) -> str:
    return "\n".join([*TABLE_HEADER, *map(format_row, results)])
