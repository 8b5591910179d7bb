"""The transport of the socket server: one WebSocket for each client, instead of Socket.IO."""

import json
import threading
from contextlib import suppress

from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve


def start_websocket_server(socket_server):
    """Connect each client, whose URL path is its user's id, to `socket_server`."""

    def handle_client(websocket):
        user_id = websocket.request.path.removeprefix("/")
        connection = socket_server.open_connection(user_id, websocket)
        try:
            with suppress(ConnectionClosed):
                for message_json in websocket:
                    socket_server.handle_message(connection, json.loads(message_json))
        finally:
            socket_server.close_connection(connection)

    options = {"compression": None, "ping_interval": None, "max_size": None, "max_queue": None}
    server = serve(handle_client, "127.0.0.1", 0, **options)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return server
