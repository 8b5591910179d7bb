"""The step from format 1 to format 2, which records what is secret and what each action read.

It works on JSON, with the stored names of those two formats, and leaves alone any value that does
not have the expected shape: validation sets that record aside later.
"""

from collections.abc import Iterator

from py_rules.model.names import normalize_name
from py_rules.model.records import JsonValue

type JsonObject = dict[str, JsonValue]

STORED_CARD_COUNT = 200
UNDOABLE_ACTION_COUNT = 100
PRIVATE_TITLES = ("title.add", "title.edit", "title.remove", "title.cue", "title.session")
TIMED_PATHS = ("state.madness", "state.repeats", "immune_until")
LUCK_PATHS = ["sheet.luck", "sheet.luck_max"]
UNNAMED_SOURCE = {"key": "source.unnamed"}


class SourceSecrecy:
    """A source is secret if the newest check against it was."""

    def __init__(self, cards: list[JsonObject], *, has_every_card: bool) -> None:
        self._has_every_card = has_every_card
        self._is_secret_by_source: dict[str, bool] = {}
        for card in cards:
            match card:
                case {"system": "dcc", "terms": dict(terms), "rows": dict(rows)}:
                    # A prompt that nobody has rolled has not been shown.
                    shown_rows = [
                        row
                        for row in filter(_is_object, rows.values())
                        if card.get("asked") or row.get("tone") != "waiting"
                    ]
                    if shown_rows and not card.get("undone"):
                        source = normalize_name(str(terms.get("source", "")))
                        is_secret = all(row.get("secret") for row in shown_rows)
                        self._is_secret_by_source[source] = is_secret

    def is_secret(self, source: JsonValue) -> bool:
        """If the check may be among the cards that are no longer stored, assume that it was."""
        default = bool(source) and not self._has_every_card
        return type(source) is str and self._is_secret_by_source.get(
            normalize_name(source), default
        )


def _is_object(value: JsonValue) -> bool:
    return type(value) is dict


def _find_objects(value: JsonValue) -> Iterator[JsonObject]:
    """Yield every object in `value`, children first, so that the caller may change it."""
    if type(value) in (dict, list):
        for child in value.values() if type(value) is dict else value:
            yield from _find_objects(child)
    if type(value) is dict:
        yield value


def _select_records(documents: JsonObject, prefix: str) -> JsonObject:
    return {
        key: data for key, data in documents.items() if key.startswith(prefix) and _is_object(data)
    }


def _read_secrecy(documents: JsonObject) -> SourceSecrecy:
    cards = _select_records(documents, "card/")
    ordered_keys = sorted(cards, key=lambda key: (len(key), key))
    index = documents.get("index")
    has_every_card = type(index) is dict and index.get("cards", 0) in range(STORED_CARD_COUNT + 1)
    return SourceSecrecy([cards[key] for key in ordered_keys], has_every_card=has_every_card)


def upgrade_character(character: JsonObject, table_documents: JsonObject) -> None:
    _mark_secret_sources(character, _read_secrecy(table_documents))


def upgrade_table(documents: JsonObject) -> None:
    cards, secrecy = _select_records(documents, "card/"), _read_secrecy(documents)
    if _is_object(documents.get("index")):
        _upgrade_index(documents["index"])
    for character in _select_records(documents, "character/").values():
        _mark_secret_sources(character, secrecy)
        _mark_unconfirmed_losses(character)
    for card in cards.values():
        _mark_secret_messages(card.get("rows"), card, secrecy)
        if _get_title_key(card) in PRIVATE_TITLES:
            card["private"] = True
    for undo_record in _select_records(documents, "entry/").values():
        if _is_object(undo_record.get("changes")):
            _upgrade_undo_record(undo_record, cards, secrecy)


def _upgrade_index(index: JsonObject) -> None:
    match index:
        case {"entries": int(count)} if count > UNDOABLE_ACTION_COUNT and "expired" not in index:
            match index.get("undoable"):
                case [int(oldest_id), *_]:
                    index["expired"] = max(0, oldest_id - 1)
                case _:
                    index["expired"] = count


def _mark_unconfirmed_losses(character: JsonObject) -> None:
    """Format 1 did not record whether a player had written a dementia on their Roll20 sheet."""
    match character:
        case {
            "source_id": str(source_id),
            "read_sheet": dict(),
            "state": {"madness": list(madnesses)} as state,
        } if source_id.startswith("roll20:"):
            if losses := [loss for madness in madnesses for loss in _list_losses(madness)]:
                state["unconfirmed"] = losses


def _list_losses(madness: JsonValue) -> list[JsonObject]:
    match madness:
        case {"id": madness_id, "losses": dict(losses)}:
            return [
                {"id": madness_id, "field": field, "points": points}
                for field, points in losses.items()
            ]
    return []


def _get_title_key(card: JsonValue) -> str:
    match card:
        case {"title": {"key": str(key)}}:
            return key
    return ""


def _mark_secret_sources(value: JsonValue, secrecy: SourceSecrecy) -> None:
    for item in _find_objects(value):
        if "kind" in item and "began" in item:  # a madness
            if item.get("unseen") or secrecy.is_secret(item.get("source", "")):
                item["secret_source"] = True
        elif "source" in item and ("steps" in item or "fleeing" in item):  # a fear
            steps = item.get("steps", 0)
            if type(steps) is int and secrecy.is_secret(item["source"]):
                item["unnamed"] = steps + bool(item.get("fleeing"))


def _mark_secret_messages(value: JsonValue, card: JsonObject, secrecy: SourceSecrecy) -> None:
    """The rows of a check may name its source, since they are secret if it is."""
    is_check = card.get("terms") is not None
    for message in _find_objects(value):
        match message:
            case {"key": "skip.immuneBecause"}:
                _wrap_as_secret(message, players={"key": "skip.immune"})
            case {"key": "line.notAfraid"}:
                _wrap_as_secret(message)
            case {"key": "line.safeFrom", "values": {"source": source}} if secrecy.is_secret(
                source
            ):
                _wrap_as_secret(message)
            case {"key": str(key), "values": dict(values)} if not is_check:
                name = "what" if key == "line.madnessOf" else "source"
                if secrecy.is_secret(source := values.get(name)):
                    secret_values = {"gm": source, "players": UNNAMED_SOURCE}
                    values[name] = {"key": "line.secret", "values": secret_values}


def _wrap_as_secret(message: JsonObject, **public_value: JsonValue) -> None:
    message.update(key="line.secret", values={"gm": dict(message), **public_value})


def _upgrade_undo_record(record: JsonObject, cards: JsonObject, secrecy: SourceSecrecy) -> None:
    """Assume that the action read all that it could have, of each character that it changed."""
    created_ids = record.get("made") if type(record.get("made")) is list else []
    created_cards = [cards.get(f"card/{card_id}") for card_id in created_ids or ()]
    is_edit = any(_get_title_key(card) in PRIVATE_TITLES for card in created_cards)
    reads: list[JsonObject] = []
    for key, changes in record["changes"].items():
        if key.startswith("card/"):
            _mark_secret_messages(changes, cards.get(key, {}), secrecy)
        elif key.startswith("character/") and _is_object(changes):
            _mark_secret_sources(changes, secrecy)
            reads += _list_character_reads(key, changes, is_edit=is_edit)
    record.setdefault("reads", reads)


def _list_character_reads(key: str, changes: JsonObject, *, is_edit: bool) -> Iterator[JsonObject]:
    if not is_edit:
        reference_paths = [] if "last_check" in changes else ["last_check", "lifted_check"]
        yield {"keys": [key], "paths": ["*", *reference_paths]}
    match changes.get("sheet.luck"):
        case [_, _] if is_edit:
            yield {"keys": [key], "paths": LUCK_PATHS, "mode": "overwrite"}
        case [int(before), int(after)] if after < before:
            yield {"keys": [key], "paths": ["sheet.luck"], "mode": "spend"}
    for path in TIMED_PATHS:
        match changes.get(path):
            case [_, after, *_] if after:
                yield {"keys": ["clock"], "paths": ["*"]}
