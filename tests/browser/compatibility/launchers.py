"""Starts stock Firefox and WebKit, because Playwright drives only its own builds of them."""

import json
import os
import shutil
import signal
import socket
import subprocess
from contextlib import contextmanager

import pytest

from tests.browser.compatibility.webdriver import (
    WebDriverSession,
    connect_http,
    connect_marionette,
    is_port_open,
    wait_until,
)

WINDOW_WIDTH, WINDOW_HEIGHT = 1440, 900


def find_program(*names):
    """Return the path of the first of `names`. With none, fail in CI and skip elsewhere."""
    path = next(filter(None, map(shutil.which, names)), None)
    if not path:
        abort_test = pytest.fail if os.environ.get("CI") else pytest.skip
        abort_test(f"`{names[0]}` is not on the PATH.")
    return path


@contextmanager
def start_process(*command, **options):
    """Yield the process. Its group is terminated afterwards, because a driver starts a browser."""
    options = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL} | options
    with subprocess.Popen(command, process_group=0, **options) as process:
        try:
            yield process
        finally:
            os.killpg(process.pid, signal.SIGTERM)


@contextmanager
def start_driver(program_name, **process_options):
    program_path = find_program(program_name)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
    with start_process(program_path, f"--port={port}", **process_options):
        wait_until(lambda: is_port_open(port), f"{program_name} to listen on port {port}")
        with connect_http(port) as send_command:
            yield send_command


@contextmanager
def launch_firefox(profile_directory, download_directory):
    preferences = {
        "marionette.port": 0,
        "browser.download.folderList": 2,  # use `browser.download.dir`
        "browser.download.dir": str(download_directory),
        "browser.download.alwaysOpenPanel": False,
        "javascript.options.wasm_optimizingjit": False,  # tests end before they benefit from it
    }
    (profile_directory / "user.js").write_text(
        "".join(f'user_pref("{name}", {json.dumps(value)});' for name, value in preferences.items())
    )
    port_path = profile_directory / "MarionetteActivePort"
    flags = ["--headless", "--marionette", "--no-remote", "--profile", profile_directory]
    with start_process(find_program("firefox-esr", "firefox"), *flags):
        port = wait_until(lambda: port_path.exists() and port_path.read_text(), "Firefox to start")
        with connect_marionette(int(port)) as send_command:
            send_command("SetWindowRect", width=WINDOW_WIDTH, height=WINDOW_HEIGHT)
            yield WebDriverSession(send_command, download_directory)


@contextmanager
def start_display():
    """Start a virtual X server, and yield its `DISPLAY`."""
    screen = f"{WINDOW_WIDTH}x{WINDOW_HEIGHT}x24"
    command = [find_program("Xvfb"), "-displayfd", "1", "-screen", "0", screen]
    with start_process(*command, stdout=subprocess.PIPE, text=True) as process:
        yield f":{process.stdout.readline().strip()}"


@contextmanager
def launch_webkit(profile_directory, download_directory):
    """WebKitGTK's MiniBrowser has no headless mode, so it needs a display."""
    (profile_directory / "user-dirs.dirs").write_text(f'XDG_DOWNLOAD_DIR="{download_directory}"\n')
    with start_display() as display:
        environment = os.environ | {
            "DISPLAY": display,
            "GDK_BACKEND": "x11",
            "HOME": str(profile_directory),
            "XDG_CONFIG_HOME": str(profile_directory),
            "JSC_useOMGJIT": "false",  # the optimizing wasm compiler
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
        }
        with start_driver("WebKitWebDriver", env=environment) as send_command:
            send_command("SetWindowRect", width=WINDOW_WIDTH, height=WINDOW_HEIGHT)
            yield WebDriverSession(send_command, download_directory)


LAUNCHERS = {"firefox": launch_firefox, "webkit": launch_webkit}
