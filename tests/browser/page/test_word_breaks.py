"""Long translated labels wrap only between words."""

from tests.browser.page.driver import PHONE_VIEWPORT
from tests.browser.page.sheets import create_dcc_sheet
from tests.support.translations import get_translation

FIND_BROKEN_WORDS_SCRIPT = """(elements) => elements
  .flatMap((element) => [...element.childNodes].filter((node) => node instanceof Text))
  .flatMap((node) => [...node.data.matchAll(/\\p{L}+/gu)].filter((match) => {
    const range = new Range();
    range.setStart(node, match.index);
    range.setEnd(node, match.index + match[0].length);
    return range.getClientRects().length > 1;
  }))
  .map(([word]) => word)"""


def find_broken_words(locator):
    locator.first.wait_for()
    return locator.evaluate_all(FIND_BROKEN_WORDS_SCRIPT)


def test_polish_buttons_and_field_labels_break_no_word_on_a_phone(open_page, create_context):
    gm = open_page(create_context(viewport=PHONE_VIEWPORT, locale="pl"))
    gm.add_characters(create_dcc_sheet("Ada"))
    gm.run_command("/morale Ada", 2)
    gm.show_pane(get_translation("pl", "page.pane.characters"))
    assert find_broken_words(gm.tiles.locator(".un-button")) == []
    gm.click_button("Ada", gm.get_tile("Ada"))
    gm.click_button(get_translation("pl", "button.edit"), gm.dialog)
    assert find_broken_words(gm.dialog.locator(".un-field > span")) == []
