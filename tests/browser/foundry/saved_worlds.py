"""Reads and operates a world that a released version saved."""

from py_rules.i18n.formatter import format_message
from tests.browser.foundry.helpers import API, click_button, run_command
from tests.support.recordings import select_keys

READ_STATE_SCRIPT = f"""
const entries = [];
for (const {{ name, actor }} of game.scenes.active.tokens) {{
  const abilities = actor.system.abilities;
  entries.push([name, {{
    status: await {API}.status(`@${{actor.uuid}}`),
    effects: actor.effects.map((effect) => effect.name).sort(),
    sheet: abilities && {{
      luck: actor._source.system.abilities.lck,
      will: Number(actor.system.saves.wil.value),
    }},
  }}]);
}}
return {{ clock: game.time.worldTime, ...Object.fromEntries(entries) }};
"""

READ_CARDS_SCRIPT = """
return Array.from(document.querySelectorAll("#chat .un-card"), (card) => ({
  id: card.dataset.cardId ?? null,
  is_secret: "secret" in card.dataset,
  rows: Array.from(card.querySelectorAll(".un-row"), (row) => [
    row.querySelector(".un-name").textContent.trim(),
    row.dataset.tone,
    row.querySelector(".un-face")?.textContent.trim() ?? null,
  ]),
}));
"""


def assert_state(gm, expected):
    assert select_keys(gm.run_script(READ_STATE_SCRIPT), expected) == expected


def click_card_button(client, card, label, dice):
    """Click the button `label` inside the locator `card`, and wait for the commit."""
    client.script_dice(*dice)
    client.run_script("""window.commit = Promise.withResolvers();
        Hooks.once("unnerved.changed", commit.resolve);""")
    click_button(card, label)
    client.run_script("await fake.awaitWithTimeout(commit.promise, arg)", f"the result of {label}")


def run_step(clients_by_user, step):
    """Run `step["command"]`, or click the button whose label is the message `step["button"]`."""
    client = clients_by_user[step["user"]]
    if "command" in step:
        run_command(client, step["command"], *step["dice"])
    else:
        card = client.page.locator(f'#chat [data-card-id="{step["card_id"]}"]')
        click_card_button(client, card, format_message(step["button"]), step["dice"])
