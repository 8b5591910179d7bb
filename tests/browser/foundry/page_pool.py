"""Reuses open pages between tests, because a navigation costs less than a new page.

The fake's client clears its own storage in each new world. Nothing else is reset, so a test must
not give a page or a context a route, an init script or a clock.
"""

from tests.support.browser_contexts import ContextPool


class PooledContext:
    """Has the `new_page` of a `BrowserContext`. The page may still show an earlier test's world."""

    def __init__(self, context):
        self._context = context
        self._idle_pages, self._acquired_pages = [], []

    def new_page(self):
        page = self._idle_pages.pop() if self._idle_pages else self._context.new_page()
        self._acquired_pages.append(page)
        return page

    def release_pages(self):
        for page in self._context.pages:
            if page.opener():
                page.close()
        self._idle_pages += [page for page in self._acquired_pages if not page.is_closed()]
        self._acquired_pages.clear()


class PagePool:
    """Has the `new_context` of a `Browser`. Every call must pass the same options."""

    def __init__(self, browser):
        self._context_pool = ContextPool(browser)
        self._contexts, self._acquired_count = [], 0

    def new_context(self, **options):
        if self._acquired_count == len(self._contexts):
            self._contexts.append(PooledContext(self._context_pool.new_context(**options)))
        self._acquired_count += 1
        return self._contexts[self._acquired_count - 1]

    def release_all(self):
        for context in self._contexts[: self._acquired_count]:
            context.release_pages()
        self._acquired_count = 0
