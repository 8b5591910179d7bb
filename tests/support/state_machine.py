"""A Hypothesis state machine that plays a campaign through the JSON protocol.

To test a property, subclass `CampaignMachine` and pass the subclass to `run_state_machine`. Add an
`@invariant()` for a property of every state, or override `check_step` for a property of every
command. A cheap property can join the machine in `tests/unit/test_invariants.py`, which
saves a run.
"""

import json
import random
from itertools import batched
from math import ceil
from typing import NamedTuple

from hypothesis import seed
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    precondition,
    rule,
    run_state_machine_as_test,
)

from tests.support.command_strategies import CHARACTER_TEXTS, GENERATED_ACTIONS
from tests.support.property_testing import STEP_COUNT, create_settings
from tests.support.rpc_client import RequestRejectedError, RpcClient

# Enough for a campaign to exceed the limit of 100 undoable actions.
STEPS_PER_CAMPAIGN = 225
# After ten examples, Hypothesis mostly mutates earlier ones, which revisits the same states.
CAMPAIGNS_PER_SEED = 8


class Step(NamedTuple):
    command: str
    dice: list[int]
    """The faces that were rolled, in the order that `Table.run` takes them."""
    result: dict | None
    """The protocol's result, or None if the command was rejected."""
    supplied_dice: dict
    """The same dice as `dice`, by request key."""


class CampaignMachine(RuleBasedStateMachine):
    """Runs commands of both mechanics, undoes actions in and out of order, and reloads.

    Hypothesis picks uniformly among the enabled rules. The preconditions therefore space out undo
    and reload, which would otherwise keep the campaign close to its initial state.
    """

    def __init__(self):
        super().__init__()
        self.client = RpcClient(*CHARACTER_TEXTS)
        self.commands_since_undo = 0
        self.commands_since_reload = 0
        self.is_simplest_example = False

    @initialize(random_bytes=st.binary(min_size=8, max_size=8))
    def detect_simplest_example(self, random_bytes):
        """Hypothesis's first example draws only zeros, so it would repeat a single command."""
        self.is_simplest_example = not any(random_bytes)

    def check_step(self, step):
        """Called after each command, whether it was accepted or rejected."""

    def run_command(self, command, dice_seed=0):
        generator, supplied_dice = random.Random(dice_seed), {}
        try:
            result, dice = self.client.run_with_host_dice(command, generator, supplied_dice)
        except RequestRejectedError:
            result, dice = None, []
        self.commands_since_undo += 1
        self.commands_since_reload += 1
        self.check_step(Step(command, dice, result, supplied_dice))

    def get_statuses(self):
        characters = self.client.get_records("character/").values()
        return [self.client.get_status(f"@{character['id']}") for character in characters]

    def get_undoable_ids(self):
        """Return the ids of the undoable actions, except the imports that set up the campaign."""
        action_ids = json.loads(self.client.documents["index"])["undoable"]
        return [action_id for action_id in action_ids if action_id > len(CHARACTER_TEXTS)]

    def is_undo_due(self):
        return self.commands_since_undo >= 6 and bool(self.get_undoable_ids())

    def is_reload_due(self):
        return self.commands_since_reload >= 30

    @rule(command=GENERATED_ACTIONS, dice_seed=st.integers(0, 2**16))
    def run_generated_command(self, command, dice_seed):
        if not self.is_simplest_example:
            self.run_command(command, dice_seed)

    @precondition(is_undo_due)
    @rule(action_count=st.integers(1, 4))
    def undo_newest_actions(self, action_count):
        for _ in self.get_undoable_ids()[-action_count:]:
            self.run_command("/unnerved undo")
        self.commands_since_undo = 0

    @precondition(is_undo_due)
    @rule(depth=st.integers(1, 12))
    def undo_earlier_action(self, depth):
        self.run_command(f"/unnerved undo id={self.get_undoable_ids()[-depth:][0]}")
        self.commands_since_undo = 0

    @precondition(is_reload_due)
    @rule()
    def reload_from_campaign_file(self):
        campaign_text = self.client.export_campaign()
        self.client = RpcClient.from_campaign_file(campaign_text)
        assert self.client.export_campaign() == campaign_text
        self.commands_since_reload = 0


def run_state_machine(machine_class, step_count=STEP_COUNT):
    """Run `machine_class` for at least `step_count` generated steps, in several campaigns."""
    campaign_count = ceil(step_count / STEPS_PER_CAMPAIGN)
    batches = batched(range(campaign_count), CAMPAIGNS_PER_SEED, strict=False)
    for batch_index, batch in enumerate(batches):
        settings = create_settings(
            max_examples=len(batch) + 1,  # the first example runs no command
            stateful_step_count=STEPS_PER_CAMPAIGN,
        )
        run_state_machine_as_test(seed(batch_index)(machine_class), settings=settings)
