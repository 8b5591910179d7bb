"""Messages in each client's language."""

from playwright.sync_api import expect

from tests.browser.foundry.actors import create_ada
from tests.browser.foundry.helpers import get_command_error, locate_cards, run_command
from tests.support.translations import get_translation


def switch_language(client, language):
    client.run_script('localStorage.setItem("core.language", JSON.stringify(arg))', language)
    client.record_requests()
    client.reload_page()


def list_catalog_requests(client):
    return [url.partition("/lang/")[2] for url in client.requested_urls if "/lang/" in url]


def test_each_client_reads_cards_cues_and_errors_in_its_own_language(start_world):
    world = start_world(actors=[create_ada()])
    gm, alice = world.log_in("gm"), world.log_in("alice")
    run_command(gm, "/morale Ada", 2)
    switch_language(alice, "cn")
    expect(locate_cards(alice)).to_contain_text(get_translation("zh", "verdict.fear"))
    expect(locate_cards(gm)).to_contain_text("Afraid")
    expect(alice.chat_messages.locator(".unnerved")).to_have_attribute("lang", "zh-Hans")
    assert list_catalog_requests(alice) == ["zh.json"]
    expected_error = get_translation("zh", "error.noRequest")
    assert get_command_error(alice, "/unnerved answer") == expected_error
    assert list_catalog_requests(alice) == ["zh.json", "deferred/zh.json"]

    switch_language(alice, "ja")
    assert "Afraid" in locate_cards(alice).inner_text()
    assert list_catalog_requests(alice) == ["en.json"]
    run_command(alice, "/unnerved help")
    switch_language(alice, "cn")
    expect(locate_cards(alice).last).to_contain_text(get_translation("zh", "command.unnerved.help"))

    run_command(gm, "/unnerved cue Ada text=Footsteps")
    expected_cue = get_translation("zh", "foundry.cue.line").format(name="Ada", text="Footsteps")
    expect(alice.chat_messages.last).to_contain_text(expected_cue)
    expect(gm.chat_messages.last).to_contain_text("For Ada: Footsteps")

    other_gm = world.log_in("gm2")
    switch_language(other_gm, "fr")
    gm.run_script('Hooks.on("preUpdateJournalEntry", () => false)')
    error_message = get_command_error(other_gm, "/morale Ada", 2)
    assert get_translation("fr", "foundry.error.refused") in error_message
