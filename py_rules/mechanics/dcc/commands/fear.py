"""The `/fear` commands: reaching safety, and being cornered."""

from py_rules.core.command import CommandArguments
from py_rules.core.effects import Effect, create_skipped_effect
from py_rules.core.transaction import Transaction
from py_rules.errors import suggest_word
from py_rules.i18n.message import Message, create_message, create_secret_message
from py_rules.mechanics.dcc.commands.amend import lift_last_check
from py_rules.mechanics.dcc.commands.reporting import apply_dcc_effects
from py_rules.mechanics.dcc.queries import prefetch_last_checks
from py_rules.mechanics.dcc.rules.fear import corner_character, reach_safety
from py_rules.mechanics.dcc.rules.secrecy import has_public_source, project_state
from py_rules.mechanics.dcc.rules.state import DccCharacter
from py_rules.mechanics.dcc.views.messages import describe_source


def _describe_unknown_source(character: DccCharacter, source: str) -> Message:
    hint = suggest_word(source, [fear.source for fear in character.state.fears])
    if isinstance(hint, str):
        return create_message("line.notAfraid", source=describe_source(source))
    word = hint["values"]["word"]
    return create_message("line.notAfraidNearest", source=describe_source(source), word=word)


def grant_safety(transaction: Transaction, arguments: CommandArguments) -> None:
    source, characters = arguments.find_option("source", str), arguments.characters
    if source is not None:
        prefetch_last_checks(transaction, characters)

    def create_effect(character: DccCharacter) -> Effect:
        safe, verdict = reach_safety(character, source), create_message("verdict.safe")
        if source is None:
            return Effect(lift_last_check(transaction, safe, None), (verdict,), "pass")
        is_unchanged = safe == character
        safe = lift_last_check(transaction, safe, [source])
        if is_unchanged:
            reason = _describe_unknown_source(character, source)
            lines = create_message("verdict.skipped"), create_secret_message(reason)
            return Effect(safe, lines, "skipped", is_secret=True)
        line = create_message("line.safeFrom", source=describe_source(source))
        if has_public_source(character, source):
            return Effect(safe, (verdict, line), "pass")
        is_noticed = project_state(safe) != project_state(character)
        return Effect(
            safe, (verdict, create_secret_message(line)), "pass", is_secret=not is_noticed
        )

    apply_dcc_effects(transaction, arguments, create_message("title.safe"), create_effect)


def corner_npcs(transaction: Transaction, arguments: CommandArguments) -> None:
    def create_effect(character: DccCharacter) -> Effect:
        if not character.is_npc:
            lines = create_message("verdict.skipped"), create_message("line.playerChooses")
            return create_skipped_effect(character, *lines)
        return Effect(corner_character(character), (create_message("verdict.cornered"),), "fail")

    apply_dcc_effects(transaction, arguments, create_message("title.corner"), create_effect)
