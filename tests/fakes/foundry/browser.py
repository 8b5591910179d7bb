"""One user's browser tab, and what the user can do and see in it."""

from .builders import get_user_id


class Client:
    def __init__(self, world, user_name, page):
        self.world, self.page, self.user_id = world, page, get_user_id(user_name)
        self.connection_id = None
        self.errors, self.requested_urls = [], None
        self.chat_messages = page.locator("#chat .chat-message")
        self._listeners = {}
        self._add_listener(
            "pageerror", lambda error: self.errors.append(error.stack or error.message)
        )
        self._add_listener(
            "console", lambda entry: entry.type == "error" and self.errors.append(entry.text)
        )
        # A reused page runs its previous world until the first navigation.
        page.once("framenavigated", lambda _: self.clear_errors())

    def _add_listener(self, event_name, listener):
        self._listeners[event_name] = listener
        self.page.on(event_name, listener)

    def remove_listeners(self):
        for event_name, listener in self._listeners.items():
            self.page.remove_listener(event_name, listener)

    def record_requests(self):
        """Empty `requested_urls`, and collect the URL of each later request in it."""
        if self.requested_urls is None:
            self._add_listener("request", lambda request: self.requested_urls.append(request.url))
        self.requested_urls = []

    def load_page(self):
        self.page.goto(f"{self.world.url}game?user={self.user_id}", wait_until="domcontentloaded")
        self.connection_id = self.page.evaluate("fake.startup")
        self.world.wait_for_clients()

    def reload_page(self):
        self.page.goto("about:blank")
        self.world.socket_server.wait_for_disconnect(self.connection_id)
        self.load_page()

    def close_page(self):
        self.page.close()
        self.world.socket_server.wait_for_disconnect(self.connection_id)
        self.world.wait_for_clients()

    def set_online(self, *, is_online):
        """While offline, the client misses all events, and buffers what it sends."""
        self.world.socket_server.set_online(self.connection_id, is_online=is_online)
        self.world.wait_for_clients()

    def disconnect_before_write(self, document_type):
        """Go offline just before the next write of `document_type`, which is then buffered."""
        self.run_script("fake.disconnectingDocumentType = arg", document_type)

    def run_script(self, body, arg=None):
        """Run `body` as an async function that can use `arg`, `getActor` and `getToken`."""
        script = f"async (arg) => {{ const {{ getActor, getToken }} = fake; {body}\n}}"
        result = self.page.evaluate(script, arg)
        self.world.wait_for_clients()
        return result

    def wait_for_debounced_calls(self):
        """Wait until every pending call of `foundry.utils.debounce` has run its callback."""
        self.page.evaluate("fake.waitForDebouncedCalls()")

    def send_chat(self, text):
        chat_input = self.page.locator("#chat-message")
        chat_input.fill(text)
        chat_input.press("Enter")
        self.world.wait_for_clients()

    def _open_application(self, expression, arg):
        script = f"const app = {expression}; await app.render(true); return app.id"
        return self.page.locator(f'[id="{self.run_script(script, arg)}"]')

    def open_sheet(self, name):
        """Open the sheet of the token called `name` or, if there is none, of the actor."""
        return self._open_application("getActor(arg).sheet", name)

    def open_journal(self, name):
        return self._open_application("game.journal.getName(arg).sheet", name)

    def open_settings_menu(self, key):
        self.run_script("await new (game.settings.menus.get(arg).type)().render(true)", key)

    def open_token_hud(self, token_name):
        self.run_script("await canvas.tokens.hud.bind(getToken(arg).object)", token_name)
        return self.page.locator("#token-hud")

    def click_header_control(self, sheet, label):
        """Click a header button of a V1 `sheet`, or an entry in the menu of a V2 `sheet`."""
        menu_button = sheet.locator('[data-action="toggleControls"]')
        if menu_button.count():
            menu_button.click()
        sheet.locator(".header-button, li.header-control", has_text=label).click()

    def detach_window(self, window):
        """Move `window` into its own browser window, as V14 can, and return that page."""
        with self.page.expect_popup() as popup:
            window.evaluate(
                """(element) => {
                  const detachedWindow = open("", element.id);
                  detachedWindow.document.body.append(element);
                  Hooks.callAll("openDetachedWindow", element.id, detachedWindow);
                }"""
            )
        return popup.value

    def select_tokens(self, *token_names):
        self.run_script(
            """canvas.tokens.releaseAll();
            for (const name of arg) getToken(name).object.control({ releaseOthers: false });""",
            token_names,
        )

    def view_scene(self, scene_name):
        self.run_script("await game.scenes.getName(arg).view()", scene_name)

    def start_combat(self, *token_names):
        """Create a combat with `token_names` as its turn order, and start round 1."""
        self.run_script(
            """const combat = await Combat.create({ scene: canvas.scene.id, active: true });
            const combatants = arg.map(getToken).map((token, index) => ({
              tokenId: token.id, sceneId: token.parent.id, actorId: token.actorId,
              hidden: token.hidden, initiative: -index,
            }));
            await combat.createEmbeddedDocuments("Combatant", combatants);
            await combat.startCombat();""",
            token_names,
        )

    def script_dice(self, *faces):
        """Queue `faces` as the results of the next dice that this client rolls."""
        self.run_script("fake.scriptedFaces.push(...arg)", faces)

    def enter_dice(self, *faces):
        """Submit `faces` in the oldest open prompt for manually entered dice."""
        prompt = self.page.locator(".roll-resolver").first
        for index, face in enumerate(faces):
            prompt.locator("input").nth(index).fill(str(face))
        prompt.locator('button[type="submit"]').dispatch_event("click")
        self.world.wait_for_clients()

    def set_animation_mode(self, mode):
        """Make Dice So Nice "hold", "fail" or "play". The last two also end held animations."""
        self.run_script("game.dice3d.setMode(arg)", mode)

    def get_rolls(self):
        """Return this client's rolls: `formula`, and `dice` with `faces`, `results`, `flavor`."""
        return self.run_script("return fake.rolls")

    def get_animated_rolls(self):
        """Return the rolls that Dice So Nice animated here, in the format of `get_rolls`."""
        return self.run_script("return fake.animatedRolls")

    def get_token_icons(self, token_name):
        """Return the names of the effects that are drawn on the token."""
        return self.run_script("return getToken(arg).object.iconNames", token_name)

    def get_scrolling_texts(self):
        """Return the effect names that were shown as scrolling text over tokens."""
        return self.run_script("return fake.scrollingTexts")

    def get_sounds(self):
        return self.run_script("return fake.sounds")

    def get_notifications(self, level=None):
        """Return the text of each notification, optionally of one `level` such as "error"."""
        notifications = self.run_script("return fake.notifications")
        return [entry["text"] for entry in notifications if level in (None, entry["type"])]

    def get_visible_text(self):
        return self.run_script("return document.body.innerText")

    def clear_errors(self):
        """Discard the uncaught and logged errors so far, which would otherwise fail the test."""
        self.errors.clear()
