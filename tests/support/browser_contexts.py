"""Reuses browser contexts between tests, and with them the compiled code of Pyodide's wasm.

A new context needs a new renderer process, which compiles the wasm again. That costs more than
most tests do.
"""

from collections import defaultdict
from urllib.parse import urlsplit

from unnerved.compiler.runtime import build_runtime_files

# With these flags, all pages of a context share one renderer process.
SHARED_PROCESS_FLAGS = ["--renderer-process-limit=1", "--disable-site-isolation-trials"]
# The methods of a context whose effect outlasts its pages. So does that of any clock method.
MUTATOR_PREFIXES = ("add_", "expose_", "grant_", "route", "set_")
# For each method that can be reverted, a function of the context and the method's result.
REVERT_FUNCTIONS = {
    "add_init_script": lambda _, script: script.close(),
    "grant_permissions": lambda context, _: context.clear_permissions(),
    "set_offline": lambda context, _: context.set_offline(False),
}
RETAIN_WASM_SCRIPT = """async (input) => {
  window.wasmModule = await WebAssembly.compile(await input.files[0].arrayBuffer());
}"""


def retain_wasm(page):
    """Keep the wasm module alive in `page`. V8 shares its code with every Worker of the process."""
    file_input = page.evaluate_handle(
        "document.body.appendChild(Object.assign(document.createElement('input'), {type: 'file'}))"
    ).as_element()
    file_input.set_input_files(build_runtime_files()["wasm"])
    file_input.evaluate(RETAIN_WASM_SCRIPT)


class ReusableContext:
    """Tracks what a test changes in `context`, so that `reset` can restore its initial state."""

    def __init__(self, context):
        self.context = context
        self._visited_urls, self._mutations = set(), []
        self._background_page = context.new_page()
        retain_wasm(self._background_page)
        self._cdp_session = context.new_cdp_session(self._background_page)
        self._watch_methods(context, MUTATOR_PREFIXES)
        self._watch_methods(context.clock, "")
        context.on("framenavigated", lambda frame: self._visited_urls.add(frame.url))

    def _watch_methods(self, target, name_prefixes):
        def wrap_method(name, method):
            def call_method(*args, **kwargs):
                result = method(*args, **kwargs)
                self._mutations.append((name, result))
                return result

            return call_method

        for name in vars(type(target)):
            if name.startswith(name_prefixes) and not name.startswith("_"):
                setattr(target, name, wrap_method(name, getattr(target, name)))

    def reset(self):
        """Undo all that the test did, or return False if that is not possible."""
        urls = [urlsplit(url) for url in self._visited_urls]
        if any(name not in REVERT_FUNCTIONS for name, _ in self._mutations):
            return False
        if any(url.scheme == "file" for url in urls):
            return False
        for name, result in self._mutations.copy():
            REVERT_FUNCTIONS[name](self.context, result)
        for page in self.context.pages:
            if page is not self._background_page:
                page.close()
        for origin in {f"http://{url.netloc}" for url in urls if url.scheme == "http"}:
            parameters = {"origin": origin, "storageTypes": "all"}
            self._cdp_session.send("Storage.clearDataForOrigin", parameters)
        self._visited_urls.clear()
        self._mutations.clear()
        return True


class ContextPool:
    """Has the `new_context` of a `Browser`, for contexts that are valid until `release_all`."""

    def __init__(self, browser):
        self._browser = browser
        self._idle_contexts = defaultdict(list)
        self._acquired_contexts = []

    def new_context(self, **options):
        options_key = repr(sorted(options.items()))
        if idle_contexts := self._idle_contexts[options_key]:
            reusable = idle_contexts.pop()
        else:
            reusable = ReusableContext(self._browser.new_context(**options))
        self._acquired_contexts.append((options_key, reusable))
        return reusable.context

    def release_all(self):
        # In reverse order, so that each test's first context is the same one.
        while self._acquired_contexts:
            options_key, reusable = self._acquired_contexts.pop()
            if reusable.reset():
                self._idle_contexts[options_key].append(reusable)
            else:
                reusable.context.close()
