"""Saving and loading a campaign file, and rejecting a corrupt one."""

import json
import random
from contextlib import suppress

import pytest
from hypothesis import Phase, given
from hypothesis import strategies as st

from py_rules import Table, UserError
from tests.support.command_strategies import GENERATED_COMMANDS
from tests.support.paths import FIXTURES
from tests.support.property_testing import STEP_COUNT, create_settings
from tests.support.rpc_client import RequestRejectedError, RpcClient

CAMPAIGN_TEXT = (FIXTURES / "format-1/campaign-basic.json").read_text(encoding="utf-8")
# Characters are listed twice, because they have the most fields.
RECORD_KEY_PREFIXES = ["character", "character", "card", "entry", "index", "settings", "log"]
REPLACEMENT_VALUES = [
    *(None, True, 0, 1, -1, 7, 100, 2**53, 0.5),
    *("", "dcc", "risus", "c1", "waiting", [], {}),
]


@pytest.mark.parametrize(
    "reformatted_text",
    [
        pytest.param("\ufeff" + CAMPAIGN_TEXT.replace("\n", "\r\n"), id="BOM and CRLF"),
        pytest.param(
            json.dumps(json.loads(CAMPAIGN_TEXT), indent=2, ensure_ascii=False), id="indented"
        ),
    ],
)
def test_reformatted_campaign_file_loads_identically(reformatted_text):
    assert Table.loads(reformatted_text).dumps() == Table.loads(CAMPAIGN_TEXT).dumps()


def test_empty_campaign_survives_a_round_trip():
    assert Table.loads(Table().dumps()).dumps() == Table().dumps()


@pytest.mark.parametrize(
    ("text", "expected_message"),
    [
        pytest.param(
            CAMPAIGN_TEXT.replace('"format":1', '"format":99'), "newer version", id="newer format"
        ),
        pytest.param(CAMPAIGN_TEXT[:-40], "cut short", id="truncated"),
        pytest.param("[" * 1_000_000, "damaged", id="deeply nested"),
        pytest.param("", "damaged", id="empty"),
        pytest.param('{"name": "Ada"}', "not a saved Unnerved campaign", id="other JSON"),
        pytest.param(b"{}", "as text", id="bytes"),
    ],
)
def test_corrupt_or_newer_campaign_file_is_rejected(text, expected_message):
    with pytest.raises(UserError, match=expected_message):
        Table.loads(text)


class CorruptCampaignClient(RpcClient):
    # A stored message with an unknown key or a missing value is valid, and is shown as it is.
    should_validate_messages = False


def iterate_locations(container):
    """Yield a (container, key) pair for each value nested in the JSON `container`."""
    for key, value in container.items() if isinstance(container, dict) else enumerate(container):
        yield container, key
        if isinstance(value, dict | list):
            yield from iterate_locations(value)


def corrupt_campaign(generator):
    """Return `CAMPAIGN_TEXT` with one value of one record deleted or replaced."""
    campaign = json.loads(CAMPAIGN_TEXT)
    documents, key_prefix = campaign["documents"], generator.choice(RECORD_KEY_PREFIXES)
    record = documents[generator.choice([key for key in documents if key.startswith(key_prefix)])]
    locations = list(iterate_locations(record))
    (container, key), (other_container, other_key) = generator.choices(locations, k=2)
    if generator.random() < 0.3:
        del container[key]
    else:
        replacement = generator.choice([*REPLACEMENT_VALUES, other_container[other_key]])
        container[key] = json.loads(json.dumps(replacement))  # a copy, so that no cycle forms
    return json.dumps(campaign)


@pytest.mark.filterwarnings("ignore:.*set aside|.*is missing")
def test_campaign_with_one_corrupt_record_opens_plays_and_exports():
    load_outcomes = set()

    # The commands seed the corruption, because Hypothesis would reuse a separately drawn seed in
    # most examples. Shrinking is off, because shorter commands give an unrelated corruption.
    @create_settings(max_examples=STEP_COUNT // 10, phases=[Phase.generate])
    @given(commands=st.lists(GENERATED_COMMANDS, min_size=8, max_size=8))
    def play_corrupt_campaign(commands):
        generator = random.Random(repr(commands))
        text = corrupt_campaign(generator)
        try:
            load_outcomes.add("repaired" if Table.loads(text).problems else "intact")
        except UserError as error:
            assert "newer version" in str(error)  # noqa: PT017 - the corrupt value is the format
            return
        client = CorruptCampaignClient.from_campaign_file(text)
        assert client.get_gm_view()["board"]["panels"]
        for command in ("/sanity settle party", *commands):
            with suppress(RequestRejectedError):
                client.run_with_host_dice(command, generator)
        table = Table.loads(client.export_campaign())
        with suppress(UserError):
            for _ in range(40):
                table.run("/unnerved undo")
        Table.loads(table.dumps())

    play_corrupt_campaign()
    assert load_outcomes == {"intact", "repaired"}
