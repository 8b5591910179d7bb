"""The commands as `/unnerved help` lists them."""

from py_rules import Table
from py_rules.i18n.formatter import format_message

[_HELP_CARD] = Table().run("/unnerved help")["cards"]

# Each command's usage line by its name, such as "/morale burn".
USAGE_BY_COMMAND = {row["name"]: format_message(row["details"]) for row in _HELP_CARD["rows"]}
# The first word of each command, without its slash.
COMMAND_WORDS = sorted({name.split()[0].removeprefix("/") for name in USAGE_BY_COMMAND})
