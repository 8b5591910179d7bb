"""Functions that drive and inspect the module in the fake Foundry."""

import json

from tests.support import axe

API = 'game.modules.get("unnerved").api'
GENERATIONS = [13, 14]


def run_command(client, command, *dice):
    script = f"return {API}.run(arg.command, {{ dice: arg.dice }})"
    return client.run_script(script, {"command": command, "dice": dice or None})


def get_command_error(client, command, *dice):
    """Run `command`, which must be rejected, and return the error message."""
    script = f"""return {API}.run(arg.command, {{ dice: arg.dice }}).then(
      () => Promise.reject(new Error(`The command was accepted: ${{arg.command}}`)),
      (error) => error.message)"""
    return client.run_script(script, {"command": command, "dice": dice or None})


def get_status(client, name):
    return client.run_script(f"return {API}.status(arg)", name)


def wait_for_writer(gm):
    """Wait until the writer on the client `gm` has handled every world event so far."""
    # The writer's queue is serial, so a query returns after all earlier work. A client that has
    # just loaded may queue its startup sync behind the first query, but not behind the second.
    query = f"await {API}.status(`@${{game.actors.contents[0].uuid}}`);"
    gm.run_script(f"await fake.waitForDebouncedCalls(); {query * 2}")


def start_combat(gm, *token_names):
    """Start a combat, and wait until the writer on the client `gm` has handled its first round."""
    gm.start_combat(*token_names)
    wait_for_writer(gm)


def locate_cards(client):
    return client.page.locator("#chat .un-card")


def locate_row(container, name):
    return container.locator(".un-row").filter(has=container.page.get_by_text(name, exact=True))


def click_button(container, label):
    container.get_by_role("button", name=label).first.click()


def submit_form(container):
    container.locator(".un-form [data-main]").click()


def find_accessibility_violations(client, *selectors):
    # axe does not check the contrast of a transparent page.
    client.run_script('document.documentElement.style.removeProperty("opacity")')
    return axe.find_accessibility_violations(client.page, *selectors)


def get_stored_record(actor):
    """Return the record in the module's flag on `actor` (or on a token's delta), or None."""
    flag = actor["flags"].get("unnerved", {}).get("state")
    return flag and json.loads(flag)["record"]


def get_stored_luck(world, actor_name):
    return world.get_actor(actor_name)["system"]["abilities"]["lck"]
