"""The board's list of the sources that somebody is afraid of or near."""

from py_rules.core.command import quote_argument
from py_rules.core.transaction import Transaction
from py_rules.core.view_builders import create_button
from py_rules.core.view_models import ActiveFright
from py_rules.i18n.message import create_message, create_plural_message
from py_rules.mechanics.dcc.queries import get_default_parameters, get_settings
from py_rules.mechanics.dcc.rules.fear import get_fear, matches_source
from py_rules.mechanics.dcc.rules.house_rules import index_frights
from py_rules.mechanics.dcc.rules.morale import MoraleCard, is_lifted
from py_rules.mechanics.dcc.rules.safety import list_active_sources
from py_rules.mechanics.dcc.rules.secrecy import has_secret_source
from py_rules.mechanics.dcc.rules.state import (
    SYSTEM,
    DccCharacter,
    MoraleParameters,
    is_party_member,
)
from py_rules.mechanics.dcc.views.frights import create_safety_button
from py_rules.mechanics.dcc.views.messages import describe_parameters, describe_source
from py_rules.model.names import normalize_source

MAX_LISTED_FRIGHTS = 30
MAX_LISTED_NAMES = 4


def list_active_frights(transaction: Transaction) -> list[ActiveFright]:
    """Return the newest, in the order in which they were last checked."""
    characters = [
        character for character in transaction.list_characters(SYSTEM) if not character.is_dead
    ]
    sources: dict[str, str] = {}
    members_by_key: dict[str, list[DccCharacter]] = {}
    for character in characters:
        for key, source in list_active_sources(character).items():
            sources.setdefault(key, source)
            members_by_key.setdefault(key, []).append(character)
    if not sources:
        return []
    # The party's check against a source takes precedence over a newer one for monsters.
    party_card_ids = {item.last_check_id for item in characters if is_party_member(item)}
    card_ids = sorted(
        {character.last_check_id or 0 for character in characters} - {0},
        key=lambda card_id: (card_id in party_card_ids, card_id),
    )
    newest_cards = {
        normalize_source(card.parameters.source): card
        for card in transaction.find_cards(
            filter(transaction.index.stored_card_ids.__contains__, card_ids)
        )
        if isinstance(card.parameters, MoraleParameters) and not card.is_undone
    }
    keys = sorted(sources, key=lambda key: newest_cards[key].id if key in newest_cards else 0)
    return [
        _create_fright(
            transaction, sources[key], members_by_key[key], characters, newest_cards.get(key)
        )
        for key in keys[-MAX_LISTED_FRIGHTS:]
    ]


def _find_parameters(
    transaction: Transaction, source: str, members: list[DccCharacter]
) -> MoraleParameters:
    """For a source whose check is nobody's last. An edited fear has no parameters."""
    for member in members:
        for repeat in member.state.repeats:
            if matches_source(repeat.parameters.source, source):
                return repeat.parameters
    for member in members:
        if parameters := get_fear(member, source).parameters:
            return parameters
    return get_default_parameters(transaction)._replace(source=source, is_secret=True)


def _format_options(transaction: Transaction, parameters: MoraleParameters) -> str:
    frights = index_frights(get_settings(transaction).custom_events).by_id
    has_fright, shift = parameters.event_id in frights, parameters.shift
    options = [
        has_fright and f"event={quote_argument(parameters.event_id)}",
        f"source={quote_argument(parameters.source)} dc={parameters.dc - shift}",
        shift and f"{'harder' if shift > 0 else 'easier'}={abs(shift)}",
        parameters.bonus and f"bonus={parameters.bonus}",
        (parameters.repeat_unit or has_fright) and f"every={parameters.repeat_unit or 'none'}",
        parameters.is_secret and "secret=yes",
    ]
    return " ".join(option for option in options if isinstance(option, str))


def _create_fright(
    transaction: Transaction,
    source: str,
    members: list[DccCharacter],
    characters: list[DccCharacter],
    card: MoraleCard | None,
) -> ActiveFright:
    """Those who passed the newest check, `card`, are near the source too, and so check again."""
    parameters = card.parameters if card else _find_parameters(transaction, source, members)
    if not card and not any(has_secret_source(member, source) for member in members):
        parameters = parameters._replace(is_secret=False)
    member_ids = dict.fromkeys(member.id for member in members)
    targets = " ".join(
        f"@{character.id}"
        for character in characters
        if character.id in member_ids
        or (card and character.last_check_id == card.id and not is_lifted(character, card))
    )
    command = f"/morale {targets} {_format_options(transaction, parameters)}"
    buttons = [
        create_button("checkAgain", command, primary=True),
        create_safety_button(list(member_ids), source),
    ]
    has_players = any(map(is_party_member, members))
    if transaction.host.system and has_players and not parameters.is_secret:
        buttons.insert(1, create_button("ask", f"{command} ask=yes", primary=True))
    facts = describe_parameters(parameters._replace(source=""))
    if parameters.is_secret:
        facts.append(create_message("field.secret"))
    if len(members) > MAX_LISTED_NAMES:
        facts.append(create_plural_message("fact.characters", len(members)))
    else:
        facts.append(create_message("line.list", items=[member.name for member in members]))
    return {"label": describe_source(source), "facts": facts, "buttons": buttons}
