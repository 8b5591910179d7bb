"""Properties that hold throughout generated play. They share one run of the state machine."""

from collections import Counter

from hypothesis.stateful import invariant

from py_rules import Table
from tests.support.rpc_client import find_objects
from tests.support.state_machine import CampaignMachine, run_state_machine
from unnerved.compiler.catalogs import DEFERRED_KEY_PATTERN


class InvariantMachine(CampaignMachine):
    def __init__(self):
        super().__init__()
        self.campaign_text = self.client.export_campaign()
        self.game_state = self.get_game_state()
        self.earlier_states = []

    def get_game_state(self):
        """Return all that undo must restore. An empty record is the same as a missing one."""
        records = self.client.get_records("character/", "clock", "settings/")
        return {key: record for key, record in records.items() if record}

    def check_step(self, step):
        self.assert_rejected_command_changes_nothing(step)
        self.assert_undo_restores_previous_state(step)
        if step.result:
            assert_player_panels_have_no_deferred_key(step.result)

    def assert_rejected_command_changes_nothing(self, step):
        """Compare the whole campaign file, to detect a leaked card, log entry or counter too."""
        previous_text, self.campaign_text = self.campaign_text, self.client.export_campaign()
        if step.result is None:
            assert self.campaign_text == previous_text

    def assert_undo_restores_previous_state(self, step):
        previous_state, self.game_state = self.game_state, self.get_game_state()
        if step.command == "/unnerved undo":
            if self.earlier_states:
                assert step.result is not None
                assert self.game_state == self.earlier_states.pop()
        elif step.result and step.command.startswith("/unnerved undo"):
            self.earlier_states.clear()  # each of them may include the action that was undone
        elif step.result and step.result["id"]:
            self.earlier_states.append(previous_state)

    @invariant()
    def assert_statuses_are_valid(self):
        clock = self.game_state.get("clock", {}).get("now", 0)
        statuses = self.get_statuses()
        assert len({status["name"] for status in statuses}) == len(statuses)
        for status in statuses:
            if status["system"] == "dcc":
                assert_dcc_status_is_valid(status, clock)
            else:
                assert_risus_status_is_valid(status)

    def teardown(self):
        assert Table.loads(self.campaign_text).dumps() == self.campaign_text


def assert_player_panels_have_no_deferred_key(result):
    """A Foundry player's client renders a sheet's panel without the deferred catalog."""
    player_views = [views["open"] for views in result["panels"]]
    messages = find_objects(player_views, lambda json_object: "key" in json_object)
    assert [message for message in messages if DEFERRED_KEY_PATTERN.match(message["key"])] == []


def assert_dcc_status_is_valid(status, clock):
    end_times = [madness["ends"] for madness in status["madness"]]
    assert all(3 <= die_size <= 24 for die_size in status["dice"].values())
    assert all(end_time is None or end_time > clock for end_time in end_times)
    assert not (status["fleeing"] and status["cornered"])


def assert_risus_status_is_valid(status):
    assert 0 <= status["tally"] <= status["total"]
    assert 0 <= status["cliche_now"] <= status["cliche"] == status["total"] // 4
    assert (status["insane"] == "permanent") == (status["tally"] == 0)
    assert not (status["insane"] and status["contest"])


def test_invariants_hold_throughout_generated_play():
    step_counts = Counter()

    class CountingMachine(InvariantMachine):
        def run_command(self, command, dice_seed=0):
            """Hypothesis disables rules at random, so undo also runs on a schedule."""
            super().run_command(command, dice_seed)
            is_scheduled = step_counts["total"] % 30 == 0 and "undo" not in command
            if is_scheduled and self.get_undoable_ids():
                super().run_command("/unnerved undo")

        def check_step(self, step):
            super().check_step(step)
            states = [record["state"] for record in self.game_state.values() if "state" in record]
            step_counts.update(
                total=1,
                accepted=step.result is not None,
                action=bool(step.result and step.result["id"]),
                undo=step.command == "/unnerved undo",
                madness=any(state.get("madness") for state in states),
                contest=any(state.get("contest") for state in states),
            )

    run_state_machine(CountingMachine)
    # The invariants would hold trivially in campaigns where little happens.
    shares = {key: count / step_counts["total"] for key, count in step_counts.items()}
    assert 0.7 < shares["accepted"] < 0.99
    assert shares["action"] > 1 / 3
    assert shares["undo"] > 0.01
    assert shares["madness"] > 0.3
    assert shares["contest"] > 0.01
