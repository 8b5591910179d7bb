"""A WebDriver session, over HTTP or over Firefox's Marionette, which has the same commands."""

import json
import socket
import time
from contextlib import closing, contextmanager
from http.client import HTTPConnection

TIMEOUT_SECONDS = 30
POLL_INTERVAL_SECONDS = 0.05
ENTER_KEY, CONTROL_KEY = "\ue007", "\ue009"
# The HTTP method and path of each command, by its name in Marionette.
HTTP_ENDPOINTS = {
    "NewSession": ("POST", ""),
    "DeleteSession": ("DELETE", ""),
    "SetTimeouts": ("POST", "/timeouts"),
    "SetWindowRect": ("POST", "/window/rect"),
    "Navigate": ("POST", "/url"),
    "Refresh": ("POST", "/refresh"),
    "ExecuteScript": ("POST", "/execute/sync"),
    "FindElement": ("POST", "/element"),
    "ElementClick": ("POST", "/element/{id}/click"),
    "ElementSendKeys": ("POST", "/element/{id}/value"),
}
# Marionette runs a script in a sandbox, which does not see the page's globals.
EVALUATE_SCRIPT = "return window.eval(`(async () => JSON.stringify(await (${arguments[0]})))()`)"
SCROLL_SCRIPT = """document.evaluate(arguments[0], document, null, XPathResult.ANY_TYPE, null)
  .iterateNext().scrollIntoView({ block: "center" })"""


def wait_until(condition, description):
    """Return the first truthy result of `condition()`."""
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {TIMEOUT_SECONDS} s for {description}.")
        time.sleep(POLL_INTERVAL_SECONDS)
    return result


def is_port_open(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def connect_http(port):
    """Start a session, and yield a function that sends one command and returns its result."""
    session_path = "/session"

    def send_command(name, /, **parameters):
        method, path = HTTP_ENDPOINTS[name]
        body = json.dumps(parameters) if method == "POST" else None
        with closing(HTTPConnection("127.0.0.1", port, 2 * TIMEOUT_SECONDS)) as connection:
            connection.request(method, session_path + path.format_map(parameters), body)
            response = connection.getresponse()
            value = json.load(response)["value"]
        assert response.status == 200, (name, parameters, value)
        return value

    session = send_command("NewSession", capabilities={"alwaysMatch": {}})
    session_path += f"/{session['sessionId']}"
    try:
        yield send_command
    finally:
        send_command("DeleteSession")


def read_marionette_message(stream):
    """Read one message, which is framed as `LENGTH:JSON`."""
    length_digits = b""
    while (byte := stream.read(1)) not in (b":", b""):
        length_digits += byte
    return json.loads(stream.read(int(length_digits)))


@contextmanager
def connect_marionette(port):
    """Start a session, and yield a function that sends one command and returns its result."""
    with (
        socket.create_connection(("127.0.0.1", port), 2 * TIMEOUT_SECONDS) as connection,
        connection.makefile("rb") as stream,
    ):
        read_marionette_message(stream)  # the server's handshake

        def send_command(name, /, **parameters):
            message = json.dumps([0, 1, f"WebDriver:{name}", parameters]).encode()
            connection.sendall(b"%d:%b" % (len(message), message))
            _, _, error, result = read_marionette_message(stream)
            assert not error, (name, parameters, error)
            return result.get("value")

        send_command("NewSession", capabilities={})
        yield send_command


class WebDriverSession:
    """Operates one window of a browser that saves its downloads in `download_directory`."""

    def __init__(self, send_command, download_directory):
        self._send_command, self._download_directory = send_command, download_directory
        timeout_ms = TIMEOUT_SECONDS * 1000
        send_command("SetTimeouts", implicit=timeout_ms, script=timeout_ms)

    def open_page(self, url):
        self._send_command("Navigate", url=url)

    def reload_page(self):
        self._send_command("Refresh")

    def evaluate_expression(self, expression):
        """Await the JavaScript `expression`, and return its JSON-compatible value."""
        result_json = self._send_command("ExecuteScript", script=EVALUATE_SCRIPT, args=[expression])
        return json.loads(result_json or "null")

    def find_element(self, xpath):
        """Wait for an element that matches `xpath`, and return its id."""
        [element_id] = self._send_command("FindElement", using="xpath", value=xpath).values()
        return element_id

    def click_element(self, xpath):
        element_id = self.find_element(xpath)
        # WebKit does not scroll to an element that is partly clipped, and then cannot click it.
        self._send_command("ExecuteScript", script=SCROLL_SCRIPT, args=[xpath])
        self._send_command("ElementClick", id=element_id)

    def click_button(self, label):
        self.click_element(f"//button[normalize-space()='{label}']")

    def type_text(self, xpath, text):
        self._send_command("ElementSendKeys", id=self.find_element(xpath), text=text)

    def pop_download(self):
        """Wait for the downloaded JSON file, delete it, and return its text."""

        def list_complete_files():
            paths = list(self._download_directory.iterdir())
            return all(path.suffix == ".json" and path.stat().st_size for path in paths) and paths

        [path] = wait_until(list_complete_files, f"a download in {self._download_directory}")
        text = path.read_text("utf-8")
        path.unlink()
        return text
