"""`unnerved play`."""

import http.client
import re
import socket
import subprocess
import sys
from contextlib import closing
from http import HTTPStatus
from itertools import takewhile

import pytest

from unnerved.cli import main

ORC_STAT_LINE = "Orc: Init +0; AC 11; HD 1d8; MV 30'; Act 1d20; SV Will -1; AL C."


@pytest.fixture(scope="module")
def startup_output():
    """What a running `unnerved play` has printed."""
    command = [sys.executable, "-m", "unnerved", "play", "--port=0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield "".join(takewhile(lambda line: "Ctrl+C" not in line, process.stdout))
        finally:
            process.terminate()


@pytest.fixture
def port(startup_output):
    return int(re.search(r"http://localhost:(\d+)/", startup_output)[1])


def test_other_port_explains_separate_campaigns(startup_output, port):
    assert "those saved on the default port, 8413, do not appear here" in startup_output
    assert "export it. Then import the file here" in startup_output
    assert f"use --port {port}." in startup_output


def test_served_page_imports_character(page, port):
    page.goto(f"http://localhost:{port}/")
    assert page.evaluate("(text) => unnerved.add(text)", ORC_STAT_LINE) == ["Orc"]


@pytest.mark.parametrize("url_path", ["/missing", "/runtime/", "/../site/index.html"])
def test_path_outside_site_returns_404(port, url_path):
    with closing(http.client.HTTPConnection("127.0.0.1", port)) as connection:
        connection.request("GET", url_path)
        assert connection.getresponse().status == HTTPStatus.NOT_FOUND


def test_port_in_use_is_reported():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        occupied_port = listener.getsockname()[1]
        with pytest.raises(SystemExit, match=r"in use.*saved on one port do not appear on another"):
            main(["play", f"--port={occupied_port}", "--no-browser"])
