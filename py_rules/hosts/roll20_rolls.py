"""Decides whether a roll in Roll20's chat answers a request, and applies it if so.

A roll is compared with what the players were offered, which comes from the player projection. So
neither its acceptance nor the reason for refusing it depends on a secret.
"""

from typing import TYPE_CHECKING, NamedTuple

from py_rules.commands.dispatcher import execute_command
from py_rules.core.character_factory import split_name_suffix
from py_rules.core.dice import DiceRequest, RandomDiceSource
from py_rules.core.player_rolls import PlayerRoll
from py_rules.core.transaction import Sender, Transaction
from py_rules.errors import UserError
from py_rules.history.commit import CommitResult, finalize_transaction
from py_rules.hosts.roll20_chat_rows import create_chat_roll, list_player_rolls
from py_rules.hosts.roll20_players import EVERY_PLAYER_ID, ControllerIndex, find_whisper_target
from py_rules.hosts.roll20_roll_syntax import (
    ParsedFormula,
    RollTag,
    format_dice,
    parse_formula,
    simplify_name,
)
from py_rules.i18n.message import Message, create_message
from py_rules.model import records
from py_rules.model.card import AnyCard
from py_rules.model.character import AnyCharacter
from py_rules.model.chat import ChatState
from py_rules.model.names import normalize_name
from py_rules.views.projection import PlayerProjection

if TYPE_CHECKING:
    from py_rules.hosts import protocol

# Several times what Roll20 replays when a page loads.
MAX_PROCESSED_ROLLS = 500
# After this long, a roll without a tag is more likely an attack than a late answer.
UNTAGGED_ROLL_SECONDS = 300


class RollOutcome(NamedTuple):
    result: CommitResult | None = None
    """None if there is nothing to store."""
    refusal: protocol.ChatMessage | None = None
    notice: Message | None = None
    """For this GM alone, since the roll may be for the table of another."""


class _Offer(NamedTuple):
    """One of the rolls that players can make on a row."""

    card_id: int
    row_character: AnyCharacter
    roll: PlayerRoll


class _RefusalError(Exception):
    def __init__(self, reason: Message, *offers: _Offer) -> None:
        self.reason = reason
        self.offers = offers
        """The rolls that the player can make instead."""


class _PlayerDiceSource:
    """Supplies a player's dice once. It rolls all others, so no command waits for a second roll."""

    def __init__(self, roll: PlayerRoll, results: list[int]) -> None:
        self._expected = (roll.character.id, roll.purpose, roll.faces)
        self._results = results
        self._random_source = RandomDiceSource()

    def roll_dice(self, *requests: DiceRequest) -> list[tuple[int, ...]]:
        rolls = self._random_source.roll_dice(*requests)
        for index, request in enumerate(requests):
            if (request.character_id, request.purpose, request.faces) == self._expected:
                # A secret pump can make the pool smaller than the players were told.
                rolls[index] = (*self._results, *rolls[index])[: request.dice_count]
                self._results = []
        return rolls

    def validate_all_used(self) -> None:
        pass


def process_chat_roll(transaction: Transaction, request: protocol.ChatRollRequest) -> RollOutcome:
    """`transaction` is only read. The outcome has its own."""
    state: ChatState = transaction.read_record(records.CHAT_KEY) or ChatState()
    if request["id"] in state.processed_roll_ids:
        return RollOutcome()
    if not (request["id"] and request["player_id"]):
        is_answer = parse_formula(request["formula"]).tag and not request["is_history"]
        return RollOutcome(notice=create_message("roll20.roll.anonymous") if is_answer else None)
    matcher = _RollMatcher(transaction, request)
    roll_ids = (*state.processed_roll_ids, request["id"])[-MAX_PROCESSED_ROLLS:]

    def begin_transaction() -> Transaction:
        new_transaction = transaction.create_stored_state()
        new_transaction.writes[records.CHAT_KEY] = ChatState(roll_ids)
        return new_transaction

    try:
        if offer := matcher.match_offer():
            return RollOutcome(_apply_roll(begin_transaction(), matcher, offer.roll, request))
    except _RefusalError as error:
        refusal = _create_refusal(request["game"], matcher.player, error)
        return RollOutcome(finalize_transaction(begin_transaction()), refusal)
    return RollOutcome(notice=matcher.describe_unmatched_roll())


def preview_chat_roll(
    transaction: Transaction, request: protocol.ChatRollRequest
) -> protocol.RollPreview:
    outcome = process_chat_roll(transaction, request)
    return {"is_answer": outcome.result is not None and outcome.refusal is None}


def _apply_roll(
    transaction: Transaction,
    matcher: _RollMatcher,
    roll: PlayerRoll,
    request: protocol.ChatRollRequest,
) -> CommitResult:
    transaction.sender = Sender(matcher.player["name"], frozenset([roll.character.id]))
    transaction.dice_source = _PlayerDiceSource(roll, request["results"])
    try:
        result = execute_command(transaction, roll.command)
    except UserError as error:
        raise _RefusalError(error.message) from error
    transaction.sender = Sender()  # the response is for the GM's panel
    return result


def _create_refusal(
    game: protocol.Roll20Game, player: protocol.Roll20Player, error: _RefusalError
) -> protocol.ChatMessage:
    """It goes to the GM if no whisper is certain to reach `player` alone."""
    rows: list[protocol.ChatRow] = [{"label": player["name"], "lines": [error.reason]}]
    rows += [
        {
            "label": character.name,
            "lines": [],
            "rolls": [create_chat_roll(roll._replace(is_variant=False), card_id, character)],
        }
        for card_id, character, roll in error.offers
    ]
    title = create_message("roll20.roll.refused")
    message: protocol.ChatMessage = {"is_public": False, "title": title, "facts": [], "rows": rows}
    is_listed = player["id"] != game["gm_id"] and player in (game["players"] or ())
    if is_listed and (target := find_whisper_target(game, player)):
        message["recipient"] = target
    return message


def _normalize_comment(text: str) -> str:
    return normalize_name(simplify_name(text))


class _RollMatcher:
    def __init__(self, transaction: Transaction, request: protocol.ChatRollRequest) -> None:
        self._transaction = transaction
        self._projected = PlayerProjection(transaction).transaction
        self._request = request
        self._game, player_id = request["game"], request["player_id"]
        self._controllers = ControllerIndex(transaction, self._game)
        self._formula: ParsedFormula = parse_formula(request["formula"])
        self._is_gm = player_id == self._game["gm_id"]
        players = (player for player in self._game["players"] or () if player["id"] == player_id)
        unlisted_player: protocol.Roll20Player = {"id": player_id, "name": "?"}
        self.player = next(players, unlisted_player)

    def match_offer(self) -> _Offer | None:
        """Return None for a roll that has nothing to do with a check. Raise `_RefusalError`."""
        tag = self._formula.tag
        offer = self._match_tag(tag) if tag else self._match_untagged_roll()
        if offer is None:
            return None
        roll, results = offer.roll, self._request["results"]
        name = roll.character.name
        if not self._is_controller(roll.character):
            if self._request["is_history"]:
                return None
            reason = create_message("roll20.roll.notYours", name=name)
            raise _RefusalError(reason, *self._list_own_offers(offer.card_id))
        if self._request["is_history"]:
            raise _RefusalError(create_message("roll20.roll.history", name=name), offer)
        has_valid_results = len(results) == roll.dice_count and all(
            1 <= result <= roll.faces for result in results
        )
        if not has_valid_results or self._formula.dice != (roll.dice_count, roll.faces):
            reason = create_message("roll20.roll.wrongDice", name=name, dice=format_dice(roll))
            raise _RefusalError(reason, offer)
        return offer

    def describe_unmatched_roll(self) -> Message | None:
        if self._request["is_history"]:
            return None
        if self._formula.tag:
            return create_message("roll20.roll.unknown", player=self.player["name"])
        if self._formula.dice and self._formula.dice[1] == 1:  # only our choices roll a d1
            return create_message("roll20.roll.untaggedChoice", player=self.player["name"])
        return None

    def _list_controller_ids(self, character: AnyCharacter) -> list[str]:
        [stored_character] = self._transaction.find_characters([character.id])
        return self._controllers.list_controller_ids(stored_character)

    def _is_controller(self, character: AnyCharacter) -> bool:
        controller_ids = self._list_controller_ids(character)
        return self._is_gm or not {self.player["id"], EVERY_PLAYER_ID}.isdisjoint(controller_ids)

    def _list_offers(self, card: AnyCard, characters: list[AnyCharacter]) -> list[_Offer]:
        character_ids = [character.id for character in characters]
        rolls_by_id = list_player_rolls(self._projected, card.id, character_ids)
        return [
            _Offer(card.id, character, roll)
            for character in characters
            for roll in rolls_by_id.get(character.id, ())
        ]

    def _list_own_offers(self, card_id: int) -> list[_Offer]:
        """Return the plain roll of each of the player's characters that waits on the card."""
        card = self._projected.find_card(card_id)
        if card is None:
            return []
        characters = self._filter_own_characters(self._projected.find_characters(card.waiting_ids))
        return [offer for offer in self._list_offers(card, characters) if not offer.roll.code]

    def _match_tag(self, tag: RollTag) -> _Offer | None:
        card = self._projected.find_card(tag.card_id)
        if card is None or card.parameters is None:
            return None
        characters = [
            character
            for character in self._projected.find_characters(card.rows)
            if character.sort_order == tag.character_number
        ]
        offers = self._list_offers(card, characters)
        if offer := next((offer for offer in offers if offer.roll.code == tag.code), None):
            return offer
        if self._request["is_history"] or not characters:
            return None
        row = card.rows[characters[0].id]
        if card.is_undone or row.tone == "skipped":
            raise _RefusalError(create_message("roll20.roll.withdrawn", name=row.name))
        if row.tone != "waiting" and not tag.code.startswith("b"):
            raise _RefusalError(create_message("roll20.roll.answered", name=row.name))
        raise _RefusalError(
            create_message("roll20.roll.notOffered", name=row.name),
            *(offer for offer in offers if offer.roll.is_listed and not offer.roll.is_variant),
        )

    def _match_untagged_roll(self) -> _Offer | None:
        """Match plain dice, alone or with a character's name, against the newest request."""
        is_timely = 0 <= self._request["seconds_since_request"] <= UNTAGGED_ROLL_SECONDS
        if not is_timely or self._request["is_history"] or not self._formula.dice:
            return None
        cards = [card for card in self._projected.list_waiting_cards() if card.is_player_request]
        if not cards:
            return None
        card = cards[-1]
        if comment := _normalize_comment(self._formula.comment):
            characters = self._find_named_characters(card, comment)
            offers = [offer for offer in self._list_offers(card, characters) if not offer.roll.code]
        else:
            offers = self._list_own_offers(card.id)
        if len(offers) > 1:
            raise _RefusalError(create_message("roll20.roll.ambiguous"), *offers)
        return offers[0] if offers else None

    def _find_named_characters(self, card: AnyCard, name: str) -> list[AnyCharacter]:
        """Prefer the player's own. Their sheet says "Tom" even if the table says "Tom#2"."""
        characters = self._projected.find_characters(card.rows)
        named = [item for item in characters if _normalize_comment(item.name) == name]
        namesakes = [
            item
            for item in characters
            if _normalize_comment(split_name_suffix(item.name)[0]) == name
        ]
        controlled = list(filter(self._is_controller, named))
        return controlled or self._filter_own_characters(namesakes) or named[:1]

    def _filter_own_characters(self, characters: list[AnyCharacter]) -> list[AnyCharacter]:
        """The GM has none. A shared character is a player's own only if they have no other."""
        if self._is_gm:
            return []
        player_id = self.player["id"]
        owner_id = player_id if player_id in self._controllers.player_ids else EVERY_PLAYER_ID
        return [item for item in characters if owner_id in self._list_controller_ids(item)]
