"""Times start-up, from navigation until a character is imported and a check is rolled."""

from typing import NamedTuple

from bench.context import BenchmarkContext, start_server
from bench.processes import measure_renderer_megabytes
from bench.results import Result, Samples
from bench.workload import create_stat_line
from tests.support.server import StaticServer

THROTTLED_BYTES_PER_SECOND = 20_000_000 / 8
CACHE_WRITE_DELAY_MS = 2000
# The Long Tasks API misses most of a stall inside WebAssembly, so this uses a timer.
RECORD_STALLS_SCRIPT = """{
  let lastTickTime = performance.now();
  window.longestStallMs = 0;
  setInterval(() => {
    longestStallMs = Math.max(longestStallMs, performance.now() - lastTickTime);
    lastTickTime = performance.now();
  }, 4);
}"""
TIME_FIRST_RESULT_SCRIPT = """async (text) => {
  const [name] = await unnerved.add(text);
  const { cards } = await unnerved.run(`/morale "${name}"`);
  if (!cards.length) throw new Error("/morale returned no card");
  return performance.now();
}"""


class Visit(NamedTuple):
    first_result_ms: float
    longest_stall_ms: float
    megabytes: float


def measure_visit(context: BenchmarkContext, profile_name: str, url: str) -> Visit:
    with context.open_page(profile_name) as page:
        page.add_init_script(RECORD_STALLS_SCRIPT)
        page.goto(url)
        first_result_ms = page.evaluate(TIME_FIRST_RESULT_SCRIPT, create_stat_line("Orc", 1))
        page.wait_for_timeout(CACHE_WRITE_DELAY_MS)
        longest_stall_ms = page.evaluate("longestStallMs")
        return Visit(first_result_ms, longest_stall_ms, measure_renderer_megabytes(page))


def measure_site(
    context: BenchmarkContext, server: StaticServer, profile_name: str
) -> dict[str, float]:
    """Measure a first visit, a later visit, and a first visit with limited bandwidth."""
    server.sent_byte_count, server.bytes_per_second = 0, None
    cold_visit = measure_visit(context, profile_name, server.url)
    sent_megabytes = server.sent_byte_count / 1e6
    warm_visit = measure_visit(context, profile_name, server.url)
    server.bytes_per_second = THROTTLED_BYTES_PER_SECOND
    throttled_visit = measure_visit(context, f"{profile_name}-throttled", server.url)
    return {
        "cold": cold_visit.first_result_ms,
        "warm": warm_visit.first_result_ms,
        "throttled": throttled_visit.first_result_ms,
        "download": sent_megabytes,
        "stall": cold_visit.longest_stall_ms,
        "cold_memory": cold_visit.megabytes,
        "warm_memory": warm_visit.megabytes,
    }


def run_benchmarks(context: BenchmarkContext) -> list[Result]:
    samples, baseline_samples = Samples(), Samples()
    single_file_url = (context.dist_directory / "unnerved.html").as_uri()
    with (
        start_server(context.dist_directory / "site") as site_server,
        start_server(context.baseline_directory) as baseline_server,
    ):
        for server in (site_server, baseline_server):
            measure_visit(context, "warm-up", server.url)  # fill the server's gzip cache
        for run_index in context.iterate_runs("Start-up"):
            samples.record(**measure_site(context, site_server, f"site-{run_index}"))
            baseline_samples.record(**measure_site(context, baseline_server, f"stock-{run_index}"))
            single_file_visit = measure_visit(context, f"single-file-{run_index}", single_file_url)
            samples.record(single_file=single_file_visit.first_result_ms)

    def compare_medians(
        label: str, unit: str, metric: str, *, limit: float, target: float | None = None
    ) -> Result:
        baseline = baseline_samples.get_median(metric)
        return Result(label, unit, samples.get_median(metric), baseline, limit, target)

    return [
        compare_medians(
            "Navigation to first result, new profile", "ms", "cold", limit=0.22, target=0.15
        ),
        compare_medians(
            "The same, later visit after a browser restart", "ms", "warm", limit=0.22, target=0.125
        ),
        compare_medians(
            "The same, first visit at 20 Mbit/s", "ms", "throttled", limit=0.45, target=0.3
        ),
        Result(
            "The same, from the one-file page",
            "ms",
            samples.get_median("single_file"),
            baseline=baseline_samples.get_median("cold"),
        ),
        Result(
            "Bytes on a first visit, gzipped",
            "MB",
            samples.get_median("download"),
            limit=5,
            target=3,
        ),
        Result(
            "Longest main-thread stall, start-up included",
            "ms",
            samples.get_median("stall"),
            limit=50,
            target=16,
        ),
        compare_medians("Memory, first visit", "MB", "cold_memory", limit=1),
        compare_medians("Memory, later visit", "MB", "warm_memory", limit=1),
    ]
