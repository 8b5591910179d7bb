"""Measures the module in the fake Foundry, whose documents are much cheaper than real ones."""

import gzip
import zipfile
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path

from bench.context import BenchmarkContext
from bench.foundry_history import STORE_ID, Document, create_other_messages, create_played_documents
from bench.page_actions import time_history_filter
from bench.results import SIZE_FACTOR, Result, Samples, compare_sizes
from bench.workload import ADVANCE_ONE_YEAR, HISTORY_LABELS
from tests.browser.foundry.actors import create_ada, create_beastman
from tests.browser.foundry.first_run import SKIP_FIRST_RUN_MODULE
from tests.browser.foundry.helpers import API, click_button, locate_cards, run_command
from tests.fakes.foundry import World, create_player, create_tokens
from tests.fakes.foundry.browser import Client
from tests.support.browsers import get_launch_options
from unnerved.products.builder import build_product

type WorldFactory = Callable[..., AbstractContextManager[World]]

REPEAT_COUNT = 15
# Polish has the largest catalog.
DOWNLOAD_LANGUAGES = {"en": "English", "pl": "Polish"}
FAILING_GROUP_CHECK = "/morale Beastman dc=30"  # every token fails, so every token is written
TIME_COMMAND_SCRIPT = f"""
  const startTime = performance.now();
  await {API}.run(arg);
  return performance.now() - startTime;
"""


def time_command(gm: Client, command: str) -> float:
    return float(gm.run_script(TIME_COMMAND_SCRIPT, command))


def measure_group_check(world: World, gm: Client) -> tuple[float, int]:
    """Return the duration of a check for every Beastman, and its number of write requests."""
    time_command(gm, "/unnerved help")  # start Python before the measurement
    initial_request_count = len(world.write_requests)
    duration_ms = time_command(gm, FAILING_GROUP_CHECK)
    return duration_ms, len(world.write_requests) - initial_request_count


def time_single_check(gm: Client) -> float:
    duration_ms = time_command(gm, "/morale Ada")
    time_command(gm, "/unnerved undo")
    return duration_ms


def measure_player_download(world: World, module_zip: Path, language: str) -> float:
    """Return the gzipped kilobytes of the module that a player loads to display a card."""
    gm, player = world.log_in("gm"), world.log_in("alice")
    player.run_script('localStorage.setItem("core.language", JSON.stringify(arg))', language)
    player.record_requests()
    player.reload_page()
    time_command(gm, "/morale Ada")
    locate_cards(player).last.wait_for()
    file_names = {url.partition("/modules/unnerved/")[2] for url in player.requested_urls} - {""}
    with zipfile.ZipFile(module_zip) as archive:
        sizes = [len(gzip.compress(archive.read(name), compresslevel=6)) for name in file_names]
    return sum(sizes) / 1000


def measure_groups(start_world: WorldFactory, samples: Samples) -> None:
    with start_world(20) as small_world, start_world(200) as large_world:
        duration_ms, request_count = measure_group_check(small_world, small_world.log_in("gm"))
        samples.record(check_20=duration_ms, requests_20=request_count)
        gm = large_world.log_in("gm")
        duration_ms, request_count = measure_group_check(large_world, gm)
        samples.record(check_200=duration_ms, requests_200=request_count)
        samples.record(undo_200=time_command(gm, "/unnerved undo"))
        time_command(gm, FAILING_GROUP_CHECK)
        samples.record(year=time_command(gm, ADVANCE_ONE_YEAR))


def create_party() -> list[Document]:
    return [create_ada(), create_player("Ben", owner="bob")]


@contextmanager
def open_played_world(start_world: WorldFactory, command_count: int) -> Iterator[Client]:
    """Yield the GM's client in a world after `command_count` commands."""
    documents = create_played_documents(create_party(), command_count)
    with start_world(0, documents=documents, settings={"unnerved.store": STORE_ID}) as world:
        gm = world.log_in("gm")
        action_id = run_command(gm, ADVANCE_ONE_YEAR)["id"]
        if (warnings := gm.get_notifications()) or action_id != command_count + 1:
            raise RuntimeError(f"The history did not load: action {action_id}, {warnings}")
        yield gm


def measure_history(gm: Client) -> dict[str, float]:
    recap_ms = time_command(gm, "/unnerved recap")
    run_command(gm, "/unnerved board")
    board = gm.page.locator("#unnerved-board")
    click_button(board, "History")
    filter_ms = time_history_filter(gm.page)
    click_button(board, "Close Window")
    return {"recap": recap_ms, "filter": filter_ms}


def measure_long_campaign(context: BenchmarkContext, start_world: WorldFactory) -> list[Result]:
    count, long_samples, short_samples = context.command_count, Samples(), Samples()
    new_documents = {"Actor": create_party(), "ChatMessage": create_other_messages(count)}
    with open_played_world(start_world, count) as long_world_gm:
        with start_world(0, documents=new_documents) as new_world:
            new_world_gm = new_world.log_in("gm")
            # As in the long world, a check then also updates the card of Ada's previous one.
            run_command(new_world_gm, "/morale Ada", 2)
            time_command(new_world_gm, ADVANCE_ONE_YEAR)
            for _ in context.iterate_runs("Foundry, long campaign"):
                for _ in range(REPEAT_COUNT):
                    long_samples.record(check=time_single_check(long_world_gm))
                    short_samples.record(check=time_single_check(new_world_gm))
        with open_played_world(start_world, count // SIZE_FACTOR) as short_world_gm:
            for _ in context.iterate_runs("Foundry, history"):
                long_samples.record(**measure_history(long_world_gm))
                short_samples.record(**measure_history(short_world_gm))
    return [
        Result(
            f"Foundry: a check after {count:,} commands, against as many other chat messages",
            "ms",
            long_samples.get_median("check"),
            baseline=short_samples.get_median("check"),
            limit=1.2,
            target=1,
        ),
        *(
            compare_sizes(f"Foundry: {label}", count, metric, long_samples, short_samples)
            for metric, label in HISTORY_LABELS.items()
        ),
    ]


def run_benchmarks(context: BenchmarkContext) -> list[Result]:
    samples = Samples()
    module_zip = build_product("module", context.dist_directory)
    with context.playwright.chromium.launch(**get_launch_options()) as browser:

        def start_world(token_count: int, **options: object) -> AbstractContextManager[World]:
            actors = [create_ada(), create_beastman()]
            tokens = create_tokens("Beastman", token_count)
            modules = [module_zip, SKIP_FIRST_RUN_MODULE]
            return closing(World(browser, modules=modules, actors=actors, tokens=tokens, **options))

        for _ in context.iterate_runs("Foundry"):
            measure_groups(start_world, samples)
        for language in DOWNLOAD_LANGUAGES:
            with start_world(1) as world:
                samples.record(**{language: measure_player_download(world, module_zip, language)})
        long_campaign_results = measure_long_campaign(context, start_world)

    get_median = samples.get_median
    return [
        Result(
            "Foundry: round trips for 200, against 20",
            "",
            get_median("requests_200"),
            baseline=get_median("requests_20"),
            limit=1,
        ),
        *(
            Result(
                f"Foundry: a player's download in {name}, gzipped",
                "kB",
                get_median(language),
                limit=60,
                target=30,
            )
            for language, name in DOWNLOAD_LANGUAGES.items()
        ),
        Result(
            "Foundry: a check for 200, against 20",
            "ms",
            get_median("check_200"),
            baseline=get_median("check_20"),
            limit=5,
            target=2.5,
        ),
        *long_campaign_results,
        Result("Foundry: undoing a check for 200", "ms", get_median("undo_200")),
        Result("Foundry: a year passing for 200", "ms", get_median("year")),
    ]
