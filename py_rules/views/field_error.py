"""Restates an error for a form, whose user sees labeled fields and no command syntax."""

from py_rules.core.view_models import FieldError
from py_rules.errors import UserError
from py_rules.i18n.message import Message, create_message

# The replacements that have no placeholders.
FORM_MESSAGE_KEYS = {
    "error.allScores": "form.allScores",
    "error.choice": "form.choice",
    "error.either": "form.either",
    "error.hostsOwn": "form.hostsOwn",
    "error.needsCure": "form.needsValue",
    "error.needsOption": "form.needsValue",
    "error.needsPoints": "form.needsValue",
    "error.needsTime": "form.needsTime",
    "error.needsTn": "form.needsTn",
    "error.nothingToSet": "form.needsValue",
    "error.notNumber": "form.notNumber",
}


def create_field_error(error: UserError) -> FieldError | None:
    """Return None if `error` is not about the value of any option."""
    if not error.option_names:
        return None
    return {"names": list(error.option_names), "problem": _remove_syntax(error.message)}


def _remove_syntax(message: Message) -> Message:
    """Replace `message` if it quotes an option's name or shows command syntax."""
    key, values = message["key"], message.get("values", {})
    match key:
        case "error.digits":
            message = create_message("form.digits", maximum=values["maximum"])
        case "error.immuneEvent":
            message = create_message("form.immuneEvent", event=values["event"], hint=values["hint"])
        case "error.range":
            message = create_message("form.range", low=values["low"], high=values["high"])
        case "error.textLength":
            message = create_message("form.textLength", maximum=values["maximum"])
        case "error.tooLow":
            message = create_message("form.tooLow", low=values["low"])
        case _ if key in FORM_MESSAGE_KEYS:
            message = create_message(FORM_MESSAGE_KEYS[key])
    return message
