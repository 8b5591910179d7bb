"""Serves the site on the loopback interface."""

import sys
from functools import partial
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, override
from urllib.parse import unquote, urlsplit

# On Windows, `mimetypes` reads the registry, which often has the wrong type for .js.
CONTENT_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
    "": "text/plain; charset=utf-8",
}


def create_routes(site_directory: Path) -> dict[str, Path]:
    """Map each URL path to its file. The server responds 404 to any other path."""
    paths = [path for path in site_directory.rglob("*") if path.is_file()]
    return {"/" + path.relative_to(site_directory).as_posix(): path for path in paths}


class SiteRequestHandler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def __init__(self, routes: dict[str, Path], *arguments: Any) -> None:
        self.routes = routes
        super().__init__(*arguments)

    def do_GET(self) -> None:
        url_path = unquote(urlsplit(self.path).path)
        file_path = self.routes.get(url_path + "index.html" if url_path.endswith("/") else url_path)
        if file_path is None:
            self.send_error(HTTPStatus.NOT_FOUND)
            return
        content_type = CONTENT_TYPES.get(file_path.suffix, "application/octet-stream")
        # Each runtime file's name includes a hash of its content.
        is_immutable = url_path.startswith("/runtime/")
        cache_control = "max-age=31536000, immutable" if is_immutable else "no-cache"
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", content_type)
        self.send_header("Content-Length", str(file_path.stat().st_size))
        self.send_header("Cache-Control", cache_control)
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(file_path.read_bytes())

    do_HEAD = do_GET  # noqa: N815

    @override
    def log_message(self, format: str, *arguments: Any) -> None:
        pass


class SiteServer(ThreadingHTTPServer):
    def __init__(self, site_directory: Path, port: int) -> None:
        create_handler = partial(SiteRequestHandler, create_routes(site_directory))
        super().__init__(("127.0.0.1", port), create_handler)

    @override
    def handle_error(self, request: Any, client_address: Any) -> None:
        # Closing a tab during a download raises ConnectionError, which needs no report.
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(request, client_address)
