"""Format messages in English. `web/shared/i18n.js` does the same in the browser."""

import json
import os
import re
from functools import cache

from py_rules.i18n.message import MessageValue

# "{names:and}" joins a list with a conjunction.
PLACEHOLDER_PATTERN = re.compile(r"\{(\w+)(:and)?\}")
MIN_GROUPED_NUMBER = 10_000


@cache
def load_catalog() -> dict[str, str]:
    """Return every English template by key. Browsers format messages, so only `Table` loads it."""
    directory = os.path.join(os.path.dirname(__file__), "en")
    templates: dict[str, str] = {}
    for file_name in sorted(os.listdir(directory)):
        with open(os.path.join(directory, file_name), encoding="utf-8") as file:
            templates |= json.load(file)
    return templates


def _format_placeholder(placeholder: re.Match[str], values: dict[str, MessageValue]) -> str:
    name, has_conjunction = placeholder.groups()
    value = values.get(name, placeholder[0])
    if has_conjunction and isinstance(value, list) and len(value) > 1:
        return f"{format_message(value[:-1])} and {format_message(value[-1])}"
    return format_message(value)


def format_message(value: MessageValue) -> str:
    if isinstance(value, list):
        return ", ".join(map(format_message, value))
    if isinstance(value, int) and abs(value) >= MIN_GROUPED_NUMBER:
        return f"{value:,}"
    if not isinstance(value, dict):
        return str(value)
    if value["key"] not in load_catalog():  # a stored log entry may outlive its template
        return value["key"]
    template, values = load_catalog()[value["key"]], value.get("values", {})
    return PLACEHOLDER_PATTERN.sub(lambda match: _format_placeholder(match, values), template)
