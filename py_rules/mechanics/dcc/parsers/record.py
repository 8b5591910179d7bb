"""Validate the values found for one character, whether in text or in a spreadsheet row.

A value that is invalid, given twice or possibly present under an unknown label becomes a `Doubt`.
"""

import re
from collections.abc import Callable

from py_rules.errors import UserError
from py_rules.i18n.message import Message, create_message
from py_rules.mechanics.dcc.parsers.fields import (
    DEFAULT_ABILITY_SCORE,
    DEFAULT_ACTION_DICE,
    apply_class_luck,
    format_description,
    parse_action_dice,
    parse_luck_die,
)
from py_rules.mechanics.dcc.parsers.labels import IMMUNE
from py_rules.mechanics.dcc.parsers.mob_count import create_members, parse_mob_heading
from py_rules.mechanics.dcc.rules.class_luck import get_luck_die
from py_rules.mechanics.dcc.rules.sheet import ABILITY_FIELDS, DccSheet, get_ability_modifier
from py_rules.parsing.field_reader import FieldReader
from py_rules.parsing.parsed_character import Doubt, ParsedCharacter
from py_rules.parsing.text import clean_excerpt, clean_label, clean_name

_OPTIONS_BY_FIELD = {
    "intelligence": "int",
    "personality": "per",
    "luck": "lck",
    "max_luck": "lck-max",
    "luck_die": "luck-die",
}
_PLACEHOLDER_NAME = "?"
_MAX_SUGGESTION_COUNT = 4
_MAX_MODIFIER = 3
# "9", "9 (+0)", "9/+0", and the current and maximum values "9/12" and "9 (max 12)".
_SCORE = re.compile(
    r"(?i)(?:- )?(?P<current>\d++)(?: ?(?:/|\((?:max\.?:? )?) ?(?P<maximum>\d++)(?: max)?\)?)?"
    r"(?:[ /]{0,3}\(?(?:[-+]\d|(?<=[ (])[0-3])\)?)?"
)
# "16 (currently 9)" and "16 (9 left)".
_SCORE_AND_CURRENT_VALUE = re.compile(
    r"(?i)(\d++)(?: ?\([-+]?\d\))? ?"
    r"\((?:(?:current|currently|now):? (?:at )?(\d++)|(\d++) (?:left|remaining|current|now))\)"
)
_ACTION_FORMULA = re.compile(
    r"(?i)(?P<fraction>1/[2-4] ?|[½⅓¼] ?)?"
    r"(?P<dice>\d*+d\d++(?:(?:\s*+(?:[+,/&]|and|plus|et)\s*+)++\d*+d\d++|\s\d*+d\d++)*+)"
    r"(?: ?[x×] ?(?P<count>[1-9])(?!\w))?(?!\w|\.\d)"
)
# For lowercase text. Without flags or a leading assertion, the search is several times faster.
_MINDLESS = re.compile(
    r"(?:mindless|un-?\s?dead|fearless|immun(?:e|ity) to fear|morts?[-\s]vivants?|sans esprit"
    r"|untote?[rs]?|geistlos|no[-\s]muertos?|sin mente|non[-\s]mort[oi]|senza mente|nieumar[łl]\w+"
    r"|bezmyśln\w+)(?!\w)|不死|亡灵|无心智"
)
# Text after which such a word is not the character's own trait, as in "turns un-dead".
_TRAIT_EXCLUSION = re.compile(
    r"(?:\b(?:turns?|vs\.?|versus|against|controls?|commands?|summons?|creates?|detects?|raises?"
    r"|animates?|not|non|to|contre|les)[\s-]|\w)\Z"
)
_TRAIT_CONTEXT_LENGTH = 12


class Record:
    """The unvalidated values of one character."""

    def __init__(self, source_text: str, format_key: str) -> None:
        self.source_text = source_text
        self.format_key = format_key
        self.names: tuple[str, ...] = ()
        """The possible names, most likely first."""
        self.is_name_certain = False
        self.subtitle = ""
        self.is_npc = False
        self.traits = ""
        """The text that may call the character mindless or un-dead."""
        self.values: dict[str, list[str]] = {}
        """Every value given for each field."""
        self.unexplained_texts: dict[str, str] = {}
        """For a field without a value, the text that may contain it. A key rules out a default."""
        self.notes: list[Message] = []

    def add_value(self, field: str, value: str) -> None:
        self.values.setdefault(field, []).append(value)

    def get_value(self, field: str) -> str:
        return self.values.get(field, [""])[0]


def create_characters(record: Record) -> list[ParsedCharacter[DccSheet]]:
    """Return one character, or each numbered member of a mob."""
    name = clean_name(record.names[0]) if record.names else _get_fallback_name(record)
    is_unnamed = bool(name) and not record.names
    is_name_certain = bool(name) and (record.is_name_certain or is_unnamed)
    mob = parse_mob_heading(name) if record.is_npc and is_name_certain else None
    if mob:
        name, is_name_certain = mob.name, bool(mob.name)
    reader = _SheetReader(record, name or clean_excerpt(record.source_text))
    if not is_name_certain:
        reader.add_name_doubt()
    sheet = reader.read_sheet()
    character = reader.create_character(sheet, record.format_key, is_npc=record.is_npc)._replace(
        name=name or _PLACEHOLDER_NAME,
        is_unnamed=is_unnamed,
        source_text=record.source_text,
        subtitle=clean_label(record.subtitle or record.get_value("title")),
        doubts=tuple(reader.doubts),
        immunity=reader.immunity,
        suggested_immunity="" if reader.immunity else _find_immune_trait(record),
    )
    return create_members(character, mob) if mob and mob.name else [character]


def _get_fallback_name(record: Record) -> str:
    """Return the occupation at level 0, and otherwise the class."""
    fields = (
        ("occupation", "class") if record.get_value("level") == "0" else ("class", "occupation")
    )
    return next(filter(None, (clean_name(record.get_value(field)) for field in fields)), "")


def _find_immune_trait(record: Record) -> str:
    text = record.traits.lower() if record.is_npc else ""
    for match in _MINDLESS.finditer(text):
        context_start = max(0, match.start() - _TRAIT_CONTEXT_LENGTH)
        is_chinese = not match[0][0].isascii()
        if is_chinese or not _TRAIT_EXCLUSION.search(text, context_start, match.start()):
            return clean_label(match[0])
    return ""


class _SheetReader(FieldReader):
    def __init__(self, record: Record, character_name: str) -> None:
        super().__init__(character_name)
        self._record = record
        self.doubts: list[Doubt] = []
        self.immunity = ""
        for note in record.notes:
            self.add_note(note)

    def add_name_doubt(self) -> None:
        names = tuple(map(clean_label, self._record.names[:_MAX_SUGGESTION_COUNT]))
        text = clean_excerpt(self._record.source_text)
        if len(names) > 1:
            reason = create_message("sheet.error.which_name", first=names[0], second=names[1])
        elif names:
            reason = create_message("sheet.error.possible_name", text=clean_excerpt(names[0]))
        elif self._record.is_npc:
            reason = create_message("sheet.error.stat_line", text=text)
        else:
            reason = create_message("sheet.error.nameless_dcc")
        self.doubts.append(Doubt("name", reason, names))

    def read_sheet(self) -> DccSheet:
        record = self._record
        sheet = DccSheet(0, has_fixed_will=record.is_npc)
        given_scores = [field for field in ABILITY_FIELDS if field in record.values]
        if not record.is_npc or len(given_scores) == len(ABILITY_FIELDS):
            intelligence, personality, luck = (
                self._read_field(field, self._parse_score, (DEFAULT_ABILITY_SCORE,) * 2)
                for field in ABILITY_FIELDS
            )
            max_luck = luck[1]
            if "max_luck" in record.values:
                max_luck = self._read_field("max_luck", self._parse_score, luck)[1]
            sheet = sheet._replace(
                intelligence=intelligence[0],
                personality=personality[0],
                luck=luck[0],
                max_luck=max_luck,
            )
        elif given_scores:
            self.add_note(create_message("sheet.note.partial_scores"))
        class_name, level = record.get_value("class"), record.get_value("level")
        sheet = sheet._replace(
            will=self._read_will(sheet.personality),
            action_dice=self._read_action_dice(),
            description=format_description(class_name, level, record.get_value("occupation")),
        )
        if sheet.luck is None:
            return sheet
        if self._is_absent("luck_die"):
            if not level and get_luck_die(sheet._replace(description=f"{class_name} 1")):
                self.add_default_note("luck_die", "+1")  # A thief whose level is unknown.
            return sheet
        return apply_class_luck(sheet, self._read_field("luck_die", self._parse_luck_die, None))

    def _is_absent(self, field: str) -> bool:
        return field not in self._record.values and field not in self._record.unexplained_texts

    def _read_will(self, personality: int | None) -> int:
        if self._is_absent("will") and personality is None:
            return self.read_integer("will", None, default=0)
        will = self._read_field("will", self._parse_will, 0)
        is_missing = "will" not in self._record.values and not self.doubts[-1].suggestions
        if is_missing and personality is not None and "personality" in self._record.values:
            suggestion = str(get_ability_modifier(personality))
            self.doubts[-1] = self.doubts[-1]._replace(suggestions=(suggestion,))
        return will

    def _read_action_dice(self) -> tuple[int, ...]:
        if not self._is_absent("action"):
            return self._read_field("action", self._parse_action_dice, DEFAULT_ACTION_DICE)
        # A 0-level character always has a d20, so its absence needs no note.
        is_funnel = not self._record.is_npc and self._record.get_value("level") in ("", "0")
        return DEFAULT_ACTION_DICE if is_funnel else parse_action_dice(self, "")

    def _read_field[Value](
        self, field: str, parse: Callable[[str, str], Value], placeholder: Value
    ) -> Value:
        """Return the one value of `field`. Otherwise add a doubt, and return `placeholder`."""
        texts = self._record.values.get(field, [])
        unexplained_text = self._record.unexplained_texts.get(field, "")
        try:
            values = {parse(field, text) for text in texts}
        except UserError as invalid_value_error:
            error = invalid_value_error
        else:
            if len(values) == 1:
                return values.pop()
            if values:
                error = self.create_error("sheet.error.conflict", field, " / ".join(texts))
            elif unexplained_text:
                error = self.create_error("sheet.error.unexplained", field, unexplained_text)
            else:
                error = self.create_error("sheet.error.missing", field)
        suggestions = _suggest_values(field, " ".join(texts) or unexplained_text)
        self.doubts.append(Doubt(_OPTIONS_BY_FIELD.get(field, field), error.message, suggestions))
        return placeholder

    def _parse_will(self, field: str, text: str) -> int:
        if re.fullmatch(IMMUNE, text):
            self.immunity = f"Will {text.lower()}"
            return 0
        return self.read_integer(field, re.sub(r" ?\([^()]*+\)$", "", text) or text)

    def _parse_luck_die(self, field: str, text: str) -> int | None:
        faces = parse_luck_die(text)
        if faces is None and not re.fullmatch(r"(?i)\D*+[01]?", text):
            raise self.create_error("sheet.error.luck_die", field, text)
        return faces

    def _parse_score(self, field: str, text: str) -> tuple[int, int]:
        """Return the current and the maximum score."""
        if remark := _SCORE_AND_CURRENT_VALUE.fullmatch(text):
            text = f"{remark[2] or remark[3]}/{remark[1]}"
        match = _SCORE.fullmatch(text)
        if not match:
            # This raises a more specific error, unless `text` is a modifier such as "+1".
            self.read_count(field, text.partition(" (")[0] or text)
            raise self.create_error("sheet.error.score", field, text)
        current = self.read_count(field, match["current"])
        maximum = self.read_count(field, match["maximum"] or current)
        if "(" in text and maximum <= _MAX_MODIFIER:
            return current, current  # "14 (1)" has a modifier without a sign.
        if maximum < current or ("(" in text and current <= _MAX_MODIFIER):
            raise self.create_error("sheet.error.score", field, text)
        return current, maximum

    def _parse_action_dice(self, field: str, text: str) -> tuple[int, ...]:
        # German writes "1W20", and Polish "1k20".
        match = _ACTION_FORMULA.match(re.sub(r"(?i)(?<![a-z])[wk](?=\d)", "d", text))
        if not match:
            if any(map(str.isdecimal, text)):
                raise self.create_error("sheet.error.die", field, text)
            return parse_action_dice(self, text)
        if match["fraction"]:
            self.add_note(create_message("sheet.note.slow_action", value=clean_excerpt(text)))
        return parse_action_dice(self, "+".join([match["dice"]] * int(match["count"] or 1)))


def _suggest_values(field: str, text: str) -> tuple[str, ...]:
    """Return the numbers in `text`, in the form that `/unnerved set` takes."""
    text = clean_label(text)
    if field == "action":
        numbers = re.findall(r"(?i)(?:d ?|^)([1-9]\d?)\b", text)
    elif field == "will":
        # Will is the last of the three saves.
        numbers = [str(int(number)) for number in re.findall(r"[-+]?\b\d\d?\b", text)][::-1]
    else:
        numbers = re.findall(r"(?<![-+\w])\d\d?\b", text)
    return tuple(dict.fromkeys(numbers))[:_MAX_SUGGESTION_COUNT]
