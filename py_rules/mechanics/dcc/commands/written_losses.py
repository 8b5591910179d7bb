"""`/madness written`: the GM says whether a Roll20 sheet includes a dementia's loss."""

from py_rules.core.command import SWITCH, CommandArguments
from py_rules.core.effects import Effect, NotApplicableError
from py_rules.core.transaction import Transaction
from py_rules.errors import UserError
from py_rules.i18n.message import create_message
from py_rules.mechanics.dcc.commands.reporting import apply_dcc_effects
from py_rules.mechanics.dcc.rules.penalties import get_current_scores
from py_rules.mechanics.dcc.rules.sheet import ABILITY_FIELDS, ABILITY_IDS
from py_rules.mechanics.dcc.rules.state import DccCharacter
from py_rules.mechanics.dcc.rules.written_losses import confirm_losses
from py_rules.mechanics.dcc.views.messages import describe_scores

OPTIONS = dict.fromkeys(ABILITY_IDS, SWITCH)


def confirm_written_losses(transaction: Transaction, arguments: CommandArguments) -> None:
    answers = {
        field: answer
        for ability_id, field in zip(ABILITY_IDS, ABILITY_FIELDS, strict=True)
        if (answer := arguments.find_option(ability_id, bool)) is not None
    }
    if not answers:
        raise UserError("error.nothingToSet", choices=list(OPTIONS)).with_options(*OPTIONS)
    if not transaction.host.has_read_only_sheets:
        raise UserError("error.roll20Only")

    def create_effect(character: DccCharacter) -> Effect:
        if not any(loss.field in answers for loss in character.state.unconfirmed_losses):
            raise NotApplicableError("writtenLoss.noQuestion", name=character.name)
        for field, is_written in answers.items():
            character = confirm_losses(character, field, is_written=is_written)
        scores = describe_scores(get_current_scores(character) or (None,) * len(ABILITY_IDS))
        verdict = create_message("writtenLoss.confirmed")
        return Effect(character, (verdict, scores) if scores else (verdict,))

    apply_dcc_effects(transaction, arguments, create_message("writtenLoss.title"), create_effect)
