"""A pytest plugin with the Playwright fixtures.

The `conftest.py` of each directory that needs a browser registers it, so other tests never import
Playwright. Importing the fixtures there instead would define them twice, and one thread cannot
run two Playwright instances.
"""

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.browser_contexts import SHARED_PROCESS_FLAGS, ContextPool
from tests.support.browsers import NO_WASM_OPTIMIZATION_FLAG, get_headless_shell_options

# This setting is global to the process, so it is set in this module only.
expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as driver:
        yield driver


@pytest.fixture(scope="session")
def browser(playwright):
    options = get_headless_shell_options(NO_WASM_OPTIMIZATION_FLAG, *SHARED_PROCESS_FLAGS)
    with playwright.chromium.launch(**options) as chromium:
        yield chromium


@pytest.fixture(scope="session")
def session_context_pool(browser):
    return ContextPool(browser)


@pytest.fixture
def context_pool(session_context_pool):
    """A source of contexts that have no stored data. They are released after the test."""
    yield session_context_pool
    session_context_pool.release_all()


@pytest.fixture
def page(context_pool):
    return context_pool.new_context().new_page()
