"""The options, directories and browser that every group of benchmarks uses."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import Page, Playwright

from bench.processes import wait_until_idle
from tests.support.browsers import get_launch_options
from tests.support.server import StaticServer

TIMEOUT_MS = 120_000


class BenchmarkContext(NamedTuple):
    playwright: Playwright
    run_count: int
    command_count: int  # the length of a long campaign
    temporary_directory: Path

    @property
    def dist_directory(self) -> Path:
        return self.temporary_directory / "dist"

    @property
    def baseline_directory(self) -> Path:
        return self.temporary_directory / "baseline"

    def iterate_runs(self, label: str) -> Iterator[int]:
        """Yield each run's index, and print the progress under `label`."""
        for run_index in range(self.run_count):
            print(f"{label}: run {run_index + 1} of {self.run_count}", file=sys.stderr, flush=True)
            yield run_index

    @contextmanager
    def open_page(self, profile_name: str, *flags: str) -> Iterator[Page]:
        """Start a browser with the on-disk profile `profile_name`, and yield its page."""
        options = get_launch_options(*flags) | {"viewport": {"width": 1440, "height": 900}}
        profile_directory = self.temporary_directory / profile_name
        chromium = self.playwright.chromium
        with chromium.launch_persistent_context(profile_directory, **options) as browser_context:
            browser_context.set_default_timeout(TIMEOUT_MS)
            page = browser_context.pages[0]
            wait_until_idle(page)  # exclude the browser's own start-up from the measurements
            yield page


def start_server(directory: Path) -> StaticServer:
    """Serve `directory` as a production server would: with gzip and a long `max-age`."""
    return StaticServer(directory, headers={"Cache-Control": "max-age=31536000"}, compress=True)
