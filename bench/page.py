"""Times commands on the page, each until its result is saved and laid out."""

from statistics import median

from playwright.sync_api import Page

from bench.context import BenchmarkContext, start_server
from bench.page_actions import (
    create_timing_script,
    open_campaign,
    time_command,
    time_command_and_undo,
    time_import,
    time_reload,
)
from bench.results import SCALING_LIMIT, Result, Samples
from bench.workload import ADVANCE_ONE_YEAR, SHORT_CAMPAIGN_COMMAND_COUNT

REPEAT_COUNT = 15
GROUP_REPEAT_COUNT = 5
TIME_CLICK_SCRIPT = create_timing_script("element.click()", ".feed .un-card")


def time_roll_click(page: Page) -> float:
    page.get_by_role("checkbox", name="Select Ada", exact=True).check()
    durations: list[float] = []
    for _ in range(REPEAT_COUNT):
        durations.append(
            page.get_by_role("button", name="Roll for Ada").evaluate(TIME_CLICK_SCRIPT)
        )
        time_command(page, "/unnerved undo")
    return median(durations)


def measure_large_roster(page: Page, samples: Samples) -> None:
    time_import(page, "Ada", 1)
    samples.record(click=time_roll_click(page), new_campaign_load=time_reload(page))
    time_import(page, "Few", 20)
    time_import(page, "Many", 200)
    check_20_ms, _ = time_command_and_undo(page, "/morale Few", GROUP_REPEAT_COUNT)
    check_200_ms, undo_200_ms = time_command_and_undo(page, "/morale Many", GROUP_REPEAT_COUNT)
    samples.record(check_20=check_20_ms, check_200=check_200_ms, undo_200=undo_200_ms)
    samples.record(import_1000=time_import(page, "Horde", 1000))
    time_command(page, "/morale Many dc=30")
    samples.record(year=time_command(page, ADVANCE_ONE_YEAR))
    samples.record(large_roster_load=time_reload(page))


def measure_long_campaign(context: BenchmarkContext, url: str, samples: Samples) -> None:
    with context.open_page("long") as long_page, context.open_page("short") as short_page:
        open_campaign(long_page, url, context.command_count)
        open_campaign(short_page, url, SHORT_CAMPAIGN_COMMAND_COUNT)
        for _ in context.iterate_runs("Page, long campaign"):
            long_check_ms, _undo_ms = time_command_and_undo(long_page, "/morale Ada", REPEAT_COUNT)
            short_check_ms, _undo_ms = time_command_and_undo(
                short_page, "/morale Ada", REPEAT_COUNT
            )
            samples.record(long_campaign_check=long_check_ms, short_campaign_check=short_check_ms)
        for _ in range(context.run_count):
            samples.record(long_campaign_load=time_reload(long_page))


def run_benchmarks(context: BenchmarkContext) -> list[Result]:
    samples = Samples()
    with start_server(context.dist_directory / "site") as server:
        for run_index in context.iterate_runs("Page"):
            with context.open_page(f"page-{run_index}") as page:
                page.goto(server.url)
                measure_large_roster(page, samples)
        measure_long_campaign(context, server.url, samples)

    get_median = samples.get_median
    return [
        Result(
            "Page: click to drawn card, one character",
            "ms",
            get_median("click"),
            limit=16,
            target=8,
        ),
        Result(
            "Page: a check for 200, saved and drawn",
            "ms",
            get_median("check_200"),
            limit=150,
            target=50,
        ),
        Result(
            "Page: the same, against a check for 20",
            "ms",
            get_median("check_200"),
            baseline=get_median("check_20"),
            limit=SCALING_LIMIT,
        ),
        Result(
            f"Page: a check after {context.command_count:,} commands, "
            f"against {SHORT_CAMPAIGN_COMMAND_COUNT}",
            "ms",
            get_median("long_campaign_check"),
            baseline=get_median("short_campaign_check"),
            limit=1.2,
        ),
        Result("Page: undoing a check for 200", "ms", get_median("undo_200")),
        Result("Page: importing 1,000 characters", "ms", get_median("import_1000")),
        Result("Page: a year passing for 1,221 characters", "ms", get_median("year")),
        Result(
            "Page: opening a board of 1,221, against 1",
            "ms",
            get_median("large_roster_load"),
            baseline=get_median("new_campaign_load"),
        ),
        Result(
            f"Page: opening after {context.command_count:,} commands",
            "ms",
            get_median("long_campaign_load"),
            baseline=get_median("new_campaign_load"),
        ),
    ]
