"""The entry point for browsers. `protocol.py` describes the requests."""

import gc
import json
from typing import TYPE_CHECKING

from py_rules.core.dice import DiceRequest, MissingDiceError, describe_purpose
from py_rules.core.transaction import MissingAnswersError
from py_rules.core.view_builders import create_button
from py_rules.errors import UserError
from py_rules.hosts import foundry
from py_rules.hosts.common import RawRequest
from py_rules.hosts.foundry_store import MissingRecordsError
from py_rules.hosts.standalone import StandaloneSession
from py_rules.i18n.message import Message
from py_rules.storage.codec import serialize_json
from py_rules.views.field_error import create_field_error

if TYPE_CHECKING:
    from py_rules.hosts import protocol

_session = StandaloneSession()


def handle_request(request_json: str) -> str:
    request = json.loads(request_json)
    # Views are many small objects without cycles. Collecting meanwhile costs a quarter more.
    gc.disable()
    try:
        return serialize_json(_create_response(request))
    finally:
        gc.enable()


def _create_response(request: RawRequest) -> protocol.RpcResponse:
    response: protocol.RpcResponse
    problems: list[Message] = []
    try:
        response = {"result": _dispatch_request(request, problems)}
    except UserError as error:
        response = {"error": error.message}
        if error.remedy:
            response["buttons"] = [create_button(*error.remedy)]
        if field_error := create_field_error(error):
            response["field_error"] = field_error
    if problems:
        response["storage_problems"] = problems
    return response


def _dispatch_request(request: RawRequest, problems: list[Message]) -> object:
    """Append to `problems` whatever the store sets aside, even if the request then fails."""
    try:
        if "world" in request:
            return foundry.handle_request(request, problems)
        return _session.handle_request(request, problems)
    except MissingRecordsError as error:
        return {"missing_keys": error.keys}
    except MissingAnswersError as error:
        return {"questions": error.questions}
    except MissingDiceError as error:
        return {"dice_requests": [_create_request_view(*item) for item in error.requests.items()]}


def _create_request_view(key: str, request: DiceRequest) -> protocol.DiceRequestView:
    return {
        "key": key,
        "name": request.character_name,
        "purpose": describe_purpose(request.purpose),
        "faces": request.faces,
        "count": request.dice_count,
        "secret": request.is_secret,
    }
