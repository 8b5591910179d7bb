"""The compiled and pruned rules, in Chromium."""

import json
import os
import re
from collections import Counter

import pytest

from py_rules import Table
from py_rules.hosts.rpc import handle_request
from py_rules.i18n.formatter import format_message
from tests.browser.engine.calls import ORC, create_campaign, get_result, send_request
from tests.support import sheets as samples
from tests.support.browsers import get_headless_shell_options
from tests.support.paths import FIXTURES
from tests.support.server import StaticServer, compress_with_gzip

SCENARIOS = json.loads((FIXTURES / "scenarios.json").read_bytes())
ROLL_COUNT = int(os.environ.get("UNNERVED_ROLLS", 4000))
MAX_RUNTIME_BYTES = 4_600_000
BO = "Bo\nClichés: Sailor (4), Cook (3), Poet (2), Boxer (1)"
ROLL20_BIOGRAPHY = "%3Cp%3EClich%E9s%3A%20Ship%u2019s%20Cook%20%26amp%3B%20Mate%20%283%29%3C/p%3E"
RISUS_ACTOR = samples.create_actor({}, [{"name": "Pilot", "type": "cliche", "system": {"dice": 3}}])
TEXTS_BY_FORMAT = samples.TEXT_FIXTURES | {
    "spreadsheet": "Name;Présence;Int;Chance;Volonté\nZoé;9;9;9;+1",
    "HTML": "<b>Ren&eacute;e:</b> Init +1; JS Vig +0, Réf +0, Vol +2.",
    "purple json": json.dumps(samples.PURPLE_SORCERER_JSON),
    "foundry dcc": json.dumps(samples.create_dcc_actor()),
    "foundry risus": json.dumps(RISUS_ACTOR),
    "roll20 dcc": json.dumps(
        samples.create_roll20_export({"Personality_mod": 0, "ActionDice2": "d3"})
    ),
    "roll20 biography": json.dumps(samples.create_roll20_export({}, bio=ROLL20_BIOGRAPHY)),
    "BOM, CRLF and combining accent": "\ufeff" + BO.replace("\n", "\r\n").replace("é", "e\u0301"),
}
# Each case is an operation, its request, and a substring of the expected error message.
INVALID_REQUESTS = {
    "unknown name": ("run_command", {"command": "/morale Ork"}, "Did you mean “Orc”?"),
    "misspelled option": (
        "run_command",
        {"command": "/morale Orc hardre=1"},
        "Did you mean “harder”?",
    ),
    "misspelled event": (
        "run_command",
        {"command": "/sanity Bo event=deep-won"},
        "Did you mean “deep-one”?",
    ),
    "unclosed quote": ("run_command", {"command": '/morale "Orc'}, "never closed"),
    "huge number": ("run_command", {"command": "/morale Orc dc=" + "9" * 5000}, "at most 9 digits"),
    "face out of range": (
        "run_command",
        {"command": "/morale Orc", "dice": [21]},
        "A d20 cannot show 21",
    ),
    "no character": (
        "import_characters",
        {"texts": [{"text": "shopping list"}]},
        "No character was found",
    ),
    "truncated sheet": (
        "import_characters",
        {"texts": [{"text": '{"name": "Ada", '}]},
        "stops short at line 1",
    ),
    "deeply nested sheet": (
        "import_characters",
        {"texts": [{"text": '{"a":' * 200_000}]},
        "nested more than 100 deep",
    ),
    "truncated campaign": ("parse_campaign", {"text": '{"format": '}, "damaged or cut short"),
    "deeply nested campaign": ("parse_campaign", {"text": "[" * 1_000_000}, "damaged or cut short"),
}
# The whole scenario runs in the page, because a Playwright round trip takes longer than a step.
RUN_SCENARIO_SCRIPT = """async (scenarioJson) => {
  const scenario = JSON.parse(scenarioJson);
  const readStatuses = async (expected) => {
    const actual = {};
    for (const [name, values] of Object.entries(expected)) {
      const status = await engine.call("get_status", { name });
      actual[name] = Object.fromEntries(Object.keys(values).map((key) => [key, status[key]]));
    }
    return actual;
  };
  await engine.call("open_campaign", { documents: {} });
  for (const text of scenario.add) await engine.call("import_characters", { texts: [{ text }] });
  const statuses = [await readStatuses(scenario.status)];
  for (const step of scenario.steps) {
    await engine.call("run_command", { command: step.run, dice: step.dice });
    statuses.push(await readStatuses(step.status));
  }
  return JSON.stringify(statuses);
}"""
REPEAT_CHECK_SCRIPT = """async ([command, repeatCount]) => {
  const rows = [];
  for (let index = 0; index < repeatCount; index++) {
    const [card] = (await engine.call("run_command", { command })).cards;
    rows.push(...card.gm.rows.map(({ tone, roll }) => [tone, roll.results]));
    await engine.call("run_command", { command: "/unnerved undo" });
  }
  return JSON.stringify(rows);
}"""


@pytest.fixture(scope="module")
def page(playwright, harness_directory):
    """A page in a browser that optimizes the wasm, which these long tests benefit from."""
    options = get_headless_shell_options()
    with (
        StaticServer(harness_directory) as server,
        playwright.chromium.launch(**options) as browser,
    ):
        page = browser.new_page()
        page.goto(server.url)
        yield page


@pytest.fixture(autouse=True)
def _restart_failed_engine(page):
    """Keep a test that crashes the shared Worker from failing the tests after it."""
    page.evaluate("engine.state === 'failed' && engine.restart()")


@pytest.fixture
def matching_campaigns(page):
    """Open a campaign with the same characters in the browser and in CPython."""
    create_campaign(page, ORC, BO)
    send_cpython_request("open_campaign", documents={})
    send_cpython_request("import_characters", texts=[{"text": ORC}, {"text": BO}])


def send_cpython_request(operation, **request):
    return json.loads(handle_request(json.dumps({"op": operation, **request})))


def repeat_check(page, command, repeat_count):
    """Run and undo `command` repeatedly, and return `(tone, faces)` for each row."""
    return json.loads(page.evaluate(REPEAT_CHECK_SCRIPT, [command, repeat_count]))


def assert_frequency_matches(count, trial_count, probability):
    """Allow six standard deviations: the dice have no seed, and fair ones exceed that in 2e-9."""
    standard_deviation = (trial_count * probability * (1 - probability)) ** 0.5
    assert abs(count - trial_count * probability) < 6 * standard_deviation


def test_scenarios_produce_expected_statuses(page):
    assert SCENARIOS
    for index, scenario in enumerate(SCENARIOS):
        expected = [scenario["status"], *(step["status"] for step in scenario["steps"])]
        actual = json.loads(page.evaluate(RUN_SCENARIO_SCRIPT, json.dumps(scenario)))
        assert actual == expected, f"scenario {index}"


@pytest.mark.usefixtures("matching_campaigns")
@pytest.mark.parametrize("format_name", TEXTS_BY_FORMAT)
def test_import_preview_matches_cpython(page, format_name):
    texts = [{"text": TEXTS_BY_FORMAT[format_name]}]
    preview = get_result(page, "preview_import", texts=texts)
    assert preview["candidates"], format_message(preview["problems"])
    assert preview == send_cpython_request("preview_import", texts=texts)["result"]


@pytest.mark.usefixtures("matching_campaigns")
@pytest.mark.parametrize("case_name", INVALID_REQUESTS)
def test_user_error_matches_cpython(page, case_name):
    operation, request, expected_text = INVALID_REQUESTS[case_name]
    response = send_request(page, operation, **request)
    assert response == send_cpython_request(operation, **request)
    assert expected_text in format_message(response["error"])


@pytest.mark.usefixtures("matching_campaigns")
@pytest.mark.parametrize(
    ("operation", "arguments"),
    [
        ("get_odds", {"command": "/morale Orc dc=13", "checks": 5}),
        ("get_odds", {"command": "/sanity Bo tn=10 pump=1"}),
        ("complete_command", {"text": "/sanity Bo ev"}),
        ("get_entry_forms", {}),
        ("run_command", {"command": "/unnerved help"}),
    ],
)
def test_query_result_matches_cpython(page, operation, arguments):
    expected = send_cpython_request(operation, **arguments)["result"]
    assert get_result(page, operation, **arguments) == expected


@pytest.mark.usefixtures("matching_campaigns")
def test_campaign_round_trips_through_cpython(page):
    get_result(page, "run_command", command="/morale Orc", dice=[5])
    table = Table.loads(get_result(page, "export_campaign")["text"])
    assert table.status("Orc")["fleeing"]

    documents = get_result(page, "parse_campaign", text=table.dumps())["documents"]
    get_result(page, "open_campaign", documents=documents)
    assert get_result(page, "get_forecast", command="/sanity Bo tn=10")["rows"]
    assert get_result(page, "get_history")["lines"]
    get_result(page, "run_command", command="/unnerved undo")
    assert not get_result(page, "get_status", name="Orc")["fleeing"]


@pytest.mark.usefixtures("matching_campaigns")
def test_exception_reports_file_and_line_without_traceback_module(page):
    response = send_request(page, "no such operation")
    assert response["engine_error"] == "bug"
    assert re.search(r'File "py_rules/hosts/rpc.py", line \d+', response["detail"])
    assert "no such operation" in format_message(response["userMessage"])


def test_morale_dice_match_exact_odds(page):
    create_campaign(page, ORC.replace("Orc:", "Orcs (500):"))
    odds = get_result(page, "get_odds", command="/morale Orcs#1 dc=13")
    rows = repeat_check(page, "/morale Orcs dc=13", ROLL_COUNT // 500)
    tone_counts = Counter(tone for tone, _ in rows)
    face_counts = Counter(face for _, (face,) in rows)
    assert_frequency_matches(tone_counts["pass"], ROLL_COUNT, odds["pass"])
    assert_frequency_matches(tone_counts["mad"], ROLL_COUNT, odds["madness"])
    assert sorted(face_counts) == list(range(1, 21))
    for count in face_counts.values():
        assert_frequency_matches(count, ROLL_COUNT, 1 / 20)


def test_sanity_dice_match_exact_odds(page):
    texts = (BO.replace("Bo\n", f"Bo {index}x\n") for index in range(200))
    create_campaign(page, "\n\n".join(texts))
    odds = get_result(page, "get_odds", command='/sanity "Bo 0x" tn=12')
    rows = repeat_check(page, "/sanity party tn=12", ROLL_COUNT // 400)
    tone_counts = Counter(tone for tone, _ in rows)
    assert_frequency_matches(tone_counts["pass"], ROLL_COUNT // 2, odds["pass"])


def test_gzipped_runtime_is_within_size_limit(harness_directory):
    paths = harness_directory.glob("runtime/*")
    byte_count = sum(len(compress_with_gzip(path.read_bytes())) for path in paths)
    assert 0 < byte_count < MAX_RUNTIME_BYTES
