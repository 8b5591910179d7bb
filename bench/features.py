"""Times features on the page, each at a large size and at one tenth of that size."""

import re
from collections.abc import Callable
from typing import NamedTuple

from playwright.sync_api import Page

from bench.context import BenchmarkContext, start_server
from bench.page_actions import (
    create_timing_script,
    open_campaign,
    time_api_call,
    time_command,
    time_command_and_undo,
    time_history_filter,
    time_import,
    time_reload,
)
from bench.results import SIZE_FACTOR, Result, Samples, compare_sizes
from bench.workload import HISTORY_LABELS, create_bestiary, create_madness_ruleset
from tests.browser.page.driver import PASTE_TEXT_SCRIPT, PageDriver

REPEAT_COUNT = 3
# A natural 1, the table's tenth entry, and the duration.
MADNESS_DICE = [1, 10, 1]
TIME_PREVIEW_SCRIPT = create_timing_script(f"({PASTE_TEXT_SCRIPT})(arg)", ".candidate")


class Feature(NamedTuple):
    size: int
    labels: dict[str, str]
    """By metric. `{size}` is the size."""
    prepare_page: Callable[[Page, str, int], None]
    """Called once for each size, with the page's URL."""
    measure_metrics: Callable[[Page, int], dict[str, float]]


def open_group(page: Page, url: str, character_count: int) -> None:
    page.goto(url)
    time_import(page, "Orc", character_count)


def open_single_character(page: Page, url: str, _size: int) -> None:
    page.goto(url)
    time_import(page, "Ada", 1)


def measure_series(page: Page, _character_count: int) -> dict[str, float]:
    return {"series": time_command_and_undo(page, "/morale Orc times=30", REPEAT_COUNT)[0]}


def measure_madness_table(page: Page, entry_count: int) -> dict[str, float]:
    import_ms = time_api_call(page, "importRuleset", create_madness_ruleset(entry_count))
    check_ms, _undo_ms = time_command_and_undo(page, "/morale Ada", REPEAT_COUNT, MADNESS_DICE)
    time_command(page, "/unnerved undo")
    return {"table_import": import_ms, "table_check": check_ms}


def measure_history(page: Page, _command_count: int) -> dict[str, float]:
    time_reload(page)
    recap_ms = time_command(page, "/unnerved recap")
    PageDriver(page).click_tool("History")
    return {"recap": recap_ms, "filter": time_history_filter(page)}


def measure_preview(page: Page, entry_count: int) -> dict[str, float]:
    time_reload(page)
    text = create_bestiary(entry_count)
    duration_ms = page.locator(".app").evaluate(TIME_PREVIEW_SCRIPT, text)
    page.get_by_role(
        "button", name=re.compile(f"Bring in {entry_count:,}".replace(",", ",?"))
    ).wait_for()
    return {"preview": duration_ms}


def list_features(context: BenchmarkContext) -> list[Feature]:
    table_labels = {
        "table_import": "importing a madness table of {size} entries",
        "table_check": "a check that rolls on a table of {size} entries",
    }
    preview_labels = {"preview": "the preview of a bestiary of {size} entries"}
    return [
        Feature(200, {"series": "30 checks for {size} characters"}, open_group, measure_series),
        Feature(100, table_labels, open_single_character, measure_madness_table),
        Feature(context.command_count, HISTORY_LABELS, open_campaign, measure_history),
        Feature(1000, preview_labels, open_single_character, measure_preview),
    ]


def measure_feature(context: BenchmarkContext, url: str, feature: Feature) -> list[Result]:
    name = "-".join(feature.labels)
    large_samples, small_samples = Samples(), Samples()
    small_size = feature.size // SIZE_FACTOR
    with (
        context.open_page(f"{name}-large") as large_page,
        context.open_page(f"{name}-small") as small_page,
    ):
        feature.prepare_page(large_page, url, feature.size)
        feature.prepare_page(small_page, url, small_size)
        for _ in context.iterate_runs(name):
            large_samples.record(**feature.measure_metrics(large_page, feature.size))
            small_samples.record(**feature.measure_metrics(small_page, small_size))
    return [
        compare_sizes(f"Page: {label}", feature.size, metric, large_samples, small_samples)
        for metric, label in feature.labels.items()
    ]


def run_benchmarks(context: BenchmarkContext) -> list[Result]:
    with start_server(context.dist_directory / "site") as server:
        return [
            result
            for feature in list_features(context)
            for result in measure_feature(context, server.url, feature)
        ]
