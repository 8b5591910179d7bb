"""Text that a GM types in another language, or through an IME."""

from playwright.sync_api import expect

from tests.support.tables import create_risus_text
from tests.support.translations import get_translation


def test_chinese_gm_types_an_immunity_and_composes_a_command(open_page, create_context):
    gm = open_page(create_context(locale="zh-CN"))
    gm.add_characters(create_risus_text("李雷"))
    gm.get_tile("李雷").locator(".un-name").click()
    gm.click_button(get_translation("zh", "button.immunity"), gm.dialog)
    field = gm.dialog.get_by_label(get_translation("zh", "field.immuneWhy"))
    expect(field).to_have_value(get_translation("zh", "value.yes"))
    keys = ("categories.text", "event.ghoul-feast.name")
    field.fill("、".join(get_translation("zh", key) for key in keys))
    field.dispatch_event("keydown", {"key": "Escape", "isComposing": True})
    gm.submit_form()
    gm.page.keyboard.press("Escape")

    command_input = gm.page.locator(".command-line input")
    command_input.fill("/sanity 「李雷」 event＝minor-text")
    command_input.press("Enter")
    expect(gm.get_row("李雷")).to_contain_text(get_translation("zh", "skip.immune"))
    gm.run_command("/sanity 李雷 event=deep-one", 6, 6, 6)
    expect(gm.get_row("李雷")).to_contain_text(get_translation("zh", "verdict.holds"))

    command_input.fill("/sanity han")
    command_input.dispatch_event("keydown", {"key": "ArrowUp", "isComposing": True})
    expect(command_input).to_have_value("/sanity han")
