"""The Python module that `python.js` imports in the Worker."""

import gc

# Imports create objects that are never freed. Freezing them keeps the collector from scanning them.
gc.disable()
from py_rules.hosts.rpc import handle_request  # noqa: E402

gc.freeze()
gc.enable()


def handle_encoded_request(request_json: str) -> bytes:
    """Return the response to `request_json` as UTF-8."""
    # UTF-8 cannot encode a lone surrogate. Its backslash escape is also a valid JSON escape.
    return handle_request(request_json).encode("utf-8", "backslashreplace")
