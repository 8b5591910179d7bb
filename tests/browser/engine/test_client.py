"""The engine's client and Worker, with fake rules that fail on request."""

import json

import pytest

from py_rules.i18n.formatter import format_message
from tests.browser.engine.calls import get_result, send_request

CREATE_ENGINE_SCRIPT = """async (timeoutSeconds) => {
  window.Worker = class extends Worker {
    constructor(...args) {
      super(...args);
      window.latestWorker = this;
    }
  };
  const { Engine } = await import("./client.js");
  window.engine = new Engine({ baseUrl: "runtime", timeoutSeconds });
  window.states = [];
  engine.addEventListener("change", () => states.push(engine.state));
}"""
WAIT_FOR_WORKER_MESSAGE_SCRIPT = """new Promise((resolve) =>
  latestWorker.addEventListener("message", () => resolve(), { once: true }))"""


@pytest.fixture
def server(start_server, fake_rules_directory):
    return start_server(fake_rules_directory)


@pytest.fixture
def start_engine(page, server):
    def start_engine(timeout_seconds=30):
        page.goto(server.url + "blank.html")
        page.evaluate(CREATE_ENGINE_SCRIPT, timeout_seconds)

    return start_engine


def test_calls_during_startup_resolve_in_order(page, start_engine):
    start_engine()
    events = page.evaluate("""async () => {
      engine.restart();
      const events = [engine.state];
      const echo = async (value) => events.push(await engine.call("echo", { value }));
      await Promise.all([1, 2, 3].map(echo));
      return [...events, engine.state];
    }""")
    assert events == ["starting", 1, 2, 3, "ready"]


def test_any_string_round_trips_unchanged(page, start_engine):
    start_engine()
    values = ["", "Cliché 😱 \0 \\u0041 \ufeff", "lone surrogate \ud83d"]
    comparisons = page.evaluate(
        """(json) => Promise.all([...JSON.parse(json), "x".repeat(20_000_000)].map(
          async (value) => value === await engine.call("echo", { value })))""",
        json.dumps(values),
    )
    assert comparisons == [True] * (len(values) + 1)


def test_user_error_or_exception_rejects_only_its_own_call(page, start_engine):
    start_engine()
    expected_error = {"key": "error.fake", "values": {"name": "Ada"}}
    assert send_request(page, "return_user_error") == {"error": expected_error}

    response = send_request(page, "raise_exception")
    assert response["engine_error"] == "bug"
    assert 'File "py_rules/hosts/rpc.py", line ' in response["detail"]
    assert "(ZeroDivisionError: division by zero)" in format_message(response["userMessage"])

    assert get_result(page, "echo", value=1) == 1
    assert page.evaluate("states") == ["ready"]


def test_lazy_imports_and_codecs_are_bundled(page, start_engine):
    start_engine()
    assert get_result(page, "use_lazy_imports") == ["a", "é", 0x80]


@pytest.mark.parametrize(
    ("operation", "expected_kind"), [("abort", "died"), ("loop_forever", "hung")]
)
def test_failed_worker_rejects_all_calls_until_restart(
    page, start_engine, operation, expected_kind
):
    page.clock.install()
    start_engine()
    get_result(page, "echo", value=0)
    page.evaluate(
        """(operation) => {
          const getErrorKind = (name) => engine.call(name, { value: 1 }).catch(({ kind }) => kind);
          window.errorKinds = Promise.all([operation, "echo"].map(getErrorKind));
        }""",
        operation,
    )
    if operation == "loop_forever":
        page.clock.run_for(31_000)
    assert page.evaluate("errorKinds") == [expected_kind, expected_kind]
    assert "Start them again" in format_message(send_request(page, "echo", value=1)["userMessage"])

    page.evaluate("engine.restart()")
    assert get_result(page, "echo", value=2) == 2
    assert page.evaluate("states") == ["ready", "failed", "starting", "ready"]


@pytest.mark.parametrize(
    ("file_prefix", "expected_cause"),
    [("worker", "did not load"), ("pyodide", "404"), ("library", "404")],
)
def test_failed_startup_reports_cause_and_can_be_retried(
    page, start_engine, server, file_prefix, expected_cause
):
    server.missing_files.add(next(server.directory.glob(f"runtime/{file_prefix}-*")).name)
    start_engine()
    response = send_request(page, "echo", value=1)
    assert response["engine_error"] == "start"
    assert expected_cause in format_message(response["userMessage"])

    server.missing_files.clear()
    page.evaluate("engine.restart()")
    assert get_result(page, "echo", value=2) == 2


def test_missing_webassembly_is_reported_without_blaming_connection(page, start_engine):
    page.add_init_script("delete globalThis.WebAssembly")
    start_engine()
    for _ in ("first start", "restart"):
        advice = format_message(send_request(page, "echo", value=1)["userMessage"])
        assert "WebAssembly" in advice
        assert "Lockdown Mode" in advice
        assert "connection" not in advice
        page.evaluate("engine.restart()")
    assert page.evaluate("states.slice(0, 3)") == ["failed", "starting", "failed"]


def test_download_times_out_only_when_stalled(page, start_engine, server):
    server.bytes_per_second = 200_000  # the whole download would take most of a minute
    page.clock.install()
    with page.expect_request("**/*.wasm"):
        start_engine(timeout_seconds=100)
    for _ in range(3):
        page.evaluate(WAIT_FOR_WORKER_MESSAGE_SCRIPT)
        page.clock.run_for(40_000)
    assert page.evaluate("engine.state") == "starting"

    server.bytes_per_second = 1
    for _ in range(20):  # chunks that are already in transit reset the timeout
        if page.evaluate("engine.state") == "starting":
            page.clock.run_for(101_000)
    assert "no data received for 100 s" in page.evaluate("engine.error.detail")


def test_stop_rejects_pending_calls(page, start_engine):
    start_engine()
    error_kind = page.evaluate("""() => {
      const call = engine.call("loop_forever", {});
      engine.stop();
      return call.catch((error) => error.kind);
    }""")
    assert error_kind == "stopped"
