"""The runtime starts in every way that a host deploys it, and contacts no other server.

`tests/browser/roll20/` starts it in an extension.
"""

from tests.browser.engine.calls import assert_engine_runs_check
from unnerved.products.single_file import render_single_file


def record_request_urls(page):
    """Return a list to which the URL of each later request in `page`'s context is appended."""
    urls = []
    page.context.on("request", lambda request: urls.append(request.url))
    return urls


def test_engine_starts_under_path_prefix_over_http_with_wrong_content_types(
    page, start_server, harness_directory
):
    content_types = {".wasm": "text/plain", ".bin": "text/html"}
    server = start_server(harness_directory, prefix="/a b/vtt/", content_types=content_types)
    base_url = server.url.replace("localhost", "insecure.test").replace(" ", "%20")
    request_urls = record_request_urls(page)
    page.goto(base_url)
    assert_engine_runs_check(page)
    assert not page.evaluate("isSecureContext")
    assert any(url.endswith(".wasm") for url in request_urls)
    assert [url for url in request_urls if not url.startswith(base_url)] == []


def test_engine_starts_from_another_origin(page, start_server, harness_directory):
    asset_server = start_server(harness_directory, allow_cors=True, compress=True)
    page.goto(start_server(harness_directory).url + "blank.html")
    page.evaluate(
        """async (url) => {
          const { Engine } = await import(`${url}client.js`);
          window.engine = new Engine({ baseUrl: `${url}runtime/` });
        }""",
        asset_server.url,
    )
    assert_engine_runs_check(page)
    assert any(path.endswith(".wasm") for path in asset_server.requested_paths)


def test_engine_starts_in_single_file_page_without_server(page, harness_directory, tmp_path):
    page_path = tmp_path / "single-file.html"
    page_path.write_text(render_single_file(harness_directory), "utf-8")
    request_urls = record_request_urls(page)
    page.goto(page_path.as_uri())
    assert_engine_runs_check(page)
    assert [url for url in request_urls if not url.startswith("data:")] == [page_path.as_uri()]
