import pytest

from tests.browser.page.driver import DESKTOP_VIEWPORT, PageDriver


@pytest.fixture
def site(start_server, site_directory):
    return start_server(site_directory, prefix="/games/unnerved/")


@pytest.fixture
def create_context(context_pool):
    """Return a factory of browser contexts. An uncaught error in any of them fails the test."""
    contexts, uncaught_errors = [], []
    default_options = {
        "viewport": DESKTOP_VIEWPORT,
        "service_workers": "block",
        "reduced_motion": "reduce",
    }

    def record_error(event):
        uncaught_errors.append(event.error)

    def create_context(**options):
        context = context_pool.new_context(**default_options | options)
        context.on("weberror", record_error)
        contexts.append(context)
        return context

    yield create_context
    for context in contexts:
        context.remove_listener("weberror", record_error)
    assert uncaught_errors == []


@pytest.fixture
def open_page(create_context, site):
    """Return a function that opens `url` in a new tab of `context`, and returns its driver."""

    def open_page(context=None, url=site.url):
        page = (context or create_context()).new_page()
        page.goto(url)
        return PageDriver(page)

    return open_page


@pytest.fixture
def gm(open_page):
    """The driver of the GM's page, with an empty campaign."""
    return open_page()
