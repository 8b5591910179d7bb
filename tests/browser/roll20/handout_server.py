"""The server side of the fake's handouts, which outlasts a reload and is shared by browsers."""

from urllib.parse import quote

from playwright.sync_api import expect

from tests.browser.roll20.driver import EditorDriver

# Longer than the extension's delays before it verifies a write and retries one.
VERIFY_AND_RETRY_MS = 16_000


class HandoutServer:
    def __init__(self, *, should_escape_blobs=False):
        self.attributes, self.blobs = {}, {}
        self.should_drop_writes = False
        self._should_escape_blobs = should_escape_blobs

    def handle_request(self, action, id=None, attributes=None, blobs=None, name=None):
        match action:
            case "list":
                return self.attributes
            case "read":
                return self.blobs.get(id, {}).get(name)
            case "create":
                self.attributes[id], self.blobs[id] = attributes, {}
            case "save" if id in self.attributes:
                self.attributes[id] |= attributes
            case "destroy":
                del self.attributes[id], self.blobs[id]
            case "write" if id in self.blobs and not self.should_drop_writes:
                encode = quote if self._should_escape_blobs else str
                self.blobs[id] |= {key: encode(text) for key, text in blobs.items()}
        return None

    def edit_by_hand(self, handout_id, text):
        """Save the GM notes as Roll20's rich text editor does."""
        self.blobs[handout_id]["gmnotes"] = quote(f"<p>{text}</p>")
        self.attributes[handout_id]["gmnotes"] += 1

    def get_text(self, handout_id):
        return self.blobs[handout_id].get("gmnotes", "")


class ConnectedEditor(EditorDriver):
    """An editor whose handouts are on `server`."""

    def __init__(self, page, game, server):
        self._server = server
        super().__init__(page, game | {"has_handout_server": True})

    def _handle_request(self, route):
        if route.request.url.endswith("/handouts"):
            response = self._server.handle_request(**route.request.post_data_json)
            route.fulfill(json=[response])
        else:
            super()._handle_request(route)

    def receive_handouts(self):
        self.page.evaluate("fakeRoll20.receiveHandouts()")

    def skip_delays(self):
        """Move the panel's clock past the delays before a verification and a retry."""
        self.panel_frame.evaluate(
            "(offset) => { const { now } = Date; Date.now = () => now() + offset; }",
            VERIFY_AND_RETRY_MS,
        )

    def wait_for_copy(self, copy_count=1):
        """Wait until `copy_count` handouts match the table."""
        dialog = self.open_campaigns_dialog()
        copies = dialog.get_by_role("listitem").filter(has_text="It matches this browser’s table")
        expect(copies).to_have_count(copy_count)
        dialog.get_by_role("button", name="Close", exact=True).click()

    def remove_game_storage(self):
        """Remove what the extension has stored for this game, as a reinstallation would."""
        keys = [key for key in self.read_storage() if str(self.game["id"]) in key.split("/")]
        self.panel_frame.evaluate("(keys) => chrome.storage.local.remove(keys)", keys)
