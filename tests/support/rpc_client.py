"""A client of the JSON protocol, which browsers use to call the engine."""

import json
from copy import copy
from functools import cache
from itertools import chain
from unittest.mock import patch

from py_rules.hosts import standalone
from py_rules.hosts.rpc import handle_request
from py_rules.i18n.formatter import PLACEHOLDER_PATTERN, format_message, load_catalog


class RequestRejectedError(Exception):
    """The engine responded with a user error. The argument is its English message."""

    def __init__(self, response):
        super().__init__(format_message(response["error"]))
        self.buttons = response.get("buttons", [])
        self.field_error = response.get("field_error")


def find_objects(value, predicate):
    """Yield each dict in the JSON `value` that satisfies `predicate`, parents first."""
    if isinstance(value, dict):
        if predicate(value):
            yield value
        value = list(value.values())
    if isinstance(value, list):
        for child in value:
            yield from find_objects(child, predicate)


@cache
def find_placeholders(message_key):
    return {match[1] for match in PLACEHOLDER_PATTERN.finditer(load_catalog()[message_key])}


def validate_if_message(json_object):
    """Return `json_object`. If it is a message, assert that it fills every placeholder."""
    if "key" in json_object and json_object.keys() <= {"key", "values"}:
        values = json_object.get("values", {})
        assert values.keys() >= find_placeholders(json_object["key"]), json_object
    return json_object


def send_request(operation, *, should_validate_messages=True, **fields):
    """Return the result of `operation`, or raise `RequestRejectedError`."""
    response_text = handle_request(json.dumps({"op": operation, **fields}))
    object_hook = validate_if_message if should_validate_messages else None
    response = json.loads(response_text, object_hook=object_hook)
    if "error" in response:
        raise RequestRejectedError(response)
    if problems := response.get("storage_problems"):
        return response["result"] | {"storage_problems": list(map(format_message, problems))}
    return response["result"]


class RpcClient:
    """A standalone host: it stores the campaign's `documents` and applies each write to them."""

    # The engine holds one campaign, so a client reopens its own after another client was used.
    _active_client = None
    should_validate_messages = True

    def __init__(self, *character_texts, documents=(), has_read_only_sheets=False):
        self.documents = dict(documents)
        self._has_read_only_sheets = has_read_only_sheets
        self._open_campaign()
        for character_text in character_texts:
            self.request("import_characters", texts=[{"text": character_text}])

    @classmethod
    def from_campaign_file(cls, campaign_text):
        return cls(documents=send_request("parse_campaign", text=campaign_text)["documents"])

    def copy(self):
        """Return an independent client that first opens its `documents`, as on a reload."""
        RpcClient._active_client = None
        client = copy(self)
        client.documents = dict(self.documents)
        return client

    def _open_campaign(self):
        RpcClient._active_client = self
        self.request(
            "open_campaign",
            documents=self.documents,
            has_read_only_sheets=self._has_read_only_sheets,
        )

    def request(self, operation, **fields):
        if RpcClient._active_client is not self:
            # Nothing reads this response, whose views would cost more than most commands.
            with patch.dict(standalone.HANDLERS, open_campaign=lambda *_: {}):
                self._open_campaign()
        result = send_request(
            operation, should_validate_messages=self.should_validate_messages, **fields
        )
        for key, text in result.get("writes", {}).items():
            if text is None:
                self.documents.pop(key, None)
            else:
                self.documents[key] = text
        return result

    def run_command(self, command, dice=None, **fields):
        """A `command` that is a JSON object is imported as a ruleset, which has no command."""
        if command.startswith("{"):
            return self.request("import_ruleset", text=command, include_player_view=True, **fields)
        return self.request(
            "run_command", command=command, dice=dice, include_player_view=True, **fields
        )

    def run_with_host_dice(self, command, generator, supplied_dice=None):
        """Run `command`, answering each batch of dice requests from the random `generator`.

        Return the result, and the rolled faces in the order that `Table.run` takes them. The
        rolls are added to `supplied_dice`, by request key.
        """
        supplied_dice, faces_by_character = {} if supplied_dice is None else supplied_dice, {}
        earlier_faces = []
        while "dice_requests" in (result := self.run_command(command, supplied_dice)):
            for request in result["dice_requests"]:
                faces = [generator.randint(1, request["faces"]) for _ in range(request["count"])]
                supplied_dice[request["key"]] = {"faces": request["faces"], "results": faces}
                character_id = request["key"].split(" ")[0]
                if not character_id:  # a mob finishes each check before its next shared die
                    earlier_faces += chain(*faces_by_character.values())
                    faces_by_character.clear()
                faces_by_character.setdefault(character_id, []).extend(faces)
        return result, [*earlier_faces, *chain(*faces_by_character.values())]

    def get_status(self, name):
        return self.request("get_status", name=name)

    def get_gm_view(self):
        return self.request("get_table_view")

    def get_player_view(self):
        return self.request("get_table_view", include_player_view=True)

    def export_campaign(self):
        return self.request("export_campaign")["text"]

    def get_records(self, *key_prefixes):
        """Return the decoded documents whose key starts with one of `key_prefixes`."""
        return {
            key: json.loads(text)
            for key, text in self.documents.items()
            if key.startswith(key_prefixes)
        }
