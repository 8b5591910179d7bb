"""Scripted game sessions of both mechanics: commands, their dice, and the status after each."""

import json

import pytest

from py_rules import Table
from tests.support.paths import FIXTURES
from tests.support.tables import create_table

SCENARIOS = json.loads((FIXTURES / "scenarios.json").read_text(encoding="utf-8"))


def assert_statuses(table, expected_statuses, step_description):
    for name, expected in expected_statuses.items():
        status = table.status(name)
        actual = {key: status[key] for key in expected}
        assert actual == expected, f"{name}, after {step_description}"


@pytest.mark.parametrize("should_reload", [False, True], ids=["in memory", "reloaded"])
@pytest.mark.parametrize("scenario", SCENARIOS, ids=range(len(SCENARIOS)))
def test_scenario_has_expected_statuses_after_each_step(scenario, should_reload):
    table = create_table(*scenario["add"])
    assert_statuses(table, scenario["status"], "importing")
    for step in scenario["steps"]:
        table.run(step["run"], dice=step["dice"])
        if should_reload:
            table = Table.loads(table.dumps())
        assert_statuses(table, step["status"], step["run"])
