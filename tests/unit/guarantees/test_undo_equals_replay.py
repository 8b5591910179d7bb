"""After an accepted undo or amendment, the state is one that could have been played."""

import json
import random
from contextlib import suppress

from hypothesis import given
from hypothesis import strategies as st

from py_rules import UserError
from tests.support.property_testing import STEP_COUNT, create_settings
from tests.support.replay import CommandReplayer, RecordedCommand, get_counters, get_game_state
from tests.support.rpc_client import RequestRejectedError
from tests.support.state_machine import CampaignMachine, run_state_machine
from tests.support.tables import create_dcc_text, create_stat_line, create_table

# An open check also reveals its source in the fears of bystanders, and is not undone with them.
# The start of a lasting madness is a timestamp that no rule reads.
IGNORED_FIELDS = ("unnamed", "secret_source")


def remove_ignored_fields(value):
    if isinstance(value, list):
        return list(map(remove_ignored_fields, value))
    if not isinstance(value, dict):
        return value
    ignored = (*IGNORED_FIELDS, "began") if value.get("ends", 0) is None else IGNORED_FIELDS
    return {
        name: remove_ignored_fields(item) for name, item in value.items() if name not in ignored
    }


def bind_to_card(step):
    """Without `card=`, these commands mean the newest waiting card, which an undo can change."""
    if step.command.startswith(("/unnerved answer", "/unnerved ask")):
        return f"{step.command} card={step.result['cards'][0]['gm']['id']}"
    return step.command


def test_undo_leaves_the_state_of_a_replay_of_the_remaining_actions():
    undo_counts = {"alone": 0, "with later actions": 0}

    class ReplayMachine(CampaignMachine):
        def __init__(self):
            super().__init__()
            self.recorded_by_id, self.step_count = {}, 0
            self.counters, self.replayer = get_counters(self.client), CommandReplayer()

        def check_step(self, step):
            if step.result and step.result["id"]:
                recorded = RecordedCommand(bind_to_card(step), step.supplied_dice, self.counters)
                self.recorded_by_id[step.result["id"]] = recorded
            self.counters = get_counters(self.client)
            if step.result and step.command.startswith("/unnerved undo id"):
                self.assert_equals_replay()
            # Hypothesis disables rules at random, so this runs on a schedule instead of as a rule.
            self.step_count += 1
            if self.step_count % 12 == 0 and self.get_undoable_ids():
                self.undo_or_accept_offer(depth=2 + self.step_count // 12 % 7)

        def undo_or_accept_offer(self, depth):
            command = f"/unnerved undo id={self.get_undoable_ids()[-depth:][0]}"
            try:
                self.client.run_command(command)
                undo_counts["alone"] += 1
            except RequestRejectedError as error:
                [offer] = error.buttons
                self.client.run_command(offer["command"])
                undo_counts["with later actions"] += 1
            self.assert_equals_replay()

        def assert_equals_replay(self):
            remaining = [
                recorded
                for action_id, recorded in self.recorded_by_id.items()
                if "undone_by" not in json.loads(self.client.documents[f"log/{action_id}"])
            ]
            actual = get_game_state(self.client)
            expected = get_game_state(self.replayer.replay_commands(remaining))
            assert remove_ignored_fields(actual) == remove_ignored_fields(expected)

    run_state_machine(ReplayMachine, STEP_COUNT // 2)
    assert min(undo_counts.values()) >= 5


LATER_COMMANDS = [
    "/fear safe {name}",
    "/fear safe {name} source=Idol",
    "/fear safe {name} source=Dark",
    "/fear corner {name}",
    "/madness embrace {name}",
    "/madness decline {name}",
    "/madness cure {name} hands=4",
    "/madness present {name} on",
    "/madness set {name} text=Moths",
    "/unnerved time days=2",
    "/unnerved time days=5",
    "/unnerved set {name} fear=3",
    "/unnerved set {name} fear=2 source=Idol",
    "/unnerved set {name} fear=1 source=Dark",
    "/unnerved set {name} lck=12 int=10 per=10",
]
TOTAL_EDIT = "/unnerved set {name} fear=3"
# An amendment leaves an edit as the GM made it, including which sources a total went to.
LATER_COMMAND_LISTS = st.lists(st.sampled_from(LATER_COMMANDS), max_size=4).filter(
    lambda commands: TOTAL_EDIT not in commands or "source=" not in "".join(commands)
)
CHECK = "/morale {name} source=Idol"


def draw_dice(table, command, generator, first_face):
    """Return the dice of `command`: `first_face`, and then as many small faces as it needs."""
    dice = [first_face]
    while True:
        try:
            type(table).loads(table.dumps()).run(command, dice)
        except UserError:
            dice.append(generator.randint(1, 3 if len(dice) > 1 else 7))
        else:
            return dice


@create_settings(max_examples=STEP_COUNT // 4)
@given(
    name=st.sampled_from(["Ada", "Ada", "Orc"]),
    has_earlier_failure=st.booleans(),
    first_face=st.sampled_from([1, 1, 5, 15]),
    final_face=st.sampled_from([5, 15]),
    later_commands=LATER_COMMAND_LISTS,
    generator=st.builds(random.Random, st.integers(0, 2**16)),
)
def test_reroll_leaves_the_state_of_a_check_that_had_the_new_die(
    name, has_earlier_failure, first_face, final_face, later_commands, generator
):
    amended, replayed = (create_table(create_dcc_text(), create_stat_line()) for _ in range(2))
    check = CHECK.format(name=name)
    for table, face in ((amended, first_face), (replayed, final_face)):
        if has_earlier_failure:
            table.run(check, [2])
        table.run(check, draw_dice(table, check, generator, face))
        for command in later_commands:
            with suppress(UserError):  # it was about a madness that this history does not have
                table.run(command.format(name=name))
    amended.run(f"/morale reroll {name}", [final_face])
    assert amended.status(name) == replayed.status(name)
    for table in (amended, replayed):
        assert "Was it well played" not in table.run(f"/unnerved status {name}")["text"]
