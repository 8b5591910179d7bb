import json
from contextlib import contextmanager
from hashlib import sha256

import pytest

from tests.browser.roll20.driver import ROLL20_ORIGIN, EditorDriver, launch_with_extension
from tests.browser.roll20.games import create_game
from tests.browser.roll20.handout_server import ConnectedEditor
from tests.support.browser_contexts import retain_wasm


def get_extension_id(extension_directory):
    """Chromium derives the id of an unpacked extension from its path."""
    digest = sha256(bytes(extension_directory.resolve())).hexdigest()
    return "".join(chr(ord("a") + int(digit, 16)) for digit in digest[:32])


@contextmanager
def open_extension_page(playwright, extension_directory, profile_directory):
    """Launch a browser, and yield a page that keeps the extension's process alive."""
    with launch_with_extension(playwright, extension_directory, profile_directory) as context:
        [page] = context.pages
        page.goto(f"chrome-extension://{get_extension_id(extension_directory)}/NOTICES.txt")
        retain_wasm(page)
        yield page


@contextmanager
def use_context(extension_page):
    """Yield the browser's context. Afterwards, close its editors and clear its storage."""
    context = extension_page.context
    yield context
    for page in context.pages:
        if page is not extension_page:
            page.close()
    extension_page.evaluate("chrome.storage.local.clear()")


@pytest.fixture(scope="package")
def extension_page(playwright, extension_directory, tmp_path_factory):
    profile_directory = tmp_path_factory.mktemp("profile")
    with open_extension_page(playwright, extension_directory, profile_directory) as page:
        yield page


@pytest.fixture(scope="package")
def limited_extension_page(playwright, extension_directory, tmp_path_factory):
    directory = tmp_path_factory.mktemp("limited")
    manifest_path = extension_directory.copy(directory / "extension") / "manifest.json"
    manifest = json.loads(manifest_path.read_bytes()) | {"permissions": ["storage"]}
    manifest_path.write_text(json.dumps(manifest))
    with open_extension_page(playwright, manifest_path.parent, directory / "profile") as page:
        yield page


@pytest.fixture
def extension_context(extension_page):
    with use_context(extension_page) as context:
        yield context


@pytest.fixture
def limited_context(limited_extension_page):
    """A second browser. Its extension lacks `unlimitedStorage`, so its storage can fill."""
    with use_context(limited_extension_page) as context:
        yield context


@pytest.fixture
def open_editor(extension_context):
    """A function that takes `create_game`'s arguments and returns an `EditorDriver`.

    Teardown asserts that no sheet was written, no script threw and no other origin was requested.
    """
    editors, page_errors, request_urls = [], [], []

    def create_editor(*characters, **game_options):
        page = extension_context.new_page()
        page.on("pageerror", lambda error: page_errors.append(error))
        page.on("request", lambda request: request_urls.append(request.url))
        editors.append(EditorDriver(page, create_game(*characters, **game_options)))
        return editors[-1]

    yield create_editor
    write_calls = [call for editor in editors for call in editor.get_write_calls()]
    assert (write_calls, page_errors) == ([], [])
    allowed_prefixes = (ROLL20_ORIGIN, "chrome-extension:", "data:")
    assert all(url.startswith(allowed_prefixes) for url in request_urls)


@pytest.fixture
def connect_editor(extension_context):
    """A function that opens a game whose handouts are on a `HandoutServer`."""
    page_errors = []

    def create_editor(game, server, context=extension_context):
        page = context.new_page()
        page.on("pageerror", lambda error: page_errors.append(error))
        return ConnectedEditor(page, game, server)

    yield create_editor
    assert page_errors == []
