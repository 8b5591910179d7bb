"""Which of Roll20's players control a character, and how a whisper reaches one of them alone."""

import re
from typing import TYPE_CHECKING

from py_rules.core.transaction import Transaction
from py_rules.core.view_models import Cue
from py_rules.i18n.message import Message, create_message
from py_rules.model import records
from py_rules.model.character import AnyCharacter
from py_rules.model.tokens import TokenTable

if TYPE_CHECKING:
    from py_rules.hosts import protocol

EVERY_PLAYER_ID = "all"
GM_TARGET = "gm"
# A whisper's target cannot be escaped. See web/roll20/panel/chat-syntax.js for what is syntax.
UNQUOTABLE_PATTERN = r'["\[\]{}<>#*`\x00-\x1f\x7f-\x9f\u2028\u2029]|[&%]\w|^\s|\s$|^$'


class ControllerIndex:
    """Looks up the players who control a character, through its sheet or its tokens."""

    def __init__(self, transaction: Transaction, game: protocol.Roll20Game) -> None:
        self._ids_by_source: dict[str, list[str]] = {}
        self._ids_by_name: dict[str, list[str]] = {}
        """Empty for a name that several sheets have."""
        self._ids_by_character: dict[str, list[str]] = {}
        self.player_ids: set[str] = set()
        """Those who control any sheet, or any token that has a character."""
        for entry in game["journal"]:
            name, controller_ids = entry["name"], entry["controller_ids"]
            self._ids_by_source[entry["source"]] = controller_ids
            self._ids_by_name[name] = [] if name in self._ids_by_name else controller_ids
            self.player_ids.update(controller_ids)
        table: TokenTable = transaction.read_record(records.TOKENS_KEY) or TokenTable()
        for link in table.links.values():
            if link.character_id and link.deletion_time is None:
                self._ids_by_character.setdefault(link.character_id, []).extend(link.controller_ids)
                self.player_ids.update(link.controller_ids)

    def list_controller_ids(self, character: AnyCharacter) -> list[str]:
        """A sheet's controllers exclude a token's, since a player can give their token any name."""
        if character.source_id:
            sheet_ids = self._ids_by_source.get(character.source_id)
        else:  # it was entered manually
            sheet_ids = self._ids_by_name.get(character.name)
        return sheet_ids or self._ids_by_character.get(character.id, [])


def _list_controllers(
    index: ControllerIndex, game: protocol.Roll20Game, character: AnyCharacter
) -> list[protocol.Roll20Player]:
    """Return the players, other than this GM, who control `character`."""
    controller_ids = index.list_controller_ids(character)
    return [
        player
        for player in game["players"] or ()
        if player["id"] in controller_ids and player["id"] != game["gm_id"]
    ]


def get_player_names(transaction: Transaction, request: protocol.GameRequest) -> dict[str, str]:
    """Map the id of each character that has exactly one controller to that player's name."""
    index = ControllerIndex(transaction, request["game"])
    return {
        character.id: controllers[0]["name"]
        for character in transaction.list_characters()
        if len(controllers := _list_controllers(index, request["game"], character)) == 1
    }


def find_whisper_target(game: protocol.Roll20Game, player: protocol.Roll20Player) -> str | None:
    """Return a name that Roll20 can resolve only to `player`: theirs, or a character's.

    Roll20 resolves a name to a player or to all controllers of a character, and also matches a
    first word.
    """
    own_names, other_names = [player["name"]], [GM_TARGET]
    other_names += [other["name"] for other in game["players"] or () if other["id"] != player["id"]]
    for entry in game["journal"]:
        is_own = entry["controller_ids"] == [player["id"]]
        (own_names if is_own else other_names).append(entry["name"])
    for name in own_names:
        prefix = f"{name.lower()} "
        is_shared = any(f"{other_name.lower()} ".startswith(prefix) for other_name in other_names)
        if not (is_shared or re.search(UNQUOTABLE_PATTERN, name)):
            return name
    return None


def route_cues(transaction: Transaction, request: protocol.CuesRequest) -> protocol.CueRoutes:
    """A cue is whispered only if it is certain to reach exactly one player."""
    game, routes = request["game"], []
    index = ControllerIndex(transaction, game)
    for cue in request["cues"]:
        character = transaction.find_character(cue["who"])
        controllers = _list_controllers(index, game, character) if character else []
        routes.append(_route_cue(game, cue, controllers))
    return {"routes": routes}


def _route_cue(
    game: protocol.Roll20Game, cue: Cue, controllers: list[protocol.Roll20Player]
) -> protocol.CueRoute:
    title, text = create_message("title.cue"), create_message("fact.typed", text=cue["text"])
    row: protocol.ChatRow = {"label": cue["name"], "lines": [text]}
    message: protocol.ChatMessage = {"is_public": False, "title": title, "facts": [], "rows": [row]}
    choices: list[protocol.WhisperButton] = [
        {
            "label": create_message("roll20.cue.to", player=player["name"]),
            "whisper": {**message, "recipient": target},
        }
        for player in controllers
        if (target := find_whisper_target(game, player))
    ]
    if len(controllers) == 1 and choices:
        return {"message": choices[0]["whisper"], "problem": None, "choices": []}
    problem = _describe_unsent_cue(game, cue["name"], len(controllers))
    note_label = create_message("roll20.card.note")
    message["rows"] = [row, {"label": note_label, "lines": [problem], "buttons": [*choices]}]
    return {"message": message, "problem": problem, "choices": choices}


def _describe_unsent_cue(game: protocol.Roll20Game, name: str, controller_count: int) -> Message:
    if game["players"] is None:
        return create_message("roll20.cue.players", name=name)
    if controller_count == 0:
        return create_message("roll20.cue.nobody", name=name)
    if controller_count == 1:
        return create_message("roll20.cue.name", name=name)
    return create_message("roll20.cue.several", name=name)
