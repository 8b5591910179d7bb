"""Drives the built extension in the fake Roll20 editor, as its user would."""

import json
import time
from contextlib import contextmanager
from urllib.parse import urlsplit

from tests.support.browsers import NO_WASM_OPTIMIZATION_FLAG, get_launch_options
from tests.support.paths import ROOT
from tests.support.real_dice import enter_dice

# The extension runs only at this origin. Playwright serves it from `FAKE_DIRECTORY`.
ROLL20_ORIGIN = "https://app.roll20.net"
FAKE_DIRECTORY = ROOT / "tests/fakes/roll20"
CSP_HEADERS = {"Content-Security-Policy": "default-src 'self'"}
BLOCK_THIRD_PARTY_STORAGE = {"profile": {"cookie_controls_mode": 1}}
POINTER_TIMEOUT_SECONDS = 30
FILL_STORAGE_SCRIPT = """async () => {
  const { local } = chrome.storage;
  await local.remove("filler");
  const freeBytes = local.QUOTA_BYTES - (await local.getBytesInUse(null));
  await local.set({ filler: "x".repeat(freeBytes - 'filler""'.length) });
}"""


def launch_with_extension(playwright, extension_directory, profile_directory):
    (profile_directory / "Default").mkdir(parents=True)
    (profile_directory / "Default/Preferences").write_text(json.dumps(BLOCK_THIRD_PARTY_STORAGE))
    extension_flags = [
        f"--{flag}={extension_directory}"
        for flag in ("disable-extensions-except", "load-extension")
    ]
    return playwright.chromium.launch_persistent_context(
        profile_directory, **get_launch_options(NO_WASM_OPTIMIZATION_FLAG, *extension_flags)
    )


class EditorDriver:
    def __init__(self, page, game):
        self.page, self.game = page, game
        self.chat_input = page.get_by_label("Chat", exact=True)
        self.iframe = page.locator("#unnerved iframe")
        self.panel = self.iframe.content_frame
        self.toasts = page.locator("#unnerved").get_by_role("alert")
        page.route(f"{ROLL20_ORIGIN}/**", self._handle_request)
        self.load_game()

    def _handle_request(self, route):
        url_path = urlsplit(route.request.url).path.strip("/")
        file_path = FAKE_DIRECTORY / ("editor.html" if url_path == "editor" else url_path)
        if url_path == "game.json":
            route.fulfill(json=self.game)
        elif file_path.is_file():
            route.fulfill(path=file_path, headers=CSP_HEADERS)
        else:
            route.fulfill(status=404)

    @property
    def panel_frame(self):
        """The panel's `Frame`, whose scripts can use the extension's APIs."""
        return self.page.frames[1]

    def load_game(self, **overrides):
        self.game = self.game | overrides
        self.page.goto(f"{ROLL20_ORIGIN}/editor/")
        self.page.wait_for_function("() => window.fakeRoll20?.isChatLoaded")
        self._read_message_count = 0

    def get_messages(self):
        return self.page.evaluate("fakeRoll20.messages")

    def get_loaded_sheet_names(self):
        return self.page.evaluate("fakeRoll20.loadedSheetNames")

    def get_write_calls(self):
        return self.page.evaluate("fakeRoll20.writeCalls")

    def submit_chat(self, text):
        self.chat_input.fill(text)
        self.chat_input.press("Enter")

    def wait_for_messages(self, message_count=1):
        """Wait for at least `message_count` unread chat messages, and return all unread ones."""
        self.page.locator(".message").nth(self._read_message_count + message_count - 1).wait_for()
        messages = self.get_messages()[self._read_message_count :]
        self._read_message_count += len(messages)
        return messages

    def run_command(self, command, *, faces=(), message_count=1):
        """Submit `command` and return the new chat messages. `faces` needs `enable_real_dice`."""
        self.submit_chat(command)
        if faces:
            enter_dice(self.panel, faces)
        return self.wait_for_messages(message_count)

    def receive_message(self, player_id, text, results=(), **details):
        """Show what another browser sent. `results` are the faces of a roll."""
        message = {"playerId": player_id, "text": text, "results": results, **details}
        self.page.evaluate("(message) => fakeRoll20.receiveMessage(message)", message)

    def open_panel(self):
        toggle = self.page.locator("#unnerved .bar button")
        if not self.iframe.is_visible():
            toggle.click()
        # If the stored state opened the panel just before that click, the click closed it.
        toggle.evaluate("(button) => button.ariaExpanded === 'true' || button.click()")
        self.wait_for_pointer_input()

    def click_panel_button(self, name):
        self.wait_for_pointer_input()
        self.panel.get_by_role("button", name=name, exact=True).first.click()

    def wait_for_pointer_input(self):
        """Wait until the panel receives pointer events.

        Chromium routes none into an iframe until it has drawn it, a few frames after it is shown.
        Playwright does not detect that such a click was lost.
        """
        top_layer = self.panel.locator(".app, dialog[open]").last
        deadline = time.monotonic() + POINTER_TIMEOUT_SECONDS
        while not top_layer.evaluate("() => Boolean(document.querySelector(':hover'))"):
            assert time.monotonic() < deadline, "The panel receives no pointer events."
            self.page.bring_to_front()
            top_layer.hover()

    def enable_real_dice(self):
        self.open_panel()
        self.click_panel_button("Menu")
        self.click_panel_button("Real dice")

    def open_campaigns_dialog(self):
        self.open_panel()
        self.panel.get_by_role("button", name="Campaign:").click()
        return self.panel.get_by_role("dialog", name="Campaigns")

    def download_text(self, button):
        with self.page.expect_download() as download:
            button.click()
        return download.value.path().read_text("utf-8")

    def read_storage(self):
        return self.panel_frame.evaluate("chrome.storage.local.get(null)")

    def write_storage(self, items):
        self.panel_frame.evaluate("(items) => chrome.storage.local.set(items)", items)

    @contextmanager
    def fill_storage(self):
        """Use every byte of the quota that Chromium gives an extension by default."""
        self.panel_frame.evaluate(FILL_STORAGE_SCRIPT)
        try:
            yield
        finally:
            self.panel_frame.evaluate("chrome.storage.local.remove('filler')")

    def drag_handle(self, title, delta_x, delta_y):
        bounds, mouse = self.page.get_by_title(title).bounding_box(), self.page.mouse
        x, y = round(bounds["x"]) + 6, round(bounds["y"]) + 8
        mouse.move(x, y)
        mouse.down()
        mouse.move(x + delta_x, y + delta_y)
        mouse.up()

    def edit_sheet(self, name, *, new_name=None, **attributes):
        """Change the loaded sheet of the character `name`, as a user would in Roll20."""
        self.page.evaluate(
            """([name, newName, values]) => {
              const { models } = Campaign.characters;
              const character = models.find(({ attributes }) => attributes.name === name);
              for (const { attributes } of character.attribs.models) {
                attributes.current = values[attributes.name] ?? attributes.current;
              }
              character.attributes.name = newName ?? name;
            }""",
            [name, new_name, attributes],
        )
