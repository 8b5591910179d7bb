from contextlib import closing

import pytest

from tests.browser.foundry.first_run import SKIP_FIRST_RUN_MODULE
from tests.browser.foundry.page_pool import PagePool
from tests.fakes.foundry import World
from tests.fakes.foundry.http_server import HttpServer


@pytest.fixture(scope="session")
def caching_http_server():
    """With one origin for all tests, a context reuses its cached files and their compiled code."""
    with closing(HttpServer(allows_caching=True)) as server:
        yield server


@pytest.fixture(scope="session")
def page_pool(browser):
    return PagePool(browser)


@pytest.fixture
def start_bare_world(page_pool, caching_http_server):
    """Return a function that starts a `World`. An unexpected client error fails the test.

    A test that changes how files are served must pass `shared_http_server=None`.
    """
    worlds = []

    def start_and_track_world(**options):
        http_server = None if worlds else caching_http_server
        defaults = {"shared_http_server": http_server, "is_transparent": True}
        worlds.append(World(page_pool, **defaults | options))
        return worlds[-1]

    yield start_and_track_world
    errors = [error for world in worlds for error in world.list_client_errors()]
    for world in worlds:
        world.close(should_close_pages=False)
    page_pool.release_all()
    assert not errors, "\n".join(errors)


@pytest.fixture
def start_world(start_bare_world, module_zip):
    """Return a function that starts a `World` with the built module, past its first run."""
    return lambda modules=(), **options: start_bare_world(
        modules=[*modules, module_zip, SKIP_FIRST_RUN_MODULE], **options
    )
