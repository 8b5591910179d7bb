"""Foundry's socket server: connections, the events sent to them, and injected write faults."""

import json
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count

from websockets.exceptions import ConnectionClosed

from .database import RequestRejectedError

TIMEOUT_SECONDS = 30


@dataclass
class WriteRequest:
    """One write that reached the server. `entries` holds each document's data or changes."""

    user_id: str
    action: str
    document_type: str
    entries: list


@dataclass
class WriteFault:
    """Fails or holds the next write of `document_type`, or every one while `is_persistent`.

    The first `skip_count` writes of that type are let through.
    """

    server: SocketServer
    document_type: str
    should_hold: bool = False
    is_persistent: bool = False
    skip_count: int = 0
    is_triggered: bool = False
    held_write: tuple = field(default=(), repr=False)

    def try_trigger(self, request):
        """Set `is_triggered` and return True if this fault applies to `request`."""
        is_active = self.is_persistent or not self.is_triggered
        is_match = is_active and request.document_type == self.document_type
        if is_match and self.skip_count:
            self.skip_count -= 1
            return False
        self.is_triggered |= is_match
        return is_match

    def release_write(self):
        with self.server.lock:
            self.server.execute_write(*self.held_write)


@dataclass(eq=False)
class Connection:
    id: int
    user_id: str
    websocket: object
    is_online: bool = True
    acknowledged_barrier_id: int = 0

    def send_event(self, **event):
        """An event for a connection that is offline is lost."""
        if self.is_online:
            self.send_json(event)

    def send_json(self, event):
        with suppress(ConnectionClosed):
            self.websocket.send(json.dumps(event))

    def send_response(self, message, **fields):
        self.send_event(kind="response", requestId=message["requestId"], **fields)


class SocketServer:
    def __init__(self, database, *, can_message_own_tabs):
        self.database, self.can_message_own_tabs = database, can_message_own_tabs
        self.lock = threading.Condition()
        self.connections = {}
        self.connection_ids, self.barrier_ids = count(1), count(1)
        self.write_requests = []
        self.relayed_message_count = 0
        self.faults = []
        self.channels = {"playAudio"}

    def open_connection(self, user_id, websocket):
        with self.lock:
            connection = Connection(next(self.connection_ids), user_id, websocket)
            self.connections[connection.id] = connection
            connection.send_event(
                kind="world",
                connectionId=connection.id,
                world=self.database.documents_by_type,
                activeUserIds=self._list_active_user_ids(),
            )
            self._broadcast_activity(connection)
            return connection

    def close_connection(self, connection):
        with self.lock:
            del self.connections[connection.id]
            self._broadcast_activity(connection)
            self.lock.notify_all()

    def set_online(self, connection_id, *, is_online):
        """Interrupt or restore a connection whose tab stays open."""
        with self.lock:
            connection = self.connections[connection_id]
            connection.is_online = True
            connection.send_event(kind="connection", isOnline=is_online)
            connection.is_online = is_online
            self._broadcast_activity(connection)

    def wait_for_disconnect(self, connection_id):
        with self.lock:
            if not self.lock.wait_for(
                lambda: connection_id not in self.connections, TIMEOUT_SECONDS
            ):
                raise TimeoutError(f"Connection {connection_id} is open after {TIMEOUT_SECONDS} s.")

    def wait_for_barrier(self):
        """Wait until each client has handled the events so far, and its messages have arrived."""
        with self.lock:
            barrier_id, connections = next(self.barrier_ids), list(self.connections.values())
            for connection in connections:
                connection.send_json({"kind": "barrier", "id": barrier_id})

            def list_pending_user_ids():
                return [
                    connection.user_id
                    for connection in connections
                    if connection.id in self.connections
                    and connection.acknowledged_barrier_id < barrier_id
                ]

            if not self.lock.wait_for(lambda: not list_pending_user_ids(), TIMEOUT_SECONDS):
                raise TimeoutError(
                    f"The clients of {list_pending_user_ids()} are busy after {TIMEOUT_SECONDS} s."
                )

    def handle_message(self, sender, message):
        with self.lock:
            if message["kind"] == "modify":
                self._handle_write(sender, message)
            elif message["kind"] == "emit":
                self._relay_message(sender, message)
            elif message["kind"] == "get":
                documents = self.database.list_documents(message["type"], message["query"])
                sender.send_response(message, results=documents)
            elif message["kind"] == "disconnect":
                self.set_online(sender.id, is_online=False)
            elif message["kind"] == "barrier":
                sender.acknowledged_barrier_id = message["id"]
                self.lock.notify_all()

    def execute_write(self, sender, message):
        try:
            results = [
                self.database.execute_request(sender.user_id, request)
                for request in message["requests"]
            ]
        except RequestRejectedError as error:
            sender.send_response(message, error=str(error))
            return
        sender.send_response(message, results=results)
        self._broadcast_event(sender, kind="modified", results=results, user=sender.user_id)

    def _list_active_user_ids(self):
        connections = self.connections.values()
        return sorted({connection.user_id for connection in connections if connection.is_online})

    def _broadcast_activity(self, connection):
        is_active = connection.user_id in self._list_active_user_ids()
        self._broadcast_event(
            connection, kind="activity", user=connection.user_id, active=is_active
        )

    def _broadcast_event(self, sender, **event):
        """Send `event` to every connection except `sender`."""
        for connection in self.connections.values():
            if connection is not sender:
                connection.send_event(**event)

    def _relay_message(self, sender, message):
        if message["channel"] not in self.channels:
            return
        self.relayed_message_count += 1
        recipient_ids = message.get("recipients")
        for connection in self.connections.values():
            if connection.user_id == sender.user_id and not self.can_message_own_tabs:
                continue
            # Every tab of each recipient receives it, so a sender among them gets an echo.
            if connection.user_id in recipient_ids if recipient_ids else connection is not sender:
                connection.send_event(**message, user=sender.user_id)

    def _handle_write(self, sender, message):
        # A V14 batch is one round trip, recorded with the action and type of its first operation.
        operations = message["requests"]
        entries = [entry for operation in operations for entry in operation["entries"]]
        request = WriteRequest(
            sender.user_id, operations[0]["action"], operations[0]["type"], entries
        )
        self.write_requests.append(request)
        triggered_faults = [fault for fault in self.faults if fault.try_trigger(request)]
        if not triggered_faults:
            self.execute_write(sender, message)
        elif triggered_faults[0].should_hold:
            triggered_faults[0].held_write = (sender, message)
        else:
            sender.send_response(message, error="The database write failed")
