"""Measures the rules alone, in stock Pyodide, where icepool and `tracemalloc` can be imported."""

import json
from pathlib import Path

from playwright.sync_api import Page

from bench.context import BenchmarkContext, start_server
from bench.results import SCALING_LIMIT, Result, Samples
from bench.workload import create_stat_line

RUN_PROBE_SCRIPT = """async ([source, expression]) => {
  const { pyodide } = await engineReady;
  pyodide.unpackArchive(await (await fetch("icepool.zip")).arrayBuffer(), "zip");
  return pyodide.runPython(`${source}\\njson.dumps(${expression})`);
}"""


def run_probe(page: Page, url: str, function_name: str, *arguments: object) -> dict[str, float]:
    """Call `function_name` of `probes.py` in a new Pyodide, and return its metrics."""
    page.goto(url)
    source = Path(__file__).with_name("probes.py").read_text("utf-8")
    expression = f"{function_name}(*{arguments!r})"
    return dict(json.loads(page.evaluate(RUN_PROBE_SCRIPT, [source, expression])))


def run_benchmarks(context: BenchmarkContext) -> list[Result]:
    samples = Samples()
    command_count = context.command_count
    stat_lines = [
        create_stat_line("Ada", 1),
        create_stat_line("Few", 100),
        create_stat_line("Many", 1000),
    ]
    with start_server(context.baseline_directory) as server, context.open_page("rules") as page:
        for _ in context.iterate_runs("Rules"):
            samples.record(**run_probe(page, server.url, "measure_contest_odds"))
        samples.record(**run_probe(page, server.url, "measure_scaling", stat_lines, command_count))

    get_median = samples.get_median
    return [
        Result(
            "Exact odds of a 12 against 6 contest, first call, against icepool",
            "ms",
            get_median("odds"),
            baseline=get_median("icepool_odds"),
            limit=1 / 30,
            target=1 / 100,
        ),
        Result(
            "Python: a check for 1,000, against 100",
            "ms",
            get_median("check_1000"),
            baseline=get_median("check_100"),
            limit=SCALING_LIMIT,
        ),
        Result(
            f"Python: a check after {command_count:,} commands, against none",
            "ms",
            get_median("long_campaign_check"),
            baseline=get_median("new_campaign_check"),
            limit=1.2,
        ),
        Result(
            f"Python: memory retained per command over {2 * command_count:,}, against its log",
            "B",
            get_median("retained_bytes"),
            baseline=get_median("log_bytes"),
        ),
    ]
