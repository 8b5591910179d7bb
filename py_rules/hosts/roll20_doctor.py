"""The report of `/unnerved doctor` in Roll20: what works, what is missing, and its fallback."""

from typing import TYPE_CHECKING

from py_rules.i18n.message import Message, create_message

if TYPE_CHECKING:
    from py_rules.hosts import protocol

# web/roll20/features.js detects each of these. The catalog has a label and a fallback for each.
FEATURES = (
    "bridge",
    "game",
    "role",
    "chat",
    "journal",
    "sheets",
    "players",
    "tokens",
    "selection",
    "playerPage",
    "markers",
    "pageLoading",
    "rolls",
    "history",
    "macros",
    "handouts",
    "backup",  # detected by the panel
)


def create_doctor_report(request: protocol.DoctorRequest) -> protocol.DoctorReport:
    """List the missing features first, then the untested ones, and then those that work."""
    missing_lines: list[Message] = []
    untested_lines: list[Message] = []
    working_lines: list[Message] = []
    for feature in FEATURES:
        label = create_message(f"roll20.feature.{feature}.label")
        match request["features"].get(feature):
            case True:
                working_lines.append(create_message("roll20.doctor.ok", label=label))
            case False:
                fallback = create_message(f"roll20.feature.{feature}.fallback")
                line = create_message("roll20.doctor.missing", label=label, fallback=fallback)
                missing_lines.append(line)
            case _:
                untested_lines.append(create_message("roll20.doctor.untested", label=label))
    summary_key = "roll20.doctor.someMissing" if missing_lines else "roll20.doctor.noneMissing"
    return {
        "summary": create_message(summary_key),
        "lines": [*missing_lines, *untested_lines, *working_lines],
    }
