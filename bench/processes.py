"""Reads the CPU time and memory of Chromium's processes."""

import math
import re
from pathlib import Path
from typing import Any

from playwright.sync_api import Page

POLL_INTERVAL_MS = 250
IDLE_TIMEOUT_MS = 10_000
IDLE_CPU_SECONDS_PER_POLL = 0.025
# Chromium's toolbar ("top-chrome") has a renderer process too.
PAGE_RENDERER_PATTERN = re.compile(r"=renderer(?!.*top-chrome)")


def list_processes(page: Page) -> list[dict[str, Any]]:
    browser = page.context.browser
    assert browser is not None
    return list(browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"])


def wait_until_idle(page: Page) -> None:
    """Wait until the browser uses almost no CPU time, or for IDLE_TIMEOUT_MS."""
    previous_cpu_seconds = 0.0
    for _ in range(IDLE_TIMEOUT_MS // POLL_INTERVAL_MS):
        page.wait_for_timeout(POLL_INTERVAL_MS)
        cpu_seconds = sum(process["cpuTime"] for process in list_processes(page))
        if cpu_seconds - previous_cpu_seconds < IDLE_CPU_SECONDS_PER_POLL:
            return
        previous_cpu_seconds = cpu_seconds


def measure_renderer_megabytes(page: Page) -> float:
    """Return the anonymous resident memory of the page's process, or NaN except on Linux."""
    page.request_gc()
    sizes_in_kibibytes: list[float] = []
    for process in list_processes(page):
        directory = Path(f"/proc/{process['id']}")
        if directory.exists() and PAGE_RENDERER_PATTERN.search((directory / "cmdline").read_text()):
            status = (directory / "status").read_text()
            sizes_in_kibibytes += map(int, re.findall(r"RssAnon:\s+(\d+)", status))
    return max(sizes_in_kibibytes, default=math.nan) * 1024 / 1e6
