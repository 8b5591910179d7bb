"""The page in the viewer's language."""

from playwright.sync_api import expect

from tests.browser.page.sheets import create_dcc_sheet
from tests.support.translations import get_translation


def test_stored_card_follows_the_language_and_only_that_one_is_downloaded(
    open_page, create_context
):
    context, urls = create_context(locale="fr-CA", service_workers="allow"), []
    context.on("request", lambda request: urls.append(request.url))
    gm = open_page(context)
    gm.add_characters(create_dcc_sheet("Ada"))
    gm.run_command("/morale Ada", 2)
    expect(gm.cards.first).to_contain_text(get_translation("fr", "verdict.fear"))
    gm.page.wait_for_function("navigator.serviceWorker.controller")
    assert {url.rpartition("/")[2] for url in urls if "/lang/" in url} == {"fr.json"}

    gm.click_button(get_translation("fr", "page.tool.settings"))
    gm.click_button("Polski")
    expect(gm.page.locator("html")).to_have_attribute("lang", "pl")
    context.set_offline(True)
    gm.page.reload()
    expect(gm.cards.first).to_contain_text(get_translation("pl", "verdict.fear"))


def test_inputs_handle_accents_input_methods_and_large_numbers(gm):
    page = gm.page
    gm.add_characters(create_dcc_sheet("Zoé"), create_dcc_sheet("Ada"))
    page.keyboard.press("F2")
    page.keyboard.press("g")
    page.keyboard.type("zoe")
    expect(gm.dialog.locator("form button")).to_have_text(["Zoé"])
    gm.close_dialog()

    gm.command_input.fill("/morale Ada")
    gm.command_input.press("Enter")
    expect(gm.command_input).to_have_value("")
    gm.command_input.dispatch_event("keydown", {"key": "ArrowUp", "isComposing": True})
    expect(gm.command_input).to_have_value("")

    gm.click_button("Pass time")
    page.get_by_label("Days").dispatch_event("keydown", {"key": "Escape", "isComposing": True})
    expect(page.get_by_label("Days")).to_be_visible()

    gm.run_command("/morale rules dc=12000")
    expect(page.locator(".un-check [data-field=dc]")).to_have_value("12000")
