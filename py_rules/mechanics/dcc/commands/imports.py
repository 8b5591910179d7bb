"""DCC's part of importing a sheet."""

from collections.abc import Mapping

from py_rules.core.command import CommandArguments
from py_rules.core.import_form import ImportForm
from py_rules.core.mechanic import ImportInterface
from py_rules.core.transaction import Transaction
from py_rules.core.view_builders import format_signed
from py_rules.i18n.message import create_message
from py_rules.mechanics.dcc.commands.edit import edit_sheet
from py_rules.mechanics.dcc.rules.class_luck import get_luck_bonus, get_luck_die
from py_rules.mechanics.dcc.rules.sheet import DccSheet
from py_rules.mechanics.dcc.rules.state import DccCharacter
from py_rules.mechanics.dcc.rules.written_losses import separate_written_losses
from py_rules.mechanics.dcc.views.messages import summarize_sheet
from py_rules.mechanics.dcc.views.written_losses import list_sheet_questions
from py_rules.model.character import replace_state


def _replace_placeholders(sheet: DccSheet, values: Mapping[str, int]) -> DccSheet:
    """Unlike in an edit, a new Personality leaves the sheet's Will as it is."""
    options = {"will": sheet.will, **values}
    if "lck" in values and sheet.max_luck == sheet.luck:
        options.setdefault("lck-max", values["lck"])
    return edit_sheet(sheet, CommandArguments([], options))


def _keep_burned_luck(sheet: DccSheet, old_sheet: DccSheet, form: ImportForm) -> DccSheet:
    """A sheet that was written before the session does not show the Luck burned in it."""
    old_luck = old_sheet.luck
    if old_luck is None or old_luck >= min(old_sheet.max_luck or 0, sheet.luck or 0):
        return sheet
    label = create_message("import.keepLuck", luck=old_luck)
    should_keep = form.ask_switch("keep-luck", label, default=False)
    return sheet._replace(luck=old_luck) if should_keep else sheet


def _apply_sheet(
    transaction: Transaction,
    character: DccCharacter,
    previous: DccCharacter | None,
    values: Mapping[str, int],
    form: ImportForm,
) -> DccCharacter:
    sheet = _replace_placeholders(character.sheet, values) if values else character.sheet
    if previous is None:
        return character._replace(sheet=sheet)
    if transaction.host.has_read_only_sheets and previous.last_imported_sheet:
        character = separate_written_losses(character._replace(sheet=sheet), previous, sheet)
        sheet = character.sheet
    sheet = _keep_burned_luck(sheet, previous.sheet, form)
    return replace_state(character._replace(sheet=sheet), luck_rewards=())


def _describe_values(character: DccCharacter) -> dict[str, object]:
    sheet = character.sheet
    action_dice = [f"d{faces}" for faces in sheet.action_dice]
    return {
        "will": format_signed(sheet.will),
        "action_dice": action_dice,
        "luck_die": f"d{faces}" if (faces := get_luck_die(sheet)) else None,
        "luck_bonus": format_signed(get_luck_bonus(sheet)),
    }


IMPORTS = ImportInterface(
    apply_sheet=_apply_sheet,
    describe_values=_describe_values,
    summarize_character=lambda character: summarize_sheet(character.sheet),
    separate_written_effects=separate_written_losses,
    list_sheet_questions=list_sheet_questions,
)
