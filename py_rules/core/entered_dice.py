"""Real dice: the text that the GM typed for each roll of one command."""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from typing import NamedTuple

from py_rules.core.dice import (
    DiceRequest,
    MissingDiceError,
    RandomDiceSource,
    create_summed_results,
    describe_purpose,
)
from py_rules.errors import UserError
from py_rules.i18n.message import Message, create_message

CHECK_PURPOSES = ("morale", "mob", "sanity")
ROUND_PURPOSES = ("horror", "contest")
# A phone's numeric keypad has a period or a comma, but no space. An IME types full-width forms.
SEPARATOR_PATTERN = r"[\s+,.＋，、。]+"
MAX_DIGITS = 6
FACE_COUNTS_BY_ZERO_LABEL = {"0": 10, "00": 100}


class DiceEntry(NamedTuple):
    """One roll that the command has requested."""

    key: str
    request: DiceRequest
    label: Message
    error: Message | None = None


def parse_dice_entry(text: str, request: DiceRequest) -> tuple[int, ...]:
    """Parse one face for each die of `request`, or the sum of all. Raise `UserError` otherwise."""
    faces, count = request.faces, request.dice_count
    words = re.split(SEPARATOR_PATTERN, text.strip())
    if all(word.isdecimal() and len(word) <= MAX_DIGITS for word in words):
        if len(words) == count:
            results = tuple(_parse_face(word, faces) for word in words)
            if all(1 <= result <= faces for result in results):
                return results
        elif len(words) == 1 and count <= int(words[0]) <= count * faces:
            return create_summed_results(int(words[0]), count)
    if count == 1:
        raise UserError("dice.error.face", faces=faces)
    raise UserError("dice.error.pool", count=count, faces=faces, maximum=count * faces)


def _parse_face(word: str, faces: int) -> int:
    """The highest face of a d10 is labelled 0, and that of percentile dice 00."""
    return faces if FACE_COUNTS_BY_ZERO_LABEL.get(word) == faces else int(word)


class EnteredDiceSource:
    """Parses `texts`, which are by `DiceEntry.key`, and records each request in `entries`.

    A key has the dice and the number of their check. So after a correction, a text applies only if
    the same check still needs the same dice. A blank or invalid text counts as missing dice.
    """

    def __init__(
        self, texts: Mapping[str, str], should_roll: Callable[[str], bool] = lambda _key: False
    ) -> None:
        """`should_roll` receives the key of each blank entry."""
        self.entries: list[DiceEntry] = []
        self.rolled_texts: dict[str, str] = {}
        self._texts = texts
        self._should_roll = should_roll
        self._random_source = RandomDiceSource()
        self._check_counts: Counter[str] = Counter()
        self._mob_check_count = 0
        self._request_counts: Counter[str] = Counter()

    def roll_dice(self, *requests: DiceRequest) -> list[tuple[int, ...]]:
        rolls: list[tuple[int, ...]] = []
        missing = {}
        for request in requests:
            if request.faces == 1:  # as for a madness table with one entry: nothing to roll
                rolls.append((1,) * request.dice_count)
                continue
            entry = self._create_entry(request)
            try:
                results = self._find_results(entry)
            except UserError as error:
                results, entry = None, entry._replace(error=error.message)
            self.entries.append(entry)
            if results:
                rolls.append(results)
            else:
                missing[entry.key] = request
        if missing:
            raise MissingDiceError(missing)
        return rolls

    def _create_entry(self, request: DiceRequest) -> DiceEntry:
        character_id, purpose = request.character_id, request.purpose
        self._check_counts[character_id] += purpose in CHECK_PURPOSES
        self._mob_check_count += purpose == "mob"
        check_number = self._check_counts[character_id] or self._mob_check_count
        key_prefix = f"{character_id} {check_number} {purpose}"
        self._request_counts[key_prefix] += 1
        ordinal = self._request_counts[key_prefix]
        label = describe_purpose(purpose)
        if purpose in ROUND_PURPOSES:
            label = create_message(f"dice.round.{purpose}", number=ordinal)
        elif purpose in CHECK_PURPOSES and check_number > 1:
            label = create_message("dice.furtherCheck", purpose=label, number=check_number)
        key = f"{key_prefix} {ordinal} {request.dice_count}d{request.faces}"
        return DiceEntry(key, request, label)

    def _find_results(self, entry: DiceEntry) -> tuple[int, ...] | None:
        if text := self._texts.get(entry.key, "").strip():
            return parse_dice_entry(text, entry.request)
        if not self._should_roll(entry.key):
            return None
        [results] = self._random_source.roll_dice(entry.request)
        self.rolled_texts[entry.key] = " ".join(map(str, results))
        return results

    def validate_all_used(self) -> None:
        pass
