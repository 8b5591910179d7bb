"""Loads the fixtures of a released format, and compares them with what this version shows.

A recording has the observations on opening, by key, and steps. Each step has the `changes` that it
causes, in which null marks an observation that disappears.
"""

import json

from tests.support.paths import FIXTURES


def load_fixture(format_version, name):
    return json.loads((FIXTURES / f"format-{format_version}/{name}.json").read_bytes())


def select_keys(actual, expected):
    """Return `actual` without the dict keys, at any depth, that `expected` lacks."""
    if isinstance(actual, dict) and isinstance(expected, dict):
        return {key: select_keys(actual[key], expected[key]) for key in expected if key in actual}
    if isinstance(actual, list) and isinstance(expected, list) and len(actual) == len(expected):
        return list(map(select_keys, actual, expected, strict=True))
    return actual


def apply_changes(observations, changes):
    return {key: value for key, value in (observations | changes).items() if value is not None}


def assert_observations(actual, expected, context="on opening"):
    """Assert that the same things are observed. A later version may add keys inside each."""
    differences = {
        key: {"actual": actual.get(key), "expected": expected.get(key)}
        for key in actual | expected
        if select_keys(actual.get(key), expected.get(key)) != expected.get(key)
    }
    assert not differences, f"{context}: {differences}"


def replay_steps(client, observe_client, expected, steps, *, should_reload):
    """Run each step on an `RpcClient`, assert its recorded changes, and return the last client."""
    for step_index, step in enumerate(steps):
        client.run_command(step["command"], step["dice"])
        if should_reload:
            client = client.copy()
        expected = apply_changes(expected, step["changes"])
        context = f"step {step_index}: {step['command']}"
        assert_observations(observe_client(client), expected, context)
    return client
