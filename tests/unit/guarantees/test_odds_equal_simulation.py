"""In every reachable state, the odds of a check match the outcomes of rolling it."""

import os
import random
from itertools import count, cycle, product
from math import sqrt

import pytest

from py_rules import Table, UserError
from tests.support.property_testing import STEP_COUNT
from tests.support.state_machine import CampaignMachine, run_state_machine
from tests.support.tables import create_risus_text, create_table

STEPS_PER_SAMPLE = 45
TRIAL_COUNT = 120
MAX_DEVIATIONS = 4.5
MORALE_CHECKS = [
    "/morale Ada",
    "/morale Ben dc=6",
    "/morale Porter harder=2",
    "/morale Orcs#1 bonus=2",
    "/morale Ada dc=15 times=2",
]
SANITY_OPTIONS = [
    "tn=5",
    "tn=11",
    "tn=13 pump=1",
    "event=deep-one lucky=1",
    "tn=12 contest=no",
    "tn=12 pump=1 times=3",
]


def simulate_check(table, command, check_count):
    """Roll `command`, return whether it passed and whether it did harm, and undo it."""
    name = command.split()[1]
    before = table.status(name)
    rows = [table.run(command)["cards"] for _ in range(check_count)]
    # Settling an unfinished contest can post a newer card.
    checks = [card for card in rows[0] if card["title"]["key"].startswith("title.check")]
    first_card = max(checks, key=lambda card: card["id"])
    after = table.status(name)
    for _ in range(check_count):
        table.run("/unnerved undo")
    is_harmed = (
        len(after["madness"]) > len(before["madness"])
        if before["system"] == "dcc"
        else after["insane"] != before["insane"]
    )
    row = first_card["rows"][0]
    series = [detail["key"] for detail in row["details"] if "number" in detail.get("values", ())]
    return series[0].endswith("pass") if series else row["tone"] in ("pass", "skipped"), is_harmed


def assert_odds_match(table, command, check_count=1):
    try:
        odds = table.odds(command, check_count)
    except UserError:  # a pump that the character cannot pay
        return
    outcomes = [simulate_check(table, command, check_count) for _ in range(TRIAL_COUNT)]
    counts = map(sum, zip(*outcomes, strict=True))
    for (outcome, probability), observed in zip(odds.items(), counts, strict=True):
        deviation = sqrt(TRIAL_COUNT * probability * (1 - probability))
        # The constant allows for a rare outcome, whose count is far from normally distributed.
        tolerance = MAX_DEVIATIONS * deviation + (2 if deviation else 0)
        assert abs(observed - TRIAL_COUNT * probability) <= tolerance, (command, outcome)


@pytest.fixture(autouse=True)
def seed_dice(monkeypatch):
    monkeypatch.setattr(os, "urandom", random.Random(0).randbytes)


def test_odds_match_simulation_in_generated_states():
    step_numbers = count(1)
    morale_cases, sanity_options = cycle(product([1, 3], MORALE_CHECKS)), cycle(SANITY_OPTIONS)

    class OddsMachine(CampaignMachine):
        def check_step(self, _step):
            if next(step_numbers) % STEPS_PER_SAMPLE:
                return
            table = Table.loads(self.client.export_campaign())
            check_count, command = next(morale_cases)
            assert_odds_match(table, command, check_count)
            assert_odds_match(table, f"/sanity Bo {next(sanity_options)}")

    run_state_machine(OddsMachine, STEP_COUNT // 2)
    assert next(step_numbers) > STEPS_PER_SAMPLE * len(SANITY_OPTIONS)


@pytest.mark.parametrize("options", SANITY_OPTIONS)
def test_odds_match_simulation_during_contest_that_is_likely_to_be_lost(options):
    """Generated play rarely leaves such a contest unfinished."""
    table = create_table(create_risus_text())
    table.run("/unnerved set Bo tally=8 session-loss=2")
    table.run("/sanity lose Bo contest=rounds")
    assert table.status("Bo")["contest"]
    assert_odds_match(table, f"/sanity Bo {options}")
