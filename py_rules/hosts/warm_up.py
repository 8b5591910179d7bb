"""Sample requests that the build runs before it takes the snapshot of memory.

They import the parsers, compile the patterns and build the codecs that a first command needs.
"""

from py_rules.hosts.common import RawRequest
from py_rules.hosts.standalone import StandaloneSession

# No sample request is a Foundry request, and Foundry's first one parses an actor.
from py_rules.mechanics.dcc.parsers import foundry  # noqa: F401
from py_rules.storage.codec import serialize_json

SAMPLE_TEXTS = [
    "Orc: Init +1; Atk axe +1 melee (1d6); AC 11; HD 1d8; MV 30'; Act 1d20; SV Will +1; AL C.",
    "Bo\nSailor (4), Cook (3)",
]
SAMPLE_REQUESTS: list[RawRequest] = [
    {"op": "open_campaign", "documents": {}},
    *({"op": "import_characters", "texts": [{"text": text}]} for text in SAMPLE_TEXTS),
    {"op": "run_command", "command": "/morale Orc"},
    {"op": "run_command", "command": "/sanity Bo tn=10"},
    {"op": "get_table_view"},
]


def run_sample_requests() -> None:
    """Run the requests in a session that is then discarded."""
    session = StandaloneSession()
    for request in SAMPLE_REQUESTS:
        serialize_json(session.handle_request(request, []))
