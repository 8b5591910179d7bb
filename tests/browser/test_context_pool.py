"""A reused browser context has nothing of the previous test."""

LIST_STORAGE_SCRIPT = """async () => [
  ...Object.keys(localStorage),
  ...(await indexedDB.databases()).map(({ name }) => name),
  ...(await caches.keys()),
]"""
FILL_STORAGE_SCRIPT = """async () => {
  localStorage.key1 = "value";
  await new Promise((resolve) => { indexedDB.open("database").onsuccess = resolve; });
  await caches.open("cache");
}"""


def test_context_has_no_storage_script_or_clock_of_previous_test(
    context_pool, start_server, tmp_path
):
    (tmp_path / "index.html").touch()
    url = start_server(tmp_path).url

    def open_page():
        page = context_pool.new_context().new_page()
        page.goto(url)
        return page

    first_page = open_page()
    first_page.evaluate(FILL_STORAGE_SCRIPT)
    assert first_page.evaluate(LIST_STORAGE_SCRIPT) == ["key1", "database", "cache"]
    assert open_page().evaluate(LIST_STORAGE_SCRIPT) == []
    context_pool.release_all()

    second_page = open_page()
    assert first_page.is_closed()
    assert second_page.context is first_page.context
    assert second_page.evaluate(LIST_STORAGE_SCRIPT) == []
    second_page.context.add_init_script("localStorage.key2 = 'value'")
    second_page.context.set_offline(True)
    open_page().clock.set_fixed_time(0)
    context_pool.release_all()

    pages = [open_page(), open_page()]
    assert pages[0].context is first_page.context
    for page in pages:
        assert page.evaluate(LIST_STORAGE_SCRIPT) == []
        assert page.evaluate("Date.now()") > 0
