"""A static file server on loopback that can simulate misconfigured, failing and slow servers."""

import gzip
import threading
import time
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import unquote, urlsplit

from unnerved.server import CONTENT_TYPES

CHUNK_SIZE = 16_384
SHUTDOWN_POLL_SECONDS = 0.02
# A thread that oversleeps by up to this long catches up, so that the mean rate stays exact.
THROTTLE_TOLERANCE_SECONDS = 0.02


@cache
def compress_with_gzip(content):
    return gzip.compress(content, 6)


class StaticFileHandler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        server = self.server
        url_path = unquote(urlsplit(self.path).path)
        server.requested_paths.append(url_path)
        file_path = server.find_file(url_path)
        if file_path is None:
            self.send_error(404)
            return
        content = file_path.read_bytes()
        if server.compress:
            content = compress_with_gzip(content)
        content_type = server.content_types.get(file_path.suffix, "application/octet-stream")
        self.send_response(200)
        self.send_header("Content-Type", content_type)
        self.send_header("Content-Length", str(len(content)))
        for name, value in server.headers.items():
            self.send_header(name, value)
        self.end_headers()
        for offset in range(0, len(content), CHUNK_SIZE):
            chunk = content[offset : offset + CHUNK_SIZE]
            server.throttle_transfer(len(chunk))
            self.wfile.write(chunk)

    def log_message(self, *args):
        """Disable request logging."""


class StaticServer(ThreadingHTTPServer):
    """Serves `directory` at `url`, from construction until the end of its `with` block.

    Attributes:
        requested_paths: The URL path of each request, in order.
        sent_byte_count: The total size of the response bodies sent.
        missing_files: File names and suffixes to respond to with 404.
        bytes_per_second: The bandwidth that all connections share, or None for no limit.
    """

    def __init__(
        self, directory, prefix="/", allow_cors=False, content_types=(), headers=(), compress=False
    ):
        super().__init__(("127.0.0.1", 0), StaticFileHandler)
        self.directory = Path(directory)
        self.prefix = prefix
        self.compress = compress
        self.content_types = CONTENT_TYPES | {".mjs": "text/javascript"} | dict(content_types)
        self.headers = dict(headers)
        if allow_cors:
            self.headers["Access-Control-Allow-Origin"] = "*"
        if compress:
            self.headers["Content-Encoding"] = "gzip"
        self.url = f"http://localhost:{self.server_port}{prefix}"
        self.requested_paths = []
        self.sent_byte_count = 0
        self.missing_files = set()
        self.bytes_per_second = None
        self._throttle_lock = threading.Lock()
        self._next_send_time = 0
        threading.Thread(
            target=self.serve_forever, args=[SHUTDOWN_POLL_SECONDS], daemon=True
        ).start()

    def find_file(self, url_path):
        """Return the file to serve for `url_path`, or None for a 404."""
        if not url_path.startswith(self.prefix):
            return None
        file_path = self.directory / url_path.removeprefix(self.prefix)
        if file_path.is_dir():
            file_path /= "index.html"
        is_missing = {file_path.suffix, file_path.name} & self.missing_files
        return file_path if file_path.is_file() and not is_missing else None

    def throttle_transfer(self, byte_count):
        """Count `byte_count` as sent, and block for as long as `bytes_per_second` requires."""
        with self._throttle_lock:
            self.sent_byte_count += byte_count
            if not self.bytes_per_second:
                return
            start_time = max(self._next_send_time, time.monotonic() - THROTTLE_TOLERANCE_SECONDS)
            self._next_send_time = send_time = start_time + byte_count / self.bytes_per_second
        time.sleep(max(0, send_time - time.monotonic()))

    def handle_error(self, request, client_address):
        """Ignore errors, because a browser may close the connection during a download."""

    def __exit__(self, *exception_info):
        self.shutdown()
        self.server_close()
