"""One running world: its servers, its stored documents and its logged-in clients."""

import json
import time
from copy import deepcopy
from uuid import uuid4

from .browser import Client
from .builders import create_scene, create_users
from .database import Database
from .http_server import MIME_TYPES, HttpServer
from .packages import bundle_directory, load_module, load_system
from .schema import COLLECTION_NAMES, EMBEDDED_TYPES
from .socket_server import TIMEOUT_SECONDS, SocketServer, WriteFault
from .websocket_server import start_websocket_server

POLL_INTERVAL_SECONDS = 0.02
VIEWPORT = {"width": 1366, "height": 900}
PLACEHOLDER_ICON = b"""<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 8">
<circle cx="4" cy="4" r="3" fill="#999"/></svg>"""


def prepare_scenes(scenes, actors):
    """Default each token's `actorLink` to its prototype token's, and activate the first scene."""
    is_linked_by_id = {actor["_id"]: actor["prototypeToken"]["actorLink"] for actor in actors}
    return [
        {
            **scene,
            "active": scene is scenes[0],
            "tokens": [
                {"actorLink": is_linked_by_id[token["actorId"]], **token}
                for token in scene["tokens"]
            ],
        }
        for scene in scenes
    ]


class World:
    """`tokens` go on an active scene named "Scene", which comes before `scenes`.

    `documents` maps document types to stored data, such as a saved world's, and overrides the
    other options for those types. With `is_cross_origin`, modules load from a second origin.
    `shared_http_server` is an `HttpServer` that outlives the world. With `is_transparent`, pages
    have an opacity of 0, so that the browser lays them out but does not rasterize them.
    """

    def __init__(
        self,
        browser,
        *,
        generation=14,
        system="dcc",
        modules=(),
        actors=(),
        tokens=(),
        scenes=(),
        journal=(),
        macros=(),
        settings=None,
        documents=None,
        shared_http_server=None,
        route_prefix="/",
        is_cross_origin=False,
        is_secure_context=True,
        wasm_mime_type="application/wasm",
        theme="dark",
        is_transparent=False,
        has_manual_dice=False,
        has_stale_deltas=False,
        has_failing_delta_writes=False,
        can_create_embedded_in_update=True,
        can_message_own_tabs=True,
        duplicate_id_policy=None,
    ):
        self.browser = browser
        self.clients, self._contexts_by_user = [], {}
        scenes = [create_scene("Scene", tokens), *scenes] if tokens else scenes
        documents_by_type = {
            "User": create_users(),
            "Actor": actors,
            "Scene": prepare_scenes(scenes, actors),
            "JournalEntry": journal,
            "Macro": macros,
            "Setting": [
                {"key": key, "value": json.dumps(value)} for key, value in (settings or {}).items()
            ],
        }
        self._database = Database(
            generation,
            documents_by_type | (documents or {}),
            duplicate_id_policy=duplicate_id_policy,
        )
        self.socket_server = SocketServer(self._database, can_message_own_tabs=can_message_own_tabs)
        self._websocket_server = start_websocket_server(self.socket_server)
        self.route_prefix, self.mime_types = route_prefix, MIME_TYPES | {".wasm": wasm_mime_type}
        self._http_server = shared_http_server or HttpServer()
        self._http_server.world, self._owns_http_server = self, not shared_http_server
        port = self._http_server.server_port
        host = "127.0.0.1" if is_secure_context else "insecure.test"
        self.url = f"http://{host}:{port}{route_prefix}"
        self.asset_url = f"http://localhost:{port}{route_prefix}" if is_cross_origin else self.url
        self.files = {f"client/{path}": body for path, body in bundle_directory("client").items()}
        self.files["game"] = self.files["client/game.html"]
        self.constant_paths = set(self.files)
        client_options = {
            "instanceId": uuid4().hex,
            "generation": generation,
            "routePrefix": route_prefix,
            "socketPort": self._websocket_server.socket.getsockname()[1],
            "theme": theme,
            "isTransparent": is_transparent,
            "timeoutMs": TIMEOUT_SECONDS * 1000,
            "hasManualDice": has_manual_dice,
            "hasStaleDeltas": has_stale_deltas,
            "hasFailingDeltaWrites": has_failing_delta_writes,
            "canCreateEmbeddedInUpdate": can_create_embedded_in_update,
            "schema": self._database.schema,
            "embeddedTypes": EMBEDDED_TYPES,
            "collectionNames": COLLECTION_NAMES,
            "system": self._install_package("system", self.url, *load_system(system, generation)),
            "modules": [
                self._install_package(
                    "module",
                    self.asset_url,
                    *load_module(source),
                    is_constant=not isinstance(source, dict),
                )
                for source in modules
            ],
        }
        self.files["options.json"] = json.dumps(client_options).encode()

    def log_in(self, user_name, *, should_record_requests=False):
        """Return a new client. If the user is already logged in, it is a second tab."""
        if user_name not in self._contexts_by_user:
            self._contexts_by_user[user_name] = self.browser.new_context(viewport=VIEWPORT)
        client = Client(self, user_name, self._contexts_by_user[user_name].new_page())
        self.clients.append(client)
        if should_record_requests:
            client.record_requests()
        client.load_page()
        return client

    def close(self, *, should_close_pages=True):
        """Close the clients and the servers. The contexts belong to `browser`."""
        for client in self.clients:
            client.remove_listeners()
            if should_close_pages:
                client.page.close()
        self._websocket_server.shutdown()
        if self._owns_http_server:
            self._http_server.close()

    def list_client_errors(self):
        """Return every client's uncaught and logged errors."""
        for client in self.clients:
            if not client.page.is_closed():
                client.page.evaluate("null")  # Playwright delivers events only during a call
        return [error for client in self.clients for error in client.errors]

    def wait_for_clients(self):
        """Wait until every client has received and rendered everything that was sent so far."""
        while True:
            message_count = self._count_messages()
            self.socket_server.wait_for_barrier()
            if self._count_messages() == message_count:
                return

    def wait_until(self, condition):
        """Wait until `condition()` is truthy, then for every client, and return its value."""
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while not (value := condition()):
            if time.monotonic() > deadline:
                raise TimeoutError(f"`condition()` is still {value!r} after {TIMEOUT_SECONDS} s.")
            time.sleep(POLL_INTERVAL_SECONDS)
        self.wait_for_clients()
        return value

    @property
    def write_requests(self):
        """Every write that has reached the server, including rejected ones."""
        return self.socket_server.write_requests

    def fail_write(self, document_type, *, is_persistent=False):
        """Reject the next write of `document_type`, or all of them while `is_persistent`."""
        return self._add_fault(document_type, is_persistent=is_persistent)

    def hold_write(self, document_type, *, skip_count=0):
        """Suspend the next write of `document_type` until the fault's `release_write()`."""
        return self._add_fault(document_type, should_hold=True, skip_count=skip_count)

    def get_documents(self, document_type):
        with self.socket_server.lock:
            return deepcopy(self._database.documents_by_type[document_type])

    def get_actor(self, name):
        return next(actor for actor in self.get_documents("Actor") if actor["name"] == name)

    def get_token(self, name):
        return next(token for _, token in self._list_scene_tokens() if token["name"] == name)

    def get_actor_uuid(self, name):
        """Return the actor UUID of the token called `name` or, if there is none, of the actor."""
        for scene, token in self._list_scene_tokens():
            if token["name"] == name:
                prefix = "" if token["actorLink"] else f"Scene.{scene['_id']}.Token.{token['_id']}."
                return f"{prefix}Actor.{token['actorId']}"
        return f"Actor.{self.get_actor(name)['_id']}"

    def read_file(self, route):
        return PLACEHOLDER_ICON if route.startswith("icons/svg/") else self.files.get(route)

    def _list_scene_tokens(self):
        return [
            (scene, token) for scene in self.get_documents("Scene") for token in scene["tokens"]
        ]

    def _install_package(self, package_type, root_url, manifest, files, *, is_constant=True):
        """Serve `files`, and return `manifest` with the `baseUrl` that they load from."""
        directory = f"{package_type}s/{manifest['id']}/"
        self.files.update({directory + path: body for path, body in files.items()})
        if is_constant:
            self.constant_paths.update(directory + path for path in files)
        if manifest.get("socket"):
            self.socket_server.channels.add(f"{package_type}.{manifest['id']}")
        return {**manifest, "baseUrl": root_url + directory}

    def _add_fault(self, document_type, **options):
        fault = WriteFault(self.socket_server, document_type, **options)
        self.socket_server.faults.append(fault)
        return fault

    def _count_messages(self):
        return len(self.write_requests) + self.socket_server.relayed_message_count
