"""Helpers that call `window.engine` on a page."""

CALL_SCRIPT = """([operation, request]) => engine.call(operation, request).then(
  (result) => ({ result }),
  ({ name, kind, detail, userMessage, fieldError }) =>
    name === "UserError"
      ? { error: userMessage, ...(fieldError && { field_error: fieldError }) }
      : { engine_error: kind, detail, userMessage },
)"""
ORC = "Orc: Init +1; Atk axe +1 melee (1d6); AC 11; HD 1d8; MV 30'; Act 1d20; SV Will +1; AL C."


def send_request(page, operation, **request):
    """Return `{"result": ...}` or `{"error": ...}` as Python does, or `{"engine_error": ...}`."""
    return page.evaluate(CALL_SCRIPT, [operation, request])


def get_result(page, operation, **request):
    response = send_request(page, operation, **request)
    assert "result" in response, response
    return response["result"]


def create_campaign(page, *character_texts):
    get_result(page, "open_campaign", documents={})
    for text in character_texts:
        get_result(page, "import_characters", texts=[{"text": text}])


def assert_engine_runs_check(page):
    create_campaign(page, ORC)
    get_result(page, "run_command", command="/morale Orc", dice=[5])
    assert get_result(page, "get_status", name="Orc")["fleeing"]
