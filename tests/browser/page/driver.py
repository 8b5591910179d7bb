"""A page object that operates the page through its controls and its public API."""

import re

from playwright.sync_api import expect

from tests.support.real_dice import enter_dice

DESKTOP_VIEWPORT = {"width": 1440, "height": 900}
PHONE_VIEWPORT = {"width": 360, "height": 720}
DROP_FILES_SCRIPT = """(files) => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of files) dataTransfer.items.add(new File([text], name));
    document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, cancelable: true}));
}"""
PASTE_TEXT_SCRIPT = """(text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    const options = {clipboardData, bubbles: true, cancelable: true};
    document.activeElement.dispatchEvent(new ClipboardEvent("paste", options));
}"""
SET_VALUE_SCRIPT = """(field, text) => {
    field.value = text;
    field.dispatchEvent(new InputEvent("input", {bubbles: true}));
}"""


class PageDriver:
    def __init__(self, page):
        self.page = page
        self.cards = page.locator(".pane .un-card")
        self.tiles = page.locator(".un-tile")
        self.dialog = page.locator("dialog").last
        self.notice = page.locator(".notice")
        self.campaign_name = page.locator(".campaign > :last-child")
        self.announcement = page.locator(".app > [role=status]")
        self.command_input = page.get_by_role("combobox", name="Command")

    def call_api(self, method, *args):
        return self.page.evaluate("([method, args]) => unnerved[method](...args)", [method, args])

    def add_characters(self, *texts):
        return [name for text in texts for name in self.call_api("add", text)]

    def run_command(self, command, *dice):
        return self.call_api("run", command, {"dice": list(dice)} if dice else {})

    def get_status(self, name):
        return self.call_api("status", name)

    def get_tile(self, name):
        return self.tiles.filter(has=self.page.get_by_text(name, exact=True))

    def get_row(self, name):
        """Return the row of the character `name` on the newest card."""
        name_locator = self.page.get_by_text(name, exact=True)
        return self.cards.first.locator(".un-row").filter(has=name_locator)

    def click_button(self, name, container=None):
        (container or self.page).get_by_role("button", name=name, exact=True).click()

    def click_tool(self, name):
        """Click a toolbar button, first opening the menu if the toolbar is collapsed."""
        self.wait_for_app()
        menu_button = self.page.get_by_role("button", name="Menu")
        if menu_button.is_visible():
            menu_button.click()
        self.click_button(name, self.page.locator(".tools"))

    def show_pane(self, name):
        """Switch to the pane `name` on a phone. A desktop shows all panes at once."""
        if self.page.viewport_size == PHONE_VIEWPORT:
            self.click_button(name, self.page.locator(".tabs"))

    def open_campaigns_dialog(self):
        self.page.get_by_role("button", name=re.compile("^Campaign:")).click()

    def create_campaign(self, name):
        self.open_campaigns_dialog()
        self.dialog.get_by_label("Name of a new campaign").fill(name)
        self.click_button("Start it")
        expect(self.campaign_name).to_have_text(name)

    def import_campaign_file(self, file_name, text):
        """Choose a file in the campaigns dialog, which must be open."""
        file = {"name": file_name, "mimeType": "", "buffer": text.encode()}
        self.dialog.get_by_label("Import a file").set_input_files(file)

    def open_player_window(self):
        with self.page.expect_popup() as popup_info:
            self.click_tool("Players’ view")
        players = PageDriver(popup_info.value)
        expect(players.page.locator(".clock")).to_be_visible()
        return players

    def wait_for_app(self):
        """The app has no event listeners until its catalog has loaded."""
        self.page.locator(".app").wait_for()

    def drop_file(self, file_name, text):
        self.wait_for_app()
        self.page.evaluate(DROP_FILES_SCRIPT, [[file_name, text]])

    def paste_text(self, text):
        self.wait_for_app()
        self.page.evaluate(PASTE_TEXT_SCRIPT, text)

    def set_import_text(self, text):
        """Dispatch one `input` event, as a paste does. `fill` would dispatch one for each line."""
        self.dialog.get_by_label("Paste one character").evaluate(SET_VALUE_SCRIPT, text)

    def close_dialog(self):
        self.click_button("Close", self.dialog)

    def select_characters(self, *names, checked=True):
        self.show_pane("Characters")
        for name in names:
            checkbox = self.page.get_by_role("checkbox", name=f"Select {name}", exact=True)
            checkbox.set_checked(checked)

    def roll_check(self):
        self.show_pane("Check")
        self.page.get_by_role("button", name=re.compile("^Roll for ")).click()

    def enter_dice(self, *faces):
        enter_dice(self.page, faces)

    def submit_form(self):
        """Submit the inline form that a button has opened, and wait until it closes."""
        self.page.locator(".un-form [data-main]").click()
        expect(self.page.locator(".un-form")).to_have_count(0)

    def export_campaign(self, container):
        """Click the export button in `container`, and return the download."""
        with self.page.expect_download() as download_info:
            self.click_button("Export to a file", container)
        return download_info.value
