"""A command acts on exactly the characters that were named, or is rejected."""

import re

from hypothesis import given
from hypothesis import strategies as st

from py_rules import Table, UserError
from tests.support.property_testing import STEP_COUNT, create_settings
from tests.support.tables import get_row_names

WORDS = ["Tom", "Young", "Ada", "Adam", "Agent", "2", "13", "Secret", "Burn", "Once"]
# A name that is one subcommand word, or `party`, is documented to need quotes.
NAMES = (
    st.lists(st.sampled_from(WORDS), min_size=1, max_size=3)
    .map(" ".join)
    .filter(lambda name: name != "Burn")
)


def run_check(table, command):
    """Return the names and the DC of the check that `command` requests."""
    [card] = Table.loads(table.dumps()).run(command)["cards"]
    return set(get_row_names(card)), card["facts"][0]["values"]["dc"]


def test_unquoted_names_select_exactly_those_characters_or_are_rejected():
    outcomes = []

    @create_settings(max_examples=STEP_COUNT // 2)
    @given(
        names=st.lists(NAMES, min_size=1, max_size=6, unique=True),
        target_count=st.integers(1, 3),
        dc=st.sampled_from([None, None, 2, 13, 15]),
    )
    def run_generated_check(names, target_count, dc):
        table = Table()
        for name in names:
            table.run(f'/morale new name="{name}" will=0')
        targets = names[:target_count]
        expected = set(targets), dc or 11
        quoted_names = " ".join(f'"{name}"' for name in targets)
        assert run_check(table, f"/morale {quoted_names} dc={dc or 11} ask") == expected
        command = f"/morale {' '.join(targets)} {dc or ''} ask"
        try:
            actual = run_check(table, command)
        except UserError as error:
            # Only a second meaning is a reason to reject exact names, and both are spelled out.
            spellings = re.findall(r"‘(/.*?)’", str(error))
            assert len(set(spellings)) == 2, command
            outcomes.append("rejected")
        else:
            assert actual == expected
            outcomes.append("accepted")

    run_generated_check()
    assert 0.02 < outcomes.count("rejected") / len(outcomes) < 0.5
