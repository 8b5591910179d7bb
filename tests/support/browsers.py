"""Locates Chromium for the tests and benchmarks. Run as a script, it installs one if necessary."""

import os
import shutil
import subprocess
import sys
from functools import cache

from playwright.sync_api import sync_playwright

EXECUTABLE_NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"]
DEBIAN_PACKAGES = ["chromium", "chromium-headless-shell"]
# Background optimization of the wasm uses CPU time, and tests end before they benefit from it.
NO_WASM_OPTIMIZATION_FLAG = "--js-flags=--liftoff-only"
# `insecure.test` resolves to loopback but is not a secure context. No other host name resolves.
HOST_RESOLVER_RULES = (
    "MAP insecure.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1"
)


@cache
def find_system_chromium():
    """Return the path of an installed Chromium, or None if Playwright's own must be used."""
    paths = map(shutil.which, EXECUTABLE_NAMES)
    return os.environ.get("CHROMIUM") or next(filter(None, paths), None)


def get_launch_options(*extra_flags):
    """Return keyword arguments for Playwright's `launch` and `launch_persistent_context`."""
    flags = [f"--host-resolver-rules={HOST_RESOLVER_RULES}", "--no-proxy-server", *extra_flags]
    if executable_path := find_system_chromium():
        return {"executable_path": executable_path, "args": flags}
    # This channel is Playwright's full browser. Its default headless shell loads no extensions.
    return {"channel": "chromium", "args": flags}


def get_headless_shell_options(*extra_flags):
    """Return `get_launch_options`, but for the headless shell where there is one.

    The shell has the same engine and loads no extensions. It has no browser UI, which costs the
    full browser a renderer process for each context.
    """
    options = get_launch_options(*extra_flags)
    options.pop("channel", None)
    shell_path = shutil.which("chromium-headless-shell")
    if shell_path and "CHROMIUM" not in os.environ:
        options["executable_path"] = shell_path
    return options


def install_chromium():
    """Install Playwright's Chromium unless it is present. If that fails, try Debian's."""
    with sync_playwright() as playwright:
        if os.path.exists(playwright.chromium.executable_path):
            return
    print("Installing Chromium ...", flush=True)
    if subprocess.call([sys.executable, "-m", "playwright", "install", "chromium"]) == 0:
        return
    if not (shutil.which("apt-get") and os.geteuid() == 0):
        sys.exit("Chromium could not be installed. Install it, or set CHROMIUM to its path.")
    subprocess.check_call(["apt-get", "update", "-qq"])
    subprocess.check_call(["apt-get", "install", "-y", "-qq", *DEBIAN_PACKAGES])


if __name__ == "__main__" and not find_system_chromium():
    install_chromium()
