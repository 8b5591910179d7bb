"""The documentation's examples, and its command table. Run this module to regenerate the table."""

import json
import re

import pytest

from py_rules import UserError
from py_rules.commands.registry import COMMANDS
from py_rules.i18n.formatter import format_message
from tests.support.command_usage import COMMAND_WORDS
from tests.support.paths import DOCS, ROOT
from tests.support.rpc_client import RpcClient
from tests.support.tables import create_dcc_text, create_risus_text, create_stat_line, create_table

PAGES = {
    path.name: path.read_text(encoding="utf-8")
    for path in (ROOT / "README.md", *sorted(DOCS.glob("*.md")))
}
COMMAND_TABLE = re.compile(r"(?s)(?<=test_commands_manual`\. -->\n).*(?=<!-- End of the list)")
PYTHON_BLOCK = re.compile(r"(?s)```python\n(.*?)```")
COMMAND_START = rf"/(?:{'|'.join(COMMAND_WORDS)})\b"
# A command on a line of its own, in inline code, or in a string literal.
COMMAND_EXAMPLE = re.compile(
    rf"(?m)^ *({COMMAND_START}.*)"
    rf"|(?<=`)(?:\[\[)?({COMMAND_START}[^`\]]*)"
    rf"|([\"'])({COMMAND_START}.*?)\3"
)
USAGE_PLACEHOLDER = re.compile(r"\b(WHO|NAME|TEXT|ID|N)\b|…|\.\.\.")
# The errors of a command that is mentioned without its arguments, or does not apply to a `Table`.
ALLOWED_MENTION_ERROR = re.compile(
    r"Say (?!who)|only in (Foundry|Roll20)|No check is waiting|needs "
)


def render_command_table():
    rows = ["| Command | Does |", "|---|---|"]
    for command in COMMANDS:
        usage = command.usage.replace("|", "\\|")
        player_mark = " †" if command.allows_players else ""
        rows.append(f"| `{usage}` | {format_message(command.summary)}{player_mark} |")
    return "\n" + "\n".join(rows) + "\n\n"


def find_example_commands(page):
    """Yield each command in `page`, and whether it is only mentioned by name in a sentence."""
    page = PYTHON_BLOCK.sub("", COMMAND_TABLE.sub("", page))
    for whole_line, inline_code, _, string_literal in COMMAND_EXAMPLE.findall(page):
        command = whole_line or inline_code or string_literal
        if not USAGE_PLACEHOLDER.search(command):
            yield command, bool(inline_code) and "=" not in inline_code


def get_error_message(table, command):
    """Run `command`, and return its error message, or None if it is accepted."""
    try:
        table.run(command)
    except UserError as error:
        return str(error)
    return None


def test_command_table_matches_the_registry():
    assert COMMAND_TABLE.search(PAGES["commands.md"])[0] == render_command_table()


def test_rules_page_lists_every_standard_event_with_its_tn():
    documented_events = re.findall(r"\| `([\w-]+)` \| (\d+) \|", PAGES["rules.md"])
    forms = RpcClient().get_gm_view()["board"]["checks"]
    [event_field] = (
        field for form in forms for field in form["fields"] if field["name"] == "event"
    )
    assert {event: int(tn) for event, tn in documented_events} == {
        choice["value"]: choice["label"]["values"]["tn"] for choice in event_field["choices"]
    }


def test_ruleset_example_imports_and_exports_unchanged():
    [example] = re.findall(r"(?s)```json\n(.*?)```", PAGES["campaigns.md"])
    table = create_table()
    table.import_ruleset(example)
    assert json.loads(table.export_ruleset()) == json.loads(example)


def test_every_python_example_runs():
    examples = PYTHON_BLOCK.findall("\n".join(PAGES.values()))
    assert examples
    for example in examples:
        exec(example, {})


@pytest.mark.parametrize(
    "page_name", [name for name, page in PAGES.items() if any(find_example_commands(page))]
)
def test_every_example_command_is_accepted(page_name):
    table = create_table(
        create_dcc_text(),
        create_dcc_text("Ben"),
        create_stat_line("Porter"),
        create_stat_line("Orcs (3)"),
        create_risus_text(),
        create_risus_text("Cy"),
    )
    table.run('/morale event name="The Idol"')
    for command, is_mention in find_example_commands(PAGES[page_name]):
        error_message = get_error_message(table, command)
        if error_message and error_message.startswith("Say who"):
            # A host would use its selection, which a `Table` does not have.
            error_message = get_error_message(table, f"{command} party")
        if error_message:
            assert is_mention, f"{command}: {error_message}"
            assert ALLOWED_MENTION_ERROR.search(error_message), f"{command}: {error_message}"


if __name__ == "__main__":
    updated_page = COMMAND_TABLE.sub(lambda _: render_command_table(), PAGES["commands.md"])
    (DOCS / "commands.md").write_text(updated_page, encoding="utf-8")
