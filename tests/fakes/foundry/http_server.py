"""The HTTP server, for the files of the client and the packages."""

import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import PurePosixPath
from urllib.parse import unquote, urlsplit

MIME_TYPES = {
    ".css": "text/css",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript",
    ".json": "application/json",
    ".mjs": "text/javascript",
    ".svg": "image/svg+xml",
}
SHUTDOWN_POLL_SECONDS = 0.02
CACHE_CONTROL = "max-age=86400"


class RequestHandler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *_):
        pass

    def handle(self):
        with suppress(ConnectionError):
            super().handle()

    def do_GET(self):
        world = self.server.world
        path, route_prefix = unquote(urlsplit(self.path).path), world.route_prefix
        route = path.removeprefix(route_prefix) if path.startswith(route_prefix) else None
        if route and (body := world.read_file(route)) is not None:
            suffix = ".html" if route == "game" else PurePosixPath(route).suffix
            content_type = world.mime_types.get(suffix, "application/octet-stream")
            is_cacheable = self.server.allows_caching and route in world.constant_paths
            self._write_response(200, body, content_type, is_cacheable=is_cacheable)
        else:
            self._write_response(404)

    def _write_response(self, status, body=b"", content_type="text/plain", *, is_cacheable=False):
        self.send_response(status)
        self.send_header("Content-Type", content_type)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Access-Control-Allow-Origin", "*")
        if is_cacheable:
            self.send_header("Cache-Control", CACHE_CONTROL)
        self.end_headers()
        self.wfile.write(body)


class HttpServer(ThreadingHTTPServer):
    """Serves the files of `world`, which may be replaced by another.

    With `allows_caching`, a browser keeps the files that are the same in every world.
    """

    request_queue_size = 64

    def __init__(self, *, allows_caching=False):
        super().__init__(("127.0.0.1", 0), RequestHandler)
        self.allows_caching, self.world = allows_caching, None
        threading.Thread(
            target=self.serve_forever, args=[SHUTDOWN_POLL_SECONDS], daemon=True
        ).start()

    def close(self):
        self.shutdown()
        self.server_close()
