"""Restates a row as plain sentences, for the history and the recap."""

from collections.abc import Sequence

from py_rules.i18n.message import Message, MessageValue, create_message

# The verdicts and the lines that have a phrase in the past tense, which fits one name or several.
NARRATED_VERDICTS = (
    *("holds", "fear", "flight", "madness", "safe", "cornered", "cured", "notCured", "woreOff"),
    *("struckOut", "wellPlayed", "loss", "temporary", "permanent", "freshStart"),
    *("added", "updated", "removed", "waiting", "cue", "present", "absent", "offered", "noReward"),
)
# Each may have plural forms.
NARRATED_LINES = ("rested", "recovers", "regains", "earns")
# The line after one of these verdicts names its object, and so continues its sentence.
TRANSITIVE_VERDICTS = (
    "verdict.cured",
    "verdict.woreOff",
    "verdict.offered",
    "verdict.noReward",
    "verdict.cue",
)
# These tell the table what to do now, and mean nothing afterwards.
PROMPTING_LINES = ("line.mayStay", "line.earnsLuck")
DEATH_LINE = create_message(
    "line.set", option=create_message("field.dead"), value=create_message("value.yes")
)


def join_sentences(sentences: Sequence[Message]) -> Message:
    """Nest the pairs as a balanced tree, because a stored message has a maximum depth."""
    if len(sentences) == 1:
        return sentences[0]
    middle = len(sentences) // 2
    first, second = join_sentences(sentences[:middle]), join_sentences(sentences[middle:])
    return create_message("sentence.pair", first=first, second=second)


def join_names(names: Sequence[str]) -> MessageValue:
    return create_message("sentence.names", names=list(names)) if len(names) > 1 else names[0]


def _get_key(value: MessageValue) -> str:
    return value["key"] if isinstance(value, dict) else ""


def _find_outcome(value: MessageValue) -> Message | None:
    """Return the phrase in the past tense for the verdict or the line `value`."""
    prefix, _, name = _get_key(value).partition(".")
    narrated_names = {"verdict": NARRATED_VERDICTS, "line": NARRATED_LINES}.get(prefix, ())
    if name.partition(".")[0] not in narrated_names:
        return None
    assert isinstance(value, dict)
    return create_message(f"narration.{name}", **value.get("values", {}))


def _narrate_line(names: MessageValue, line: MessageValue) -> Message:
    if line == DEATH_LINE:
        return create_message("sentence.died", names=names)
    if outcome := _find_outcome(line):
        return create_message("sentence.also", names=names, outcome=outcome)
    return create_message("sentence.line", line=line)


def narrate_row(
    names: MessageValue,
    verdict: MessageValue,
    lines: Sequence[MessageValue],
    roll: MessageValue | None = None,
) -> Message:
    """Return "Ada rolled 5 on d20 (+0 = 5) and took fright." and a sentence for each line."""
    lines = [line for line in lines if _get_key(line) not in PROMPTING_LINES]
    outcome, verdict_key = _find_outcome(verdict), _get_key(verdict)
    if verdict_key == "verdict.edited":
        if lines == [DEATH_LINE]:
            return _narrate_line(names, DEATH_LINE)
        first = create_message("sentence.edited", names=names)
    elif not outcome:
        first = create_message("sentence.label", names=names, verdict=verdict)
    elif roll is not None:
        first = create_message("sentence.rolled", names=names, roll=roll, outcome=outcome)
    elif lines and verdict_key in TRANSITIVE_VERDICTS:
        key = "sentence.quotation" if verdict_key == "verdict.cue" else "sentence.object"
        first = create_message(key, names=names, outcome=outcome, object=lines.pop(0))
    else:
        first = create_message("sentence.outcome", names=names, outcome=outcome)
    return join_sentences([first, *(_narrate_line(names, line) for line in lines)])


def narrate_log_line(line: Message) -> Message:
    """`line` is a stored `log.row` message. One of any other shape is returned as it is."""
    match line.get("values"):
        case {"name": name, "what": [{"key": "log.roll", "values": dict(roll)}, *lines]}:
            values = {key: roll.get(key, "") for key in ("dice", "results", "sum")}
            is_pool = _get_key(values["sum"]) == "line.total"
            description = create_message("sentence.pool" if is_pool else "sentence.roll", **values)
            return narrate_row(name, roll.get("verdict", ""), lines, description)
        case {"name": name, "what": [{"key": "dice.log.sum", "values": dict(roll)}, *lines]}:
            values = {key: roll.get(key, "") for key in ("dice", "sum")}
            description = create_message("dice.sentence.sum", **values)
            return narrate_row(name, roll.get("verdict", ""), lines, description)
        case {"name": name, "what": [verdict, *lines]}:
            return narrate_row(name, verdict, lines)
    return line
