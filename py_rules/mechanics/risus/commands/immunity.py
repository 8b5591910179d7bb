"""`/unnerved set immune=` for a Risus character: a list of events and categories, or a reason."""

import re

from py_rules.core.transaction import Transaction
from py_rules.errors import UserError, suggest_replacement, suggest_word, truncate_input
from py_rules.i18n.message import Message
from py_rules.mechanics.risus.commands.translated_names import (
    IDS_BY_TRANSLATED_NAME,
    normalize_translated_name,
)
from py_rules.mechanics.risus.queries import get_event_settings
from py_rules.mechanics.risus.rules.events import CATEGORIES, STANDARD_NAMES, index_events
from py_rules.mechanics.risus.rules.immunity import split_immunity
from py_rules.mechanics.risus.rules.state import RisusCharacter
from py_rules.model.character import IMMUNE_WITHOUT_REASON, replace_state
from py_rules.model.events import normalize_event_id
from py_rules.model.names import normalize_name

# Shorter words, such as "the" and "one", do not identify an event.
KEYWORD_PATTERN = re.compile(r"\w{4,}")
EVENT_SUGGESTION_SIMILARITY = 0.8
TRANSLATION_SUGGESTION_SIMILARITY = 0.85
# A shorter translation resembles too many reasons: "testo" and "test".
MIN_SUGGESTED_TRANSLATION_LENGTH = 7
CONJUNCTION_PATTERN = re.compile(r"-(?:and|or|&|et|ou|und|oder|oraz|[yeoi])-|[;/和与]")
CATEGORIES_BY_ALIAS: dict[str, str] = {
    alias: category
    for category in CATEGORIES
    for alias in (category, category.removesuffix("y") + ("ies" if category[-1] == "y" else "s"))
}
# Their words, such as "enraged" and "reading", are too common to mark a reason as a misspelling.
STANDARD_NAME_ALIASES = set(map(normalize_event_id, STANDARD_NAMES.values())) - {*STANDARD_NAMES}


def _find_id(alias: str, ids_by_alias: dict[str, str]) -> str | None:
    """Return the event or category that `alias` names. The GM's own events take precedence."""
    return ids_by_alias.get(alias) or IDS_BY_TRANSLATED_NAME.get(normalize_translated_name(alias))


def _resolve_immunity(transaction: Transaction, character: RisusCharacter) -> RisusCharacter:
    """Read the immunity as a list of events and categories, or as a reason.

    A reason covers every check, so text that resembles an event is rejected.
    """
    ids_by_alias = index_events(get_event_settings(transaction)).ids_by_alias | CATEGORIES_BY_ALIAS
    parts = (
        [] if character.immunity == IMMUNE_WITHOUT_REASON else split_immunity(character.immunity)
    )
    ids = [_find_id(part, ids_by_alias) for part in parts]
    unknown_parts = [part for part, found_id in zip(parts, ids, strict=True) if not found_id]
    if parts and not unknown_parts:
        immunity = ", ".join(dict.fromkeys(filter(None, ids)))
        character = character._replace(immunity=immunity)
        return replace_state(character, has_event_immunity=True, suspended_immunity="")
    for part in unknown_parts:
        hint = _suggest_event(part, ids_by_alias)
        is_list = all(_find_id(item, ids_by_alias) for item in CONJUNCTION_PATTERN.split(part))
        if hint or is_list or unknown_parts != parts:
            hint = hint or suggest_word(part, ids_by_alias)
            error = UserError("error.immuneEvent", event=truncate_input(part), hint=hint)
            raise error.with_options("immune")
    return replace_state(character, has_event_immunity=False)


def edit_immunity(transaction: Transaction, character: RisusCharacter, text: str) -> RisusCharacter:
    """A list that is replaced is kept for its switch, unless `text` is "none"."""
    [before] = transaction.find_characters([character.id])
    transaction.record_character_reads(
        [before], "state.narrow_immunity", "state.suspended_immunity"
    )
    listed = before.immunity if before.state.has_event_immunity else before.state.suspended_immunity
    is_forgotten = normalize_name(text) == "none"
    character = replace_state(character, suspended_immunity="" if is_forgotten else listed)
    return _resolve_immunity(transaction, character)


def _suggest_event(text: str, ids_by_alias: dict[str, str]) -> Message | str:
    """A category is not suggested for a word of a longer reason, such as "an undead creature"."""
    event_ids = {
        keyword: event_id
        for alias, event_id in ids_by_alias.items()
        if alias not in STANDARD_NAME_ALIASES
        if alias not in CATEGORIES_BY_ALIAS or "-" not in text
        for keyword in (*KEYWORD_PATTERN.findall(alias), alias)
    }
    hints = (
        suggest_replacement(keyword, event_ids, EVENT_SUGGESTION_SIMILARITY)
        for keyword in (text, *KEYWORD_PATTERN.findall(text))
    )
    translated_ids = {
        name: event_id
        for name, event_id in IDS_BY_TRANSLATED_NAME.items()
        if len(name) >= MIN_SUGGESTED_TRANSLATION_LENGTH
    }
    return next(filter(None, hints), "") or suggest_replacement(
        normalize_translated_name(text), translated_ids, TRANSLATION_SUGGESTION_SIMILARITY
    )
